"""Finding a table's header, and which of its columns is which. docs/rosters.md states the rules."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import quoted
from .cells import Row, Worksheet, row_error

MAX_TITLE_ROWS = 50

# Headings in English, German, French and Spanish, as `label` gives them. The first match counts.
_YOUR = "((.* )?(your|deine?|ihre?|votre|ton|tu|su) )?"
_PERSON = (
    "(player|holder|attendee|participant|student|pupil|member|guest|spieler|teilnehmer|joueur"
    "|jugador|alumno|estudiante|eleve)(s|e|es|in|innen|n)?"
)
_GM = "(gm|dm|game master)"
_OF_PERSON = f"( (des|der|du|de|del) (l'|la )?{_PERSON})?"
_MEANINGS = {
    "name": "name|nom|nombre",
    "usual name": r"names|(.* )?(your|full|player) name|name \((?!first\)|last\)).*\)",
    "usual person": "(player|holder|attendee|participant)s?",
    "full name": (
        f"namen|noms|nombres|{_PERSON}('?s)? ?(full )?name|{_YOUR}(name|nom|nombre){_OF_PERSON}"
        f"|name of (the )?{_PERSON}"
        f"|{_YOUR}(first (name )?(and|&) last name|vor-? ?(name )?und nachname|vollstandiger name"
        "|nom complet|nombre completo|nom et prenom|prenom et nom|nombre y apellidos?)"
    ),
    "first name": (
        f"({_PERSON} )?{_YOUR}((first|given|fore) ?names?|first|name \\(first\\)|vorname"
        f"|prenoms?|nombre de pila){_OF_PERSON}"
    ),
    "last name": (
        f"({_PERSON} )?{_YOUR}((last|family|sur) ?name|last|name \\(last\\)|nachname"
        f"|familienname|nom de famille|((primer|segundo) )?apellidos?){_OF_PERSON}"
    ),
    "person": _PERSON,
    "nickname": f"{_YOUR}(badge|display|preferred|nick) ?name",
    "dice": "dice",
    "count": "count",
    "template": "template",
    "role": f"{_YOUR}(role|rolle|rol)|.*\\b({_PERSON} or (a )?{_GM}|{_GM} or (a )?{_PERSON})\\b.*",
    "lang": "lang",
    "blind": "blind",
    "other": (
        ".*(e-?mail|phone|timestamp|zeitstempel|horodateur|marca temporal).*"
        "|time|table( .*)?|notes?|id"
    ),
}
_PERSONS = {"usual person", "person"}
_NAMING = {"name", "usual name", "full name", *_PERSONS, "first name", "last name", "nickname"}
_BARE = "first", "last"
OPTIONS = "dice", "count", "template", "role", "blind", "lang"


class Columns(NamedTuple):
    """What the columns of a table mean, by index. Without a `header`, the first row is a person."""

    header: Row | None
    name: tuple[int, ...]
    options: dict[str, int]
    group: int | None

    def title(self, index: int) -> str:
        return quoted(self.header.cell(index)) if self.header else f"column {index + 1}"


@lru_cache(maxsize=4096)
def label(cell: str) -> str:
    """A heading without its case, accents and punctuation."""
    plain = "".join(
        c for c in unicodedata.normalize("NFKD", cell[:200]) if not unicodedata.combining(c)
    )
    return " ".join(plain.casefold().replace("_", " ").replace("’", "'").split()).strip(" :?*¿")  # noqa: RUF001


@lru_cache(maxsize=4096)
def meaning(cell: str) -> str:
    text = label(cell)
    bare = re.sub(r" ?\(.*\)$", "", text)
    found = (
        key
        for one in (text, bare)
        for key, pattern in _MEANINGS.items()
        if re.fullmatch(pattern, one)
    )
    return next(found, "") if text else ""


def header_rank(table: Worksheet, asked: Sequence[str]) -> tuple[tuple[int, ...], Row] | None:
    """The best header in a table, and a rank by which to compare it with other tables'.

    It has the headings that were `asked` for or, if none were, a heading for names. More known
    headings rank higher, then more than one column, then an earlier row.
    """
    rows, found = table.rows[:MAX_TITLE_ROWS], []
    tops = rows[0], *[row for row in rows if sum(map(bool, row.cells)) > 1][:1]
    for row in rows:
        meanings = set(map(meaning, row.cells)) - {""}
        if asked:
            is_header = set(map(label, asked)) <= set(map(label, row.cells))
        else:
            has_heading = any(
                meaning(c) in _NAMING and (label(c) not in _BARE or len(row.cells) > 1)
                for c in row.cells
            )
            is_header = has_heading and (row in tops or _is_plainly_header(row))
            # `Holder, Jason` is a person, and `Holder, dice` a header.
            is_header &= not (meanings <= _PERSONS and len(row.cells) == 2 and ", " in row.line)
        if is_header:
            width = 2 if row.cells[1:] else not meanings <= _PERSONS  # "Players" may be a title.
            known = len(meanings - _NAMING) + 1
            found.append(((known, width, -row.number, len(row.cells)), row))
    return max(found, key=lambda pair: pair[0], default=None)


def _is_plainly_header(row: Row) -> bool:
    """Further down, "Player" or "First" may as well be someone's answer or name."""
    meanings = set(map(meaning, row.cells))
    has_both = {"first name", "last name"} <= meanings
    return (
        has_both
        or bool({"usual name", "full name"} & meanings)
        or "name" in map(label, row.cells)
        or ("name" in meanings and len(meanings - {""}) > 1)
    )


