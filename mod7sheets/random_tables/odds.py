"""The numbers in front of a table's entries, and the odds that they stand for.

    numbers = span {("," | "/" | "&" | "or") span}        4,5
    span    = number [("-" | "to") number | open end]     7   01-15   96–00   11+   2 or less

The numbers must cover every result of one die exactly once. An entry's weight is then the number of
that die's throws that give its results: 3-5 on 2d6 has 2 + 3 + 4.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from ..dice.notation import parse_stored
from ..errors import InputError, quoted

DASH = "[-\u2010-\u2015\u2212]"
FIRST_NUMBERS = 0, 1, 2, 3, 11, 111  # of d10-1, d6, 2d6, 3d6, d66 and d666
IF_TEXT = "if the numbers are a part of the entries, put 1., 2., 3. and so on before them"

_NUMBER = "[0-9]{1,5}"
_OR_MORE = r" ?\+| or (?:more|higher|above|greater)"
_OR_LESS = " or (?:less|lower|below)"
_SPAN = rf"({_NUMBER})(?:(?: ?{DASH}{{1,3}} ?| to )({_NUMBER})|({_OR_MORE})|({_OR_LESS}))?"
_NEXT_SPAN = r"(?:,(?![0-9]{3})|, | ?[/&] ?| or )"  # 1,000 is one number.
_UNCLEAR = "[<>≤≥]=? ?|[-−]"  # It is read only to be refused.
# Brackets or emphasis may stand round the numbers, and a mark after them. 2d6 and 1.5 are text.
_IN_FRONT = re.compile(
    rf"(?P<emphasis>[*_`]{{0,3}})[(\[#]?"
    rf"(?P<numbers>(?:{_UNCLEAR})?{_SPAN}(?:{_NEXT_SPAN}{_SPAN}){{0,20}})(?P<closed>[*_`]{{0,3}})"
    rf"(?P<mark>\\?[.:)\],;]+(?![0-9])|:| ?{DASH}(?![0-9])| {DASH} | [:=]| |$)"
    rf"(?P<closed_later>[*_`]{{1,3}}(?= |$))? *"
)
_DIE = "[0-9]{0,2}[dDwW](?:[0-9]{1,5}|%)"
NAMED_DIE = re.compile(rf"(?<![^\W_]){_DIE}(?: ?[-+] ?(?:{_DIE}|[0-9]{{1,3}})){{0,3}}(?![^\W_])")
_USUAL_DICE = *(f"d{sides}" for sides in (*range(2, 13), 20, 30, 100)), "2d6", "3d6", "d66", "d666"
_MOST_NAMED_DICE = 5
_MOST_WORK = 20_000  # for counting a die that is named; 10d20 takes less

# These head a column in any table, so they are neither an entry nor a title.
PLAIN_HEADING = re.compile(
    r"\W*+(entry|entries|results?|rolls?|names?|items?|text|description|outcomes?|die|dice)?\W*",
    re.IGNORECASE,
)
WEIGHT_HEADING = re.compile(r"\W*+weights?\W*", re.IGNORECASE)
CHANCE_HEADING = re.compile(
    r"%|\W*+(chances?|prob\w*|odds|percent(age)?|likelihood|frequency)\W*", re.IGNORECASE
)

Ways = dict[int, int]  # for each result of a die, the throws that give it


class TableEntry(NamedTuple):
    """`numbers` are as they were written, and empty in a table that has none."""

    line: int
    cells: tuple[str, ...]
    numbers: str = ""
    weight: int = 1
    mark: str = ""  # after the numbers, such as a full stop

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def first(self) -> int:
        return int(re.findall(_NUMBER, self.numbers)[0])

    @property
    def last(self) -> int:
        return int(re.findall(_NUMBER, self.numbers)[-1])

    @property
    def is_range(self) -> bool:
        return bool(self.numbers) and not self.numbers.isdigit()


class Fault(Exception):
    """What is wrong at a line, and the way out. `table` puts the file and the title in front."""

    def __init__(self, line: int, problem: str) -> None:
        self.line = line
        self.problem = problem


@dataclass
class Listing:
    """A table as it stands on the lines from `start` to `end`.

    Attributes:
        has_odds: Whether its entries have numbers or weights.
        headings: Those of its entries' cells, in a grid.
        die_heading: That of its column of results.
        own_name: What tells it from the other tables of its grid.
        fault: It is raised only if the table is wanted.
    """

    start: int
    end: int
    entries: list[TableEntry]
    has_odds: bool = False
    headings: Sequence[str] = ()
    die_heading: str = ""
    own_name: str = ""
    is_paragraph: bool = False
    fault: Fault | None = None


def is_heading_row(cells: Sequence[str]) -> bool:
    """Whether a cell says weight or chance, or all are such headings as any table has."""
    if any(WEIGHT_HEADING.fullmatch(cell) or CHANCE_HEADING.fullmatch(cell) for cell in cells):
        return True
    return all(map(is_plain_heading, cells)) and not all(map(NAMED_DIE.fullmatch, cells))


def is_plain_heading(text: str) -> bool:
    return all(map(PLAIN_HEADING.fullmatch, NAMED_DIE.sub("", text).split()))


def split_off_numbers(line: int, text: str) -> TableEntry:
    match = _IN_FRONT.match(text)
    if not match:
        return TableEntry(line, (text,))
    rest = text[match.end() :]
    if not (match["closed"] or match["closed_later"]):  # As in **1. Ogre**.
        rest = match["emphasis"] + rest
    return TableEntry(line, (rest,), match["numbers"], mark=match["mark"].strip())


def dice_named(text: str) -> list[str]:
    return list(dict.fromkeys(NAMED_DIE.findall(text)))[:_MOST_NAMED_DICE]


def weighed(
    entries: Sequence[TableEntry], in_title: Sequence[str], nearby: Sequence[str]
) -> tuple[list[TableEntry], str]:
    """The entries with their weights, and the name of their die, or "" if they have none.

    A die that is named `in_title` must fit. One that is named `nearby` counts only if it does.
    """
    lowest = _lowest(entries) if entries[0].numbers else 1
    faults = []
    for name, ways in _with_ways(in_title, lowest):
        try:
            return _on_die(entries, ways, name), name
        except Fault as fault:
            faults.append(fault)
    if faults:
        raise faults[0]
    for name, ways in _with_ways(nearby[:_MOST_NAMED_DICE], lowest):
        with suppress(Fault):
            return _on_die(entries, ways, name), name
    if not entries[0].numbers:
        return list(entries), ""
    name, ways = _usual_die(entries, lowest)
    return _on_die(entries, ways, name), name


def has_results(names: Sequence[str], count: int) -> bool:
    """Whether one of these dice has just so many."""
    return any(len(ways) == count for _, ways in _with_ways(names, lowest=1))


def _lowest(entries: Sequence[TableEntry]) -> int:
    """Unless a table begins with it, 00 is 100."""
    return entries[0].first and min(entry.first for entry in entries if entry.first)


def _with_ways(names: Sequence[str], lowest: int) -> Iterator[tuple[str, Ways]]:
    """A book's d10 may run from 0, and its d88 from 11 to 88."""
    for name in names:
        spelling = re.sub("(?<=[dD])00$", "100", name)
        if lowest == 0 and re.fullmatch("1?[dDwW][0-9%]+", name):
            spelling += "-1"
        elif digits := re.fullmatch(r"1?[dDwW](([2-9])\2+)", name):
            is_digits = lowest >= 11 or digits[2] == "6"
            spelling = f"{len(digits[1])}d{digits[2]} digits" if is_digits else spelling
        if ways := _ways(spelling):
            yield name, ways


