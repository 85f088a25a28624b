"""Which tabs of a file have the people. A text file is one tab.

Tabs with the same headings are all read, as Saturday's and Sunday's are. If another tab has names
too, or one row stands on two tabs, the user is asked.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import limits
from ..errors import Doubt, Doubts, InputError, WayOut, quoted
from ..inputs import check_size, read_text
from ..rows.row import WORKBOOK_SIGNATURES, Row, Worksheet, check_has_rows
from .answers import known
from .columns import column_number, is_column_number
from .header import Tab, is_header_of_numbered_columns, text_with_header, with_header
from .headings import normalized
from .roster import Roster


class Tabs(NamedTuple):
    """`are_groups` is whether a tab's name leads its people's groups: 'Sunday, Table 2'."""

    chosen: list[Tab]
    names: list[str]  # of all that are not empty
    are_groups: bool
    to_remember: dict[str, bool]


def read_tabs(roster: Roster, doubts: Doubts) -> Tabs:
    check_size(roster.file.name, len(roster.file.content), limits.ROSTER_BYTES)
    check_has_rows(roster.file)
    every = _all_tabs(roster, roster.columns.get("name", ()))
    if "name" not in roster.columns and not any(tab.header for tab in every):
        every = _as_remembered(roster) or every
    if not every:
        raise InputError(f"{roster.file.name} has no names in it; choose another file.", "roster")

    with_names = [tab for tab in every if tab.header] or every
    chosen = _named_tabs(roster, every, with_names)
    to_remember = {tab.sheet.name: tab in chosen for tab in [*with_names, *chosen] if chosen}
    chosen = chosen or _likely_tabs(roster.file.name, with_names, doubts)
    first = chosen[0]
    are_groups = len(chosen) > 1 or any(_are_siblings(first, tab) for tab in with_names)
    if roster.header_row is None:
        chosen = [_confirmed(roster, tab, doubts) for tab in chosen]
    else:
        headers = [row for row in first.sheet.rows if row.number == roster.header_row]
        chosen[0] = Tab(first.sheet, headers[0] if headers else None)
    return Tabs(chosen, [tab.sheet.name for tab in every], are_groups, to_remember)


def _all_tabs(roster: Roster, name_columns: Sequence[str]) -> list[Tab]:
    wanted = [column for column in name_columns if not is_column_number(column)]
    if roster.file.content.startswith(WORKBOOK_SIGNATURES):
        from ..rows.workbook import read_workbook  # It is slow to load, and text does not need it.

        sheets = read_workbook(roster.file)
        return [with_header(one if name_columns else _narrowed(one), wanted) for one in sheets]
    is_laid_out = roster.columns and roster.header_row is not None
    has_columns = bool(name_columns or is_laid_out or any(roster.columns.values()))
    tab = text_with_header(roster.file.name, read_text(roster.file)[0], wanted, has_columns)
    return [tab] if tab.sheet.rows else []


def _as_remembered(roster: Roster) -> list[Tab]:
    """The tabs, read with the last export's columns of names, if this one has them too."""
    names = roster.remembered.columns.get("name")
    tabs = _all_tabs(roster, names) if names else []
    if names and all(map(is_column_number, names)):  # They are no reason to split "Smith, Jo".
        return [tab for tab in tabs if all(len(row.cells) > 1 for row in tab.sheet.rows)]
    return tabs if any(tab.header for tab in tabs) else []


def _narrowed(sheet: Worksheet) -> Worksheet:
    """A sheet that uses only one column is a plain list of names, whichever column that is."""
    used = {index for row in sheet.rows for index, cell in enumerate(row.cells) if cell}
    if len(used) > 1:
        return sheet
    return sheet._replace(rows=[Row(row.number, row.filled_cells()) for row in sheet.rows])


def _named_tabs(roster: Roster, every: Sequence[Tab], with_names: Sequence[Tab]) -> list[Tab]:
    """Those that the user names, or named before if no tab with names has come since."""
    by_name = {normalized(tab.sheet.name): tab for tab in every}
    for name in roster.tabs:
        if normalized(name) not in by_name:
            ways_out = [WayOut("tabs", (tab.sheet.name,)) for tab in every if tab.sheet.name]
            advice = "choose one that it has" if ways_out else "only a workbook has tabs"
            message = f"{roster.file.name} has no tab {quoted(name)}; {advice}."
            raise InputError(message, "tabs", ways_out)
    if roster.tabs:
        return [by_name[name] for name in dict.fromkeys(map(normalized, roster.tabs))]
    earlier = roster.remembered.tabs
    if all(tab.sheet.name in earlier for tab in with_names):
        return [tab for tab in every if earlier.get(tab.sheet.name)]
    return []


def _likely_tabs(file: str, with_names: Sequence[Tab], doubts: Doubts) -> list[Tab]:
    first, *others = [tab for tab in with_names if tab.body] or with_names[:1]
    chosen = [first]
    for tab in others:
        if all(_are_siblings(one, tab) for one in chosen):
            chosen.append(tab)
    if len(chosen) <= len(others):
        names = [tab.sheet.name for tab in (first, *others)]
        message = (
            f"{file} has names on the tabs {', '.join(map(quoted, names))}, with other headings "
            "or with the same rows; say which tabs have the people."
        )
        choices = dict.fromkeys([tuple(tab.sheet.name for tab in chosen), tuple(names)])
        doubts.append(Doubt(message, "tabs", [WayOut("tabs", choice) for choice in choices]))
    return chosen


def _are_siblings(one: Tab, other: Tab) -> bool:
    """Whether two tabs have the same headings, and no row in common."""
    if one is other or not one.header or one.header.words() != other.top_row.words():
        return False
    return set(map(Row.words, one.body)).isdisjoint(map(Row.words, other.body))


def _confirmed(roster: Roster, tab: Tab, doubts: Doubts) -> Tab:
    """The tab, once its header agrees with the columns that were named and the rows above it."""
    names = roster.columns.get("name", ())
    where = f"{roster.file.name}, row {tab.top_row.number}"
    if names and all(map(is_column_number, names)):
        top, numbers = tab.top_row, list(map(column_number, names))
        has_heading = not all(is_column_number(c) for own in roster.columns.values() for c in own)
        if has_heading or is_header_of_numbered_columns(top, numbers):
            return Tab(tab.sheet, top)
        is_data = any(re.search("[0-9@]", cell) or known("role", cell) for cell in top.cells)
        if not (is_data or len(top.cells) == 1 or names[0].startswith("#")):
            cells = tuple(top.cell(number - 1) for number in numbers)
            message = (
                f"{where}: {quoted(' '.join(cells))} may be a heading or a person; give the "
                "column by that heading or, for a person, by its number with a #."
            )
            as_person = tuple(f"#{number}" for number in numbers)
            ways_out = [WayOut("name_column", cells), WayOut("name_column", as_person)]
            doubts.append(Doubt(message, "name_column", ways_out))
        return Tab(tab.sheet, None)
    if tab.header and not names and _has_people_above(tab.sheet, tab.header):
        message = (
            f"{where} looks like headings, but the rows above it look like people; delete that "
            "row or, if they are a title, put an empty row under them."
        )
        doubts.append(Doubt(message, "roster"))
    return tab


def _has_people_above(sheet: Worksheet, header: Row) -> bool:
    above = [row for row in sheet.rows[: header.number] if row.number < header.number]
    if not above or above[-1].number < header.number - 1:
        return False
    width = len(header.filled_cells())
    if width == 1:  # The title of a plain list seldom has more than one line.
        return len(above) > 1
    return ", " not in above[-1].line and len(above[-1].filled_cells()) >= width
