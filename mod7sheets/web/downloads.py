"""Making a download, and keeping it until the browser comes for it."""

import io
import secrets
import threading
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..deal import deal_sheets
from ..feedback import Listener, listening
from ..filenames import default_stem
from ..order import Order
from ..pack import pack_stem, write_zip
from ..printing.pdf import render_pdf
from ..reading.pdfium import open_pdf
from ..sheet import source_counts
from ..sources import Source

MOST_KEPT = 64
PREVIEW_WIDTH = 1000  # pixels


class Download(NamedTuple):
    name: str
    content: bytes
    sources: str
    warnings: list[str]


class _Warnings(Listener):
    def __init__(self) -> None:
        self.messages: list[str] = []

    def warn(self, message: str) -> None:
        self.messages.append(message)


def make_download(orders: Sequence[Order], source: Source) -> Download:
    """A pack if anyone is named, and else one PDF."""
    heard = _Warnings()
    with listening(heard):
        sheets = deal_sheets(orders, source)
    if sheets[0].holder:
        archive = io.BytesIO()
        write_zip(sheets, archive)
        name, content = f"{pack_stem(sheets)}.zip", archive.getvalue()
    else:
        name, content = f"{default_stem(sheets)}.pdf", render_pdf(sheets)
    return Download(name, content, source_counts(sheets), heard.messages)


def make_preview(order: Order) -> bytes:
    """The first page as a PNG. A throwaway seed spends no quota and shows nobody's rolls."""
    sheets = deal_sheets(replace(order, count=1), Source(seed=secrets.token_hex()))
    with open_pdf(render_pdf(sheets), "the preview") as pdf:
        return pdf.png(0, PREVIEW_WIDTH)


class Shelf:
    """The latest downloads, in memory, each under a token that cannot be guessed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._kept: dict[str, Download] = {}

    def put(self, download: Download) -> str:
        token = secrets.token_urlsafe()
        with self._lock:
            self._kept[token] = download
            if len(self._kept) > MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        return token

    def get(self, token: str) -> Download | None:
        with self._lock:
            return self._kept.get(token)
