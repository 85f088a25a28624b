"""Where everything on a sheet goes, worked out with no PDF in sight.

A *panel* is a header, a grid and a footer. It fills a page, unless the template has cards: then
each card is a panel. Positions within a panel count from its upper left corner.
"""

from dataclasses import replace
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ..dice.dice import Dice
from ..dice.notation import parse_dice
from ..errors import InputError, quoted
from ..sheets.kind import Kind
from ..sheets.order import Order
from ..sheets.sheet import Sheet
from ..sheets.style import Style
from .fonts import Fonts, load_fonts
from .footer import Footer
from .grid import Grid
from .header import Header
from .marks import STRONG_LINE, Box, Mark, NoRoom, Point, Rule, Slots, printable

CARD_PADDING = 12
CUT_MARK = 7


class Frame(NamedTuple):
    """All that panels with the same layout and number of rolls have in common."""

    marks: list[Mark]
    rolls: Slots
    tally: Slots


class Layout:
    """The geometry of one style, dice and kind, with some lines kept for a long name."""

    def __init__(self, style: Style, dice: Dice, kind: Kind, holder_lines: int) -> None:
        self.fonts = load_fonts(style.font)
        self.origins, self.width, self.height = _panels(style)
        self._is_card = bool(style.template.card.width)
        self._holder_lines = holder_lines
        self.header = _header(style, dice, kind)
        self.footer = Footer(style, dice, kind, self.fonts, self.width, self.height)
        top = self.header.bottom(holder_lines)
        box = Box(0, top, self.width, self.footer.top - top)
        self.grid = Grid(style.template, dice, kind, self.fonts, box)

    def panels(self, length: int) -> int:
        return ceil(length / self.grid.capacity)

    def pages(self, length: int) -> int:
        return ceil(self.panels(length) / len(self.origins))

    def frame(self, rolls: int) -> Frame:
        marks = self.header.marks(self._holder_lines)
        marks += self.grid.marks(rolls) + self.footer.marks(rolls)
        if self._is_card:
            marks += _cut_marks(self.width, self.height)
        return Frame(marks, self.grid.slots(rolls), self.footer.tally_slots())


def layout_for(wanted: Order | Sheet) -> Layout:
    """The layout of an order or a sheet. Raises InputError if it cannot be printed."""
    style, holder = wanted.style, wanted.holder
    if problem := load_fonts(style.font).problem(holder):
        raise InputError(f"The name {quoted(holder)} {problem}.", "holder")
    try:
        _, holder_lines = _header(style, wanted.dice, wanted.kind).holder(holder)
        layout = _layout(style, wanted.dice, wanted.kind, holder_lines)
        if style.template.path and not style.font:
            _check_promised_grid(style, wanted.kind)
    except NoRoom as why:
        raise style.template.refusal(
            f"on {style.paper} paper, {why}; change that, or use larger paper or another template"
        ) from None
    return layout


_layout = lru_cache(maxsize=64)(Layout)


@lru_cache(maxsize=64)
def _header(style: Style, dice: Dice, kind: Kind) -> Header:
    fonts = load_fonts(style.font)
    _check_words(style, kind, fonts)
    return Header(style.template, dice, kind, fonts, _panels(style)[1])


def _check_words(style: Style, kind: Kind, fonts: Fonts) -> None:
    tables = style.template.tables()
    for table in kind.name, "words":
        for key, value in tables[table].items():
            if isinstance(value, str) and (problem := fonts.problem(value)):
                raise style.template.refusal(f"{table}.{key} {problem}")


def _check_promised_grid(style: Style, kind: Kind) -> None:
    """Tell a template's author when its grid does not fit even major rolls on full-size paper.

    Wide results, small paper and long names take columns and rows away without a word. Doing so
    here as well would only hide a mistake.
    """
    if style.paper == "a5":
        style = replace(style, paper="a4")
    grid, settings = _layout(style, parse_dice("major"), kind, 0).grid, style.template.kind(kind)
    for key, wanted, most in (
        ("columns", settings.columns, grid.most_columns),
        ("rows", settings.rows, grid.most_rows),
    ):
        if wanted > most:
            raise style.template.refusal(
                f"{kind.name}.{key} is {wanted}, but only {most} fit on {style.paper} "
                "paper; lower it, or lower sizes.digits"
            )


def _panels(style: Style) -> tuple[list[Point], float, float]:
    """The upper left corner of each panel on a page, and their width and height."""
    block, card = printable(style.paper), style.template.card
    if not card.width:
        return [(block.x, block.y)], block.width, block.height
    across, down = int(block.width // card.width), int(block.height // card.height)
    if not (across and down):
        raise NoRoom(f"card.width and card.height can be at most {block.width} and {block.height}")
    left = block.x + (block.width - across * card.width) / 2 + CARD_PADDING
    top = block.y + (block.height - down * card.height) / 2 + CARD_PADDING
    width, height = card.width - 2 * CARD_PADDING, card.height - 2 * CARD_PADDING
    if min(width, height) < 72:
        raise NoRoom(f"card.width and card.height must be at least {72 + 2 * CARD_PADDING}")
    origins = [
        (left + column * card.width, top + row * card.height)
        for row in range(down)
        for column in range(across)
    ]
    return origins, width, height


def _cut_marks(width: float, height: float) -> list[Mark]:
    """A dotted edge round a card, with solid corners."""
    left, top, right, bottom = (
        -CARD_PADDING,
        -CARD_PADDING,
        width + CARD_PADDING,
        height + CARD_PADDING,
    )
    marks: list[Mark] = [Rule(x, top, x, bottom, dotted=True) for x in (left, right)]
    marks += [Rule(left, y, right, y, dotted=True) for y in (top, bottom)]
    for x, across in (left, CUT_MARK), (right, -CUT_MARK):
        for y, down in (top, CUT_MARK), (bottom, -CUT_MARK):
            marks += [Rule(x, y, x + across, y, STRONG_LINE), Rule(x, y, x, y + down, STRONG_LINE)]
    return marks
