"""Rolls as a record stores them, in one of three forms of JSON.

[3,0,12]         a list of numbers
"306"            a string, on a PDF's page, if every roll is one digit
[[3,0],[6,1]]    a list of lines, for a blind sheet
"""

from array import array
from collections.abc import Iterator, MutableSequence, Sequence

import msgspec

from ...dice.distribution import Dice
from ..kind import MAX_CELLS, PLAIN, SheetKind, blind_kind
from ..sheet import comma_separated, single_digits

PIECE = 256 * 1024  # bytes. Millions of rolls would fill the memory if they were decoded at once.
_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_numbers_decoder = msgspec.json.Decoder(list[int])


def write_rolls(numbers: Sequence[int], kind: SheetKind, is_on_page: bool) -> bytes:
    """Return a sheet's numbers as JSON, in the one of the three forms that suits them."""
    if kind.is_blind:
        starts = range(0, len(numbers), kind.cells)
        lines = (comma_separated(numbers[start : start + kind.cells]) for start in starts)
        return b"[[%s]]" % b"],[".join(lines)
    if is_on_page and (digits := single_digits(numbers)):
        return b'"%s"' % digits
    return b"[%s]" % comma_separated(numbers)


def read_rolls(
    parts: Sequence[msgspec.Raw], dice: Dice, is_blind: bool
) -> tuple[Sequence[int], SheetKind]:
    """Return the numbers in all these parts, and the kind of sheet that they make.

    Raises a MsgspecError if they are malformed, or if these dice cannot give them.
    """
    results = dice.results if isinstance(dice.results, range) else set(dice.results)
    numbers = _empty_store(dice)
    for part in parts:
        for piece in _pieces(bytes(part)):
            if not all(number in results for number in set(piece)):
                raise msgspec.ValidationError("These dice cannot give these rolls.")
            numbers.extend(piece)
    # The brackets, commas and quotes alone show the form: [[,],[,]] is two lines of two cells.
    forms = [bytes(part).translate(None, b"-0123456789 \t\r\n") for part in parts]
    if is_blind:
        return numbers, _kind_of_lines(forms, len(numbers), dice)
    if not numbers or any(form.replace(b",", b"") not in (b"[]", b'""') for form in forms):
        raise msgspec.ValidationError("The rolls are not a list.")
    return numbers, PLAIN


def _kind_of_lines(forms: Sequence[bytes], numbers: int, dice: Dice) -> SheetKind:
    """Return the kind of a blind sheet, from the brackets and commas (`forms`) of its parts.

    All the lines must be like the first, and of a length that the dice allow.
    """
    line = forms[0][1 : forms[0].find(b"]") + 1]
    cells = line.count(b",") + 1
    are_alike = all(form.replace(line, b"").replace(b",", b"") == b"[]" for form in forms)
    hold_all = numbers == cells * sum(form.count(line) for form in forms)
    is_allowed = blind_kind(dice, 2).cells <= cells <= blind_kind(dice, MAX_CELLS).cells
    if not (line.startswith(b"[") and are_alike and hold_all and is_allowed):
        raise msgspec.ValidationError("These dice cannot give these lines.")
    return blind_kind(dice, cells)


def _empty_store(dice: Dice) -> MutableSequence[int]:
    """Return an empty sequence that holds these dice's results in as little memory as it can."""
    if dice.results[0] >= 0 and dice.results[-1] < 256:
        return bytearray()
    return array("i") if dice.results[-1] < 2**31 else []


def _pieces(text: bytes) -> Iterator[Sequence[int]]:
    """Yield the numbers of a string, a list or a list of lines, a piece at a time."""
    if text.startswith(b'"') and text[1:-1].isdigit():
        yield text[1:-1].translate(_DIGIT_VALUES)
        return
    start = 0
    while start < len(text):
        comma = text.find(b",", start + PIECE)
        end = comma if comma >= 0 else len(text)
        yield _numbers_decoder.decode(b"[%s]" % text[start:end].translate(None, b"[]"))
        start = end + 1
