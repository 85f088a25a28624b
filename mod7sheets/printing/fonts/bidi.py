"""Which way each character of a line runs, where right-to-left scripts meet others.

This is the Unicode Bidirectional Algorithm (UAX #9) for text with no explicit direction marks,
which names cannot hold. The libraries for it do not run in a browser, or misplace brackets.

The algorithm gives each character a type, and then changes types by numbered rules:

    L       a left-to-right letter          ES   a plus or minus sign
    R       a right-to-left letter          ET   a sign beside a number, such as % or $
    AL      an Arabic letter                CS   a separator in a number, such as . or :
    EN      a European digit                NSM  a mark on a letter, such as an accent
    AN      an Arabic digit                 BN   an invisible character, such as a joiner

L, R and AL are called strong. Spaces and other punctuation are neutral. The `base` direction, L or
R, is that of the line as a whole.
"""

import unicodedata
from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar

T = TypeVar("T")
_CLOSING_BRACKET = {"(": ")", "[": "]", "{": "}", "（": "）"}  # noqa: RUF001
_SEPARATORS_IN_NUMBERS = ("ES", "EN"), ("CS", "EN"), ("CS", "AN")  # a sign, and the digits it joins
# The direction that a type gives to neutral characters beside it. Digits count as right to left.
_DIRECTION = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


def levels(text: str) -> list[int]:
    """Return each character's embedding level: even for left to right, and odd for right to left.

    0 is the text of a left-to-right line, and 1 is right-to-left text. 2 runs left to right inside
    that, as a number does in a Hebrew name.
    """
    types = [unicodedata.bidirectional(letter) or "L" for letter in text]
    base = _base_direction(types)
    _resolve_marks_and_arabic(types, base)
    _resolve_signs_in_numbers(types)
    _resolve_digits_in_left_to_right_text(types, base)
    _resolve_brackets(text, types, base)
    _resolve_neutrals(types, base)
    return [_level(kind, base) for kind in types]


def reordered(items: Sequence[T], item_levels: Sequence[int]) -> list[T]:
    """Put items from the order of reading into that on the page, left to right (rule L2).

    Each stretch at level 2 is reversed, and then each at level 1 or more. So level 2 is reversed
    twice: 'AB12' with the levels 1, 1, 2, 2 becomes 'AB21', and then '12BA'.
    """
    pairs = list(zip(items, item_levels, strict=True))
    for lowest in 2, 1:
        for start, end, is_reversed in equal_runs([level >= lowest for _, level in pairs]):
            if is_reversed:
                pairs[start:end] = reversed(pairs[start:end])
    return [item for item, _ in pairs]


def visual(text: str) -> str:
    """Return the characters in their order on the page, left to right."""
    if text.isascii():
        return text
    return "".join(reordered(text, levels(text)))


def equal_runs(values: Sequence[T]) -> list[tuple[int, int, T]]:
    """Return the start, end and value of each run of equal values: (0, 2, 'a') for 'aa'."""
    runs = []
    start = 0
    for value, group in groupby(values):
        end = start + len(list(group))
        runs.append((start, end, value))
        start = end
    return runs


def _base_direction(types: list[str]) -> str:
    """Return the direction of a whole line, which is that of its first letter (rules P2 and P3)."""
    for kind in types:
        if kind == "L":
            return "L"
        if kind in ("R", "AL"):
            return "R"
    return "L"


def _resolve_marks_and_arabic(types: list[str], base: str) -> None:
    """Apply rules W1 to W3: marks take their letter's type, digits after AL are AN, and AL is R."""
    last_strong = base
    for index, kind in enumerate(types):
        if kind in ("NSM", "BN"):
            types[index] = types[index - 1] if index > 0 else base
        elif kind == "EN" and last_strong == "AL":
            types[index] = "AN"
        elif kind in ("L", "R", "AL"):
            last_strong = kind
            if kind == "AL":
                types[index] = "R"


def _resolve_signs_in_numbers(types: list[str]) -> None:
    """Apply rules W4 and W5: the signs in 1+2, 1.5 and 50% count as digits."""
    for index in range(1, len(types) - 1):
        before = types[index - 1]
        if before == types[index + 1] and (types[index], before) in _SEPARATORS_IN_NUMBERS:
            types[index] = before
    for start, end, kind in equal_runs(types):
        with_neighbours = types[max(start - 1, 0) : end + 1]
        if kind == "ET" and "EN" in with_neighbours:
            types[start:end] = ["EN"] * (end - start)


def _resolve_digits_in_left_to_right_text(types: list[str], base: str) -> None:
    """Apply rule W7: European digits after a left-to-right letter count as such letters."""
    last_strong = base
    for index, kind in enumerate(types):
        if kind in ("L", "R"):
            last_strong = kind
        elif kind == "EN" and last_strong == "L":
            types[index] = "L"


def _resolve_brackets(text: str, types: list[str], base: str) -> None:
    """Apply rule N0: both brackets of a pair run the same way.

    That is the line's way if anything between them runs so. If all between them runs the other
    way, they follow the text before them.
    """
    for start, end in _bracket_pairs(text):
        inside = {_DIRECTION[kind] for kind in types[start:end] if kind in _DIRECTION}
        if not inside:
            continue
        direction = base if base in inside else _last_direction(types[:start], base)
        types[start] = direction
        types[end] = direction


def _bracket_pairs(text: str) -> list[tuple[int, int]]:
    """Return the indexes of each opening bracket and its partner. In '([)', the '[' has none."""
    pairs = []
    unclosed: list[tuple[str, int]] = []  # the bracket that would close it, and its index
    for index, letter in enumerate(text):
        if letter in _CLOSING_BRACKET:
            unclosed.append((_CLOSING_BRACKET[letter], index))
        elif any(letter == closing for closing, _ in unclosed):
            closing, start = unclosed.pop()
            while closing != letter:
                closing, start = unclosed.pop()
            pairs.append((start, index))
    return sorted(pairs)


def _last_direction(types: list[str], base: str) -> str:
    for kind in reversed(types):
        if kind in _DIRECTION:
            return _DIRECTION[kind]
    return base


def _resolve_neutrals(types: list[str], base: str) -> None:
    """Apply rules N1 and N2: neutrals follow their neighbours if those agree, and else the line."""
    for start, end, is_neutral in equal_runs([kind not in _DIRECTION for kind in types]):
        if not is_neutral:
            continue
        before = _DIRECTION[types[start - 1]] if start > 0 else base
        after = _DIRECTION[types[end]] if end < len(types) else base
        direction = before if before == after else base
        types[start:end] = [direction] * (end - start)


def _level(kind: str, base: str) -> int:
    """Return the embedding level of a character whose type is resolved (rules I1 and I2)."""
    if kind == "R":
        return 1
    if kind == "L" and base == "L":
        return 0
    return 2
