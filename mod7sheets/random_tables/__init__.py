"""Reads the random tables in a game master's notes. docs/tables.md lists the forms.

Wrong odds in silence are the one thing that must not happen. So a block of text is a table only if
something says so, and a table that could mean other odds is refused.

Start with `table`, which is the way in. A file passes through these modules in turn:

    sections       cuts it into lines under headings, and marks bullets and cells
    lists, grids   find the blocks in those lines: whatever has entries
    surroundings   gathers the lines around each block, and the dice that they name
    choosing       decides which blocks are tables
    titles         decides what each is called
    odds           works out each entry's weight from its numbers and its die
    modifiers      deals with "2d6 + CHA", and refuses "roll twice and take the highest"
    faces          writes each entry as it is printed

`finding` runs the steps up to the titles. `block`, `numbering`, `vocabulary` and `markup` hold
what the others share. This file has only the results, so that importing it is quick.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..dice.notation import LabelledDice
from ..errors import quoted
from ..figures import first_few

MOST_NAMED = 20  # titles in one message


class RandomTable(NamedTuple):
    """A table that is ready to roll, with a sentence that says how it was read."""

    roll: LabelledDice
    summary: str


class BlockName(NamedTuple):
    file: str
    title: str


class Notes(NamedTuple):
    """What was read from one or more files of notes.

    Attributes:
        tables: The tables to print.
        taken: The blocks that those tables came from.
        left_out: The blocks that nothing marked as tables.
    """

    tables: tuple[RandomTable, ...] = ()
    taken: tuple[BlockName, ...] = ()
    left_out: tuple[BlockName, ...] = ()

    @property
    def rolls(self) -> list[LabelledDice]:
        return [table.roll for table in self.tables]

    @property
    def summary(self) -> list[str]:
        return [*(table.summary for table in self.tables), *self.lines_on_left_out]

    @property
    def lines_on_left_out(self) -> list[str]:
        """A line for each file in which something was left out."""
        lines = []
        for file, blocks in groupby(self.left_out, lambda block: block.file):
            titles = first_few([quoted(block.title) for block in blocks], MOST_NAMED)
            lines.append(
                f"Left out, since nothing says that you roll on it: {titles}. To print one all the "
                f'same, give it by its title, as "{file}#TITLE".'
            )
        return lines


def all_of(files: Iterable[Notes]) -> Notes:
    """Join the notes of several files. A block that one of them took is not left out."""
    tables: list[RandomTable] = []
    taken: list[BlockName] = []
    left_out: list[BlockName] = []
    for notes in files:
        tables += notes.tables
        taken += notes.taken
        left_out += notes.left_out
    never_taken = [block for block in dict.fromkeys(left_out) if block not in taken]
    return Notes(tuple(tables), tuple(taken), tuple(never_taken))


def file_and_title(path: Path) -> tuple[Path, str]:
    """Split `notes.md#Weather` into the file and the title, which is "" if there is none.

    A file that really has a # in its name is taken whole.
    """
    text = str(path)
    for end in [len(text), *(match.start() for match in re.finditer("#", text))]:
        with suppress(OSError):
            if Path(text[:end]).exists():
                return Path(text[:end]), text[end + 1 :]
    return path, ""
