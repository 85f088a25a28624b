"""The people on a tab. Each row below the header is one person:

    First name | Last name | Table number | Role
    Ann        | Lee       | 3            | GM

gives the name "Ann Lee", the group "Table 3" and the cells `{"role": "GM"}`. Those are still text
here, and `sign_ups` reads what they say.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from ..errors import quoted
from ..rows import text
from ..rows.row import Row, row_error
from ..sheets.person import LIST_MARK
from .answers import OUT, answer_under
from .columns import Columns, absentee_columns, column_choices
from .header import Tab
from .headings import Meaning, meaning_of, normalized
from .roster import OPTIONS

# Chinese characters, Japanese kana and Korean hangul.
_EAST_ASIAN = re.compile("[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]+")
# How a spreadsheet may write a whole number: 3, 3.0, 3,00 or 3.00E+00.
_SPREADSHEET_NUMBER = re.compile(r"\d{1,9}([.,]0{1,2}|([.,]\d+)?[eE]\+0\d)?")
# What is around "table" in "Numéro de table", "Table number", "Table no." and "Table #:".
_WORDS_FOR_NUMBER = re.compile(r"(?i)^n\w* de |[ -]*(number|nummer|\bn[or]\b\.?|#)?[:?]?$")
_LONGEST_GROUP_WORD = 20  # characters; a longer heading is a question, and no name for a group
_NOBODY = re.compile("((grand |sub)?totals?|sum|summe|gesamt|points possible):?")
_ADDRESS = re.compile(r"[^\s@]@[^\s@]+\.\w")
_START_OF_DICE = r"major|minor|[0-9]*d[0-9%]|[0-9]+df"
# A delimiter that no name has, a comma with no space after it, two commas, an address, or dice or
# a number after a comma.
_MORE_THAN_A_NAME = re.compile(
    rf"(?i)[\t;|]|,\S|,.*,|{_ADDRESS.pattern}|, +({_START_OF_DICE}|[0-9.]+$)"
)
_LONGEST_SEARCHED = 1000  # characters, since those searches are slow on a very long line
# A letter, and then letters, spaces, full stops, apostrophes and hyphens.
_GIVEN_NAME = re.compile(r"[^\W\d]([^\W\d]|[ .'-])*")


class PersonRow(NamedTuple):
    """
    Attributes:
        row: Its number, and its tab if there are several.
        cells: By use, those of the optional columns that are filled in.
        address: Only to tell a repeat from a namesake. It is never stored.
        nobody: What the row is, if it is no person: 'empty seat' or 'total'.
    """

    row: str
    name: str
    group: str
    cells: dict[str, str]
    address: str
    nobody: str


def read_people(file: str, tab: Tab, columns: Columns, tab_is_group: bool) -> Iterator[PersonRow]:
    has_one_column = all(len(row.cells) == 1 for row in tab.sheet.rows)
    headings = tab.header.words() if tab.header else None  # They recur where lists were joined.
    rows = [row for row in tab.body if row.words() != headings]
    used = {index for indexes in columns.by_use.values() for index in indexes}
    options = {use: index for use in OPTIONS for index in columns.by_use[use]}
    absentees = absentee_columns(tab)
    counts: Counter[tuple[int, str]] = Counter()
    for row in rows:
        if tab.sheet.delimiter:
            _check_cells_line_up(file, row, tab, columns, used)
        elif has_one_column:
            _check_is_one_name(file, row)
        name = _name(row, tab, columns)
        parts = [_group(row.cell(index), tab.heading(index)) for index in columns.by_use["group"]]
        parts = [tab.sheet.name, *parts] if tab_is_group else parts
        cells = {
            use: answer_under(use, tab.heading(index), row.cell(index))
            for use, index in options.items()
            if row.cell(index)
        }
        if any(answer_under("status", tab.heading(n), row.cell(n)) == OUT for n in absentees):
            cells["status"] = OUT
        addresses = (cell for cell in row.cells if _ADDRESS.search(cell[:_LONGEST_SEARCHED]))
        address = next(addresses, "").casefold()

        nobody = ""
        if not (name or address or cells.keys() & {"dice", "count", "template"}):
            # An empty seat may have a number, or a time that other rows have too.
            counts = counts or Counter(cell for one in rows for cell in enumerate(one.cells))
            own = [c for n, c in enumerate(row.cells) if n not in used and counts[n, c] == 1]
            nobody = "" if any(re.search(r"[^\d\s.,]", cell) for cell in own) else "empty seat"
        elif _NOBODY.fullmatch(name.casefold()):
            nobody = "total" if any(map(_SPREADSHEET_NUMBER.fullmatch, row.cells)) else ""
        yield PersonRow(
            f"{row.number} of {tab.sheet.name}" if tab_is_group else str(row.number),
            LIST_MARK.sub("", name) if has_one_column else name,
            ", ".join(dict.fromkeys(filter(None, parts))),
            cells,
            address,
            nobody,
        )
    if tab.sheet.fault:
        raise tab.sheet.fault


def _check_is_one_name(file: str, row: Row) -> None:
    """In a plain list, refuse `Ann,major,2`: it is from a table whose header was not found."""
    if _MORE_THAN_A_NAME.search(row.line[:_LONGEST_SEARCHED]):
        splits = [text.split(file, [row.line], delimiter).rows[0] for delimiter in text.DELIMITERS]
        widest = max(splits, key=lambda split: len(split.cells))
        problem = (
            f"{quoted(row.line)} looks like a table, but no column is called name; if this is "
            f"one name, put it in double quotes, or else {column_choices(widest)}."
        )
        raise row_error(file, row.number, problem, "name_column")


def _check_cells_line_up(file: str, row: Row, tab: Tab, columns: Columns, used: set[int]) -> None:
    """Refuse `Smith, Jo` or `major, d6`, typed with no quotes, that runs into the next column."""
    if text.is_misquoted(row, tab.sheet.delimiter):
        raise text.misquoted_error(file, row.number)
    if tab.header is None:
        return

    def rest_of(index: int) -> str:
        """The next cell, if a comma and a space were typed before it and it is not read."""
        is_typed_on = row.cell(index) and f"{row.cell(index)}, {row.cell(index + 1)}" in row.line
        return row.cell(index + 1) if is_typed_on and index + 1 not in used else ""

    last = columns.by_use["name"][-1]
    # Where the header too has a space after each comma, `Ann, Vegan` is two cells, as it seems.
    # Even there, a word such as "Jo" is no e-mail address.
    may_run_on = ", " not in tab.header.line or "mail" in normalized(tab.heading(last + 1))
    if (
        any(row.cells[len(tab.header.cells) :])
        or (may_run_on and _GIVEN_NAME.fullmatch(rest_of(last)) and rest_of(last)[0].isupper())
        or any(re.match(_START_OF_DICE, rest_of(n).lower()) for n in columns.by_use["dice"])
    ):
        problem = (
            "the cells do not line up with the header; if a name or a list of dice has "
            f"{quoted(tab.sheet.delimiter)} in it, put it in double quotes."
        )
        raise row_error(file, row.number, problem)


def _name(row: Row, tab: Tab, columns: Columns) -> str:
    """The parts of a name, joined. In Chinese, Japanese and Korean, the family name comes first."""
    indexes = columns.by_use["name"]
    if not any(map(row.cell, indexes)):
        indexes = columns.spare_name_parts or indexes
    parts = [row.cell(index) for index in indexes if row.cell(index)]
    starts_with_first_name = meaning_of(tab.heading(indexes[0])) is Meaning.FIRST_NAME
    if starts_with_first_name and _EAST_ASIAN.fullmatch("".join(parts)):
        parts.reverse()
    return " ".join(parts)


def _group(cell: str, heading: str) -> str:
    """A bare number gets its heading: 3 under "Table number" is "Table 3"."""
    if _SPREADSHEET_NUMBER.fullmatch(cell) and not cell.startswith("0"):
        cell = f"{float(cell.replace(',', '.')):.9g}"
    word = _WORDS_FOR_NUMBER.sub("", heading) if cell.isdigit() else ""
    return cell if len(word) > _LONGEST_GROUP_WORD else f"{word} {cell}".strip()
