"""Decides what the columns of each tab are used for.

Columns that the user names, by heading or by number, are taken as given. Otherwise a column is
used if its whole heading is a known one, and asked about if it only seems to be meant for a use:

    Role                              used
    Are you coming?                   used
    Are you coming by car?            asked about, since it has "coming", and yes and no below
    What will you do on the day?      asked about, if one of its few answers is "Run a game"
    T-shirt size                      passed over, and named in the summary
"""

import re
from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from ..errors import Doubt, Field, WayOut, blank, quoted
from ..figures import first_few
from ..rows.row import MAX_COLUMNS, Row, row_error
from . import words
from .answers import (
    IS_ABSENT,
    as_yes_or_no,
    is_understood,
    says_game_master,
    says_not_coming,
    yes_or_no_question,
)
from .header import Tab
from .headings import Meaning, group_rank, has_any_of, meaning_of, mentions, normalized
from .name_columns import find_name_columns
from .roster import NOTHING, USES, USES_WITH_SEVERAL_COLUMNS, Roster

_MOST_CHOICES_SHOWN = 20
_LONGEST_CHOICE = 24  # characters
_FEW_ANSWERS = 10  # different ones, as in a column that was filled in from a menu
_LONGEST_SEARCHED = 200  # characters of a name
_ANSWERS_SAMPLED = 200  # to tell what a column is for
_WHICH = re.compile(rf"{words.any_of(words.WHICH)}\b")
_OPTIONAL_USES = [use for use in USES if use != "name"]
_USES_OF_MEANINGS = {Meaning(use): use for use in _OPTIONAL_USES}


class Columns(NamedTuple):
    """Where things are on one tab, as indexes from 0.

    Attributes:
        by_use: The columns for each use. Names and groups are joined from theirs, in this order.
        spare_name_parts: A first and a last name, for a row that has no other name.
    """

    by_use: dict[str, list[int]]
    spare_name_parts: list[int]


class ColumnQuestion(NamedTuple):
    """A question on whether to use some columns. Each is given as the user would name it.

    Attributes:
        asked: The columns in doubt, each with its heading for a message.
        with_them, without_them: All of this use's columns if the answer is yes, and if it is no.
        is_likely: Whether their answers speak for a yes.
    """

    use: str
    asked: dict[str, str]
    with_them: list[str]
    without_them: list[str]
    is_likely: bool

    def as_doubt(self, file: str) -> Doubt:
        if self.is_likely:
            ways_out = [self._way_out(self.with_them), self._way_out(self.without_them)]
        elif self.use in USES_WITH_SEVERAL_COLUMNS:
            values = [blank([one, NOTHING]) if one in self.asked else one for one in self.with_them]
            ways_out = [self._way_out(values)._replace(choices=tuple(self.asked))]
        else:
            choices = (*self.asked, NOTHING)
            ways_out = [self._way_out([blank(choices)])._replace(choices=choices)]
        advice = "say whether to use it" if len(self.asked) == 1 else "say which to use, if any"
        headings = " or ".join(self.asked.values())
        return Doubt(
            f"{file}: {headings} may have the {USES[self.use]}; {advice}.", "columns", ways_out
        )

    def _way_out(self, columns: Sequence[str]) -> WayOut:
        if self.use == "group" and columns:
            return WayOut("group_by", tuple(columns))
        return WayOut("columns", tuple(f"{self.use}={column}" for column in columns or [""]))


class ColumnsOfFile(NamedTuple):
    """The columns of each tab, what to ask about them, and what a pack is to remember of them."""

    of_tabs: list[Columns]
    questions: list[ColumnQuestion]
    to_remember: dict[str, list[str]]


class _Fit(Enum):
    """How well a column suits a use."""

    SURE = auto()  # It is used unasked.
    LIKELY = auto()  # It is asked about, and offered.
    POSSIBLE = auto()  # It is asked about, and the user must choose.


def find_columns(roster: Roster, tabs: Sequence[Tab]) -> ColumnsOfFile:
    """Find each tab's columns.

    One that is in doubt is used for now, so that one refusal can ask about its answers too.
    """
    named = _named_columns(roster, tabs)
    by_use_of_tabs = []
    fits_of_tabs = []
    for tab in tabs:
        by_use, fits = _columns_of_tab(roster, tab, named)
        by_use_of_tabs.append(by_use)
        fits_of_tabs.append(fits)

    questions = []
    for use in _OPTIONAL_USES:
        if use not in roster.columns:
            questions += _question(use, tabs, [fits[use] for fits in fits_of_tabs])
    to_remember = {}
    for use in named:
        pairs = zip(tabs, by_use_of_tabs, strict=True)
        references = [reference(tab, index) for tab, by_use in pairs for index in by_use[use]]
        to_remember[use] = list(dict.fromkeys(references))
    columns = [
        Columns(by_use, _spare_name_parts(tab))
        for tab, by_use in zip(tabs, by_use_of_tabs, strict=True)
    ]
    return ColumnsOfFile(columns, questions, to_remember)


