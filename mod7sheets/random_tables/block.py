"""A block: a list or a grid in the notes, with its entries. It may or may not be a random table."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

NUMBER = "[0-9]{1,5}"


class Entry(NamedTuple):
    """One result of a table, such as the line `3-5. Rain`.

    Attributes:
        line: The number of its first line in the file.
        cells: Its words: one text in a list, and one for each column of words in a grid.
        numbers: The results of the die that give it, as they were written, or "" if it has none.
        weight: How many throws of the die give it.
        mark: What stands between the numbers and the words, such as a full stop.
    """

    line: int
    cells: tuple[str, ...]
    numbers: str = ""
    weight: int = 1
    mark: str = ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def first(self) -> int:
        """The first of its numbers, as it was written."""
        return int(re.findall(NUMBER, self.numbers)[0])

    @property
    def last(self) -> int:
        """The last of its numbers, as it was written."""
        return int(re.findall(NUMBER, self.numbers)[-1])

    @property
    def is_range(self) -> bool:
        """Whether its numbers are more than one plain number, as in 3-5, 4,5 or 11+."""
        return bool(self.numbers) and not self.numbers.isdigit()


class TableError(Exception):
    """What is wrong at a line, and the way out. The line is 0 if it concerns the whole table.

    `table` turns it into an InputError, with the file and the title in front.
    """

    def __init__(self, line: int, problem: str) -> None:
        self.line = line
        self.problem = problem


class Shape(Enum):
    """How a block is written."""

    PLAIN_LINES = auto()  # a line for each entry, with nothing in front
    BULLETS = auto()
    NUMBERED_LINES = auto()
    ONE_COLUMN = auto()  # a grid that has a single column
    GRID = auto()  # with | between its cells, as in Markdown
    SPREADSHEET = auto()  # a grid from a CSV file or a workbook, or with tabs between its cells


@dataclass
class Block:
    """A list or a grid, on the lines from `start` to `end`.

    Attributes:
        has_weights: Whether its entries' weights come from a column of weights or chances.
        number_heading: In a grid, the heading of its column of numbers, such as d6 or Level.
        word_headings: In a grid, the heading above each of an entry's cells.
        own_title: In a grid that holds several tables, the heading that is this one's alone.
        is_one_of_several_dice: Whether its grid has several columns of ranges for the same words,
            each of which fits a usual die.
        error: The first thing that is wrong with it. It is raised only if the block is printed.
    """

    shape: Shape
    start: int
    end: int
    entries: list[Entry] = field(default_factory=list)
    has_weights: bool = False
    number_heading: str = ""
    word_headings: Sequence[str] = ()
    own_title: str = ""
    is_one_of_several_dice: bool = False
    error: TableError | None = None

    @property
    def is_grid(self) -> bool:
        return self.shape in (Shape.GRID, Shape.SPREADSHEET, Shape.ONE_COLUMN)

    @property
    def is_numbered(self) -> bool:
        return bool(self.entries and self.entries[0].numbers)

    @property
    def has_odds(self) -> bool:
        """Whether its entries say how likely they are, by numbers or by weights."""
        return self.is_numbered or self.has_weights

    def note_error(self, line: int, problem: str) -> None:
        """Keep an error for later, unless the block has one already."""
        self.error = self.error or TableError(line, problem)
