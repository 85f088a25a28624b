"""The rules card, as one page or as plain text."""

from collections.abc import Sequence
from itertools import accumulate

from ...errors import InputError
from ...figures import aligned_columns
from ...rules.card_text import CREDITS, SUBTITLE, TITLE, Section, sections
from ...sheets import clock
from ...sheets.styles.paper import paper_size
from ...sheets.styles.style import Style
from ..fonts.loading import Fonts, load_fonts
from ..layout.imposition import printable
from ..layout.marks import LEADING, STRONG_LINE, THIN_LINE, Mark, Rule, Text, baseline
from .canvas import new_document

CARD_FILE = "mod7-rules-card.pdf"
WIDTH = 522  # The card is laid out at this width, and scaled down to smaller paper.
SMALLEST_SCALE = 0.4
GUTTER = 20  # between columns
TITLE_SIZE = 28
HEADING_SIZE = 12
TEXT_SIZE = 10
CREDIT_SIZE = 7.5
ROW_PITCH = 1.42  # from one row of a table to the next, in type sizes
FULL_TITLE = f"{TITLE}: {SUBTITLE.lower()}"


def render_card(style: Style) -> bytes:
    """The card as a PDF of one page, on the style's paper and in its font."""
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
    """The card as plain text, with its sections one below another."""
    parts = [FULL_TITLE]
    for band in sections():
        for column in band:
            parts += [_section_text(section) for section in column]
    parts.append(CREDITS + "\n")
    return "\n\n".join(parts).encode()


def _section_text(section: Section) -> str:
    lines = []
    if section.heading:
        lines.append(section.heading)
    if section.table:
        lines.append(aligned_columns(section.table))
    if section.text:
        lines.append(section.text)
    return "\n".join(lines)


def _lay_out_card(fonts: Fonts) -> tuple[list[Mark], float]:
    """The card's marks at full size, and its height.

    Below the title come bands, each of one or more columns of equal width. A band begins under
    the longest column of the band before it. The credits come last.
    """
    y = baseline(0, TITLE_SIZE)
    after_title = fonts.width(TITLE, TITLE_SIZE, bold=True) + 0.45 * TITLE_SIZE
    marks: list[Mark] = [
        Text(0, y, TITLE, TITLE_SIZE, bold=True),
        Text(after_title, y, SUBTITLE, 0.66 * TITLE_SIZE),
    ]
    top = LEADING * TITLE_SIZE + 6
    for band in sections():
        width = (WIDTH - GUTTER * (len(band) - 1)) / len(band)
        bottom = top
        for index, column_sections in enumerate(band):
            column = _Column(fonts, index * (width + GUTTER), top, width)
            for section in column_sections:
                column.add(section)
            marks += column.marks
            bottom = max(bottom, column.y)
        top = bottom
    foot = _Column(fonts, 0, top, WIDTH)
    foot.rule(STRONG_LINE)
    foot.paragraph(CREDITS, CREDIT_SIZE)
    return marks + foot.marks, foot.y


class _Column:
    """Collects marks from the top down. `y` is where the next thing will go."""

    def __init__(self, fonts: Fonts, left: float, top: float, width: float) -> None:
        self._fonts = fonts
        self._left = left
        self._width = width
        self.y = top
        self.marks: list[Mark] = []

    def add(self, section: Section) -> None:
        self.paragraph(section.heading, HEADING_SIZE, bold=True)
        self.rule(STRONG_LINE)
        if section.table:
            self._table(section.table, section.labels)
        if section.text:
            self.paragraph(section.text, TEXT_SIZE)
        self.y += 10

    def rule(self, weight: float) -> None:
        self.marks.append(
            Rule(self._left, self.y + 1, self._left + self._width, self.y + 1, weight)
        )
        self.y += 3

    def paragraph(self, text: str, size: float, bold: bool = False) -> None:
        for line in self._fonts.wrap(text, size, self._width, bold):
            self.marks.append(Text(self._left, baseline(self.y, size), line, size, bold))
            self.y += LEADING * size

    def _table(self, rows: Sequence[Sequence[str]], labels: int) -> None:
        """The first row is the heading. The first `labels` columns are words, the rest figures."""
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
            if is_heading or _has_guide_line(index, len(rows)):
                self.y -= 1
                self.rule(THIN_LINE)
        self.y += 1

    def _fit_table(self, rows: Sequence[Sequence[str]], labels: int) -> tuple[float, list[float]]:
        """The type size at which a table fits, and the x of each edge of its columns.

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


def _has_guide_line(index: int, row_count: int) -> bool:
    """A long table has a line under every third row, as long as two or more rows follow."""
    rows_below = row_count - index - 1
    return row_count > 10 and index % 3 == 0 and rows_below >= 2
