"""The people in a roster, from a workbook or from text."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .. import feedback, limits
from ..errors import InputError, quoted
from ..inputs import File, check_size, read_text
from . import text
from .cells import Row, Worksheet, row_error
from .columns import (
    MAX_TITLE_ROWS,
    Columns,
    choices,
    find_columns,
    header_rank,
    is_header_for,
    is_number,
    label,
    meaning,
)

_WORKBOOKS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"  # .xlsx and .ods; .xls
_DICE = r"major|minor|[0-9]*d[0-9%]|[0-9]+df"
_MORE_THAN_A_NAME = re.compile(rf"[\t;|]|,\S|,.*,|\S@\S+\.\S|, +({_DICE}|[0-9.]+$)", re.IGNORECASE)
_EAST_ASIAN = "[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]+"
_NEAR_MISSES = {
    "dice": {"dice", "die", "dices"},
    "count": {"count", "counts", "copies", "sheets", "quantity", "qty"},
    "template": {"template", "templates", "layout"},
    "lang": {"language"},
}


class Roster(NamedTuple):
    """A file, and what the user has said of its columns, by heading or by number from 1."""

    file: File
    name_columns: Sequence[str] = ()
    group_by: str | None = None


class Person(NamedTuple):
    """One row. `options` has the cells of the optional columns that are filled in."""

    row: int
    name: str
    group: str
    options: dict[str, str]


def read_people(roster: Roster) -> tuple[list[Person], str]:
    """The people, and the words for where their names were found."""
    name, data = roster.file
    check_size(name, len(data), limits.ROSTER_BYTES)
    asked = [column for column in roster.name_columns if not is_number(column)]
    if data.startswith(_WORKBOOKS):
        table, header = _from_workbook(roster, asked)
        is_unicode = True
    else:
        content, is_unicode = read_text(roster.file)
        table, header = _from_text(roster, text.text_lines(name, content), asked)
    if not table.rows:
        return [], ""
    is_list = all(len(row.cells) == 1 for row in table.rows)
    if roster.name_columns and not asked:
        likely = header or table.rows[0]
        header = likely if is_header_for(likely, roster.name_columns) else None
    said = roster.name_columns or (["1"] if is_list else [])
    columns = find_columns(name, table, header, said, roster.group_by)
    people = list(_people(name, table, columns, is_list and not roster.name_columns))
    _warn_of_doubts(name, table, columns)
    if odd := next((p.name for p in people if not (is_unicode or p.name.isascii())), None):
        advice = "if that is wrong, save it again as CSV UTF-8 or as .xlsx"
        feedback.warn(
            "roster", f"{name} is not in Unicode, and a name was read as {quoted(odd)}; {advice}."
        )
    where = " + ".join(map(columns.title, columns.name)) if header or not is_list else "each line"
    return people, where + f" on the sheet {quoted(table.sheet)}" * bool(table.sheet)


def _from_workbook(roster: Roster, asked: Sequence[str]) -> tuple[Worksheet, Row | None]:
    """The first sheet that has a header, or else the first."""
    from .workbook import read_workbook

    tables = read_workbook(roster.file) or [Worksheet([])]
    headed = [
        (table, found[1]) for table in tables if table.rows and (found := header_rank(table, asked))
    ]
    if headed[1:]:
        first, other = (quoted(table.sheet) for table, _ in headed[:2])
        feedback.warn(
            "roster", f"{roster.file.name}: only the sheet {first} is read, and not {other}."
        )
    table, header = headed[0] if headed else (tables[0], None)
    used = {index for row in table.rows for index, cell in enumerate(row.cells) if cell}
    if len(used) == 1 and not roster.name_columns:  # A list of names, in whichever column.
        table = table._replace(rows=[Row(row.number, [row.cell(min(used))]) for row in table.rows])
        header = header and Row(header.number, [header.cell(min(used))])
    return table, header


def _from_text(
    roster: Roster, lines: Sequence[str], asked: Sequence[str]
) -> tuple[Worksheet, Row | None]:
    """Split at the delimiter that gives the best header. With no header, each line is a name."""
    name = roster.file.name
    starts = [
        start for d in text.DELIMITERS if (start := text.split(name, lines, d, MAX_TITLE_ROWS)).rows
    ]
    ranked = [(*found, start) for start in starts if (found := header_rank(start, asked))]
    if ranked:
        _, header, start = max(ranked, key=lambda entry: entry[0])
        if len(header.cells) > 1:
            return text.split(name, lines, start.delimiter), header
        return text.one_column(lines), header
    if starts and (roster.name_columns or roster.group_by):
        widest = max(starts, key=lambda start: sum(len(row.cells) for row in start.rows))
        return text.split(name, lines, widest.delimiter), None
    return text.one_column(lines), None


def _people(file: str, table: Worksheet, columns: Columns, is_list: bool) -> Iterator[Person]:
    header, count = columns.header, 0
    labels = [label(cell) for cell in header.cells if cell] if header else None
    for row in table.rows:
        if header and row.number <= header.number:
            continue
        is_heading = header and label(row.cell(columns.name[0])) == label(
            header.cell(columns.name[0])
        )
        if is_heading and labels == [label(cell) for cell in row.cells if cell]:
            continue  # The header again, where two lists were pasted together.
        if is_list and _MORE_THAN_A_NAME.search(row.line[:1000]):
            splits = (text.split(file, [row.line], d).rows[0] for d in text.DELIMITERS)
            widest = max(splits, key=lambda split: len(split.cells))
            problem = (
                f"{quoted(row.line)} looks like a table, but no column is called name; if this is "
                f"one name, put it in double quotes, or else {choices(widest)}."
            )
            raise row_error(file, row.number, problem, "name_column")
        if table.delimiter:
            _check_cells(file, row, columns, table.delimiter)
        if (count := count + 1) > limits.PAGES:
            raise InputError(
                f"{file} has more than {limits.PAGES:,} people, the limit; split it.", "roster"
            )
        options = {
            option: row.cell(index) for option, index in columns.options.items() if row.cell(index)
        }
        parts = [row.cell(index) for index in columns.name]
        if (
            header
            and meaning(header.cell(columns.name[0])) == "first name"
            and re.fullmatch(_EAST_ASIAN, "".join(parts))
        ):
            parts.reverse()  # The family name comes first.
        yield Person(row.number, " ".join(filter(None, parts)), _group(row, columns), options)
    if table.fault:
        raise table.fault


def _group(row: Row, columns: Columns) -> str:
    """A bare number gets its heading: 3 under "Table number" is "Table 3"."""
    value = row.cell(columns.group)
    if re.fullmatch(r"\d{1,9}([.,]0{1,2}|[.,]\d+[eE]\+0\d)?", value) and not value.startswith("0"):
        value = f"{float(value.replace(',', '.')):.9g}"
    heading = columns.header.cell(columns.group) if columns.header else ""
    word = re.sub(r"(?i)^n\w* de |[ -]*(number|nummer|\bn[or]\b\.?|#)?[:?]?$", "", heading)
    return f"{word} {value}".strip() if value.isdigit() and len(word) <= 20 else value


def _check_cells(file: str, row: Row, columns: Columns, delimiter: str) -> None:
    """Refuse `Smith, Jo` or `major, d6`, typed with no quotes, that runs into the next column."""
    header, known = columns.header, {*columns.name, *columns.options.values(), columns.group}
    if text.is_misquoted(row, delimiter):
        raise text.misquoted(file, row.number)
    if not header:
        return

    def following(index: int | None) -> str:
        if index is None or index + 1 in known or not row.cell(index):
            return ""
        return (
            row.cell(index + 1) if f"{row.cell(index)}, {row.cell(index + 1)}" in row.line else ""
        )

    name, after = columns.name[-1], following(columns.name[-1])
    is_given_name = re.fullmatch(r"[^\W\d]([^\W\d]|[ .'-])*", after) and after[0].isupper()
    # Where the header too has a space after each comma, `Ann, Vegan` is just what it seems.
    may_spill = ", " not in header.line or "mail" in label(header.cell(name + 1))
    has_more_dice = re.match(_DICE, following(columns.options.get("dice")), re.IGNORECASE)
    if any(row.cells[len(header.cells) :]) or has_more_dice or (is_given_name and may_spill):
        raise row_error(
            file,
            row.number,
            "the cells do not line up with the header; if a name or a list of dice has "
            f"{quoted(delimiter)} in it, put it in double quotes.",
        )


def _warn_of_doubts(file: str, table: Worksheet, columns: Columns) -> None:
    if not (header := columns.header):
        return
    above = [row for row in table.rows if row.number < header.number]
    is_like_data = above and above[-1].number == header.number - 1 and ", " not in above[-1].line
    width = sum(map(bool, header.cells))
    if above[1:] if width == 1 else is_like_data and sum(map(bool, above[-1].cells)) >= width:
        feedback.warn(
            "roster",
            f"{file}: the {len(above)} lines above row {header.number} are taken as a title; "
            "if they are names, say which column has them.",
            "name_column",
        )
    for option, words in _NEAR_MISSES.items():
        near = [cell for cell in header.cells if words & {*label(cell).split()}]
        if near and option not in columns.options:
            message = (
                f"{file}: the column {quoted(near[0])} is ignored; only one called {option} counts."
            )
            feedback.warn("roster", message)
