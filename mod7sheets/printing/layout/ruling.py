"""What is drawn round the rolls of a grid: frames, lines, headings, letters and row numbers.

A firm line parts different dice, and a hairline parts the columns of one die. A strip is read along
its lines, in framed groups of ten. A blind sheet has a rule under each line.

      +-----------+ +---+          d20     d6              A  B  C  D
      |    d20    | |d6 |        +-------+---+         1 | 2  4  1  3
      | A   B   C | | D |      1 | 4  17 | 2 |             ----------
    1 | 4 : 17: 9 | | 2 |      2 | 9  11 | 5 |         2 | 3  1  2  4
      +-----------+ +---+        +-------+---+             ----------

Marks go only as far as the rolls reach.
"""

from collections.abc import Iterator

from .. import wording
from .cells import INDENT, dot_offsets, is_flush_left
from .grid import LETTER_ROW, BandGrid, row_label, row_label_size
from .headings import HeadingRow, heading_marks
from .marks import FRAME_LINE, HAIRLINE, STRONG_LINE, Box, Dots, Frame, Mark, Rule, Text
from .positions import HALF_A_DIGIT, Positions

BLIND_HEADING_LINE = 1.6
FRAME_PADDING = 1.5  # points, between the last row and the frame
DOT = 0.15  # the diameter of the dot between dice that share a cell, in type sizes
GUIDE_STEP = 5  # cells of a long blind line, between lines that guide the eye


def grid_marks(at: Positions) -> list[Mark]:
    """Return all of a grid but its rolls."""
    if at.grid.bands[0].spec.kind.is_blind:
        return list(_blind_blocks(at))
    marks = list(_strip_frames(at) if at.style.is_strips else _column_frames(at))
    for row in range(max(heights[0] for heights in at.heights)):
        marks += _row_number(at, row + 1, at.grid.bands[0].left, row)
    for index, band in enumerate(at.grid.bands):
        if len(band.spec.dice.parts) > 1:
            marks.append(_dots_between_dice(at, index))
    return marks


def _column_frames(at: Positions) -> Iterator[Mark]:
    """Yield the marks of an ordinary page: each band in its frame, with its heading and letters."""
    grid = at.grid
    top = grid.top - grid.headings.height if grid.headings else grid.top
    if not (grid.headings or grid.letters):
        top -= FRAME_PADDING
    columns_so_far = 0
    for indexes in _bands_by_frame(at):
        first, last = grid.bands[indexes[0]], grid.bands[indexes[-1]]
        # A lone band that is short has a frame only round its rolls.
        right = last.right if grid.headings else last.left + last.offset(len(at.heights[0]))
        bottom = at.bottom(max(at.heights[index][0] for index in indexes) - 1) + FRAME_PADDING
        yield Frame(Box(first.left, top, right - first.left, bottom - top))
        if grid.headings:
            yield Rule(first.left, grid.top, right, grid.top, HAIRLINE)
        for index in indexes:
            band, heights = grid.bands[index], at.heights[index]
            if band is not first:
                yield Rule(band.left, top, band.left, bottom, FRAME_LINE)
            if grid.headings:
                yield from _heading(at, grid.headings, index, bottom=grid.top)
            for column in range(len(heights)):
                left = band.left + band.offset(column)
                if column:
                    yield Rule(left, at.top(0), left, at.bottom(heights[column - 1] - 1), HAIRLINE)
                if grid.letters:
                    yield _letter(at, columns_so_far + column, left + band.cell / 2, at.top(0))
            columns_so_far += len(heights)


def _bands_by_frame(at: Positions) -> list[list[int]]:
    """Return the indexes of the bands in each frame."""
    frames: list[list[int]] = []
    for index, band in enumerate(at.grid.bands):
        if band.joins_left:
            frames[-1].append(index)
        else:
            frames.append([index])
    return frames


