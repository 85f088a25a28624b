"""Sheets as a PDF."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from .. import feedback, limits
from ..errors import InputError
from ..order import Order
from ..record import ATTACHMENT, write_record
from ..sheet import Sheet
from . import wording
from .canvas import Document, NumberRun, new_document
from .fonts import load_fonts
from .frequencies import tally
from .layout import Layout, layout_for
from .marks import Mark


def count_pages(wanted: Iterable[Order | Sheet], duplex: bool = False) -> int:
    """The pages that orders or sheets take. Raises InputError if they cannot be printed."""
    pages = 0
    for _, items in groupby(wanted, _heading):
        pages += pages % 2 if duplex else 0
        for item in items:
            count = item.count if isinstance(item, Order) else 1
            pages += count * layout_for(item).pages(item.length)
    if pages > limits.PAGES:
        raise InputError(
            f"That is {pages:,} pages, and one run makes at most {limits.PAGES:,}; "
            "ask for fewer, or split the job.",
            "count",
        )
    return pages


def _heading(sheet: Order | Sheet) -> str:
    """Whose sheet this is or, if it is nobody's, what it is."""
    title = wording.title(sheet.style.template.kind(sheet.blind), sheet.dice)
    return sheet.holder or f"{title}, {wording.dice_label(sheet.dice)}"


def render_pdf(sheets: Sequence[Sheet], duplex: bool = False) -> bytes:
    """The sheets in order, with their record attached and no other sheet's.

    There is a bookmark wherever the heading changes. With `duplex`, each starts a fresh leaf.
    """
    headings = [_heading(sheet) for sheet in sheets]
    distinct = list(dict.fromkeys(headings))
    title = "Dice sheets: " + "; ".join(distinct[:4]) + ("; …" if distinct[4:] else "")
    first = sheets[0].style
    with new_document(title, first.template.words.language, load_fonts(first.font)) as document:
        for index, sheet in enumerate(feedback.track(sheets, "Drawing")):
            is_new = index == 0 or headings[index] != headings[index - 1]
            if is_new and duplex and document.pages % 2:
                with document.page(sheet.style.paper):
                    pass
            bookmark = is_new and (len(distinct) > 1 or sheet.holder)
            _draw_sheet(document, sheet, headings[index] if bookmark else None)
        document.attach(ATTACHMENT, write_record(sheets, duplex))
        return document.finish()


def _draw_sheet(document: Document, sheet: Sheet, bookmark: str | None) -> None:
    layout = layout_for(sheet)
    panels = layout.panels(sheet.length)
    for first in range(0, panels, len(layout.origins)):
        with document.page(sheet.style.paper):
            if bookmark and first == 0:
                document.bookmark(bookmark)
            for index, origin in zip(range(first, panels), layout.origins, strict=False):
                with document.at(origin):
                    _draw_panel(document, sheet, layout, index)


def _draw_panel(document: Document, sheet: Sheet, layout: Layout, index: int) -> None:
    size, footer = layout.grid.capacity * sheet.cells, layout.footer
    numbers = sheet.rolls[index * size : (index + 1) * size]
    rolls = len(numbers) // sheet.cells
    frame, roll_run, tally_run = _prepared(layout, rolls)

    def repeated() -> list[Mark]:
        blank = [] if sheet.holder else layout.header.holder("")[0]
        return frame + blank + footer.source(sheet.source, sheet.date.isoformat())

    if sheet.holder:
        document.draw(layout.header.holder(sheet.holder)[0], layout.fonts)
    likeness = layout, rolls, bool(sheet.holder), sheet.source, sheet.date
    document.draw_shared(likeness, repeated, layout.fonts)
    document.numbers(roll_run, numbers)
    if footer.has_tally:
        document.numbers(tally_run, tally(numbers, footer.ranges))
    document.draw([footer.stamp(sheet.id, index + 1, layout.panels(sheet.length))], layout.fonts)


@lru_cache(maxsize=32)
def _prepared(layout: Layout, rolls: int) -> tuple[list[Mark], NumberRun, NumberRun]:
    frame = layout.frame(rolls)
    return frame.marks, NumberRun(frame.rolls, layout.fonts), NumberRun(frame.tally, layout.fonts)
