"""Turns a sign-up sheet into participants, with every row accounted for.

All rows are checked before any order is made, so that all mistakes are told together.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from .. import limits
from ..dice.distribution import check_work
from ..dice.notation import parse_dice_list
from ..errors import Doubt, Doubts, InputError, quoted
from ..inputs import read_text
from ..rows.row import WORKBOOK_SIGNATURES
from ..sheets.members import RosterChoices
from ..sheets.order import check_totals, parse_text
from ..sheets.participant import Participant, ParticipantList
from ..sheets.person import Person, group_sort_key
from ..sheets.styles.game import Game, find_game
from ..sheets.styles.language import built_in_language
from ..sheets.styles.template import Template
from .answers import parse_blind, parse_count
from .columns import ColumnsOfFile, find_columns
from .meanings import Meanings
from .people import PersonRow, Skipped, read_people
from .repeats import Mistakes, settle_repeats
from .roster import Roster
from .summary import describe_reading, list_rows
from .tabs import Tabs, read_tabs

_MOST_MISTAKES = 20  # that one run lists


class Lookups(NamedTuple):
    """The functions that open a template or a game which a row names."""

    template: Callable[[str], Template]
    game: Callable[[str], Game]


class Reading(NamedTuple):
    """A sign-up sheet's rows, and how they were read."""

    tabs: Tabs
    columns: ColumnsOfFile
    rows: list[PersonRow]
    meanings: Meanings


def read_rows(roster: Roster, doubts: Doubts) -> Reading:
    """Read a sheet's rows. Whatever is in doubt is noted, and read in the likeliest way."""
    file = roster.file.name
    tabs = read_tabs(roster, doubts)
    columns = find_columns(roster, tabs.chosen)
    doubts.extend(question.as_doubt(file) for question in columns.questions)
    meanings = Meanings(roster)
    rows: list[PersonRow] = []
    for tab, name, own_columns in zip(tabs.chosen, tabs.names, columns.of_tabs, strict=True):
        for row in read_people(file, tab, name, own_columns, meanings):
            if len(rows) == limits.PAGES:
                message = f"{file} has more than {limits.PAGES:,} people, the limit; split it up."
                raise InputError(message, "roster")
            rows.append(row)
    doubts.extend(meanings.doubts(file))
    return Reading(tabs, columns, rows, meanings)


def read_participants(roster: Roster, lookups: Lookups) -> ParticipantList:
    """Return those who are to get sheets, sorted by group, or refuse with all that is in doubt."""
    file = roster.file.name
    doubts = Doubts()
    mistakes: Mistakes = defaultdict(list)
    with doubts.gathering():
        reading = read_rows(roster, doubts)
        rows = settle_repeats(reading.rows, mistakes)
        coming = [row for row in rows if not row.skipped]
        participants = _participants(coming, lookups, mistakes)
        about_letters = _check_letters(roster, coming)
    for mistake, own_rows in list(mistakes.items())[:_MOST_MISTAKES]:
        doubts.append(Doubt(f"{file}, {list_rows(own_rows)}: {mistake}", "roster"))
    doubts.refuse_if_any()

    not_coming = [Person(row.name, row.group) for row in rows if row.skipped is Skipped.NOT_COMING]
    if not participants:
        advice = "nobody in it is coming" if not_coming else "put one name on each line"
        raise InputError(f"{file} has no names to make sheets for; {advice}.", "roster")
    _check_job_size(participants)
    summary = describe_reading(file, rows, reading.tabs, reading.columns) + about_letters
    participants = _with_games_of_groups(participants, rows, lookups)
    participants.sort(key=lambda participant: group_sort_key(participant.group))
    choices = _choices_to_remember(roster.remembered, reading)
    return ParticipantList(participants, summary, choices, not_coming)


def _choices_to_remember(earlier: RosterChoices, reading: Reading) -> RosterChoices:
    """Return what the user has said of this export and of earlier ones, for the next."""
    said = [
        (one.text, one.said) for one in reading.meanings.unknown_answers if one.said is not None
    ]
    return RosterChoices(
        columns={**earlier.columns, **reading.columns.to_remember},
        tabs=reading.tabs.to_remember or earlier.tabs,
        meanings=[*(pair for pair in earlier.meanings if pair not in said), *said],
    )


