"""A game master's notes, read as dice of words. docs/tables.md lists the forms.

Wrong odds in silence are the one thing that must not happen, so whatever could mean other odds is
refused. A file is read in two steps: first its blocks, and then the tables among them.

    blocks      cuts a file into sections of lines, and marks its lists and its grids
    lists       finds the tables in lines of text
    grids       finds those in rows with columns
    finding     gives each its title, and says where its die may be named
    numbering   reads the numbers in front of entries, and gives the odds that they stand for
    markup      takes the words out of Markdown and of other tools' markup
    table       the way in: makes each table's dice, and says how it was read
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..dice.notation import LabelledDice


class RandomTable(NamedTuple):
    roll: LabelledDice
    summary: str


class Notes(NamedTuple):
    """The tables that were read, and a sentence for each file that has lists which were not."""

    tables: tuple[RandomTable, ...] = ()
    left_out: tuple[str, ...] = ()

    @property
    def rolls(self) -> list[LabelledDice]:
        return [table.roll for table in self.tables]

    @property
    def summary(self) -> list[str]:
        return [*(table.summary for table in self.tables), *self.left_out]


def all_of(files: Iterable[Notes]) -> Notes:
    joined = Notes()
    for tables, left_out in files:
        joined = Notes(joined.tables + tables, joined.left_out + left_out)
    return joined


def file_and_title(path: Path) -> tuple[Path, str]:
    """A file that really has a # in its name wins."""
    text = str(path)
    for end in [len(text), *(match.start() for match in re.finditer("#", text))]:
        with suppress(OSError):
            if Path(text[:end]).exists():
                return Path(text[:end]), text[end + 1 :]
    return path, ""
