"""Says in a few lines how a sign-up sheet was read, so that its organiser can spot a mistake."""

from collections import Counter
from collections.abc import Sequence

from ..errors import quoted
from ..figures import counted, first_few
from ..sheets.styles.game import describe_game_names
from .columns import ColumnsOfFile
from .people import PersonRow, Skipped
from .roster import USES
from .tabs import Tabs

_MOST_ROWS_LISTED = 5
_MOST_COLUMNS_LISTED = 12


def describe_reading(
    file: str, rows: Sequence[PersonRow], tabs: Tabs, columns: ColumnsOfFile
) -> list[str]:
    """Return the summary's lines on the rows, the columns, the tabs and the games."""
    coming = [row for row in rows if not row.skipped]
    lines = [_account_for_rows(file, rows)]
    if len(coming) > 1:
        lines.append(f"The first is {coming[0].name}, and the last is {coming[-1].name}.")
    if nameless := [row for row in rows if row.skipped is Skipped.NO_NAME]:
        lines.append(f"Passed over, since there is no name: {list_rows(nameless)}.")
    lines += _describe_columns(tabs, columns)
    if len(tabs.all_names) > 1:
        read = [tab.sheet.name for tab in tabs.chosen]
        names = [quoted(name) + ("" if name in read else " (not read)") for name in tabs.all_names]
        lines.append(f"Tabs: {', '.join(names)}.")
    without_group = sum(not row.group for row in coming)
    if 0 < without_group < len(coming):
        lines.append(f"With no table, and last in the stack: {without_group:,}.")
    return lines + describe_game_names(row.answers.get("game", "") for row in coming)


def _account_for_rows(file: str, rows: Sequence[PersonRow]) -> str:
    """Return a line such as 'Read 6 rows from a.csv: 4 people (1 game master), 2 repeated.'"""
    coming = [row for row in rows if not row.skipped]
    people = {(row.name, row.group) for row in coming}
    game_masters = {(row.name, row.group) for row in coming if row.answers.get("role") == "gm"}
    parts = ["1 person" if len(people) == 1 else f"{len(people):,} people"]
    if game_masters:
        parts[0] += f" ({counted(len(game_masters), 'game master')})"
    if len(coming) > len(people):
        parts.append(f"{len(coming) - len(people):,} more for the same people")
    skipped = Counter(row.skipped for row in rows)
    parts += [f"{skipped[reason]:,} {reason.value}" for reason in Skipped if skipped[reason]]
    return f"Read {counted(len(rows), 'row')} from {file}: {', '.join(parts)}."


def _describe_columns(tabs: Tabs, columns: ColumnsOfFile) -> list[str]:
    """Return a line on the columns that were used, and one on the others, unless it is a list."""
    if not any(tab.header or len(tab.columns) > 1 for tab in tabs.chosen):
        return []
    used: dict[str, list[str]] = {}
    unused = []
    for tab, own in zip(tabs.chosen, columns.of_tabs, strict=True):
        for use, indexes in own.by_use.items():
            used.setdefault(use, []).extend(map(tab.describe, indexes))
        taken = {index for indexes in own.by_use.values() for index in indexes}
        unused += [
            tab.describe(one) for one in tab.columns if one not in taken and tab.heading(one)
        ]
    uses = [
        f"{' + '.join(dict.fromkeys(names))} for the {USES[use]}"
        for use, names in used.items()
        if names
    ]
    lines = [f"Columns: {', '.join(uses)}."]
    used_on_any_tab = {name for names in used.values() for name in names}
    if never_used := [name for name in dict.fromkeys(unused) if name not in used_on_any_tab]:
        lines.append(f"Not used: {first_few(never_used, _MOST_COLUMNS_LISTED)}.")
    return lines


def list_rows(rows: Sequence[PersonRow]) -> str:
    """Return 'row 2', 'rows 2 and 3' or 'rows 2, 3, 4, 5, 6 and 295 more'."""
    listed = first_few([row.place for row in rows], _MOST_ROWS_LISTED)
    if len(rows) <= _MOST_ROWS_LISTED:
        listed = " and ".join(listed.rsplit(", ", 1))
    return f"{'rows' if len(rows) > 1 else 'row'} {listed}"
