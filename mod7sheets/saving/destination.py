"""Where on the disk a run's files go, and what they may replace there."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..errors import InputError
from ..inputs import read_bytes
from ..sheets.record import ATTACHMENT, MANIFEST, read_record
from . import atomic
from .filenames import folded
from .formats import Format


class Destination(NamedTuple):
    """Without a `path`, the output goes into the current folder under its default name."""

    path: Path | None = None
    force: bool = False

    def check(self, form: Format, names: Collection[str] = ()) -> None:
        """Raise now whatever would stop `write`, so that no quota is spent in vain."""
        if self.path is None:
            atomic.check_folder(Path())
        elif form is Format.FOLDER:
            with atomic.explained(self.path):
                _check_folder(self.path, names, self.force)
        else:
            atomic.check_file(self.path, self.force)

    def write(self, form: Format, default_name: str, files: Mapping[str, bytes]) -> Path:
        path = self.path or Path(default_name)
        Destination(path, self.force).check(form, files)
        if form is Format.FOLDER:
            atomic.write_folder(path, files.items(), _earlier_pack(path))
        else:
            with atomic.new_file(path, self.force) as file:
                file.writelines(files.values())
        return path


def _check_folder(folder: Path, names: Collection[str], force: bool) -> None:
    if not atomic.is_taken(folder):
        atomic.check_folder(folder.parent)
        return
    if not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder; choose another name.", "path")
    present = [file.name for file in folder.iterdir()]
    if present and not force:
        raise atomic.already_there(folder)
    needed, ours = set(map(folded, names)), set(_earlier_pack(folder))
    for name in present:
        if folded(name) in needed and name not in ours:
            raise InputError(
                f"{folder / name} is not part of an earlier pack, so even --force leaves it; "
                "move it, or choose another folder.",
                "path",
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
