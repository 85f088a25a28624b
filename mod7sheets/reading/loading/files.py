"""Opening what this program wrote: a PDF, a manifest, a pack folder or a pack zip.

The first bytes tell which it is, whatever the name. A PDF stays a plain `File`. The other three
become a `Pack`, whose manifest is read at once and whose files are read only when asked for.
Any of them may come from a stranger, so each size is checked before anything is unpacked.
"""

import codecs
import io
import os
import shutil
import unicodedata
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ... import limits
from ...errors import InputError, reason
from ...inputs import File, check_size, read_file
from ...sheets.records.record import MANIFEST, Record, read_record

_MAX_ZIP_INDEX_BYTES = 12 * limits.MIB  # room for the largest pack, as macOS zips it
_ZIP_TAIL_BYTES = 70_000  # enough for a zip's end records and the longest comment after them
# The records that can end a zip: the signature, and the offset and width of the index's size.
_ZIP_END_RECORDS = (
    (b"PK\x06\x06", 40, 8),  # Zip64
    (b"PK\x05\x06", 12, 4),
)
_ZIP_UTF8_FLAG = 0x800

_Reader = Callable[[], bytes]  # reads one file of a pack


@dataclass(frozen=True)
class Pack:
    """A manifest and the files beside it.

    Attributes:
        files: A function to read each, by its name in NFC. A manifest on its own has no files.
        prefix: The folder within a zip that has the manifest, such as "table/". The names in
            `files` start from there, and those of files outside it begin with "../".
        doubled: The names that more than one file has.
        close: Lets go of a zip. Windows cannot replace one that is open.
    """

    name: str
    manifest: Record
    files: dict[str, _Reader]
    is_zip: bool = False
    prefix: str = ""
    doubled: tuple[str, ...] = ()
    close: Callable[[], object] = lambda: None

    def member_name(self, name: str) -> str:
        """Return the full name in the zip of one of `files`."""
        if name.startswith("../"):
            return name.removeprefix("../")
        return self.prefix + name


PdfOrPack = File | Pack


