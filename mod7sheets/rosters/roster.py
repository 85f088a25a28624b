"""From the people in a roster to their seats.

Every row is checked before any order is made, so that all mistakes are reported together and an
oversized job is refused before its dice are worked out.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from .. import feedback
from ..dice.distribution import check_work
from ..dice.notation import parse_dice_list
from ..errors import InputError, quoted
from ..figures import counted
from ..sheets.order import check_totals, parse_text
from ..sheets.person import group_sort_key
from ..sheets.styles.game import Game, find_game, pages_given
from ..sheets.styles.language import named_language
from ..sheets.styles.template import Template
from .answers import Role, parse_count, parse_role, parse_yes_or_no
from .columns import Columns
from .headings import is_group_heading
from .people import PersonRow, Reading, Roster, read_people
from .seat import Seat

MAX_MESSAGES = 20  # the most mistakes, or warnings about repeated names, that one run lists
_MAX_ROWS_LISTED = 5  # in one message

_TOTAL = re.compile("((grand |sub)?totals?|sum|summe|gesamt):?")
_REQUESTS = {"dice", "count", "template"}  # A row with one of these is more than an empty seat.


class Lookups(NamedTuple):
    """How to open what the columns template and game name."""

    template: Callable[[str], Template]
    game: Callable[[str], Game]


def roster_seats(
    roster: Roster, lookups: Lookups, with_roles: bool
) -> tuple[list[Seat], list[str]]:
    """The seats, sorted by group, and sentences that say what was read."""
    file = roster.file.name
    reading = read_people(roster)
    people = _without_rows_of_nobody(file, reading.people if reading else [])
    if not (reading and people):
        raise InputError(f"{file} has no names in it; put one name on each line.", "roster")
    if roster.columns.get("role") or _answers(people, "game"):
        with_roles = True

    seats = _check_rows(file, people, lookups, with_roles)
    _check_job_size(list(seats.values()))

    _warn_of_repeats(file, seats)
    _warn_of_ignored_tables(file, reading.columns, people)
    _warn_of_lost_letters(file, people)
    _warn_of_missing_groups(file, people)
    _warn_of_unclear_blind(file, people)
    _warn_of_unclear_roles(file, people, with_roles)

    in_file_order = _with_games_of_groups(list(seats.values()))
    games = dict.fromkeys(_answers(people, "game"))
    summary = _summary(file, reading, in_file_order)
    summary += pages_given({cell: find_game(cell) for cell in games})
    by_group = sorted(in_file_order, key=lambda seat: group_sort_key(seat.group))
    return by_group, summary


def _with_games_of_groups(seats: Sequence[Seat]) -> list[Seat]:
    """Often only the game master names the game. An empty cell gets it, if the group has one."""
    games: dict[str, set[Game]] = defaultdict(set)
    for seat in seats:
        if seat.group and seat.game:
            games[seat.group].add(seat.game)
    only = {group: named.pop() for group, named in games.items() if len(named) == 1}
    return [seat._replace(game=seat.game or only.get(seat.group)) for seat in seats]


def _summary(file: str, reading: Reading, seats: Sequence[Seat]) -> list[str]:
    """Say enough to show whether the top and the bottom of the list were read rightly."""
    lines = [f"Read {_head_count(seats)} from {file}, with names from {reading.where}."]
    if len(seats) > 1:
        lines.append(f"The first is {seats[0].name}, and the last is {seats[-1].name}.")
    if header := reading.columns.header:
        lines.append(f"Row {header.number} is taken for headings, and gets no sheet.")
    return [" ".join(lines)]


def _without_rows_of_nobody(file: str, people: Sequence[PersonRow]) -> list[PersonRow]:
    """Skip empty seats and rows of totals, with a warning."""
    kept = []
    skipped: dict[str, list[int]] = defaultdict(list)
    for person in people:
        if not person.name and not _REQUESTS.intersection(person.options):
            skipped["there is no name"].append(person.row)
        elif _TOTAL.fullmatch(person.name.casefold()) and person.has_numbers:
            skipped[f"{quoted(person.name)} looks like a row of totals"].append(person.row)
        else:
            kept.append(person)
    for reason, numbers in skipped.items():
        feedback.warn("roster", f"{file}, {_list_rows(numbers)}: {reason}, so no sheet is made.")
    return kept


def _check_rows(
    file: str, people: Sequence[PersonRow], lookups: Lookups, with_roles: bool
) -> dict[int, Seat]:
    """The seats by row. All mistakes are reported at once, to spare rounds of saving the file."""
    lookups = Lookups(cache(lookups.template), cache(lookups.game))  # Many rows name the same.
    seats = {}
    rows_by_mistake: dict[str, list[int]] = defaultdict(list)
    for person in people:
        try:
            seats[person.row] = _seat(person, lookups, with_roles)
        except InputError as error:
            rows_by_mistake[str(error)].append(person.row)
            if len(rows_by_mistake) == MAX_MESSAGES:
                break
    if rows_by_mistake:
        lines = [
            f"{file}, {_list_rows(numbers)}: {mistake}"
            for mistake, numbers in rows_by_mistake.items()
        ]
        raise InputError("\n".join(lines), "roster")
    return seats


def _seat(person: PersonRow, lookups: Lookups, with_roles: bool) -> Seat:
    options = person.options
    name = _check_name(person)
    is_gm = with_roles and parse_role(options.get("role", "")) is Role.GAME_MASTER
    dice = parse_dice_list(options.get("dice", ""))
    game = _game(options.get("game", ""), lookups)
    group = parse_text("group", person.group)

    return Seat(
        name,
        is_gm,
        group,
        game,
        dice,
        copies=parse_count(options["count"]) if "count" in options else None,
        blind=parse_yes_or_no(options.get("blind", "")),
        template=lookups.template(options["template"]) if "template" in options else None,
        lang=named_language(options["lang"]) if "lang" in options else None,
    )


def _game(cell: str, lookups: Lookups) -> Game | None:
    return lookups.game(cell) if cell else None


def _check_name(person: PersonRow) -> str:
    name = parse_text("holder", person.name)
    if not name:
        raise InputError("The name is missing; fill it in, or delete the row.")
    # "-----" is a ruled line, but an emoji may be someone's name.
    if name.isascii() and not any(letter.isalnum() for letter in name):
        raise InputError(f"{quoted(name)} has no letter or digit; write a name, or delete the row.")
    return name


def _check_job_size(seats: Sequence[Seat]) -> None:
    """Refuse a job that is too large on the rows' word alone, before slow work is spent on it."""
    check_work(labelled.dice for seat in seats for labelled in seat.dice)
    fewest_sheets = 0
    for seat in seats:
        kinds_of_roll = max(len(seat.dice), 1)
        fewest_sheets += kinds_of_roll * (seat.copies or 1)
    check_totals(fewest_sheets, 0)


