"""From the page's fields to a job's values.

Only the page's own limits are checked here. All other checks belong to the values and the jobs.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from .. import limits
from ..dice.notation import LabelledDice, parse_dice_arguments
from ..errors import Doubt, Field, InputError, quoted
from ..inputs import File, check_size
from ..jobs.output import too_many_pages
from ..jobs.pack_request import PackRequest
from ..jobs.people_input import PeopleInput, split_names
from ..printing.fonts.loading import load_fonts
from ..random_tables import Notes, all_of
from ..random_tables.finding import FoundBlock
from ..random_tables.table import Contents, contents_of, read_chosen
from ..reading.loading.files import Pack, open_file
from ..rosters.roster import Roster, columns_by_use
from ..rows.row import tidy
from ..sheets.order import Order, parse_text
from ..sheets.person import LIST_MARK
from ..sheets.styles.game import Game, built_in_name, listed_games, load_game
from ..sheets.styles.language import LANGUAGES
from ..sheets.styles.paper import parse_paper
from ..sheets.styles.style import FontFiles, Style, font_files
from ..sheets.styles.template import TEMPLATES, Template, load_template
from ..sheets.styles.toml_files import plain_name
from ..sources import Source

MAX_COUNT = 200
MAX_PAGES = 1000
MAX_LISTED = 10  # kinds of roll in one field
MAX_UPLOAD_BYTES = 96 * limits.MIB  # in one field: room for a pack of MAX_PAGES people
SOURCES = {
    "auto": "random.org, or else this computer",
    "secrets": "This computer",
    "random.org": "random.org only",
    "seed": "A seed",
}


# The page's field for each of the library's, where their names differ.
_FIELDS: dict[Field, str] = {
    "holder": "players",
    "path": "opened",
    "target": "dice",
    "name_column": "column:name:0",
    "columns": "roster",
    "group_by": "roster",
    "means": "roster",
    "tabs": "roster",
}


class Fault(NamedTuple):
    """A message to show beside one of the page's fields.

    Each of its `ways_out` becomes a button. It is a field, and a value to put there.
    """

    message: str
    field: str
    ways_out: Sequence[tuple[str, str]] = ()


class FormError(Exception):
    """A request is refused, for these faults."""

    def __init__(self, *faults: Fault) -> None:
        self.faults = faults


class Form:
    """The fields as typed, and a method to read each kind.

    A method that finds a bad field notes the fault and returns a harmless default. `check` then
    raises all the faults at once, so that the page can show each beside its field.

    No field is ever taken as a path: the page must not read this computer's files.
    """

    def __init__(self, values: Mapping[str, str], files: Mapping[str, Sequence[File]]) -> None:
        self._values = values
        self._files = files
        self._faults: dict[str, Fault] = {}  # by message, so that each is shown once

    def __getitem__(self, name: str) -> str:
        return self._values.get(name, "")

    @contextmanager
    def field(self, name: str) -> Iterator[None]:
        """Run a block that reads a field. If it raises InputError, note that beside the field."""
        try:
            yield
        except InputError as error:
            for doubt in error.doubts:
                # Dice go back into the box that they were typed in. Tables have ticks instead.
                ways_out = [
                    (name if field == doubt.field else field, value)
                    for field, value in _buttons(doubt)
                    if field != "random_table"
                ]
                self._faults[doubt.message] = Fault(doubt.message, name, ways_out)

    def fault_for(self, doubt: Doubt) -> Fault:
        """Return a job's doubt as a fault, beside the page's field for it."""
        if doubt.field == "count":  # The page's own limit is the lowest, whichever was reached.
            message = str(too_many_pages(MAX_PAGES))
            if self["count"].strip() not in ("", "1"):
                return Fault(message, "count")
            return Fault(message, "roster" if self._files.get("roster") else "players")
        field = _FIELDS.get(doubt.field, doubt.field)
        if field == "paper" and self["own_paper"].strip():
            field = "own_paper"
        return Fault(doubt.message, field, _buttons(doubt))

    def check(self) -> None:
        """Raise FormError if any field that was read so far has a fault."""
        if self._faults:
            raise FormError(*self._faults.values())

    def files(self, name: str) -> Sequence[File]:
        """Return the files that were chosen in a field, unless they are too large."""
        with self.field(name):
            files = self._files.get(name, [])
            size = sum(len(file.content) for file in files)
            check_size(files[0].name if len(files) == 1 else "That", size, MAX_UPLOAD_BYTES)
            return files
        return []

    def pack(self) -> Pack:
        """Return the open pack. If any field that was read so far is bad, that is raised first."""
        files = self.files("pack")
        self.check()
        stored = open_file(files[0]) if files else None
        if not isinstance(stored, Pack) or not stored.is_zip:
            raise InputError("No pack is open; make one, or open one, first.")
        return stored

    def fonts(self) -> FontFiles:
        with self.field("font"):
            files = font_files(list(self.files("font")))
            load_fonts(files)  # Raises InputError if a file is not a font.
            return files
        return ()

    def game(self) -> Game | None:
        name = self.choice("game", [game.name for game in listed_games()])
        return load_game(name) if name else None

    def choice(self, name: str, choices: Collection[str]) -> str:
        """Return what is chosen in a menu, or "" if nothing is."""
        with self.field(name):
            if self[name] and self[name] not in choices:
                raise InputError(
                    f"{quoted(self[name])} is not on this page's list; choose one from it."
                )
        return self[name] if self[name] in choices else ""

    def style_changes(self) -> dict[str, Any]:
        """Return the arguments of Style that are filled in."""
        lists = {"template": TEMPLATES, "lang": LANGUAGES}
        changes: dict[str, Any] = {name: self.choice(name, known) for name, known in lists.items()}
        if self["strips"]:
            changes["template"] = "strips"
        paper = "own_paper" if self["own_paper"].strip() else "paper"
        with self.field(paper):
            changes["paper"] = self[paper] and parse_paper(self[paper])
        changes["game"] = self.game()
        changes["font"] = self.fonts()
        return {name: value for name, value in changes.items() if value}

    def source(self) -> Source:
        name = self.choice("source", SOURCES)
        seed = self["seed"] or None
        with self.field("seed"):
            if seed and name in ("secrets", "random.org"):
                raise InputError(
                    "A seed makes the rolls by itself; leave out the seed, "
                    "or choose “A seed” as the source."
                )
            if seed:
                return Source(seed=seed)
            return Source(name or None)
        return Source()

    def count(self) -> int:
        text = self._values.get("count", "1")
        with self.field("count"):
            if re.fullmatch(r"\s*[0-9]{1,9}\s*", text) and 0 < int(text) <= MAX_COUNT:
                return int(text)
            raise InputError(f"The number of sheets must be a whole number from 1 to {MAX_COUNT}.")
        return 1

    def dice(self, name: str, is_needed: bool = False) -> list[LabelledDice]:
        """Return the kinds of roll that are typed in a field."""
        with self.field(name):
            found = parse_dice_arguments([self[name]]) if is_needed or self[name].strip() else []
            if len(found) > MAX_LISTED:
                raise InputError(
                    f"This page takes at most {MAX_LISTED} kinds of roll at once; list fewer."
                )
            for one in found:
                parse_text("label", one.label)
            return found
        return []

    def people(self) -> PeopleInput:
        players: list[str] = []
        gms: list[str] = []
        with self.field("players"):
            players = list(_split_names(self["players"]))
            PeopleInput(players).typed_names()
        with self.field("gms"):
            gms = list(_split_names(self["gms"]))
            PeopleInput(players if gms else [], gms).typed_names()
        roster = self.roster()
        return PeopleInput(players, gms, roster, _built_in_template, _built_in_game, self["group"])

    def roster(self) -> Roster | None:
        """Return the sign-up sheet, if any, with what fields such as column:role:0 say of it."""
        files = self.files("roster")
        if not files:
            return None
        columns, tabs, meanings = [], [], []
        for name, value in self._values.items():
            match name.split(":", 2):
                case "column", use, _:
                    columns += [(use, column) for column in value.split("\n")]
                case "means", _, text:
                    meanings.append((text, value))
                case "tab", _:
                    tabs.append(value)
        row = self["header_row"]
        header_row = int(row) if re.fullmatch("[0-9]{1,9}", row) else None
        return Roster(files[0], columns_by_use(columns), tabs, meanings, header_row)

    def pack_request(self) -> PackRequest:
        notes = self.notes()
        has_tables = bool(notes.tables or self._faults)  # One that is in doubt counts too.
        changes = self.style_changes()
        style = Style(**changes, together="game" in changes or not self["apart"])
        base_order = Order(count=self.count(), blind=bool(self["blind"]), style=style)
        people = self.people()
        dice = self.dice("dice", is_needed=not (self["game"] or has_tables))
        also = self.dice("also")
        return PackRequest(base_order, people, dice, self.dice("gm_dice"), also, notes)

    def table_files(self) -> list[tuple[str, File]]:
        """Return what was pasted and what was chosen, each with its field."""
        files = [("table_files", file) for file in self.files("table_files")]
        if self["random_table"].strip():
            files.insert(0, ("random_table", File("Your notes", self["random_table"].encode())))
        return files

    def is_ticked(self, contents: Contents, found: FoundBlock) -> bool:
        """Return whether a block is ticked.

        Tables begin ticked, and `flipped` lists what was changed.
        """
        return found.is_table != (contents.key(found) in self["flipped"].splitlines())

    def notes(self) -> Notes:
        """Return the random tables that are ticked, from all that was pasted or chosen."""
        notes = []
        for field, file in self.table_files():
            with self.field(field):
                contents = contents_of(file)
                ticked = [one for one in contents.blocks if self.is_ticked(contents, one)]
                notes.append(read_chosen(contents, ticked))
        return all_of(notes)


def _buttons(doubt: Doubt) -> list[tuple[str, str]]:
    """Return a field and a value for each of a doubt's ways out, and for each of their choices."""
    return [
        (way_out.field, value)
        for way_out in doubt.ways_out
        for value in way_out.choices or ["\n".join(way_out.values)]
    ]


def _split_names(text: str) -> Iterator[str]:
    """Yield the names in a text box: one on each line, or a list such as 'Ann, Bo and Cy'.

    'Smith, Jo' could be one person or two, so it is refused unless it is in double quotes. A tab
    comes from pasting two columns, such as first and last names, and is only a space.
    """
    for typed in text.splitlines():
        line = LIST_MARK.sub("", tidy(typed)).strip(",; ")
        parts = split_names(line)
        if len(parts) == 2 and "," in line:
            raise InputError(
                f"Is {quoted(line)} one person or two? Put a semicolon between two people, "
                "one person's name in double quotes, or their table in brackets: Sam (Table 2)."
            )
        yield from filter(None, parts)


def _built_in_template(name: str) -> Template:
    if plain_name(name) not in TEMPLATES:
        raise InputError(
            f"There is no layout {quoted(name)} on this page; use {', '.join(TEMPLATES)}."
        )
    return load_template(name)


def _built_in_game(name: str) -> Game:
    if not built_in_name(name):
        raise InputError(f"There is no game {quoted(name)} on this page; use one from its list.")
    return load_game(name)
