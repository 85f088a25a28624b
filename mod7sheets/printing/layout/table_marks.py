"""What is drawn on a page of random tables: each table's frame and heading, and its results."""

from collections.abc import Iterator, Sequence
from math import ceil

from ..fonts.loading import load_fonts
from .cells import INDENT, entry_marks, wrapped
from .grid import GROUP_GAP, row_label, row_label_size
from .headings import heading_marks
from .marks import HAIRLINE, Box, Frame, Mark, Rule, Text
from .positions import HALF_A_DIGIT
from .tiers import PADDING, TableBox, TablesLayout, steps_for, text_width

SHRINKING = 0.96  # at each try, for the rare column that has more long entries than it has room for


def table_frames(layout: TablesLayout) -> Iterator[Mark]:
    """Yield all of the tables but their results."""
    fonts = load_fonts(layout.style.font)
    for table in layout.boxes:
        frame = table.frame
        body = _body(layout, table)
        yield Frame(frame)
        if table.headings:
            line = frame.y + table.headings.height
            indent = (PADDING + INDENT) * layout.size
            yield from heading_marks(table.headings, table.place, frame, fonts, indent)
            yield Rule(frame.x, line, frame.right, line, HAIRLINE)
        for column in range(1, table.columns):
            x = frame.x + column * frame.width / table.columns
            yield Rule(x, body.y, x, body.bottom, HAIRLINE)
        if table.place == 0:
            yield from _line_numbers(layout, body, table.lines)


def _line_numbers(layout: TablesLayout, body: Box, lines: int) -> Iterator[Text]:
    small = layout.style.template.sizes.small
    for line in range(lines):
        if text := row_label(layout.style, line + 1, always=line == 0):
            y = body.y + _baseline(layout, line, layout.pitch, layout.size)
            size = row_label_size(layout.style, text, layout.size)
            yield Text(body.x - small / 2, y, text, size, align="right")


def _baseline(layout: TablesLayout, line: int, pitch: float, size: float) -> float:
    """Return how far a line's baseline is below the top of its column. Lines count from 0."""
    gaps = line // layout.style.template.plain.group
    return (line + gaps * GROUP_GAP + 0.5) * pitch + HALF_A_DIGIT * size


def table_results(layout: TablesLayout, table: TableBox, rolls: Sequence[int]) -> Iterator[Text]:
    """Yield the texts of a table's results, in order of use."""
    body = _body(layout, table)
    width = body.width / table.columns
    rows = ceil(len(rolls) / table.columns)
    for column, start in enumerate(range(0, len(rolls), rows)):
        faces = [table.spec.dice.face(roll) for roll in rolls[start : start + rows]]
        box = Box(body.x + column * width, body.y, width, body.height)
        yield from _column(layout, faces, box)


def _body(layout: TablesLayout, table: TableBox) -> Box:
    """Return the part of a table's frame that is for its results."""
    above = PADDING * layout.size + (table.headings.height if table.headings else 0)
    frame = table.frame
    return frame._replace(y=frame.y + above, height=frame.height - above - PADDING * layout.size)


def _column(layout: TablesLayout, faces: Sequence[str], box: Box) -> Iterator[Text]:
    """Yield one column of results. An entry that wraps takes as many of the page's lines."""
    fonts = load_fonts(layout.style.font)
    size, pitch = layout.size, layout.pitch
    while True:
        entries = [wrapped(face, text_width(box.width, 1, size), fonts) for face in faces]
        steps = steps_for(sum(map(len, entries)), layout.style)
        if steps * pitch <= box.height + 0.01:
            break
        size, pitch = SHRINKING * size, SHRINKING * pitch

    x = box.x + (PADDING + INDENT) * size
    line = 0
    for lines in entries:
        y = box.y + _baseline(layout, line, pitch, size)
        yield from entry_marks(layout.style, fonts, lines, (x, y), size)
        line += len(lines)
