"""The people of a pack, and the orders that each of them gets by default.

A pack's manifest stores all of this, so that `add` and `regenerate` need not be told again.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from ..dice.notation import LabelledDice
from .order import Order, common_order, orders_for_game
from .person import Person, spelling_key
from .styles.game import Game
from .styles.style import Style

Restyle = Callable[[Style], Style]


class DefaultOrders(NamedTuple):
    """What a person gets whenever they are dealt new sheets and nothing else is asked for.

    The orders have no name or group, so that many people can share one value.

    Attributes:
        orders: The person's own dice, or their game's. There is at least one order. Its `count`
            is the number of sheets that someone gets on joining.
        extras: More dice and random tables, which stay when the person's game changes.
    """

    orders: tuple[Order, ...]
    extras: tuple[LabelledDice, ...] = ()

    @property
    def is_gm(self) -> bool:
        return self.orders[0].gm

    @property
    def style(self) -> Style:
        return self.orders[0].style

    @property
    def game_title(self) -> str:
        """The title of the game, or "" if there is none.

        Games are compared by title, since their other words change from one release to the next.
        """
        return self.style.game.title if self.style.game else ""

    @property
    def all_orders(self) -> list[Order]:
        """The `orders`, and then an order like them for each extra that they do not have."""
        own = {order.labelled_dice.key for order in self.orders}
        missing = {extra.key: extra for extra in self.extras if extra.key not in own}
        if not missing:
            return list(self.orders)
        return [*self.orders, *common_order(self.orders).for_dice(missing.values())]

    @property
    def rolls(self) -> list[LabelledDice]:
        """Every kind of roll that the person gets."""
        return [order.labelled_dice for order in self.all_orders]

    @property
    def random_tables(self) -> list[LabelledDice]:
        return [roll for roll in self.rolls if roll.is_random_table]

    @property
    def has_only_random_tables(self) -> bool:
        return all(roll.is_random_table for roll in self.rolls)

    @property
    def optional_rolls(self) -> list[LabelledDice]:
        """The extra dice and the random tables: all that the person gets beside their own dice."""
        own = {order.labelled_dice.key for order in self.orders if not order.is_random_table}
        return [roll for roll in self.rolls if roll.key not in own]

    def orders_for(self, person: Person, **changes: Any) -> list[Order]:
        """Return all the orders with a person's name on them. `changes` are arguments of Order."""
        return [
            replace(order, holder=person.name, group=person.group, **changes)
            for order in self.all_orders
        ]

    def changed(self, **changes: Any) -> "DefaultOrders":
        """Return a copy with these arguments of Order set on every order."""
        return self._replace(orders=tuple(replace(order, **changes) for order in self.orders))

    def restyled(self, restyle: Restyle) -> "DefaultOrders":
        """Return a copy in which `restyle` has changed the style of every order."""
        orders = tuple(order.in_style(restyle(order.style)) for order in self.orders)
        return self._replace(orders=orders)

    def in_layout_of(self, other: Style) -> "DefaultOrders":
        """Return a copy with the template and the language of another style."""
        return self.restyled(lambda style: replace(style, template=other.template, lang=other.lang))

    def with_game(self, game: Game) -> "DefaultOrders":
        """Return a copy with a game's dice in place of the person's own. Random tables stay."""
        tables = [order.labelled_dice for order in self.orders if order.is_random_table]
        orders = orders_for_game(game, common_order(self.orders))
        return DefaultOrders(tuple(orders), (*tables, *self.extras))

    def with_dice(self, dice: Iterable[LabelledDice]) -> "DefaultOrders":
        """Return a copy with these dice in place of the person's own. The extras stay."""
        return self._replace(orders=tuple(common_order(self.orders).for_dice(dice)))

    def with_extras(self, more: Sequence[LabelledDice]) -> "DefaultOrders":
        """Return a copy with more extras. A random table replaces any that has its title."""
        grown = self._replace(extras=tuple(dict.fromkeys([*self.extras, *more])))
        return grown.without(self.tables_replaced_by(more)) or grown

    def tables_replaced_by(self, new_rolls: Sequence[LabelledDice]) -> list[LabelledDice]:
        """Return the person's tables that have the title of a new one, but other entries.

        A table that came with a game's file counts too. It is a die of words with a label.
        """
        titles = {spelling_key(roll.label) for roll in new_rolls if roll.is_random_table}
        unchanged = {roll.key for roll in new_rolls}
        return [
            roll
            for roll in self.rolls
            if roll.dice.words and spelling_key(roll.label) in titles and roll.key not in unchanged
        ]

    def without(self, unwanted: Collection[LabelledDice]) -> "DefaultOrders | None":
        """Return a copy that lacks these rolls, or None if no roll would be left."""
        keys = {roll.key for roll in unwanted}
        orders = [order for order in self.orders if order.labelled_dice.key not in keys]
        extras = [extra for extra in self.extras if extra.key not in keys]
        if orders:
            return DefaultOrders(tuple(orders), tuple(extras))
        if extras:
            return DefaultOrders(self.orders).with_dice(extras)
        return None

    def for_just(self, wanted: Iterable[LabelledDice]) -> "DefaultOrders":
        """Return orders for just these dice. Any that the person gets already keep their length.

        Dice that are wanted with no label match the person's own under any label.
        """
        orders = self.all_orders
        chosen = []
        for roll in wanted:
            matching = [
                order
                for order in orders
                if order.dice == roll.dice and roll.label in ("", order.label)
            ]
            chosen += matching or common_order(orders).for_dice([roll])
        return DefaultOrders(tuple(chosen))


