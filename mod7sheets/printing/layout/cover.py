"""A booklet's cover: what it holds, whose it is, how to use it, and how to fold it.

Title, name, instruction and rules
/\\   []   <>        the contents: each kind of roll, and the page where it begins
To make the booklet
The tally of the first kind of roll, the source, and the ID
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import NamedTuple

from ...sheets.records.record import SheetPart
from ...sheets.sheet import Sheet
from ...sheets.styles.style import Style
from ...sheets.styles.template import Sizes
from .. import wording
from ..fonts.loading import load_fonts
from ..frequencies import tally
from ..shapes import shapes_of
from .footer import Footer
from .header import Header, titles
from .imposition import impose
from .look import FROM_BEST_TO_PLAINEST, Look
from .marks import (
    FRAME_LINE,
    HAIRLINE,
    LEADING,
    BandSpec,
    Box,
    Frame,
    Mark,
    Rule,
    Text,
    baseline,
    shape_marks,
    width_of_shapes,
)
from .pagination import Band, Panel
from .panel import band_spec

# In sizes of the text.
STEP_INDENT = 1.3
CONTENTS_ROW = 5.0  # a shape, a name and a page number
SPACE = 0.8  # above and below the contents
TITLE_SCALE = 1.35  # of the title on the other pages
SHRINKING = 0.95  # at each try, where long words do not fit on small paper


class _Parts(NamedTuple):
    """What a cover has beside the header, the folding steps and the source."""

    contents: bool
    tally: bool
    look: Look


def cover(style: Style, panels: Sequence[Panel[Sheet]]) -> list[Mark]:
    """Return the marks of the fullest cover that fits, for a booklet with these pages."""
    looks = [look for look in FROM_BEST_TO_PLAINEST if look.shapes_above and not look.odds]
    choices = [
        _Parts(contents, has_tally, look)
        for contents in (True, False)
        for has_tally in (True, False)
        for look in looks
    ]
    sizes = style.template.sizes
    sizes = sizes._replace(title=TITLE_SCALE * sizes.title)
    while True:
        resized = replace(style, template=replace(style.template, sizes=sizes))
        for parts in choices:
            if marks := _cover_with(resized, panels, parts):
                return marks
        sizes = Sizes(*(size * SHRINKING for size in sizes))


def _cover_with(style: Style, panels: Sequence[Panel[Sheet]], parts: _Parts) -> list[Mark] | None:
    """Return the marks of a cover with these parts, or None if they do not fit."""
    page = impose(style.template.card, style.paper)
    size = style.template.sizes.text
    bands = [band for panel in panels for band in panel.bands]
    sources = {band_spec(band.sheet): band.sheet.source for band in bands}
    specs = tuple(sources)
    is_folded = any(panel.layout.is_folded for panel in panels)

    paragraphs = wording.paragraphs(style, specs, parts.look.rules_apart, is_folded)
    header = Header(style, titles(style, specs), paragraphs, page.width)
    owner = header.owner(panels[0].owner)
    tallied = replace(style, frequencies=style.frequencies and parts.tally)
    footer = Footer(tallied, specs, page.width, page.height, parts.look)
    steps, steps_top = _folding_steps(style, page.width, bottom=footer.top)
    top = header.bottom(owner.lines)
    room = Box(0, top, page.width, steps_top - top)
    if room.height < 0:
        return None

    marks = [*header.marks(owner.lines), *owner.name, *owner.tags, *steps]
    if parts.contents:
        rows = _rows_of_contents(style, specs, page.width)
        if not rows or (len(rows) * CONTENTS_ROW + SPACE) * size > room.height:
            return None
        marks += _contents(style, rows, panels, room)
    first_sheet = bands[0].sheet
    marks += _tally(footer, [band for band in bands if band_spec(band.sheet) == specs[0]])
    marks += footer.source(list(sources.values()), first_sheet.date.isoformat())
    return marks + list(footer.stamp(first_sheet.id, page=1, pages=1))


def _tally(footer: Footer, bands: Sequence[Band[Sheet]]) -> Iterator[Mark]:
    """Yield the tally of these bands together."""
    if not footer.tally:
        return
    total = sum(band.length for band in bands)
    yield from footer.tally.marks(total)
    if "times" not in footer.tally.captions:
        return
    rolls = [roll for band in bands for roll in SheetPart(*band).numbers]
    counts = tally(rolls, footer.tally.ranges)
    slots = footer.tally.slots()
    for (x, y), count in zip(slots.points, counts, strict=True):
        yield Text(x, y, str(count), slots.size, align=slots.align)
    if footer.tally.chart_height:
        yield footer.tally.bars(counts, footer.tally.chart_scale(total))


def _rows_of_contents(
    style: Style, specs: Sequence[BandSpec], width: float
) -> list[Sequence[BandSpec]]:
    """Share the kinds of roll among as few rows as hold their names. None may be too wide."""
    fonts = load_fonts(style.font)
    size = style.template.sizes.text
    names = [wording.band_heading(style, spec)[0] for spec in specs]
    widest = max(fonts.width(name, size, bold=True) for name in names) + size / 2
    if widest > width:
        return []
    per_row = ceil(len(specs) / ceil(len(specs) / int(width / widest)))
    return [specs[start : start + per_row] for start in range(0, len(specs), per_row)]


def _contents(
    style: Style, rows: Sequence[Sequence[BandSpec]], panels: Sequence[Panel[Sheet]], room: Box
) -> Iterator[Mark]:
    """Yield a frame for each row, with each roll's shapes, its name and its pages."""
    size = style.template.sizes.text
    small = style.template.sizes.small
    row_height = min((room.height - SPACE * size) / len(rows), 1.6 * CONTENTS_ROW * size)
    top = room.y + (room.height - SPACE * size / 2 - len(rows) * row_height) / 2
    for row in rows:
        box = Box(0, top, room.width, row_height - 2)
        cell = room.width / len(row)
        yield Frame(box)
        for index, spec in enumerate(row):
            if index:
                yield Rule(index * cell, box.y, index * cell, box.bottom, FRAME_LINE)
            middle = (index + 0.5) * cell
            name_y = box.bottom - 1.7 * size
            shapes = shapes_of(spec.dice)
            shape_room = name_y - size - box.y
            height = min(0.75 * shape_room, (cell - 6) / (width_of_shapes(len(shapes), 1) or 1))
            left = middle - width_of_shapes(len(shapes), height) / 2
            yield from shape_marks(shapes, left, box.y + (shape_room - height) / 2 + 1, height)
            yield Text(middle, name_y, wording.band_heading(style, spec)[0], size, True, "centre")
            pages = f"{style.words['words.page'][0]}. {_pages_of(spec, panels)}"
            yield Text(middle, box.bottom - 0.5 * size, pages, small, align="centre")
        top += row_height