def _head_count(seats: Sequence[Seat]) -> str:
    """Such as "3 people (1 game master)"."""
    count = len({seat.person for seat in seats})
    words = "1 person" if count == 1 else f"{count:,} people"
    game_masters = {seat.person for seat in seats if seat.is_gm}
    if game_masters:
        words += f" ({counted(len(game_masters), 'game master')})"
    return words


def _list_rows(numbers: Sequence[int]) -> str:
    """Such as "row 2", "rows 2, 3 and 5" or "rows 2, 3, 4, 5, 6 and 295 more"."""
    if len(numbers) == 1:
        return f"row {numbers[0]}"
    if len(numbers) > _MAX_ROWS_LISTED + 1:  # "and 1 more" would be no shorter than its number.
        listed = numbers[:_MAX_ROWS_LISTED]
        ending = f"{len(numbers) - _MAX_ROWS_LISTED:,} more"
    else:
        listed = numbers[:-1]
        ending = str(numbers[-1])
    return f"rows {', '.join(map(str, listed))} and {ending}"


def _warn_of_repeats(file: str, seats: Mapping[int, Seat]) -> None:
    """Rows with the same name, group and dice add up, but they may be two people."""
    rows_by_request: dict[tuple[str, object], list[int]] = defaultdict(list)
    for row, seat in seats.items():
        for dice in {labelled.dice for labelled in seat.dice} or [seat.game]:
            rows_by_request[seat.name, (seat.group, dice)].append(row)
    repeats = []
    for (name, _), numbers in rows_by_request.items():
        if len(numbers) > 1:
            repeats.append((name, tuple(numbers)))
    repeats = list(dict.fromkeys(repeats))  # Rows that share several dice get one warning.

    for name, row_numbers in repeats[:MAX_MESSAGES]:
        feedback.warn(
            "roster",
            f"{file}, {_list_rows(row_numbers)}: {name} has the same dice more than once, and is "
            "taken for one person; if these are different people, give them different names.",
        )
    if len(repeats) > MAX_MESSAGES:
        others = counted(len(repeats) - MAX_MESSAGES, "more name")
        feedback.warn("roster", f"{file}: the same dice are also repeated for {others}.")


