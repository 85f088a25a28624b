"""Who is at the table, and which dice each of them gets."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..dice.notation import Labelled, how_read, parse_dice, parse_labelled
from ..errors import Doubt, Doubts, InputError, WayOut, quoted
from ..inputs import read_file
from ..random_tables import Notes
from ..rosters.roster import Roster, columns_by_use
from ..sheets.members import Member, Members, RosterChoices, Usual
from ..sheets.order import Order, RoleDice, parse_text
from ..sheets.seat import Seat, Seating, members_for
from ..sheets.styles.game import Game, load_game
from ..sheets.styles.template import Template, load_template
from .packs.founding import founded

_IN_QUOTES = re.compile('["“„](.*[,;].*)["”“]')


@dataclass(frozen=True)
class People:
    """`find_template` and `find_game` open what a roster's cells name.

    `group` is that of the `players` and the `gms`. `chosen` are picked from a pack's own list.
    """

    players: Sequence[str] = ()
    gms: Sequence[str] = ()
    roster: Roster | None = None
    find_template: Callable[[str], Template] = load_template
    find_game: Callable[[str], Game] = load_game
    group: str = ""
    chosen: Sequence[Seat] = ()

    def typed_names(self) -> list[str]:
        """The players and then the game masters. Each must be one person, who is named once."""
        names = []
        doubts = Doubts()
        for role, texts in ("players", self.players), ("gms", self.gms):
            for text in texts:
                with doubts.gathering():
                    names.append(_one_name(text, role))
        for name, count in Counter(names).items():
            if name and count > 1:
                message = (
                    f"{quoted(name)} is named more than once; name each person once, and add an "
                    "initial to tell two people apart."
                )
                doubts.append(Doubt(message, "players"))
        doubts.refuse_if_any()
        return names

    def seating(self, remembered: RosterChoices | None = None) -> Seating:
        """`remembered` is what a pack was told about its last sign-up sheet."""
        seating = Seating(list(self.chosen), [], remembered or RosterChoices())
        if self.roster:
            # Imported here, since the rules for rosters take as long to load as a page to draw.
            from ..rosters.sign_ups import Lookups, roster_seats

            roster = self.roster._replace(remembered=seating.choices)
            seating = roster_seats(roster, Lookups(self.find_template, self.find_game))
        names = self.typed_names()
        if not all(names):
            raise InputError("A name is empty; fill it in, or leave it out.", "holder")
        group = parse_text("group", self.group)
        if group and not names:
            raise InputError("A table is given, but no name; say who is to sit there.", "players")
        for index, name in enumerate(names):
            is_gm = index >= len(self.players)
            seating.seats.append(Seat(name, is_gm, group, is_typed=True))
        return seating


def people_on_roster(
    path: Path | None,
    columns: Sequence[tuple[str, str]],
    tabs: Sequence[str],
    meanings: Sequence[tuple[str, str]],
) -> People:
    """Any template or game file that the roster names is looked for in the roster's folder."""
    if path is None:
        if columns or tabs or meanings:
            raise InputError(
                "A column, tab or cell is named, but there is no roster; name one too."
            )
        return People()
    return People(
        roster=Roster(
            read_file(path, limits.ROSTER_BYTES), columns_by_use(columns), tabs, meanings
        ),
        find_template=lambda name: load_template(name, path.parent),
        find_game=lambda name: load_game(name, path.parent),
    )


def names_in(text: str) -> list[str]:
    """The names in a list such as 'Ann, Bo and Cy'. Double quotes round it all make it one."""
    if _IN_QUOTES.fullmatch(text) or not re.search("[,;]", text):
        return [text]
    parts = re.split(r"[,;] *(?:and |& )?| and | & ", text)
    return [part.strip() for part in parts if part.strip()]


def _one_name(text: str, field: str) -> str:
    """'Smith, Jo' is a name, and so is 'Smith, Jo, Table 4'. 'Ann, Bo, Cy' is refused."""
    name = parse_text("holder", text)
    if in_quotes := _IN_QUOTES.fullmatch(name):
        return in_quotes[1].strip()
    parts = names_in(name)
    ends_in_table = bool(re.search(r", [^,]*[0-9]$", name))
    if len(parts) - ends_in_table > 2 or (len(parts) > 1 and ";" in name):
        raise InputError(
            f"{quoted(name)} looks like several people; give each name by itself or, if it is "
            "one person's, put double quotes round it.",
            field,
            [WayOut(field, tuple(parts)), WayOut(field, (f'"{name}"',))],
        )
    return name


