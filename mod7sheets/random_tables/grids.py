"""The tables in rows with columns: Markdown, tabs, a CSV file or a workbook.

The odds come from a column of results, or from one of weights or chances, or are equal. A grid may
hold two halves of a table side by side, or several tables:

    d4  Hat   d4  Hat         Road  Forest  Meeting
    1   Cowl  3   Beret       1-4   1       Carters
    2   Helm  4   Veil        5-6   2-6     Boar
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import lcm

from ..errors import quoted
from . import lists
from .blocks import Line
from .numbering import (
    CHANCE_HEADING,
    DASH,
    FIRST_NUMBERS,
    NAMED_DIE,
    PLAIN_HEADING,
    WEIGHT_HEADING,
    Fault,
    Listing,
    TableEntry,
    dice_named,
    is_heading_row,
    is_plain_heading,
    split_off_numbers,
)

_RESULTS_HEADING = re.compile(r"\W*+(rolls?|percentile|die|dice|wurf|%)\W*", re.IGNORECASE)
# Such as 5, 0.5, 30%, 1-3;4 and a spreadsheet's 5E+00.
_FIGURE = re.compile(r"\W*+[0-9][\W0-9]*+([eE][-+]?[0-9]+)?|[0-9]+ in [0-9]+")
_AMOUNT = re.compile(r"\W*+([0-9]{1,5}(?:[.,][0-9]{1,4})?) ?%?[*_]*")
_TOTAL = re.compile(r"\W*+(totals?|sum|summe|gesamt)\W*", re.IGNORECASE)
_NOTHING = re.compile(f"{DASH}*")
_MOST_COLUMNS = 60


def listings(rows: Sequence[Line]) -> Iterator[Listing]:
    for part in _parts(rows):
        used = sorted({index for row in part for index, cell in enumerate(row.cells) if cell})
        if len(used) == 1:  # Its heading is left to be the title.
            has_heading = part[0].is_underlined and not part[0].text[0].isdigit()
            own = [replace(row, has_bullet=True) for row in part[has_heading:]]
            yield from lists.listings(own)
        elif len(used) > _MOST_COLUMNS:
            raise Fault(part[0].number, f"it has more than {_MOST_COLUMNS} columns; use fewer")
        else:
            yield from _Grid([replace(row, cells=_at(row, used)) for row in part]).listings()


def _at(row: Line, columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(row.cells[index] if index < len(row.cells) else "" for index in columns)


def _filled(row: Line) -> list[str]:
    return list(filter(None, row.cells))


def _results(cell: str) -> TableEntry | None:
    """A cell that has nothing but a die's results."""
    entry = split_off_numbers(0, cell)
    return entry if entry.numbers and not entry.text else None