def find_columns(
    file: str,
    table: Worksheet,
    header: Row | None,
    name_columns: Sequence[str],
    group_by: str | None,
) -> Columns:
    first = header or table.rows[0]
    body = [row for row in table.rows if not header or row.number > header.number]
    places: dict[str, list[int]] = {key: [] for key in ("", *_MEANINGS)}
    for index, cell in enumerate(header.cells if header else ()):
        places[meaning(cell)].append(index)

    def index_of(column: str, field: str) -> int:
        labels = [label(cell) for cell in header.cells] if header else []
        if label(column) in labels:
            return labels.index(label(column))
        if is_number(column) and 0 < int(column) <= max(len(row.cells) for row in table.rows):
            return int(column) - 1
        raise row_error(
            file, first.number, f"there is no column {quoted(column)}; {choices(first)}.", field
        )

    name = [index_of(column, "name_column") for column in name_columns]
    if not name:
        # Forms often have a column for names that nobody filled in.
        used = {
            key: [n for n in places[key] if any(row.cell(n) for row in body)] for key in _NAMING
        }
        name = _name_columns(used if any(used.values()) else places, first, body)
    if not name:
        problem = f"it is unclear which column has the names; {choices(first)}."
        raise row_error(file, first.number, problem, "name_column")
    for option in OPTIONS[:3]:
        if places[option][1:]:
            raise row_error(file, first.number, f"two columns could be {option}; rename one.")
    options = {option: places[option][0] for option in OPTIONS if places[option]}
    return Columns(
        header, tuple(name), options, None if group_by is None else index_of(group_by, "group_by")
    )


def _name_columns(places: dict[str, list[int]], header: Row, body: Sequence[Row]) -> list[int]:
    """The columns of the best kind that there is, or none if two are as good as each other."""
    first, last = places["first name"], places["last name"]
    if not (first and last):  # By itself, a bare "First" or "Last" may be anything.
        first, last = (
            [n for n in part if label(header.cell(n)) not in _BARE] for part in (first, last)
        )
    called_name = [n for n in places["name"] if label(header.cell(n)) == "name"]
    if (
        len(plain := called_name or places["name"]) == 1
        and len(first) < 2
        and bool(first) != bool(last)
    ):
        # Beside a first name, "Name" is the last name, and the other way round; unless it is whole.
        is_whole = called_name and all(
            " " in row.cell(plain[0]) for row in body if row.cell(plain[0])
        )
        return plain if is_whole else first + plain + last
    usual = places["usual name"] + places["usual person"]
    for whole in called_name, usual, plain, places["full name"], places["person"]:
        if whole:
            return whole if len(whole) == 1 else []
    return (first + last if len(first) < 2 else []) or places["nickname"][:1] * (not first)


def is_header_for(row: Row, numbers: Sequence[str]) -> bool:
    """With the names' columns given by number: whether a row has headings, and not a person."""
    if any(meaning(row.cell(int(number) - 1)) in _NAMING for number in numbers if int(number)):
        return True
    others = (cell for cell in row.cells if not re.search("[0-9@]", cell))
    return any(meaning(cell) in (*OPTIONS, "other") for cell in others)


def is_number(column: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,6}", column.strip()))


def choices(row: Row) -> str:
    cells = [f"{n} {quoted(cell, 24)}" for n, cell in enumerate(row.cells, 1) if cell]
    return f"choose from {', '.join(cells[:20])}{', …' * bool(cells[20:])}"
