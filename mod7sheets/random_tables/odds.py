"""Works out how likely each entry of a table is.

The numbers in front must cover every result of one die exactly once. An entry's weight is then the
number of that die's throws that give its results: 3-5 on 2d6 has 2 + 3 + 4.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from ..dice.notation import parse_stored
from ..errors import InputError, quoted
from .block import Entry, TableError
from .numbering import IF_NUMBERS_ARE_TEXT, Span, lowest_number, spans_of

_USUAL_DICE = *(f"d{sides}" for sides in (*range(2, 13), 20, 30, 100)), "2d6", "3d6", "d66", "d666"
_USUAL_DICE_FROM_ZERO = "d10", "d100"
_MOST_WORK = 20_000  # for counting the odds of a die that is named; 10d20 takes less


class TableDie(NamedTuple):
    """A table's die: its name in the notes, and the number of throws that give each result."""

    name: str
    throws: dict[int, int]


def weigh(
    entries: list[Entry], own_dice: Sequence[str], nearby_dice: Sequence[str]
) -> tuple[list[Entry], str]:
    """Return the entries with their weights, and the name of their die, or "" if they need none.

    If the table names dice of its own, one of those must fit. A die that is only named nearby is
    used if it fits. Failing both, the numbers must be just those of a usual die.
    """
    entries = _without_second_zero(entries)
    lowest = lowest_number(entries) if entries[0].numbers else 1
    errors = []
    for die in dice_called(own_dice, lowest):
        try:
            return _weigh_on(die, entries), die.name
        except TableError as error:
            errors.append(error)
    if errors:
        raise errors[0]
    for die in dice_called(nearby_dice, lowest):
        with suppress(TableError):
            return _weigh_on(die, entries), die.name
    if not entries[0].numbers:
        return entries, ""
    die = _usual_die(entries, lowest)
    return _weigh_on(die, entries), die.name


def _without_second_zero(entries: list[Entry]) -> list[Entry]:
    """Return a table that runs from 0-50 up to 00 as one that begins at 1. A d100 has one zero."""
    top, bottom = entries[0], entries[-1]
    if top.is_range and top.first == 0 and bottom.numbers.endswith("00"):
        return [top._replace(numbers=re.sub("^0+", "1", top.numbers)), *entries[1:]]
    return entries


def first_that_fits(names: Sequence[str], entries: list[Entry]) -> str | None:
    """Return the first of these dice that begins and ends where the entries' numbers do.

    For entries with no numbers, it is the first that has a result for each. This is a quick test,
    which does not look for gaps or overlaps.
    """
    if not (entries and names):
        return None
    if not entries[0].numbers:
        dice = dice_called(names, lowest=1)
        return next((die.name for die in dice if len(die.throws) == len(entries)), None)
    with suppress(TableError):
        lowest = lowest_number(entries)
        spans = [span for entry in entries for span in spans_of(entry, lowest == 0)]
        for die in dice_called(names, lowest):
            firsts, lasts = zip(*(closed(span, die) for span in spans), strict=True)
            if (min(firsts), max(lasts)) == (min(die.throws), max(die.throws)):
                return die.name
    return None


def is_usual_die(name: str) -> bool:
    return name in _USUAL_DICE


def fits_a_usual_die(entries: list[Entry]) -> bool:
    return first_that_fits(_USUAL_DICE, entries) is not None


def dice_called(names: Sequence[str], lowest: int) -> Iterator[TableDie]:
    """Yield the dice that have these names, in a table whose lowest number is `lowest`.

    That number settles what a book means: its d10 may run from 0, and its d88 from 11 to 88.
    A name that is no usable die is passed over.
    """
    for name in names:
        spelling = re.sub("(?<=[dD])00$", "100", name)
        same_digits = re.fullmatch(r"1?[dDwW](?P<digits>(?P<sides>[2-9])(?P=sides)+)", name)
        if lowest == 0 and re.fullmatch("1?[dDwW][0-9%]+", name):
            spelling += "-1"
        elif same_digits and (lowest >= 11 or same_digits["sides"] == "6"):
            spelling = f"{len(same_digits['digits'])}d{same_digits['sides']} digits"
        if throws := _throws_of(spelling):
            yield TableDie(name, throws)


@lru_cache(maxsize=256)
def _throws_of(spelling: str) -> dict[int, int]:
    """Return the throws for each result, or nothing if no table could have such a die."""
    with suppress(InputError):
        dice = parse_stored(spelling).dice
        if dice.work <= _MOST_WORK:
            return dict(zip(dice.results, dice.ways, strict=True))
    return {}


