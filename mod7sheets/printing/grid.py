"""The middle of a page: columns of rolls, or blocks of blind lines."""

from math import ceil

from ..dice.dice import Dice
from ..sheets.kind import Kind
from ..sheets.template import Template
from .fonts import NUMERALS, Fonts
from .marks import HAIRLINE, STRONG_LINE, Box, Mark, NoRoom, Point, Rule, Slots, Text
from .wording import letters

# Measures in type sizes.
NARROWEST_CELL = 1.25
CLOSEST_ROWS, FARTHEST_ROWS = 1.15, 2.0
LETTER_ROW = 1.5
BLOCK_GAP = 1.5  # Wide, so that a line number is not taken for a cell of the block before.
HALF_A_DIGIT = 0.32  # of its height, for centring it in a row
# The space beside the widest result: the least, and what the digits will shrink to reach.
PLAIN_PADDING = (0.33, 0.55)
BLIND_PADDING = (0.7, 0.8)  # More, since no rule stands between the cells.

GROUP_GAP = 0.35  # in rows


def _hundredths(length: float) -> float:
    """Steps that are still equal when the PDF has rounded them make a much smaller file."""
    return int(100 * length) / 100


class Grid:
    """The template's columns and rows, or fewer if the box or the dice demand it.

    A column is one roll wide: one cell on a plain sheet, a block of lettered cells on a blind one.
    """

    def __init__(self, template: Template, dice: Dice, kind: Kind, fonts: Fonts, box: Box) -> None:
        self._box, self._blind = box, kind.is_blind
        self._kind, self._sizes = template.kind(kind), template.sizes
        self.cells = kind.cells(dice)
        small = self._sizes.small

        face = fonts.face(NUMERALS)
        self._result_width: float = max(face.stringWidth(str(r), 1) for r in dice.results)
        names = map(letters, range(self.cells if self._blind else self._kind.columns))
        self._letter_width = max(fonts.width(name, small, bold=True) for name in names) + small / 4
        last_label = self._kind.rows * (self._kind.columns if self._blind else 1)
        self._gutter = fonts.width("0" * len(str(last_label)), small) + small / 2
        self._smallest = self._sizes.digits * self._sizes.shrink

        self.most_columns = max(
            filter(self._fits_across, range(1, self._kind.columns + 1)), default=0
        )
        self.most_rows = max(filter(self._fits_down, range(1, self._kind.rows + 1)), default=0)
        if not self.most_columns:
            raise NoRoom(f"a line of {dice} is wider than the page at this sizes.digits")
        if not self.most_rows:
            raise NoRoom("the heading and the footer leave no room for rolls at these [sizes]")
        self.columns, self.rows = self._shape()
        self.size = self._digit_size(self.columns, self.rows)

    @property
    def capacity(self) -> int:
        return self.columns * self.rows

    def _cell_width(self, columns: int) -> float:
        gutters = self._gutter
        if self._blind:
            gutters = columns * self._gutter + (columns - 1) * BLOCK_GAP * self._sizes.small
        return (self._box.width - gutters) / (columns * self.cells)

    def _row_pitch(self, rows: int) -> float:
        groups, letter_row = ceil(rows / self._kind.group), LETTER_ROW * self._sizes.small
        if self._blind:
            pitch = (self._box.height - groups * letter_row) / rows
        else:
            pitch = (self._box.height - letter_row) / (rows + (groups - 1) * GROUP_GAP)
        return _hundredths(min(pitch, FARTHEST_ROWS * max(self._sizes.digits, self._sizes.small)))

    def _size_across(self, columns: int, roomy: bool) -> float:
        padding = (BLIND_PADDING if self._blind else PLAIN_PADDING)[roomy]
        return self._cell_width(columns) / max(self._result_width + padding, NARROWEST_CELL)

    def _fits_across(self, columns: int) -> bool:
        wide_enough = self._cell_width(columns) >= self._letter_width
        return wide_enough and self._size_across(columns, roomy=False) >= self._smallest

    def _fits_down(self, rows: int) -> bool:
        return self._row_pitch(rows) >= CLOSEST_ROWS * max(self._smallest, self._sizes.small)

    def _digit_size(self, columns: int, rows: int) -> float:
        size = min(self._size_across(columns, roomy=True), self._row_pitch(rows) / CLOSEST_ROWS)
        return min(self._sizes.digits, max(self._smallest, int(size * 10) / 10))

    def _shape(self) -> tuple[int, int]:
        """Columns and rows that spread a sheet of the default length evenly over few pages."""
        kind = self._kind
        if (self.most_columns, self.most_rows) == (kind.columns, kind.rows):
            return kind.columns, kind.rows
        step = 5 if kind.group % 5 == 0 else kind.group
        heights = range(step, self.most_rows + 1, step) or [self.most_rows]
        shapes = [(c, r) for c in range(1, self.most_columns + 1) for r in heights]

        def pages(shape: tuple[int, int]) -> int:
            return ceil(kind.length / (shape[0] * shape[1]))

        def merit(shape: tuple[int, int]) -> tuple[int, int, float, int]:
            empty_cells = -kind.length % (shape[0] * shape[1])
            return -empty_cells, -pages(shape), self._digit_size(*shape), shape[1]

        # Full pages are worth a little paper, but no more than a third extra.
        most_pages = pages(shapes[-1]) * 4 // 3
        return max((shape for shape in shapes if pages(shape) <= most_pages), key=merit)

    def _left(self, column: int) -> float:
        stride = self.cells * self._cell_width(self.columns)
        if self._blind:
            stride += self._gutter + BLOCK_GAP * self._sizes.small
        return _hundredths(self._box.x + self._gutter) + column * _hundredths(stride)

    def _top(self, row: int) -> float:
        pitch, letter_row = self._row_pitch(self.rows), LETTER_ROW * self._sizes.small
        gap = letter_row if self._blind else GROUP_GAP * pitch
        first = _hundredths(self._box.y + letter_row)
        return first + row * pitch + row // self._kind.group * _hundredths(gap)

    def _baseline(self, row: int) -> float:
        middle = self._row_pitch(self.rows) / 2 + HALF_A_DIGIT * self.size
        return self._top(row) + _hundredths(middle)

    def _heights(self, rolls: int) -> list[int]:
        """How many rows each column in use has."""
        return [min(self.rows, rolls - start) for start in range(0, rolls, self.rows)]

    def slots(self, rolls: int) -> Slots:
        """Where the numbers go, in order of use: down each column, then on to the next."""
        cell = self._cell_width(self.columns)
        inset = (cell + self._result_width * self.size) / 2
        baselines = [self._baseline(row) for row in range(self.rows)]
        points: list[Point] = []
        for column, height in enumerate(self._heights(rolls)):
            rights = [self._left(column) + n * cell + inset for n in range(self.cells)]
            points += [(x, y) for y in baselines[:height] for x in rights]
        return Slots(tuple(points), self.size, self._result_width)

    def marks(self, rolls: int) -> list[Mark]:
        """Letters, row numbers and rules, as far as the rolls reach."""
        return self._blind_marks(rolls) if self._blind else self._plain_marks(rolls)

    def _plain_marks(self, rolls: int) -> list[Mark]:
        heights, pitch = self._heights(rolls), self._row_pitch(self.rows)
        marks: list[Mark] = [self._letter(n, self._left(n), 0) for n in range(len(heights))]
        marks += [self._label(row + 1, 0, row) for row in range(heights[0])]
        for column, height in enumerate([heights[0], *heights]):
            x = self._left(column)
            weight = HAIRLINE if column else STRONG_LINE  # It keeps row numbers from the rolls.
            marks.append(Rule(x, self._top(0), x, self._top(height - 1) + pitch, weight))
        return marks

    def _blind_marks(self, rolls: int) -> list[Mark]:
        cell, pitch = self._cell_width(self.columns), self._row_pitch(self.rows)
        marks: list[Mark] = []
        for column, height in enumerate(self._heights(rolls)):
            left = self._left(column)
            for row in range(height):
                if row % self._kind.group == 0:
                    marks += [self._letter(n, left + n * cell, row) for n in range(self.cells)]
                    end = self._top(min(row + self._kind.group, height) - 1) + pitch
                    marks.append(Rule(left, self._top(row), left, end, STRONG_LINE))
                y = self._top(row) + pitch
                marks.append(self._label(column * self.rows + row + 1, column, row))
                marks.append(Rule(left, y, left + self.cells * cell, y))
        return marks

    def _letter(self, index: int, left: float, row: int) -> Text:
        x, small = left + self._cell_width(self.columns) / 2, self._sizes.small
        return Text(x, self._top(row) - 0.35 * small, letters(index), small, True, "centre")

    def _label(self, number: int, column: int, row: int) -> Text:
        small = self._sizes.small
        x = self._left(column) - small / 2
        return Text(x, self._baseline(row), str(number), small, align="right")
