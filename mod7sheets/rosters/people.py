"""Reads the people on a tab. Each row below the header is one person:

    First name | Last name | Table number | Role
    Ann        | Lee       | 3            | GM

gives the name "Ann Lee", the group "Table 3" and the answers `{"role": "gm"}`.
"""

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import dropwhile
from typing import NamedTuple

from ..errors import quoted
from ..rows import text
from ..rows.row import Row, row_error
from ..sheets.person import LIST_MARK
from . import words
from .answers import ABSENT_WORDS, ADDRESS, IS_GAME_MASTER, OUT, answer_under
from .columns import Columns, column_choices
from .header import Tab
from .headings import Meaning, is_one_of, meaning_of, normalized
from .meanings import USES_WITH_MEANINGS, Meanings
from .tabs import TabName

# Chinese characters, Japanese kana and Korean hangul.
_EAST_ASIAN = re.compile("[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7a3]+")
# How a spreadsheet may write a whole number: 3, 3.0, 3,00 or 3.00E+00.
_SPREADSHEET_NUMBER = re.compile(r"\d{1,9}([.,]0{1,2}|([.,]\d+)?[eE]\+0\d)?")
# What is around "table" in "Numéro de table", "Table number", "Table no." and "Table #:".
_WORDS_FOR_NUMBER = re.compile(r"(?i)^n\w* de |[ -]*(number|nummer|\bn[or]\b\.?|#)?[:?]?$")
_LONGEST_GROUP_WORD = 20  # characters; a longer heading is a question, and no name for a group
_REMARK_BEHIND_NAME = re.compile(r"(?: [-–] |\()(?P<remark>[^()]{2,30})\)?$")  # Bo (GM), Bo - GM
_NUMBERED_GROUP = re.compile(f"{words.any_of(*words.GROUPS)} [0-9]+")
_MOST_TITLE_LINES = 3  # above a numbered list
_START_OF_DICE = r"major|minor|[0-9]*d[0-9%]|[0-9]+df"
# A delimiter that no name has, a comma with no space after it, two commas, an address, or dice or
# a number after a comma.
_MORE_THAN_A_NAME = re.compile(
    rf"(?i)[\t;|]|,\S|,.*,|{ADDRESS.pattern}|, +({_START_OF_DICE}|[0-9.]+$)"
)
_LONGEST_SEARCHED = 1000  # characters, since those searches are slow on a very long line
# A letter, and then letters, spaces, full stops, apostrophes and hyphens.
_GIVEN_NAME = re.compile(r"[^\W\d]([^\W\d]|[ .'-])*")


class Skipped(Enum):
    """Why a row gets no sheets. The value is what the summary calls it."""

    NOT_COMING = "cancelled or waiting"
    NO_NAME = "with no name"
    NO_PERSON = "with no person"  # a row of totals, or of a form's own codes
    REPEAT = "repeated"


class PersonRow(NamedTuple):
    """One row of a sign-up sheet.

    Attributes:
        place: Its number, and its tab if there are several: "7" or "7 of Sunday".
        answers: By use, those that are filled in. A status, a role, a game or a language is
            already a value such as "gm". The others are still text.
        address: Its e-mail address, only to tell a repeat from a namesake. It is never stored.
        event: The event or scenario that it is for, if it names one.
        skipped: Why it gets no sheets, or None if it does.
    """

    place: str
    name: str
    group: str
    answers: dict[str, str]
    address: str
    event: str
    skipped: Skipped | None


def read_people(
    file: str, tab: Tab, tab_name: TabName, columns: Columns, meanings: Meanings
) -> Iterator[PersonRow]:
    """Yield a tab's rows in order. Raises InputError at one that is no person's row at all."""
    has_one_column = tab.has_one_column
    used = {index for indexes in columns.by_use.values() for index in indexes}
    event_columns = [one for one in tab.columns if meaning_of(tab.heading(one)) is Meaning.EVENT]
    rows = _rows_of_people(tab)
    names = [_name(row, tab, columns) for row in rows]
    if has_one_column:
        names = [LIST_MARK.sub("", name) for name in names]
    _check_has_no_dividers(file, rows, names)
    for row, name in zip(rows, names, strict=True):
        if tab.sheet.delimiter:
            _check_cells_line_up(file, row, tab, columns, used)
        elif has_one_column:
            _check_is_one_name(file, row)
        groups = [_group(row.cell(index), tab.heading(index)) for index in columns.by_use["group"]]
        answers, skipped = _read_answers(row, name, tab, tab_name, columns, meanings)
        addresses = (cell for cell in row.cells if ADDRESS.search(cell[:_LONGEST_SEARCHED]))
        yield PersonRow(
            place=f"{row.number} of {tab_name.whole}" if tab_name.whole else str(row.number),
            name=name,
            group=", ".join(dict.fromkeys(filter(None, [tab_name.group, *groups]))),
            answers=answers,
            address=next(addresses, "").casefold(),
            event=", ".join(filter(None, map(row.cell, event_columns))),
            skipped=skipped,
        )
    if tab.sheet.fault:
        raise tab.sheet.fault


def _rows_of_people(tab: Tab) -> Sequence[Row]:
    """Return a tab's rows, without headings that come again, or a title above a numbered list."""
    body = tab.body
    if tab.header:
        headings = tab.header.words()
        return [row for row in body if row.words() != headings]

    def has_mark(row: Row) -> bool:
        return bool(LIST_MARK.match(row.cell(0)))

    below_title = list(dropwhile(lambda row: not has_mark(row), body))
    has_title = len(body) - len(below_title) <= _MOST_TITLE_LINES
    is_marked_list = len(below_title) > 1 and all(map(has_mark, below_title))
    return below_title if has_title and is_marked_list else body


