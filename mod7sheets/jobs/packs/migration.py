"""The people of sheets that were stored without them: formats 1 to 4, a lone PDF, a program's own.

A person's usual dice are what they were given on joining, or on last changing their role or game.
All later sheets are top-ups, and change nothing but the layout.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from ...printing.layout.filling import with_lengths
from ...printing.layout.panel import band_spec
from ...saving.pack import stacked
from ...sheets.members import Member, Members, Usual
from ...sheets.order import Order, RoleDice
from ...sheets.records.record import Record
from ...sheets.sheet import Sheet
from .founding import founded


def members_of(record: Record) -> Members:
    if record.members:
        return record.members
    # Both are sorted, so that a tie goes the same way in a pack and in its reprint.
    present = _people(stacked(record.present), record.roles)
    departed = sorted(_people(record.departed, record.roles), key=lambda member: member.person)
    back_again = {member.person for member in present}
    gone = [one._replace(has_left=True) for one in departed if one.person not in back_again]
    return founded([*present, *gone], record.roles)


def _people(sheets: Sequence[Sheet], roles: RoleDice | None) -> list[Member]:
    by_owner: dict[object, list[Sheet]] = {}
    for sheet in sheets:
        owner = sheet.person if sheet.holder else (sheet.gm, sheet.style.game)
        by_owner.setdefault(owner, []).append(sheet)
    people = [Member(own[0].person, _usual(own, roles)) for own in by_owner.values()]

    # Where nobody has the role, as in format 1, minor rolls mark it, unless most have them.
    with_minor = [member for member in people if _has_only_minor(member.usual)]
    if any(member.usual.is_gm for member in people) or 2 * len(with_minor) > len(people):
        return people
    return [one._replace(usual=one.usual.changed(gm=_has_only_minor(one.usual))) for one in people]


def _has_only_minor(usual: Usual) -> bool:
    names = {order.dice.name for order in usual.orders}
    return "minor" in names and "major" not in names


def _usual(sheets: Sequence[Sheet], roles: RoleDice | None) -> Usual:
    """From all of one person's sheets, with the latest last."""
    latest = sheets[-1]
    current = [one for one in sheets if (one.gm, one.style.game) == (latest.gm, latest.style.game)]
    given = [sheet for sheet in current if sheet.batch == current[0].batch]
    one_of_each: dict[object, Sheet] = {}
    for sheet in given:
        one_of_each.setdefault(band_spec(sheet), sheet)
    like = _orders_like(list(one_of_each.values()))
    # A page of strips has two sheets of each die, though it is ordered as one.
    at_once = min(order.count for order in with_lengths(like)) if latest.style.is_strips else 1
    count = max(1, min(Counter(map(band_spec, given)).values()) // at_once)
    styles = {band_spec(sheet): sheet.style for sheet in current}
    orders = [
        replace(order, holder="", group="", batch=0, count=count, style=styles[band_spec(order)])
        for order in like
    ]
    also = roles.also(latest.gm) if roles else ()
    own = [order for order in orders if order.labelled not in also] or orders
    extras = [order.labelled for order in orders if order not in own]
    return Usual(tuple(own), tuple(extras))


def _orders_like(sheets: Sequence[Sheet]) -> list[Order]:
    """Lengths that only fill the page are left open, so that they suit another name or layout.

    A length that the maker chose is the same for all of a person's dice.
    """
    orders = [sheet.order for sheet in sheets]
    left_open = [replace(order, rolls=None) for order in orders]
    share_pages = all(order.style.together for order in orders)
    if share_pages and len({order.rolls for order in orders}) > 1:
        return left_open
    filled = with_lengths(left_open)
    if [order.length for order in filled] == [sheet.length for sheet in sheets]:
        return left_open
    return orders
