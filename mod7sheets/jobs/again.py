"""The jobs that start from earlier sheets: the same rolls again, or new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from ..errors import Doubts, InputError, quoted
from ..figures import first_few
from ..printing.layout.pagination import sharing_a_page
from ..saving.filenames import safe_stem
from ..saving.pack import stacked
from ..sheets.members import Members
from ..sheets.order import Order
from ..sheets.person import MAX_NAMED, Directory, listed, one_of
from ..sheets.records.record import Record
from ..sheets.sheet import Sheet, bare_id, by_person
from ..sheets.styles.style import restyler
from ..sources import Source
from ..sources.supply import Transport
from .make import make
from .output import Output, Result, check_keeps_lines, print_sheets
from .packs.migration import members_of
from .used_source import check_are_new, check_is_unused


def reprint(
    record: Record,
    only: Sequence[str],
    changes: Mapping[str, Any],
    output: Output,
    latest_only: bool = False,
) -> Result:
    """Print the same rolls. `changes` are arguments of Style."""
    chosen = chosen_sheets(record, only, latest_only)
    sheets = restyled(chosen, changes)
    check_keeps_lines(chosen, sheets)
    output = replace(output, duplex=record.duplex)
    if output.format.is_pack:
        members = members_of(record).restyled(restyler(changes))
        if only:
            people = {sheet.person for sheet in sheets}
            kept = [one._replace(has_left=False) for one in members.people if one.person in people]
            output = replace(output, members=members._replace(people=kept))
        else:  # So that old sheets still verify, and a seed never repeats their rolls.
            output = replace(output, members=members, left=record.departed)
    # A reprint has the IDs of the original, so its default name needs the layout as well.
    layout = safe_stem(f"{sheets[0].style.template.name} {sheets[0].style.paper}")
    return print_sheets(sheets, output, f"-{layout}")


def regenerate(
    record: Record,
    source: Source,
    changes: Mapping[str, Any],
    output: Output,
    transport: Transport | None = None,
    count: int | None = None,
) -> Result:
    """Deal new rolls for the same people, dice and layout: as many sheets again, or `count`."""
    sheets = present_sheets(record)
    members = members_of(record)
    orders = _as_many_again(sheets, members) if count is None else usual_orders(members, count)
    restyle = restyler(changes)
    orders = [order.in_style(restyle(order.style)) for order in orders]
    members = members._replace(people=members.present).restyled(restyle)
    check_is_unused(source, record.sheets)
    result = make(orders, source, replace(output, duplex=record.duplex, members=members), transport)
    check_are_new(source, result.sheets, record.sheets)
    return result


def usual_orders(members: Members, count: int) -> list[Order]:
    """`count` sheets of each of each person's usual dice, whatever top-ups they had."""
    return [
        order
        for person, usual, _ in members.present
        for order in usual.orders_for(person, count=count)
    ]


def _as_many_again(sheets: Sequence[Sheet], members: Members) -> list[Order]:
    """Top-ups count too, but not the sheets from before a change of role, game or layout."""
    usuals = {person: usual for person, usual, _ in members.present if person.name}
    orders = [sheet.order for sheet in sheets if not sheet.holder]
    for person, own in by_person(sheet for sheet in sheets if sheet.holder).items():
        usual = usuals[person].orders_for(person, count=1) if person in usuals else []
        styles = {order.style for order in usual} or {own[-1].style}
        batches = {one.batch for one in own if one.style in styles and one.gm == own[-1].gm}
        current = [sheet.order for sheet in own if sheet.batch in batches]
        kinds = {(order.dice, order.label) for order in current}
        lacking = [order for order in usual if (order.dice, order.label) not in kinds]
        orders += current + lacking
    return orders


def chosen_sheets(record: Record, only: Sequence[str], latest_only: bool = False) -> list[Sheet]:
    """Those of some people, IDs or groups, or else of all who have not left.

    A pack's come in the order of its print-all.pdf.
    """
    if only:
        directory = Directory(sheet.person for sheet in record.sheets)
        indexes: set[int] = set()
        doubts = Doubts()
        for typed in only:
            with doubts.gathering():
                indexes |= _indexes_for(typed, record, directory)
        doubts.refuse_if_any()
        sheets = [record.sheets[index] for index in sorted(indexes)]
    else:
        sheets = present_sheets(record)
    if latest_only:
        last_batch = {sheet.person: sheet.batch for sheet in sorted(sheets, key=lambda s: s.batch)}
        sheets = [sheet for sheet in sheets if sheet.batch == last_batch[sheet.person]]
    return stacked(sheets) if record.files else sheets


def _indexes_for(typed: str, record: Record, directory: Directory) -> set[int]:
    """A name gives the sheets of someone who has left or, if they came back, those since then."""
    numbered = list(enumerate(record.sheets))
    if called := directory.called(typed):
        theirs = {index for index, sheet in numbered if sheet.person in called}
        theirs = theirs - record.left or theirs
        one_of(list(dict.fromkeys(record.sheets[n].person for n in sorted(theirs))), typed, "only")
        return theirs
    at_table = directory.at(typed) if typed.strip() else []
    # As it is copied from a page, an ID has the word "Sheet" before it.
    copied = bare_id(typed.strip())
    ids = {sheet.id for sheet in record.sheets if copied.endswith(bare_id(sheet.id))}
    ids = {sheet.id for sheet in sharing_a_page(record.sheets, ids)}
    found = {index for index, sheet in numbered if sheet.id in ids}
    found = found or {index for index, sheet in numbered if sheet.person in at_table} - record.left
    if at_table and not found:
        raise InputError(f"Everyone at {quoted(typed)} has left; give their names.", "only")
    if not found:
        known = listed(directory.people) or first_few(record.ids, MAX_NAMED)
        raise InputError(
            f"No sheet has the name, table or ID {quoted(typed)}; this has {known}.", "only"
        )
    return found


def present_sheets(record: Record) -> list[Sheet]:
    if not record.present:
        raise InputError("Everyone has left this pack; add someone first, or make a new one.")
    return record.present


def restyled(sheets: Sequence[Sheet], changes: Mapping[str, Any]) -> list[Sheet]:
    restyle = restyler(changes)
    return [sheet.with_style(restyle(sheet.style)) for sheet in sheets]
