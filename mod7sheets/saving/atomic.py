"""Writing files and folders so that they appear whole or not at all.

Everything is written under a temporary name beside its target and then renamed. A run that
goes well removes its temporaries before it reaches a `finally`, since Ctrl-C can land in there too.
"""

import os
import shutil
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from ..errors import InputError, reason


def is_taken(path: Path) -> bool:
    """Unlike `exists`, this sees a broken link, and raises for a name that cannot be."""
    try:
        path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return False
    return True


def check_file(path: Path, force: bool) -> None:
    """Refuse now what `new_file` would refuse later, when the rolls have been paid for."""
    with explained(path):
        if is_taken(path):
            if path.exists() and not path.is_file():
                raise InputError(f"{path} is a folder or a device; choose another name.", "path")
            if not force:
                raise already_there(path)
            if path.exists() and not os.access(path, os.W_OK):
                raise InputError(f"{path} is read-only; choose another name.", "path")
        check_folder(path.parent)


def check_folder(folder: Path) -> None:
    """See that a file can be made in `folder`, by making one."""
    if not folder.is_dir():
        raise InputError(f"There is no folder {folder}; create it, or choose another.", "path")
    trial = _temporary(folder)
    try:
        try:
            trial.touch(exist_ok=False)
            trial.unlink()
        finally:
            trial.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot write in the folder {folder} ({reason(error)}); choose another.", "path"
        ) from None


def already_there(path: Path) -> InputError:
    return InputError(f"{path} already exists; choose another name, or replace it.", "force")


@contextmanager
def explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(
            f"Cannot write {path} ({reason(error)}); close it if it is open in a viewer, "
            "or choose another place.",
            "path",
        ) from None


@contextmanager
def new_file(path: Path, force: bool) -> Iterator[BinaryIO]:
    check_file(path, force)
    temporary = _temporary(path.parent)
    with explained(path):
        try:
            with temporary.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if force:
                temporary.replace(path)
            else:
                _rename_unless_taken(temporary, path)
        finally:
            temporary.unlink(missing_ok=True)


def _rename_unless_taken(temporary: Path, path: Path) -> None:
    # A link fails if the name was taken meanwhile, where a rename would replace the file.
    try:
        os.link(temporary, path)
    except OSError:  # Taken, or a file system with no links, as on most memory sticks.
        if is_taken(path):
            raise already_there(path) from None
        temporary.rename(path)
    else:
        temporary.unlink()


def write_folder(
    folder: Path, files: Iterable[tuple[str, bytes]], replacing: Collection[str] = ()
) -> None:
    """Put `files` in `folder`. Of what is there already, only the names in `replacing` go."""
    with explained(folder):
        exists = folder.is_dir()
        stage = _temporary(folder if exists else folder.parent)
        try:
            stage.mkdir()
            for name, content in files:
                (stage / name).write_bytes(content)
            if exists:
                _swap(stage, folder, replacing)
                shutil.rmtree(stage, ignore_errors=True)
            else:
                stage.rename(folder)
        finally:
            shutil.rmtree(stage, ignore_errors=True)


def _swap(stage: Path, folder: Path, replacing: Collection[str]) -> None:
    """Move the old files out and the staged ones in, or else undo every move."""
    old = _temporary(folder)
    moves = [(folder / name, old / name) for name in replacing]
    moves += [(file, folder / file.name) for file in stage.iterdir()]
    begun: list[tuple[Path, Path]] = []
    try:
        old.mkdir()
        for start, end in moves:
            if is_taken(end):
                raise InputError(f"{end} is in the way; move it, or choose another folder.")
            begun.append((start, end))
            start.rename(end)
    except BaseException:
        for start, end in reversed(begun):
            if is_taken(end):
                end.rename(start)
        # Not in a `finally`: if the undoing fails too, the old files must survive in here.
        shutil.rmtree(old, ignore_errors=True)
        raise
    try:
        shutil.rmtree(old, ignore_errors=True)
    finally:
        shutil.rmtree(old, ignore_errors=True)


def _temporary(folder: Path) -> Path:
    return folder / f".mod7sheets-{os.urandom(6).hex()}.tmp"
