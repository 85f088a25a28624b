"""Where on the disk a run's files go, and what they may replace there.

`Destination` is for new output, and `PackUpdate` for changing a pack. Each is asked twice: `check`
runs before any rolls are fetched, so that a refusal costs no quota, and `write` checks again in
case the disk has changed since.

Nothing is replaced without `force`. In a folder, even `force` replaces only those files of an
earlier pack that nobody has changed.
"""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, closing, contextmanager, nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from ..errors import InputError
from ..inputs import File
from ..sheets.person import name_list
from ..sheets.records.record import MANIFEST
from . import atomic
from .filenames import check_name, name_key
from .formats import Format, check_folder_name, format_of
from .lock import LOCK_FILE, pack_lock

if TYPE_CHECKING:
    from ..reading.loading.files import Pack, PdfOrPack

_CLUTTER = (".ds_store", "thumbs.db", "desktop.ini", ".directory", ".localized", LOCK_FILE)


class Destination(NamedTuple):
    """Where new output goes. With no `path`, it gets its default name in the current folder.

    `inputs` are the files that the run reads, which it never replaces.
    """

    path: Path | None = None
    force: bool = False
    inputs: Sequence[Path] = ()

    def check(self, file_format: Format, names: Collection[str] = ()) -> list[str]:
        """Raise now whatever would stop `write`, so that no quota is spent in vain.

        Returns the files of an earlier pack that are to be replaced.
        """
        if self.path is None:
            atomic.check_folder(Path())
            return []
        check_name(self.path)
        with atomic.explaining_write_errors(self.path):
            earlier = _earlier_pack(self.path) if file_format.is_pack else None
            if earlier and not self.force:
                raise _already_a_pack_error(earlier)
            if file_format is Format.FOLDER:
                check_folder_name(self.path)
                return _files_to_replace(self.path, names, earlier, self.force)
            if self.path.is_file():
                _check_may_replace(self.path, self.inputs)
        atomic.check_file(self.path, self.force)
        return []

    def write(self, file_format: Format, default_name: str, files: Mapping[str, bytes]) -> Path:
        """Write a folder of `files` or, in any other format, one file of their joined bytes."""
        path = self.path or Path(default_name)
        with pack_lock(path) if file_format.is_pack else nullcontext():
            replaced = self._replace(path=path).check(file_format, files)
            if file_format is Format.FOLDER:
                atomic.write_folder(path, files, replaced)
            else:
                atomic.write_file(path, files.values(), self.force)
        return path


@contextmanager
def open_for_update(path: Path) -> Iterator["PackUpdate"]:
    """Open a pack to change it. Other runs wait until the block ends."""
    with pack_lock(_pack_path(path)):
        update = PackUpdate(path)
        with closing(update.pack):  # Also after a refusal, or Windows could not replace the zip.
            yield update


class PackUpdate:
    """A pack on the disk that is to be changed. Get one from `open_for_update`."""

    def __init__(self, path: Path) -> None:
        self.path = _pack_path(path)
        pack = _pack_with_files(open_pdf_or_pack(self.path))
        if pack is None:
            raise InputError(f"{path} is not a pack; name a pack's folder or zip.")
        self.pack = pack
        # Every change to a pack rewrites this file, so its time shows if another computer got in.
        self._manifest_file = self.path if pack.is_zip else self.path / MANIFEST
        self._modified_at = self._manifest_file.stat().st_mtime_ns

    def check(self, file_format: Format, names: Collection[str] = ()) -> None:
        """Refuse now if the pack cannot be written, or if another run has changed it meanwhile."""
        atomic.check_file(self._manifest_file, force=True)
        for name in names:
            atomic.check_writable(self.path / name)
        if self._manifest_file.stat().st_mtime_ns != self._modified_at:
            raise InputError(f"{self.path} was changed while this ran; try again.")

    def write(self, files: Mapping[str, bytes], obsolete: Collection[str] = ()) -> Path:
        """Write the changed files, delete the `obsolete` ones, and return the pack's path."""
        if not files:
            return self.path
        self.check(Format.FOLDER, () if self.pack.is_zip else files)
        self.pack.close()
        if self.pack.is_zip:
            atomic.write_file(self.path, files.values(), force=True)
        else:
            atomic.write_folder(self.path, files, obsolete)
        return self.path


def open_pdf_or_pack(path: Path) -> "PdfOrPack":
    """Open a file or a pack, once any change that a killed run left in its folder is finished."""
    # Imported here, since it loads zipfile, which is slow to load and which most runs never need.
    from ..reading.loading.files import open_path

    for folder in path, path.parent:
        if atomic.has_pending(folder):
            with pack_lock(folder):  # The run that began it may still be alive.
                atomic.finish_pending(folder)
    return open_path(path)


