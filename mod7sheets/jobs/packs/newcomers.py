"""What a newcomer to a pack will get, in each group and role. It is settled when the pack is made.

A newcomer gets the dice of most people in their role in their group, in the layout and language
of most of the pack. If nobody there has the role, they get what the maker asked for that role,
unless the group plays another game. Failing that, they get the game's dice for their role, or
minor rolls in place of major ones.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from ...dice.notation import LabelledDice, parse_dice, parse_labelled
from ...errors import InputError
from ...sheets.members import DefaultOrders, GroupAndRole, Member
from ...sheets.styles.style import Style


class RoleOptions(NamedTuple):
    """What the maker of a pack asked for one role, whether or not anybody has that role yet.

    Attributes:
        game_title: The game that the `dice` go with, or "" for none.
        extras: More dice and random tables, which go with any game.
    """

    game_title: str
    dice: tuple[LabelledDice, ...]
    extras: tuple[LabelledDice, ...]


def newcomer_defaults(
    people: Sequence[Member], role_options: Mapping[bool, RoleOptions]
) -> dict[GroupAndRole, DefaultOrders]:
    """Return what a newcomer gets in each group and role of a pack that has these people.

    `role_options` is by whether the role is the game master's. It is empty if they are not known.
    """
    by_group = defaults_by_group(map(_with_one_copy_if_unnamed, people))
    layout = _commonest_layout(by_group[""])
    page_tables = [
        table
        for member in people
        if member.is_tables_page and not member.has_left
        for table in member.defaults.random_tables
    ]

    @cache  # At a convention, many groups play the same game.
    def modelled_on(model: DefaultOrders, is_gm: bool) -> DefaultOrders:
        defaults = _in_role(model, is_gm, role_options.get(is_gm)).in_layout_of(layout)
        return defaults.with_extras(page_tables) if is_gm else defaults

    newcomers = {}
    for group, everyone in by_group.items():
        for is_gm in False, True:
            in_role = [defaults for defaults in everyone if defaults.is_gm == is_gm]
            model = _typical(in_role or everyone)
            # A game that was read from a player's PDF has no dice for a game master.
            with suppress(InputError):
                newcomers[GroupAndRole(group, is_gm)] = modelled_on(model, is_gm)
    return newcomers


def defaults_by_group(people: Iterable[Member]) -> dict[str, list[DefaultOrders]]:
    """Return the default orders of the people in each group, and under "" those of everyone.

    People who have left count only in a group that nobody else is in. A tables page counts only
    in a pack that has nothing else, since it belongs to no game.
    """
    present: dict[str, list[DefaultOrders]] = {}
    departed: dict[str, list[DefaultOrders]] = {}
    tables_pages: dict[str, list[DefaultOrders]] = {}
    for member in people:
        if member.is_tables_page:
            found = tables_pages
        elif member.has_left:
            found = departed
        else:
            found = present
        for group in dict.fromkeys(["", member.person.group]):
            found.setdefault(group, []).append(member.defaults)
    return tables_pages | departed | present


def without_random_tables(defaults: DefaultOrders) -> DefaultOrders:
    """Return the orders without their tables. If that leaves none, return those of D6 MOD7."""
    if rest := defaults.without(defaults.random_tables):
        return rest
    roll = parse_labelled("minor" if defaults.is_gm else "major")
    return DefaultOrders(defaults.orders).with_dice([roll]).changed(rolls=None)


def roll_for_role(roll: LabelledDice, is_gm: bool) -> LabelledDice:
    """Return minor rolls for a game master in place of major ones, and the reverse for a player."""
    roll_to_replace, own = ("major", "minor") if is_gm else ("minor", "major")
    return roll._replace(dice=parse_dice(own)) if roll.dice.name == roll_to_replace else roll


def _with_one_copy_if_unnamed(member: Member) -> Member:
    """Return a member with a count of 1 if it is a stack with no name, made to be shared out."""
    if member.person.name:
        return member
    return member._replace(defaults=member.defaults.changed(count=1))


def _in_role(model: DefaultOrders, is_gm: bool, options: RoleOptions | None) -> DefaultOrders:
    """Return the orders for a newcomer in a role, who is otherwise like the `model`."""
    is_same_role = model.is_gm == is_gm
    keeps_tables = is_gm and model.is_gm and not model.has_only_random_tables
    if not keeps_tables:
        model = without_random_tables(model)
    defaults = model.changed(gm=is_gm, count=_sheets_on_joining(model))
    if options:
        defaults = defaults._replace(extras=options.extras)
    if is_same_role:
        return defaults
    if options and options.game_title == model.game_title:
        return defaults.with_dice(options.dice)
    return _with_dice_of_own_role(defaults)


def _with_dice_of_own_role(defaults: DefaultOrders) -> DefaultOrders:
    """Return orders that still have the other role's dice, with those of their own role instead."""
    game = defaults.style.game
    dice = {order.dice for order in defaults.orders}
    if game and {entry.dice for entry in game.dice(not defaults.is_gm)} <= dice:
        return defaults.with_game(game)
    orders = [
        replace(order, dice=roll_for_role(order.labelled_dice, defaults.is_gm).dice)
        for order in defaults.orders
    ]
    return defaults._replace(orders=tuple(orders))


def _sheets_on_joining(defaults: DefaultOrders) -> int:
    return min(order.count for order in defaults.orders)


def _typical(everyone: Sequence[DefaultOrders]) -> DefaultOrders:
    """Return the dice that most of these people get, with the extras that over half of them get.

    In a tie, plain sheets beat blind ones, fewer sheets beat more, and then the first wins.
    """

    def dice_of(defaults: DefaultOrders) -> object:
        rolls = tuple((order.dice, order.label, order.blind) for order in defaults.orders)
        return rolls, defaults.game_title, _sheets_on_joining(defaults)

    dice_counts = Counter(map(dice_of, everyone))

    def rank(defaults: DefaultOrders) -> tuple[int, bool, int]:
        is_plain = not defaults.orders[0].blind
        return dice_counts[dice_of(defaults)], is_plain, -_sheets_on_joining(defaults)

    extra_counts = Counter(extra for defaults in everyone for extra in defaults.extras)
    extras = tuple(extra for extra, count in extra_counts.items() if 2 * count > len(everyone))
    return DefaultOrders(max(everyone, key=rank).orders, extras)


def _commonest_layout(everyone: Sequence[DefaultOrders]) -> Style:
    """Return a style with the template and language of most people. In a tie, the default wins."""
    counts = Counter((defaults.style.template, defaults.style.lang) for defaults in everyone)

    def rank(style: Style) -> tuple[int, bool, bool]:
        count = counts[style.template, style.lang]
        return count, style.template.name == "standard", style.lang.code == "en"

    return max(dict.fromkeys(defaults.style for defaults in everyone), key=rank)
