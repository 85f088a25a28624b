"""Making a download, and keeping it until the browser comes for it."""

import secrets
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..jobs.make import make
from ..jobs.output import Output
from ..reading.pdfium import open_pdf
from ..saving.formats import Format
from ..sheets.order import Order
from ..sheets.sheet import source_counts
from ..sources import Source

MAX_KEPT = 64
PREVIEW_WIDTH = 1000  # pixels


class Download(NamedTuple):
    name: str
    content: bytes
    sources: str
    warnings: list[str]


def make_download(orders: Sequence[Order], source: Source) -> Download:
    """A pack if anyone is named, and else one PDF."""
    result = make(orders, source, Output(Format.ZIP if orders[0].holder else Format.PDF))
    warnings = [notice.message for notice in result.warnings]
    return Download(result.name, result.files[result.name], source_counts(result.sheets), warnings)


def make_preview(order: Order) -> bytes:
    """The first page as a PNG. A throwaway seed spends no quota and shows nobody's rolls."""
    result = make([replace(order, count=1)], Source(seed=secrets.token_hex()), Output())
    with open_pdf(result.files[result.name], "the preview") as pdf:
        return pdf.png(0, PREVIEW_WIDTH)


class DownloadCache:
    """The latest downloads, in memory, each under a token that cannot be guessed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[str, Download] = {}

    def put(self, download: Download) -> str:
        token = secrets.token_urlsafe()
        with self._lock:
            self._kept[token] = download
            if len(self._kept) > MAX_KEPT:
                del self._kept[next(iter(self._kept))]
        return token

    def get(self, token: str) -> Download | None:
        with self._lock:
            return self._kept.get(token)
