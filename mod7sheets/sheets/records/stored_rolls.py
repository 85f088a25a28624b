"""Rolls as a record stores them, in one of three forms of JSON.

[3,0,12]         a list of numbers
"306"            a string, on a PDF's page, if every roll is one digit
[[3,0],[6,1]]    a list of lines, for a blind sheet
"""

import re
from array import array
from collections.abc import Container, Iterable, Iterator, MutableSequence, Sequence
from functools import lru_cache
from itertools import chain

import msgspec

from ...dice.distribution import Dice
from ..kind import MAX_CELLS
from ..sheet import joined, single_digits

# A sheet may have millions of rolls, so they are decoded and checked a piece at a time.
PIECE = 256 * 1024  # bytes
_DIGIT_VALUES = bytes.maketrans(b"0123456789", bytes(range(10)))
_numbers_decoder = msgspec.json.Decoder(list[int])
_lines_decoder = msgspec.json.Decoder(list[list[int]])


def write_rolls(numbers: Sequence[int], cells: int | None, is_brief: bool) -> bytes:
    """The JSON for these numbers.

    `cells` is the length of a blind line, or None for a plain sheet. `is_brief` allows the string.
    """
    if cells:
        starts = range(0, len(numbers), cells)
        lines = (joined(numbers[start : start + cells]) for start in starts)
        return b"[[%s]]" % b"],[".join(lines)
    if is_brief and (digits := single_digits(numbers)):
        return b'"%s"' % digits
    return b"[%s]" % joined(numbers)


def read_rolls(
    parts: Iterable[msgspec.Raw], dice: Dice, is_blind: bool
) -> tuple[Sequence[int], int]:
    """The numbers in all these parts, and how many of them make one roll.

    The numbers come packed, as far as the results of the dice allow.
    Raises a MsgspecError if they are malformed, or if these dice cannot give them.
    """
    results, byte_results = _possible_results(dice)
    packed = _empty_store(dice)
    line_lengths: set[int] = set()
    for part in parts:
        for piece in _pieces(memoryview(part), is_blind):
            numbers: Sequence[int]
            if is_blind:
                lines = _lines_decoder.decode(b"[%s]" % piece)
                line_lengths.update(map(len, lines))
                _check_line_lengths(line_lengths, dice.entries.result_count)
                numbers = list(chain.from_iterable(lines))
            else:
                numbers = _decode_plain(piece)
            _check_possible(numbers, results, byte_results)
            packed.extend(numbers)
    cells = max(line_lengths, default=1)
    return (bytes(packed) if isinstance(packed, bytearray) else packed), cells


def _empty_store(dice: Dice) -> MutableSequence[int]:
    lowest = dice.results[0]
    highest = dice.results[-1]
    if lowest >= 0 and highest < 256:
        return bytearray()
    return array("i") if highest < 2**31 else []


def _decode_plain(piece: bytes) -> Sequence[int]:
    """The numbers in `"306"`, `3,0,6` or `3,0,12`. The first two need no JSON decoder."""
    if piece.startswith(b'"') and piece.endswith(b'"') and piece[1:-1].isdigit():
        return piece[1:-1].translate(_DIGIT_VALUES)
    digits_and_commas_alternate = (
        len(piece) % 2 == 1 and piece[::2].isdigit() and not piece[1::2].strip(b",")
    )
    if digits_and_commas_alternate:
        return piece[::2].translate(_DIGIT_VALUES)
    return _numbers_decoder.decode(b"[%s]" % piece)


def _check_possible(numbers: Sequence[int], results: Container[int], byte_results: bytes) -> None:
    if isinstance(numbers, bytes):
        # Delete every possible result, and see if anything is left. This is quicker than a set.
        are_possible = not numbers.translate(None, byte_results)
    else:
        are_possible = all(number in results for number in set(numbers))
    if not numbers or not are_possible:
        raise msgspec.ValidationError("These dice cannot give these rolls.")


def _check_line_lengths(lengths: set[int], result_count: int) -> None:
    """The lines of a blind sheet all have one length, and it must be one that the dice allow."""
    shortest = min(2, result_count)
    longest = min(MAX_CELLS, result_count)
    if len(lengths) > 1 or not all(shortest <= length <= longest for length in lengths):
        raise msgspec.ValidationError("These dice cannot give these lines.")


def _pieces(text: memoryview, is_blind: bool) -> Iterator[bytes]:
    """The inside of a JSON list, cut between its items into pieces of about PIECE bytes.

    With tiny pieces, `[1,2,3,4]` would give `1,2` and `3,4`. A string of digits has no commas to
    cut at, so it comes whole, with its quotes.
    """
    first = bytes(text[:1])
    start = 0
    end = len(text)
    if first == b"[":
        start += 1
        end -= 1
    elif is_blind or first != b'"':
        raise msgspec.ValidationError("The rolls are not a list.")
    comma = re.compile(rb"\]\s*," if is_blind else b",")  # A blind line is never cut in two.
    while cut := comma.search(text, start + PIECE, min(start + 2 * PIECE, end)):
        yield bytes(text[start : cut.end() - 1])
        start = cut.end()
    if end - start > 2 * PIECE:
        raise msgspec.ValidationError("A roll is too long.")
    yield bytes(text[start:end])


@lru_cache(maxsize=64)
def _possible_results(dice: Dice) -> tuple[Container[int], bytes]:
    """The results, and those of them that fit in a byte. A range may be too long to list."""
    results = dice.results if isinstance(dice.results, range) else frozenset(dice.results)
    return results, bytes(number for number in range(256) if number in results)
