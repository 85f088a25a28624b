"""Rolls as a record stores them, in one of three forms of JSON.

[3,0,12]         a list of numbers
"306"            a string, on a PDF's page, if every roll is one digit
[[3,0],[6,1]]    a list of lines, for a blind sheet
"""

from collections.abc import Sequence

import msgspec

from ... import limits
from ...dice.distribution import Dice
from ..kind import MAX_CELLS, PLAIN, Kind, blind_kind
from ..sheet import joined, single_digits

_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_numbers_decoder = msgspec.json.Decoder(list[int])


def write_rolls(numbers: Sequence[int], kind: Kind, is_on_page: bool) -> bytes:
    if kind.is_blind:
        starts = range(0, len(numbers), kind.cells)
        lines = (joined(numbers[start : start + kind.cells]) for start in starts)
        return b"[[%s]]" % b"],[".join(lines)
    if is_on_page and (digits := single_digits(numbers)):
        return b'"%s"' % digits
    return b"[%s]" % joined(numbers)


def read_rolls(parts: Sequence[msgspec.Raw], dice: Dice, is_blind: bool) -> tuple[list[int], Kind]:
    """The numbers in all these parts, and the kind of sheet that they make.

    Raises a MsgspecError if they are malformed, or if these dice cannot give them.
    """
    numbers: list[int] = []
    lines = 0
    for text in map(bytes, parts):
        if len(numbers) + text.count(b",") > limits.NUMBERS:
            raise msgspec.ValidationError("There are too many rolls.")
        if text.startswith(b'"') and text[1:-1].isdigit():
            numbers += text[1:-1].translate(_DIGIT_VALUES)
        else:  # As one list, since a list for each of a million lines would fill the memory.
            numbers += _numbers_decoder.decode(b"[%s]" % text.translate(None, b"[]"))
            lines += text.count(b"[") - 1
    results = dice.results if isinstance(dice.results, range) else set(dice.results)
    if not numbers or not all(number in results for number in set(numbers)):
        raise msgspec.ValidationError("These dice cannot give these rolls.")
    if not is_blind and not lines:
        return numbers, PLAIN
    cells, spare = divmod(len(numbers), max(lines, 1))
    fewest, most = blind_kind(dice, 2).cells, blind_kind(dice, MAX_CELLS).cells
    if spare or not (is_blind and lines and fewest <= cells <= most):
        raise msgspec.ValidationError("These dice cannot give these lines.")
    return numbers, blind_kind(dice, cells)
