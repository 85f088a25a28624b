"""Working out the people of sheets that come with no list of people.

Such sheets are those of a PDF, those that a program has dealt, and those of an old manifest.

A person's default orders are what they were dealt on joining, or on last changing their role or
their game. Any kind of roll that they were dealt later is an extra, unless it was only a top-up.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from ...errors import InputError
from ...printing.layout.filling import with_lengths
from ...printing.layout.panel import band_spec
from ...saving.pack import in_print_order
from ...sheets.members import DefaultOrders, Member, Members
from ...sheets.order import Order
from ...sheets.sheet import Sheet
from .newcomers import RoleOptions, newcomer_defaults


def infer_members(
    sheets: Sequence[Sheet],
    sheets_of_leavers: Sequence[Sheet] = (),
    role_options: Mapping[bool, RoleOptions] | None = None,
) -> Members:
    """Return the people whose sheets these are, and what a newcomer is to get beside them."""
    role_options = role_options or {}
    # Both lists are sorted, so that a tie goes the same way in a pack and in its reprint.
    present = _people_of(in_print_order(sheets), role_options)
    leavers = sorted(_people_of(sheets_of_leavers, role_options), key=lambda one: one.person)
    still_here = {member.person for member in present}
    gone = [one._replace(has_left=True) for one in leavers if one.person not in still_here]
    people = [*present, *gone]
    return Members(people, newcomer_defaults(people, role_options))


def _people_of(sheets: Sequence[Sheet], role_options: Mapping[bool, RoleOptions]) -> list[Member]:
    """Return a member for each name, and for each role and game of the sheets with no name."""
    by_owner: dict[object, list[Sheet]] = {}
    for sheet in sheets:
        if not sheet.is_stopped:
            owner = sheet.person if sheet.holder else (sheet.gm, sheet.style.game)
            by_owner.setdefault(owner, []).append(sheet)
    people = [Member(own[0].person, _defaults_of(own, role_options)) for own in by_owner.values()]
    return _with_guessed_roles(people)


def _with_guessed_roles(people: list[Member]) -> list[Member]:
    """Return the people, with those who have only minor rolls marked as game masters.

    Format 1 stored no roles, and a program need not give any. Nothing is guessed if someone is a
    game master already, or if most people have minor rolls.
    """
    has_gm = any(member.defaults.is_gm and not member.is_tables_page for member in people)
    with_minor = [member for member in people if _has_only_minor_rolls(member.defaults)]
    if has_gm or 2 * len(with_minor) > len(people):
        return people
    return [
        member._replace(defaults=member.defaults.changed(gm=True))
        if _has_only_minor_rolls(member.defaults)
        else member
        for member in people
    ]


def _has_only_minor_rolls(defaults: DefaultOrders) -> bool:
    """Return whether the person has the minor roll of D6 MOD7, and not its major one."""
    names = {order.dice.name for order in defaults.orders}
    return "minor" in names and "major" not in names


def _defaults_of(
    sheets: Sequence[Sheet], role_options: Mapping[bool, RoleOptions]
) -> DefaultOrders:
    """Return a person's default orders, from all their sheets in the order of dealing."""
    latest = sheets[-1]
    current = [one for one in sheets if (one.gm, one.style.game) == (latest.gm, latest.style.game)]
    regular = [sheet for sheet in current if not sheet.is_top_up]
    first_batch = (regular or current)[0].batch
    on_joining = [sheet for sheet in regular or current if sheet.batch == first_batch]

    latest_styles = {band_spec(sheet): sheet.style for sheet in current}
    orders = [
        replace(order, style=latest_styles[band_spec(order)]) for order in _orders_for(on_joining)
    ]
    defaults = _with_extras_set_apart(orders, role_options.get(latest.gm))

    added_later = [sheet for sheet in regular if sheet.batch != first_batch]
    for _, batch in groupby(added_later, lambda sheet: sheet.batch):
        known = {roll.key for roll in defaults.rolls}
        rolls = [sheet.labelled_dice for sheet in batch]
        defaults = defaults.with_extras([roll for roll in rolls if roll.key not in known])
    return defaults


def _orders_for(sheets: Sequence[Sheet]) -> list[Order]:
    """Return the orders, with no name, that gave one batch of one person's sheets."""
    first_of_each: dict[object, Sheet] = {}
    for sheet in sheets:
        first_of_each.setdefault(band_spec(sheet), sheet)
    orders = _with_chosen_lengths(list(first_of_each.values()))

    count = min(Counter(map(band_spec, sheets)).values())
    if sheets[0].style.is_strips:  # A page of strips is ordered as one, but has several sheets.
        sheets_per_page = min(order.count for order in with_lengths(orders))
        count = max(1, count // sheets_per_page)
    return [
        replace(order, holder="", group="", batch=0, is_top_up=False, count=count)
        for order in orders
    ]


def _with_chosen_lengths(sheets: Sequence[Sheet]) -> list[Order]:
    """Return an order like each sheet, with a length only if the maker seems to have chosen it.

    A length that only filled the page is left open, so that it can suit another name or layout.
    Dice that share a page and differ in length were fitted to it, since a length that the maker
    chose would be the same for all of them.
    """
    orders = [sheet.order for sheet in sheets]
    left_open = [replace(order, rolls=None) for order in orders]
    share_pages = all(order.style.together for order in orders)
    if share_pages and len({order.rolls for order in orders}) > 1:
        return left_open
    try:
        lengths_that_fill = [order.length for order in with_lengths(left_open)]
    except InputError:  # The sheets may still be reprinted on larger paper.
        return orders
    return left_open if lengths_that_fill == [sheet.length for sheet in sheets] else orders


def _with_extras_set_apart(orders: Sequence[Order], options: RoleOptions | None) -> DefaultOrders:
    """Return the orders, divided into a person's own dice and their extras.

    The extras are those that the maker is known to have asked for. If that is not known, they are
    the random tables, and whatever stands beside a whole game's dice.
    """
    keys = {order.labelled_dice.key for order in orders}
    game = orders[0].style.game
    games_keys = {(entry.dice, entry.label) for entry in game.dice(orders[0].gm)} if game else set()
    if options:
        own_keys = keys - {extra.key for extra in options.extras}
    elif games_keys and games_keys <= keys:
        own_keys = games_keys
    else:
        own_keys = {order.labelled_dice.key for order in orders if not order.is_random_table}

    own = [order for order in orders if order.labelled_dice.key in own_keys]
    extras = [order.labelled_dice for order in orders if order.labelled_dice.key not in own_keys]
    divided = DefaultOrders(tuple(own), tuple(extras))
    # An extra has no length or style of its own, so an order that has either must stay an order.
    if own and (options or divided.all_orders == list(orders)):
        return divided
    return DefaultOrders(tuple(orders))
