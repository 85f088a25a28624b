"""The measures of a panel's middle: how wide each band's cells are, and how large its digits.

A column is one roll wide: one cell on a plain sheet, a block of lettered cells on a blind one.

     gutter   band         gap   band
    |      | A | B | C |       | D | E |
    |   1  | 4 | 17| 9 |       | 2 | 6 |

`GridPlanner.plan` is given the columns of each band and the rows. It works from width to height:

1. Find the largest digits at which all the cells fit side by side.
2. Share out the width that is left, so that cells come out as equal as they can, and frame them.
3. Set the headings above the bands, and divide the height below them among the rows.
4. If the rows are then too close for the digits, make the digits smaller.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import ceil
from operator import mul
from typing import NamedTuple

from ...sheets.kind import MAX_CELLS
from ...sheets.styles.paper import MM
from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import Fonts
from .cells import CellWidths, cell_widths, most_wrapped_lines
from .headings import HeadingRow, narrowest_heading, plan_headings
from .look import Look
from .marks import BandSpec, Box, are_tables, hundredths

# Measures in type sizes.
CLOSEST_ROWS, FARTHEST_ROWS = 1.12, 2.0
LETTER_ROW = 1.5
TIGHT_LETTERS, AIRY_LETTERS = 1.35, 1.7  # the row of letters in a frame
BLOCK_GAP = 1.5  # Wide, so that a line number is not taken for a cell of the block before.
BAND_GAP = 1.0  # for the frames between two bands, and the space inside and between those
STRIP_BAND_GAP = 0.45
DIGIT_HEIGHT = 0.67
WIDEST_CELL_ON_A_LINE = 3  # of a blind line or a strip, which the eye must run along
WIDEST_SHARED_CELL = 1.3  # of a cell on a page with one die

FRAME_GAP = 4.5  # points between two frames
HEADING_PADDING = 1.5  # points between a heading and its frame, at least
NARROW_BAND = 2  # columns. Neighbours with no more than this share a frame.
ALL_BAND_GAPS = 0.21  # of the width, at most, so that fourteen kinds of roll fit on a page
GROUP_GAP = 0.35  # in rows
CARD_EDGE = 2 * MM  # clear between the digits of a strip's lines, for the edge of a card to rest in
SMALLEST_HEADING = 0.8  # of the digits' size; a label that would be smaller goes on several lines
STRIP_HEADING = 0.72  # of the digits' size
MOST_STRETCH = 2.0  # of a strip's cells, to fill its width
RUN_GAP = 0.6  # in cells, between the threes or fives of a die that has many rolls on a line


class BandGrid(NamedTuple):
    """One band's part of the grid. A blind line or a face that is too wide runs over rows."""

    spec: BandSpec
    columns: int
    across: int  # cells side by side in a column
    left: float  # of the first cell
    cell: float
    stride: float  # from one column to the next
    joins_left: bool = False  # whether it shares a frame with the band before it
    run: int = 1  # columns, after each so many of which comes a `run_gap`
    run_gap: float = 0
    inset: float = 0  # between its edges and its cells

    def offset(self, column: int) -> float:
        """Return how far a column is to the right of the band's left edge."""
        return self.inset + column * self.stride + column // self.run * self.run_gap

    @property
    def right(self) -> float:
        return self.left + self.offset(self.columns - 1) + self.across * self.cell + self.inset


class Grid(NamedTuple):
    bands: tuple[BandGrid, ...]
    rows: int
    folds: int  # the rows over which one blind line or long face runs
    size: float  # of the digits
    narrowest_cell: float  # before the room between bands is shared out
    headings: HeadingRow | None  # A band that is alone goes by the panel's title.
    top: float  # below the headings
    letters: float  # the height of the columns' letters, or 0 if they have none
    pitch: float  # from one row of cells to the next
    gap: float  # between groups of rows

    @property
    def columns(self) -> int:
        return sum(band.columns for band in self.bands)


