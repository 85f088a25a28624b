"""The rules card, as one page or as plain text."""

from collections.abc import Sequence
from itertools import accumulate

from ...dice.notation import parse_dice
from ...errors import InputError
from ...figures import aligned_columns
from ...rules.card_text import CREDITS, SUBTITLE, TITLE, Section, sections
from ...sheets import clock
from ...sheets.styles.paper import paper_size
from ...sheets.styles.style import Style
from ..fonts.loading import Fonts, load_fonts
from ..layout.imposition import printable
from ..layout.marks import (
    HAIRLINE,
    LEADING,
    Box,
    Frame,
    Mark,
    Rule,
    Text,
    baseline,
    shape_marks,
    width_of_shapes,
)
from ..shapes import shapes_of
from .canvas import new_document

CARD_FILE = "mod7-rules-card.pdf"
WIDTH = 522  # The card is laid out at this width, and scaled down to smaller paper.
SMALLEST_SCALE = 0.4
GUTTER = 9  # between frames
PADDING = 8  # within them
TITLE_SIZE = 28
HEADING_SIZE = 12.5
TEXT_SIZE = 11.2
CREDIT_SIZE = 7.5
ROW_PITCH = 1.45  # from one row of a table to the next, in type sizes
FULL_TITLE = f"{TITLE}: {SUBTITLE.lower()}"


def render_card(style: Style) -> bytes:
    """Return the card as a PDF of one page, on the style's paper and in its font."""
    fonts = load_fonts(style.font)
    block = printable(style.paper)
    marks, height = _lay_out_card(fonts)
    scale = min(1, block.width / WIDTH, block.height / height)
    if scale < SMALLEST_SCALE:
        raise InputError(
            "That paper is too small for the rules card; use at least 105x130mm.", "paper"
        )
    origin = block.x + (block.width - scale * WIDTH) / 2, block.y
    with new_document(FULL_TITLE, "en", clock.now().date()) as document:
        with document.page(paper_size(style.paper), fonts) as drawing, drawing.at(origin, scale):
            drawing.draw(marks)
        return document.finish()


def render_card_text() -> bytes:
    """Return the card as plain text, with its sections one below another."""
    parts = [FULL_TITLE]
    parts += [_section_text(section) for row in sections() for section in row]
    parts.append(CREDITS + "\n")
    return "\n\n".join(parts).encode()


def _section_text(section: Section) -> str:
    lines = [section.heading]
    if section.table:
        lines.append(aligned_columns(section.table))
    if section.text:
        lines.append(section.text)
    return "\n".join(lines)


def _lay_out_card(fonts: Fonts) -> tuple[list[Mark], float]:
    """Return the card's marks at full size, and its height.

    Below the title come rows of sections, of which tables have a frame. The credits come last.
    """
    y = baseline(0, TITLE_SIZE)
    shapes = shapes_of(parse_dice("major"))
    shape_size = 0.86 * TITLE_SIZE
    title_x = width_of_shapes(len(shapes), shape_size) + 0.35 * TITLE_SIZE
    subtitle_x = title_x + fonts.width(TITLE, TITLE_SIZE, bold=True) + 0.45 * TITLE_SIZE
    marks: list[Mark] = [
        *shape_marks(shapes, 0, y - 0.9 * shape_size, shape_size),
        Text(title_x, y, TITLE, TITLE_SIZE, bold=True),
        Text(subtitle_x, y, SUBTITLE, 0.66 * TITLE_SIZE),
    ]
    top = LEADING * TITLE_SIZE + GUTTER
    for row in sections():
        width = (WIDTH - GUTTER * (len(row) - 1)) / len(row)
        lefts = [index * (width + GUTTER) for index in range(len(row))]
        columns = [_Column(fonts, left + PADDING, top, width - 2 * PADDING) for left in lefts]
        for column, section in zip(columns, row, strict=True):
            column.add(section)
            marks += column.marks
        bottom = max(column.y for column in columns)
        for left, section in zip(lefts, row, strict=True):
            if section.table:
                marks.append(Frame(Box(left, top, width, bottom - top)))
        top = bottom + GUTTER
    foot = _Column(fonts, 0, top, WIDTH)
    foot.paragraph(CREDITS, CREDIT_SIZE)
    return marks + foot.marks, foot.y


class _Column:
    """The marks of one section, collected from the top down. `y` is where the next will go."""

    def __init__(self, fonts: Fonts, left: float, top: float, width: float) -> None:
        self._fonts = fonts
        self._left = left
        self._width = width
        self.y = top
        self.marks: list[Mark] = []

    def add(self, section: Section) -> None:
        self.y += 3
        self.paragraph(section.heading, HEADING_SIZE, bold=True)
        if section.table:
            self._hairline(overhang=PADDING)
            self.y += 2
            self._table(section.table, section.labels)
        if section.text:
            self.paragraph(section.text, TEXT_SIZE)
        self.y += 5

    def _hairline(self, overhang: float) -> None:
        right = self._left + self._width + overhang
        self.marks.append(Rule(self._left - overhang, self.y + 2, right, self.y + 2, HAIRLINE))
        self.y += 4

    def paragraph(self, text: str, size: float, bold: bool = False) -> None:
        for line in self._fonts.wrap(text, size, self._width, bold):
            self.marks.append(Text(self._left, baseline(self.y, size), line, size, bold))
            self.y += LEADING * size

    def _table(self, rows: Sequence[Sequence[str]], labels: int) -> None:
        """Add a table. Its first row is the heading, and its first `labels` columns are words."""
        size, edges = self._fit_table(rows, labels)
        for index, row in enumerate(rows):
            y = baseline(self.y, size)
            is_heading = index == 0
            for place, cell in enumerate(row):
                if not cell:
                    continue
                if place < labels:
                    self.marks.append(Text(edges[place], y, cell, size, is_heading))
                else:
                    self.marks.append(Text(edges[place + 1], y, cell, size, is_heading, "right"))
            self.y += ROW_PITCH * size
        self.y += 1

    def _fit_table(self, rows: Sequence[Sequence[str]], labels: int) -> tuple[float, list[float]]:
        """Return the type size at which a table fits, and the x of each edge of its columns.

        Each column is as wide as its widest cell, and the room that is left is shared evenly.
        """
        widths = []  # in type sizes
        for cells in zip(*rows, strict=True):
            widest = max(self._fonts.width(cell, 1, bold=True) for cell in cells)
            widths.append(widest + 0.5)
        figure_widths = widths[labels:]
        if len(widths) > 3:  # Many columns of figures read best if all are equally wide.
            widths[labels:] = [max(figure_widths)] * len(figure_widths)
        size = min(TEXT_SIZE, self._width / sum(widths))
        spare = (self._width - size * sum(widths)) / len(widths)
        if not figure_widths:  # A table of words alone need not be spread to the full width.
            spare = min(spare, size)
        edges = accumulate((size * width + spare for width in widths), initial=self._left)
        return size, list(edges)
