"""Finds the header row, and with it the delimiter of a text file.

Text may be split at commas, semicolons or tabs. In each of these readings, every row near the top
that could be a header gets a rank, and the best one wins. Rows above the header are a title:

    1  Players                 could be a header, with one known heading
    2  Name, Dice, Count       has three, so it is the header, and the delimiter is the comma
    3  Ann, major, 2

A file with no header is a plain list, with one name in each row.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..errors import quoted
from ..rows import text
from ..rows.row import Row, Worksheet
from .headings import (
    NAME_MEANINGS,
    PERSON_MEANINGS,
    Meaning,
    is_bare_first_or_last,
    meaning_of,
    normalized,
)

MAX_TITLE_ROWS = 50  # how far down the header is looked for


class _Rank(NamedTuple):
    """How good a header a row would be. Higher is better, and earlier fields matter more."""

    other_headings: int  # known headings besides those for names
    has_several_cells: bool
    is_unlike_title: bool  # False for a lone "Players"
    nearness_to_top: int
    width: int


class Tab(NamedTuple):
    """A workbook's sheet, or a whole text file. With no header, the first row is a person."""

    sheet: Worksheet
    header: Row | None

    @property
    def body(self) -> list[Row]:
        return self.sheet.rows_below(self.header)

    @property
    def has_one_column(self) -> bool:
        return all(len(row.cells) == 1 for row in self.sheet.rows)

    @property
    def columns(self) -> range:
        return range(len(self.top_row.cells))

    @property
    def top_row(self) -> Row:
        return self.header or self.sheet.top_row

    def heading(self, index: int) -> str:
        return self.header.cell(index) if self.header else ""

    def describe(self, index: int) -> str:
        """Return a column's heading or number, for a message."""
        return quoted(self.heading(index)) if self.heading(index) else f"column {index + 1}"


def with_header(sheet: Worksheet, wanted_headings: Sequence[str]) -> Tab:
    """Return a sheet with its best header. That must have the `wanted_headings`, if any."""
    headers = _possible_headers(sheet.rows[:MAX_TITLE_ROWS], wanted_headings)
    return Tab(sheet, max(headers, key=_rank, default=None))


def tab_with_header(sheet: Worksheet, name_headings: Sequence[str]) -> Tab:
    """Return a workbook's sheet with its header.

    Each tab may have another heading for its names, so it needs only some of the `name_headings`,
    or none. Even if its names cannot be found, a top row with known headings is its header.
    """
    cells = {normalized(cell) for row in sheet.rows[:MAX_TITLE_ROWS] for cell in row.cells}
    tab = with_header(sheet, [one for one in name_headings if normalized(one) in cells])
    if not tab.header and len(_other_headings(sheet.top_row)) > 1:
        return Tab(sheet, sheet.top_row)
    return tab


def text_with_header(
    file: str, content: str, wanted_headings: Sequence[str], expect_columns: bool
) -> Tab:
    """Return the text, split at the delimiter that gives the best header.

    Text with no header is split only with `expect_columns`, when the user has named a column.
    Otherwise each line is one name, even if it has a comma in it.
    """
    lines = text.text_lines(file, content)
    previews = [text.split(file, lines, one, max_rows=MAX_TITLE_ROWS) for one in text.DELIMITERS]
    tabs = [with_header(preview, wanted_headings) for preview in previews if preview.rows]
    if with_headers := [tab for tab in tabs if tab.header]:
        best = max(with_headers, key=lambda tab: _rank(tab.top_row))
        if len(best.top_row.cells) == 1:
            return Tab(text.one_column(lines), best.header)
        return Tab(text.split(file, lines, best.sheet.delimiter), best.header)
    if tabs and expect_columns:
        widest = max(previews, key=lambda preview: sum(len(row.cells) for row in preview.rows))
        return Tab(text.split(file, lines, widest.delimiter), None)
    return Tab(text.one_column(lines), None)


def is_header_of_numbered_columns(row: Row, column_numbers: Sequence[int]) -> bool:
    """Return whether a row is a header and not a person, if the names are given by number.

    It is a header if one of those cells is a heading for names, or if any cell is another known
    heading. `Ann, Player` and `Ann, Table 1` are people.
    """
    for number in column_numbers:
        if number > 0 and meaning_of(row.cell(number - 1)) in NAME_MEANINGS:
            return True
    return bool(_other_headings(row))


def _other_headings(row: Row) -> set[Meaning]:
    """Return the meanings of a row's known headings, apart from those for names."""
    words = [cell for cell in row.cells if not re.search("[0-9@]", cell)]
    return _meanings(Row(row.number, words)) - NAME_MEANINGS


def _possible_headers(rows: Sequence[Row], wanted_headings: Sequence[str]) -> list[Row]:
    """Return the rows that have all the headings that the user named, or else one for names."""
    if wanted_headings or not rows:
        wanted = {normalized(heading) for heading in wanted_headings}
        return [row for row in rows if wanted <= {normalized(cell) for cell in row.cells}]

    # A header usually comes first, or straight after a title that has one cell in each row.
    first_wide_row = next((row for row in rows if len(row.filled_cells()) > 1), None)
    headers = []
    for row in rows:
        if not _has_heading_for_names(row) or _is_name_with_comma(row):
            continue
        is_in_usual_place = row in (rows[0], first_wide_row)
        if is_in_usual_place or _is_unmistakable_header(row):
            headers.append(row)
    return headers


def _has_heading_for_names(row: Row) -> bool:
    if len(row.cells) == 1 and is_bare_first_or_last(row.cells[0]):
        return False
    return any(meaning_of(cell) in NAME_MEANINGS for cell in row.cells)


def _is_name_with_comma(row: Row) -> bool:
    """Return whether a row is such as `Holder, Jason`: a person whose surname is like a heading."""
    return _meanings(row) <= PERSON_MEANINGS and len(row.cells) == 2 and ", " in row.line


def _is_unmistakable_header(row: Row) -> bool:
    """Return whether a row is a header even far down, where "Player" or "Nom" may be an answer."""
    meanings = _meanings(row)
    if Meaning.FIRST_NAME in meanings and Meaning.LAST_NAME in meanings:
        return True
    if Meaning.COMMON_FULL_NAME in meanings or Meaning.FULL_NAME in meanings:
        return True
    if any(normalized(cell) == "name" for cell in row.cells):
        return True
    # "Nom" and "Nombre" need a second known heading beside them.
    return Meaning.NAME in meanings and len(meanings) > 1


def _rank(row: Row) -> _Rank:
    meanings = _meanings(row)
    has_several_cells = len(row.cells) > 1
    return _Rank(
        other_headings=len(meanings - NAME_MEANINGS),
        has_several_cells=has_several_cells,
        is_unlike_title=has_several_cells or not meanings <= PERSON_MEANINGS,
        nearness_to_top=-row.number,
        width=len(row.cells),
    )


def _meanings(row: Row) -> set[Meaning]:
    """Return the meanings of those cells of a row that are known headings."""
    meanings = (meaning_of(cell) for cell in row.cells)
    return {meaning for meaning in meanings if meaning is not None}
