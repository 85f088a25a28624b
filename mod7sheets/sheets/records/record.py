"""Records: sheets as JSON, in a pack's manifest and on each page of a PDF (docs/formats.md)."""

import codecs
import datetime
import hashlib
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta, Raw, Struct

from ... import limits
from ...dice.distribution import check_work
from ...dice.notation import LabelledDice, parse_stored
from ...errors import InputError
from ..members import Members
from ..order import parse_text
from ..person import Person
from ..sheet import ID_PATTERN, Sheet
from ..styles.style import Style
from ..styles.toml_files import FORMAT
from .stored_members import DiceAndLabels, StoredMembers, read_labelled, read_members, write_members
from .stored_rolls import read_rolls, write_rolls
from .stored_style import read_style, write_style

PROGRAM = "mod7sheets"
ATTACHMENT = "mod7sheets.json"  # where a PDF of format 1 has its record
MANIFEST = "manifest.json"
# A file name with no folder in it, and no character that Windows forbids.
PDF_NAME = r'\A[^\x00-\x1f/\\:*?"<>|]{1,200}\.pdf\Z'

_MAX_HEAD_BYTES = 8 * limits.MIB  # for each of a manifest's `files`, `sha256` and `styles`
_MAX_STYLE_BYTES = 4 * limits.SETTINGS_BYTES
_Index = Annotated[int, Meta(ge=0, le=limits.NUMBERS)]
_Text = Annotated[str, Meta(max_length=1000)]
_Spelling = Annotated[str, Meta(max_length=limits.EXPRESSION_LENGTH)]
_encode = msgspec.json.Encoder().encode
# How a manifest begins if this program wrote it. The group is the number of its format.
_USUAL_START = re.compile(rb'\{\s*"format": ?([1-6]),\s*"program": "mod7sheets"')


class _Version(Struct):
    """The keys that every format has. A `Raw` field is JSON that has not been decoded yet."""

    format: Raw = Raw()
    program: Raw = Raw()


class StoredSheet(Struct, kw_only=True, omit_defaults=True):
    """A sheet as a record stores it. On a page, `rolls` are only those from the roll `start` on."""

    id: Annotated[str, Meta(pattern=rf"\A{ID_PATTERN}\Z")]
    dice: _Spelling
    kind: Annotated[str, Meta(pattern=r"\A(plain|blind)\Z")]
    holder: _Text
    number: Annotated[int, Meta(ge=1, le=10**9)]
    source: Annotated[str, Meta(pattern=r"\A[!-~]{1,300}\Z")]
    date: datetime.date
    label: _Text = ""
    group: _Text = ""
    gm: bool = False
    batch: _Index = 0
    top_up: bool = False
    stopped: bool = False
    file_title: _Text = ""
    printed_number: _Index = 0  # if it is not `number`
    style: _Index | None = None  # an index into the manifest's `styles`
    start: _Index = 0
    length: _Index = 0  # of the whole sheet, if the rolls are not all here
    rolls: Raw


class _Roles(Struct):
    """`Format4Roles`, as it is stored."""

    players: DiceAndLabels
    gm: DiceAndLabels
    game: _Text
    players_also: DiceAndLabels
    gm_also: DiceAndLabels


class Format4Roles(NamedTuple):
    """The dice that the maker asked for each role. Only a manifest in format 4 has this.

    Attributes:
        game: The title of the game that `players` and `gm` go with, or "" for none.
        players_also, gm_also: More dice and random tables, beside those of any game.
    """

    players: tuple[LabelledDice, ...]
    gm: tuple[LabelledDice, ...]
    game: str
    players_also: tuple[LabelledDice, ...]
    gm_also: tuple[LabelledDice, ...]


class _Manifest(StoredMembers, kw_only=True):
    """A manifest as it is stored. The `Raw` fields are decoded once their size has been checked."""

    sheets: Annotated[list[StoredSheet], Meta(min_length=1, max_length=limits.PAGES)]
    styles: Raw
    duplex: bool
    files: Raw = Raw()
    sha256: Raw = Raw()
    left: Annotated[list[_Index], Meta(max_length=limits.PAGES)] = msgspec.field(
        default_factory=list
    )
    roles: _Roles | None = None
    unprinted: str | None = None


