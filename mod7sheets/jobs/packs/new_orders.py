"""What each person who is named in `add` gets now, and what they are to get from then on."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ...dice.notation import LabelledDice, parse_dice_arguments
from ...errors import Doubts, InputError, one_of
from ...figures import first_few
from ...sheets.members import DefaultOrders, GroupAndRole, Member, Members
from ...sheets.order import Order
from ...sheets.participant import Participant
from ...sheets.person import MAX_NAMED, Person
from ...sheets.styles.game import Game, built_in_name
from ...sheets.styles.style import Style, restyler
from .newcomers import defaults_by_group
from .table_rules import tables_page_of


class AddOptions(NamedTuple):
    """What the people who are added to a pack are to get, where it is not their default.

    Attributes:
        game, style_changes: These hold now and from now on. `style_changes` has arguments of Style.
        also, tables: More dice and random tables. Someone who is in the pack gets only these now,
            and from then on gets them beside their own dice.
        dice, copies: Other dice, and so many sheets of each, for this once.
    """

    game: Game | None = None
    style_changes: Mapping[str, Any] = {}
    also: Sequence[LabelledDice] = ()
    tables: Sequence[LabelledDice] = ()
    dice: Sequence[LabelledDice] = ()
    copies: int | None = None


class NewOrders(NamedTuple):
    """The orders to deal, the pack's people as they are afterwards, and who gets the tables."""

    orders: list[Order]
    members: Members
    table_recipients: list[Member]


def parse_add_options(
    style: Mapping[str, Any],
    dice: Sequence[str],
    also: Sequence[str],
    tables: Sequence[LabelledDice],
    count: int | None,
) -> AddOptions:
    """Check and parse what a user gave. `style` has arguments of Style, the game among them."""
    changes = {key: value for key, value in style.items() if value is not None}
    doubts = Doubts()
    with doubts.gathering():
        checked = Order(count=1 if count is None else count, style=Style(**changes))
    with doubts.gathering():
        parsed_dice = parse_dice_arguments(dice)
    with doubts.gathering():
        parsed_also = parse_dice_arguments(also)
    doubts.refuse_if_any()
    changes.pop("game", None)
    return AddOptions(checked.style.game, changes, parsed_also, tables, parsed_dice, count)


def new_orders(
    options: AddOptions,
    participants: Sequence[Participant],
    members: Members,
    players_get_tables: bool,
) -> NewOrders:
    """Work out what each participant gets now, and update their default orders.

    A game master who joins takes over the pack's tables page, which then leaves the pack.
    """
    old_defaults = {member.person: member.defaults for member in members.named}
    games_by_group = _games_by_group(members)
    tables_page = tables_page_of(members)
    is_page_taken_over = False
    orders: list[Order] = []
    changed: dict[Person, Member] = {}
    table_recipients = []
    doubts = Doubts()
    for participant in participants:
        with doubts.gathering():
            old = old_defaults.get(participant.person)
            if old is None:
                defaults = _on_joining(participant, options, members, games_by_group)
            else:
                defaults = _from_now_on(participant, options, old, members)
            if tables_page and defaults.is_gm and not (old and old.is_gm):
                defaults = defaults.with_extras(tables_page.defaults.random_tables)
                is_page_taken_over = True

            tables = options.tables if defaults.is_gm or players_get_tables else ()
            new_extras = [*options.also, *tables]
            orders += _orders_now(participant, options, old, defaults, new_extras)
            member = Member(participant.person, defaults.with_extras(new_extras))
            changed[participant.person] = member
            if tables:
                table_recipients.append(member)
    doubts.refuse_if_any()

    # Someone who is in the pack, or comes back to it, keeps their place. Newcomers follow.
    people = [changed.pop(member.person, member) for member in members.people]
    people += changed.values()
    if is_page_taken_over:
        people = [member for member in people if member is not tables_page]
    return NewOrders(orders, members._replace(people=people), table_recipients)