def _parts(rows: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Another table begins at new headings, and takes the rows of one cell above them."""
    start = 0
    for index in range(2, len(rows) - 1):
        before, row, after = rows[index - 1 : index + 2]
        first = _filled(row)[0]
        is_die = NAMED_DIE.search(first) and is_plain_heading(first) and _results(_filled(after)[0])
        is_underlined = row.is_underlined and not before.is_underlined and not _results(first)
        if is_die or is_underlined or (row.is_underlined and row.after_gap):
            end = index
            while end > start and _is_title(rows[end - 1]):
                end -= 1
            if end > start + 1:
                yield rows[start:end]
                start = end
    yield rows[start:]


def _is_title(row: Line) -> bool:
    return len(_filled(row)) == 1 and not (row.text[0].islower() or row.text[0].isdigit())


def _is_second_half(listing: Listing, before: Listing) -> bool:
    if not (listing.entries and before.entries):
        return False
    own, earlier = listing.entries[0], before.entries[0]
    return own.first > earlier.first and len(own.cells) == len(earlier.cells)


class _Grid:
    """Rows of equal width. The headings are the last row above the first result."""

    def __init__(self, rows: Sequence[Line]) -> None:
        top = next((index for index, row in enumerate(rows) if len(_filled(row)) > 1), 0)
        self._rows = rows[top:]
        self._columns = range(len(rows[0].cells))
        self._header: Line | None = None
        self._body = self._rows

    def listings(self) -> list[Listing]:
        self._take_header(self._first_result())
        columns = self._columns_of_results()
        if not columns:
            self._take_header(1 if self._top_is_header() else 0)
        if self._body and _TOTAL.fullmatch(_filled(self._body[-1])[0]):
            self._body = self._body[:-1]
        if not self._body:
            return []
        weights = [index for index in self._columns if self._has_weights(index)]
        if not columns:
            return [self._weighted(weights[0]) if weights else self._equally_likely()]
        found = self._numbered(columns)
        if self._is_rolled_across(columns[0]):
            problem = "one die seems to choose the row, and another the column"
            found[0].fault = Fault(found[0].start, f"{problem}; put the entries in one column")
        if weights and not self._is_headed_as_results(columns[0]):
            heading = quoted(self._heading(weights[0]))
            problem = f"both a column of numbers and the column {heading} could give the odds"
            found[0].fault = Fault(found[0].start, f"{problem}; delete one, or name the die")
        return found

    def _is_rolled_across(self, column: int) -> bool:
        """Other numbers in the headings, such as levels, end elsewhere than the rows' die does."""
        across = [_results(self._heading(other)) for other in self._columns if other != column]
        down = self._numbers(column)
        if not (down and len(across) > 1 and all(across) and across[-1]):
            return False
        return across[-1].last == down[-1].last or len(dice_named(self._heading(column))) > 1

    def _take_header(self, first_of_body: int) -> None:
        self._header = self._rows[first_of_body - 1] if first_of_body else None
        self._body = self._rows[first_of_body:]

    def _heading(self, column: int) -> str:
        return self._header.cells[column] if self._header else ""

    def _cells(self, column: int) -> list[str]:
        """Those of the body that have anything in them."""
        return [
            row.cells[column] for row in self._body if not _NOTHING.fullmatch(row.cells[column])
        ]

    def _has_figures(self, column: int) -> bool:
        cells = self._cells(column)
        figures = [cell for cell in cells if _FIGURE.fullmatch(cell) or _results(cell)]
        return 2 * len(figures) >= len(cells) > 0

    def _first_result(self) -> int:
        """The index of its row. Headings may be numbers too, but not above the first column."""
        columns = list(filter(self._has_figures, self._columns))
        for index, row in enumerate(self._rows):
            cells = _at(row, columns if index else columns[:1])
            if any(_FIGURE.fullmatch(cell) or _results(cell) for cell in cells):
                return index
        return 0

    def _top_is_header(self) -> bool:
        """For a grid that has no results."""
        top = self._rows[0]
        has_plain_heading = any(PLAIN_HEADING.fullmatch(cell) for cell in _filled(top))
        is_headed = top.is_underlined or is_heading_row(top.cells) or has_plain_heading
        return is_headed or self._first_result() == 1

    def _is_headed_as_results(self, column: int) -> bool:
        heading = self._heading(column)
        if heading == "%":
            return column == 0 or any(re.search(DASH, cell) for cell in self._cells(column))
        return bool(NAMED_DIE.search(heading) or _RESULTS_HEADING.fullmatch(heading))

    def _has_weights(self, column: int) -> bool:
        heading = self._heading(column)
        is_headed = WEIGHT_HEADING.fullmatch(heading) or CHANCE_HEADING.fullmatch(heading)
        has_ranges = any(re.search(f"[0-9]{DASH}[0-9]", cell) for cell in self._cells(column))
        return bool(is_headed) and self._has_figures(column) and not has_ranges

    def _columns_of_results(self) -> list[int]:
        """Those that are headed so; or else the first that looks so, and any that go with it."""
        candidates = list(filter(self._has_figures, self._columns))
        headed = list(filter(self._is_headed_as_results, candidates))
        if headed and not all(map(self._has_chances, headed)):
            return headed
        found: list[int] = []
        for column in candidates:
            is_results = self._goes_with(found[-1], column) if found else self._is_first(column)
            if is_results and not self._has_weights(column):
                found.append(column)
        return found

    def _has_chances(self, column: int) -> bool:
        """A column headed % may have the results of a d100, or each entry's chance."""
        return self._has_weights(column) and sum(self._amounts(column).values()) == 100

    def _numbers(self, column: int) -> list[TableEntry]:
        return list(filter(None, map(_results, self._cells(column))))

    def _is_first(self, column: int) -> bool:
        """In the first column, a fault is more likely than other numbers. Further right, not."""
        numbers = self._numbers(column)
        firsts = list(dict.fromkeys(one.first for one in numbers))
        if column == 0:
            is_odd = any(re.search(f"[;<>≤≥]|{DASH}", cell) for cell in self._cells(column))
            return is_odd or min(firsts, default=-1) in FIRST_NUMBERS
        if any(one.is_range for one in numbers):
            follow_on = [after.first == one.last + 1 for one, after in pairwise(numbers)]
            return firsts[0] in FIRST_NUMBERS and 2 * sum(follow_on) >= len(follow_on) > 0
        return [one.first for one in numbers] == list(range(1, len(self._body) + 1))

    def _goes_with(self, earlier: int, column: int) -> bool:
        """Whether it is the earlier one's second half, or stands beside it with the same die."""
        before, own = self._numbers(earlier), self._numbers(column)
        if not (before and own):
            return False
        if column == earlier + 1:
            return own[0].first == before[0].first and any(one.is_range for one in before + own)
        if self._heading(column):
            return self._heading(column) == self._heading(earlier)
        rises = all(after.first == one.last + 1 for one, after in pairwise([before[-1], *own[:2]]))
        return rises and column < self._columns[-1]

    def _numbered(self, columns: Sequence[int]) -> list[Listing]:
        words = [n for n in self._columns if n not in columns and self._heading(n) != "#"]
        found: list[Listing] = []
        for column in columns:
            own = self._words_for(column, columns, words)
            shares_words = column - 1 in columns or column + 1 in columns
            listing = self._listing(own, has_odds=True, die_heading=self._heading(column))
            self._read_numbered(listing, column, own, shares_words)
            listing.own_name = self._heading(column if shares_words or not own else own[0])
            if found and not shares_words and _is_second_half(listing, found[-1]):
                found[-1].entries += listing.entries
                found[-1].fault = found[-1].fault or listing.fault
            else:
                found.append(listing)
        if len(found) == 1:
            found[0].own_name = ""
        return found

    def _words_for(self, column: int, columns: Sequence[int], words: Sequence[int]) -> list[int]:
        """The columns up to the next results: to the right or, if none is there, to the left."""
        if columns[-1] - columns[0] < len(columns):
            return list(words)
        step = 1 if columns[-1] < self._columns[-1] else -1
        while column in columns:
            column += step
        own = []
        while column in self._columns and column not in columns:
            own.append(column)
            column += step
        return sorted(set(own) & set(words))

    def _read_numbered(
        self, listing: Listing, column: int, words: Sequence[int], shares_words: bool
    ) -> None:
        entries = listing.entries
        for row in self._body:
            cell, cells = row.cells[column], _at(row, words)
            entry = split_off_numbers(row.number, cell)
            is_alone = _filled(row) == [cell]
            if entry.numbers and not entry.text:
                entries.append(entry._replace(cells=cells))
            elif entry.numbers and is_alone:  # Its tab is missing.
                entries.append(entry._replace(cells=entry.cells + cells[1:]))
            elif _NOTHING.fullmatch(cell) and (shares_words or all(map(_NOTHING.fullmatch, cells))):
                continue
            elif entries and words and (not cell or (is_alone and cell[0].islower())):
                more = (cell, *cells[1:]) if cell else cells
                joined = (
                    " ".join(pair).strip() for pair in zip(entries[-1].cells, more, strict=True)
                )
                entries[-1] = entries[-1]._replace(cells=tuple(joined))
            else:
                listing.fault = listing.fault or Fault(
                    row.number,
                    f"{quoted(cell)} is no number or range; write it like 3-5, and if a "
                    "spreadsheet has made a date of it, set the column to text",
                )

    def _amounts(self, column: int) -> dict[int, Fraction]:
        """By the number of their row."""
        found = ((row, _AMOUNT.fullmatch(row.cells[column])) for row in self._body)
        return {row.number: Fraction(one[1].replace(",", ".")) for row, one in found if one}

    def _weighted(self, column: int) -> Listing:
        words = [index for index in self._columns if index != column]
        listing = self._listing(words, has_odds=True)
        amounts = self._amounts(column)
        scale = lcm(*(amount.denominator for amount in amounts.values()))
        is_chance = CHANCE_HEADING.fullmatch(self._heading(column))
        for row in self._body:
            if row.number not in amounts or not (is_chance or amounts[row.number] % 1 == 0):
                problem = f"the weight {quoted(row.cells[column])} is not a whole number"
                advice = "write one, or rename the column if it is not the odds"
                listing.fault = listing.fault or Fault(row.number, f"{problem}; {advice}")
            elif weight := int(amounts[row.number] * scale):
                listing.entries.append(TableEntry(row.number, _at(row, words), weight=weight))
        if is_chance and (total := sum(amounts.values())) != 100:
            problem = f"the column {quoted(self._heading(column))} adds up to {float(total):g}"
            advice = "correct it, or head it weight, with whole numbers"
            listing.fault = Fault(listing.start, f"{problem}, and not to 100; {advice}")
        return listing

    def _equally_likely(self) -> Listing:
        listing = self._listing(self._columns)
        listing.entries = [TableEntry(row.number, tuple(row.cells)) for row in self._body]
        if short := [row for row in self._body if not row.cells[0]]:
            listing.fault = Fault(
                short[0].number,
                "the first column is empty here, so each column may be a table; put the tables "
                "below each other, or a column in front that numbers the rows 1, 2, 3 and so on",
            )
        elif not self._header and all(all(row.cells) for row in self._body[:2]):
            listing.fault = Fault(
                listing.start,
                "it is unclear whether this row has headings or an entry; put a column in front "
                "that numbers the entries 1, 2, 3 and so on",
            )
        return listing

    def _listing(
        self, words: Sequence[int], has_odds: bool = False, die_heading: str = ""
    ) -> Listing:
        start = (self._header or self._body[0]).number
        headings = [self._heading(column) for column in words]
        return Listing(start, self._rows[-1].number, [], has_odds, headings, die_heading)
