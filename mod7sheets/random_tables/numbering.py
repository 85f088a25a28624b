"""The numbers in front of a table's entries, and the odds that they stand for.

    numbers = span {("," | "/" | "&" | "or") span}        4,5
    span    = number [("-" | "to") number | open end]     7   01-15   96–00   11+   2 or less

The numbers must cover every result of one die exactly once. An entry's weight is then the number of
that die's throws that give its results: 3-5 on 2d6 has 2 + 3 + 4.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple

from ..dice.notation import parse_stored
from ..errors import InputError, quoted

DASH = "[-\u2010-\u2015\u2212]"
FIRST_NUMBERS = 0, 1, 2, 3, 11  # of d10-1, d6, 2d6, 3d6 and d66

_NUMBER = "[0-9]{1,5}"
_OR_MORE = r" ?\+| or (?:more|higher|above)"
_OR_LESS = " or (?:less|lower|below)"
_SPAN = rf"({_NUMBER})(?:(?: ?{DASH}+ ?| to )({_NUMBER})|({_OR_MORE})|({_OR_LESS}))?"
_NEXT_SPAN = r"(?:,(?![0-9]{3})|, | ?[/&] ?| or )"  # 1,000 is one number.
# Brackets may stand round the numbers, and a mark after them. 2d6 and 1.5 begin no entry.
_IN_FRONT = re.compile(
    rf"[(\[#]?(?P<numbers>{_SPAN}(?:{_NEXT_SPAN}{_SPAN})*)"
    rf"(?:[.:)\],;]+(?![0-9])|:| ?{DASH}(?![0-9])| {DASH} | [:=]| |$) *"
)
_DIE = "[0-9]{0,2}[dDwW](?:[0-9]{1,5}|%)"
NAMED_DIE = re.compile(rf"(?<!\w){_DIE}(?: ?[-+] ?(?:{_DIE}|[0-9]{{1,3}}))*(?!\w)")
_MOST_NAMED_DICE = 5
_IF_TEXT = "if the numbers are a part of the entries, put a dash before each line"

Ways = dict[int, int]  # for each result of a die, the throws that give it


class TableEntry(NamedTuple):
    """`numbers` are as they were written, and empty in a table that has none."""

    line: int
    text: str
    numbers: str = ""
    weight: int = 1

    @property
    def first(self) -> int:
        return int(re.findall(_NUMBER, self.numbers)[0])

    @property
    def is_range(self) -> bool:
        return bool(self.numbers) and not self.numbers.isdigit()


class Fault(Exception):
    """What is wrong at a line, and the way out. `table` puts the file's name in front."""

    def __init__(self, line: int, problem: str) -> None:
        self.line = line
        self.problem = problem


def split_off_numbers(line: int, text: str) -> TableEntry:
    if match := _IN_FRONT.match(text):
        return TableEntry(line, text[match.end() :], match["numbers"])
    return TableEntry(line, text)


def numbering_start(numbered: Sequence[TableEntry], names_a_die: bool) -> int | None:
    """The index at which the numbers begin to rise from a die's first. Before it is a title."""
    for index, (entry, after) in enumerate(pairwise(numbered)):
        rises = after.first > entry.first or (after.first == 0 and entry.is_range)  # 00 is 100.
        if rises and (names_a_die or entry.first in FIRST_NUMBERS):
            return index
    return None


def weighed(entries: Sequence[TableEntry], title: Sequence[str]) -> tuple[list[TableEntry], str]:
    """The entries with their weights, and the name of their die. Raises Fault if none fits."""
    named = list(dict.fromkeys(NAMED_DIE.findall(" | ".join(title))))[:_MOST_NAMED_DICE]
    faults = []
    for name, ways in _named_dice(named, entries[0].first) or [_die_that_fits(entries)]:
        try:
            return _on_die(entries, ways, name), name
        except Fault as fault:
            faults.append(fault)
    _check_not_side_by_side(entries)
    raise faults[0]