class GridPlanner:
    """Something that tries numbers of columns and rows for some bands in a box."""

    def __init__(
        self,
        style: Style,
        specs: Sequence[BandSpec],
        fonts: Fonts,
        box: Box,
        folds: int,
        look: Look,
    ) -> None:
        self._style = style
        self._specs = specs
        self._fonts = fonts
        self._box = box
        self.folds = folds
        self._look = look
        self._is_shared = len(specs) > 1
        self.is_blind = specs[0].kind.is_blind
        self.settings = style.template.grid(specs[0].kind)
        self.sizes = style.template.sizes
        self._smallest_size = self.sizes.digits * self.sizes.shrink
        self._smallest_heading = max(self.sizes.small, SMALLEST_HEADING * self.sizes.digits)
        self._largest_heading = self.sizes.digits
        self._across = [ceil(spec.kind.cells / folds) for spec in specs]
        self._cell_widths = [cell_widths(spec, fonts, style.is_strips) for spec in specs]
        # The lines of a blind sheet are numbered on from one block to the next.
        last_row = self.settings.rows * (self.settings.columns if self.is_blind else 1)
        self._gutter = row_number_width(style, fonts, last_row)
        # The letters of a folded blind line stand in as many rows as its cells.
        self._letters = folds * LETTER_ROW * self.sizes.small
        if not self.is_blind:
            self._letters = (AIRY_LETTERS if look.air else TIGHT_LETTERS) * self.sizes.small
        if (style.is_strips or are_tables(specs)) and not self.is_blind:
            self._letters = 0
        self._letter_width = self._widest_letter()
        # Each block of a blind sheet has line numbers before it, which also set the bands apart.
        self._column_gap = self._gutter + BLOCK_GAP * self.sizes.small if self.is_blind else 0
        band_gap = min(BAND_GAP * self.sizes.digits, ALL_BAND_GAPS * box.width / len(specs))
        self._band_gap = self._column_gap or band_gap
        if folds > 1 and not self.is_blind:
            self._cell_widths = [self._wrapping_cell()]
        self.usual_cell = (box.width - self._gutter) / self.settings.columns
        if style.is_strips:  # Its headings come again and again, so they are small.
            self._smallest_heading = self.sizes.small
            self._largest_heading = max(self.sizes.small, STRIP_HEADING * self.sizes.digits)
            self._band_gap = STRIP_BAND_GAP * self.sizes.digits

    def plan(self, columns: Sequence[int], rows: int) -> Grid | None:
        """Return the grid with so many columns in each band, if it fits at a size that is
        allowed.
        """
        gaps = sum(columns) - 1 if self.is_blind else len(columns) - 1
        room = self._box.width - self._gutter - self._band_gap * gaps
        cell_counts = [count * across for count, across in zip(columns, self._across, strict=True)]
        fit = self._largest_size(cell_counts, room)
        if not fit:
            return None
        size, least_widths = fit
        if self._style.is_strips:
            least_widths = self._with_room_for_headings(least_widths, cell_counts, room)
        widths = _spread(least_widths, cell_counts, room, self._widest_cell(room))
        if self.is_blind:
            bands = self._blind_bands(columns, widths)
        else:
            bands = self._framed_bands(columns, widths)

        top = self._box.y
        headings = None
        repeated = 0.0
        if self._is_shared:
            headings = self._headings(bands)
            top += headings.height
            # A strip repeats the names alone, with a little space above them.
            repeated = headings.height_of_names + self.sizes.small / 2
        pitch, gap = self._pitch_and_gap(rows, self._box.bottom - top, repeated)
        size_for_pitch = pitch / CLOSEST_ROWS
        if self._style.is_strips:
            size_for_pitch = min(size_for_pitch, (pitch - CARD_EDGE) / DIGIT_HEIGHT)
        if size_for_pitch < max(self._smallest_size, self.sizes.small):
            return None
        size = max(self._smallest_size, min(size, int(10 * size_for_pitch) / 10))
        return Grid(
            bands=tuple(bands),
            rows=rows,
            folds=self.folds,
            size=size,
            narrowest_cell=min(widths),
            headings=headings,
            top=top,
            letters=self._letters,
            pitch=pitch,
            gap=gap,
        )

    def _wrapping_cell(self) -> CellWidths:
        """Return the cell for a long face that runs over several rows: the whole width,
        if enough.
        """
        width = int((self._box.width - self._gutter) / self._smallest_size)
        if most_wrapped_lines(self._specs[0].dice, width, self._fonts) > self.folds:
            return self._cell_widths[0]
        return CellWidths(width, width)

    def _widest_letter(self) -> float:
        count = self.settings.columns
        if self.is_blind:
            count = min(MAX_CELLS, max(self._across) * self.folds)
        small = self.sizes.small
        widths = (self._fonts.width(wording.letters(n), small, bold=True) for n in range(count))
        return max(widths) + small / 4

    def _largest_size(
        self, cell_counts: Sequence[int], room: float
    ) -> tuple[float, list[float]] | None:
        """Return a size for the digits and the least width of each band's cells, or None if none
        fits.

        It is the largest size with roomy cells or, failing that, the smallest with tight ones.
        """
        floors = [self._letter_width] * len(self._specs)
        if self._is_shared:  # A band is at least as wide as its heading.
            floors = [
                max(self._letter_width, self._narrowest_heading(spec) / count)
                for spec, count in zip(self._specs, cell_counts, strict=True)
            ]
        tenths = range(int(10 * self.sizes.digits), ceil(10 * self._smallest_size) - 1, -1)
        roomy = [widths.roomy for widths in self._cell_widths]
        tight = [widths.tight for widths in self._cell_widths]
        attempts = [(tenth / 10, roomy) for tenth in tenths] + [(self._smallest_size, tight)]
        for size, needs in attempts:
            least = [max(floor, need * size) for floor, need in zip(floors, needs, strict=True)]
            if sum(map(mul, cell_counts, least)) <= room:
                return size, least
        return None

    def _with_room_for_headings(
        self, least: list[float], cell_counts: Sequence[int], room: float
    ) -> list[float]:
        """Widen the cells until each name stands on one line at full size, if the room allows."""
        wider = []
        for spec, width, count in zip(self._specs, least, cell_counts, strict=True):
            name, _ = wording.band_heading(self._style, spec)
            wider.append(max(width, self._fonts.width(name, self._largest_heading, True) / count))
        return wider if self._is_shared and sum(map(mul, cell_counts, wider)) <= room else least

    def _widest_cell(self, room: float) -> float:
        """Return how wide a cell may grow.

        One die fills its panel, but a few shared columns do not.
        """
        is_wide_strip = self._style.template.card.strips in (1, 2)
        if is_wide_strip or (self._is_shared and self.is_blind):
            return WIDEST_CELL_ON_A_LINE * self.sizes.digits
        is_narrow = self._is_shared and not are_tables(self._specs)
        return WIDEST_SHARED_CELL * self.usual_cell if is_narrow else room

    def _blind_bands(self, columns: Sequence[int], widths: Sequence[float]) -> list[BandGrid]:
        bands = []
        left = self._box.x + self._gutter
        for spec, count, across, cell in zip(
            self._specs, columns, self._across, widths, strict=True
        ):
            stride = hundredths(across * cell + self._column_gap)
            bands.append(BandGrid(spec, count, across, hundredths(left), cell, stride))
            left = bands[-1].right + self._band_gap
        return bands

    def _framed_bands(self, columns: Sequence[int], widths: Sequence[float]) -> list[BandGrid]:
        """Set bands side by side in their frames, and give them what is left of the gaps."""
        is_strip = self._style.is_strips
        joins = [is_strip or max(pair) <= NARROW_BAND for pair in pairwise(columns)]
        unused = sum(self._band_gap - (0 if joined else FRAME_GAP) for joined in joins)
        padding = unused / len(columns)
        band_widths = [count * cell + padding for count, cell in zip(columns, widths, strict=True)]
        if is_strip:
            stretch = min((self._box.width - self._gutter) / sum(band_widths), MOST_STRETCH)
            band_widths = [stretch * width for width in band_widths]

        bands = []
        left = self._box.x + self._gutter
        for index, (spec, count) in enumerate(zip(self._specs, columns, strict=True)):
            joins_left = index > 0 and joins[index - 1]
            if index > 0 and not joins_left:
                left += FRAME_GAP
            cell = hundredths(band_widths[index] / count)
            band = BandGrid(spec, count, 1, hundredths(left), cell, cell, joins_left)
            bands.append(self._spaced_for_a_line(band, padding) if is_strip and count > 1 else band)
            left = bands[-1].right
        return bands

    def _spaced_for_a_line(self, band: BandGrid, padding: float) -> BandGrid:
        """Draw a die's rolls on a strip together, away from the frame, and in threes or fives."""
        width = band.columns * band.cell
        run = 3 if band.columns in (6, 9) else 5
        cells = band.columns + (band.columns - 1) // run * RUN_GAP
        cell = (width - min(padding + 2, 6)) / cells
        if band.spec.dice.is_number:
            cell = min(cell, WIDEST_CELL_ON_A_LINE * self.sizes.digits)
        cell = hundredths(cell)
        inset = hundredths((width - cells * cell) / 2)
        run_gap = hundredths(RUN_GAP * cell)
        return band._replace(cell=cell, stride=cell, run=run, run_gap=run_gap, inset=inset)

    def _pitch_and_gap(self, rows: int, height: float, headings: float) -> tuple[float, float]:
        """Return the step from row to row, and the gap between groups of rows.

        A gap has a blind sheet's letters again, or a strip's `headings`.
        """
        gaps = ceil(rows / self.settings.group) - 1
        letters = self._letters
        farthest = FARTHEST_ROWS * max(self.sizes.digits, self.sizes.small)
        if self.is_blind:
            gap = letters
        elif self._style.is_strips and self._is_shared:
            gap = headings
        else:
            pitch = hundredths(
                min((height - letters) / (rows * self.folds + gaps * GROUP_GAP), farthest)
            )
            return pitch, hundredths(GROUP_GAP * pitch)
        pitch = (height - letters - gaps * gap) / (rows * self.folds)
        return hundredths(min(pitch, farthest)), hundredths(gap)

    def _narrowest_heading(self, spec: BandSpec) -> float:
        return narrowest_heading(self._style, self._fonts, spec, self._smallest_heading)

    def _headings(self, bands: Sequence[BandGrid]) -> HeadingRow:
        has_frames = not (self.is_blind or self._style.is_strips)
        padding = HEADING_PADDING if has_frames else HEADING_PADDING / 2
        widths = [(band.spec, band.right - band.left - 2 * padding) for band in bands]
        sizes = self._smallest_heading, self._largest_heading
        return plan_headings(self._style, self._fonts, widths, sizes, self._look.shapes_above)