def _pages_of(spec: BandSpec, panels: Sequence[Panel[Sheet]]) -> str:
    """Return the numbers of the pages that have a kind of roll: '4', or '1–3'."""
    numbers = [
        panel.number
        for panel in panels
        if any(band_spec(band.sheet) == spec for band in panel.bands)
    ]
    return str(numbers[0]) if len(numbers) == 1 else f"{numbers[0]}–{numbers[-1]}"


def _folding_steps(style: Style, width: float, bottom: float) -> tuple[list[Mark], float]:
    """Return a title and the numbered steps with a line under them, and where they begin."""
    fonts = load_fonts(style.font)
    size = style.template.sizes.small
    indent = STEP_INDENT * size
    title = fonts.wrap(style.words["cover.title"], size, width, bold=True)
    steps = [fonts.wrap(step, size, width - indent) for step in wording.folding_steps(style.words)]
    top = bottom - (len(title) + sum(map(len, steps))) * LEADING * size

    marks: list[Mark] = [Rule(0, bottom + 2, width, bottom + 2, HAIRLINE)]
    y = baseline(top, size)
    for line in title:
        marks.append(Text(0, y, line, size, bold=True))
        y += LEADING * size
    for number, lines in enumerate(steps, 1):
        marks.append(Text(0, y, f"{number}.", size))
        for line in lines:
            marks.append(Text(indent, y, line, size))
            y += LEADING * size
    return marks, top
