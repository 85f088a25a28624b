"""The job of marking people as having left a pack. None of their sheets is deleted."""

from collections.abc import Sequence
from dataclasses import replace

from ...errors import Doubts, InputError, quoted
from ...reading.loading.files import Pack
from ...sheets.person import Directory, Person, listed, one_of
from ...sheets.styles.style import FontFiles
from ..output import Result
from .update import check_letters, opened, updated


def remove(pack: Pack, names: Sequence[str], font: FontFiles = ()) -> Result:
    record, members = opened(pack, font)
    if not names:
        raise InputError("Say who has left: give at least one name.", "names")
    present = Directory(member.person for member in members.present)
    everyone = Directory(member.person for member in members.people)
    leaving: dict[Person, None] = {}
    doubts = Doubts()
    for name in names:
        with doubts.gathering():
            leaving[_one_called(name, present, everyone)] = None
    doubts.refuse_if_any()

    people = [
        one._replace(has_left=one.has_left or one.person in leaving) for one in members.people
    ]
    left = {index for index, sheet in enumerate(record.sheets) if sheet.person in leaving}
    record = replace(record, left=record.left | left, members=members._replace(people=people))
    check_letters(record)
    result = updated(pack, record, {})
    summary = f"Left the pack: {listed(leaving)}. Their old sheets can still be checked."
    return replace(result, summary=[summary, *result.summary])


def _one_called(typed: str, present: Directory, everyone: Directory) -> Person:
    ever_called = everyone.called(typed)
    if found := [person for person in ever_called if person in present.people]:
        return one_of(found, typed, "names")
    if ever_called:
        raise InputError(f"{quoted(typed)} has left already; leave that name out.", "names")
    advice = f"it has {listed(present.people)}" if present.people else "it has no names at all"
    raise InputError(f"Nobody in the pack is called {quoted(typed)}; {advice}.", "names")