def _warn_of_ignored_tables(file: str, columns: Columns, people: Sequence[PersonRow]) -> None:
    """Only where the tables would change who gets what."""
    if columns.group is not None or columns.header is None:
        return
    headings = list(filter(is_group_heading, columns.header.cells))
    has_namesakes = len({person.name for person in people}) < len(people)
    lacks_games = 0 < len(_answers(people, "game")) < len(people)
    if headings and (has_namesakes or lacks_games):
        feedback.warn(
            "roster",
            f"{file}: {quoted(headings[0])} is ignored, so namesakes are one person, and nobody "
            "takes their table's game; to change that, choose it as the column of tables.",
            "group_by",
        )


def _warn_of_lost_letters(file: str, people: Sequence[PersonRow]) -> None:
    """Excel's plain CSV writes "?" for each letter that its encoding lacks."""
    names = [person.name for person in people if "?" in person.name]
    if names:
        feedback.warn(
            "roster",
            f"{file}: the name {quoted(names[0])} has a question mark in it; if a letter was "
            "lost, save the file again as CSV UTF-8.",
        )


def _warn_of_missing_groups(file: str, people: Sequence[PersonRow]) -> None:
    ungrouped = [person.row for person in people if not person.group]
    if 0 < len(ungrouped) < len(people):
        feedback.warn(
            "roster",
            f"{file}, {_list_rows(ungrouped)}: the group is empty, so these sheets come last; to "
            "sort them with the others, fill it in.",
        )


def _warn_of_unclear_blind(file: str, people: Sequence[PersonRow]) -> None:
    unclear = [answer for answer in _answers(people, "blind") if parse_yes_or_no(answer) is None]
    if unclear:
        feedback.warn(
            "roster",
            f"{file}: {quoted(unclear[0])} in the column 'blind' is ignored; write yes or no.",
        )


def _warn_of_unclear_roles(file: str, people: Sequence[PersonRow], with_roles: bool) -> None:
    answers = _answers(people, "role")
    if answers and not with_roles:
        message = (
            f"{file}: the column of roles is ignored, so game masters get the same dice as "
            "players; to use it, choose a game."
        )
        feedback.warn("roster", message, "game")
        return
    unclear = [answer for answer in answers if parse_role(answer) is None]
    if unclear:
        feedback.warn(
            "roster",
            f"{file}: the role {quoted(unclear[0])} is taken as a player; for a game master, "
            "write GM.",
        )


def _answers(people: Sequence[PersonRow], option: str) -> list[str]:
    """The cells that are filled in, in one optional column."""
    return [person.options[option] for person in people if option in person.options]
