"""What stands in one cell, and how much room it needs. All lengths are in type sizes.

Most cells have one face, in the middle. The parts of `d6 & d10 & d10` each have a lane that is as
wide as their widest face, so that they line up down the column. A first die that is unlike the
others is bold:

    | 4  7  10|
    | 6 10  2 |
"""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ...dice.distribution import Dice
from ..fonts.loading import Fonts
from .marks import BandSpec

NARROWEST_CELL = 1.25
PART_GAP = 0.33  # between lanes; it is well over a space
INDENT = 0.3  # of a long face, which is set flush left
WRAPPED_LEADING = 1.05  # Closer than any rows, so that an entry's lines belong together.
LONGEST_SIGN = 3  # characters: faces such as 2S and 00 are set as numbers are
_RESULT = re.compile("(?<=[0-9%]=)(−?[0-9]+(?:[,.][0-9]{3})*)")
RARE = Fraction(1, 20)  # Results that together are no likelier than this may be a tight fit.


class CellWidths(NamedTuple):
    """The least that the widest result needs, and what suits the usual ones."""

    tight: float
    roomy: float


# The space beside a face. Blind cells need more, since no rule stands between them. Parts must be
# further from the next cell than from each other, even where they are single digits in wide lanes.
PLAIN_PADDING = CellWidths(tight=0.33, roomy=0.8)
WIDE_PADDING = CellWidths(tight=0.7, roomy=0.8)
PARTS_PADDING = CellWidths(tight=0.87, roomy=0.97)
STRIP_PADDING = CellWidths(tight=0.55, roomy=0.55)  # No pencil has to fit into a strip's cell.


class Piece(NamedTuple):
    """A text in a cell, with its own middle so far to the right of the cell's."""

    text: str
    bold: bool = False
    offset: float = 0


def pieces(dice: Dice, result: int, fonts: Fonts) -> list[Piece]:
    if len(dice.parts) == 1:
        return [Piece(dice.face(result))]
    lanes = _lanes(dice, fonts)
    left = -_width_of_all(lanes) / 2
    found: list[Piece] = []
    for part, own_result, lane in zip(dice.parts, dice.part_results(result), lanes, strict=True):
        found.append(
            Piece(
                part.face(own_result),
                bold=not found and first_is_set_apart(dice),
                offset=left + lane / 2,
            )
        )
        left += lane + PART_GAP
    return found


@lru_cache(maxsize=256)
def cell_widths(spec: BandSpec, fonts: Fonts, on_strip: bool) -> CellWidths:
    """On a d100, 100 may be a tight fit, as long as two digits have room."""
    dice = spec.dice
    if len(dice.parts) > 1:
        padding = PARTS_PADDING
    elif spec.kind.is_blind or dice.has_long_faces:
        padding = WIDE_PADDING
    else:
        padding = STRIP_PADDING if on_strip else PLAIN_PADDING
    if len(dice.parts) > 1:
        widest = usual = _width_of_all(_lanes(dice, fonts))
    else:
        widths = _face_widths(dice, fonts)
        widest = max(widths)
        usual = widest if dice.has_long_faces else _usual_width(dice, widths)
    tight = max(widest + padding.tight, 0 if on_strip else NARROWEST_CELL)
    return CellWidths(tight, roomy=max(tight + 0.1, usual + padding.roomy))


def is_flush_left(spec: BandSpec) -> bool:
    """Faces that are mostly words are, but not cards, nor short ones on a blind sheet."""
    dice = spec.dice
    words = sum(len(face) > LONGEST_SIGN for face in dice.words)
    is_words = 2 * words > len(dice.words) and not dice.deck_size
    return dice.has_long_faces or (is_words and not spec.kind.is_blind)


def pieces_of_line(dice: Dice, line: str, fonts: Fonts) -> Iterator[Piece]:
    """A long face's line, with what its dice gave in bold. Here `offset` is of the left end.

    A line that must be shaped stays whole, since its letters may not run from left to right.
    """
    has_results = dice.entries is not dice and fonts.face(line, True)
    offset = 0.0
    for index, text in enumerate(_RESULT.split(line) if has_results else [line]):
        if text:
            yield Piece(text, bold=index % 2 == 1, offset=offset)
            offset += fonts.width(text, 1, bold=index % 2 == 1)


def wrapped(face: str, width: float, fonts: Fonts) -> list[str]:
    """The lines of a long face in a cell of this width."""
    return fonts.wrap(face, 1, width - WIDE_PADDING.tight + 0.01)


@lru_cache(maxsize=256)
def most_wrapped_lines(dice: Dice, width: float, fonts: Fonts) -> int:
    return max(len(wrapped(face, width, fonts)) for face in dice.specimens)


def _usual_width(dice: Dice, widths: list[float]) -> float:
    """That of the widest face, once the rare ones are set aside."""
    throws_so_far = 0
    for width, ways in sorted(zip(widths, dice.ways, strict=True), reverse=True):
        throws_so_far += ways
        if throws_so_far > RARE * dice.throws:
            return width
    return min(widths)


def _face_widths(dice: Dice, fonts: Fonts, bold: bool = False) -> list[float]:
    return [fonts.width(face, 1, bold) for face in dice.specimens]


@lru_cache(maxsize=256)
def _lanes(dice: Dice, fonts: Fonts) -> tuple[float, ...]:
    first, *others = dice.parts
    widths = [_face_widths(first, fonts, first_is_set_apart(dice))]
    widths += [_face_widths(part, fonts) for part in others]
    return tuple(map(max, widths))


def first_is_set_apart(dice: Dice) -> bool:
    return len(dice.parts) > 1 and dice.parts[0] not in dice.parts[1:]


def _width_of_all(lanes: tuple[float, ...]) -> float:
    return sum(lanes) + PART_GAP * (len(lanes) - 1)
