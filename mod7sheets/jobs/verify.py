"""The job of checking a file, and its result in words."""

from collections import defaultdict
from itertools import starmap

from ..figures import counted
from ..reading.audit import audit
from ..reading.files import Stored
from ..reading.load import load_record
from ..reading.verdict import Verdict
from ..sources import Source

MAX_LINES = 50
MAX_HOLDERS = 12


def verify(stored: Stored, makers: Stored | None = None, seed: str | None = None) -> Verdict:
    """Compare a file with its own record and, if they are given, the maker's copy and seed."""
    if seed is not None:
        Source(seed=seed)  # Refuses an empty one.
    return audit(stored, None if makers is None else load_record(makers), seed)


def describe(verdict: Verdict, has_manifest: bool, has_seed: bool) -> list[str]:
    checked = f"{counted(verdict.sheets, 'sheet')} on {counted(verdict.pages, 'page')}"
    if not verdict.pages:
        checked = f"the records of {counted(verdict.sheets, 'sheet')} (a manifest has no pages)"
    if not verdict:
        found = f"Found {counted(len(verdict.differences), 'difference')} in {checked}."
        if has_manifest and not verdict.shown:
            found += " Is it from another pack, or added since?"
        return [*_first([str(difference) for difference in verdict.differences]), found]
    against = " and ".join(["the manifest"] * has_manifest + ["the seed"] * has_seed)
    summary = (
        f"OK: {checked}, for {_holders(verdict)}. Everything agrees with {against or 'the record'}."
    )
    if not against:
        summary += " That does not show that the maker dealt these rolls."
    return [summary, *_first([f"Note: {note}." for note in verdict.notes])]


def _first(lines: list[str]) -> list[str]:
    return lines[:MAX_LINES] + [f"... and {len(lines) - MAX_LINES:,} more."] * (
        len(lines) > MAX_LINES
    )


def _holders(verdict: Verdict) -> str:
    """'Ann (major sheet 4; d6 sheets 1, 2), Bo (major sheet 1)'."""
    numbers: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    for sheet in verdict.shown:
        numbers[sheet.holder][f"{'blind ' * sheet.blind}{sheet.dice.name}"].append(sheet.number)
    said = [
        f"{holder or 'nobody by name'} ({'; '.join(starmap(_sheets, by_dice.items()))})"
        for holder, by_dice in numbers.items()
    ]
    more = f" and {counted(len(said) - MAX_HOLDERS, 'more holder')}" if said[MAX_HOLDERS:] else ""
    return ", ".join(said[:MAX_HOLDERS]) + more


def _sheets(dice: str, numbers: list[int]) -> str:
    if len(numbers) > 2 and max(numbers) - min(numbers) == len(numbers) - 1:
        return f"{dice} sheets {min(numbers)} to {max(numbers)}"
    return f"{dice} sheet{'s' * (len(numbers) > 1)} {', '.join(map(str, sorted(numbers)))}"
