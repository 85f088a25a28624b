"""Sheets as a PDF: each page that pagination returns is drawn, with its own record."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ... import feedback
from ...errors import Field, InputError, quoted
from ...figures import counted
from ...sheets.records.record import SheetPart, write_page
from ...sheets.records.stored_style import write_style
from ...sheets.sheet import PlannedSheet, Sheet
from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import load_fonts
from ..frequencies import tally
from ..layout.cover import cover
from ..layout.imposition import impose
from ..layout.marks import Mark
from ..layout.pagination import Page, Panel, paginate
from ..layout.panel import Layout, band_spec
from ..layout.positions import Positions
from ..layout.ruling import grid_marks
from ..layout.table_marks import table_frames, table_results
from ..layout.tiers import TablesLayout
from .canvas import Drawing, new_document
from .roll_runs import RollRun

GIVE_A_FONT = "give a font for that script, such as a free Noto one from fonts.google.com/noto."


def render_pdf(sheets: Sequence[Sheet], duplex: bool = False) -> bytes:
    """Draw sheets as a PDF. With `duplex`, no two people share a sheet of paper."""
    pages = paginate(sheets, duplex)
    headings = list(dict.fromkeys(heading for page in pages for heading in page.headings))
    title = f"Dice sheets: {wording.document_title(headings)}"
    language = sheets[0].style.words["words.language"]
    date = max(sheet.date for sheet in sheets)
    has_bookmarks = len(headings) > 1 or sheets[0].holder
    with new_document(title, language, date) as document:
        for page in feedback.track(pages, "Drawing"):
            style = page.style
            bookmark = "; ".join(page.headings) if has_bookmarks else ""
            with document.page(page.imposition.size, load_fonts(style.font), bookmark) as drawing:
                if page.panels:
                    _draw_page(drawing, page, duplex)
        pages.clear()  # Finishing is the peak of memory.
        if duplex:
            document.ask_for_two_sided_printing()
        return document.finish()


def check_faces(sheets: Sequence[PlannedSheet]) -> None:
    """Refuse a face that no font can print. Unlike a name, it cannot be written in by hand."""
    kinds = dict.fromkeys((one.style.font, one.dice, one.is_random_table) for one in sheets)
    for font, dice, is_random_table in kinds:
        for face in (face for part in dice.parts for face in part.words):
            if missing := load_fonts(font).missing(face):
                fault = f"No font here has the {quoted(missing[0])} of {quoted(face)}"
                if missing[0].isalpha():
                    raise InputError(f"{fault}; {GIVE_A_FONT}", "font")
                field: Field = "random_table" if is_random_table else "dice"
                raise InputError(f"{fault}; write a word in its place.", field)


def missing_letters(sheets: Sequence[Sheet]) -> set[str]:
    """Return the letters of the names, groups and labels that no font has."""
    texts = {(one.style.font, text) for one in sheets for text in (*one.person, one.label)}
    unusual = ((font, text) for font, text in texts if not text.isascii())
    return {letter for font, text in unusual for letter in load_fonts(font).missing(text)}


def warn_of_missing_letters(sheets: Sequence[PlannedSheet]) -> None:
    """Warn once if any name or word has letters that no font has. They get a blank line."""
    texts = []
    for sheet in sheets:
        texts += [(sheet.style.font, text) for text in (sheet.holder, sheet.group, sheet.label)]
    for style, spec in dict.fromkeys((sheet.style, band_spec(sheet)) for sheet in sheets):
        words = [*style.words.values(), wording.rule(style, [spec])]
        if style.game:
            words.append(wording.game_words(style, style.game.title))
        texts += [(style.font, text) for text in words]
    lacking = [
        text
        for font, text in dict.fromkeys(texts)
        if not text.isascii() and load_fonts(font).missing(text)
    ]
    if lacking:
        others = f" and {counted(len(lacking) - 1, 'more name')}" if len(lacking) > 1 else ""
        feedback.warn(
            "font",
            f"No font here has all the letters of {quoted(lacking[0])}{others}, so a line is left "
            f"to write them on; to print them, {GIVE_A_FONT}",
            "font",
        )


def _draw_page(drawing: Drawing, page: Page[Sheet], duplex: bool) -> None:
    imposition = page.imposition
    parts = [SheetPart(*band) for panel in page.panels for band in panel.bands]
    style = _stored_style(page.style, is_for_gm=any(part.sheet.gm for part in parts))
    with drawing.recorded(style, write_page(parts, duplex, page.place)):
        if imposition.page_marks:
            with drawing.at((0, 0)):
                drawing.draw(imposition.page_marks)
        if imposition.cover:
            with drawing.at(imposition.cover.origin):
                drawing.draw(cover(page.style, page.panels))
        for panel, place in zip(page.panels, imposition.places, strict=False):
            with drawing.at(place.origin, -1 if place.upside_down else 1):
                _draw_panel(drawing, panel)


@lru_cache(maxsize=64)
def _stored_style(style: Style, is_for_gm: bool) -> bytes:
    """Return a page's style as JSON. Only a game master's page has their part of the game."""
    return write_style(style if is_for_gm else style.for_players())


def _draw_panel(drawing: Drawing, panel: Panel[Sheet]) -> None:
    layout = panel.layout
    footer = layout.footer
    sheets = [band.sheet for band in panel.bands]
    lengths = tuple(band.length for band in panel.bands)
    sources = tuple(sheet.source for sheet in sheets)
    date = sheets[0].date.isoformat()

    # All that repeats from panel to panel is stored once in the file. That includes the blank line
    # for writing a name, but not a printed name.
    owner = layout.header.owner(panel.owner)
    if panel.owner.person.name:
        drawing.draw(owner.name)
    drawing.draw(owner.tags)
    blank = () if panel.owner.person.name else tuple(owner.name)
    form_key = layout, lengths, sources, date, blank
    drawing.draw_shared(
        form_key, lambda: [*blank, *_fixed_marks(layout, lengths), *footer.source(sources, date)]
    )

    rolls = [SheetPart(*band).numbers for band in panel.bands]
    if isinstance(layout, TablesLayout):
        for table, own in zip(layout.boxes, rolls, strict=True):
            drawing.draw(table_results(layout, table, own))
    else:
        _draw_grid(drawing, panel, _prepared_grid(layout, lengths), rolls)
    drawing.draw(footer.stamp(sheets[0].id, panel.number, panel.of))


@lru_cache(maxsize=32)
def _fixed_marks(layout: Layout | TablesLayout, lengths: tuple[int, ...]) -> list[Mark]:
    """Return the marks that all panels have which share a layout and the lengths of their bands."""
    style = layout.style
    marks = layout.header.marks(layout.owner_lines)
    if isinstance(layout, TablesLayout):
        marks += table_frames(layout)
    else:
        marks += grid_marks(_prepared_grid(layout, lengths).positions)
    marks += layout.footer.marks(lengths[0])
    return marks + list(impose(style.template.card, style.paper).panel_marks)


class _PreparedGrid(NamedTuple):
    """What is worked out once for all panels that share a layout and the lengths of their bands.

    Attributes:
        runs: For each band, what writes its rolls.
        counts: What writes the counts of the tally, if it has any.
        chart_scale: The points for each roll in a bar of the tally.
    """

    positions: Positions
    runs: list[RollRun]
    counts: RollRun | None
    chart_scale: float


@lru_cache(maxsize=32)
def _prepared_grid(layout: Layout, lengths: tuple[int, ...]) -> _PreparedGrid:
    fonts = load_fonts(layout.style.font)
    positions = Positions(layout.style, fonts, layout.grid, lengths)
    runs = [RollRun(positions.slots(index), fonts) for index in range(len(lengths))]
    own_tally = layout.footer.tally
    if not own_tally or "times" not in own_tally.captions:
        return _PreparedGrid(positions, runs, counts=None, chart_scale=0)
    counts = RollRun(own_tally.slots(), fonts)
    return _PreparedGrid(positions, runs, counts, own_tally.chart_scale(lengths[0]))


def _draw_grid(
    drawing: Drawing, panel: Panel[Sheet], prepared: _PreparedGrid, rolls: Sequence[Sequence[int]]
) -> None:
    """Draw the rolls of each band, and the counts and the bars of the tally."""
    positions = prepared.positions
    for index, band in enumerate(panel.bands):
        if band.sheet.dice.has_long_faces:
            drawing.draw(positions.long_faces(index, rolls[index]))
        else:
            drawing.rolls(prepared.runs[index], rolls[index])
        drawing.draw(positions.shuffle_lines(index, band.start))
    own_tally = panel.layout.footer.tally
    if own_tally and prepared.counts:
        counts = tally(rolls[0], own_tally.ranges)
        drawing.rolls(prepared.counts, counts)
        if own_tally.chart_height:
            drawing.draw([own_tally.bars(counts, prepared.chart_scale)])
