"""Format 1: the JSON that a PDF carries and that a pack has as its manifest (docs/formats.md)."""

import datetime
import json
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from .. import limits
from ..dice.dice import Dice
from ..dice.notation import parse_dice
from ..errors import InputError
from .kind import BLIND
from .order import parse_holder
from .sheet import ID_PATTERN, Sheet, joined_rolls
from .style import Style
from .template import from_tables, load_template

FORMAT = 1
PROGRAM = "mod7sheets"
ATTACHMENT = "mod7sheets.json"
MANIFEST = "manifest.json"
T = TypeVar("T")

_PDF_NAME = re.compile(r'[^\x00-\x1f/\\:*?"<>|]{1,200}\.pdf')


@dataclass(frozen=True)
class Record:
    """A record as it was read."""

    sheets: list[Sheet]
    ids: list[str]  # as stated, which is not a sheet's own ID if someone has changed it
    duplex: bool
    files: dict[str, list[int]]  # in a manifest: the sheets in each PDF, by their place in `sheets`


def write_record(
    sheets: Sequence[Sheet], duplex: bool = False, files: Mapping[str, Sequence[int]] | None = None
) -> Iterator[bytes]:
    """The record, in pieces since it can be large, and with one sheet to a line."""
    styles = {style: n for n, style in enumerate(dict.fromkeys(sheet.style for sheet in sheets))}
    head: dict[str, object] = {"format": FORMAT, "program": PROGRAM, "duplex": duplex}
    if files:
        head["files"] = files
    head["styles"] = [_style_entry(style) for style in styles]
    lines = [f"{_json(key)}: {_json(value)},\n" for key, value in head.items()]
    yield ("{\n" + "".join(lines) + '"sheets": [').encode()
    for index, sheet in enumerate(sheets):
        entry = {
            "id": sheet.id,
            "dice": sheet.dice.spelling,
            "kind": sheet.kind.name,
            "holder": sheet.holder,
            "number": sheet.number,
            "source": sheet.source,
            "date": sheet.date.isoformat(),
            "style": styles[sheet.style],
        }
        rolls = _json(sheet.lines).replace(" ", "") if sheet.blind else f"[{joined_rolls(sheet)}]"
        yield f'{"," if index else ""}\n{_json(entry)[:-1]}, "rolls": {rolls}}}'.encode()
    yield b"\n]\n}\n"


_json = json.JSONEncoder(ensure_ascii=False).encode


def _style_entry(style: Style) -> dict[str, object]:
    # The whole template, so that a reprint needs no file. Never a path: it says too much about
    # the maker's computer, and nothing about the reader's.
    template = {"name": style.template.name, **style.template.tables()}
    return {"paper": style.paper, "frequencies": style.frequencies, "template": template}


def not_ours(where: str) -> InputError:
    return InputError(
        f"{where} holds no sheets made by mod7sheets; name its PDF, manifest or pack."
    )


def read_record(data: bytes, where: str) -> Record:
    """Parse and check a record, which may come from anyone. `where` names it in messages."""
    damaged = InputError(f"The record in {where} is damaged; use another copy of the file.")
    if data.count(b",") > limits.NUMBERS + 100 * limits.PAGES:  # Parsed, it would fill the memory.
        raise InputError(f"{where} holds more rolls than any run makes; check that it is the file.")
    try:
        top = json.loads(data)
    except (ValueError, RecursionError):
        raise damaged from None
    version = top.get("format") if isinstance(top, dict) else None
    if type(version) is int and version > FORMAT:
        raise InputError(f"{where} is in format {version}, which is newer; upgrade mod7sheets.")
    if not isinstance(top, dict) or top.get("program") != PROGRAM:
        raise not_ours(where)
    try:
        _require(_typed(version, int) == FORMAT)
        return _record(top)
    except (KeyError, TypeError, ValueError, InputError):
        raise damaged from None


def _record(top: dict[str, Any]) -> Record:
    entries, styles = _typed(top["sheets"], list), _typed(top["styles"], list)
    _require(0 < len(styles) <= len(entries) <= limits.PAGES)
    known = dict(enumerate(map(_style, styles)))
    sheets = [_sheet(entry, known) for entry in entries]
    _require(sum(len(sheet.rolls) for sheet in sheets) <= limits.NUMBERS)
    ids = [entry["id"] for entry in entries]
    _require(all(re.fullmatch(ID_PATTERN, stated) for stated in ids))
    files = _typed(top.get("files", {}), dict)
    _require(files or "files" not in top)
    for name, places in files.items():
        _require(_PDF_NAME.fullmatch(name) and _typed(places, list))
        _require(all(0 <= _typed(place, int) < len(sheets) for place in places))
    return Record(sheets, ids, _typed(top["duplex"], bool), files)


def _style(entry: Any) -> Style:
    stored, base = _typed(entry["template"], dict), load_template("standard")
    name = _typed(stored["name"], str)
    _require(name.isprintable())
    tables = {  # Less any keys that a later release has added.
        table: {key: value for key, value in _typed(stored[table], dict).items() if key in known}
        for table, known in base.tables().items()
    }
    return Style(
        from_tables(name, tables, base),
        paper=_typed(entry["paper"], str),
        frequencies=_typed(entry["frequencies"], bool),
    )


def _sheet(entry: Any, styles: Mapping[int, Style]) -> Sheet:
    dice = parse_dice(_typed(entry["dice"], str))
    blind = {"plain": False, "blind": True}[entry["kind"]]
    rolls = _typed(entry["rolls"], list)
    if blind:
        _require({len(_typed(line, list)) for line in rolls} == {BLIND.cells(dice)})
        rolls = list(chain.from_iterable(rolls))
    _require(set(map(type, rolls)) == {int} and _possible(dice).issuperset(rolls))
    _require(_typed(entry["number"], int) >= 1 and re.fullmatch("[!-~]{1,300}", entry["source"]))
    return Sheet(
        dice=dice,
        holder=parse_holder(entry["holder"]),
        blind=blind,
        number=entry["number"],
        rolls=tuple(rolls),
        source=entry["source"],
        date=datetime.date.fromisoformat(entry["date"]),
        style=styles[_typed(entry["style"], int)],
    )


@lru_cache(maxsize=64)
def _possible(dice: Dice) -> frozenset[int]:
    return frozenset(dice.results)


def _typed(value: object, kind: type[T]) -> T:
    if type(value) is not kind:
        raise TypeError
    return value


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
