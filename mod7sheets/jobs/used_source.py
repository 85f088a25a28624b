"""Refusing a seed or a file of random bytes that would hand out old rolls again.

Neither is stored, so each is tried: if it made a sheet, it gives that sheet's first rolls.
"""

from collections.abc import Sequence
from dataclasses import replace

from ..errors import InputError, SourceError
from ..sheets.deal import deal
from ..sheets.sheet import Sheet, plan_sheets
from ..sources import Source

ROLLS_COMPARED = 64
UNLIKELY = 10**7  # With fewer possible outcomes, two sources could well give the same rolls.


def check_is_unused(source: Source, old: Sequence[Sheet]) -> None:
    """Refuse a seed or a file that made any of the `old` sheets. Call it before rolling.

    A file is read from its start, so only the first sheet that it made can show that it was used.
    """
    if not _repeats_itself(source):
        return
    trials: dict[object, Sequence[int]] = {}
    for sheet in old:
        if sheet.source == source.name and _is_long(sheet):
            # A seed has a stream for each sheet. For a file, sheets of one shape need one trial.
            trial_key = sheet.id if source.seed else (sheet.dice, sheet.kind, len(_start(sheet)))
            if trial_key not in trials:
                trials[trial_key] = _trial(source, sheet)
            if trials[trial_key] == _start(sheet):
                raise _used_error(source)


def check_are_new(source: Source, new: Sequence[Sheet], old: Sequence[Sheet]) -> None:
    """Refuse `new` sheets that begin with the same rolls as `old` ones. Call it after rolling.

    It catches what `check_is_unused` cannot: very short sheets, and bytes from the middle of a
    file.
    """
    if not _repeats_itself(source):
        return
    starts = {(sheet.dice, _start(sheet)) for sheet in old}
    repeats = [sheet for sheet in new if (sheet.dice, _start(sheet)) in starts]
    if len(repeats) == len(new) or any(map(_is_long, repeats)):
        raise _used_error(source)


def _repeats_itself(source: Source) -> bool:
    """Return whether a source gives the same bytes each time: a seed or a file, but no device."""
    return bool(source.seed or (source.file and source.file.is_file()))


def _start(sheet: Sheet) -> tuple[int, ...]:
    """Return the first numbers of a sheet, which are those that are compared."""
    return tuple(sheet.numbers[: ROLLS_COMPARED * sheet.cells])


def _is_long(sheet: Sheet) -> bool:
    """Return whether a sheet's first rolls are too many to come again by chance."""
    outcomes: int = sheet.dice.result_count ** len(_start(sheet))
    return outcomes > UNLIKELY


def _trial(source: Source, sheet: Sheet) -> Sequence[int]:
    """Return the first rolls that a source would give this sheet, or none if a file is
    too short.
    """
    (like,) = plan_sheets([replace(sheet.order, rolls=1)])
    like = replace(like, number=sheet.number, length=min(sheet.length, ROLLS_COMPARED))
    try:
        return deal([like], source)[0].rolls
    except SourceError:
        return ()


def _used_error(source: Source) -> InputError:
    what = "This seed" if source.seed else str(source.file)
    return InputError(
        f"{what} made some of the old sheets, and would give the same rolls again; use a new "
        f"{source.name}, or leave it out.",
        "seed" if source.seed else "file",
    )