def _read_answers(
    row: Row, name: str, tab: Tab, tab_name: TabName, columns: Columns, meanings: Meanings
) -> tuple[dict[str, str], Skipped | None]:
    """Return a row's answers by use, and why it gets no sheets, if it gets none."""
    is_total = is_one_of(name, words.TOTAL) and any(map(_SPREADSHEET_NUMBER.fullmatch, row.cells))
    if is_total or name.startswith('{"'):
        return {}, Skipped.NO_PERSON
    skipped = None if name else Skipped.NO_NAME
    # People also write these where they see room: "Bo (GM)", or "Cancelled" in place of a table.
    remark = match["remark"] if (match := _REMARK_BEHIND_NAME.search(name)) else ""
    places = [remark, *map(row.cell, columns.by_use["group"])]
    if name and any(is_one_of(text, *ABSENT_WORDS) for text in places):
        skipped = Skipped.NOT_COMING
    answers = {}
    for use, indexes in columns.by_use.items():
        if use in ("name", "group"):
            continue
        texts = [answer_under(use, tab.heading(index), row.cell(index)) for index in indexes]
        texts = [text for text in texts if text]
        if use == "status" and tab_name.status:
            texts.append(tab_name.status)
        if use == "role" and tab_name.role and not texts:
            texts.append(tab_name.role)
        # Nothing more is asked about someone who is not coming.
        if use in USES_WITH_MEANINGS and not skipped:
            texts = [meanings.value(use, text) for text in texts]
            if OUT in texts:
                skipped = Skipped.NOT_COMING
        if any(texts):
            answers[use] = "gm" if "gm" in texts else next(filter(None, texts))
    if is_one_of(remark, words.GAME_MASTER) or _is_own_game_master(row, name, tab):
        answers["role"] = "gm"
    return answers, skipped


def _is_own_game_master(row: Row, name: str, tab: Tab) -> bool:
    """Return whether a row has its own name in a column that names everyone's game master."""
    return bool(name) and any(
        cell.casefold() == name.casefold() and IS_GAME_MASTER.is_surely_asked_by(tab.heading(index))
        for index, cell in enumerate(row.cells)
    )


def _check_has_no_dividers(file: str, rows: Sequence[Row], names: Sequence[str]) -> None:
    """Refuse a list with lines such as "Table 2" or "Waiting list" between its people."""
    dividers = [
        (row, name)
        for row, name in zip(rows, names, strict=True)
        if is_one_of(name, words.NOT_COMING) or _NUMBERED_GROUP.fullmatch(normalized(name))
    ]
    if 0 < len(dividers) < len(rows):
        row, name = dividers[0]
        problem = (
            f"{quoted(name)} looks like a heading for the people below it; delete it, and say "
            "that beside each name, in a column headed Table or Status."
        )
        raise row_error(file, row.number, problem)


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
        """Return the next cell, if a comma and a space were typed before it and it is not read."""
        is_typed_on = row.cell(index) and f"{row.cell(index)}, {row.cell(index + 1)}" in row.line
        return row.cell(index + 1) if is_typed_on and index + 1 not in used else ""

    last = columns.by_use["name"][-1]
    # Where the header too has a space after each comma, `Ann, Vegan` is two cells, as it seems.
    # Even there, a word such as "Jo" is no e-mail address.
    may_run_on = ", " not in tab.header.line or "mail" in normalized(tab.heading(last + 1))
    has_extra_cells = any(row.cells[len(tab.header.cells) :])
    name_runs_on = (
        may_run_on and _GIVEN_NAME.fullmatch(rest_of(last)) and rest_of(last)[0].isupper()
    )
    dice_run_on = any(re.match(_START_OF_DICE, rest_of(n).lower()) for n in columns.by_use["dice"])
    if has_extra_cells or name_runs_on or dice_run_on:
        problem = (
            "the cells do not line up with the header; if a name or a list of dice has "
            f"{quoted(tab.sheet.delimiter)} in it, put it in double quotes."
        )
        raise row_error(file, row.number, problem)


def _name(row: Row, tab: Tab, columns: Columns) -> str:
    """Return the parts of a name, joined. An East Asian name has the family name first."""
    indexes = columns.by_use["name"]
    if not any(map(row.cell, indexes)):
        indexes = columns.spare_name_parts or indexes
    parts = [row.cell(index) for index in indexes if row.cell(index)]
    starts_with_first_name = meaning_of(tab.heading(indexes[0])) is Meaning.FIRST_NAME
    if starts_with_first_name and _EAST_ASIAN.fullmatch("".join(parts)):
        parts.reverse()
    return " ".join(parts)


def _group(cell: str, heading: str) -> str:
    """Return a group's name. A bare number gets its heading: 3 under "Table no." is "Table 3"."""
    if _SPREADSHEET_NUMBER.fullmatch(cell) and not cell.startswith("0"):
        cell = f"{float(cell.replace(',', '.')):.9g}"
    if not cell.isdigit():
        return cell
    word = _WORDS_FOR_NUMBER.sub("", heading)
    if len(word) > _LONGEST_GROUP_WORD or heading.endswith("?"):  # as in "Which table on Sunday?"
        known = [part for part in re.findall(r"\w+", heading) if is_one_of(part, *words.GROUPS)]
        word = known[0].capitalize() if known else ""
    return f"{word} {cell}".strip()
