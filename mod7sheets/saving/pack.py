"""What a pack holds: a PDF for each holder, one to print them all, and a manifest."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from typing import TypeVar

from .. import feedback
from ..printing.pdf import render_pdf
from ..sheets import clock
from ..sheets.order import Order
from ..sheets.record import MANIFEST, write_record
from ..sheets.sheet import Sheet
from .filenames import distinct_stems

PRINT_ALL = "print-all"

Item = TypeVar("Item", bound=Order | Sheet)


def holder_files(items: Sequence[Order | Sheet]) -> dict[str, list[int]]:
    """The name of each holder's file, and the indexes in `items` of what goes in it."""
    groups: dict[tuple[str, str], list[int]] = {}
    for index, item in enumerate(items):
        groups.setdefault((item.holder, "" if item.holder else item.dice.name), []).append(index)
    stems = distinct_stems((holder or dice for holder, dice in groups), [PRINT_ALL])
    return {f"{stem}.pdf": indexes for stem, indexes in zip(stems, groups.values(), strict=True)}


def file_names(items: Sequence[Order | Sheet]) -> list[str]:
    return [*holder_files(items), f"{PRINT_ALL}.pdf", MANIFEST]


def by_holder(items: Sequence[Item]) -> list[Item]:
    """In the order of a pack, where each holder's sheets are together."""
    return [items[index] for indexes in holder_files(items).values() for index in indexes]


def render_pack(sheets: Sequence[Sheet], duplex: bool) -> dict[str, bytes]:
    listed = holder_files(sheets) | {f"{PRINT_ALL}.pdf": list(range(len(sheets)))}
    files = {
        name: render_pdf([sheets[index] for index in indexes], duplex)
        for name, indexes in feedback.track(list(listed.items()), "Drawing")
    }
    return files | {MANIFEST: b"".join(write_record(sheets, duplex, listed))}


def zipped(files: Mapping[str, bytes]) -> bytes:
    first, last = (1980, 1, 1, 0, 0, 0), (2107, 1, 1, 0, 0, 0)  # The dates that a zip can hold.
    stamp = min(max(clock.now().timetuple()[:6], first), last)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name, stamp)
            member.external_attr = 0o100644 << 16  # An ordinary file that all may read.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