class Plan(NamedTuple):
    """A table's orders, what there is to say of them, and what its pack must remember."""

    orders: list[Order]
    summary: list[str]
    members: Members


@dataclass(frozen=True)
class Table:
    """`base_order` has the count, length, kind and style of every order.

    `dice` are for everyone, and `gm_dice` for the game masters instead. Without them, the style's
    game decides; without a game, players get major rolls and game masters minor ones. Beside those,
    everyone gets `also`. The `notes` are for game masters or, if there is none, for all.
    """

    base_order: Order
    people: People = People()
    dice: Sequence[Labelled] = ()
    gm_dice: Sequence[Labelled] = ()
    also: Sequence[Labelled] = ()
    notes: Notes = field(default_factory=Notes)

    def plan(self) -> Plan:
        seats, summary, choices, _ = self.people.seating()
        summary += self.notes.summary
        roles = self._roles(
            has_gm=any(seat.is_gm for seat in seats) if seats else bool(self.gm_dice)
        )
        for_role = cache(lambda gm: self._usual(roles, gm))
        people = members_for(seats, for_role) if seats else self._unnamed(roles)
        orders = [order for person, usual, _ in people for order in usual.orders_for(person)]
        summary += self._about_gms_dice(seats) + how_read(order.dice for order in orders)
        if self.dice and not self.gm_dice:  # A game master who comes later gets minor for major.
            roles = roles._replace(gm=tuple(map(_minor_for_major, self.dice)))
        # Without any of these, one role's dice give the other's.
        is_told = self.gm_dice or self.also or self.notes.tables
        members = founded(people, roles if is_told else None)
        return Plan(orders, summary, members._replace(roster_choices=choices))

    def _roles(self, has_gm: bool) -> RoleDice:
        game = self.base_order.style.game
        with_tables = (*self.also, *self.notes.rolls)
        return RoleDice(
            players=self._dice_for(gm=False),
            gm=self._dice_for(gm=True),
            game=game.title if game else "",
            players_also=tuple(self.also) if has_gm else with_tables,
            gm_also=with_tables,
        )

    def _usual(self, roles: RoleDice, gm: bool) -> Usual:
        style = self.base_order.style
        if self.notes.tables:
            style = replace(style, together=True)
        like = replace(self.base_order, holder="", gm=gm, style=style)
        return Usual(tuple(like.for_dice(roles.gm if gm else roles.players)), roles.also(gm))

    def _unnamed(self, roles: RoleDice) -> list[Member]:
        """A sheet for a player, and one for a game master if theirs differ."""
        usuals = [self._usual(roles, gm=False)]
        has_dice = bool(self.dice or self.base_order.style.game)
        if self.notes.tables and not (has_dice or self.gm_dice):
            usuals = [Usual(usuals[0].orders).with_dice(roles.gm_also)]
        elif self.gm_dice or not has_dice:
            usuals.append(self._usual(roles, gm=True))
        return [Member(self.base_order.person, usual) for usual in usuals]

    def _about_gms_dice(self, seats: Sequence[Seat]) -> list[str]:
        has_gm = any(seat.is_gm for seat in seats)
        if self.gm_dice and seats and not has_gm:
            return ["The game master's dice are kept until you add a game master."]
        if has_gm and not self.gm_dice and any(one.dice.name == "major" for one in self.dice):
            return ["Game masters get major rolls too, since they have no dice of their own."]
        return []

    def _dice_for(self, gm: bool) -> tuple[Labelled, ...]:
        game = self.base_order.style.game
        if gm and self.gm_dice:
            return tuple(self.gm_dice)
        if self.dice:
            return tuple(self.dice)
        if game:
            return tuple(Labelled(entry.dice, entry.label) for entry in game.dice(gm))
        return (parse_labelled("minor" if gm else "major"),)


def _minor_for_major(one: Labelled) -> Labelled:
    return one._replace(dice=parse_dice("minor")) if one.dice.name == "major" else one
