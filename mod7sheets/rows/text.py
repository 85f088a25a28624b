"""Text files as rows of cells.

There are two ways to read the same lines, and `header` chooses between them. `split` reads them as
CSV with a given delimiter, so `Smith, Jo` is two cells. `one_column` reads a plain list, so that
it is one.
"""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice

from ..errors import InputError
from .row import MAX_COLUMNS, MAX_ROWS, Row, Worksheet, row_error, tidy, too_large

DELIMITERS = ",;\t"
_LONGEST_LINE = 65_536  # characters
_MAX_CELLS = 1_500_000
_QUOTED_CELL = re.compile(r'"(?P<inside>(?:[^"]|"")*)"')


def text_lines(file: str, content: str) -> list[str]:
    """The lines with their line ends, or an error if this is no roster or is too large for one."""
    if "\0" in content or content.startswith("{"):
        raise InputError(
            f"{file} is not a list or a table; choose a spreadsheet, or plain text.", "roster"
        )
    content = re.sub(r'(?i)\A"?sep=."?[,;\t]*(?=[\r\n])', "", content)  # a hint for Excel
    trimmed = content.rstrip(f"{DELIMITERS}\r\n ")  # Excel can add a million empty rows.
    lines = list(islice(io.StringIO(trimmed, newline=""), MAX_ROWS + 1))
    if len(lines) > MAX_ROWS or any(len(line) > _LONGEST_LINE for line in lines):
        raise too_large(file)
    # A rough count of the cells. Runs of commas are empty cells, which cost little.
    delimiters = max(content.count(delimiter) for delimiter in DELIMITERS)
    if delimiters - 2 * content.count(",,") > _MAX_CELLS:
        raise too_large(file)
    return lines


def split(
    file: str, lines: Sequence[str], delimiter: str, max_rows: int | None = None
) -> Worksheet:
    """The lines as CSV.

    Stray quotes are let through, since a title may have one. `is_misquoted` is the strict check
    for the rows that turn out to be people.
    """
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = []
    fault = None
    number = 0
    first_line = 0  # of the next row, which spans several lines if a quoted cell does
    try:
        for number, cells in enumerate(islice(reader, max_rows), 1):
            typed = "".join(lines[first_line : reader.line_num])
            first_line = reader.line_num
            if not any(cells):
                continue
            tidied = [tidy(cell) if cell else "" for cell in cells[:MAX_COLUMNS]]
            if any(tidied):
                rows.append(Row(number, tidied, typed))
    except csv.Error:
        fault = misquoted_error(file, number + 1)
    return Worksheet(rows, delimiter=delimiter, fault=fault)


def is_misquoted(row: Row, delimiter: str) -> bool:
    if '"' not in row.line:
        return False
    try:
        list(csv.reader([row.line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def misquoted_error(file: str, number: int) -> InputError:
    return row_error(
        file, number, 'a double quote is out of place; inside a quoted cell, write it as "".'
    )


def one_column(lines: Sequence[str]) -> Worksheet:
    """Each line as one cell.

    Double quotes around a line say that it is one name, whatever is in it. Such a row gets no
    `line`, which is where a roster is searched for signs of a table.
    """
    rows = []
    for number, line in enumerate(lines, 1):
        # Tabs are kept, as one of those signs. `tidy` would turn them into spaces.
        pieces = [tidy(piece) for piece in line.strip().split("\t")]
        typed = "\t".join(pieces).rstrip(f"{DELIMITERS} ")
        in_quotes = _QUOTED_CELL.fullmatch(typed)
        if in_quotes:
            row = Row(number, [in_quotes["inside"].replace('""', '"').strip()])
        else:
            row = Row(number, [typed], line=typed)
        if row.cell(0):
            rows.append(row)
    return Worksheet(rows)
