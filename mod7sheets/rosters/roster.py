"""A sign-up sheet, and what the user has said about it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from ..errors import InputError, quoted
from ..inputs import File
from ..sheets.members import RosterChoices

# What a column can be used for, and what a message calls its cells.
USES = {
    "name": "names",
    "group": "tables",
    "status": "status",
    "role": "roles",
    "game": "games",
    "dice": "dice",
    "count": "count of sheets",
    "template": "layouts",
    "lang": "languages",
    "blind": "blind sheets",
}
# Names and groups are joined from their columns. Any one column can cancel someone, or make them a
# game master. Every other use has one column at most.
USES_WITH_SEVERAL_COLUMNS = "name", "group", "status", "role"

NOTHING = "nothing"  # A gap in a way out can be filled with this, to leave that part out.


class Roster(NamedTuple):
    """A sign-up sheet, and the user's answers to any questions about it.

    Attributes:
        columns: By use, the headings of its columns, or their numbers from 1. An empty list says
            that no column has that use.
        tabs: The names of the tabs to read. Without any, they are chosen.
        meanings: Pairs of a cell's text and what is to be read in its place.
        header_row: The first tab's row of headings, or 0 for none. Without it, it is looked for.
        remembered: What was said of an earlier export. It counts wherever it fits this one.
    """

    file: File
    columns: Mapping[str, Sequence[str]] = {}
    tabs: Sequence[str] = ()
    meanings: Sequence[tuple[str, str]] = ()
    header_row: int | None = None
    remembered: RosterChoices = RosterChoices()


def columns_by_use(pairs: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    """Return each use's columns, from pairs such as ('role', '2'), or ('role', '') for none."""
    columns: dict[str, list[str]] = {}
    for typed, column in pairs:
        use = typed.strip().lower()
        if use not in USES:
            message = f"A column cannot mean {quoted(typed)}; use {', '.join(USES)}."
            raise InputError(message, "columns")
        earlier = columns.get(use, []) if use in USES_WITH_SEVERAL_COLUMNS else []
        columns[use] = [*earlier, column] if column.strip() else earlier
    return columns
