"""The job of checking a file."""

from ..reading.load import Stored, load_record
from ..reading.verify import Verdict, check_stored
from ..sources import Source


def verify(stored: Stored, makers: Stored | None = None, seed: str | None = None) -> Verdict:
    """Compare a file with its own record and, if they are given, the maker's copy and seed."""
    if seed is not None:
        Source(seed=seed)  # Refuses an empty one.
    return check_stored(stored, None if makers is None else load_record(makers), seed)
