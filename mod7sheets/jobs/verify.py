"""The job of checking a file, and its result in words."""

from typing import NamedTuple

from ..figures import counted
from ..reading.audit import audit
from ..reading.loading.files import Stored
from ..reading.verdict import Verdict
from ..sheets.person import listed
from ..sources import Source

MAX_LINES = 50


class Report(NamedTuple):
    """What was checked and what came of it; and a line for each difference, note and caveat."""

    outcome: str
    details: list[str]


def verify(stored: Stored, makers: Stored | None, seed: str | None, most_pictures: int) -> Verdict:
    """Compare a file with the maker's copy, or else with its own record, and with the seed."""
    if seed is not None:
        Source(seed=seed)  # Raises InputError if the seed is empty.
    return audit(stored, makers, seed, most_pictures)


def describe(verdict: Verdict, *, has_copy: bool, has_seed: bool, how_to_compare: str) -> Report:
    """`how_to_compare` says how to give the maker's copy. It ends 'To check that, ...'."""
    checked = _checked(verdict)
    notes = [f"Note: {note}." for note in verdict.notes]
    if verdict.differences:
        lines = [f"{difference}." for difference in verdict.differences]
        if len(lines) > MAX_LINES:
            lines[MAX_LINES:] = [f"... and {len(lines) - MAX_LINES:,} more."]
        outcome = f"Found {counted(len(verdict.differences), 'difference')} in {checked}."
        if has_copy and not verdict.shown:
            outcome += " They may be from another pack, or a later one; check again with that."
        return Report(outcome, [*lines, *verdict.unchecked, *notes])

    caveat = "Not checked: what a pen has drawn, such as a 3 closed into an 8."
    if has_copy or has_seed:
        both = "your copy and the seed" if has_seed else "your copy"
        outcome = f"OK: {checked}, as dealt. Compared with {both if has_copy else 'the seed'}."
    else:
        outcome = f"Compared only with itself, and nothing differs: {checked}."
        caveat = (
            "Not checked: whether these are the rolls that were handed out, since anyone can make "
            f"a file that agrees with itself. To check that, {how_to_compare}."
        )
    return Report(outcome, [*notes, caveat])


def _checked(verdict: Verdict) -> str:
    """'2 pages for Ann, Bo'."""
    if not verdict.pages:
        return "the list of rolls (a manifest has no pages)"
    people = dict.fromkeys(sheet.person for sheet in verdict.shown if sheet.holder)
    return counted(verdict.pages, "page") + (f" for {listed(people)}" if people else "")
