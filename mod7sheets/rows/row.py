"""Rows of cells: the one form that text files and workbooks both take.

Every cell is tidied text, and empty rows are left out. Each row keeps the number that a
spreadsheet shows for it, so that a message can point to it.
"""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ..errors import Field, InputError
from ..inputs import File

MAX_ROWS = 100_000
MAX_COLUMNS = 1000
# The first bytes of a workbook: a zip for .xlsx and .ods, and a compound file for .xls.
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")

# Files that are given by mistake. A zip lists its members' names in plain bytes.
_OTHER_FILES = {
    "a pack": rb'PK.*manifest\.json|(\xef\xbb\xbf)?\{\s*"format"',
    "a PDF": rb"%PDF",
    "a picture": rb"\x89PNG|\xff\xd8\xff|GIF8|RIFF....WEBP|....ftyp",
    "a document": rb"PK.*(word/document\.xml|opendocument\.text)|\xd0\xcf.*W\0o\0r\0d\0D\0o\0c",
}
_WHERE_IT_BELONGS = {
    "a pack": "open it as your pack, and then add to it",
    "a PDF": "open one that you made as your pack, or check one that was sent back; from any "
    "other, copy the text",
    "a picture": "use the spreadsheet or the text that it shows",
    "a document": "copy its text, or save it as plain text",
}

# What pasting leaves behind: soft hyphens, zero-width spaces and direction marks. The zero-width
# joiner and non-joiner are not here, since Persian and Indian names are spelt with them.
_INVISIBLE = re.compile("[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")
_SPACES = re.compile("[ \t\r\n\xa0\u2000-\u200a\u202f]+")


class Row(NamedTuple):
    number: int  # from 1, as a spreadsheet shows it
    cells: Sequence[str]
    line: str = ""  # in a text file, the row as it was typed

    def cell(self, index: int) -> str:
        """Return the cell at `index`, or "" if the row is too short."""
        return self.cells[index] if index < len(self.cells) else ""

    def filled_cells(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def words(self) -> frozenset[str]:
        """For comparing rows, whatever their letter case and the order of their columns."""
        return frozenset(cell.casefold() for cell in self.cells if cell)


class Worksheet(NamedTuple):
    """One way to read a file: a sheet of a workbook, or text split at one delimiter.

    `fault` is the error that cut the rows short, if any. It is kept and not raised, since text is
    tried with several delimiters, and only a fault in the chosen reading matters.
    """

    rows: Sequence[Row]
    name: str = ""
    delimiter: str = ""
    fault: InputError | None = None
    # For a cell that is merged with those to its right: by its row's number and index, how many.
    spans: Mapping[tuple[int, int], int] = {}

    @property
    def top_row(self) -> Row:
        """The first row below any title, which has only one cell."""
        return next((row for row in self.rows if len(row.filled_cells()) > 1), self.rows[0])

    def rows_below(self, header: Row | None) -> list[Row]:
        """The rows below the header, or all of them if there is none."""
        return [row for row in self.rows if header is None or row.number > header.number]


def tidy(text: str) -> str:
    """The text without invisible characters, on one line and with single spaces."""
    visible = _INVISIBLE.sub("", text)
    return _SPACES.sub(" ", visible).strip()


def check_has_rows(file: File) -> None:
    for kind, start in _OTHER_FILES.items():
        if re.match(start, file.content, re.DOTALL):
            message = f"{file.name} is {kind}, not a list or a table; {_WHERE_IT_BELONGS[kind]}."
            raise InputError(message, "roster")


def row_error(file: str, number: int, problem: str, field: Field = "roster") -> InputError:
    return InputError(f"{file}, row {number}: {problem}", field)


def too_large(file: str) -> InputError:
    return InputError(
        f"{file} is far too large; copy just the rows that you need to a new file.", "roster"
    )