class PageRecord(Struct, kw_only=True, omit_defaults=True):
    """What one page carries. A `page` of (2, 3) is the second of a person's three in the file."""

    format: int
    duplex: bool = False
    page: tuple[int, int]
    sheets: Annotated[list[StoredSheet], Meta(min_length=1, max_length=1000)]


@dataclass(frozen=True)
class Record:
    """The sheets of a PDF or a pack, with all else that is stored about them."""

    sheets: list[Sheet]
    ids: list[str]  # as stored; if a sheet was edited, its own `id` no longer matches
    duplex: bool
    # In a manifest: for each PDF, the indexes of its sheets in `sheets`, and its digest.
    files: dict[str, list[int]] = field(default_factory=dict)
    sha256: dict[str, str] = field(default_factory=dict)
    left: frozenset[int] = frozenset()  # the indexes of the sheets of people who have left
    members: Members | None = None  # in a manifest, from format 5 on
    format_4_roles: Format4Roles | None = None
    format: int = FORMAT
    unprinted: str | None = None  # the letters that print-all.pdf had no font for, if that is known

    @property
    def present(self) -> list[Sheet]:
        """The sheets of those who have not left."""
        return [sheet for index, sheet in enumerate(self.sheets) if index not in self.left]

    @property
    def departed(self) -> list[Sheet]:
        """The sheets of those who have left."""
        return [self.sheets[index] for index in sorted(self.left)]

    def without_file(self, name: str) -> "Record":
        """Return a copy that no longer lists this PDF."""
        files = {other: indexes for other, indexes in self.files.items() if other != name}
        sha256 = {other: digest for other, digest in self.sha256.items() if other != name}
        return replace(self, files=files, sha256=sha256)


class SheetPart(NamedTuple):
    """The `length` rolls of a sheet from the index `start` on, such as those on one page."""

    sheet: Sheet
    start: int
    length: int

    @property
    def numbers(self) -> Sequence[int]:
        cells = self.sheet.cells
        return self.sheet.numbers[self.start * cells : (self.start + self.length) * cells]


def digest(content: bytes) -> str:
    """Return the SHA-256 of a file in hexadecimal, as a manifest stores it."""
    return hashlib.sha256(content).hexdigest()


def write_manifest(record: Record) -> bytes:
    """Return a pack's manifest.

    The JSON is put together by hand, so that each sheet has one line.
    """
    sheets = record.sheets
    style_indexes: dict[Style, int] = {}

    def style_index(style: Style) -> int:
        return style_indexes.setdefault(style, len(style_indexes))

    entries = [
        _encode(_entry(SheetPart(one, 0, one.length), style_index(one.style))) for one in sheets
    ]
    head = {
        "format": FORMAT,
        "program": PROGRAM,
        "duplex": record.duplex,
        "files": record.files,
        "sha256": record.sha256,
        "unprinted": record.unprinted,
    }
    if record.left:
        head["left"] = sorted(record.left)
    if record.members:
        head |= msgspec.structs.asdict(write_members(record.members, style_index))
    lines = [b'"%s": %s' % (key.encode(), _encode(value)) for key, value in head.items()]
    lines.append(b'"styles": [%s]' % b", ".join(map(write_style, style_indexes)))
    lines.append(b'"sheets": [\n%s\n]' % b",\n".join(entries))
    return b"{\n%s\n}\n" % b",\n".join(lines)


def write_page(parts: Iterable[SheetPart], duplex: bool, page: tuple[int, int]) -> bytes:
    """Return the record of one page. See `PageRecord` for `page`."""
    entries = [_entry(part, style=None) for part in parts]
    return _encode(PageRecord(format=FORMAT, duplex=duplex, page=page, sheets=entries))