def locked_if_pack(path: Path) -> AbstractContextManager[None]:
    """Return a context that keeps other runs from changing `path`, if that is a pack."""
    is_pack = path.name == MANIFEST or format_of(path).is_pack
    return pack_lock(_pack_path(path)) if is_pack else nullcontext()


def check_keeps_input(
    source: Path, stored: "PdfOrPack", target: Path | None, is_whole: bool
) -> None:
    """Refuse output that would erase rolls in the file that it is made from, even with `force`.

    Args:
        source: The PDF or pack that is being reprinted or regenerated.
        stored: What `open_pdf_or_pack` found there.
        target: Where the output is to go.
        is_whole: Whether the output has all of the source's rolls. Only then may it replace the
            source.
    """
    # These use os.path, since the methods of Path raise for a name that is too long.
    if target is None or not os.path.exists(target):  # noqa: PTH110
        return
    source_root = _pack_path(source)
    protected = []
    if not is_whole:
        protected.append(source_root)
    if isinstance(stored, File) and os.path.isdir(target):  # noqa: PTH112
        protected.append(source.parent)  # The PDF may be one of a pack in that folder.
    if any(path.exists() and path.samefile(target) for path in protected):
        raise InputError(
            f"{target} would lose the rolls that are in it; choose a new name.", "path"
        )


def _check_may_replace(file: Path, inputs: Sequence[Path]) -> None:
    """Refuse to replace a file that the run reads, or a single file of a pack, even with
    `force`.
    """
    if any(os.path.exists(one) and file.samefile(one) for one in inputs):  # noqa: PTH110
        raise InputError(f"{file} is read by this run; choose another name for the result.", "path")
    folder = file.resolve().parent
    pack = _earlier_pack(folder) if (folder / MANIFEST).is_file() else None
    if pack and name_key(file.resolve().name) in map(name_key, pack.manifest.files):
        raise InputError(
            f"{file} is part of a pack, and would lose the rolls that are in it; choose a new "
            "name.",
            "path",
        )


def _pack_path(path: Path) -> Path:
    """Return the folder for the path of a manifest, and any other path as it is."""
    return path.parent if path.name == MANIFEST else path


def _pack_with_files(stored: "PdfOrPack") -> "Pack | None":
    """Return the pack, or None for a single PDF or for a manifest with no files beside it."""
    if isinstance(stored, File) or not stored.files:
        return None
    return stored


def _earlier_pack(path: Path) -> "Pack | None":
    """Return the pack that is already at `path`, if there is one."""
    if not atomic.is_taken(path):
        return None
    try:
        stored = open_pdf_or_pack(path)
    except InputError:
        # Usually this is just not a pack. But if the cause was a change that could not be
        # finished, the user must hear of it, and trying again raises that error.
        with pack_lock(path):
            atomic.finish_pending(path)
        return None
    return _pack_with_files(stored)


def _already_a_pack_error(pack: "Pack") -> InputError:
    sheets = pack.manifest.sheets
    people = dict.fromkeys(sheet.person for sheet in sheets if sheet.holder)
    if not people:
        erased = "all of its sheets"
    else:
        erased = f"the sheets of {name_list(people)}"
        if not all(sheet.holder for sheet in sheets):
            erased += ", and those with no name"
    return InputError(
        f"{pack.name} is a pack already; add to it, or choose another name, since replacing it "
        f"would erase {erased}.",
        "pack",
    )


def _is_clutter(name: str) -> bool:
    """Return whether a file was left by a file manager or a killed run, and so does not count."""
    return name.lower() in _CLUTTER or name.startswith("._") or atomic.is_leftover(name)


def _files_to_replace(
    folder: Path, names: Collection[str], earlier: "Pack | None", force: bool
) -> list[str]:
    """See that files called `names` can go into `folder`, and list the files that must make way.

    Those are all the unchanged files of an earlier pack, also where the new pack has none of that
    name. A link is never among them: this program makes none, so it is the user's own.
    """
    # Imported here, since `pack` loads all the code that draws PDFs, and even --help loads this.
    from .pack import is_unchanged

    if not atomic.is_taken(folder):
        atomic.check_folder(folder.parent)
        return []
    if not folder.is_dir():
        raise InputError(f"{folder} is a file, not a folder; choose another name.", "path")
    present = [file.name for file in folder.iterdir() if not _is_clutter(file.name)]
    if present and not force:
        raise atomic.already_exists_error(folder)

    needed = {name_key(name) for name in names}
    replaced = []
    for name in present:
        path = folder / name
        if earlier and not path.is_symlink() and is_unchanged(earlier, name):
            atomic.check_writable(path)
            replaced.append(name)
        elif name_key(name) in needed:
            raise InputError(
                f"{path} is not part of an earlier pack, or has been changed since, so it "
                "is never replaced; move it, or choose another folder.",
                "path",
            )
    atomic.check_folder(folder)
    return replaced
