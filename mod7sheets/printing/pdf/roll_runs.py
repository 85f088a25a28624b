"""The fast path: a band's rolls as one text object, made by one string operation.

The slots are the same on every page, so the moves between them are written once, as a pattern with
a `%s` for each roll. Showing a roll steps down a row first, so most slots need no move at all:

    12 Tf 15 TL 20 -80 Td%s%s%s 21 45 Td%s%s%s      two columns of three
    12 Tf 15 TL 20 -80 Td(4)'(1)'(6)' 21 45 Td(2)'(2)'(5)'

The operator ' steps down and shows a string. T* only steps down, and TJ shows a list of strings,
in which a number moves what follows to the left by so many thousandths of the type size.
"""

import re
import struct
from collections.abc import Callable, Sequence
from itertools import pairwise

from ...sheets.sheet import single_digits
from ..fonts.loading import Fonts
from ..layout.cells import Piece, pieces
from ..layout.marks import SHARE_LEFT, Slots

# Takes a text and whether it is bold. Gives it in stretches: a font's name and a PDF string.
Encode = Callable[[str, bool], list[tuple[str, bytes]]]


class RollRun:
    """A writer of rolls, or of a tally's counts, into the same slots page after page."""

    def __init__(self, slots: Slots, fonts: Fonts) -> None:
        self._fonts = fonts
        self._slots = slots
        self._digit = fonts.width("0", 1)
        self._pattern = self._pattern_of_moves()
        # Single digits are quicker still: all are laid out at once, and cut where the moves go.
        self._has_plain_digits = all(map(self._is_plain_digit, range(10)))
        runs = re.findall(b"(?:%s)+", self._pattern)
        self._moves = re.sub(b"(?:%s)+", b"%s", self._pattern)
        # A digit is shown by the four bytes (0)', where the pattern has the two bytes %s.
        self._cut = struct.Struct("".join(f"{2 * len(run)}s" for run in runs)).unpack

    def _pattern_of_moves(self) -> bytes:
        """Return the moves between the slots.

        Each goes to where a digit would begin, a row above.
        """
        slots = self._slots
        shift = SHARE_LEFT[slots.align] * self._digit * slots.size
        # In hundredths of a point, so that relative moves add up with no drift.
        points = [(round(100 * (x - shift)), round(100 * y)) for x, y in slots.points]
        row = points[1][1] - points[0][1] if len(points) > 1 else 0
        pattern = f"{slots.size:g} Tf {row / 100:g} TL"
        for (x, y), (to_x, to_y) in pairwise([(0, 0), *points]):
            right = to_x - x
            up = y + row - to_y
            if right or up:
                pattern += f" {right / 100:g} {up / 100:g} Td"
            pattern += "%s"
        return pattern.encode()

    def _is_plain_digit(self, digit: int) -> bool:
        """Return whether this value, if it can come up, is shown as itself and is as wide
        as a 0.
        """
        dice = self._slots.dice
        if dice and digit not in dice.results:
            return True
        is_usual_width = self._fonts.width(str(digit), 1) == self._digit
        return is_usual_width and self._pieces(digit) == [Piece(str(digit))]

    def _pieces(self, value: int) -> list[Piece]:
        dice = self._slots.dice
        return (
            pieces(dice, value, self._fonts, self._slots.part_gap) if dice else [Piece(str(value))]
        )

    def operators(self, values: Sequence[int], cell: Callable[[int], bytes]) -> bytes:
        """Return the operators that show all the values.

        `cell` is the document's cache of `self.cell`.
        """
        if self._has_plain_digits and (digits := single_digits(values)):
            shown = bytearray(b"(0)'" * len(digits))
            shown[1::4] = digits
            return self._moves % self._cut(shown)
        return self._pattern % tuple(map(cell, values))

    def cell(self, value: int, encode: Encode, usual_font: str) -> bytes:
        """Return the operators that step down a row and show a value, and leave `usual_font`
        chosen.
        """
        share_left = SHARE_LEFT[self._slots.align]
        pen = -share_left * self._digit  # in type sizes, from the slot's point
        stretches: list[tuple[str, int, bytes]] = []  # a font, a move to the left, and a string
        for text, bold, offset in self._pieces(value):
            width = self._fonts.width(text, 1, bold)
            left = offset - share_left * width
            move = round(1000 * (pen - left))
            for font, string in encode(text, bold):
                stretches.append((font, move, string))
                move = 0
            pen = left + width

        if len(stretches) == 1 and stretches[0][:2] == (usual_font, 0):
            return stretches[0][2] + b"'"
        operators = b" T*"
        current_font = usual_font
        for font, move, string in stretches:
            if font != current_font:
                operators += self._choose(font)
                current_font = font
            operators += b"[%d%s]TJ" % (move, string)
        if current_font != usual_font:
            operators += self._choose(usual_font)
        return operators

    def _choose(self, font: str) -> bytes:
        return f"{font} {self._slots.size:g} Tf".encode()