@lru_cache(maxsize=256)
def _ways(spelling: str) -> Ways:
    """Nothing, for what is no die that a table could have."""
    with suppress(InputError):
        dice = parse_stored(spelling).dice
        if dice.work <= _MOST_WORK:
            return dict(zip(dice.results, dice.ways, strict=True))
    return {}


def _usual_die(entries: Sequence[TableEntry], lowest: int) -> tuple[str, Ways]:
    """The smallest that has all the numbers. It may have more, which `_on_die` then refuses."""
    for entry in entries:
        if re.search(f"{_OR_MORE}|{_OR_LESS}", entry.numbers):
            raise Fault(
                entry.line,
                f"{quoted(entry.numbers)} has no end, since no die is named; write one in the "
                "title, as in 2d6, or write a range",
            )
    highest = max(high for entry in entries for _, high in _spans(entry, lowest, {}))
    if lowest == 1 and not any(entry.is_range for entry in entries):
        return f"d{highest}", dict.fromkeys(range(1, highest + 1), 1)
    for name, ways in _with_ways(_USUAL_DICE if lowest else ("d10", "d100"), lowest):
        if min(ways) == lowest and max(ways) >= highest:
            return name, ways
    raise Fault(
        entries[-1].line,
        f"no usual die runs from {lowest} to {highest}; name the dice in the title, as in 2d8, "
        f"or {IF_TEXT}",
    )


