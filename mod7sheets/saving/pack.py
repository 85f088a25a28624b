"""The files of a pack, made in memory.

    Ann.pdf  Bo.pdf     one PDF for each person
    print-all.pdf       all the sheets, for the printer
    manifest.json       the rolls, which sheets each PDF has, and each PDF's SHA-256 digest

The digests show later whether someone has changed a PDF, which must then not be replaced.
"""

import io
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from pathlib import PurePath
from typing import TYPE_CHECKING, TypeVar

from .. import feedback, limits
from ..dice.distribution import roll_name
from ..errors import InputError
from ..inputs import File
from ..printing.pdf.sheets import missing_letters, render_pdf
from ..sheets import clock
from ..sheets.members import Members
from ..sheets.person import Person, group_sort_key
from ..sheets.records.record import MANIFEST, Record, digest, write_manifest
from ..sheets.sheet import PlannedSheet, Sheet
from .filenames import distinct_stems, name_and_group, name_key, safe_stem

if TYPE_CHECKING:
    from ..reading.loading.files import Pack

PRINT_ALL = "print-all.pdf"

_EARLIEST_ZIP_DATE = (1980, 1, 1, 0, 0, 0)
_LATEST_ZIP_DATE = (2107, 1, 1, 0, 0, 0)

AnySheet = TypeVar("AnySheet", bound=PlannedSheet)
SheetsByFile = dict[str, list[int]]  # for each PDF, the indexes of its sheets
# Whose file a sheet goes in: a person or, for sheets with no name, a title such as "game master".
_Owner = Person | str


def name_personal_pdfs(
    sheets: Sequence[PlannedSheet], earlier: Sequence[Sheet] = (), taken: Iterable[str] = ()
) -> SheetsByFile:
    """Name a PDF for each person, and return the indexes of the sheets that go in each.

    No name is one of those that are `taken`. The indexes count on from the pack's `earlier` sheets.
    """
    earlier_people = {sheet.person for sheet in earlier}
    people = earlier_people | {sheet.person for sheet in sheets}
    name_counts = Counter(name_key(person.name) for person in people)
    titles = {
        person: name_and_group(person) if name_counts[name_key(person.name)] > 1 else person.name
        for person in people
    }
    # Each stem with any number cut off its end. It has "sam-" if someone is called "Sam 2".
    numbered = {re.sub(r"-[0-9]+$", "-", name_key(safe_stem(title))) for title in titles.values()}
    reserved = {name_key(PurePath(name).stem) for name in (PRINT_ALL, *taken)}

    owners = _indexes_by_owner(sheets, first=len(earlier))
    texts = []
    for owner in owners:
        text = titles[owner] if isinstance(owner, Person) else owner
        has_earlier_sheets = (owner if isinstance(owner, Person) else Person("")) in earlier_people
        stem = name_key(safe_stem(text))
        if has_earlier_sheets and f"{stem}-" in numbered:
            text += " more"  # Sam's second file would be Sam-2.pdf, which looks like Sam 2's.
        elif not has_earlier_sheets and stem in reserved and stem[-1].isdigit():
            text += " new"  # Sam 2 joins a pack in which Sam-2.pdf is Sam's second file.
        texts.append(text)
    stems = distinct_stems(texts, reserved)
    return {f"{stem}.pdf": indexes for stem, indexes in zip(stems, owners.values(), strict=True)}


def _indexes_by_owner(sheets: Sequence[PlannedSheet], first: int = 0) -> dict[_Owner, list[int]]:
    """Return the indexes of the sheets, counted from `first`, by whose file they go in."""
    indexes: dict[_Owner, list[int]] = {}
    has_unnamed_gm = any(
        sheet.gm and not (sheet.holder or sheet.is_random_table) for sheet in sheets
    )
    for index, sheet in enumerate(sheets, first):
        owner: _Owner
        if sheet.holder:
            owner = sheet.person
        elif sheet.gm and sheet.is_random_table and not has_unnamed_gm:
            owner = "random tables"
        elif sheet.style.together:  # Several kinds of roll share a page, and so a file.
            owner = "game master" if sheet.gm else "sheets"
        else:
            owner = roll_name(sheet.dice, sheet.label)
        indexes.setdefault(owner, []).append(index)
    return indexes


