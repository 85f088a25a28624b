"""From the rows of a sign-up sheet to seats, with every row accounted for.

Rows with one name and group are one sign-up if their e-mail addresses agree, and the last counts.
With no addresses, rows for different dice add up. Any other repeat is refused, as it may be two
people. All rows are checked before any order is made, so that all mistakes are told together.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from typing import NamedTuple

from .. import limits
from ..dice.distribution import check_work
from ..dice.notation import parse_dice_list
from ..errors import Doubt, Doubts, InputError, quoted
from ..figures import counted, first_few
from ..inputs import read_text
from ..rows.row import WORKBOOK_SIGNATURES
from ..sheets.members import RosterChoices
from ..sheets.order import check_totals, parse_text
from ..sheets.participant import Participant, ParticipantList
from ..sheets.person import Person, group_sort_key, spelling_key
from ..sheets.styles.game import Game, describe_game_names, find_game
from ..sheets.styles.language import built_in_language
from ..sheets.styles.template import Template
from .answers import OUT, parse_blind, parse_count
from .columns import Columns, describe, find_columns
from .meanings import Meanings
from .people import PersonRow, read_people
from .roster import USES, Roster
from .tabs import Tabs, read_tabs

_MAX_MISTAKES = 20  # that one run lists
_MAX_ROWS_LISTED = 5  # in one message
_CANCELLED = "cancelled or waiting"


class Lookups(NamedTuple):
    """How to open what the columns template and game name."""

    template: Callable[[str], Template]
    game: Callable[[str], Game]


class Reading(NamedTuple):
    """The rows, with values in place of the words for status, role, game and language."""

    tabs: Tabs
    columns: list[Columns]  # for each tab
    people: list[PersonRow]
    meanings: Meanings


def read_rows(roster: Roster, doubts: Doubts) -> Reading:
    """Whatever is in doubt is noted, and read in the likeliest way."""
    file = roster.file.name
    tabs = read_tabs(roster, doubts)
    columns = [find_columns(roster, tab, doubts) for tab in tabs.chosen]
    meanings = Meanings(roster)
    people: list[PersonRow] = []
    for tab, own_columns in zip(tabs.chosen, columns, strict=True):
        for person in read_people(file, tab, own_columns, tabs.are_groups):
            if len(people) == limits.PAGES:
                message = f"{file} has more than {limits.PAGES:,} people, the limit; split it up."
                raise InputError(message, "roster")
            for use in "status", "role", "game", "lang":
                if use in person.cells and not person.nobody:
                    person.cells[use] = meanings.value(use, person.cells[use])
                    if person.cells[use] == OUT:
                        person = person._replace(nobody=_CANCELLED)
            people.append(person)
    doubts.extend(meanings.doubts(file))
    return Reading(tabs, columns, people, meanings)


def read_participants(roster: Roster, lookups: Lookups) -> ParticipantList:
    """The seats are sorted by group."""
    file = roster.file.name
    doubts = Doubts()
    mistakes: dict[str, list[PersonRow]] = defaultdict(list)
    with doubts.gathering():
        reading = read_rows(roster, doubts)
        people, skipped = _sign_ups(reading.people, mistakes)
        seats = _seats(people, lookups, mistakes)
        about_letters = _check_letters(roster, people)
    for mistake, rows in list(mistakes.items())[:_MAX_MISTAKES]:
        doubts.append(Doubt(f"{file}, {_list_rows(rows)}: {mistake}", "roster"))
    doubts.refuse_if_any()
    if not seats:
        advice = "nobody in it is coming" if skipped[_CANCELLED] else "put one name on each line"
        raise InputError(f"{file} has no names to make sheets for; {advice}.", "roster")
    _check_job_size(seats)

    summary = [_account(file, seats, skipped), *_how_read(reading, seats), *about_letters]
    summary += describe_game_names(person.cells.get("game", "") for person in people)
    earlier = roster.remembered
    said = [(text, meant.value) for (_, text), meant in reading.meanings.met.items()]
    choices = RosterChoices(
        {**earlier.columns, **reading.columns[0].to_remember},
        reading.tabs.to_remember or earlier.tabs,
        [*(pair for pair in earlier.meanings if pair not in said), *said],
    )
    seats = _with_games_of_groups(seats, reading.people, lookups)
    seats.sort(key=lambda seat: group_sort_key(seat.group))
    cancelled = [Person(row.name, row.group) for row in reading.people if row.nobody == _CANCELLED]
    return ParticipantList(seats, summary, choices, cancelled)


def _sign_ups(
    rows: Sequence[PersonRow], mistakes: dict[str, list[PersonRow]]
) -> tuple[list[PersonRow], Counter[str]]:
    """The rows that count, and how many others there are of each sort."""
    by_person: dict[tuple[str, str], list[PersonRow]] = defaultdict(list)
    for row in rows:
        if row.name and row.nobody in ("", _CANCELLED):
            by_person[spelling_key(row.name), spelling_key(row.group)].append(row)
    repeats = set()
    for own in by_person.values():
        last = {row.address: row for row in own}
        repeats |= {row.row for row in own if row.address and row is not last[row.address]}
        if reason := _why_unclear(own, [row for row in own if row.row not in repeats]):
            mistake = (
                f"{quoted(own[0].name)} is there more than once, {reason}; delete the extra row "
                "or, for two people, add an initial."
            )
            mistakes[mistake] += own

    sorts = ["repeat" if row.row in repeats else row.nobody for row in rows]
    counting = [row for row, sort in zip(rows, sorts, strict=True) if not sort]
    return counting, Counter(filter(None, sorts))


def _why_unclear(rows: Sequence[PersonRow], latest: Sequence[PersonRow]) -> str:
    """Why rows with one name and group may be two people. `latest` has one for each address."""
    coming = [row for row in latest if not row.nobody]
    if len({row.address for row in coming}) > 1:
        return "with different e-mail addresses"
    if coming and len({row.cells.get("role") == "gm" for row in rows if not row.nobody}) > 1:
        return "with different roles"
    if coming and not coming[-1].address and latest[-1].nobody:
        return "and the last is cancelled"
    wishes = {(row.cells.get("dice", "").lower(), row.cells.get("game")) for row in coming}
    return "for the same dice" if len(wishes) < len(coming) else ""


def _seats(
    people: Sequence[PersonRow], lookups: Lookups, mistakes: dict[str, list[PersonRow]]
) -> list[Participant]:
    lookups = Lookups(cache(lookups.template), cache(lookups.game))  # Many rows name the same.
    seats = []
    for person in people:
        try:
            seats.append(_seat(person, lookups))
        except InputError as error:
            mistakes[str(error)].append(person)
            if len(mistakes) >= _MAX_MISTAKES:
                break
    return seats


def _seat(person: PersonRow, lookups: Lookups) -> Participant:
    cells = {use: cell for use, cell in person.cells.items() if cell}
    name = parse_text("holder", person.name)
    if not name:
        raise InputError("The name is missing; fill it in, or delete the row.")
    # "-----" is a ruled line, but an emoji may be someone's name.
    if name.isascii() and not any(letter.isalnum() for letter in name):
        raise InputError(f"{quoted(name)} has no letter or digit; write a name, or delete the row.")
    return Participant(
        name,
        is_gm=cells.get("role") == "gm",
        group=parse_text("group", person.group),
        game=lookups.game(cells["game"]) if "game" in cells else None,
        dice=parse_dice_list(cells.get("dice", "")),
        copies=parse_count(cells["count"]) if "count" in cells else None,
        blind=parse_blind(cells["blind"]) if "blind" in cells else None,
        template=lookups.template(cells["template"]) if "template" in cells else None,
        lang=built_in_language(cells["lang"]) if "lang" in cells else None,
        is_from_roster=True,
    )


def _check_letters(roster: Roster, people: Sequence[PersonRow]) -> list[str]:
    """Refuse names that an old text format has spoilt. The summary shows one that it may have.

    Excel's plain CSV has a ? for each letter that it lacks. And it is read as Windows-1252, where
    the letters of other alphabets become symbols or a run of accents: Micha³, Èâàí.
    """
    if roster.file.content.startswith(WORKBOOK_SIGNATURES):
        return []
    unsure = [person.name for person in people if not person.name.isascii()]
    unsure = [] if not unsure or read_text(roster.file)[1] else unsure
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
    seats: Sequence[Participant], rows: Sequence[PersonRow], lookups: Lookups
) -> list[Participant]:
    """Often only the game master names the game. An empty cell gets it, if the group has one.

    Where nobody who is coming names one, an empty or cancelled seat may.
    """
    named = [(seat.group, seat.game) for seat in seats if seat.game]
    with_game = {group for group, _ in named}
    for row in rows:
        match = find_game(row.cells.get("game", "")) if row.nobody else None
        if match and match.suits and row.group not in with_game:
            named.append((row.group, lookups.game(match.name)))
    games: dict[str, dict[str, Game]] = defaultdict(dict)
    for group, game in named:
        games[group][game.title] = game
    only = {group: own.popitem()[1] for group, own in games.items() if group and len(own) == 1}
    return [seat._replace(game=seat.game or only.get(seat.group)) for seat in seats]


def _check_job_size(seats: Sequence[Participant]) -> None:
    """Refuse a job that is too large on the rows' word alone, before slow work is spent on it."""
    check_work(labelled.dice for seat in seats for labelled in seat.dice)
    check_totals(sum(max(len(seat.dice), 1) * (seat.copies or 1) for seat in seats), 0)


