"""Sheets as a PDF."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby

from .. import feedback, limits
from ..errors import InputError
from ..sheets.order import Order
from ..sheets.record import ATTACHMENT, write_record
from ..sheets.sheet import Sheet
from . import wording
from .canvas import Document, NumberRun, new_document
from .fonts import load_fonts
from .frequencies import tally
from .layout import Layout, layout_for
from .marks import Mark
from .pages import Panel, paginate


def count_pages(wanted: Iterable[Order | Sheet], duplex: bool = False) -> int:
    """The pages that orders or sheets take. Raises InputError if they cannot be printed."""
    pages = 0
    for _, items in groupby(wanted, wording.heading):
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


def render_pdf(sheets: Sequence[Sheet], duplex: bool = False) -> bytes:
    """The sheets in order, with their record attached and no other sheet's.

    There is a bookmark wherever the heading changes. With `duplex`, each starts a fresh leaf.
    """
    headings = [wording.heading(sheet) for sheet in sheets]
    distinct = list(dict.fromkeys(headings))
    title = "Dice sheets: " + "; ".join(distinct[:4]) + ("; …" if distinct[4:] else "")
    first = sheets[0].style
    with new_document(title, first.template.words.language, load_fonts(first.font)) as document:
        for page in feedback.track(list(paginate(sheets, duplex)), "Drawing"):
            with document.page(page.paper):
                if page.bookmark:
                    document.bookmark(page.bookmark)
                for panel in page.panels:
                    with document.at(panel.origin):
                        _draw_panel(document, panel)
        document.attach(ATTACHMENT, write_record(sheets, duplex))
        return document.finish()


def _draw_panel(document: Document, panel: Panel) -> None:
    ((sheet, start, rolls),), layout, footer = panel.bands, panel.layout, panel.layout.footer
    numbers = sheet.rolls[start * sheet.cells : (start + rolls) * sheet.cells]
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
    document.draw([footer.stamp(sheet.id, panel.number, panel.of)], layout.fonts)


@lru_cache(maxsize=32)
def _prepared(layout: Layout, rolls: int) -> tuple[list[Mark], NumberRun, NumberRun]:
    frame = layout.frame(rolls)
    return frame.marks, NumberRun(frame.rolls, layout.fonts), NumberRun(frame.tally, layout.fonts)
