"""From what a user asks for to the orders of a new pack, or of a single file."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import NamedTuple

from ..dice.notation import LabelledDice, how_read, parse_labelled
from ..random_tables import Notes
from ..sheets.members import DefaultOrders, Member, Members
from ..sheets.order import Order
from ..sheets.participant import Participant, members_for
from .packs.newcomers import RoleOptions, newcomer_defaults, roll_for_role
from .packs.table_rules import describe_recipients, new_tables_page
from .people_input import PeopleInput


@dataclass(frozen=True)
class PackRequest:
    """All that a user has said about the sheets that they want.

    Attributes:
        base_order: It has the count, the length, the kind and the style of every order.
        dice: The rolls that everyone gets. Without them, the style's game decides. Without a game,
            players get major rolls and game masters minor ones.
        gm_dice: The rolls that game masters get instead.
        also: More rolls for everyone, beside those.
        notes: The random tables. `packs.table_rules` says who gets them.
    """

    base_order: Order
    people: PeopleInput = field(default_factory=PeopleInput)
    dice: Sequence[LabelledDice] = ()
    gm_dice: Sequence[LabelledDice] = ()
    also: Sequence[LabelledDice] = ()
    notes: Notes = field(default_factory=Notes)


class PackPlan(NamedTuple):
    """The orders to deal, sentences for the user about them, and what a pack is to remember."""

    orders: list[Order]
    summary: list[str]
    members: Members


def plan_pack(request: PackRequest) -> PackPlan:
    """Work out what everyone in a new pack gets, and what a newcomer is to get later."""
    listed = request.people.read()
    if listed.participants:
        defaults_for_role = cache(lambda is_gm: _defaults_for_role(request, is_gm))
        people = members_for(listed.participants, defaults_for_role)
    else:
        people = _unnamed_members(request)
    people = _with_random_tables(request, people)

    orders = _orders_of(people)
    summary = [*listed.summary, *request.notes.summary]
    if request.notes.tables:
        summary.append(describe_recipients([one for one in people if one.defaults.random_tables]))
    summary += _about_dice_already_there(request, people)
    summary += _about_gms_dice(request, listed.participants)
    summary += how_read(order.dice for order in orders)
    newcomers = newcomer_defaults(people, _role_options(request))
    return PackPlan(orders, summary, Members(people, newcomers, listed.roster_choices))


def plan_single_file(request: PackRequest) -> PackPlan:
    """Work out the sheets of a file for one person. Any random tables go beside their dice."""
    tables = request.notes.rolls
    if tables and not _names_any_dice(request):
        only_these = _defaults_for_role(request, is_gm=False).for_just([*request.also, *tables])
        people = [Member(request.base_order.person, only_these)]
    else:
        people = [
            member._replace(defaults=member.defaults.with_extras(tables))
            for member in _unnamed_members(request)
        ]
    orders = _orders_of(people)
    summary = request.notes.summary
    if tables:
        summary.append(f"{request.base_order.holder or 'Whoever gets this file'} gets the tables.")
    if not tables or _names_any_dice(request):
        summary += _about_dice_already_there(request, people)
    summary += how_read(order.dice for order in orders)
    return PackPlan(orders, summary, Members(people, newcomer_defaults={}))


def _orders_of(people: Sequence[Member]) -> list[Order]:
    return [order for member in people for order in member.defaults.orders_for(member.person)]


def _names_any_dice(request: PackRequest) -> bool:
    """Return whether the user has chosen dice or a game, and not left it at the rolls of
    D6 MOD7.
    """
    return bool(request.dice or request.gm_dice or request.base_order.style.game)


def _dice_for_role(request: PackRequest, is_gm: bool) -> tuple[LabelledDice, ...]:
    game = request.base_order.style.game
    if is_gm and request.gm_dice:
        return tuple(request.gm_dice)
    if request.dice:
        return tuple(request.dice)
    if game:
        return tuple(LabelledDice(entry.dice, entry.label) for entry in game.dice(is_gm))
    return (parse_labelled("minor" if is_gm else "major"),)


def _defaults_for_role(request: PackRequest, is_gm: bool) -> DefaultOrders:
    """Return what a player or a game master gets, apart from random tables."""
    style = request.base_order.style
    if request.notes.tables:
        style = replace(style, together=True)
    model = replace(request.base_order, holder="", gm=is_gm, style=style)
    orders = model.for_dice(_dice_for_role(request, is_gm))
    return DefaultOrders(tuple(orders), tuple(request.also))


def _unnamed_members(request: PackRequest) -> list[Member]:
    """Return the members for a run with no list of people.

    There is one for a player. There is one for a game master too if they were given dice of their
    own, or if no dice were named at all, since D6 MOD7 has a roll for each role.
    """
    roles = [False]
    if request.gm_dice or not _names_any_dice(request):
        roles.append(True)
    person = request.base_order.person
    return [Member(person, _defaults_for_role(request, is_gm)) for is_gm in roles]


def _with_random_tables(request: PackRequest, people: list[Member]) -> list[Member]:
    """Return the members of a new pack, with its random tables given to those who may have them."""
    tables = request.notes.rolls
    if not tables:
        return people
    tables_page = new_tables_page(tables, like=request.base_order)
    has_names = any(member.person.name for member in people)
    if not (has_names or request.also or _names_any_dice(request)):
        return [tables_page]

    plays_alone = has_names and len(people) == 1
    if not plays_alone and not any(member.defaults.is_gm for member in people):
        return [*people, tables_page]
    with_tables = cache(lambda defaults: defaults.with_extras(tables))
    return [
        member._replace(defaults=with_tables(member.defaults))
        if plays_alone or member.defaults.is_gm
        else member
        for member in people
    ]


def _about_dice_already_there(request: PackRequest, people: Sequence[Member]) -> list[str]:
    """Return a sentence for each roll in `also` that adds nothing, since everyone has it."""
    roles = {member.defaults.is_gm for member in people}
    keys_of_roles = [{roll.key for roll in _dice_for_role(request, is_gm)} for is_gm in roles]
    return [
        f"The page has {roll.name} already. For more of it, ask for more sheets, or give it a "
        f'label of its own, as in "{roll.dice.name} [Extra]".'
        for roll in request.also
        if all(roll.key in keys for keys in keys_of_roles)
    ]


def _role_options(request: PackRequest) -> dict[bool, RoleOptions]:
    """Return what was asked for each role. The key is True for game masters.

    The result is empty if the people in the pack show all that a newcomer needs.
    """
    if not (request.gm_dice or request.also or request.notes.tables):
        return {}
    gm_dice = _dice_for_role(request, is_gm=True)
    if request.dice and not request.gm_dice:
        gm_dice = tuple(roll_for_role(roll, is_gm=True) for roll in request.dice)
    game = request.base_order.style.game
    title = game.title if game else ""
    return {
        False: RoleOptions(title, _dice_for_role(request, is_gm=False), tuple(request.also)),
        True: RoleOptions(title, gm_dice, (*request.also, *request.notes.rolls)),
    }


def _about_gms_dice(request: PackRequest, participants: Sequence[Participant]) -> list[str]:
    """Return a sentence for the summary if the game master's dice may be a surprise."""
    has_gm = any(participant.is_gm for participant in participants)
    if request.gm_dice and participants and not has_gm:
        return ["The game master's dice are kept until you add a game master."]
    has_major = any(roll.dice.name == "major" for roll in request.dice)
    if has_gm and has_major and not request.gm_dice:
        return ["Game masters get major rolls too, since they have no dice of their own."]
    return []
