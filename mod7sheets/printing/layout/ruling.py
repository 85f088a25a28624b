"""What is drawn in a grid: headings, letters, row numbers, rules, and the slots of the rolls.

A plain sheet has a rule between columns. A blind one has a rule under each line, and so has a
strip, with upright ones only between its bands:

        A   B   C              A  B  C  D                      d20     d6
    1 | 4 | 17| 9 |        1 | 2  4  1  3        9 | ...   1 | 4  17| 2
    2 | 11| 3 | 20|            ----------                  --------------
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import Fonts
from .cells import INDENT, WRAPPED_LEADING, is_flush_left, pieces_of_line, wrapped
from .grid import LETTER_ROW, BandGrid, Grid, Heading, hundredths, row_label
from .imposition import impose
from .marks import LEADING, STRONG_LINE, THIN_LINE, Mark, Point, Rule, Slots, Text

HALF_A_DIGIT = 0.32  # of its size, for centring it in a row
HEADING_LINE = 1.6
SHUFFLE_LINE = 2.0


class Ruling:
    """Marks go only as far as the rolls reach. `lengths` are the rolls in each band."""

    def __init__(self, style: Style, fonts: Fonts, grid: Grid, lengths: Sequence[int]) -> None:
        kind = grid.bands[0].spec.kind
        self._style = style
        self._fonts = fonts
        self._grid = grid
        self._width = impose(style.template.card, style.paper).width
        self._small = style.template.sizes.small
        self._is_blind = kind.is_blind
        self._group = style.template.grid(kind).group
        # For each band, how many rows each of its columns has. The last column may be short.
        self._heights = [
            [min(grid.rows, length - start) for start in range(0, length, grid.rows)]
            for length in lengths
        ]

    def slots(self, index: int) -> Slots:
        """Where a band's numbers go, in order of use: down each column, then on to the next."""
        grid = self._grid
        band = grid.bands[index]
        dice = band.spec.dice
        cells = [self._cell(band, n) for n in range(band.spec.kind.cells)]
        baselines = [self._baseline(row) for row in range(grid.rows)]
        points = []
        for column, height in enumerate(self._heights[index]):
            for y in baselines[:height]:
                for x, fold in cells:
                    points.append((column * band.stride + x, y + fold * grid.pitch))
        if not is_flush_left(band.spec):
            return Slots(tuple(points), grid.size, "centre", dice)
        shift = hundredths(band.cell / 2 - INDENT * grid.size)
        return Slots(tuple((x - shift, y) for x, y in points), grid.size, "left", dice)

    def flush_left(self, index: int, rolls: Sequence[int]) -> Iterator[Text]:
        """A band's long faces, in order of use. Other rolls go in its `slots`."""
        size = self._grid.size
        band = self._grid.bands[index]
        for (x, y), roll in zip(self.slots(index).points, rolls, strict=True):
            lines = wrapped(band.spec.dice.face(roll), band.cell / size, self._fonts)
            for number, line in enumerate(lines):
                for text, bold, offset in pieces_of_line(band.spec.dice, line, self._fonts):
                    below = number * WRAPPED_LEADING * size
                    yield Text(x + offset * size, y + below, text, size, bold)

    def shuffle_lines(self, index: int, start: int) -> Iterator[Rule]:
        """A thick line above the first card of each shuffle. The band begins at card `start`."""
        band = self._grid.bands[index]
        deck_size = band.spec.dice.deck_size
        if not deck_size:
            return
        for card in range(-start % deck_size, sum(self._heights[index]), deck_size):
            column, row = divmod(card, self._grid.rows)
            left = band.left + column * band.stride
            right = self._width if self._style.is_strips else left + band.stride
            yield Rule(left, self._top(row), right, self._top(row), SHUFFLE_LINE)

    def marks(self) -> list[Mark]:
        marks: list[Mark] = []
        columns_so_far = 0
        for band, heights in zip(self._grid.bands, self._heights, strict=True):
            if band.heading:
                marks += self._heading(band, band.heading)
            if self._is_blind:
                for column, height in enumerate(heights):
                    marks += self._block(band, column, height)
            else:
                if self._grid.letters:
                    marks += self._letters(band, len(heights), first_letter=columns_so_far)
                if not self._style.is_strips:
                    marks += self._column_rules(band, heights)
            columns_so_far += len(heights)
        if self._style.is_strips:
            for first_row in range(0, self._grid.rows, self._group):
                marks += self._group_on_strip(first_row)
        if not self._is_blind:
            for row in range(max(heights[0] for heights in self._heights)):
                marks += self._row_number(row + 1, self._grid.bands[0].left, row)
        return marks

    def _heading(self, band: BandGrid, heading: Heading) -> Iterator[Mark]:
        """All the headings begin on one line, and any that are too wide for it go on below."""
        grid = self._grid
        size = grid.heading_size
        depth = max(one.heading.depth(size, self._small) for one in grid.bands if one.heading)
        first, *others = heading.lines
        x = band.left
        if is_flush_left(band.spec):  # In line with the faces, as far as the room allows.
            widest = max(self._fonts.width(line, size, bold=True) for line in heading.lines)
            x = max(x, min(x + INDENT * grid.size, band.right - widest))
        y = grid.top - 0.3 * size - depth
        yield Text(x, y, first, size, bold=True)
        if heading.beside:
            after = x + self._fonts.width(first, size, bold=True) + size / 2
            yield Text(after, y, heading.beside, self._small)
        for line in others:
            y += LEADING * size
            yield Text(x, y, line, size, bold=True)
        for line in heading.below:
            y += LEADING * self._small
            yield Text(x, y, line, self._small)
        yield Rule(band.left, grid.top, band.right, grid.top, HEADING_LINE)

    def _letters(self, band: BandGrid, count: int, first_letter: int) -> Iterator[Mark]:
        for column in range(count):
            x = band.left + column * band.stride + band.cell / 2
            yield self._letter(first_letter + column, x, self._top(0))

    def _column_rules(self, band: BandGrid, heights: Sequence[int]) -> Iterator[Mark]:
        """Where there are several kinds of roll, white space parts them, and no rule."""
        has_edges = not (band.heading or band.spec.file_title)
        for column, height in enumerate([heights[0], *heights]):
            if has_edges or 0 < column < len(heights):
                x = band.left + column * band.stride
                weight = THIN_LINE if column else STRONG_LINE  # It sets the row numbers apart.
                yield Rule(x, self._top(0), x, self._bottom(height - 1), weight)

    def _group_on_strip(self, first_row: int) -> Iterator[Mark]:
        """Its rules, which are as wide as the strip, and the names of the dice again."""
        grid = self._grid
        rows = range(first_row, min(first_row + self._group, grid.rows))
        top = self._top(first_row)
        for y in [top, *map(self._bottom, rows)]:
            yield Rule(0, y, self._width, y)
        between_bands = [(one.right + other.left) / 2 for one, other in pairwise(grid.bands)]
        for x in [grid.bands[0].left, *between_bands]:
            yield Rule(x, top, x, self._bottom(rows[-1]))
        for band in grid.bands:
            if band.heading and first_row:
                size = grid.heading_size
                for index, line in enumerate(reversed(band.heading.lines)):
                    yield Text(
                        band.left, top - (0.3 + index * LEADING) * size, line, size, bold=True
                    )

    def _block(self, band: BandGrid, column: int, height: int) -> Iterator[Mark]:
        """One column of a blind sheet: numbered lines, with the letters above each group."""
        left = band.left + column * band.stride
        right = left + band.across * band.cell
        for row in range(height):
            if row % self._group == 0:
                last_row = min(row + self._group, height) - 1
                yield from self._group_of_lines(band, column, row, last_row)
            yield from self._row_number(column * self._grid.rows + row + 1, left, row)
            yield Rule(left, self._bottom(row), right, self._bottom(row))

    def _group_of_lines(
        self, band: BandGrid, column: int, first_row: int, last_row: int
    ) -> Iterator[Mark]:
        """Its letters and its upright rules."""
        shift = column * band.stride
        top = self._top(first_row)
        bottom = self._bottom(last_row)
        for index in range(band.spec.kind.cells):
            x, fold = self._cell(band, index)
            above = (self._grid.folds - 1 - fold) * LETTER_ROW * self._small
            yield self._letter(index, x + shift, top - above)
        left = band.left + shift
        yield Rule(left, top, left, bottom, STRONG_LINE)
        if band.across > 10:  # A rule after every five cells guides the eye along a long line.
            for index in range(5, band.across, 5):
                yield Rule(left + index * band.cell, top, left + index * band.cell, bottom)

    def _cell(self, band: BandGrid, index: int) -> Point:
        """The centre of a cell in the band's first column, and which fold of its line it is on."""
        fold, place = divmod(index, band.across)
        return band.left + place * hundredths(band.cell) + band.cell / 2, fold

    def _top(self, row: int) -> float:
        grid = self._grid
        gaps_above = row // self._group
        return (
            hundredths(grid.top + grid.letters)
            + row * grid.folds * grid.pitch
            + gaps_above * grid.gap
        )

    def _bottom(self, row: int) -> float:
        return self._top(row) + self._grid.folds * self._grid.pitch

    def _baseline(self, row: int) -> float:
        return self._top(row) + hundredths(self._grid.pitch / 2 + HALF_A_DIGIT * self._grid.size)

    def _letter(self, index: int, x: float, bottom: float) -> Text:
        y = bottom - 0.35 * self._small
        return Text(x, y, wording.letters(index), self._small, True, "centre")

    def _row_number(self, number: int, left: float, row: int) -> list[Text]:
        text = row_label(self._style, number, always=row == 0)
        x = left - self._small / 2
        # Where the digits have shrunk, a bare row number must stay clearly smaller than a roll.
        size = min(self._small, 0.72 * self._grid.size) if text.isdigit() else self._small
        return [Text(x, self._baseline(row), text, size, align="right")] if text else []
