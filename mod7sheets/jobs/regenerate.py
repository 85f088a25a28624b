"""The job of dealing new rolls for the same people, dice and layout."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..sheets.members import DefaultOrders, Members
from ..sheets.order import Order
from ..sheets.sheet import Sheet, by_person
from ..sheets.styles.style import restyler
from ..sources import Source
from ..sources.supply import Transport
from .make import make
from .output import Output, Result
from .packs.contents import PackContents
from .summary import about_leaving_strips
from .used_source import check_are_new, check_is_unused


def regenerate(
    contents: PackContents,
    source: Source,
    style_changes: Mapping[str, Any],
    output: Output,
    transport: Transport | None = None,
    count: int | None = None,
) -> Result:
    """Deal everyone `count` sheets of each of their default rolls, or else as many as they have.

    `style_changes` are arguments of Style. A seed or a file that made any old sheet is refused.
    """
    record = contents.record
    sheets = contents.present_sheets()
    before = contents.members._replace(people=contents.members.present)
    orders = _as_many_again(sheets, before) if count is None else default_orders(before, count)
    restyle = restyler(style_changes)
    orders = [order.in_style(restyle(order.style)) for order in orders]
    members = before.restyled(restyle)

    check_is_unused(source, record.sheets)
    result = make(orders, source, replace(output, duplex=record.duplex, members=members), transport)
    check_are_new(source, result.sheets, record.sheets)
    return replace(result, summary=about_leaving_strips(before, members))


def default_orders(members: Members, count: int) -> list[Order]:
    """Return orders for `count` sheets of each roll that each person gets by default."""
    return [
        order
        for member in members.present
        for order in member.defaults.orders_for(member.person, count=count)
    ]


def _as_many_again(sheets: Sequence[Sheet], members: Members) -> list[Order]:
    """Return an order for each sheet that is still in use, top-ups included."""
    sheets = [sheet for sheet in sheets if not sheet.is_stopped]
    defaults = {member.person: member.defaults for member in members.named}
    orders = [sheet.order for sheet in sheets if not sheet.holder]
    for person, own in by_person(sheet for sheet in sheets if sheet.holder).items():
        orders += _one_persons_again(own, defaults.get(person))
    return orders


def _one_persons_again(sheets: Sequence[Sheet], defaults: DefaultOrders | None) -> list[Order]:
    """Return an order for each of a person's sheets since their role, game or layout last changed.

    Any of their default rolls that those sheets lack is ordered once.
    """
    latest = sheets[-1]
    usual = defaults.orders_for(latest.person, count=1) if defaults else []
    styles = {order.style for order in usual} or {latest.style}
    batches = {sheet.batch for sheet in sheets if sheet.style in styles and sheet.gm == latest.gm}
    orders = [sheet.order for sheet in sheets if sheet.batch in batches]
    ordered = {order.labelled_dice.key for order in orders}
    return orders + [order for order in usual if order.labelled_dice.key not in ordered]