def _entry(part: SheetPart, style: int | None) -> StoredSheet:
    """Return a sheet, or a part of one, in the form in which it is stored.

    `style` is an index in a manifest's styles. A page has its style beside its record, and passes
    None.
    """
    sheet = part.sheet
    return StoredSheet(
        id=sheet.id,
        dice=sheet.dice.spelling,
        kind=sheet.kind.name,
        holder=sheet.holder,
        number=sheet.number,
        source=sheet.source,
        date=sheet.date,
        label=sheet.label,
        group=sheet.group,
        gm=sheet.gm,
        batch=sheet.batch,
        top_up=sheet.is_top_up,
        stopped=sheet.is_stopped,
        file_title=sheet.file_title,
        printed_number=0 if sheet.printed_number == sheet.number else sheet.printed_number,
        style=style,
        start=part.start,
        length=0 if part.length == sheet.length else sheet.length,
        rolls=Raw(write_rolls(part.numbers, sheet.kind, is_on_page=style is None)),
    )


def not_ours(where: str) -> InputError:
    """Return the error for a file that this program did not make. `where` names the file."""
    return InputError(
        f"{where} holds no sheets made by mod7sheets; choose a PDF, manifest or pack that it made."
    )


@contextmanager
def damage_reported(where: str) -> Iterator[None]:
    """Report any error that bad data raises in the block as one message about a damaged file."""
    try:
        yield
    except (msgspec.MsgspecError, UnicodeError, RecursionError, InputError):
        raise InputError(
            f"The record in {where} is damaged; use another copy of the file."
        ) from None


def read_format(data: bytes, where: str) -> int:
    """Return the format of a record. One that is newer than this program is refused."""
    if usual := _USUAL_START.match(data):
        return int(usual[1])  # This saves decoding the whole of a large file.
    with damage_reported(where):
        head = msgspec.json.decode(data, type=_Version)
    is_number = re.fullmatch(rb"[0-9]{1,9}", head.format)
    version = int(bytes(head.format)) if is_number else 0
    if version > FORMAT:
        raise InputError(f"{where} is in format {version}, which is newer; upgrade mod7sheets.")
    names_another_program = head.program and head.program != Raw(_encode(PROGRAM))
    if version == 0 or names_another_program:
        raise not_ours(where)
    return version


def read_record(data: bytes, where: str) -> Record:
    """Read a manifest, or the attachment of a PDF in format 1. `where` names it in errors.

    The file may come from anyone, so the size of each part is checked before it is decoded.
    """
    data = data.removeprefix(codecs.BOM_UTF8)  # Notepad adds this mark.
    version = read_format(data, where)
    with damage_reported(where):
        manifest = _read_manifest(data)
        files = _read_files(manifest)
        sha256 = msgspec.json.decode(manifest.sha256 or b"{}", type=dict[str, str])
        if version < 4:
            _infer_batches(manifest.sheets, files)
        style_at = _style_reader(manifest)
        members = read_members(manifest, style_at) if manifest.people else None
        if version < 6:
            _infer_top_ups(manifest.sheets, members)
        sheets = _read_sheets(manifest.sheets, style_at)
        roles = _read_roles(manifest.roles) if manifest.roles else None
    return Record(
        sheets=sheets,
        ids=[entry.id for entry in manifest.sheets],
        duplex=manifest.duplex,
        files=files,
        sha256=sha256,
        left=frozenset(manifest.left),
        members=members,
        format_4_roles=roles,
        format=version,
        unprinted=manifest.unprinted,
    )


def _infer_batches(entries: list[StoredSheet], files: dict[str, list[int]]) -> None:
    """Set the batch of each sheet that was added, from the name of its file print-new-N.pdf.

    Format 4 is the first to store batches.
    """
    for name, indexes in files.items():
        if addition := re.fullmatch(r"print-new-([0-9]{1,6})\.pdf", name):
            for index in indexes:
                entries[index].batch = int(addition[1])


def _infer_top_ups(entries: list[StoredSheet], members: Members | None) -> None:
    """Mark the top-ups, which format 6 is the first to store.

    They are the sheets that were added to a pack, unless their roll is one of the person's default
    rolls. Up to format 4, no roll that was added could become a default roll.
    """
    default_rolls = {
        member.person: {(roll.dice.spelling, roll.label) for roll in member.defaults.rolls}
        for member in (members.people if members else ())
    }
    for entry in entries:
        own_rolls = default_rolls.get(Person(entry.holder, entry.group), ())
        entry.top_up = entry.batch > 0 and (entry.dice, entry.label) not in own_rolls


