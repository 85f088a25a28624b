"""A pack's people as its manifest stores them (docs/formats.md)."""

from collections.abc import Callable, Sequence
from typing import Annotated

from msgspec import Meta, Struct, ValidationError

from ... import limits
from ...dice.distribution import check_work
from ...dice.notation import LabelledDice, parse_stored
from ..members import DefaultOrders, GroupAndRole, Member, Members, RosterChoices
from ..order import Order, parse_text
from ..person import Person
from ..styles.style import Style

_Index = Annotated[int, Meta(ge=0)]
_Bounded = Meta(max_length=2 * limits.PAGES + 2)  # two roles at each person's table, and at none


class _Labelled(Struct, array_like=True):
    dice: str
    label: str
    file_title: str = ""


DiceAndLabels = Annotated[list[_Labelled], Meta(max_length=1000)]


class _Order(Struct, omit_defaults=True):
    dice: str
    style: _Index
    label: str = ""
    count: int = 1
    rolls: int | None = None
    blind: bool = False
    cells: int | None = None
    file_title: str = ""


class _DefaultOrders(Struct, omit_defaults=True):
    orders: Annotated[list[_Order], Meta(min_length=1, max_length=1000)]
    extras: DiceAndLabels = []


class _Person(Struct, omit_defaults=True):
    """Someone in the pack or, with no name, any newcomer. `usual` is an index in `usuals`."""

    usual: _Index
    name: str = ""
    group: str = ""
    gm: bool = False
    left: bool = False


class StoredMembers(Struct):
    """The keys of a manifest that are about people. `usuals` are their default orders."""

    usuals: Annotated[list[_DefaultOrders], _Bounded] = []
    people: Annotated[list[_Person], _Bounded] = []
    newcomers: Annotated[list[_Person], _Bounded] = []
    roster_columns: dict[str, list[str]] = {}
    roster_tabs: dict[str, bool] = {}
    roster_meanings: list[tuple[str, str]] = []


def write_members(members: Members, style_index: Callable[[Style], int]) -> StoredMembers:
    """Return a pack's people in the form in which they are stored. Equal orders are stored once."""
    indexes: dict[DefaultOrders, int] = {}

    def stored(person: Person, defaults: DefaultOrders, has_left: bool = False) -> _Person:
        index = indexes.setdefault(defaults, len(indexes))
        return _Person(index, person.name, person.group, gm=defaults.is_gm, left=has_left)

    people = [stored(*member) for member in members.people]
    newcomers = [
        stored(Person("", place.group), defaults)
        for place, defaults in members.newcomer_defaults.items()
    ]
    usuals = []
    for orders, extras in indexes:
        stored_orders = [
            _Order(
                dice=order.dice.spelling,
                style=style_index(order.style),
                label=order.label,
                count=order.count,
                rolls=order.rolls,
                blind=order.blind,
                cells=order.cells,
                file_title=order.file_title,
            )
            for order in orders
        ]
        stored_extras = [
            _Labelled(extra.dice.spelling, extra.label, extra.file_title) for extra in extras
        ]
        usuals.append(_DefaultOrders(stored_orders, stored_extras))
    columns, tabs, meanings = members.roster_choices
    headings = {use: list(chosen) for use, chosen in columns.items()}
    return StoredMembers(usuals, people, newcomers, headings, dict(tabs), list(meanings))


def read_members(stored: StoredMembers, style_at: Callable[[int], Style]) -> Members:
    """Read a pack's people. Raises ValidationError or InputError if they are damaged."""
    usuals: dict[tuple[int, bool], DefaultOrders] = {}
    for index, is_gm in {(one.usual, one.gm) for one in (*stored.people, *stored.newcomers)}:
        if index >= len(stored.usuals):
            raise ValidationError("A person has no usual orders.")
        usuals[index, is_gm] = _read_defaults(stored.usuals[index], is_gm, style_at)
    check_work(order.dice for usual in usuals.values() for order in usual.orders)
    people = []
    for one in stored.people:
        person = Person(parse_text("holder", one.name), parse_text("group", one.group))
        people.append(Member(person, usuals[one.usual, one.gm], one.left))
    newcomers = {
        GroupAndRole(one.group, one.gm): usuals[one.usual, one.gm] for one in stored.newcomers
    }
    if GroupAndRole("", is_gm=False) not in newcomers:
        raise ValidationError("Nothing is stored for a newcomer.")
    choices = RosterChoices(stored.roster_columns, stored.roster_tabs, stored.roster_meanings)
    return Members(people, newcomers, choices)


def _read_defaults(
    stored: _DefaultOrders, is_gm: bool, style_at: Callable[[int], Style]
) -> DefaultOrders:
    orders = [
        Order(
            parse_stored(order.dice).dice,
            count=order.count,
            rolls=order.rolls,
            blind=order.blind,
            style=style_at(order.style),
            cells=order.cells,
            label=order.label,
            gm=is_gm,
            file_title=order.file_title,
        )
        for order in stored.orders
    ]
    return DefaultOrders(tuple(orders), read_labelled(stored.extras))


def read_labelled(entries: Sequence[_Labelled]) -> tuple[LabelledDice, ...]:
    """Read a stored list of dice with their labels."""
    return tuple(
        LabelledDice(
            parse_stored(entry.dice).dice,
            parse_text("label", entry.label),
            parse_text("title", entry.file_title),
        )
        for entry in entries
    )
