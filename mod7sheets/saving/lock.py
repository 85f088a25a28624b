"""Letting only one run at a time change a pack, whichever user has started it.

What is locked is the pack's folder or, for a zip or a new pack, the folder that it is in. The lock
is the system's, so it ends with its process, however that ends, and it leaves nothing in the pack.
A network disk may not pass it on, so `PackUpdate` also checks the manifest's time.
"""

import itertools
import os
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from .. import feedback

LOCK_FILE = ".mod7sheets-lock"  # only on Windows, and only while a run has the lock
_SILENT_ATTEMPTS = 100  # A longer wait is explained.
_DENIALS_BORNE = 20  # Windows denies access to a lock file for as long as it is being deleted.
_PAUSE_SECONDS = 0.05

_held: ContextVar[frozenset[Path]] = ContextVar("held", default=frozenset())


@contextmanager
def pack_lock(path: Path) -> Iterator[None]:
    """Wait until no other run has the pack at `path`, which need not exist yet. Blocks may nest."""
    place = Path(os.path.realpath(path))
    folder = place if os.path.isdir(place) else place.parent  # noqa: PTH112 (is_dir can raise.)
    with ExitStack() as stack:
        if folder not in _held.get():
            _wait_for(folder, stack)
            stack.callback(_held.reset, _held.set(_held.get() | {folder}))
        yield


def _wait_for(folder: Path, stack: ExitStack) -> None:
    """Lock the folder until the stack is closed."""
    denials = 0
    for attempt in itertools.count():
        try:
            stack.enter_context(_locked(folder))
            return
        except (BlockingIOError, FileExistsError):
            denials = 0
            if attempt == _SILENT_ATTEMPTS:
                feedback.warn("pack", f"Another run is working in {folder}, so this one waits.")
            time.sleep(_PAUSE_SECONDS)
        except PermissionError:
            denials += 1
            if denials > _DENIALS_BORNE:  # The folder is read-only. A pack there can still be read.
                return
            time.sleep(_PAUSE_SECONDS)
        except OSError:  # The disk is read-only, or has no locks.
            return


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Lock a folder for a block.

    Raises BlockingIOError or FileExistsError if another run has it.
    """
    if sys.platform == "win32":
        # Windows cannot lock a folder, but it lets nobody delete a file that is open. So a file
        # that can be deleted was left by a run that has ended.
        file = folder / LOCK_FILE
        with suppress(OSError):
            file.unlink()
        try:
            with file.open("xb"):
                yield
        finally:
            with suppress(OSError):
                file.unlink()
    else:
        import fcntl

        descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            yield
        finally:
            os.close(descriptor)