class Member(NamedTuple):
    """Someone in a pack.

    Sheets with no name belong to a member whose name is empty. A pack can have several such
    members: one for each role and game.
    """

    person: Person
    defaults: DefaultOrders
    has_left: bool = False

    @property
    def is_tables_page(self) -> bool:
        """Whether this is no person, but the page of random tables in a pack with no game
        master.
        """
        return not self.person.name and self.defaults.has_only_random_tables


class RosterChoices(NamedTuple):
    """What the maker has said about their sign-up sheet, so that its next export needs no flags.

    Attributes:
        columns: For each use, such as "role", the headings of its columns. A column with no
            heading is given by its number, as "#2".
        tabs: For each tab that had names, whether it was read.
        meanings: Pairs of a cell's text and what was read in its place.
    """

    columns: Mapping[str, Sequence[str]] = {}
    tabs: Mapping[str, bool] = {}
    meanings: Sequence[tuple[str, str]] = ()


class GroupAndRole(NamedTuple):
    """Where a newcomer joins a pack. The group "" stands for no group, and for any new one."""

    group: str
    is_gm: bool


class Members(NamedTuple):
    """All that a pack remembers about its people, and about those who may join it."""

    people: Sequence[Member]
    newcomer_defaults: Mapping[GroupAndRole, DefaultOrders]
    roster_choices: RosterChoices = RosterChoices()

    @property
    def present(self) -> list[Member]:
        """The members who have not left."""
        return [member for member in self.people if not member.has_left]

    @property
    def named(self) -> list[Member]:
        """The members who have not left, and have a name."""
        return [member for member in self.present if member.person.name]

    def with_defaults(self, change: Callable[[DefaultOrders], DefaultOrders]) -> "Members":
        """Return a copy in which `change` is applied to the orders of everyone, newcomers too."""
        change_once = cache(change)  # At a convention, hundreds have the same orders.
        people = [member._replace(defaults=change_once(member.defaults)) for member in self.people]
        newcomers = {key: change_once(orders) for key, orders in self.newcomer_defaults.items()}
        return self._replace(people=people, newcomer_defaults=newcomers)

    def restyled(self, restyle: Restyle) -> "Members":
        return self.with_defaults(lambda defaults: defaults.restyled(restyle))
