"""Where the rows of a grid are, and where each of its rolls goes."""

from collections.abc import Iterator, Sequence

from ...sheets.styles.style import Style
from ..fonts.loading import Fonts
from .cells import INDENT, entry_marks, is_flush_left, part_gap, wrapped
from .grid import BandGrid, Grid
from .marks import Point, Rule, Slots, Text, hundredths

HALF_A_DIGIT = 0.32  # of its size, for centring it in a row
SHUFFLE_LINE = 2.0


class Positions:
    """A grid with so many rolls in each band. Rows and columns are counted from 0.

    Attributes:
        heights: For each band, how many rows each of its columns has. The last may be short.
        group: How many rows there are between two gaps.
    """

    def __init__(self, style: Style, fonts: Fonts, grid: Grid, lengths: Sequence[int]) -> None:
        self.style = style
        self.fonts = fonts
        self.grid = grid
        self.group = style.template.grid(grid.bands[0].spec.kind).group
        self.heights = [
            [min(grid.rows, length - start) for start in range(0, length, grid.rows)]
            for length in lengths
        ]

    def top(self, row: int) -> float:
        grid = self.grid
        gaps_above = row // self.group
        first_row = hundredths(grid.top + grid.letters)
        return first_row + row * grid.folds * grid.pitch + gaps_above * grid.gap

    def bottom(self, row: int) -> float:
        return self.top(row) + self.grid.folds * self.grid.pitch

    def baseline(self, row: int) -> float:
        return self.top(row) + hundredths(self.grid.pitch / 2 + HALF_A_DIGIT * self.grid.size)

    def cell(self, band: BandGrid, index: int) -> Point:
        """Return the middle of a blind line's cell in the first column, and which fold it is on."""
        fold, place = divmod(index, band.across)
        return band.left + place * hundredths(band.cell) + band.cell / 2, fold

    def slots(self, index: int) -> Slots:
        """Return where a band's numbers go, in order of use: down each column, then the next."""
        grid = self.grid
        band = grid.bands[index]
        dice = band.spec.dice
        cells = [self.cell(band, n) for n in range(band.spec.kind.cells)]
        baselines = [self.baseline(row) for row in range(grid.rows)]
        points = []
        for column, height in enumerate(self.heights[index]):
            for y in baselines[:height]:
                for x, fold in cells:
                    points.append((band.offset(column) + x, y + fold * grid.pitch))
        if not is_flush_left(band.spec):
            gap = part_gap(dice, band.cell / grid.size, self.fonts)
            return Slots(tuple(points), grid.size, "centre", dice, gap)
        shift = hundredths(band.cell / 2 - INDENT * grid.size)
        return Slots(tuple((x - shift, y) for x, y in points), grid.size, "left", dice)

    def long_faces(self, index: int, rolls: Sequence[int]) -> Iterator[Text]:
        """Yield the texts of a band whose faces are phrases, which may wrap."""
        size = self.grid.size
        band = self.grid.bands[index]
        dice = band.spec.dice
        for point, roll in zip(self.slots(index).points, rolls, strict=True):
            lines = wrapped(dice.face(roll), band.cell / size, self.fonts)
            yield from entry_marks(self.style, self.fonts, lines, point, size)

    def shuffle_lines(self, index: int, start: int) -> Iterator[Rule]:
        """Yield a thick line above the first card of each shuffle. The band begins at `start`."""
        band = self.grid.bands[index]
        deck_size = band.spec.dice.deck_size
        if not deck_size:
            return
        for card in range(-start % deck_size, sum(self.heights[index]), deck_size):
            column, row = divmod(card, self.grid.rows)
            left = band.left + band.offset(column)
            yield Rule(left, self.top(row), left + band.stride, self.top(row), SHUFFLE_LINE)
