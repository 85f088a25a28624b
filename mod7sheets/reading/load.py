"""Opening what this program wrote: a PDF, a manifest, a pack folder or a pack zip."""

import codecs
import io
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from .. import limits
from ..errors import InputError
from ..inputs import File, check_size, read_bytes, read_file
from ..sheets.record import ATTACHMENT, MANIFEST, Record, not_ours, read_record
from .panels import read_panels
from .pdfium import Pdf, open_pdf


@dataclass(frozen=True)
class Pack:
    """A manifest and, unless it came alone, a way to read each of its PDFs that is there."""

    name: str
    manifest: Record
    read: Callable[[str], bytes | None] | None


Stored = File | Pack


def load_record(stored: Stored) -> Record:
    """The record of a file. One whose rolls do not give its IDs is refused."""
    path = stored.name
    if isinstance(stored, Pack):
        record = stored.manifest
    else:
        with open_pdf(stored.content, path) as pdf:
            found = embedded_record(pdf, path)
            if found is None:
                raise no_record(pdf, path)
            record = found
    for stated, sheet in zip(record.ids, record.sheets, strict=True):
        if stated != sheet.id:
            raise InputError(
                f"The record of sheet {stated} in {path} has been changed; use the maker's copy."
            )
    return record


def embedded_record(pdf: Pdf, where: str) -> Record | None:
    data = pdf.attachment(ATTACHMENT)
    return None if data is None else read_record(data, where)


def no_record(pdf: Pdf, path: str) -> InputError:
    if not (pdf.pages and read_panels(pdf.words(0))):
        return not_ours(str(path))
    return InputError(
        f"{path} has lost its embedded record, as happens when a PDF is saved anew; "
        "use the original, or verify it against the maker's copy.",
        "manifest",
    )


def open_path(path: Path) -> Stored:
    """Tell what a path holds from its content, whatever its name."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise.)
        return _folder(path)
    return open_file(read_file(path, limits.FILE_BYTES))


def open_file(file: File) -> Stored:
    path, data = file
    if data.startswith(b"PK"):
        return _zip(data, path)
    if data[:64].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        return Pack(path, read_record(data, str(path)), None)
    if b"%PDF-" in data[:1024]:
        return file
    raise InputError(
        f"{path} is not a PDF, a manifest or a pack; name one of those that mod7sheets made."
    )


def _no_manifest(path: object) -> InputError:
    return InputError(f"{path} has no {MANIFEST}, so it is not a pack; name a pack or a PDF.")


def _folder(folder: Path) -> Pack:
    def read(name: str) -> bytes | None:
        path = folder / name
        return read_bytes(path, limits.FILE_BYTES) if os.path.isfile(path) else None  # noqa: PTH113

    manifest = read(MANIFEST)
    if manifest is None:
        raise _no_manifest(folder)
    return Pack(str(folder), read_record(manifest, str(folder / MANIFEST)), read)


def _zip(data: bytes, path: str) -> Pack:
    """Members are read into memory by name, and never unpacked onto the disk."""
    damaged = InputError(f"{path} is cut off, damaged or encrypted; use another copy of the file.")
    faults = zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
    except faults:
        raise damaged from None
    members = {member.filename: member for member in archive.infolist()}
    unpacked = sum(member.file_size for member in members.values())
    check_size(f"What {path} unpacks to", unpacked, limits.UNPACKED_BYTES)
    # A pack folder that someone has zipped has its files one level down.
    manifests = [name for name in members if name.rpartition("/")[2] == MANIFEST]
    if not manifests:
        raise _no_manifest(path)
    prefix = min(manifests, key=len).removesuffix(MANIFEST)

    def read(name: str) -> bytes | None:
        if (member := members.get(prefix + name)) is None:
            return None
        check_size(f"{name} in {path}", member.file_size, limits.FILE_BYTES)
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise InputError(f"{path} is packed in an unusual way; unpack it, and name the folder.")
        try:
            with archive.open(member) as file:
                return file.read(member.file_size + 1)  # Bounded, since the size may be a lie.
        except faults:
            raise damaged from None

    return Pack(path, read_record(read(MANIFEST) or b"", str(path)), read)
