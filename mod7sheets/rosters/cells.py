"""Rows of cells: the one form that text files and workbooks both take."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import InputError

MAX_ROWS = 100_000
MAX_COLUMNS = 1000
# What pasting leaves behind: soft hyphens, zero-width spaces, direction marks. Not the joiners.
_INVISIBLE = re.compile("[\xad\u061c\u180e\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f\ufeff]")


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: Sequence[str]
    line: str = ""  # in a text file, as it was typed

    def cell(self, index: int | None) -> str:
        return self.cells[index] if index is not None and index < len(self.cells) else ""


class Worksheet(NamedTuple):
    """One reading of a file: a workbook's sheet, or text split at one delimiter.

    `fault` is what ended the rows early, if this reading turns out to be the right one.
    """

    rows: Sequence[Row]
    sheet: str = ""
    delimiter: str = ""
    fault: InputError | None = None


def tidy(text: str) -> str:
    """Without invisible characters, and on one line with single spaces."""
    return re.sub("[ \t\r\n\xa0\u2000-\u200a\u202f]+", " ", _INVISIBLE.sub("", text)).strip()


def row_error(file: str, number: int, problem: str, field: str = "roster") -> InputError:
    return InputError(f"{file}, row {number}: {problem}", field)


def too_large(file: str) -> InputError:
    return InputError(
        f"{file} is far too large for a roster; copy just the names to a new file.", "roster"
    )
