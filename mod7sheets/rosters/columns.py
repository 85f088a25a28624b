"""Finding a table's header, and which of its columns is which. docs/rosters.md states the rules."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import quoted
from .cells import Row, Table, row_error

MAX_TITLE_ROWS = 50

# Headings in English, German, French and Spanish, as `label` gives them. The first match counts.
_YOUR = "((.* )?(your|dein|ihr|votre|ton|tu|su) )?"
_PERSON = (
    "(player|holder|attendee|participant|student|pupil|member|guest|spieler|teilnehmer|joueur"
    "|jugador|alumno|estudiante|eleve)(s|e|es|in|innen|n)?"
)
_OF_PERSON = f"( (des|der|du|de|del) (l'|la )?{_PERSON})?"
_MEANINGS = {
    "name": "name|nom|nombre",
    "full name": (
        f"names|namen|noms|nombres|{_PERSON}('?s)? ?(full )?name|name \\((?!first\\)|last\\)).*\\)"
        f"|(.* )?(your|full|player) name|{_YOUR}(name|nom|nombre){_OF_PERSON}|name of (the )?{_PERSON}"
        f"|{_YOUR}(first (name )?(and|&) last name|vor-? ?(name )?und nachname|vollstandiger name"
        "|nom complet|nombre completo|nom et prenom|prenom et nom|nombre y apellidos?)"
    ),
    "first name": f"({_PERSON} )?{_YOUR}((first|given|fore) ?names?|first|name \\(first\\)|vorname|prenoms?|nombre de pila){_OF_PERSON}",
    "last name": (
        f"({_PERSON} )?{_YOUR}((last|family|sur) ?name|last|name \\(last\\)|nachname|familienname|nom de famille"
        f"|((primer|segundo) )?apellidos?){_OF_PERSON}"
    ),
    "person": f"{_PERSON}|{_YOUR}(badge|display|preferred|nick) ?name",
    "dice": "dice",
    "count": "count",
    "template": "template",
    "role": "role|rolle|rol",
    "blind": "blind",
    "other": r".*(e-?mail|phone|timestamp|zeitstempel|horodateur|marca temporal).*|time|table( .*)?|notes?|id",
}
_NAMING = "name", "full name", "person", "first name", "last name"
OPTIONS = "dice", "count", "template", "role", "blind"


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


def header_rank(table: Table, asked: Sequence[str]) -> tuple[tuple[int, ...], Row] | None:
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
        else:  # "Player" may as well be someone's answer, so it counts only at the top.
            is_header = bool(meanings & {*_NAMING} - (set() if row in tops else {"person"}))
            # `Holder, Jason` is a person, and `Holder, dice` a header.
            is_header &= not (meanings == {"person"} and len(row.cells) == 2 and ", " in row.line)
        if is_header:
            known = len(meanings - {*_NAMING}) + 1
            found.append(((known, len(row.cells) > 1, -row.number, len(row.cells)), row))
    return max(found, key=lambda pair: pair[0], default=None)


def find_columns(
    file: str, table: Table, header: Row | None, name_columns: Sequence[str], group_by: str | None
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
        name = _name_columns(used if any(used.values()) else places)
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


def _name_columns(places: dict[str, list[int]]) -> list[int]:
    """Beside a first name, a plain "Name" is the last name; beside a last name, it is the first."""
    plain, full, person, first, last = (places[key] for key in _NAMING)
    if plain and len(plain) + len(first) < 3 and bool(first) != bool(last):
        return first + plain + last
    if whole := plain or full or (not (first and last) and person):
        return whole if len(whole) == 1 else []
    return first + last if len(first) < 2 else []


def is_number(column: str) -> bool:
    return bool(re.fullmatch("[0-9]{1,6}", column.strip()))


def choices(row: Row) -> str:
    cells = [f"{n} {quoted(cell, 24)}" for n, cell in enumerate(row.cells, 1) if cell]
    return f"choose from {', '.join(cells[:20])}{', …' * bool(cells[20:])}"