def row_number_width(style: Style, fonts: Fonts, last: int) -> float:
    """Return the room for the numbers of rows that go up to `last`."""
    widest = 10 ** len(str(last)) - 5  # 95 or 995: as many digits, and always printed
    small = style.template.sizes.small
    return fonts.width(row_label(style, widest), small) + small / 2


def row_label(style: Style, number: int, always: bool = False) -> str:
    """Return a row's number as it is printed, or "" for none.

    Where such numbers are nearly as large as rolls, only every fifth shows, in brackets.
    """
    if not style.template.sizes.is_all_large:
        return str(number)
    return f"({number})" if always or number % 5 == 0 else ""


def row_label_size(style: Style, label: str, digits: float) -> float:
    """Return the size of a row's number, beside rolls whose size is `digits`.

    Where the digits have shrunk, a bare row number must stay clearly smaller than a roll.
    """
    small = style.template.sizes.small
    return min(small, 0.72 * digits) if label.isdigit() else small


def _spread(
    least: Sequence[float], counts: Sequence[int], room: float, widest: float
) -> list[float]:
    """Return the width of each band's cells, with the spare room shared out.

    Bands whose cells need more than an equal share keep what they need. The others get equal cells.
    """
    cells = sum(counts)
    for width, count in sorted(zip(least, counts, strict=True), reverse=True):
        if width * cells > room and cells > count:
            room -= width * count
            cells -= count
    return [max(width, min(room / cells, widest)) for width in least]
