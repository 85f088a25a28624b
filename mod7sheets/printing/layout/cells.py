"""What stands in one cell, and how much room it needs. All lengths are in type sizes.

Most cells have one face, in the middle. The parts of `d6 & d10 & d10` each have a lane that is as
wide as their widest face, so that they line up down the column. A dot is drawn between the lanes,
and a first die that is unlike the others is bold:

    | 4 ·  7 · 10 |
    | 6 · 10 · 2  |
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from ...dice.distribution import Dice
from ...sheets.styles.style import Style
from ..fonts.loading import Fonts
from .marks import BandSpec, Point, Text

NARROWEST_CELL = 1.25
PART_GAP = 0.33  # the least between lanes
CLEAR_OF_THE_LINES = 0.5  # what such a cell keeps free, on its two sides together
WIDEST_PART_GAP = 0.9
INDENT = 0.3  # of a long face, which is set flush left
WRAPPED_LEADING = 1.05  # Closer than any rows, so that an entry's lines belong together.
LONGEST_SIGN = 3  # characters: faces such as 2S and 00 are set as numbers are
SMALL_DICE = 0.72  # the size of the dice in an entry, beside their result
_ROLLED = re.compile(
    r"""(?P<dice> (?<!\w) \(? [0-9]*[dDW][0-9%] [0-9dDW%+−–x×*/,.()\ -]*? = )  # 2d6= or 3d6x10=
        (?P<result> −?[0-9]+ (?: [,.][0-9]{3} )* )
      | ^ (?P<number> −?[0-9]+ ) (?= :\ )                                    # the 7 of "7: Unsure"
    """,
    re.VERBOSE,
)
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


def pieces(dice: Dice, result: int, fonts: Fonts, gap: float = PART_GAP) -> list[Piece]:
    """Return the texts of a cell: one, or one for each of several dice with a `gap` between."""
    if len(dice.parts) == 1:
        return [Piece(dice.face(result))]
    lanes = _lanes(dice, fonts)
    left = -_width_of_all(lanes, gap) / 2
    found = []
    for index, own_result in enumerate(dice.part_results(result)):
        face = dice.parts[index].face(own_result)
        bold = index == 0 and first_is_set_apart(dice)
        # The outer faces keep to the inner side of their lanes, so that a cell holds together.
        spare = (lanes[index] - fonts.width(face, 1, bold)) / 2
        shift = {0: spare, len(lanes) - 1: -spare}.get(index, 0)
        found.append(Piece(face, bold, offset=left + lanes[index] / 2 + shift))
        left += lanes[index] + gap
    return found


def part_gap(dice: Dice, cell_width: float, fonts: Fonts) -> float:
    """Return the space between the dice of a cell, which grows if the cell has room to spare."""
    if len(dice.parts) == 1:
        return 0
    lanes = _lanes(dice, fonts)
    spare = cell_width - _width_of_all(lanes) - CLEAR_OF_THE_LINES
    return min(PART_GAP + max(spare, 0) / (len(lanes) + 0.5), WIDEST_PART_GAP)


def dot_offsets(dice: Dice, gap: float, fonts: Fonts) -> list[float]:
    """Return how far each dot between a cell's dice is to the right of the cell's middle."""
    lanes = _lanes(dice, fonts)
    left = -_width_of_all(lanes, gap) / 2
    return [left + end - gap / 2 for end in accumulate(lane + gap for lane in lanes[:-1])]


@lru_cache(maxsize=256)
def cell_widths(spec: BandSpec, fonts: Fonts, on_strip: bool) -> CellWidths:
    """Return the widths that a band's cells need.

    A rare wide face, such as 100, may fit tightly.
    """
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
        usual = widest if dice.has_long_faces else usual_width(dice, widths)
    tight = max(widest + padding.tight, 0 if on_strip else NARROWEST_CELL)
    return CellWidths(tight, roomy=max(tight + 0.1, usual + padding.roomy))


def is_flush_left(spec: BandSpec) -> bool:
    """Return whether a band's faces are set flush left: words are, but no cards or short blind
    ones.
    """
    dice = spec.dice
    words = sum(len(face) > LONGEST_SIGN for face in dice.words)
    is_words = 2 * words > len(dice.words) and not dice.deck_size
    return dice.has_long_faces or (is_words and not spec.kind.is_blind)


def entry_marks(
    style: Style, fonts: Fonts, lines: Sequence[str], start: Point, size: float
) -> Iterator[Text]:
    """Yield the texts of a table's entry. What its dice gave is bold, and those dice are small."""
    small = min(size, max(SMALL_DICE * size, style.template.sizes.small))
    left, y = start
    for line in lines:
        x = left
        # A line that must be shaped stays whole, since it may not run from left to right.
        stretches = _stretches(line) if fonts.face(line, True) else [(line, False, False)]
        for text, is_dice, is_result in stretches:
            own_size = small if is_dice else size
            yield Text(x, y, text, own_size, bold=is_result)
            x += fonts.width(text, own_size, bold=is_result)
        y += WRAPPED_LEADING * size


def _stretches(line: str) -> list[tuple[str, bool, bool]]:
    """Cut a line into texts, each with whether it is rolled dice, and whether their result."""
    found = []
    position = 0
    for rolled in _ROLLED.finditer(line):
        found.append((line[position : rolled.start()], False, False))
        found.append((rolled["dice"], True, False))
        found.append((rolled["result"] or rolled["number"], False, True))
        position = rolled.end()
    found.append((line[position:], False, False))
    return [stretch for stretch in found if stretch[0]]


def wrapped(face: str, width: float, fonts: Fonts) -> list[str]:
    """Break a long face into lines for a cell of this width."""
    return fonts.wrap(face, 1, width - WIDE_PADDING.tight + 0.01)


@lru_cache(maxsize=256)
def most_wrapped_lines(dice: Dice, width: float, fonts: Fonts) -> int:
    return max(len(wrapped(face, width, fonts)) for face in dice.specimens)


def usual_width(dice: Dice, widths: Sequence[float], rare: Fraction = RARE) -> float:
    """Return the greatest of the faces' `widths`, once the widest that are `rare` are set aside."""
    throws_so_far = 0
    for width, ways in sorted(zip(widths, dice.ways, strict=True), reverse=True):
        throws_so_far += ways
        if throws_so_far > rare * dice.throws:
            return width
    return min(widths)


def _face_widths(dice: Dice, fonts: Fonts, bold: bool = False) -> list[float]:
    return [fonts.width(face, 1, bold) for face in dice.specimens]


@lru_cache(maxsize=256)
def _lanes(dice: Dice, fonts: Fonts) -> tuple[float, ...]:
    """Return the width of each die's lane in a cell that several share."""
    first, *others = dice.parts
    widths = [_face_widths(first, fonts, first_is_set_apart(dice))]
    widths += [_face_widths(part, fonts) for part in others]
    return tuple(map(max, widths))


def first_is_set_apart(dice: Dice) -> bool:
    """Return whether the first of several dice is unlike the others, and so is bold."""
    return len(dice.parts) > 1 and dice.parts[0] not in dice.parts[1:]


def _width_of_all(lanes: tuple[float, ...], gap: float = PART_GAP) -> float:
    return sum(lanes) + gap * (len(lanes) - 1)