def uses_of(tab: Tab) -> set[str]:
    """Return the optional uses that a tab's headings name or mention, filled in or not."""
    return {
        use
        for use in _OPTIONAL_USES
        for heading in map(tab.heading, tab.columns)
        if meaning_of(heading) is Meaning(use) or mentions(heading, use)
    }


def _columns_of_tab(
    roster: Roster, tab: Tab, named: dict[str, Sequence[str]]
) -> tuple[dict[str, list[int]], dict[str, dict[int, _Fit]]]:
    """Return a tab's columns by use, and how well each column suits each use that it may have."""
    file = roster.file.name
    chosen = {}
    for use, columns in named.items():
        indexes = [index for one in columns if (index := _index_of(tab, one)) is not None]
        if indexes or not columns:  # Otherwise they are the columns of other tabs.
            chosen[use] = list(dict.fromkeys(indexes))
    names = chosen.get("name") or find_name_columns(tab)
    if not names:
        problem = f"it is unclear which column has the names; {column_choices(tab.top_row)}."
        where = f"{file}, tab {quoted(tab.sheet.name)}" if tab.sheet.name else file
        raise row_error(where, tab.top_row.number, problem, "name_column")
    by_use = {"name": _with_merged_columns(tab, names)}
    _check_one_name_in_a_cell(file, tab, by_use["name"])

    # A column of games may be the group as well, so a chosen group's column stays free.
    taken = {*by_use["name"], *(n for use in chosen if use != "group" for n in chosen[use])}
    answers = {index: _answers_in(tab, index) for index in tab.columns if index not in taken}
    fits = {}
    for use in _OPTIONAL_USES:
        found = {index: _fit(use, tab.heading(index), own) for index, own in answers.items() if own}
        fits[use] = {index: fit for index, fit in found.items() if fit}
        if use == "group":
            fits[use] = dict(
                sorted(fits[use].items(), key=lambda one: group_rank(tab.heading(one[0])))
            )
        if use in chosen:
            by_use[use] = chosen[use]
            fits[use] = dict.fromkeys(chosen[use], _Fit.SURE)
        elif use in roster.columns:  # The user has answered, with the columns of other tabs.
            by_use[use] = [index for index, fit in fits[use].items() if fit is _Fit.SURE]
        else:
            by_use[use] = list(fits[use])
        if use not in USES_WITH_SEVERAL_COLUMNS:
            by_use[use] = by_use[use][:1]
    # A yes under "Cancelled" always counts, whichever column was named for the status.
    absent = [index for index in answers if IS_ABSENT.is_surely_asked_by(tab.heading(index))]
    by_use["status"] = list(dict.fromkeys(by_use["status"] + absent))
    return by_use, fits


def _answers_in(tab: Tab, index: int) -> list[str]:
    return [answer for row in tab.body if (answer := row.cell(index))]


def _fit(use: str, heading: str, answers: Sequence[str]) -> _Fit | None:
    """Return how well a column that has these answers suits a use, or None if it does not."""
    meaning = meaning_of(heading)
    if meaning in _USES_OF_MEANINGS:
        return _Fit.SURE if _USES_OF_MEANINGS[meaning] == use else None
    sample = answers[:_ANSWERS_SAMPLED]
    question = yes_or_no_question(use, heading)
    is_yes_or_no = question and _are_most([as_yes_or_no(one) is not None for one in sample])
    # Are you coming? | Yes | No       But under "GM", there may be the name of someone's GM.
    if question and question.is_surely_asked_by(heading) and (is_yes_or_no or use == "status"):
        return _Fit.SURE
    if has_any_of(heading, words.NOT_OUR_BUSINESS):
        return None
    # Are you coming by car? | Yes | No
    if is_yes_or_no:
        return _Fit.POSSIBLE

    is_mentioned = mentions(heading, use)
    if not (is_mentioned or use in ("status", "role", "game")):
        return None
    understood = [is_understood(use, answer) for answer in sample]
    fit = _Fit.LIKELY if _are_most(understood) else _Fit.POSSIBLE
    # What will you do on the day? | Play | Run a game
    different = set(answers)
    says_so = {"role": says_game_master, "status": says_not_coming}.get(use)
    is_from_a_menu = fit is _Fit.LIKELY or len(different) <= _FEW_ANSWERS
    if says_so and is_from_a_menu and any(map(says_so, different)):
        return fit
    # Payment status | Yes | No       Nothing says that a no means no sheets.
    if is_mentioned and use == "status" and any(understood):
        return _Fit.POSSIBLE
    asks_which = _WHICH.match(normalized(heading))
    # Which table would you like? | 1 | 2       or       What will you play? | Fate | GURPS
    if (is_mentioned and any(understood)) or (use == "game" and fit is _Fit.LIKELY):
        return _Fit.LIKELY if asks_which else fit
    # Which game will you play? | Our own
    if use == "game" and is_mentioned and asks_which:
        return _Fit.POSSIBLE
    return None