def _orders_now(
    participant: Participant,
    options: AddOptions,
    old: DefaultOrders | None,
    defaults: DefaultOrders,
    new_extras: Sequence[LabelledDice],
) -> list[Order]:
    """Return the orders to deal to one person in this run.

    Args:
        old: Their default orders before this run, or None for a newcomer.
        defaults: Their default orders from now on, still without the `new_extras`.

    If a run only brings extras, someone whose page has not otherwise changed gets just those.
    If the run adds only a game master's table, a player who is named in it gets no sheets.
    """
    whole_page = defaults.with_extras(new_extras)
    if dice_this_once := participant.dice or options.dice:
        wanted = whole_page.for_just([*dice_this_once, *new_extras])
    elif defaults == old and (options.also or options.tables):
        if not new_extras:
            return []
        wanted = whole_page.for_just(new_extras)
    else:
        wanted = whole_page

    count = participant.copies or options.copies or (1 if old else defaults.orders[0].count)
    regular = {roll.key for roll in whole_page.rolls}
    return [
        replace(order, is_top_up=order.labelled_dice.key not in regular)
        for order in wanted.orders_for(participant.person, count=count)
    ]


def _from_now_on(
    participant: Participant, options: AddOptions, old: DefaultOrders, members: Members
) -> DefaultOrders:
    """Return the new default orders of someone who is in the pack already."""
    defaults = old
    if participant.is_gm and not old.is_gm:  # They keep their game, their layout and their extras.
        defaults = _stored_for_newcomer(participant, options.game or old.style.game, members)
        defaults = defaults.in_layout_of(old.style).with_extras([*old.extras, *old.random_tables])
    elif options.game:
        defaults = old.with_game(options.game)
    lasting_wishes = participant._replace(dice=(), copies=None)
    return lasting_wishes.apply_wishes(defaults.restyled(restyler(options.style_changes)))


def _on_joining(
    participant: Participant,
    options: AddOptions,
    members: Members,
    games_by_group: Mapping[str, Sequence[Game | None]],
) -> DefaultOrders:
    """Return the default orders of a newcomer. Raises InputError if their game is not clear."""
    group = participant.group if participant.group in games_by_group else ""
    games = games_by_group[group]
    game = participant.game or options.game
    if game or len(games) == 1:
        defaults = _stored_for_newcomer(participant, game or games[0], members)
        # A game's file may have changed since the pack was made, and still have the same title.
        if options.game and not participant.game and defaults.style.game != options.game:
            defaults = defaults.with_game(options.game)
    elif dice := participant.dice or options.dice:  # No dice are usual here, so these are theirs.
        defaults = _stored_for_newcomer(participant, None, members).with_dice(dice)
    else:
        raise _which_game_error(group, games)
    return participant.apply_wishes(defaults.restyled(restyler(options.style_changes)))


def _games_by_group(members: Members) -> dict[str, list[Game | None]]:
    """Return the games of each group, and under "" those of the pack. None stands for no game."""
    games = {}
    for group, everyone in defaults_by_group(members.people).items():
        by_title = {defaults.game_title: defaults.style.game for defaults in everyone}
        games[group] = list(by_title.values())
    return games


def _stored_for_newcomer(
    participant: Participant, game: Game | None, members: Members
) -> DefaultOrders:
    """Return what the pack stores for a newcomer of this group and role, changed to this game."""
    stored = members.newcomer_defaults
    is_known_group = GroupAndRole(participant.group, is_gm=False) in stored
    group = participant.group if is_known_group else ""
    defaults = stored.get(GroupAndRole(group, participant.is_gm))
    if defaults is None:  # The pack was made from a player's PDF, which has nothing for this role.
        defaults = stored[GroupAndRole(group, is_gm=False)].changed(gm=True)
    elif defaults.game_title == (game.title if game else ""):
        return defaults
    return defaults.with_game(game) if game else defaults.restyled(restyler({"game": None}))


def _which_game_error(group: str, games: Sequence[Game | None]) -> InputError:
    titles = [game.title if game else "dice of their own" for game in games]
    names = [name for name in map(built_in_name, titles) if name]
    return InputError(
        f"{group or 'The pack'} has several games ({first_few(titles, MAX_NAMED)}); say which one "
        f"a newcomer plays{'' if group else ', or seat them at one of its tables'}.",
        "game",
        [one_of("game", names[:MAX_NAMED])] if names else [],
    )