def closed(span: Span, die: TableDie) -> tuple[int, int]:
    """Return a span's first and last result, with an open end going as far as the die does."""
    written = [number for number in span if number is not None]
    first = min(*written, *die.throws) if span.first is None else span.first
    last = max(*written, *die.throws) if span.last is None else span.last
    return first, last


def _usual_die(entries: list[Entry], lowest: int) -> TableDie:
    """Return the smallest usual die that has all the numbers.

    It may have more than those, and then `_weigh_on` reports the gap.
    """
    highest = lowest
    for entry in entries:
        for span in spans_of(entry, lowest == 0):
            if span.first is None or span.last is None:
                raise TableError(
                    entry.line,
                    f"{quoted(entry.numbers)} has no end, since no die is named; write the "
                    "table's die in its title, or write a range",
                )
            highest = max(highest, span.last)
    if lowest == 1 and not any(entry.is_range for entry in entries):
        return TableDie(f"d{highest}", dict.fromkeys(range(1, highest + 1), 1))
    for die in dice_called(_USUAL_DICE if lowest else _USUAL_DICE_FROM_ZERO, lowest):
        if min(die.throws) == lowest and max(die.throws) >= highest:
            return die
    raise TableError(
        entries[-1].line,
        f"no usual die runs from {lowest} to {highest}; write the table's dice in its title, "
        f"or {IF_NUMBERS_ARE_TEXT}",
    )


def _weigh_on(die: TableDie, entries: list[Entry]) -> list[Entry]:
    """Return the entries with their weights on this die. Raises TableError if it does not fit."""
    if not entries[0].numbers:
        return _weigh_in_order(die, entries)
    begins_at_zero = lowest_number(entries) == 0
    line_of_result: dict[int, int] = {}
    weighed = []
    for entry in entries:
        results = _results_of(entry, die, begins_at_zero)
        claim(results, entry, line_of_result)
        weighed.append(entry._replace(weight=sum(die.throws[result] for result in results)))
    if len(line_of_result) < len(die.throws):
        are_surely_results = any(entry.is_range or entry.mark for entry in entries)
        raise gap_error(die.name, list(die.throws), line_of_result, are_surely_results)
    return weighed


def _results_of(entry: Entry, die: TableDie, begins_at_zero: bool) -> list[int]:
    """Return the die's results that give an entry."""
    results = []
    for span in spans_of(entry, begins_at_zero):
        first, last = closed(span, die)
        is_on_die = min(die.throws) <= first and last <= max(die.throws)
        in_span = range(first, last + 1) if is_on_die else ()
        covered = [result for result in in_span if result in die.throws]  # d66 has no 17.
        if not covered:
            counted = ", counted from 0 as the table is," if begins_at_zero else ""
            raise TableError(
                entry.line,
                f"{die.name}{counted} cannot give {quoted(entry.numbers)}; correct that, or name "
                f"the right dice above the table, with any modifier, as in {die.name} + level",
            )
        results += covered
    return results


def claim(results: Sequence[int], entry: Entry, line_of_result: dict[int, int]) -> None:
    """Note that these results give this entry. Raises TableError if another entry has one."""
    for result in results:
        if result in line_of_result:
            raise TableError(
                entry.line,
                f"{result} is on line {line_of_result[result]} too; give each number to one "
                "entry, and each table a title",
            )
        line_of_result[result] = entry.line


def gap_error(
    die_name: str, results: Sequence[int], line_of_result: dict[int, int], are_surely_results: bool
) -> TableError:
    """Return the error for the first run of results that no entry has, at the line after it."""
    first = next(result for result in results if result not in line_of_result)
    later = [result for result in line_of_result if result > first]
    after_gap = min(later, default=max(results) + 1)
    last = max(result for result in results if result < after_gap)
    missing = f"{first} to {last}" if last > first else first
    problem = (
        f"there is nothing for {missing} on {die_name}; add an entry, or name the right dice "
        "above the table"
    )
    if not are_surely_results:
        problem += f"; {IF_NUMBERS_ARE_TEXT}"
    return TableError(line_of_result.get(after_gap, max(line_of_result.values())), problem)


def _weigh_in_order(die: TableDie, entries: list[Entry]) -> list[Entry]:
    """Give the die's first result to the first entry, and so on, for entries with no numbers."""
    if len(die.throws) != len(entries):
        raise TableError(
            entries[0].line,
            f"{die.name} has {len(die.throws):,} results, but there are {len(entries):,} entries; "
            "put their numbers in front, as in 1-3 rain",
        )
    weights = die.throws.values()
    return [entry._replace(weight=weight) for entry, weight in zip(entries, weights, strict=True)]
