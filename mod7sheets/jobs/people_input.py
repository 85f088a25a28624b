"""The people whom a user names for a run: typed names, a sign-up sheet, or both."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from .. import limits
from ..errors import Doubt, Doubts, Field, InputError, WayOut, quoted
from ..inputs import read_file
from ..rosters.roster import Roster, columns_by_use
from ..sheets.members import RosterChoices
from ..sheets.order import parse_text
from ..sheets.participant import Participant, ParticipantList
from ..sheets.person import spelling_key
from ..sheets.styles.game import Game, load_game
from ..sheets.styles.template import Template, load_template

# One name that has a comma or a semicolon, and is therefore in double quotes: "Li, Jr, MD"
_QUOTED_NAME = re.compile('["“„](?P<name>.*[,;].*)["”“]')


@dataclass(frozen=True)
class PeopleInput:
    """The people of a run, as the user gave them.

    Attributes:
        players, gms: Names that were typed.
        roster: A sign-up sheet.
        find_template, find_game: They open a template or a game that the sign-up sheet names.
        group: The group of the `players` and the `gms`.
        ticked: People who were picked from a pack's own list, on the web page.
    """

    players: Sequence[str] = ()
    gms: Sequence[str] = ()
    roster: Roster | None = None
    find_template: Callable[[str], Template] = load_template
    find_game: Callable[[str], Game] = load_game
    group: str = ""
    ticked: Sequence[Participant] = ()

    def typed_names(self) -> list[str]:
        """Return the names of the players, and then those of the game masters.

        Raises InputError if a text is a list of people, or if someone is named twice.
        """
        names = []
        doubts = Doubts()
        for text in self.players:
            with doubts.gathering():
                names.append(_parse_name(text, "players"))
        for text in self.gms:
            with doubts.gathering():
                names.append(_parse_name(text, "gms"))
        times_named = Counter(map(spelling_key, names))
        for name in names:
            if name and times_named.pop(spelling_key(name), 0) > 1:
                message = (
                    f"{quoted(name)} is named more than once; name each person once, and add an "
                    "initial to tell two people apart."
                )
                doubts.append(Doubt(message, "players"))
        doubts.refuse_if_any()
        return names

    def read(self, remembered: RosterChoices | None = None) -> ParticipantList:
        """Return everyone: first those on the sign-up sheet, and then the typed names.

        `remembered` is what a pack was told about the sign-up sheet's last export.
        """
        listed = ParticipantList(list(self.ticked), [], remembered or RosterChoices())
        if self.roster:
            # Imported here, since the rules for rosters take as long to load as a page to draw.
            from ..rosters.sign_ups import Lookups, read_participants

            roster = self.roster._replace(remembered=listed.roster_choices)
            listed = read_participants(roster, Lookups(self.find_template, self.find_game))
        names = self.typed_names()
        if not all(names):
            raise InputError("A name is empty; fill it in, or leave it out.", "holder")
        group = parse_text("group", self.group)
        if group and not names:
            raise InputError("A table is given, but no name; say who is to sit there.", "players")
        typed = [
            Participant(name, is_gm=index >= len(self.players), group=group)
            for index, name in enumerate(names)
        ]
        return listed._replace(participants=[*listed.participants, *typed])


def people_input_from_roster(
    path: Path | None,
    columns: Sequence[tuple[str, str]],
    tabs: Sequence[str],
    meanings: Sequence[tuple[str, str]],
) -> PeopleInput:
    """Return the input for the sign-up sheet at `path`, or an empty one if there is no path.

    A template or a game file that the sheet names is looked for in the sheet's own folder.
    """
    if path is None:
        if columns or tabs or meanings:
            raise InputError(
                "A column, tab or cell is named, but there is no roster; name one too."
            )
        return PeopleInput()
    file = read_file(path, limits.ROSTER_BYTES)
    return PeopleInput(
        roster=Roster(file, columns_by_use(columns), tabs, meanings),
        find_template=lambda name: load_template(name, path.parent),
        find_game=lambda name: load_game(name, path.parent),
    )


def split_names(text: str) -> list[str]:
    """Return the names in a list such as 'Ann, Bo and Cy'. In double quotes, it is one name."""
    if _QUOTED_NAME.fullmatch(text) or not re.search("[,;]", text):
        return [text]
    parts = re.split(r"[,;] *(?:and |& )?| and | & ", text)
    return [part.strip() for part in parts if part.strip()]


def _parse_name(text: str, field: Field) -> str:
    """Return the one name in a text, or raise InputError if the text is a list of people.

    'Smith, Jo' is one name, and so is 'Smith, Jo, Table 4'. 'Ann, Bo, Cy' is a list.
    """
    name = parse_text("holder", text)
    if name.startswith("<") and name.endswith(">") and " or " in name:
        raise InputError(f"{quoted(name)} is a choice; give just one of those.", field)
    if in_quotes := _QUOTED_NAME.fullmatch(name):
        return in_quotes["name"].strip()
    parts = split_names(name)
    ends_in_group = re.search(r", [^,]*[0-9]$", name)
    most_parts = 3 if ends_in_group else 2
    if len(parts) > most_parts or (len(parts) > 1 and ";" in name):
        raise InputError(
            f"{quoted(name)} looks like several people; give each name by itself or, if it is "
            "one person's, put double quotes round it.",
            field,
            [WayOut(field, tuple(parts)), WayOut(field, (f'"{name}"',))],
        )
    return name
