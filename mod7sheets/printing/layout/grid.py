"""The measures of a panel's middle: how wide each band's cells are, and how large its digits.

A column is one roll wide: one cell on a plain sheet, a block of lettered cells on a blind one.

     gutter   band         gap   band
    |      | A | B | C |       | D | E |
    |   1  | 4 | 17| 9 |       | 2 | 6 |

`GridPlanner.plan` is given the columns of each band and the rows. It works from width to height:

1. Find the largest digits at which all the cells fit side by side.
2. Share out the width that is left, so that cells come out as equal as they can.
3. Set the headings above the bands, and divide the height below them among the rows.
4. If the rows are then too close for the digits, make the digits smaller.
"""

from collections.abc import Sequence
from math import ceil
from operator import mul
from typing import NamedTuple

from ...sheets.kind import MAX_CELLS
from ...sheets.styles.paper import MM
from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import Fonts
from .cells import CellWidths, cell_widths, most_wrapped_lines
from .marks import LEADING, BandSpec, Box, are_tables

# Measures in type sizes.
CLOSEST_ROWS, FARTHEST_ROWS = 1.12, 2.0
LETTER_ROW = 1.5
BLOCK_GAP = 1.5  # Wide, so that a line number is not taken for a cell of the block before.
BAND_GAP = 1.0
STRIP_BAND_GAP = 0.45  # A rule stands in it.
DIGIT_HEIGHT = 0.67
WIDEST_CELL_ON_A_LINE = 3  # of a blind line or a strip, which the eye must run along
WIDEST_SHARED_CELL = 1.3  # of a cell on a page with one die

ALL_BAND_GAPS = 0.21  # of the width, at most, so that fourteen kinds of roll fit on a page
GROUP_GAP = 0.35  # in rows
CARD_EDGE = 2 * MM  # clear between the digits of a strip's lines, for the edge of a card to rest in
SMALLEST_HEADING = 0.8  # of the digits' size; a label that would be smaller goes on several lines
STRIP_HEADING = 0.72  # of the digits' size


def hundredths(length: float) -> float:
    """Steps that are still equal when the PDF has rounded them make a much smaller file."""
    return int(100 * length) / 100


class Heading(NamedTuple):
    """What stands above a band of a shared panel: a name in bold, and the details in small type.

    The details are `beside` the name if there is room, and else `below` it.
    """

    lines: Sequence[str]
    beside: str = ""
    below: Sequence[str] = ()

    def depth(self, size: float, small: float) -> float:
        """From the first baseline down to the last."""
        return LEADING * ((len(self.lines) - 1) * size + len(self.below) * small)


class BandGrid(NamedTuple):
    """One band's part of the grid. A blind line or a face that is too wide runs over rows."""

    spec: BandSpec
    columns: int
    across: int  # cells side by side in a column
    left: float  # of the first cell
    cell: float
    stride: float  # from one column to the next
    heading: Heading | None = None

    @property
    def right(self) -> float:
        return self.left + (self.columns - 1) * self.stride + self.across * self.cell


class Grid(NamedTuple):
    bands: tuple[BandGrid, ...]
    rows: int
    folds: int
    size: float
    heading_size: float
    top: float  # below the headings
    letters: float  # the height of the columns' letters, or 0 if they have none
    pitch: float  # from one row of cells to the next
    gap: float  # between groups of rows

    @property
    def columns(self) -> int:
        return sum(band.columns for band in self.bands)


