"""Finding who is meant by each name that is to be added to a pack.

- A name with a group is the person of that name in that group. In a pack that has groups,
  `Di, Table 2` and `Di (Table 2)` give a group too. The group `2` is `Table 2`.
- A name alone is whoever in the pack has it, in any group. If nobody has, it is whoever had it and
  has left, back in their own group. If it fits several people, it is refused.
- Anyone else is new.
"""

import re
from collections.abc import Iterable, Mapping

from ...errors import Doubts
from ...sheets.members import Members
from ...sheets.participant import Participant
from ...sheets.person import NUMBERED_GROUP, NameIndex, Person, only_person, spelling_key


def matched_with_members(
    participants: Iterable[Participant], members: Members
) -> list[Participant]:
    """Return the participants, each with their name and group as the pack spells them."""
    everyone = [member.person for member in members.people]
    groups = {spelling_key(person.group): person.group for person in everyone if person.group}
    names = {spelling_key(person.name) for person in everyone}
    with_groups = [_with_group(participant, groups, names) for participant in participants]
    on_the_list = {participant.person for participant in with_groups}
    present = NameIndex(member.person for member in members.present)
    present_or_gone = NameIndex(everyone)
    matched = []
    doubts = Doubts()
    for participant in with_groups:
        candidates = (
            _candidates(participant, present, on_the_list)
            or _candidates(participant, present_or_gone, on_the_list)
            or [participant.person]
        )
        with doubts.gathering():
            person = only_person(
                candidates, participant.name, "gms" if participant.is_gm else "players"
            )
            matched.append(participant._replace(name=person.name, group=person.group))
    doubts.refuse_if_any()
    return matched


def _with_group(
    participant: Participant, groups: Mapping[str, str], names: set[str]
) -> Participant:
    """Return the participant with their group as the pack spells it, split off the name if need be.

    `groups` are the pack's, by their spelling keys, and `names` are the keys of its people's names.
    """
    if participant.group:
        return participant._replace(group=_group_as_spelt_in_pack(participant.group, groups))
    if not groups or spelling_key(participant.name) in names:
        return participant
    for separator in re.finditer("[,(]", participant.name):
        name = participant.name[: separator.start()].strip()
        rest = participant.name[separator.end() :]
        if separator[0] == "(":
            rest = rest.removesuffix(")")
        group = _group_as_spelt_in_pack(rest.strip(), groups)
        is_new_group = NUMBERED_GROUP.match(group) and "," not in group
        if name and (spelling_key(group) in groups or is_new_group):
            return participant._replace(name=name, group=group)
    return participant


def _group_as_spelt_in_pack(typed: str, groups: Mapping[str, str]) -> str:
    """Return the name of the group that was typed, or the typed text if it is a new one.

    '3' is the one group that has that number. If all groups are called Table, it may also be a new
    'Table 3'.
    """
    key = spelling_key(typed)
    if key in groups or not key.isdigit():
        return groups.get(key, typed)
    numbered = [parts for group in groups.values() for parts in NUMBERED_GROUP.findall(group)]
    words = {word for word, number in numbered if number == key} or {word for word, _ in numbered}
    return f"{words.pop()} {key}" if len(words) == 1 else typed


def _candidates(
    participant: Participant, directory: NameIndex, on_the_list: set[Person]
) -> list[Person]:
    """Return the people in a directory whom a participant may be."""
    if participant.group:
        namesakes = directory.namesakes(str(participant.person))
        return [person for person in namesakes if person.group == participant.group]
    called = directory.called(participant.name)
    if not participant.is_from_roster:
        return called
    # Two rows of a sign-up sheet with different groups are two people.
    return [person for person in called if not person.group or person not in on_the_list]
