"""The people of a pack, and what each of them usually gets. A manifest stores all of this."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ..dice.notation import Labelled
from .order import Order, blank_order, orders_for_game, with_also
from .person import Person
from .styles.game import Game
from .styles.style import Style

Restyle = Callable[[Style], Style]


class Usual(NamedTuple):
    """Orders with no name or group, so that many people can share them.

    Attributes:
        orders: Their `count` is what someone gets on joining.
        extras: More dice and random tables, which stay when the game changes.
    """

    orders: tuple[Order, ...]
    extras: tuple[Labelled, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.orders[0].gm

    @property
    def style(self) -> Style:
        return self.orders[0].style

    @property
    def title(self) -> str:
        """Games are told apart by this, since their words change from one release to the next."""
        return self.style.game.title if self.style.game else ""

    def orders_for(self, person: Person, **changes: Any) -> list[Order]:
        """`changes` are arguments of Order."""
        return [
            replace(order, holder=person.name, group=person.group, **changes)
            for order in with_also(self.orders, self.extras)
        ]

    def changed(self, **changes: Any) -> "Usual":
        return self._replace(orders=tuple(replace(order, **changes) for order in self.orders))

    def restyled(self, restyle: Restyle) -> "Usual":
        return self._replace(orders=tuple(one.in_style(restyle(one.style)) for one in self.orders))

    def in_layout_of(self, other: Style) -> "Usual":
        return self.restyled(lambda style: replace(style, template=other.template, lang=other.lang))

    def with_game(self, game: Game) -> "Usual":
        return self._replace(orders=tuple(orders_for_game(game, blank_order(self.orders))))

    def with_dice(self, dice: Iterable[Labelled]) -> "Usual":
        return self._replace(orders=tuple(blank_order(self.orders).for_dice(dice)))

    def with_extras(self, more: Iterable[Labelled]) -> "Usual":
        return self._replace(extras=tuple(dict.fromkeys([*self.extras, *more])))

    def only(self, wanted: Iterable[Labelled]) -> "Usual":
        """Just these dice. Any that are usual keep their label and length."""
        orders = with_also(self.orders, self.extras)
        chosen = []
        for one in wanted:
            alike = [order for order in orders if order.dice == one.dice]
            own = [order for order in alike if one.label in ("", order.label)]
            chosen += own or blank_order(orders).for_dice([one])
        return Usual(tuple(chosen))


class Member(NamedTuple):
    """Sheets with no name have one member for each role and game, whose name is empty."""

    person: Person
    usual: Usual
    has_left: bool = False


class RosterChoices(NamedTuple):
    """What the maker has said about their sign-up sheet, so that its next export needs no more.

    Attributes:
        columns: By use, their headings, or '#2' where there is none.
        tabs: For each tab that had names, whether it was read.
        meanings: Pairs of a cell's text and what was read in its place.
    """

    columns: Mapping[str, Sequence[str]] = {}
    tabs: Mapping[str, bool] = {}
    meanings: Sequence[tuple[str, str]] = ()


class Members(NamedTuple):
    """`newcomers` has what a newcomer gets, by their table and whether they are a game master.

    The table "" stands for no table, and for any that has no entry.
    """

    people: Sequence[Member]
    newcomers: Mapping[tuple[str, bool], Usual]
    roster_choices: RosterChoices = RosterChoices()

    @property
    def present(self) -> list[Member]:
        return [member for member in self.people if not member.has_left]

    def restyled(self, restyle: Restyle) -> "Members":
        restyled = cache(lambda usual: usual.restyled(restyle))
        people = [member._replace(usual=restyled(member.usual)) for member in self.people]
        newcomers = {key: restyled(usual) for key, usual in self.newcomers.items()}
        return self._replace(people=people, newcomers=newcomers)
