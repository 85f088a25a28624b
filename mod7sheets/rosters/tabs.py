"""Chooses the tabs of a file that have the people. A text file is one tab.

Tabs are read together, as Saturday's and Sunday's are, if they have columns for the same uses and
neither is mostly a copy of the other. Otherwise the user is asked.
"""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from .. import limits
from ..errors import Doubt, Doubts, InputError, WayOut, blank, one_of, quoted
from ..inputs import check_size, read_text
from ..rows.row import WORKBOOK_SIGNATURES, Row, Worksheet, check_has_rows, row_error
from . import words
from .answers import known_value, says_not_coming
from .columns import column_number, is_column_number, uses_of
from .header import (
    MAX_TITLE_ROWS,
    Tab,
    is_header_of_numbered_columns,
    tab_with_header,
    text_with_header,
)
from .headings import is_numbered_person, is_one_of, normalized
from .name_columns import find_name_columns
from .roster import NOTHING, Roster

_MOST_TABS = 100  # with names on them
_MOST_WORDS_OF_MEANING = 4  # in a tab's name, as in "on the waiting list"


class TabName(NamedTuple):
    """What a tab's name says of everyone on it. Each part is "" if it says nothing of that.

    Attributes:
        whole: The name itself, if the file has other tabs with people.
        group: What leads their group, as "Sunday" does in "Sunday, Table 2".
        status, role: An answer that they all have given, such as "Waiting list" or "gm".
    """

    whole: str = ""
    group: str = ""
    status: str = ""
    role: str = ""


class Tabs(NamedTuple):
    """The tabs of a file.

    Attributes:
        chosen: Those to read. `names` has what the name of each says.
        all_names: The names of all that are not empty.
        is_in_doubt: Whether the user is being asked which to read.
        to_remember: If the user has chosen, whether each tab with names on it is read.
    """

    chosen: list[Tab]
    names: list[TabName]
    all_names: list[str]
    is_in_doubt: bool
    to_remember: dict[str, bool]


def read_tabs(roster: Roster, doubts: Doubts) -> Tabs:
    """Open a file and choose its tabs.

    If that is in doubt, note it, and read all that may count.
    """
    check_size(roster.file.name, len(roster.file.content), limits.ROSTER_BYTES)
    check_has_rows(roster.file)
    every = _all_tabs(roster, roster.columns.get("name", ()))
    if "name" not in roster.columns and not any(tab.header for tab in every):
        every = _as_remembered(roster) or every
    if not every:
        raise InputError(f"{roster.file.name} has no names in it; choose another file.", "roster")
    with_names = _tabs_with_names(every)
    if len(with_names) > _MOST_TABS:
        message = f"{roster.file.name} has more than {_MOST_TABS} tabs of names; split it up."
        raise InputError(message, "roster")

    to_remember = {}
    is_in_doubt = False
    if chosen := _tabs_that_user_names(roster, every, with_names):
        to_remember = {tab.sheet.name: tab in chosen for tab in [*with_names, *chosen]}
    else:
        chosen = [tab for tab in with_names if tab.body and not _lists_absentees(tab)]
        chosen = chosen or with_names[:1]
        if not all(_go_together(*pair) for pair in combinations(chosen, 2)):
            doubts.append(_question_about_tabs(roster.file.name, chosen))
            chosen = [tab for tab in chosen if tab.header] or chosen[:1]
            is_in_doubt = True
    names = [_read_tab_name(tab, chosen, with_names) for tab in chosen]

    if roster.header_row is None:
        chosen = [_with_header_checked(roster, tab, doubts) for tab in chosen]
    else:
        headers = [row for row in chosen[0].sheet.rows if row.number == roster.header_row]
        chosen[0] = Tab(chosen[0].sheet, headers[0] if headers else None)
    return Tabs(chosen, names, [tab.sheet.name for tab in every], is_in_doubt, to_remember)


def _tabs_with_names(tabs: Sequence[Tab]) -> list[Tab]:
    """Return the tabs that have a header, and any with no header but just as many columns."""
    widths = {len(tab.top_row.filled_cells()) for tab in tabs if tab.header}
    if not widths:
        return list(tabs)
    return [tab for tab in tabs if tab.header or len(tab.top_row.filled_cells()) in widths - {1}]


