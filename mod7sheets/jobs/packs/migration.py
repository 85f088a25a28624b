"""Bringing the people of a pack in an older format up to date (docs/formats.md).

- Formats 1 to 4 list no people, so they are inferred from the sheets. Format 4 does store what
  the maker asked for each role.
- Format 4 does not mark its random tables, and nor does format 5 if it was upgraded from it.
- Up to format 5, a pack with no game master gave its tables to players, newcomers included.
"""

from collections.abc import Collection
from dataclasses import replace

from ...dice.notation import LabelledDice
from ...sheets.members import DefaultOrders, GroupAndRole, Members
from ...sheets.records.record import Record
from .inference import infer_members
from .newcomers import RoleOptions, without_random_tables


def migrated_members(record: Record) -> Members:
    """Return the people of a record in format 5 or earlier, as format 6 would store them."""
    members = record.members or infer_members(
        record.present, record.departed, _role_options(record)
    )
    unmarked = _unmarked_tables(record, members)
    if unmarked:
        members = members.with_defaults(lambda defaults: _with_marks(defaults, unmarked))
    return _without_inherited_tables(members)


def _role_options(record: Record) -> dict[bool, RoleOptions]:
    roles = record.format_4_roles
    if roles is None:
        return {}
    return {
        False: RoleOptions(roles.game, roles.players, roles.players_also),
        True: RoleOptions(roles.game, roles.gm, roles.gm_also),
    }


def _unmarked_tables(record: Record, members: Members) -> set[LabelledDice]:
    """Return the rolls that are random tables by all signs, though they are not marked as such.

    Format 4 stores a table as a die of words with a label. There are two signs that such a die
    is a table: it is an extra, and its faces are phrases. In format 4 either will do, and format 5
    needs both. But a game's own dice are no tables, and nor are the extras that players got in a
    pack that had a game master.
    """
    if record.format < 4:  # Those releases had no random tables.
        return set()
    began_with_gm = any(sheet.gm and sheet.batch == 0 for sheet in record.sheets)
    players_extras = members.newcomer_defaults[GroupAndRole("", is_gm=False)].extras
    everyone = {member.defaults for member in members.people}
    tables = set()
    for defaults in everyone | set(members.newcomer_defaults.values()):
        game = defaults.style.game
        games_dice = {entry.dice for entry in (*game.players, *game.gm)} if game else set()
        for roll in defaults.rolls:
            is_labelled_words = roll.label and roll.dice.words and not roll.dice.deck_size
            if not is_labelled_words or roll.is_random_table or roll.dice in games_dice:
                continue
            if began_with_gm and roll in players_extras:
                continue
            signs = [roll in defaults.extras, roll.dice.has_long_faces]
            if any(signs) if record.format == 4 else all(signs):
                tables.add(roll)
    return tables


def _with_marks(defaults: DefaultOrders, tables: Collection[LabelledDice]) -> DefaultOrders:
    """Return the orders with these rolls marked as tables, each from a file of its own title."""
    orders = [
        replace(order, file_title=order.label) if order.labelled_dice in tables else order
        for order in defaults.orders
    ]
    extras = [
        extra._replace(file_title=extra.label) if extra in tables else extra
        for extra in defaults.extras
    ]
    return DefaultOrders(tuple(orders), tuple(extras))


def _without_inherited_tables(members: Members) -> Members:
    """Return the members, with no table for a newcomer but those that are meant for game masters.

    A game master's extras are what the maker asked for that role. Their own orders may have been
    copied from a player's, if the pack had no game master.
    """
    has_gm = any(member.defaults.is_gm for member in members.people)
    newcomers = dict(members.newcomer_defaults)
    for place, defaults in members.newcomer_defaults.items():
        if not place.is_gm:
            newcomers[place] = without_random_tables(defaults)
        elif not has_gm:
            own = without_random_tables(DefaultOrders(defaults.orders))
            newcomers[place] = own._replace(extras=defaults.extras)
    return members._replace(newcomer_defaults=newcomers)
