"""The jobs that take something out of a pack: people who have left, or rolls that are not wanted.

No sheet is deleted, so every page that was handed out can still be checked.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from ...dice.notation import LabelledDice, parse_labelled
from ...errors import Doubts, InputError, quoted
from ...figures import first_few
from ...reading.loading.files import Pack
from ...sheets.members import Members
from ...sheets.person import MAX_NAMED, NameIndex, Person, name_list, only_person, spelling_key
from ...sheets.styles.style import FontFiles
from ..output import Result
from .contents import PackContents
from .newcomers import without_random_tables
from .update import check_letters, load_with_fonts, render_update, with_new_members


def remove(
    pack: Pack, names: Sequence[str], rolls: Sequence[str] = (), font: FontFiles = ()
) -> Result:
    """Mark people as having left, or stop some rolls, and return the pack's changed files.

    `rolls` are titles of random tables, or extra dice. Nobody gets them from now on.
    """
    if names and rolls:
        raise InputError(
            "A table or extra dice are taken away from everyone, and a name would take that person "
            "out of the pack; give either names or rolls."
        )
    if not (names or rolls):
        raise InputError("Say who has left: give at least one name.", "names")
    contents = load_with_fonts(pack, font)
    if names:
        members, summary = _without_people(contents.members, names)
    else:
        members, summary = _without_rolls(contents.members, rolls)
    return _render(pack, contents, members, summary)


def optional_rolls(members: Members) -> list[LabelledDice]:
    """Return each random table and extra die that someone in a pack gets, or a newcomer would."""
    everyone = [*(one.defaults for one in members.present), *members.newcomer_defaults.values()]
    by_key = {
        roll.key: roll for defaults in dict.fromkeys(everyone) for roll in defaults.optional_rolls
    }
    return list(by_key.values())


def _render(pack: Pack, contents: PackContents, members: Members, summary: str) -> Result:
    record = with_new_members(contents, members)
    check_letters(record)
    result = render_update(pack, record, new_files={})
    return replace(result, summary=[summary, *result.summary])


def _without_people(members: Members, names: Sequence[str]) -> tuple[Members, str]:
    """Return the members with these people marked as having left, and a sentence that says so."""
    present = NameIndex(member.person for member in members.present)
    everyone = NameIndex(member.person for member in members.people)
    leaving = []
    doubts = Doubts()
    for name in names:
        with doubts.gathering():
            leaving.append(_find_person(name, present, everyone))
    doubts.refuse_if_any()
    people = [
        member._replace(has_left=True) if member.person in leaving else member
        for member in members.people
    ]
    who = name_list(dict.fromkeys(leaving))
    summary = f"Left the pack: {who}. Their old sheets can still be checked."
    return members._replace(people=people), summary


def _find_person(typed: str, present: NameIndex, everyone: NameIndex) -> Person:
    """Return the one person in the pack whom a name fits, or raise InputError."""
    ever_called = everyone.called(typed)
    if found := [person for person in ever_called if person in present.people]:
        return only_person(found, typed, "names")
    if ever_called:
        raise InputError(f"{quoted(typed)} has left already; leave that name out.", "names")
    advice = f"it has {name_list(present.people)}" if present.people else "it has no names at all"
    raise InputError(f"Nobody in the pack is called {quoted(typed)}; {advice}.", "names")


def _without_rolls(members: Members, typed_rolls: Sequence[str]) -> tuple[Members, str]:
    """Return the members without these tables or extra dice, and a sentence that says so."""
    available = optional_rolls(members)
    unwanted: list[LabelledDice] = []
    doubts = Doubts()
    for typed in typed_rolls:
        with doubts.gathering():
            unwanted += _find_rolls(typed, available)
    doubts.refuse_if_any()
    keys = {roll.key for roll in unwanted}

    people = []
    for member in members.people:
        theirs = [roll for roll in member.defaults.optional_rolls if roll.key in keys]
        if rest := member.defaults.without(theirs):
            people.append(member._replace(defaults=rest))
        elif member.has_left or member.is_tables_page:
            people.append(member._replace(has_left=True))
        else:
            raise InputError(
                f"That is all that {member.person.in_a_list} gets; first give them a game, or "
                "take them out of the pack.",
                "roll",
            )
    newcomers = {}
    for place, defaults in members.newcomer_defaults.items():
        theirs = [roll for roll in defaults.optional_rolls if roll.key in keys]
        newcomers[place] = defaults.without(theirs) or without_random_tables(defaults)

    names = first_few(list(dict.fromkeys(quoted(roll.name) for roll in unwanted)), MAX_NAMED)
    summary = f"From now on, nobody gets {names}. The pages that they have stay as they are."
    return members._replace(people=people, newcomer_defaults=newcomers), summary


def _find_rolls(typed: str, available: Sequence[LabelledDice]) -> list[LabelledDice]:
    """Return the rolls that have this title, or else these dice. Raises InputError if none has."""
    if titled := [roll for roll in available if spelling_key(roll.name) == spelling_key(typed)]:
        return titled
    with suppress(InputError):
        wanted = parse_labelled(typed)
        same_dice = [roll for roll in available if roll.dice == wanted.dice]
        if same_dice:
            return [roll for roll in same_dice if roll.label == wanted.label] or same_dice
    names = first_few([quoted(roll.name) for roll in available], 2 * MAX_NAMED)
    choices = f"it has {names}" if available else "it has none, only its people's own dice"
    raise InputError(
        f"The pack has no random table or extra dice called {quoted(typed)}; {choices}.", "roll"
    )
