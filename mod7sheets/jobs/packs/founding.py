"""What a newcomer is to get at each table. It is settled once, when a pack is made.

They get the usual dice of most people in their role at that table, in the layout and language of
most of the pack. If nobody there has the role, they get what the pack was told for it, unless the
table has another game. Failing that, they get the game's dice, or minor rolls for major ones.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache

from ...dice.notation import parse_dice
from ...errors import InputError
from ...sheets.members import Member, Members, Usual
from ...sheets.order import RoleDice
from ...sheets.styles.style import Style


def founded(people: Sequence[Member], roles: RoleDice | None) -> Members:
    # A stack with no name was made to be shared out, so one person's part is one of each.
    tables = usuals_by_table(
        one if one.person.name else one._replace(usual=one.usual.changed(count=1)) for one in people
    )
    layout = _commonest_layout(tables[""])
    modelled_on = cache(lambda model, is_gm: _modelled_on(model, is_gm, roles, layout))

    newcomers = {}
    for table, usuals in tables.items():
        for is_gm in False, True:
            in_role = [usual for usual in usuals if usual.is_gm == is_gm]
            with suppress(InputError):  # A game that is cut short has nothing for a game master.
                newcomers[table, is_gm] = modelled_on(_commonest(in_role or usuals), is_gm)
    return Members(people, newcomers)


def usuals_by_table(people: Iterable[Member]) -> dict[str, list[Usual]]:
    """Under "" are those of the whole pack. People who have left count only where nobody is."""
    present: dict[str, list[Usual]] = {}
    departed: dict[str, list[Usual]] = {}
    for person, usual, has_left in people:
        for table in {"", person.group}:
            (departed if has_left else present).setdefault(table, []).append(usual)
    return departed | present


def _modelled_on(model: Usual, is_gm: bool, roles: RoleDice | None, layout: Style) -> Usual:
    usual = Usual(model.orders, roles.also(is_gm) if roles else ())
    usual = usual.changed(gm=is_gm, count=_copies(model))
    if model.is_gm != is_gm:
        if roles and roles.game == model.title:
            usual = usual.with_dice(roles.gm if is_gm else roles.players)
        else:
            usual = _counterpart(usual)
    return usual.in_layout_of(layout)


def _counterpart(usual: Usual) -> Usual:
    """The dice for this role, in place of the other role's."""
    game = usual.style.game
    dice = {order.dice for order in usual.orders}
    if game and {entry.dice for entry in game.dice(not usual.is_gm)} <= dice:
        return usual.with_game(game)
    old, new = ("major", "minor") if usual.is_gm else ("minor", "major")
    orders = [
        replace(order, dice=parse_dice(new)) if order.dice.name == old else order
        for order in usual.orders
    ]
    return usual._replace(orders=tuple(orders))


def _copies(usual: Usual) -> int:
    return min(order.count for order in usual.orders)


def _commonest(usuals: Sequence[Usual]) -> Usual:
    """In a tie, plain sheets beat blind ones, fewer copies beat more, and then the first wins."""

    def dice(usual: Usual) -> object:
        kinds = tuple((order.dice, order.label, order.blind) for order in usual.orders)
        return kinds, usual.title, _copies(usual)

    counts = Counter(map(dice, usuals))
    return max(usuals, key=lambda one: (counts[dice(one)], not one.orders[0].blind, -_copies(one)))


def _commonest_layout(usuals: Sequence[Usual]) -> Style:
    """A style with the template and the language of most people. In a tie, the default wins."""
    counts = Counter((usual.style.template, usual.style.lang) for usual in usuals)

    def rank(style: Style) -> tuple[int, bool, bool]:
        count = counts[style.template, style.lang]
        return count, style.template.name == "standard", style.lang.code == "en"

    return max(dict.fromkeys(usual.style for usual in usuals), key=rank)