class GridPlanner:
    """Tries numbers of columns and rows for some bands in a box."""

    def __init__(
        self,
        style: Style,
        specs: Sequence[BandSpec],
        fonts: Fonts,
        box: Box,
        folds: int = 1,
        is_tier: bool = False,
    ) -> None:
        self._style = style
        self._specs = specs
        self._fonts = fonts
        self._box = box
        self.folds = folds
        self._is_shared = is_tier or len(specs) > 1
        self.is_blind = specs[0].kind.is_blind
        self.settings = style.template.grid(specs[0].kind)
        self.sizes = style.template.sizes
        self._smallest_size = self.sizes.digits * self.sizes.shrink
        self._smallest_heading = max(self.sizes.small, SMALLEST_HEADING * self.sizes.digits)
        self._largest_heading = self.sizes.digits
        self._across = [ceil(spec.kind.cells / folds) for spec in specs]
        self._cell_widths = [cell_widths(spec, fonts, style.is_strips) for spec in specs]
        self._gutter = self._row_number_width()
        # The letters of a folded blind line stand in as many rows as its cells.
        self._letters = (folds if self.is_blind else 1) * LETTER_ROW * self.sizes.small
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
        """The grid with so many columns in each band, if it fits at a size that is allowed."""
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
        bands = self._side_by_side(columns, widths)

        top = self._box.y
        heading_size = repeated = 0.0
        if self._is_shared:
            heading_size = min(map(self._largest_size_of_heading, bands))
            headings = [self._heading(band, heading_size) for band in bands]
            bands = [band._replace(heading=one) for band, one in zip(bands, headings, strict=True)]
            depth = max(one.depth(heading_size, self.sizes.small) for one in headings)
            top += LEADING * heading_size + depth + 1
            # A strip repeats the names alone, with a little space above them.
            repeated = LEADING * heading_size * max(len(one.lines) for one in headings)
            repeated += self.sizes.small / 2
        pitch, gap = self._pitch_and_gap(rows, self._box.y + self._box.height - top, repeated)
        size_for_pitch = pitch / CLOSEST_ROWS
        if self._style.is_strips:
            size_for_pitch = min(size_for_pitch, (pitch - CARD_EDGE) / DIGIT_HEIGHT)
        if size_for_pitch < max(self._smallest_size, self.sizes.small):
            return None
        size = max(self._smallest_size, min(size, int(10 * size_for_pitch) / 10))
        return Grid(
            tuple(bands), rows, self.folds, size, heading_size, top, self._letters, pitch, gap
        )

    def _wrapping_cell(self) -> CellWidths:
        """A long face that runs over several rows has the whole width, if they are enough."""
        width = int((self._box.width - self._gutter) / self._smallest_size)
        if most_wrapped_lines(self._specs[0].dice, width, self._fonts) > self.folds:
            return self._cell_widths[0]
        return CellWidths(width, width)

    def _row_number_width(self) -> float:
        last = self.settings.rows
        if self.is_blind:  # Lines are numbered on from one block to the next.
            last *= self.settings.columns
        widest = 10 ** len(str(last)) - 5  # 95 or 995: as many digits, and always printed
        small = self.sizes.small
        return self._fonts.width(row_label(self._style, widest), small) + small / 2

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
        """A size for the digits, and the least width of each band's cells at that size.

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
        """Cells so wide that each name stands on one line at full size, if the room allows."""
        wider = []
        for spec, width, count in zip(self._specs, least, cell_counts, strict=True):
            name, _ = wording.band_heading(self._style, spec)
            wider.append(max(width, self._fonts.width(name, self._largest_heading, True) / count))
        return wider if self._is_shared and sum(map(mul, cell_counts, wider)) <= room else least

    def _widest_cell(self, room: float) -> float:
        """One die spreads over the whole panel, but a few shared columns stay close together."""
        is_wide_strip = self._style.template.card.strips in (1, 2)
        if is_wide_strip or (self._is_shared and self.is_blind):
            return WIDEST_CELL_ON_A_LINE * self.sizes.digits
        is_narrow = self._is_shared and not are_tables(self._specs)
        return WIDEST_SHARED_CELL * self.usual_cell if is_narrow else room

    def _side_by_side(self, columns: Sequence[int], widths: Sequence[float]) -> list[BandGrid]:
        bands = []
        left = self._box.x + self._gutter
        for spec, count, across, cell in zip(
            self._specs, columns, self._across, widths, strict=True
        ):
            stride = hundredths(across * cell + self._column_gap)
            bands.append(BandGrid(spec, count, across, hundredths(left), cell, stride))
            left = bands[-1].right + self._band_gap
        return bands

    def _pitch_and_gap(self, rows: int, height: float, headings: float) -> tuple[float, float]:
        """A gap between groups has a blind sheet's letters again, or a strip's `headings`."""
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
        """Dice stay nearly as large as the digits. Other words may shrink, and take a line each."""
        name, details = wording.band_heading(self._style, spec)
        small = self.sizes.small
        name_size = small if spec.label else self._smallest_heading
        widths = [self._fonts.width(word, name_size, bold=True) for word in name.split()]
        widths += [self._fonts.width(word, small) for word in details.split()]
        return max(widths)

    def _heading_width(self, band: BandGrid) -> float:
        """It may reach a little way into the gap after its band."""
        return min(band.right + self._band_gap / 3, self._box.width) - band.left

    def _largest_size_of_heading(self, band: BandGrid) -> float:
        """On one line if it is then large enough, and else with its longest word on one."""
        name, _ = wording.band_heading(self._style, band.spec)
        width = self._heading_width(band)
        # A label of invisible joiners has no width.
        size = min(self._largest_heading, width / (self._fonts.width(name, 1, bold=True) or 1))
        longest_word = max(self._fonts.width(word, 1, bold=True) for word in name.split()) or 1
        return max(size, min(self._smallest_heading, width / longest_word))

    def _heading(self, band: BandGrid, size: float) -> Heading:
        name, details = wording.band_heading(self._style, band.spec)
        width = self._heading_width(band)
        lines = self._fonts.wrap(name, size, width + 1, bold=True)
        spare = width - self._fonts.width(name, size, bold=True) - size / 2
        if not details or self._fonts.width(details, self.sizes.small) <= spare:
            return Heading(lines, beside=details)
        return Heading(lines, below=self._fonts.wrap(details, self.sizes.small, width + 1))


def row_label(style: Style, number: int, always: bool = False) -> str:
    """Where row numbers are nearly as large as rolls, only every fifth shows, in brackets."""
    if not style.template.sizes.is_all_large:
        return str(number)
    return f"({number})" if always or number % 5 == 0 else ""


def _spread(
    least: Sequence[float], counts: Sequence[int], room: float, widest: float
) -> list[float]:
    """The width of each band's cells, with the spare room shared out.

    Bands whose cells need more than an equal share keep what they need. The others get equal cells.
    """
    cells = sum(counts)
    for width, count in sorted(zip(least, counts, strict=True), reverse=True):
        if width * cells > room and cells > count:
            room -= width * count
            cells -= count
    return [max(width, min(room / cells, widest)) for width in least]