def _are_most(results: Sequence[bool]) -> bool:
    return 2 * sum(results) > len(results)


def _question(
    use: str, tabs: Sequence[Tab], fits_of_tabs: Sequence[dict[int, _Fit]]
) -> list[ColumnQuestion]:
    """Return the one question about a use's columns on all the tabs, or none if all is clear."""
    asked = {}
    every = []
    is_likely = True
    for tab, fits in zip(tabs, fits_of_tabs, strict=True):
        are_rivals = len(fits) > 1 and use not in USES_WITH_SEVERAL_COLUMNS
        for index, fit in fits.items():
            # A number is shorter, but would stand for that column on every tab.
            column = reference(tab, index)
            if len(tabs) == 1 and _index_of(tab, str(index + 1)) == index:
                column = str(index + 1)
            every.append(column)
            if fit is not _Fit.SURE or are_rivals:
                asked[column] = tab.describe(index)
                is_likely = is_likely and fit is _Fit.LIKELY and not are_rivals
    every = list(dict.fromkeys(every))
    sure = [column for column in every if column not in asked]
    return [ColumnQuestion(use, asked, every, sure, is_likely)] if asked else []


def is_on_a_tab(column: str, tabs: Sequence[Tab]) -> bool:
    return any(_index_of(tab, column) is not None for tab in tabs)


def _named_columns(roster: Roster, tabs: Sequence[Tab]) -> dict[str, Sequence[str]]:
    """Return the columns that the user names, and those named before that this file still has."""
    named = {}
    for use, columns in roster.remembered.columns.items():
        # A number was remembered for a file with no headings, so it says nothing about this one.
        is_renumbered = any(map(is_column_number, columns)) and tabs[0].header
        if use in USES and all(is_on_a_tab(one, tabs) for one in columns) and not is_renumbered:
            named[use] = columns
    for use, columns in roster.columns.items():
        named[use] = [
            column for column in columns if column != NOTHING or is_on_a_tab(column, tabs)
        ]
        for column in named[use]:
            if not is_on_a_tab(column, tabs):
                top_row = tabs[0].top_row
                problem = f"there is no column {quoted(column)}; {column_choices(top_row)}."
                fields: dict[str, Field] = {"name": "name_column", "group": "group_by"}
                raise row_error(
                    roster.file.name, top_row.number, problem, fields.get(use, "columns")
                )
    return named


def _spare_name_parts(tab: Tab) -> list[int]:
    meanings = [meaning_of(tab.heading(index)) for index in tab.columns]
    halves = Meaning.FIRST_NAME, Meaning.LAST_NAME
    return [meanings.index(half) for half in halves] if set(halves) <= set(meanings) else []


def _with_merged_columns(tab: Tab, indexes: Sequence[int]) -> list[int]:
    """Return every column under these headings, since "Name" may be merged over two columns."""
    covered: list[int] = []
    for index in indexes:
        width = tab.sheet.spans.get((tab.header.number, index), 1) if tab.header else 1
        covered += range(index, index + min(width, MAX_COLUMNS))
    return list(dict.fromkeys(covered))


def _check_one_name_in_a_cell(file: str, tab: Tab, name_columns: Sequence[int]) -> None:
    """Refuse a column headed Players in which a cell lists a whole table: Ann, Bo, Cy."""
    index = name_columns[0]
    if tab.has_one_column or not normalized(tab.heading(index)).endswith("s"):
        return
    for row in tab.body:
        if re.search(r";|,.*(,| and | & )", row.cell(index)[:_LONGEST_SEARCHED]):
            problem = f"{quoted(row.cell(index))} looks like several people; give each a row."
            raise row_error(file, row.number, problem)


def reference(tab: Tab, index: int) -> str:
    """Return a name for a column that holds in the next export too: its heading, if possible."""
    return tab.heading(index) if _index_of(tab, tab.heading(index)) == index else f"#{index + 1}"


def is_column_number(column: str) -> bool:
    return bool(re.fullmatch("#?[0-9]{1,6}", column.strip()))


def column_number(column: str) -> int:
    return int(column.strip().removeprefix("#"))


def column_choices(row: Row) -> str:
    """Return the end of a message that asks for a column: "choose from 1 'Ann', 2 'major'"."""
    choices = [
        f"{n} {quoted(cell, _LONGEST_CHOICE)}" for n, cell in enumerate(row.cells, 1) if cell
    ]
    return f"choose from {first_few(choices, _MOST_CHOICES_SHOWN)}"


def _index_of(tab: Tab, column: str) -> int | None:
    """Return the column that the user named, or None.

    A heading "1" wins over 1, but not over #1.
    """
    if tab.header and column and not (column.startswith("#") and is_column_number(column)):
        for index, heading in enumerate(tab.header.cells):
            if normalized(heading) == normalized(column):
                return index
    if is_column_number(column):
        index = column_number(column) - 1
        if any(0 <= index < len(row.cells) for row in tab.sheet.rows):
            return index
    return None
