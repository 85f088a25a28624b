"""The rows of a roster, from a list of names or a table as spreadsheets and editors save it.

Where a file could mean two things, it is refused with the row and the cause.
"""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from .. import feedback
from ..errors import InputError, quoted
from ..inputs import File, decode

COLUMNS = ("name", "dice", "count", "template")
# What forms call the column. They count only where no column is called `name`.
_OTHER_NAME = re.compile(
    r"names|(player|holder|attendee|participant)s?|(.* )?(your|full|player) name|name \(.*\)"
)
_NEAR_MISSES = {
    "dice": {"dice", "die", "dices", "role"},
    "count": {"count", "counts", "copies", "sheets", "quantity", "qty"},
    "template": {"template", "templates", "layout"},
}
_MAX_TITLE_ROWS = 50
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # .xlsx and .ods; .xls

_QUOTED_NAME = re.compile(r'"((?:[^"]|"")*)"')
_DICE = r"major|minor|[0-9]*d[0-9%]|[0-9]+df"
_GIVEN_NAME = r"[^\W\d]([^\W\d]|[ .'-])*$"
_MORE_THAN_A_NAME = re.compile(rf"[\t;|]|,\S|,.*,|\S@\S+\.\S|, +({_DICE}|[0-9.]+$)", re.IGNORECASE)


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    name: str
    dice: str = ""
    count_text: str = ""
    template: str = ""


class _Header(NamedTuple):
    number: int
    line: int  # how many lines of the file come before it
    delimiter: str
    labels: list[str]


def refusal(path: str, number: int, problem: str) -> InputError:
    return InputError(f"{path}, row {number}: {problem}")


def read_rows(file: File) -> Iterator[Row]:
    path, data = file
    if data.startswith(_WORKBOOKS):
        raise InputError(
            f"{path} is a workbook; in the spreadsheet choose File > Save As (or Download) > CSV, "
            "and name that file."
        )
    text = decode(data)
    if "\0" in text or text.startswith(("%PDF", "{")):
        raise InputError(f"{path} is not a roster; save the names as plain text or as CSV UTF-8.")
    lines = io.StringIO(text, newline="").readlines()
    header = _find_header(lines)
    if header and len(header.labels) > 1:
        return _table(path, lines, header)
    if header and len(above := [line for line in lines[: header.line] if line.strip()]) > 1:
        feedback.warn(
            "roster",
            f"{path}: the {len(above)} lines above row {header.number} are taken as a title; "
            "if they are names, delete that row.",
        )
    return _name_list(path, lines, header.line + 1 if header else 0)


def _find_header(lines: list[str]) -> _Header | None:
    """The first row with most of our columns, split at the delimiter that suits it best."""
    called_name, called_otherwise = [], []
    for delimiter in ",;\t":
        rows = list(_first_rows(lines, delimiter))
        called_name += [row for row in rows if "name" in row.labels]
        # "Player" may as well be someone's answer, so it counts only at the top of the table.
        wide = [row for row in rows if sum(map(bool, row.labels)) > 1]
        tops = [row for row in rows[:1] + wide[:1] if not _is_one_name(row, lines[row.line])]
        called_otherwise += [row for row in tops if any(map(_OTHER_NAME.fullmatch, row.labels))]
    found = called_name or called_otherwise

    def rank(row: _Header) -> tuple[int, ...]:
        return -len({*row.labels} & {*COLUMNS}), len(row.labels) == 1, row.line, -len(row.labels)

    return min(found, key=rank, default=None)


def _is_one_name(row: _Header, line: str) -> bool:
    """`Holder, Jason` is a person, and `Holder, dice` a header."""
    return len(row.labels) == 2 and ", " in line and row.labels[1] not in COLUMNS


def _first_rows(lines: list[str], delimiter: str) -> Iterator[_Header]:
    reader, line = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    try:
        for number, cells in enumerate(islice(reader, _MAX_TITLE_ROWS), 1):
            if any(labels := _labels(cells)):
                yield _Header(number, line, delimiter, labels)
            line = reader.line_num
    except csv.Error:  # Not this delimiter.
        return


def _labels(cells: list[str]) -> list[str]:
    return [" ".join(cell.casefold().replace("_", " ").split()).strip(" :?*") for cell in cells]


def _name_list(path: str, lines: list[str], start: int) -> Iterator[Row]:
    for number, line in enumerate(lines[start:], start + 1):
        name = line.strip().rstrip(",;\t ")
        if in_quotes := _QUOTED_NAME.fullmatch(name):
            name = in_quotes[1].replace('""', '"').strip()
        elif number > 1 and re.fullmatch("(player|full|your) names?:?", name, re.IGNORECASE):
            raise refusal(path, number, "this looks like a heading; change it to just name.")
        elif _MORE_THAN_A_NAME.search(name):
            raise refusal(
                path,
                number,
                f"{quoted(name)} looks like a table, but no column is called name; head the "
                "column of names with that or, if this is one name, put it in double quotes.",
            )
        if name:
            yield Row(number, name)


def _table(path: str, lines: list[str], header: _Header) -> Iterator[Row]:
    places = _places(path, header)
    lines, width = lines[header.line :], len(header.labels)
    reader = csv.reader(lines, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    number = header.number - 1
    try:
        for number, raw in enumerate(reader, header.number):
            cells = [cell.strip() for cell in raw] + [""] * width
            if not any(cells) or _labels(raw) == header.labels:
                continue
            if any(cells[width:]) or _spills(cells, lines[reader.line_num - 1], places, lines[0]):
                raise refusal(
                    path,
                    number,
                    f"the cells do not line up with the header; if a name or a list of dice has "
                    f"{quoted(header.delimiter)} in it, put it in double quotes.",
                )
            yield Row(number, *(cells[place] for place in places))
    except csv.Error:
        raise refusal(
            path,
            number + 1,
            'a double quote is out of place; inside a quoted cell, write it as "".',
        ) from None


def _spills(cells: list[str], line: str, places: list[int], header_line: str) -> bool:
    """Whether `Smith, Jo` or `major, d6`, typed with no quotes, runs into an ignored column."""

    def runs_on(place: int, pattern: str) -> bool:
        cell, after = cells[place], cells[place + 1]
        is_joined = cell and place + 1 not in places and f"{cell}, {after}" in line
        return bool(is_joined and re.match(pattern, after, re.IGNORECASE))

    # Where the header has a space after each comma, `Ann, vegan` is just what it seems.
    is_habit = ", " in header_line and "mail" not in header_line.lower()
    return runs_on(places[1], _DICE) or (not is_habit and runs_on(places[0], _GIVEN_NAME))


def _places(path: str, header: _Header) -> list[int]:
    """Where each of COLUMNS is. One that is not there is at -1, the padding after the cells."""
    labels = header.labels
    if "name" not in labels:
        labels = ["name" if _OTHER_NAME.fullmatch(label) else label for label in labels]
    for column in COLUMNS:
        if labels.count(column) > 1:
            raise refusal(path, header.number, f"two columns could be {column}; rename one.")
        near = [label for label in labels if _NEAR_MISSES.get(column, set()) & {*label.split()}]
        if near and column not in labels:
            feedback.warn(
                "roster",
                f"{path}: the column {quoted(near[0])} is ignored; only one called {column} is.",
            )
    return [labels.index(column) if column in labels else -1 for column in COLUMNS]
