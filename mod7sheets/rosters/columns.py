"""Deciding what the columns of a tab are used for.

Columns that the user names, by heading or by number, are taken as given. Otherwise a column is
used if its whole heading is a known one, and asked about if it only seems to be meant for a use.
For names, the most trusted kind of heading wins:

    First name | Last name | Email      the first two, joined
    Vorname | Name                      both, since "Name" is here the last name
    Player | Nickname                   Player
    Name | Name                         refused, since neither is better
"""

import re
from collections import defaultdict
from collections.abc import Container, Sequence
from typing import NamedTuple

from ..errors import Doubt, Doubts, Field, WayOut, quoted
from ..figures import first_few
from ..rows.row import MAX_COLUMNS, Row, Worksheet, row_error
from .answers import answer_under, is_understood, is_yes_or_no, lists_absentees
from .header import Tab
from .headings import (
    NAME_MEANINGS,
    Meaning,
    group_rank,
    is_bare_first_or_last,
    meaning_of,
    mentions,
    normalized,
)
from .roster import OPTIONS, USES, Roster

_MAX_CHOICES_SHOWN = 20
_LONGEST_CHOICE = 24  # characters
_ROWS_SAMPLED = 200  # to tell what a column is for

_IndexesByMeaning = defaultdict[Meaning | None, list[int]]


class Columns(NamedTuple):
    """Where things are in a tab, as indexes from 0."""

    by_use: dict[str, list[int]]  # Names and groups are joined from theirs, in this order.
    spare_name_parts: list[int]  # a first and a last name, for a row with no other
    to_remember: dict[str, list[str]]


def find_columns(roster: Roster, tab: Tab, doubts: Doubts) -> Columns:
    """Where a column is in doubt it is used, so that one refusal can ask about its cells too."""
    chosen = _chosen(roster, tab)
    headed = _indexes_by_meaning(tab.header or Row(0, []))
    names = chosen.get("name") or _name_columns(tab)
    if not names:
        problem = f"it is unclear which column has the names; {column_choices(tab.top_row)}."
        raise row_error(roster.file.name, tab.top_row.number, problem, "name_column")
    by_use = {"name": _with_merged_columns(tab.sheet, tab.header, names) if tab.header else names}

    taken = {*by_use["name"], *(n for use in chosen if use != "group" for n in chosen[use])}
    spoken_for = {*by_use["name"], *(n for use in USES for n in headed[Meaning(use)])}
    spoken_for |= set(absentee_columns(tab))
    to_remember = {"name": names} if names != _name_columns(tab) else {}
    body = tab.body
    for use in "group", *OPTIONS:
        filled = [n for n in headed[Meaning(use)] if any(row.cell(n) for row in body)]
        likely = filled or _questions(use, tab, spoken_for)
        if use == "group":
            likely = filled + _questions(use, tab, spoken_for)
            likely.sort(key=lambda index: group_rank(tab.heading(index)))
        is_plain = set(likely) == set(filled) and (use == "group" or len(likely) < 2)
        if use in chosen:
            by_use[use] = chosen[use]
            if chosen[use] != likely or not is_plain or use in roster.remembered.columns:
                to_remember[use] = chosen[use]
            continue
        likely = [index for index in likely if index not in taken]
        by_use[use] = likely if use == "group" else likely[:1]
        if likely and not is_plain:
            doubts.append(_question(roster.file.name, tab, use, likely, filled))

    spare = headed[Meaning.FIRST_NAME][:1] + headed[Meaning.LAST_NAME][:1]
    headings = {use: [reference(tab, n) for n in own] for use, own in to_remember.items()}
    return Columns(by_use, spare if len(spare) == 2 else [], headings)


def absentee_columns(tab: Tab) -> list[int]:
    """A yes in one of these always counts, beside any column of status."""
    return [n for n in range(len(tab.top_row.cells)) if lists_absentees(tab.heading(n))]


def _chosen(roster: Roster, tab: Tab) -> dict[str, list[int]]:
    """The columns that the user names, and those that they named before if this tab has them."""
    chosen = {}
    for use, columns in roster.remembered.columns.items():
        indexes = [_index_of(tab, column) for column in columns]
        is_renumbered = any(is_column_number(column) for column in columns) and tab.header
        if use in USES and None not in indexes and not is_renumbered:
            chosen[use] = [index for index in indexes if index is not None]
    for use, columns in roster.columns.items():
        chosen[use] = []
        for column in columns:
            index = _index_of(tab, column)
            if index is None:
                problem = f"there is no column {quoted(column)}; {column_choices(tab.top_row)}."
                fields: dict[str, Field] = {"name": "name_column", "group": "group_by"}
                field = fields.get(use, "columns")
                raise row_error(roster.file.name, tab.top_row.number, problem, field)
            chosen[use].append(index)
    return chosen


def _questions(use: str, tab: Tab, spoken_for: Container[int]) -> list[int]:
    """The columns that seem meant for a use, by a word in the heading or by most of their cells."""
    sample = tab.body[:_ROWS_SAMPLED]
    found = []
    for index in range(len(tab.top_row.cells)):
        heading = tab.heading(index)
        is_mentioned = mentions(heading, use)
        goes_by_cells = use in ("role", "game") or is_yes_or_no(use, heading)
        if index in spoken_for or not (is_mentioned or goes_by_cells):
            continue
        cells = [answer_under(use, heading, row.cell(index)) for row in sample if row.cell(index)]
        understood = [cell for cell in cells if is_understood(use, cell)]
        is_mostly = 2 * len(understood) > len(cells)
        asks_which = use == "game" and re.match("(?i)which|what", heading)
        if is_mostly or (is_mentioned and (understood or (asks_which and cells))):
            found.append(index)
    return found