def _all_tabs(roster: Roster, name_columns: Sequence[str]) -> list[Tab]:
    """Return every tab that is not empty.

    Its header is the row with these columns, if it has any.
    """
    wanted = [column for column in name_columns if not is_column_number(column)]
    if roster.file.content.startswith(WORKBOOK_SIGNATURES):
        from ..rows.workbook import read_workbook  # It is slow to load, and text does not need it.

        sheets = read_workbook(roster.file)
        remembered = roster.remembered.columns.get("name", ())
        wanted = wanted or [column for column in remembered if not is_column_number(column)]
        return [tab_with_header(one if name_columns else _narrowed(one), wanted) for one in sheets]
    has_columns = bool(name_columns or roster.header_row or any(roster.columns.values()))
    tab = text_with_header(roster.file.name, read_text(roster.file).text, wanted, has_columns)
    return [tab] if tab.sheet.rows else []


def _as_remembered(roster: Roster) -> list[Tab]:
    """Return the tabs, read with the last export's columns of names, if this one has them too."""
    names = roster.remembered.columns.get("name")
    tabs = _all_tabs(roster, names) if names else []
    if names and all(map(is_column_number, names)):  # They are no reason to split "Smith, Jo".
        return [tab for tab in tabs if all(len(row.cells) > 1 for row in tab.sheet.rows)]
    return tabs if any(tab.header for tab in tabs) else []


def _narrowed(sheet: Worksheet) -> Worksheet:
    """Return a sheet that uses only one column as a plain list, whichever column that is."""
    used = {index for row in sheet.rows for index, cell in enumerate(row.cells) if cell}
    if len(used) > 1:
        return sheet
    return sheet._replace(rows=[Row(row.number, row.filled_cells()) for row in sheet.rows])


def _tabs_that_user_names(
    roster: Roster, every: Sequence[Tab], with_names: Sequence[Tab]
) -> list[Tab]:
    """Return the tabs that the user names, or [] if they have not said.

    What they said of an earlier export holds as long as no new tab with names has come.
    """
    by_name = {normalized(tab.sheet.name): tab for tab in every}
    named = [name for name in roster.tabs if name != NOTHING or name in by_name]
    for name in named:
        if normalized(name) not in by_name:
            names = tuple(tab.sheet.name for tab in every if tab.sheet.name)
            advice = "choose one that it has" if names else "only a workbook has tabs"
            ways_out = [one_of("tabs", names)] if names else []
            raise InputError(
                f"{roster.file.name} has no tab {quoted(name)}; {advice}.", "tabs", ways_out
            )
    if named:
        return [by_name[name] for name in dict.fromkeys(map(normalized, named))]
    earlier = roster.remembered.tabs
    if all(tab.sheet.name in earlier for tab in with_names):
        return [tab for tab in every if earlier.get(tab.sheet.name)]
    return []


def _question_about_tabs(file: str, tabs: Sequence[Tab]) -> Doubt:
    names = tuple(tab.sheet.name for tab in tabs)
    return Doubt(
        f"{file} has names on the tabs {', '.join(map(quoted, names))}, with other columns or with "
        "mostly the same rows; say which of them have people who need sheets.",
        "tabs",
        [WayOut("tabs", tuple(blank([name, NOTHING]) for name in names), names)],
    )


def _go_together(one: Tab, other: Tab) -> bool:
    """Return whether two tabs have columns for the same uses, and neither is mostly a copy."""
    if not (one.header and other.header):
        return False
    # Often only the game masters' tab says which game is played.
    roles = {_split_off_role(one.sheet.name)[0], _split_off_role(other.sheet.name)[0]}
    other_uses = (uses_of(one) ^ uses_of(other)) - (
        {"game"} if roles == {"gm", "player"} else set()
    )
    if other_uses and one.header.words() != other.header.words():
        return False
    shared_headings = one.header.words() & other.header.words()

    def rows_of(tab: Tab) -> set[frozenset[str]]:
        shared = [
            index for index in tab.columns if tab.heading(index).casefold() in shared_headings
        ]
        return {frozenset(row.cell(index).casefold() for index in shared) for row in tab.body}

    rows, other_rows = rows_of(one), rows_of(other)
    return not shared_headings or 2 * len(rows & other_rows) <= min(len(rows), len(other_rows))


def _lists_absentees(tab: Tab) -> bool:
    return says_not_coming(tab.sheet.name)


def _read_tab_name(tab: Tab, chosen: Sequence[Tab], with_names: Sequence[Tab]) -> TabName:
    """Read a tab's name like a cell: "Waiting list" is a status, and "Sunday GMs" has a role."""
    name = tab.sheet.name
    others = [one for one in with_names if one is not tab and not _lists_absentees(one)]
    if _lists_absentees(tab):
        is_chosen_alone = all(map(_lists_absentees, chosen))  # Then its people are wanted.
        return TabName(name, status="" if is_chosen_alone else name)
    role, rest = _split_off_role(name)
    if len(chosen) == 1 and not any(_go_together(tab, other) for other in others):
        return TabName(role=role)
    means_nothing = is_one_of(rest.rstrip("0123456789 "), words.UNNAMED_TAB, words.COMING)
    return TabName(name, group="" if means_nothing else rest, role=role)