def open_path(path: Path) -> PdfOrPack:
    """Open a PDF, a manifest or a pack. Its content tells which it is, whatever its name."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise.)
        return _open_folder(path)
    with suppress(OSError):  # `read_file`, below, meets the same error and explains it.
        if path.is_file():
            with path.open("rb") as file:
                is_zip = file.read(2) == b"PK"
            if is_zip:  # A zip may be too large to read into memory at once.
                return _open_zip(str(path), path)
    return open_file(read_file(path, limits.FILE_BYTES))


def with_files_beside(stored: PdfOrPack, path: Path) -> PdfOrPack:
    """Give a manifest that was opened by itself those of its PDFs that are in its folder."""
    if isinstance(stored, File) or stored.files:
        return stored
    paths = {name: path.parent / name for name in stored.manifest.files}
    files: dict[str, _Reader] = {
        name: partial(_read_path, file) for name, file in paths.items() if file.is_file()
    }
    return replace(stored, files=files)


def open_file(file: File) -> PdfOrPack:
    """Open a PDF, a manifest or a zip that is already in memory."""
    name, data = file
    if data.startswith(b"PK"):
        return _open_zip(name, io.BytesIO(data))
    if data[:64].removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        return Pack(name, read_record(data, name), {})
    if b"%PDF-" in data[:1024]:
        return file
    raise InputError(
        f"{name} is not a PDF, a manifest or a pack; use one that mod7sheets made "
        "(a picture of a sheet can only be compared with a reprint, by eye)."
    )


def _pack_of(name: str, found: list[tuple[str, _Reader]]) -> Pack:
    """Make a pack from the name and the reader of each file in a folder or a zip."""
    files = {}
    counts: Counter[str] = Counter()
    for file_name, read in found:
        normal_name = unicodedata.normalize("NFC", file_name)  # macOS splits ë into e and ¨.
        files[normal_name] = read
        counts[normal_name] += 1
    if MANIFEST not in files:
        raise InputError(
            f"{name} has no {MANIFEST}, so it is not a pack; use a pack, or the PDFs inside it."
        )
    doubled = tuple(file_name for file_name, count in counts.items() if count > 1)
    return Pack(name, read_record(files[MANIFEST](), name), files, doubled=doubled)


def _open_folder(folder: Path) -> Pack:
    found: list[tuple[str, _Reader]] = []
    try:
        if (folder / MANIFEST).is_file():  # Do not walk a large folder that is no pack.
            for path in folder.rglob("*"):
                is_temporary = path.parent.name.startswith(".mod7sheets-")
                if path.is_file() and not is_temporary:
                    found.append((path.relative_to(folder).as_posix(), partial(_read_path, path)))
    except OSError as error:
        raise InputError(f"Cannot read {folder} ({reason(error)}); check the path.") from None
    return _pack_of(str(folder), sorted(found, key=lambda pair: pair[0]))


def _read_path(path: Path) -> bytes:
    return read_file(path, limits.FILE_BYTES).content


def _open_zip(name: str, source: Path | io.BytesIO) -> Pack:
    """Open a zipped pack. Its members are read into memory, and never unpacked onto the disk."""
    with _zip_damage_reported(name):
        _check_zip_index(name, source)
        archive = zipfile.ZipFile(source)
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    unpacked_size = sum(member.file_size for member in members)
    check_size(f"What {name} unpacks to", unpacked_size, limits.UNPACKED_BYTES)

    # A pack folder that someone has zipped has its files one level down.
    paths = [_decoded_name(member) for member in members]
    manifests = [path for path in paths if path.rpartition("/")[2] == MANIFEST]
    prefix = min(manifests, key=len, default="").removesuffix(MANIFEST)
    found: list[tuple[str, _Reader]] = []
    for path, member in zip(paths, members, strict=True):
        if path.startswith("__MACOSX/"):  # macOS keeps file attributes there.
            continue
        file_name = path.removeprefix(prefix) if path.startswith(prefix) else f"../{path}"
        found.append((file_name, partial(_read_member, name, archive, member)))
    return replace(_pack_of(name, found), is_zip=True, prefix=prefix, close=archive.close)


def _read_member(zip_name: str, archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    check_size(f"{member.filename} in {zip_name}", member.file_size, limits.FILE_BYTES)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{zip_name} is packed in an unusual way; unpack it first.")
    content = io.BytesIO()
    with _zip_damage_reported(zip_name), archive.open(member) as file:
        shutil.copyfileobj(file, content)  # zipfile stops at the stated size, even a false one.
    return content.getvalue()


@contextmanager
def _zip_damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError):
        message = f"{name} is cut off, damaged or encrypted; use another copy of the file."
        raise InputError(message) from None


def _check_zip_index(name: str, source: Path | io.BytesIO) -> None:
    """Refuse a zip whose list of files is huge, by the size that the end of the zip states.

    zipfile cannot be asked: on opening, it makes an object for every entry of that list.
    """
    with source.open("rb") if isinstance(source, Path) else io.BytesIO(source.getvalue()) as file:
        length = file.seek(0, os.SEEK_END)
        file.seek(max(length - _ZIP_TAIL_BYTES, 0))
        tail = file.read()
    for signature, offset, width in _ZIP_END_RECORDS:
        record_start = tail.rfind(signature)
        if record_start >= 0:
            start = record_start + offset
            size = int.from_bytes(tail[start : start + width], "little")
            check_size(f"The list of files in {name}", size, _MAX_ZIP_INDEX_BYTES)
            return


def _decoded_name(member: zipfile.ZipInfo) -> str:
    """Return a member's name. `zip` and macOS write UTF-8 without setting the flag that says so."""
    with suppress(UnicodeError):
        if not member.flag_bits & _ZIP_UTF8_FLAG:
            return member.filename.encode("cp437").decode()
    return member.filename
