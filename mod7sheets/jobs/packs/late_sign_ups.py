"""Finding who is new on a sign-up sheet that has been exported again.

Everyone else is skipped. That includes those who have left the pack, and anyone who has moved:
their name is in the pack in another group, and the sheet no longer lists them there.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import InputError
from ...figures import counted, first_few
from ...sheets.members import Member, Members
from ...sheets.participant import Participant
from ...sheets.person import MAX_NAMED, NameIndex, Person, name_list


class _Known(NamedTuple):
    """Someone who is on the sign-up sheet, and the member of the pack that they are."""

    participant: Participant
    member: Member


def skip_known_people(
    participants: Sequence[Participant],
    not_coming: Sequence[Person],
    members: Members,
    skips_typed_names: bool,
) -> tuple[list[Participant], list[str]]:
    """Return the participants who are to get sheets, and sentences about all the others."""
    typed = [participant for participant in participants if not participant.is_from_roster]
    always_dealt = [] if skips_typed_names else typed
    if len(always_dealt) == len(participants):
        return always_dealt, []
    always_dealt_people = {participant.person for participant in always_dealt}

    by_person = {member.person: member for member in members.people}
    on_the_list = {*(participant.person for participant in participants), *not_coming}
    no_longer_listed = NameIndex(person for person in by_person if person not in on_the_list)
    new = []
    known = []
    for participant in participants:
        if participant.person in always_dealt_people:
            continue
        if participant.person in by_person:
            known.append(_Known(participant, by_person[participant.person]))
        elif namesakes := no_longer_listed.namesakes(participant.name):
            candidates = [by_person[person] for person in namesakes]
            known.append(_Known(participant, min(candidates, key=lambda one: one.has_left)))
        else:
            new.append(participant)
    moved = [one.participant for one in known if one.participant.person not in by_person]
    _check_no_newcomer_is_hidden(moved, no_longer_listed)

    has_roles = any(participant.is_gm for participant in participants)
    summary = _describe_skipped(known, has_roles)
    found_again = {one.member.person for one in known} | always_dealt_people
    absent = [member.person for member in members.named if member.person not in found_again]
    if cancelled := [person for person in absent if person in on_the_list]:
        summary.append(f"No longer coming, and for you to remove: {name_list(cancelled)}.")
    if missing := [person for person in absent if person not in on_the_list]:
        summary.append(f"In the pack, but not on this list: {name_list(missing)}.")
        summary += _describe_fewer_namesakes(missing, on_the_list)
    return [*new, *always_dealt], summary


def _describe_fewer_namesakes(missing: Sequence[Person], on_the_list: set[Person]) -> list[str]:
    """Return a sentence if the list has lost a "Sam Smith 2", but still has a Sam Smith.

    Namesakes are numbered in the order of their rows, so the one who has gone may be the first.
    """
    unnumbered = (one._replace(name=re.sub(r" [0-9]+$", "", one.name)) for one in missing)
    if namesakes := [person for person in dict.fromkeys(unnumbered) if person in on_the_list]:
        return [
            f"This list has fewer people called {name_list(namesakes)} than the pack. They are "
            "numbered in the order of their rows, so check which of them has gone."
        ]
    return []


def _check_no_newcomer_is_hidden(moved: Sequence[Participant], no_longer_listed: NameIndex) -> None:
    """Refuse a list on which more namesakes seem to have moved than have left their groups.

    If one Sam has gone from a table and two have come to others, one of those two is new.
    """
    listed_now = NameIndex(participant.person for participant in moved)
    for person in listed_now.people:
        before = no_longer_listed.namesakes(person.name)
        now = listed_now.namesakes(person.name)
        if len(now) > len(before):
            raise InputError(
                f"The pack has {name_list(before)}, but the list has {name_list(now)}; first add "
                "whichever is new by name and table, and then the list.",
                "roster",
            )


def _describe_skipped(known: Sequence[_Known], has_roles: bool) -> list[str]:
    """Return sentences on who was skipped, and on what their rows now say that the pack does not.

    `has_roles` is whether the list marks any game master. If not, it says nothing about roles.
    """
    lines = []
    present = [one for one in known if not one.member.has_left]
    if present:
        lines.append(f"Skipped {counted(len(present), 'name')} that the pack already has.")
    if gone := [one.participant.person for one in known if one.member.has_left]:
        lines.append(f"Skipped those who have left: {name_list(gone)}.")
    if changes := [change for one in present if (change := _describe_change(one, has_roles))]:
        lines.append(f"These keep the sheets that they have: {first_few(changes, MAX_NAMED)}.")
    return lines


def _describe_change(known: _Known, has_roles: bool) -> str | None:
    """Return words such as 'Ann is now listed at Table 2', or None if the row is as it was."""
    row, defaults = known.participant, known.member.defaults
    who = known.member.person.in_a_list
    has_moved = row.group not in ("", known.member.person.group)
    place = f" at {row.group}" if has_moved else ""
    if has_roles and row.is_gm != defaults.is_gm:
        return f"{who} is now listed as {'a game master' if row.is_gm else 'a player'}{place}"
    if has_moved:
        return f"{who} is now listed{place}"
    if row.game and row.game.title != defaults.game_title:
        return f"{who} is now listed for {row.game.title}"
    if row.template and row.template.name != defaults.style.template.name:
        return f"{who} is now listed for the layout {row.template.name}"
    if row.lang and row.lang != defaults.style.lang:
        return f"{who} is now listed for the language {row.lang.code}"
    return None