def _strip_frames(at: Positions) -> Iterator[Mark]:
    """Yield the marks of a strip: a frame for each group of lines, under the dice's names."""
    grid = at.grid
    left, right = grid.bands[0].left, grid.bands[-1].right
    for first_row in range(0, grid.rows, at.group):
        end_row = min(first_row + at.group, grid.rows)
        top, bottom = at.top(first_row), at.bottom(end_row - 1)
        yield Frame(Box(left, top, right - left, bottom - top))
        # With a hairline after every second line, each has one beside it to run the eye along.
        for row in range(first_row + 2, end_row, 2):
            yield Rule(left, at.top(row), right, at.top(row), HAIRLINE)
        for band in grid.bands[1:]:
            yield Rule(band.left, top, band.left, bottom, FRAME_LINE)
        if grid.headings:
            headings = grid.headings.names_only() if first_row else grid.headings
            for index in range(len(grid.bands)):
                yield from _heading(at, headings, index, bottom=top)


def _blind_blocks(at: Positions) -> Iterator[Mark]:
    """Yield the marks of a blind sheet: blocks of numbered lines, with letters above each group."""
    grid = at.grid
    for index, band in enumerate(grid.bands):
        if grid.headings:
            yield from _heading(at, grid.headings, index, bottom=grid.top)
            yield Rule(band.left, grid.top, band.right, grid.top, BLIND_HEADING_LINE)
        for column, height in enumerate(at.heights[index]):
            left = band.left + band.offset(column)
            for row in range(height):
                if row % at.group == 0:
                    last_row = min(row + at.group, height) - 1
                    yield from _blind_group(at, band, column, row, last_row)
                yield from _row_number(at, column * grid.rows + row + 1, left, row)
                yield Rule(left, at.bottom(row), left + band.across * band.cell, at.bottom(row))


def _blind_group(
    at: Positions, band: BandGrid, column: int, first_row: int, last_row: int
) -> Iterator[Mark]:
    """Yield the letters and the upright rules of a group of blind lines."""
    shift = band.offset(column)
    top, bottom = at.top(first_row), at.bottom(last_row)
    for index in range(band.spec.kind.cells):
        x, fold = at.cell(band, index)
        above = (at.grid.folds - 1 - fold) * LETTER_ROW * at.style.template.sizes.small
        yield _letter(at, index, x + shift, top - above)
    left = band.left + shift
    yield Rule(left, top, left, bottom, STRONG_LINE)
    if band.across > 2 * GUIDE_STEP:
        for index in range(GUIDE_STEP, band.across, GUIDE_STEP):
            yield Rule(left + index * band.cell, top, left + index * band.cell, bottom)


def _heading(at: Positions, row: HeadingRow, index: int, bottom: float) -> Iterator[Mark]:
    """Yield a band's heading. Above faces that are flush left, it is in line with them."""
    band = at.grid.bands[index]
    box = Box(band.left, bottom - row.height, band.right - band.left, row.height)
    indent = INDENT * at.grid.size if is_flush_left(band.spec) else None
    return heading_marks(row, index, box, at.fonts, indent)


def _letter(at: Positions, index: int, x: float, bottom: float) -> Text:
    small = at.style.template.sizes.small
    return Text(x, bottom - 0.35 * small, wording.letters(index), small, True, "centre")


def _row_number(at: Positions, number: int, left: float, row: int) -> Iterator[Text]:
    """Yield the number beside a row, unless the layout leaves this one out."""
    small = at.style.template.sizes.small
    if text := row_label(at.style, number, always=row == 0):
        size = row_label_size(at.style, text, at.grid.size)
        yield Text(left - small / 2, at.baseline(row), text, size, align="right")


def _dots_between_dice(at: Positions, index: int) -> Dots:
    """Return a dot between each two dice in the cells of a band, since `2 1` reads as 21."""
    slots = at.slots(index)
    size = slots.size
    offsets = dot_offsets(at.grid.bands[index].spec.dice, slots.part_gap, at.fonts)
    centres = [
        (x + offset * size, y - HALF_A_DIGIT * size) for x, y in slots.points for offset in offsets
    ]
    return Dots(centres, DOT * size)
