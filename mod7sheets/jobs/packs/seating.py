"""Who is meant by each name that is to be added.

- A name with a table is the person of that name at that table. `Di, Table 2` and `Di (Table 2)`
  give a table too, in a pack that has tables. The table `2` is `Table 2`, as on a sign-up sheet.
- A name alone is whoever in the pack has it, at any table. If nobody has, it is whoever had it and
  left, back at their own table. If it fits several, it is refused.
- Anyone else is new.
"""

import re
from collections.abc import Iterable, Mapping

from ...errors import Doubts
from ...sheets.members import Members
from ...sheets.person import NUMBERED_GROUP, Directory, Person, one_of, spelling_key
from ...sheets.seat import Seat


def seated(seats: Iterable[Seat], members: Members) -> list[Seat]:
    """The seats, with the name and the group of anyone who is known as the pack spells them."""
    everyone = [member.person for member in members.people]
    groups = {spelling_key(group): group for _, group in everyone if group}
    names = {spelling_key(name) for name, _ in everyone}
    placed = [_with_group(seat, groups, names) for seat in seats]
    on_the_list = {seat.person for seat in placed}
    present = Directory(member.person for member in members.present)
    departed = Directory(everyone)
    found = []
    doubts = Doubts()
    for seat in placed:
        matches = _matches(seat, present, on_the_list) or _matches(seat, departed, on_the_list)
        with doubts.gathering():
            person = one_of(matches or [seat.person], seat.name, "gms" if seat.is_gm else "players")
            found.append(seat._replace(**person._asdict()))
    doubts.refuse_if_any()
    return found


def _with_group(seat: Seat, groups: Mapping[str, str], names: set[str]) -> Seat:
    if seat.group:
        return seat._replace(group=_as_spelt_in_pack(seat.group, groups))
    if not groups or spelling_key(seat.name) in names:
        return seat
    for cut in re.finditer("[,(]", seat.name):
        name = seat.name[: cut.start()].strip()
        rest = seat.name[cut.end() :].removesuffix(")" if cut[0] == "(" else "").strip()
        group = _as_spelt_in_pack(rest, groups)
        is_new_table = NUMBERED_GROUP.match(group) and "," not in group
        if name and (spelling_key(group) in groups or is_new_table):
            return seat._replace(name=name, group=group)
    return seat


def _as_spelt_in_pack(typed: str, groups: Mapping[str, str]) -> str:
    """'3' is the one group that has that number or, if all are called Table, a new 'Table 3'."""
    key = spelling_key(typed)
    if key in groups or not key.isdigit():
        return groups.get(key, typed)
    numbered = [parts for group in groups.values() for parts in NUMBERED_GROUP.findall(group)]
    words = {word for word, number in numbered if number == key} or {word for word, _ in numbered}
    return f"{words.pop()} {key}" if len(words) == 1 else typed


def _matches(seat: Seat, directory: Directory, on_the_list: set[Person]) -> list[Person]:
    if seat.group:
        return [one for one in directory.namesakes(str(seat.person)) if one.group == seat.group]
    found = directory.called(seat.name)
    if seat.is_typed:
        return found
    # Two rows of a sign-up sheet with different tables are two people.
    return [one for one in found if not one.group or one not in on_the_list]
