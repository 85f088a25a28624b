"""Writing files and folders so that they appear whole or not at all, even if the process is killed.

Everything is first written under a temporary name. A file, or a new folder, is then renamed, which
the system does in one step. A change to an existing folder takes many renames, so it has stages:

1. The new files are written to a temporary folder inside it. If the run dies, nothing has changed.
2. That folder is renamed to `PENDING`. This one step commits the change.
3. `finish_pending` moves each file into place. If the run dies, the next one does the rest.
"""

import os
import shutil
import stat
import time
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from .. import feedback
from ..errors import InputError, reason

PENDING = ".mod7sheets-pending"
_REMOVE = ".remove"  # In the pending folder, NAME.remove stands for deleting NAME.
_TEMPORARY_PREFIX = ".mod7sheets-"
_TEMPORARY_SUFFIX = ".tmp"
_WRITE_BITS = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH
_PATIENCE_SECONDS = 3.0  # On Windows, a virus scanner may hold a new file for a moment.
_PAUSE_SECONDS = 0.1
_ABANDONED_SECONDS = 24 * 3600  # No run writes for so long, even by another computer's clock.


def is_taken(path: Path) -> bool:
    """Return whether anything has this path, even a broken link. An invalid name raises OSError."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def check_file(path: Path, force: bool) -> None:
    """Refuse now what `write_file` would refuse later, when the rolls have been paid for."""
    with explaining_write_errors(path):
        if is_taken(path):
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is a folder or a device; choose another name.", "path")
            if not force:
                raise already_exists_error(path)
            check_writable(path)
        check_folder(path.parent)


def check_writable(path: Path) -> None:
    """Refuse a file that exists and is read-only."""
    if not path.exists():
        return
    # `os.access` lets the superuser write to anything, so the file's own mode is looked at too.
    if not os.access(path, os.W_OK) or not path.stat().st_mode & _WRITE_BITS:
        raise InputError(
            f"{path} is read-only; allow writing to it, or choose another name.", "path"
        )


def check_folder(folder: Path) -> None:
    """See that a file can be made in `folder`, by making one."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}; create it, or choose another.", "path")
    # Not with tempfile, which on Windows may retry for hours where access is denied.
    probe = folder / f"{_TEMPORARY_PREFIX}{os.urandom(8).hex()}{_TEMPORARY_SUFFIX}"
    try:
        probe.open("xb").close()
        probe.unlink()
    except OSError as error:
        message = f"Cannot write in the folder {folder} ({reason(error)}); choose another."
        raise InputError(message, "path") from None


def already_exists_error(path: Path) -> InputError:
    return InputError(f"{path} already exists; choose another name, or replace it.", "force")


@contextmanager
def explaining_write_errors(path: Path) -> Iterator[None]:
    """Turn an OSError into a message that says what to do about it."""
    try:
        yield
    except OSError as error:
        if isinstance(error, PermissionError):
            advice = "close it if it is open in a viewer"
        elif "space" in reason(error) or "quota" in reason(error):
            advice = "free some space"
        else:
            advice = "check the disk and the name"
        message = f"Cannot write {path} ({reason(error)}); {advice}, or choose another place."
        raise InputError(message, "path") from None


def write_file(path: Path, content: Iterable[bytes], force: bool) -> None:
    """Write a file whole or not at all. Only with `force` does it replace one."""
    with explaining_write_errors(path), _temporary_path(path.parent, path.name) as temporary:
        _write(temporary, content, replacing=path)
        if force:
            _patiently(partial(temporary.replace, path))
            return
        try:
            # A link fails if the name was taken meanwhile, where a rename would overwrite it.
            os.link(temporary, path)
        except OSError:  # Taken, or a file system with no links, as on most memory sticks.
            if is_taken(path):
                raise already_exists_error(path) from None
            _patiently(partial(temporary.rename, path))