def _question(file: str, tab: Tab, use: str, likely: list[int], known_ones: list[int]) -> Doubt:
    if use == "group":
        likely_way = WayOut("group_by", tuple(str(index + 1) for index in likely))
        plain_way = WayOut("group_by", tuple(str(index + 1) for index in known_ones))
        ways_out = [likely_way, plain_way if known_ones else WayOut("columns", ("group=",))]
        likely = [index for index in likely if index not in known_ones]
    else:
        choices = [*(str(index + 1) for index in likely), ""]
        ways_out = [WayOut("columns", (f"{use}={choice}",)) for choice in choices]
    columns = " or ".join(describe(tab, index) for index in likely)
    advice = "say whether to use it" if len(likely) == 1 else "say which to use"
    return Doubt(f"{file}: {columns} may have the {USES[use]}; {advice}.", "columns", ways_out)


def describe(tab: Tab, index: int) -> str:
    """A column's heading or number, for a message."""
    return quoted(tab.heading(index)) if tab.heading(index) else f"column {index + 1}"


def reference(tab: Tab, index: int) -> str:
    """A way to name a column that holds in the next export too: by its heading, where it can."""
    return tab.heading(index) if _index_of(tab, tab.heading(index)) == index else f"#{index + 1}"


def _with_merged_columns(table: Worksheet, header: Row, indexes: Sequence[int]) -> list[int]:
    """Every column under these headings: "Name" may be merged over the first and the last name."""
    covered: list[int] = []
    for index in indexes:
        width = table.spans.get((header.number, index), 1)
        covered += range(index, index + min(width, MAX_COLUMNS))
    return list(dict.fromkeys(covered))


def is_column_number(column: str) -> bool:
    return bool(re.fullmatch("#?[0-9]{1,6}", column.strip()))


def column_number(column: str) -> int:
    return int(column.strip().removeprefix("#"))


def column_choices(row: Row) -> str:
    """The end of a message that asks for a column: "choose from 1 'Ann', 2 'major'"."""
    choices = [
        f"{n} {quoted(cell, _LONGEST_CHOICE)}" for n, cell in enumerate(row.cells, 1) if cell
    ]
    return f"choose from {first_few(choices, _MAX_CHOICES_SHOWN)}"


def _index_of(tab: Tab, column: str) -> int | None:
    """The column that the user named. A heading beats 1, but not #1."""
    if tab.header and column and not (column.startswith("#") and is_column_number(column)):
        for index, heading in enumerate(tab.header.cells):
            if normalized(heading) == normalized(column):
                return index
    if is_column_number(column):
        index = column_number(column) - 1
        if any(0 <= index < len(row.cells) for row in tab.sheet.rows):
            return index
    return None


def _indexes_by_meaning(header: Row) -> _IndexesByMeaning:
    indexes: _IndexesByMeaning = defaultdict(list)
    for index, heading in enumerate(header.cells):
        indexes[meaning_of(heading)].append(index)
    return indexes


def _name_columns(tab: Tab) -> list[int]:
    if all(len(row.cells) == 1 for row in tab.sheet.rows):
        return [0]
    return _guess_name_columns(tab.header, tab.body) if tab.header else []


def _guess_name_columns(header: Row, body: Sequence[Row]) -> list[int]:
    """The columns of the most trusted kind that there is, or [] if two are equally good."""
    indexes = _possible_name_columns(header, body)
    first = indexes[Meaning.FIRST_NAME]
    last = indexes[Meaning.LAST_NAME]
    if not (first and last):  # A bare "First" or "Last" counts only beside the other half.
        first = [index for index in first if not is_bare_first_or_last(header.cell(index))]
        last = [index for index in last if not is_bare_first_or_last(header.cell(index))]

    # "Name" is trusted more than "Nom" and "Nombre", which more often mean half of a name.
    headed_name = [n for n in indexes[Meaning.NAME] if normalized(header.cell(n)) == "name"]
    headed_name_or_nom = headed_name or indexes[Meaning.NAME]

    # Beside a first name, "Name" is the last name, and the other way round.
    has_one_half = (len(first) == 1 and not last) or (last and not first)
    if len(headed_name_or_nom) == 1 and has_one_half:
        # But some forms have "First name" as well as a whole "Name": Ann | Ann Lee. Under
        # "Nombre", two words may be two first names, so this is no sign there.
        if headed_name and _has_whole_names(body, headed_name[0]):
            return headed_name
        return first + headed_name_or_nom + last

    most_trusted_first = (
        headed_name,
        indexes[Meaning.COMMON_FULL_NAME] + indexes[Meaning.COMMON_PERSON],  # Your name; Player
        headed_name_or_nom,
        indexes[Meaning.FULL_NAME],  # Student name
        indexes[Meaning.PERSON],  # Guest
    )
    for whole_names in most_trusted_first:
        if len(whole_names) == 1:
            return whole_names
        if len(whole_names) > 1:
            return []

    # Two columns of last names are usual in Spanish. Two of first names may be two people.
    if len(first) > 1:
        return []
    if first or last:
        return first + last
    return indexes[Meaning.NICKNAME][:1]


def _possible_name_columns(header: Row, body: Sequence[Row]) -> _IndexesByMeaning:
    """Forms often have a column for names that nobody filled in, so the filled ones come first."""
    every = _indexes_by_meaning(header)
    filled: _IndexesByMeaning = defaultdict(list)
    for meaning in NAME_MEANINGS:
        for index in every[meaning]:
            if any(row.cell(index) for row in body):
                filled[meaning].append(index)
    return filled or every


def _has_whole_names(body: Sequence[Row], index: int) -> bool:
    """Whether every name in a column has two words or more."""
    return all(" " in row.cell(index) for row in body if row.cell(index))