def print_order(sheets: Sequence[PlannedSheet]) -> list[int]:
    """Return the sheets' indexes in the order of print-all.pdf: by group, and in each by person.

    The groups stand as they were given until the pack is added to. From then on they are sorted.
    """
    by_group: dict[str, list[int]] = {}
    for indexes in _indexes_by_owner(sheets).values():
        by_group.setdefault(sheets[indexes[0]].group, []).extend(indexes)
    groups = list(by_group)
    if any(sheet.batch for sheet in sheets):
        groups.sort(key=group_sort_key)
    return [index for group in groups for index in by_group[group]]


def in_print_order(sheets: Sequence[AnySheet]) -> list[AnySheet]:
    """Return the sheets in the order of print-all.pdf."""
    return [sheets[index] for index in print_order(sheets)]


def render_pack(
    sheets: Sequence[Sheet], duplex: bool, left: Sequence[Sheet], members: Members
) -> dict[str, bytes]:
    """Return all the files of a new pack, by name.

    The sheets of those who have `left` go only into the manifest.
    """
    listing = name_personal_pdfs(sheets)
    listing[PRINT_ALL] = list(range(len(sheets)))
    everyone = [*sheets, *left]
    record = Record(
        sheets=everyone,
        ids=[sheet.id for sheet in everyone],
        duplex=duplex,
        left=frozenset(range(len(sheets), len(everyone))),
        members=members,
    )
    return render_files(record, listing)


def render_files(record: Record, listing: SheetsByFile) -> dict[str, bytes]:
    """Draw the listed PDFs, and return them with a manifest that also has the earlier files."""
    files = {}
    for name, indexes in feedback.track(list(listing.items()), "Drawing"):
        files[name] = render_pdf([record.sheets[index] for index in indexes], record.duplex)
    digests = record.sha256 | {name: digest(content) for name, content in files.items()}
    unprinted = "".join(sorted(missing_letters(record.present)))
    record = replace(record, files=record.files | listing, sha256=digests, unprinted=unprinted)
    files[MANIFEST] = write_manifest(record)
    if sum(map(len, files.values())) > limits.UNPACKED_BYTES:
        raise InputError(
            "The pack would be too large to open again; split it into smaller packs.", "count"
        )
    return files


def is_complete(manifest: Record, names: Iterable[str]) -> bool:
    """Return whether every file that a manifest lists is among these."""
    return manifest.files.keys() <= {unicodedata.normalize("NFC", name) for name in names}


def is_unchanged(pack: "Pack", name: str) -> bool:
    """Return whether a pack's file is as it was made, so that replacing it loses nobody's work."""
    name = unicodedata.normalize("NFC", name)
    manifest = pack.manifest
    if name not in manifest.files or name not in pack.files:
        return name == MANIFEST  # Any other file was not made with the pack.
    read_content = pack.files[name]
    content = read_content()
    if name in manifest.sha256:
        return digest(content) == manifest.sha256[name]
    return _is_unchanged_format_1(File(name, content), manifest)


def _is_unchanged_format_1(pdf: File, manifest: Record) -> bool:
    """Return whether a PDF still has its sheets, for a manifest in format 1, which has no
    digests.
    """
    # Imported here, since these load pypdfium2, which is slow to load.
    from ..reading.loading.load import load_record
    from ..reading.pdfium import is_as_written

    listed = [manifest.sheets[index] for index in manifest.files[pdf.name]]
    try:
        return is_as_written(pdf.content) and load_record(pdf).sheets == listed
    except InputError:
        return False


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Return a zip of these files."""
    import zipfile  # Imported here, since it is slow to load and most runs write no zip.

    now = clock.now().timetuple()[:6]  # from the year down to the second
    stamp = min(max(now, _EARLIEST_ZIP_DATE), _LATEST_ZIP_DATE)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in files.items():
            member = zipfile.ZipInfo(name, stamp)
            member.external_attr = 0o100644 << 16  # An ordinary file that all may read.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