def _split_off_role(name: str) -> tuple[str, str]:
    """Return the role that a tab's name begins or ends with, or else "", and the rest of it."""
    parts = name.replace("-", " - ").split()
    found = []
    for length in range(1, min(len(parts), _MOST_WORDS_OF_MEANING) + 1):
        for ends, rest in (parts[:length], parts[length:]), (parts[-length:], parts[:-length]):
            singular = " ".join(ends).removesuffix("s").removesuffix("S")
            if is_one_of(singular, words.GAME_MASTER, words.PLAYER):
                role = "gm" if is_one_of(singular, words.GAME_MASTER) else "player"
                found.append((role, " ".join(rest).strip(" -")))
    if len({role for role, _ in found}) != 1:  # "Players and GMs" has no role.
        return "", name
    return found[-1]


def _with_header_checked(roster: Roster, tab: Tab, doubts: Doubts) -> Tab:
    """Return the tab with the header that fits the user's columns, and note any doubt about it."""
    names = roster.columns.get("name", ())
    file = roster.file.name
    _check_one_person_in_a_row(file, tab, is_named=bool(names))
    if names and all(map(is_column_number, names)):
        return _with_header_for_numbers(roster, tab, doubts)
    if tab.header and not names and _has_people_above(tab.sheet, tab.header):
        message = (
            f"{file}, row {tab.header.number} looks like headings, but the rows above it look like "
            "people; delete that row or, if they are a title, put an empty row under them."
        )
        doubts.append(Doubt(message, "roster"))
    return tab


def _check_one_person_in_a_row(file: str, tab: Tab, is_named: bool) -> None:
    """Refuse a sheet with a row for each table, and columns such as Player 1 and Player 2."""
    # Where a column of names was found unaided, Player 1 and Player 2 are other data.
    if not is_named and tab.header and find_name_columns(tab):
        return
    for row in tab.sheet.rows[:MAX_TITLE_ROWS]:
        cells = row.cells if len(row.cells) > 1 else re.split(r"[,;\t]", row.cell(0))
        if sum(map(is_numbered_person, cells)) > 1:
            problem = (
                "several people share a row here, but each person needs a row of their own, under "
                "headings such as Name, Table and Role."
            )
            raise row_error(file, row.number, problem)


def _with_header_for_numbers(roster: Roster, tab: Tab, doubts: Doubts) -> Tab:
    """Return a tab whose names the user has given by number, with its top row as header or not."""
    names = roster.columns["name"]
    top, numbers = tab.top_row, list(map(column_number, names))
    named_columns = [column for columns in roster.columns.values() for column in columns]
    names_a_heading = not all(map(is_column_number, named_columns))
    if names_a_heading or is_header_of_numbered_columns(top, numbers):
        return Tab(tab.sheet, top)
    is_person = any(re.search("[0-9@]", cell) or known_value("role", cell) for cell in top.cells)
    if not (is_person or len(top.cells) == 1 or names[0].startswith("#")):
        cells = [top.cell(number - 1) for number in numbers]
        message = (
            f"{roster.file.name}, row {top.number}: {quoted(' '.join(cells))} may be a heading or "
            "a person; say which."
        )
        choices = [
            (f"{cell} for a heading", f"#{number} for a person")
            for cell, number in zip(cells, numbers, strict=True)
        ]
        way_out = WayOut("name_column", tuple(map(blank, choices)), choices[0])
        doubts.append(Doubt(message, "name_column", [way_out]))
    return Tab(tab.sheet, None)


def _has_people_above(sheet: Worksheet, header: Row) -> bool:
    """Return whether the rows that touch a header from above look like people, and no title."""
    above = [row for row in sheet.rows[: header.number] if row.number < header.number]
    if not above or above[-1].number < header.number - 1:
        return False
    width = len(header.filled_cells())
    if width == 1:  # The title of a plain list seldom has more than one line.
        return len(above) > 1

    def squeezed(row: Row) -> set[str]:
        return {word.replace(" ", "") for word in row.words()}

    has_headings_too = squeezed(above[-1]) & squeezed(header)  # StartDate above Start Date
    is_as_wide = len(above[-1].filled_cells()) >= width
    return is_as_wide and not has_headings_too and ", " not in above[-1].line