def _spans(entry: TableEntry, lowest: int, die: Ways) -> list[tuple[int, int]]:
    """The first and last result of each span.

    `lowest` is the table's first number. An open end goes as far as the die does, if any.
    """
    if re.match(_UNCLEAR, entry.numbers):
        problem = f"{quoted(entry.numbers)} is unclear"
        raise Fault(entry.line, f"{problem}; write a range of numbers from 1 up, as in 2-6")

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
    if not entries[0].numbers:
        return _in_order(entries, ways, name)
    die_lowest, die_highest, lowest = min(ways), max(ways), _lowest(entries)
    lines: dict[int, int] = {}  # for each result, the line that has it
    found = []
    for entry in entries:
        results = []
        for low, high in _spans(entry, lowest, ways):
            is_on_die = die_lowest <= low and high <= die_highest
            covered = [one for one in range(low, high + 1) if one in ways] if is_on_die else []
            if not covered:
                raise Fault(
                    entry.line,
                    f"{name} cannot give {quoted(entry.numbers)}; correct that, or name the right "
                    "dice in the title",
                )
            results += covered
        for result in results:
            if result in lines:
                raise Fault(
                    entry.line,
                    f"{result} is on line {lines[result]} too; give each number to one entry, "
                    "and each table a title",
                )
            lines[result] = entry.line
        found.append(entry._replace(weight=sum(ways[result] for result in results)))
    if len(lines) < len(ways):
        raise _gap(ways, lines, name, any(entry.is_range or entry.mark for entry in entries))
    return found


def _gap(ways: Ways, lines: dict[int, int], name: str, are_results: bool) -> Fault:
    first = next(result for result in ways if result not in lines)
    after = min((result for result in lines if result > first), default=max(ways) + 1)
    last = max(result for result in ways if result < after)
    missing = f"{first} to {last}" if last > first else first
    problem = f"there is nothing for {missing} on {name}; add an entry, or name the right dice"
    advice = "in the title" if are_results else f"in the title; {IF_TEXT}"
    return Fault(lines.get(after, max(lines.values())), f"{problem} {advice}")


def _in_order(entries: Sequence[TableEntry], ways: Ways, name: str) -> list[TableEntry]:
    if len(ways) != len(entries):
        raise Fault(
            entries[0].line,
            f"{name} has {len(ways):,} results, but there are {len(entries):,} entries; put their "
            "numbers in front, as in 1-3 rain",
        )
    return [one._replace(weight=way) for one, way in zip(entries, ways.values(), strict=True)]
