"""Reads the numbers in front of an entry.

numbers = span {("," | "/" | "&" | "or") span}        4,5
span    = number [("-" | "to") number | open end]     7   01-15   96–00   11+   2 or less

A number that stands alone may also have a sign in front: ≤2, >11.
"""

import re
from typing import NamedTuple

from ..errors import quoted
from .block import NUMBER, Entry, TableError

DASH = "[-\u2010-\u2015\u2212]"
FIRST_RESULTS = 0, 1, 2, 3, 11, 111  # the lowest of d10-1, d6, 2d6, 3d6, d66 and d666
# The way out of an error, for entries that only happen to begin with numbers.
IF_NUMBERS_ARE_TEXT = (
    "if the numbers are a part of the entries, put 1., 2., 3. and so on before them"
)

_OR_MORE = r"[ ]?\+|[ ]or[ ](?:more|higher|above|greater)"
_OR_LESS = r"[ ]or[ ](?:less|lower|below)"
_SPAN = rf"({NUMBER})(?:(?:[ ]?{DASH}{{1,3}}[ ]?|[ ]to[ ])({NUMBER})|({_OR_MORE})|({_OR_LESS}))?"
_BETWEEN_SPANS = r"(?:,(?![0-9]{3})|,[ ]|[ ]?[/&][ ]?|[ ]or[ ])"  # 1,000 is one number.
_SIGN = r"[<>≤≥]=?[ ]?|[-−]"  # A minus is recognised only to be refused.
_IN_FRONT = re.compile(
    rf"""(?P<emphasis> [*_`]{{0,3}} ) [(\[\#]?                          # **(
    (?P<numbers> (?:{_SIGN})? {_SPAN} (?:{_BETWEEN_SPANS}{_SPAN}){{0,20}} )  # 3-5
    (?P<closed> [*_`]{{0,3}} )                                          # **
    (?P<mark> \\?[.:)\],;]+ (?![0-9]) | :                               # ). but not 1.5
            | [ ]?{DASH} (?![0-9]) | [ ]{DASH}[ ] | [ ][:=•] | [ ] | $ ) # nor 2d6
    (?P<closed_later> [*_`]{{1,3}} (?=[ ]|$) )? [ ]*                    # ** after the mark
    """,
    re.VERBOSE,
)


class Span(NamedTuple):
    """The results from `first` to `last`. An open end, as in 11+ or 2 or less, is None."""

    first: int | None
    last: int | None


def split_off_numbers(line: int, text: str) -> Entry:
    """Return a text as an entry, with any numbers that stand in front of it."""
    match = _IN_FRONT.match(text)
    if not match:
        return Entry(line, (text,))
    words = text[match.end() :]
    if not (match["closed"] or match["closed_later"]):  # The words share it, as in **1. Ogre**.
        words = match["emphasis"] + words
    return Entry(line, (words,), match["numbers"], mark=match["mark"].strip())


def lowest_number(entries: list[Entry]) -> int:
    """Return a table's lowest number. That is 0 only if it begins with 0; elsewhere, 00 is 100."""
    if entries[0].first == 0 and not re.search(f"{_OR_LESS}|[<≤]", entries[0].numbers):
        return 0
    return min((entry.first for entry in entries if entry.first), default=0)


def spans_of(entry: Entry, begins_at_zero: bool) -> list[Span]:
    """Return the results that an entry's numbers stand for.

    On a die, 0 is 10 and 00 is 100. They mean zero only where a span begins with them, in a table
    that `begins_at_zero`.
    """
    if re.match(r"[-−]", entry.numbers):
        raise TableError(
            entry.line,
            f"{quoted(entry.numbers)} is below zero, which cannot be read; use a column headed "
            "weight, with the number of throws that give each entry",
        )
    if re.match(_SIGN, entry.numbers):
        return [_span_with_sign(entry)]

    def highest_if_zeros(number: str) -> int:
        return int(number) or int(f"1{number}")

    spans = []
    for low, high, or_more, or_less in re.findall(_SPAN, entry.numbers):
        first = int(low) if begins_at_zero or or_less else highest_if_zeros(low)
        last = first
        if high:
            last = highest_if_zeros(high) if first else int(high)
        spans.append(Span(None if or_less else first, None if or_more else last))
    return spans


def _span_with_sign(entry: Entry) -> Span:
    """Return the results that numbers such as ≤2 or >11 stand for."""
    match = re.fullmatch(rf"(?P<sign>[<>≤≥]=?) ?(?P<number>{NUMBER})", entry.numbers)
    if not match:
        problem = f"{quoted(entry.numbers)} is unclear"
        raise TableError(entry.line, f"{problem}; write a range, as in 2-6, 2 or less, or 11+")
    number = int(match["number"])
    spans = {"<": Span(None, number - 1), ">": Span(number + 1, None)}
    if match["sign"] in spans:
        return spans[match["sign"]]
    return Span(None, number) if match["sign"][0] in "<≤" else Span(number, None)
