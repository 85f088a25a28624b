"""Packs: a PDF for each holder, one to print them all, and a manifest, in a folder or a zip."""

import zipfile
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import BinaryIO, TypeVar

from . import atomic, clock, feedback, limits
from .errors import InputError
from .filenames import distinct_stems, folded
from .inputs import read_bytes
from .order import Order
from .printing.pdf import count_pages, render_pdf
from .record import ATTACHMENT, MANIFEST, read_record, write_record
from .save import SUFFIXES, restyled
from .sheet import Sheet
from .style import Style

PRINT_ALL = "print-all"

Wanted = TypeVar("Wanted", bound=Order | Sheet)


def save_pack(
    sheets: Sheet | Iterable[Sheet],
    path: str | Path | None = None,
    *,
    style: Style | None = None,
    duplex: bool = False,
    force: bool = False,
) -> Path:
    """Write sheets as a pack in a folder or a .zip, whole or not at all, and return its path.

    The arguments are those of `save_sheets`. In a folder, `force` replaces the files of an earlier
    pack and leaves all others alone.
    """
    sheets = restyled(sheets, style)
    path = Path(path or pack_stem(sheets))
    check_pack(sheets, path, duplex, force)
    if is_zip(path):
        with atomic.new_file(path, force) as file:
            write_zip(sheets, file, duplex)
    else:
        atomic.write_folder(path, _files(sheets, duplex), _earlier_pack(path))
    return path


def pack_stem(sheets: Sequence[Sheet]) -> str:
    return f"pack-{sheets[0].id}"


def write_zip(sheets: Sequence[Sheet], file: BinaryIO, duplex: bool = False) -> None:
    first, last = (1980, 1, 1, 0, 0, 0), (2107, 1, 1, 0, 0, 0)  # The dates that a zip can hold.
    stamp = min(max(clock.now().timetuple()[:6], first), last)
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in _files(sheets, duplex):
            member = zipfile.ZipInfo(name, stamp)
            member.external_attr = 0o100644 << 16  # An ordinary file that all may read.
            archive.writestr(member, content, zipfile.ZIP_DEFLATED)


def check_pack(
    wanted: Sequence[Order | Sheet], path: Path | None, duplex: bool, force: bool
) -> None:
    """Raise now whatever would stop `save_pack`, so that no quota is spent in vain."""
    if path is None:
        atomic.check_folder(Path())
    elif is_zip(path):
        atomic.check_file(path, force)
    elif path.suffix.lower() in SUFFIXES:
        raise InputError(f"A pack is many files, so it cannot be {path}; name a folder or a .zip.")
    else:
        with atomic.explained(path):
            _check_folder(path, [*_by_file(wanted), f"{PRINT_ALL}.pdf", MANIFEST], force)
    count_pages(by_holder(wanted), duplex)


def is_zip(path: Path) -> bool:
    return path.suffix.lower() == ".zip"


def _check_folder(folder: Path, names: Sequence[str], force: bool) -> None:
    if not atomic.is_taken(folder):
        atomic.check_folder(folder.parent)
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder; choose another name with -o.")
    present = [file.name for file in folder.iterdir()]
    if present and not force:
        raise atomic.already_there(folder)
    needed, ours = set(map(folded, names)), set(_earlier_pack(folder))
    for name in present:
        if folded(name) in needed and name not in ours:
            raise InputError(
                f"{folder / name} is not part of an earlier pack, so even --force leaves it; "
                "move it, or choose another folder with -o."
            )
    atomic.check_folder(folder)


def _earlier_pack(folder: Path) -> list[str]:
    """The files in a folder that its manifest lists and that still carry a record."""

    def content(name: str) -> bytes:
        path = folder / name
        is_plain_file = path.is_file() and not path.is_symlink()
        return read_bytes(path, limits.FILE_BYTES) if is_plain_file else b""

    try:
        listed = read_record(content(MANIFEST), MANIFEST).files
        return [MANIFEST, *(name for name in listed if ATTACHMENT.encode() in content(name))]
    except (InputError, OSError):
        return []


def _by_file(wanted: Sequence[Order | Sheet]) -> dict[str, list[int]]:
    """The name of each holder's file, and the places in `wanted` of what goes in it."""
    groups: dict[tuple[str, str], list[int]] = {}
    for place, item in enumerate(wanted):
        groups.setdefault((item.holder, "" if item.holder else item.dice.name), []).append(place)
    stems = distinct_stems((holder or dice for holder, dice in groups), [PRINT_ALL])
    return {f"{stem}.pdf": places for stem, places in zip(stems, groups.values(), strict=True)}


def by_holder(wanted: Sequence[Wanted]) -> list[Wanted]:
    """In the order of a pack, where each holder's sheets are together."""
    return [wanted[place] for places in _by_file(wanted).values() for place in places]


def _files(sheets: Sequence[Sheet], duplex: bool) -> Iterator[tuple[str, bytes]]:
    sheets = by_holder(sheets)
    files = _by_file(sheets)
    for name, places in feedback.track(list(files.items()), "Drawing"):
        yield name, render_pdf([sheets[place] for place in places], duplex)
    files[f"{PRINT_ALL}.pdf"] = list(range(len(sheets)))
    yield f"{PRINT_ALL}.pdf", render_pdf(sheets, duplex)
    yield MANIFEST, b"".join(write_record(sheets, duplex, files))