def _named_dice(names: Sequence[str], lowest: int) -> list[tuple[str, Ways]]:
    """Each die that the title names. A book's d10 may run from 0, and its d88 from 11 to 88."""
    found = []
    for name in names:
        spelling = name
        if lowest == 0 and re.fullmatch(_DIE, name):
            spelling = f"{name}-1"
        elif lowest >= 11 and (digits := re.fullmatch(r"1?[dDwW](([2-9])\2+)", name)):
            spelling = f"{len(digits[1])}d{digits[2]} digits"
        with suppress(InputError):
            found.append((name, _ways(spelling)))
    return found


def _ways(spelling: str) -> Ways:
    dice = parse_stored(spelling).dice
    return dict(zip(dice.results, dice.ways, strict=True))


def _die_that_fits(entries: Sequence[TableEntry]) -> tuple[str, Ways]:
    _check_not_side_by_side(entries)
    for entry in entries:
        if re.search(f"{_OR_MORE}|{_OR_LESS}", entry.numbers):
            raise Fault(
                entry.line,
                f"{quoted(entry.numbers)} has no end, since no die is named; write one above the "
                "table, as in 2d6, or write a range",
            )
    lowest = entries[0].first
    highest = max(high for entry in entries for _, high in _spans(entry, lowest, {}))
    if name := {(2, 12): "2d6", (3, 18): "3d6", (11, 66): "d66"}.get((lowest, highest)):
        return name, _ways(name)
    if lowest in (0, 1):
        return f"d{highest - lowest + 1}", dict.fromkeys(range(lowest, highest + 1), 1)
    raise Fault(
        entries[-1].line,
        f"no usual die runs from {lowest} to {highest}; name the dice above the table, as in "
        f"2d8, or {_IF_TEXT}",
    )


def _spans(entry: TableEntry, lowest: int, die: Ways) -> list[tuple[int, int]]:
    """The first and last result of each span. Unless a table begins with it, 00 is 100.

    `lowest` is the table's first number. An open end goes as far as the die does, if any.
    """

    def value(number: str, is_end: bool) -> int:
        is_top = not int(number) and (lowest > 0 or (is_end and entry.first > 0))
        return int(f"1{number}" if is_top else number)

    spans = []
    for low, high, or_more, or_less in re.findall(_SPAN, entry.numbers):
        first = value(low, is_end=False)
        last = value(high, is_end=True) if high else first
        if or_more:
            last = max([last, *die])
        if or_less:
            first = min([first, *die])
        spans.append((first, last))
    return spans


def _on_die(entries: Sequence[TableEntry], ways: Ways, name: str) -> list[TableEntry]:
    die_lowest, die_highest = min(ways), max(ways)
    lines: dict[int, int] = {}  # for each result, the line that has it
    found = []
    for entry in entries:
        results = []
        for low, high in _spans(entry, entries[0].first, ways):
            covered = [result for result in range(low, high + 1) if result in ways]
            if not covered or low < die_lowest or high > die_highest:
                raise Fault(
                    entry.line,
                    f"{name} cannot give {quoted(entry.numbers)}; correct that, or name the right "
                    "dice above the table",
                )
            results += covered
        for result in results:
            if result in lines:
                raise Fault(
                    entry.line,
                    f"{result} is on line {lines[result]} too; give each number to one entry, "
                    "and put each table in a file of its own",
                )
            lines[result] = entry.line
        found.append(entry._replace(weight=sum(ways[result] for result in results)))
    for result in ways:
        if result not in lines:
            later = [line for other, line in lines.items() if other > result]
            raise Fault(
                min(later, default=entries[-1].line),
                f"there is nothing for {result} on {name}; give it an entry, or {_IF_TEXT}",
            )
    return found


def _check_not_side_by_side(entries: Sequence[TableEntry]) -> None:
    """In `1 Ash  4 Oak` over `2 Elm  5 Pine`, the numbers go on inside the first two entries."""
    following = _spans(entries[-1], entries[0].first, {})[-1][1] + 1
    for entry in entries[:2]:
        inside = re.search(rf"(?<=\S) 0*{following}(?: ?{DASH} ?({_NUMBER}))?[.:);]* ", entry.text)
        if not inside:
            return
        following = int(inside[1] or following) + 1
    raise Fault(
        entries[0].line,
        "this looks like two halves of a table side by side; put the second half under the first",
    )