def _read_roles(stored: _Roles) -> Format4Roles:
    _require(bool(stored.players and stored.gm))
    return Format4Roles(
        players=read_labelled(stored.players),
        gm=read_labelled(stored.gm),
        game=stored.game,
        players_also=read_labelled(stored.players_also),
        gm_also=read_labelled(stored.gm_also),
    )


def _read_manifest(data: bytes) -> _Manifest:
    # Each sheet has the key "rolls", so this limits their number before any is decoded.
    _require(data.count(b'"rolls"') <= 4 * limits.PAGES)
    manifest = msgspec.json.decode(data, type=_Manifest)
    for undecoded in manifest.files, manifest.sha256, manifest.styles:
        _require(len(undecoded) <= _MAX_HEAD_BYTES)
    _require(all(index < len(manifest.sheets) for index in manifest.left))
    return manifest


def _read_files(manifest: _Manifest) -> dict[str, list[int]]:
    """Return the indexes of the sheets in each PDF. The key may be absent, but not empty."""
    if not manifest.files:
        return {}
    name = Annotated[str, Meta(pattern=PDF_NAME)]
    index = Annotated[int, Meta(ge=0, lt=len(manifest.sheets))]
    indexes = Annotated[list[index], Meta(min_length=1)]
    files = msgspec.json.decode(manifest.files, type=dict[name, indexes])
    _require(len(files) > 0)
    return files


def _style_reader(manifest: _Manifest) -> Callable[[int], Style]:
    """Return a function from an index to a style. Only the styles that are used are decoded."""
    styles = msgspec.json.decode(manifest.styles, type=list[Raw])

    def style_at(index: int) -> Style:
        _require(index < len(styles))
        return parse_style(bytes(styles[index]))

    return style_at


def _read_sheets(entries: list[StoredSheet], style_at: Callable[[int], Style]) -> list[Sheet]:
    check_entries(entries)
    sheets = [joined_sheet([entry], style_at(entry.style or 0)) for entry in entries]
    _require(sum(len(sheet.numbers) for sheet in sheets) <= limits.NUMBERS)
    return sheets


def read_page(data: bytes, where: str) -> PageRecord:
    """Return the record on one page of a PDF. Its rolls stay undecoded until `joined_sheet`."""
    version = read_format(data, where)
    with damage_reported(where):
        page = _page_decoder.decode(data)
    # A page in format 5 does not say which of the added rolls were meant to last, so all are kept.
    if version < 5:
        _infer_top_ups(page.sheets, members=None)
    return page


_page_decoder = msgspec.json.Decoder(PageRecord)


@lru_cache(maxsize=64)
def parse_style(data: bytes) -> Style:
    """Read a stored style. The result is cached, since most sheets of a file share one."""
    _require(len(data) <= _MAX_STYLE_BYTES)
    return read_style(data)


def check_entries(entries: Sequence[StoredSheet]) -> None:
    """Refuse more dice or rolls than this program ever writes, before any time goes on them."""
    check_work(parse_stored(dice).dice for dice in {entry.dice for entry in entries})
    _require(sum(len(entry.rolls) for entry in entries) <= limits.FILE_BYTES)


def joined_sheet(parts: Sequence[StoredSheet], style: Style) -> Sheet:
    """Join the stored parts of a sheet into one. All but the rolls comes from the first."""
    entry = parts[0]
    blind = entry.kind == "blind"
    dice = parse_stored(entry.dice).dice
    _require(not blind or not (dice.deck_size or len(dice.parts) > 1))
    rolls, kind = read_rolls([part.rolls for part in parts], dice, blind)
    return Sheet(
        dice=dice,
        holder=parse_text("holder", entry.holder),
        kind=kind,
        length=len(rolls) // kind.cells,
        number=entry.number,
        printed_number=entry.printed_number or entry.number,
        rolls=rolls,
        source=entry.source,
        date=entry.date,
        style=style,
        label=parse_text("label", entry.label),
        group=parse_text("group", entry.group),
        gm=entry.gm,
        batch=entry.batch,
        is_top_up=entry.top_up,
        is_stopped=entry.stopped,
        file_title=parse_text("title", entry.file_title),
    )


def _require(condition: bool) -> None:
    """Raise an error that `damage_reported` will report, unless the condition holds."""
    if not condition:
        raise msgspec.ValidationError("The record contradicts itself or the limits.")
