"""Random tables on pages of their own: each in a frame, side by side, in *tiers* down the page.

    | Weather | | Encounters              | | Reaction |     a tier
    | Sleet   | | 2d6=7 bandits           | | Hostile  |
    | Clear   | | A cart with a broken    | | Unsure   |
    | Fog     | | wheel                   | | Talks    |

    | Treasure                | | Night   |                  the next

A table is as wide as its usual entries, and a rare long one wraps. No die has been rolled when a
page is planned, so each table gets more lines than its entries are likely to take.

`table_pages` is all that decides which tables go together. `filling` asks it before any die is
rolled, and `pagination` afterwards, so the two agree.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, sqrt
from typing import NamedTuple

from ...dice.distribution import Dice
from ...sheets.styles.style import Style
from ..fonts.loading import Fonts, load_fonts
from .cells import WIDE_PADDING, usual_width, wrapped
from .footer import Footer, PageNumber
from .grid import FRAME_GAP, GROUP_GAP, row_number_width
from .header import Header
from .headings import HeadingRow, narrowest_heading, plan_headings
from .imposition import impose
from .look import PLAINEST
from .marks import BandSpec, Box, Owner
from .panel import BandSpecs, grid_room, header_and_footer, owner_lines

FEWEST_RESULTS = 15  # of each table, before the tables take another page
TYPE_SCALES = 0.88, 0.8, 0.75  # of the template's digits. Smaller type is used if it saves a page.
LONG_ENTRIES = Fraction(1, 4)  # Entries that together are no likelier than this may wrap.
MOST_LINES = 3  # of such an entry, unless the page is too narrow for that
SPARE_DEVIATIONS = 2  # how far above the likely number of lines a column has room

# In type sizes.
NEVER_WRAPPED = 14  # No entry wraps that is narrower than this.
PADDING = 0.25  # on each side of a column, and above and below it
CLOSEST_LINES, FARTHEST_LINES = 1.2, 1.8
HEADING_PADDING = 0.2

Lengths = tuple[tuple[BandSpec, int], ...]  # each table, with its number of results


class TableBox(NamedTuple):
    """One table on its page.

    Attributes:
        frame: All of it, with its heading. A table that is alone goes by the page's title instead.
        place: Its index in its tier, and so in the tier's `headings`.
        lines: How many lines each of its `columns` has. All the tables of a tier have as many.
    """

    spec: BandSpec
    frame: Box
    headings: HeadingRow | None
    place: int
    columns: int
    lines: int


@dataclass(frozen=True, eq=False)
class TablesLayout:
    """The layout of a page of random tables. It takes the place of a `Layout`."""

    style: Style
    header: Header
    owner_lines: int
    footer: Footer | PageNumber
    size: float
    pitch: float  # from one line to the next
    boxes: tuple[TableBox, ...]
    is_folded = False


class _Tier(NamedTuple):
    """Tables side by side: the width of each frame in points, and the columns that each has."""

    specs: BandSpecs
    widths: tuple[float, ...]
    columns: int


class TablePage(NamedTuple):
    """The tables of one page. It has no `layout` if one of them is too long for a page."""

    specs: BandSpecs
    layout: TablesLayout | None


def has_tiers(style: Style, spec: BandSpec) -> bool:
    """Return whether a roll is laid out here. On cards or blind sheets, a table is as any dice."""
    card = style.template.card
    return spec.is_random_table and not (spec.kind.is_blind or card.width or card.booklet)


def results_to_fill(style: Style, specs: BandSpecs, owner: Owner) -> list[int]:
    """Return how many results of each table fill the pages that the fewest results would take.

    Nothing tells which table will be used most, so all get the same number. Then those beside one
    that wraps get a few more, to fill its lines.
    """

    def pages_for(results: int) -> list[TablePage]:
        return table_pages(style, tuple((spec, results) for spec in specs), owner)

    def cost(pages: Sequence[TablePage]) -> tuple[int, float] | None:
        """Return a key that grows with more pages or smaller type, or None if one is overfull."""
        sizes = [page.layout.size for page in pages if page.layout]
        return (len(pages), -sizes[0]) if len(sizes) == len(pages) else None

    results = min(FEWEST_RESULTS, style.template.plain.rows)
    while not (least := cost(pages_for(results))):
        if results == 1:
            return [1] * len(specs)
        results -= 1
    size = -least[1]
    tiers = _tiers(style, specs, size)
    step = 5 * min(tier.columns for tier in tiers)  # Whole groups of five fill the columns evenly.
    more = step * (results // step + 1)
    while cost(pages_for(more)) == least:
        results = more
        more += step

    lengths = []
    for tier in tiers:
        lines = _lines_of_tier(style, tier, [results] * len(tier.specs), size)
        for index in range(len(tier.specs)):
            rows = lines
            while _lines_for(style, tier, index, rows, size) > lines:
                rows -= 1
            lengths.append(rows * tier.columns)
    return lengths


@lru_cache(maxsize=256)
def table_pages(style: Style, lengths: Lengths, owner: Owner) -> list[TablePage]:
    """Return the fewest pages for these tables, in their order, in the largest type that allows."""
    sizes = style.template.sizes
    smallest = sizes.digits * sizes.shrink
    type_sizes = dict.fromkeys(
        max(round(scale * sizes.digits, 1), smallest) for scale in TYPE_SCALES
    )
    choices = [_pages_at_size(style, lengths, owner, size) for size in type_sizes]
    return min(choices, key=lambda pages: (sum(not page.layout for page in pages), len(pages)))


def _pages_at_size(style: Style, lengths: Lengths, owner: Owner, size: float) -> list[TablePage]:
    """Put each tier on the last page if it fits there, and else on a new one."""
    length_of = dict(lengths)

    def page_of(tiers: Sequence[_Tier]) -> TablePage:
        specs = tuple(spec for tier in tiers for spec in tier.specs)
        own_lengths = tuple((spec, length_of[spec]) for spec in specs)
        lines = owner_lines(style, specs, owner)
        return TablePage(specs, _layout(style, tuple(tiers), own_lengths, lines, size))

    pages: list[list[_Tier]] = []
    for tier in _tiers(style, tuple(length_of), size):
        if pages and page_of([*pages[-1], tier]).layout:
            pages[-1].append(tier)
        else:
            pages.append([tier])
    return [page_of(tiers) for tiers in pages]


@lru_cache(maxsize=64)
def _tiers(style: Style, specs: BandSpecs, size: float) -> list[_Tier]:
    """Return the fewest tiers that fit across the page, and of those the most even in width."""
    page_width = impose(style.template.card, style.paper).width - _gutter(style)
    least = {spec: min(_least_width(style, spec, size), page_width) for spec in specs}

    def cut(widest: float) -> list[list[BandSpec]]:
        tiers = [[specs[0]]]
        for spec in specs[1:]:
            if sum(least[one] + FRAME_GAP for one in tiers[-1]) + least[spec] <= widest:
                tiers[-1].append(spec)
            else:
                tiers.append([spec])
        return tiers

    widest = page_width
    fewest = len(cut(widest))
    while fewest < len(specs) and len(cut(0.95 * widest)) == fewest:
        widest *= 0.95
    found = []
    for tier in cut(widest):
        room = page_width - FRAME_GAP * (len(tier) - 1)
        scale = room / sum(least[spec] for spec in tier)
        widths = tuple(scale * least[spec] for spec in tier)
        found.append(_Tier(tuple(tier), widths, columns=max(1, int(scale))))
    return found


def _gutter(style: Style) -> float:
    """Return the room for the numbers of the lines, on the left of the page."""
    return row_number_width(style, load_fonts(style.font), style.template.plain.rows)


def _least_width(style: Style, spec: BandSpec, size: float) -> float:
    """Return the points that one column of a table needs, for its heading and usual entries."""
    fonts = load_fonts(style.font)
    heading = max(
        narrowest_heading(style, fonts, spec, size),
        min(fonts.width(spec.label, size, bold=True), NEVER_WRAPPED * size),
    )
    entries = _width_for_entries(spec.dice, fonts) * size
    return max(heading, entries) + (WIDE_PADDING.tight + 2 * PADDING) * size


@lru_cache(maxsize=256)
def _width_for_entries(dice: Dice, fonts: Fonts) -> float:
    widths = [fonts.width(face, 1) for face in dice.specimens]
    usual = usual_width(dice.entries, widths, LONG_ENTRIES)
    # Lines that are broken between words are not full, so a tenth is added for them.
    return min(max(widths), max(usual, NEVER_WRAPPED, 1.1 * max(widths) / MOST_LINES))


@lru_cache(maxsize=1024)
def _layout(
    style: Style, tiers: tuple[_Tier, ...], lengths: Lengths, name_lines: int, size: float
) -> TablesLayout | None:
    """Return one page with these tiers, stretched to fill it, or None if they do not fit."""
    length_of = dict(lengths)
    specs = tuple(length_of)
    room = grid_room(style, specs, name_lines, look=PLAINEST._replace(air=True))
    headings = [_headings(style, tier, size) if len(specs) > 1 else None for tier in tiers]
    lines = [
        _lines_of_tier(style, tier, [length_of[spec] for spec in tier.specs], size)
        for tier in tiers
    ]
    # Each tier's height is a fixed part, and so many steps from line to line.
    fixed = [(row.height if row else 0) + 2 * PADDING * size for row in headings]
    steps = [steps_for(count, style) for count in lines]
    pitch = (room.height - FRAME_GAP * (len(tiers) - 1) - sum(fixed)) / sum(steps)
    if pitch < CLOSEST_LINES * size or max(lines) > style.template.plain.rows:
        return None
    pitch = min(pitch, FARTHEST_LINES * size)

    boxes = []
    top = room.y
    for number, tier in enumerate(tiers):
        height = fixed[number] + pitch * steps[number]
        left = _gutter(style)
        for place, (spec, width) in enumerate(zip(tier.specs, tier.widths, strict=True)):
            frame = Box(left, top, width, height)
            boxes.append(
                TableBox(spec, frame, headings[number], place, tier.columns, lines[number])
            )
            left += width + FRAME_GAP
        top += height + FRAME_GAP
    header, footer = header_and_footer(style, specs)
    return TablesLayout(style, header, name_lines, footer, size, pitch, tuple(boxes))


def steps_for(lines: int, style: Style) -> float:
    """Return the height of so many lines with the gaps between their groups, in steps of one."""
    return lines + (ceil(lines / style.template.plain.group) - 1) * GROUP_GAP


def _headings(style: Style, tier: _Tier, size: float) -> HeadingRow:
    padding = (WIDE_PADDING.tight + 2 * PADDING) * size
    widths = [(spec, width - padding) for spec, width in zip(tier.specs, tier.widths, strict=True)]
    row = plan_headings(style, load_fonts(style.font), widths, (size, size), False)
    return row._replace(padding=HEADING_PADDING * size)


def _lines_of_tier(style: Style, tier: _Tier, lengths: Sequence[int], size: float) -> int:
    """Return the lines that a tier needs, if its tables have so many results."""
    return max(
        _lines_for(style, tier, index, ceil(length / tier.columns), size)
        for index, length in enumerate(lengths)
    )


def _lines_for(style: Style, tier: _Tier, index: int, results: int, size: float) -> int:
    """Return the lines to keep for so many results in one column of a tier's table."""
    width = text_width(tier.widths[index], tier.columns, size)
    mean, deviation, most = _extra_lines(tier.specs[index].dice, width, load_fonts(style.font))
    likely = results * mean + SPARE_DEVIATIONS * sqrt(results) * deviation
    return results + min(round(likely), results * most)


def text_width(frame_width: float, columns: int, size: float) -> float:
    """Return the width, in type sizes, of the cell in which a table's entries are wrapped."""
    return frame_width / columns / size - 2 * PADDING


@lru_cache(maxsize=1024)
def _extra_lines(dice: Dice, width: float, fonts: Fonts) -> tuple[float, float, int]:
    """Return the mean, deviation and maximum of the lines that a result has after its first."""
    extra = [len(wrapped(face, width, fonts)) - 1 for face in dice.specimens]
    chances = [ways / dice.entries.throws for ways in dice.entries.ways]
    mean = sum(chance * lines for chance, lines in zip(chances, extra, strict=True))
    squares = (chance * (lines - mean) ** 2 for chance, lines in zip(chances, extra, strict=True))
    return mean, sqrt(sum(squares)), max(extra)
