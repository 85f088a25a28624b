"""Writing files and folders so that they appear whole or not at all, even if the process is killed.

Everything is first written under a temporary name. A file, or a new folder, is then renamed.
A change to an existing folder takes many renames, so it is committed by one: the staged folder
becomes `PENDING`. From then on it is finished by this run or, failing that, by the next.
"""

import os
import shutil
import stat
import tempfile
import zlib
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError, reason

PENDING = ".mod7sheets-pending"
_REMOVE = ".remove"  # In the pending folder, NAME.remove stands for deleting NAME.


def is_taken(path: Path) -> bool:
    """Unlike `exists`, this sees a broken link, and raises for a name that cannot be."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def check_file(path: Path, force: bool) -> None:
    """Refuse now what `write_file` would refuse later, when the rolls have been paid for."""
    with explained(path):
        if is_taken(path):
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is a folder or a device; choose another name.", "path")
            if not force:
                raise already_there(path)
            check_writable(path)
        check_folder(path.parent)


def check_writable(path: Path) -> None:
    if path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222):
        raise InputError(
            f"{path} is read-only; allow writing to it, or choose another name.", "path"
        )


def check_folder(folder: Path) -> None:
    """See that a file can be made in `folder`, by making one."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}; create it, or choose another.", "path")
    try:
        tempfile.TemporaryFile(dir=folder, prefix=".mod7sheets-", suffix=".tmp").close()
    except OSError as error:
        message = f"Cannot write in the folder {folder} ({reason(error)}); choose another."
        raise InputError(message, "path") from None


def already_there(path: Path) -> InputError:
    return InputError(f"{path} already exists; choose another name, or replace it.", "force")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        if isinstance(error, PermissionError):
            advice = "close it if it is open in a viewer"
        else:
            advice = (
                "free some space"
                if "space" in reason(error) or "quota" in reason(error)
                else "check the disk and the name"
            )
        message = f"Cannot write {path} ({reason(error)}); {advice}, or choose another place."
        raise InputError(message, "path") from None


def write_file(path: Path, content: Iterable[bytes], force: bool) -> None:
    with explained(path), _temporary(path.parent, path.name) as temporary:
        _write(temporary, content, like=path)
        if force:
            temporary.replace(path)
            return
        try:
            os.link(
                temporary, path
            )  # It fails if the name was taken meanwhile; a rename would not.
        except OSError:  # Taken, or a file system with no links, as on most memory sticks.
            if is_taken(path):
                raise already_there(path) from None
            temporary.rename(path)


def write_folder(folder: Path, files: Mapping[str, bytes], removing: Collection[str] = ()) -> None:
    """Put `files` in `folder`, and delete those in `removing`."""
    with explained(folder):
        exists = folder.is_dir()
        with _temporary(*((folder, "") if exists else (folder.parent, folder.name))) as stage:
            stage.mkdir()
            for name, content in files.items():
                _write(stage / name, [content], like=folder / name, sync=exists)
            for name in set(removing) - set(files):
                (stage / f"{name}{_REMOVE}").touch()
            try:
                stage.rename(folder / PENDING if exists else folder)
                finish_pending(folder)
            except (KeyboardInterrupt, SystemExit):
                finish_pending(folder)
                raise


def finish_pending(folder: Path) -> None:
    """Complete a change that was committed. It can be cut short and begun again at any point."""
    pending = folder / PENDING
    if not os.path.isdir(pending) or pending.is_symlink():  # noqa: PTH112 (Path.is_dir can raise.)
        return
    try:
        # Deletions go first, since a file system may take Ann.pdf and ann.pdf for one file.
        for file in sorted(
            pending.iterdir(), key=lambda f: (f.suffix != _REMOVE, f.suffix != ".pdf")
        ):
            if file.suffix == _REMOVE:
                (folder / file.stem).unlink(missing_ok=True)
                file.unlink()
            else:
                file.replace(folder / file.name)
        pending.rmdir()
    except OSError as error:
        raise InputError(
            f"Cannot finish writing {folder} ({reason(error)}); close any of its files that are "
            "open in a viewer, and the next command on it will finish the job."
        ) from None


def _write(path: Path, content: Iterable[bytes], like: Path, sync: bool = True) -> None:
    """A file that replaces another keeps its permissions, so a private one stays private."""
    with path.open("xb") as file:
        if like.is_file():
            with suppress(OSError):  # Some file systems have none.
                path.chmod(stat.S_IMODE(like.stat().st_mode))
        file.writelines(content)
        if sync:
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def _temporary(folder: Path, target: str) -> Iterator[Path]:
    """A free name, cleared afterwards. What a killed run left for this target is cleared first."""
    prefix = f".mod7sheets-{zlib.crc32(os.fsencode(target)):08x}-"
    for leftover in folder.glob(f"{prefix}*.tmp"):
        _remove(leftover)
    path = folder / f"{prefix}{os.urandom(4).hex()}.tmp"
    try:
        yield path
    finally:
        _remove(path)


def _remove(path: Path) -> None:
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def is_leftover(name: str) -> bool:
    return name.startswith(".mod7sheets-") and name.endswith(".tmp")