def _participants(
    rows: Sequence[PersonRow], lookups: Lookups, mistakes: Mistakes
) -> list[Participant]:
    """Return a participant for each row that is sound, and note what is wrong with the others."""
    lookups = Lookups(cache(lookups.template), cache(lookups.game))  # Many rows name the same.
    participants = []
    for row in rows:
        try:
            participants.append(_participant(row, lookups))
        except InputError as error:
            mistakes[str(error)].append(row)
            if len(mistakes) >= _MOST_MISTAKES:
                break
    return participants


def _participant(row: PersonRow, lookups: Lookups) -> Participant:
    answers = row.answers
    name = parse_text("holder", row.name)
    # "-----" is a ruled line, but an emoji may be someone's name.
    if name.isascii() and not any(letter.isalnum() for letter in name):
        raise InputError(f"{quoted(name)} has no letter or digit; write a name, or delete the row.")
    return Participant(
        name,
        is_gm=answers.get("role") == "gm",
        group=parse_text("group", row.group),
        game=lookups.game(answers["game"]) if "game" in answers else None,
        dice=parse_dice_list(answers.get("dice", "")),
        copies=parse_count(answers["count"]) if "count" in answers else None,
        blind=parse_blind(answers["blind"]) if "blind" in answers else None,
        template=lookups.template(answers["template"]) if "template" in answers else None,
        lang=built_in_language(answers["lang"]) if "lang" in answers else None,
        is_from_roster=True,
    )


def _check_letters(roster: Roster, people: Sequence[PersonRow]) -> list[str]:
    """Refuse names that an old text format has spoilt, and return a line on one that it may have.

    Excel's plain CSV has a ? for each letter that it lacks. And it is read as Windows-1252, where
    the letters of other alphabets become symbols or a run of accents: Micha³, Èâàí.
    """
    if roster.file.content.startswith(WORKBOOK_SIGNATURES):
        return []
    unsure = [person.name for person in people if not person.name.isascii()]
    if unsure and read_text(roster.file).is_unicode:
        unsure = []
    spoilt = [person.name for person in people if "?" in person.name]
    for name in unsure:
        accents = re.findall(r"[^\x00-\x7f\u2013-\u201e\xb4]", name)
        if not all(map(str.isalpha, accents)) or 2 * len(accents) > len(name):
            spoilt.append(name)
    if spoilt:
        raise InputError(
            f"{roster.file.name} has the name {quoted(spoilt[0])}, whose letters seem to be lost; "
            "correct it, or save the file again as CSV UTF-8.",
            "roster",
        )
    return [f"It is in an old text format: check that {name} is spelt so." for name in unsure[:1]]


def _with_games_of_groups(
    participants: Sequence[Participant], rows: Sequence[PersonRow], lookups: Lookups
) -> list[Participant]:
    """Give those who name no game their group's, if it has just one.

    Often only the game master names it. If nobody who is coming does, a skipped row may.
    """
    games_of_group: dict[str, dict[str, Game]] = defaultdict(dict)  # each by its title
    for participant in participants:
        if participant.game:
            games_of_group[participant.group][participant.game.title] = participant.game
    groups_with_games = set(games_of_group)
    for row in rows:
        match = find_game(row.answers.get("game", "")) if row.skipped else None
        if match and match.suits and row.group not in groups_with_games:
            games_of_group[row.group][match.title] = lookups.game(match.name)
    only_game = {
        group: next(iter(games.values()))
        for group, games in games_of_group.items()
        if group and len(games) == 1
    }
    return [one._replace(game=one.game or only_game.get(one.group)) for one in participants]


def _check_job_size(participants: Sequence[Participant]) -> None:
    """Refuse a job that is too large on the rows' word alone, before slow work is spent on it."""
    check_work(roll.dice for one in participants for roll in one.dice)
    check_totals(sum(max(len(one.dice), 1) * (one.copies or 1) for one in participants), 0)
