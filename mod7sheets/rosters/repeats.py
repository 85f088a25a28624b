"""Settles what it means when several rows have one name and one group.

    They name different events or scenarios     One person has signed up twice.
    Their e-mail addresses differ               They are two people: Sam Smith and Sam Smith 2.
    Their addresses agree                       The form was sent again, and the last row counts.
    They have no address, and name other dice   One person wants both.

Anything else is refused, since it may be two people. Someone who cancels may well leave their table
out, so such a row cancels all the earlier ones with its name and address.
"""

from collections import defaultdict
from collections.abc import Sequence

from .. import limits
from ..errors import quoted
from ..sheets.person import spelling_key
from .people import PersonRow, Skipped

Mistakes = dict[str, list[PersonRow]]  # a sentence on each mistake, and the rows that have it


def settle_repeats(rows: Sequence[PersonRow], mistakes: Mistakes) -> list[PersonRow]:
    """Return the rows with namesakes numbered, and with those that were sent again skipped."""
    settled = list(rows)
    _cancel_at_any_table(settled)
    for indexes in _same_name_and_group(settled):
        _number_namesakes(settled, indexes)
    for indexes in _same_name_and_group(settled):
        _tell_events_apart(settled, indexes)
    for indexes in _same_name_and_group(settled):
        own = [settled[index] for index in indexes]
        last_with_address = {row.address: row for row in own}
        for index, row in zip(indexes, own, strict=True):
            if row.address and row is not last_with_address[row.address]:
                settled[index] = row._replace(skipped=Skipped.REPEAT)
        latest = [settled[index] for index in indexes if settled[index].skipped != Skipped.REPEAT]
        if reason := _why_unclear(own, latest):
            mistake = (
                f"{quoted(own[0].name)} is there more than once, {reason}; delete the extra row "
                "or, for two people, add an initial."
            )
            mistakes[mistake] += own
    return settled


def _cancel_at_any_table(rows: list[PersonRow]) -> None:
    """Skip each row that a later one cancels, if that has the same address and names no group."""
    cancelled = set()
    for index, row in reversed(list(enumerate(rows))):
        for_this_event = spelling_key(row.name), row.address, spelling_key(row.event)
        for_any_event = spelling_key(row.name), row.address, ""
        if row.address and row.skipped is Skipped.NOT_COMING and not row.group:
            cancelled.add(for_this_event)
        elif {for_this_event, for_any_event} & cancelled and not row.skipped:
            rows[index] = row._replace(skipped=Skipped.NOT_COMING)


def _same_name_and_group(rows: Sequence[PersonRow]) -> list[list[int]]:
    """Return the indexes of each set of two or more people's rows that have one name and group."""
    indexes: dict[tuple[str, str], list[int]] = defaultdict(list)
    for index, row in enumerate(rows):
        if row.skipped in (None, Skipped.NOT_COMING):
            indexes[spelling_key(row.name), spelling_key(row.group)].append(index)
    return [own for own in indexes.values() if len(own) > 1]


def _number_namesakes(rows: list[PersonRow], indexes: Sequence[int]) -> None:
    """Put a number behind the name at each further address.

    Those who have cancelled are counted too, so that the others keep their numbers.
    """
    numbers: dict[str, int] = {}
    for index in indexes:
        row = rows[index]
        if row.address:
            number = numbers.setdefault(row.address, len(numbers) + 1)
            if number > 1:
                rows[index] = row._replace(name=f"{row.name} {number}")


def _tell_events_apart(rows: list[PersonRow], indexes: Sequence[int]) -> None:
    """Put the event behind the group of each sign-up for another event than the person's first."""
    events = [rows[index].event for index in indexes if rows[index].event]
    for index in indexes:
        row = rows[index]
        if row.event and spelling_key(row.event) != spelling_key(events[0]):
            group = ", ".join(filter(None, [row.group, row.event]))
            rows[index] = row._replace(group=group[: limits.NAME_LENGTH].rstrip())


def _why_unclear(rows: Sequence[PersonRow], latest: Sequence[PersonRow]) -> str:
    """Return why rows may be two people, or "" if they are one. `latest` has none sent again."""
    coming = [row for row in latest if not row.skipped]
    if not coming:
        return ""
    if len({row.address for row in coming}) > 1:
        return "with and without an e-mail address"
    if len({row.answers.get("role") == "gm" for row in rows if not row.skipped}) > 1:
        return "with different roles"
    if not coming[-1].address and latest[-1].skipped:
        return "and the last is cancelled"
    wishes = {(row.answers.get("dice", "").lower(), row.answers.get("game")) for row in coming}
    return "for the same dice" if len(wishes) < len(coming) else ""