def _account(file: str, seats: Sequence[Participant], skipped: Counter[str]) -> str:
    """'Read 6 rows from form.csv: 4 people (1 game master), 1 cancelled or waiting, 1 repeat.'"""
    people = len({seat.person for seat in seats})
    parts = ["1 person" if people == 1 else f"{people:,} people"]
    if game_masters := {seat.person for seat in seats if seat.is_gm}:
        parts[0] += f" ({counted(len(game_masters), 'game master')})"
    if len(seats) > people:
        parts.append(f"{len(seats) - people:,} more for the same people")
    for sort, count in sorted(skipped.items()):
        parts.append(f"{count:,} {sort}" if sort == _CANCELLED else counted(count, sort))
    return f"Read {counted(len(seats) + skipped.total(), 'row')} from {file}: {', '.join(parts)}."


def _how_read(reading: Reading, seats: Sequence[Participant]) -> list[str]:
    """Say enough to show whether the columns, the top and the bottom were read rightly."""
    tab = reading.tabs.chosen[0]
    lines = []
    if len(seats) > 1:
        lines.append(f"The first is {seats[0].name}, and the last is {seats[-1].name}.")
    if tab.header or len(tab.top_row.cells) > 1:
        used = [
            f"{' + '.join(describe(tab, index) for index in indexes)} for the {USES[use]}"
            for use, indexes in reading.columns[0].by_use.items()
            if indexes
        ]
        lines.append(f"Columns: {', '.join(used)}.")
    read = [one.sheet.name for one in reading.tabs.chosen]
    if len(reading.tabs.names) > 1:
        tabs = [
            quoted(name) + ("" if name in read else " (not read)") for name in reading.tabs.names
        ]
        lines.append(f"Tabs: {', '.join(tabs)}.")
    if 0 < (ungrouped := sum(not seat.group for seat in seats)) < len(seats):
        lines.append(f"With no table, and last in the stack: {ungrouped:,}.")
    return lines


def _list_rows(rows: Sequence[PersonRow]) -> str:
    """'row 2', 'rows 2 and 3' or 'rows 2, 3, 4, 5, 6 and 295 more'."""
    listed = first_few([row.row for row in rows], _MAX_ROWS_LISTED)
    if len(rows) <= _MAX_ROWS_LISTED:
        listed = " and ".join(listed.rsplit(", ", 1))
    return f"{'rows' if len(rows) > 1 else 'row'} {listed}"
