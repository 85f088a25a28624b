"""The job of checking a file, and its result in words."""

from typing import NamedTuple

from ..figures import counted, percent
from ..reading.audit import audit
from ..reading.loading.files import PdfOrPack
from ..reading.verdict import MarkedPage, Verdict
from ..sheets.person import name_list
from ..sources import Source

MAX_LINES = 50


class Report(NamedTuple):
    """A verdict in words: one sentence, and a line for each difference, note and caveat."""

    outcome: str
    details: list[str]


def verify(
    stored: PdfOrPack, makers: PdfOrPack | None, seed: str | None, most_pictures: int
) -> Verdict:
    """Compare a file with the maker's copy, or else with its own record, and with the seed."""
    if seed is not None:
        Source(seed=seed)  # Raises InputError if the seed is empty.
    return audit(stored, makers, seed, most_pictures)


def describe(verdict: Verdict, *, has_copy: bool, has_seed: bool, how_to_compare: str) -> Report:
    """Put a verdict into words.

    Args:
        has_copy, has_seed: Whether the file was compared with the maker's copy, and with a seed.
        how_to_compare: How to give the maker's copy. It ends the sentence 'To check that, ...'.
    """
    checked = _checked(verdict)
    notes = [f"Note: {note}." for note in verdict.notes]
    if verdict.differences:
        lines = _first_lines([f"{difference}." for difference in verdict.differences])
        outcome = f"Found {counted(len(verdict.differences), 'difference')} in {checked}."
        if has_copy and not verdict.shown:
            outcome += " They may be from an earlier or a later pack; check again with that."
        return Report(outcome, [*lines, *verdict.unchecked, *notes])

    details = [*_first_lines([_describe_marks(page) for page in verdict.marked]), *notes]
    if verdict.marked:
        details.append(
            "Not checked: what the marks show, such as a 3 closed into an 8, or a patch with "
            "another number on it. The picture shows what was added."
        )
    if not (has_copy or has_seed):
        found = "it has marks" if verdict.marked else "nothing differs"
        details.append(
            "Not checked: whether these are the rolls that were handed out, since anyone can make "
            f"a file that agrees with itself. To check that, {how_to_compare}."
        )
        return Report(f"Compared only with itself, and {found}: {checked}.", details)

    if has_copy and has_seed:
        compared = "Compared with your copy and the seed."
    else:
        compared = "Compared with your copy." if has_copy else "Compared with the seed."
    if not verdict.marked:
        return Report(f"OK: {checked}, as dealt. {compared}", details)
    most = max(page.share for page in verdict.marked)
    amount = f"{'up to ' if len(verdict.marked) > 1 else ''}{percent(most, 0)}"
    outcome = f"Marked: {checked}, with marks on {amount} of the print. None of it is whited out."
    return Report(f"{outcome} {compared}", details)


def _describe_marks(page: MarkedPage) -> str:
    where = f"{page.file}, page {page.page}"
    if page.share == 0:
        return f"{where} has marks beside its print."
    return f"{where} has marks that cover or touch {percent(page.share, 0)} of its print."


def _first_lines(lines: list[str]) -> list[str]:
    """Return the lines, cut short if they are too many to read."""
    if len(lines) <= MAX_LINES:
        return lines
    return [*lines[:MAX_LINES], f"... and {len(lines) - MAX_LINES:,} more."]


def _checked(verdict: Verdict) -> str:
    """Say what was checked: '2 pages for Ann, Bo'."""
    if not verdict.pages:
        return "the list of rolls (a manifest has no pages)"
    people = dict.fromkeys(sheet.person for sheet in verdict.shown if sheet.holder)
    return counted(verdict.pages, "page") + (f" for {name_list(people)}" if people else "")
