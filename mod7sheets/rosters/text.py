"""Text files as rows of cells: split at a delimiter, or one name to a line."""

import csv
import io
import re
from collections.abc import Sequence
from itertools import islice

from ..errors import InputError
from .cells import MAX_COLUMNS, MAX_ROWS, Row, Worksheet, row_error, tidy, too_large

DELIMITERS = ",;\t"
_MAX_LINE = 65_536
_MAX_CELLS = 1_500_000
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')


def text_lines(name: str, text: str) -> list[str]:
    if "\0" in text or text.startswith(("%PDF", "{")):
        raise InputError(
            f"{name} is not a roster; name a spreadsheet, or a list of names.", "roster"
        )
    # Excel can write a million empty rows at the end.
    lines = list(islice(io.StringIO(text.rstrip(f"{DELIMITERS}\r\n "), newline=""), MAX_ROWS + 1))
    is_long = len(lines) > MAX_ROWS or max(map(len, lines), default=0) > _MAX_LINE
    if is_long or max(map(text.count, DELIMITERS)) - text.count(",,") * 2 > _MAX_CELLS:
        raise too_large(name)
    return lines


def split(name: str, lines: Sequence[str], delimiter: str, most: int | None = None) -> Worksheet:
    """The first `most` rows are read leniently, since a title may hold a stray quote."""
    reader, rows, number = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), [], 0
    start, fault = 0, None
    try:
        for number, cells in enumerate(islice(reader, most), 1):
            line, start = "".join(lines[start : reader.line_num]), reader.line_num
            if any(cells):
                rows.append(Row(number, [tidy(c) if c else c for c in cells[:MAX_COLUMNS]], line))
    except csv.Error:
        fault = misquoted(name, number + 1)
    return Worksheet([row for row in rows if any(row.cells)], delimiter=delimiter, fault=fault)


def is_misquoted(row: Row, delimiter: str) -> bool:
    try:
        if '"' in row.line:
            list(csv.reader([row.line], delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return True
    return False


def misquoted(name: str, number: int) -> InputError:
    return row_error(
        name, number, 'a double quote is out of place; inside a quoted cell, write it as "".'
    )


def one_column(lines: Sequence[str]) -> Worksheet:
    """Each line as one cell. Only a cell that was not in quotes keeps its `line`."""
    rows = []
    for number, line in enumerate(lines, 1):
        if text := "\t".join(map(tidy, line.strip().split("\t"))).rstrip(f"{DELIMITERS} "):
            quoted = _QUOTED.fullmatch(text)
            rows.append(
                Row(number, [quoted[1].replace('""', '"').strip()])
                if quoted
                else Row(number, [text], text)
            )
    return Worksheet([row for row in rows if row.cells[0]])
