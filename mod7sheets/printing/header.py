"""The top of a page: title, dice, holder and instruction."""

from ..dice.dice import NAMED, Dice
from ..sheets.kind import Kind
from ..sheets.template import Template
from . import wording
from .fonts import Fonts
from .marks import LEADING, Mark, Rule, Text, baseline

SECOND_SIZE = 0.66  # of the title's size, for the dice and the holder
SHORTEST_BLANK = 64  # for writing a name by hand
LONGEST_BLANK = 150


class Header:
    """The holder stands beside the title if there is room, and else on lines below it."""

    def __init__(
        self, template: Template, dice: Dice, kind: Kind, fonts: Fonts, width: float
    ) -> None:
        self._fonts, self._width, self._sizes = fonts, width, template.sizes
        self._name_word = template.words.name
        settings, size = template.kind(kind), template.sizes.title
        self._second_size = max(SECOND_SIZE * size, template.sizes.text)

        self._title: list[Mark] = []
        top = end = 0.0
        for line in fonts.wrap(wording.title(settings, dice), size, width, bold=True):
            self._y = baseline(top, size)
            self._title.append(Text(0, self._y, line, size, bold=True))
            top += LEADING * size
            end = fonts.width(line, size, bold=True) + 0.45 * size
        # Where the title does not say which roll this is, the dice must stand out in a pile.
        bold = dice.name not in NAMED
        dice_size = size if bold else self._second_size
        for line in fonts.wrap(wording.dice_label(dice), dice_size, width, bold):
            line_width = fonts.width(line, dice_size, bold)
            if end + line_width > width or dice_size > size:
                self._y, end = baseline(top, dice_size), 0
                top += LEADING * dice_size
            self._title.append(Text(end, self._y, line, dice_size, bold))
            end += line_width + 1.5 * self._second_size
        self._room = width - end
        self._title_bottom = top
        self._instruction = fonts.wrap(settings.instruction, template.sizes.text, width)

    def holder(self, name: str) -> tuple[list[Mark], int]:
        """The name, or a line to write one on, and how many lines of its own it takes."""
        size = self._sizes.text
        if not name:
            return self._blank()
        fitting = min(self._second_size, self._room / (self._fonts.width(name, 1, True) or 1))
        if fitting >= size:
            return [Text(self._width, self._y, name, fitting, True, "right")], 0
        lines = self._fonts.wrap(name, size, self._width, bold=True)
        return [Text(0, self._line(n), line, size, True) for n, line in enumerate(lines)], len(
            lines
        )

    def _blank(self) -> tuple[list[Mark], int]:
        size = self._sizes.text
        word = self._fonts.wrap(self._name_word, size, self._width / 2)[0]
        word_width = self._fonts.width(word, size) + size / 2
        beside = self._room >= word_width + SHORTEST_BLANK
        length = min(LONGEST_BLANK, (self._room if beside else self._width) - word_width)
        x, y = (self._width - length - word_width, self._y) if beside else (0, self._line(0))
        rule = Rule(x + word_width, y + 1, x + word_width + length, y + 1)
        return [Text(x, y, word, size), rule], 0 if beside else 1

    def marks(self, holder_lines: int) -> list[Mark]:
        """All but the holder."""
        return self._title + [
            Text(0, self._line(n), line, self._sizes.text)
            for n, line in enumerate(self._instruction, holder_lines)
        ]

    def bottom(self, holder_lines: int) -> float:
        lines = holder_lines + len(self._instruction)
        return self._title_bottom + (lines * LEADING + 0.4) * self._sizes.text

    def _line(self, index: int) -> float:
        return baseline(self._title_bottom + index * LEADING * self._sizes.text, self._sizes.text)