def write_folder(folder: Path, files: Mapping[str, bytes], removing: Collection[str] = ()) -> None:
    """Put `files` in `folder`, and delete those in `removing`."""
    with explaining_write_errors(folder):
        exists = folder.is_dir()
        if exists:
            temporary = _temporary_path(folder, target_name="")
            committed = folder / PENDING
        else:
            temporary = _temporary_path(folder.parent, target_name=folder.name)
            committed = folder
        with temporary as stage:
            stage.mkdir()
            for name, content in files.items():
                # Waiting for the disk is slow, and matters only if there are old files to lose.
                _write(stage / name, [content], replacing=folder / name, sync=exists)
            for name in set(removing) - set(files):
                (stage / f"{name}{_REMOVE}").touch()
            try:
                _patiently(partial(stage.rename, committed))
                finish_pending(folder)
            except InputError as unfinished:
                # The change is made. To report a failure would have the user make it twice.
                feedback.warn("pack", str(unfinished))
            except (KeyboardInterrupt, SystemExit):
                finish_pending(folder)  # Ctrl-C must not leave the folder half changed.
                raise


def has_pending(folder: Path) -> bool:
    """Return whether a folder has a change that was committed but not finished."""
    pending = folder / PENDING
    return os.path.isdir(pending) and not pending.is_symlink()  # noqa: PTH112 (is_dir can raise.)


def finish_pending(folder: Path) -> None:
    """Complete a change that was committed. It can be cut short and begun again at any point."""
    if not has_pending(folder):
        return
    pending = folder / PENDING
    stuck: dict[str, OSError] = {}
    # On a memory stick or a share, macOS gives each file a twin, ._NAME, which moves with it.
    files = [file for file in pending.iterdir() if not file.name.startswith("._")]
    for file in sorted(files, key=_finishing_order):
        name = file.name.removesuffix(_REMOVE)
        try:
            if file.suffix == _REMOVE:
                (folder / name).unlink(missing_ok=True)
                file.unlink()
            elif stuck:  # We have waited once already.
                file.replace(folder / name)
            else:
                _patiently(partial(file.replace, folder / name))
        except OSError as error:  # On Windows, a viewer may hold a file. The others can go ahead.
            stuck[name] = error
    if stuck:
        name, cause = next(iter(stuck.items()))
        raise InputError(
            f"The last change to {folder} is saved, but {name} is still the old one "
            f"({reason(cause)}); close it if it is open in a viewer, and then verify the pack, "
            "which puts the new one in its place."
        )
    shutil.rmtree(pending)


def _patiently(rename: Callable[[], object]) -> None:
    """Call `rename`, and try again for a few seconds while another program holds the file."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            rename()
            return
        time.sleep(_PAUSE_SECONDS)
    rename()


def _finishing_order(file: Path) -> int:
    """Return a key that sorts deletions first, then PDFs, and the manifest last.

    A file system may take Ann.pdf and ann.pdf for one file, so the old one must go first. And the
    manifest must never list a PDF that is not there yet.
    """
    if file.suffix == _REMOVE:
        return 0
    if file.suffix == ".pdf":
        return 1
    return 2


def _write(path: Path, content: Iterable[bytes], replacing: Path, sync: bool = True) -> None:
    """Write a new file with the permissions of the one it is `replacing`, so private
    stays private.
    """
    with path.open("xb") as file:
        if replacing.is_file():
            with suppress(OSError):  # Some file systems have no permissions.
                path.chmod(stat.S_IMODE(replacing.stat().st_mode))
        file.writelines(content)
        if sync:
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def _temporary_path(folder: Path, target_name: str) -> Iterator[Path]:
    """Give an unused path in `folder`, and afterwards delete whatever is there.

    The name has a checksum of the target's name. So what a killed run left for this target can be
    cleared at once. What is there for another target may be a live run's, until it is a day old.
    """
    prefix = f"{_TEMPORARY_PREFIX}{zlib.crc32(os.fsencode(target_name)):08x}-"
    for leftover in folder.glob(f"{_TEMPORARY_PREFIX}*{_TEMPORARY_SUFFIX}"):
        with suppress(OSError):  # Its own run may have just removed it.
            age = time.time() - leftover.lstat().st_mtime
            if leftover.name.startswith(prefix) or age > _ABANDONED_SECONDS:
                _remove(leftover)
    path = folder / f"{prefix}{os.urandom(4).hex()}{_TEMPORARY_SUFFIX}"
    try:
        yield path
    finally:
        _remove(path)


def _remove(path: Path) -> None:
    """Delete a folder or a file, if there is one."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def is_leftover(name: str) -> bool:
    """Return whether this is one of our temporary names, which a killed run may have left
    behind.
    """
    return name.startswith(_TEMPORARY_PREFIX) and name.endswith(_TEMPORARY_SUFFIX)
