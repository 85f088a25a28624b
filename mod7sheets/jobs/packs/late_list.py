"""A sign-up sheet that is exported again: only those who are new get sheets.

The others are skipped. That includes those who have left, and anyone who has moved: their name is
in the pack at another table, and is no longer listed there.
"""

from collections.abc import Sequence

from ...errors import InputError
from ...figures import counted, first_few
from ...sheets.members import Member, Members
from ...sheets.person import MAX_NAMED, Directory, Person, listed
from ...sheets.seat import Seat


def only_new(
    seats: Sequence[Seat], not_coming: Sequence[Person], members: Members
) -> tuple[list[Seat], list[str]]:
    """The seats of those who are new, and lines for the summary about all the others."""
    by_person = {member.person: member for member in members.people}
    on_the_list = {*(seat.person for seat in seats), *not_coming}
    unlisted = Directory(person for person in by_person if person not in on_the_list)
    new = []
    known: list[tuple[Seat, Member]] = []
    for seat in seats:
        matches = [seat.person] if seat.person in by_person else unlisted.namesakes(seat.name)
        if matches:
            found = min((by_person[person] for person in matches), key=lambda one: one.has_left)
            known.append((seat, found))
        else:
            new.append(seat)
    _check_nobody_is_hidden([seat for seat, _ in known if seat.person not in by_person], unlisted)

    here = [(seat, member) for seat, member in known if not member.has_left]
    lines = [f"Skipped {counted(len(here), 'name')} that the pack already has."] if here else []
    if gone := [seat.person for seat, member in known if member.has_left]:
        lines.append(f"Skipped those who have left: {listed(gone)}.")
    has_roles = any(seat.is_gm for seat in seats)
    if changes := [change for pair in here if (change := _change(*pair, has_roles))]:
        lines.append(f"These keep the sheets that they have: {first_few(changes, MAX_NAMED)}.")
    present = [member.person for member in members.present if member.person.name]
    found_again = {member.person for _, member in here}
    absent = [person for person in present if person not in found_again]
    if cancelled := [person for person in absent if person in on_the_list]:
        lines.append(f"No longer coming, and for you to remove: {listed(cancelled)}.")
    if missing := [person for person in absent if person not in on_the_list]:
        lines.append(f"In the pack, but not on this list: {listed(missing)}.")
    return new, lines


def _check_nobody_is_hidden(moved: Sequence[Seat], unlisted: Directory) -> None:
    """If one Sam has gone from a table and two have come to others, one of those two is new."""
    listed_now = Directory(seat.person for seat in moved)
    for person in listed_now.people:
        before, now = unlisted.namesakes(person.name), listed_now.namesakes(person.name)
        if len(now) > len(before):
            raise InputError(
                f"The pack has {listed(before)}, but the list has {listed(now)}; first add "
                "whichever is new by name and table, and then the list.",
                "roster",
            )


def _change(seat: Seat, member: Member, has_roles: bool) -> str:
    who = member.person.in_a_list
    if seat.group not in ("", member.person.group):
        return f"{who} is now listed at {seat.group}"
    if has_roles and seat.is_gm != member.usual.is_gm:
        return f"{who} is now listed as {'a game master' if seat.is_gm else 'a player'}"
    if seat.game and seat.game.title != member.usual.title:
        return f"{who} is now listed for {seat.game.title}"
    return ""
