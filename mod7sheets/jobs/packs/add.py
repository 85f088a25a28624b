"""The job of adding sheets to a pack: for a newcomer, or for someone who wants more or others."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...dice.notation import how_read
from ...errors import InputError
from ...figures import first_few
from ...printing.layout.filling import with_lengths
from ...reading.loading.files import Pack
from ...saving.filenames import folded
from ...saving.formats import Format
from ...saving.pack import PRINT_ALL, Listing, personal_files, stacked
from ...sheets.deal import deal
from ...sheets.members import Members
from ...sheets.order import Order, check_totals
from ...sheets.person import MAX_NAMED, Person, listed
from ...sheets.seat import Seat
from ...sheets.sheet import Planned, planned
from ...sheets.styles.style import FontFiles
from ...sources import Source
from ...sources.supply import Transport
from ..make import warn_of_weak_seed
from ..output import Output, Result
from ..table import People
from ..used_source import check_is_unused
from .giving import Gift, give
from .late_list import only_new
from .seating import seated
from .update import check_letters, opened, updated


class Addition(NamedTuple):
    """
    Attributes:
        new_only: Whether to skip those who are in the pack, or have left it.
        font: For names that need one, since a pack does not record it.
    """

    people: People
    gift: Gift = Gift()
    new_only: bool = False
    font: FontFiles = ()


def add(
    pack: Pack,
    addition: Addition,
    source: Source,
    output: Output,
    transport: Transport | None = None,
) -> Result:
    """Deal the new sheets, and give the pack's changed files: none, if there is nobody to add."""
    record, members = opened(pack, addition.font)
    orders, members, summary = _orders(addition, members)
    form = Format.ZIP if pack.is_zip else Format.FOLDER
    if not orders:
        return Result(form, pack.name, {}, [], 0, [*summary, "Nobody is new, so nothing changed."])

    # All that can be checked is checked before any quota is spent.
    batch = 1 + max(sheet.batch for sheet in record.sheets)
    orders = [replace(order, batch=batch) for order in orders]
    wanted = stacked(planned(with_lengths(orders), record.sheets))
    listing, to_print = _new_files(pack, wanted)
    output = replace(output, format=form, duplex=record.duplex)
    pages = output.check(wanted, [] if pack.is_zip else [*listing, PRINT_ALL])
    check_letters(record)
    _check_whole_pack([*record.sheets, *wanted], output)
    if source.file:  # A seed may be used again, since the new sheets have new numbers.
        check_is_unused(source, record.sheets)
    warn_of_weak_seed(source, is_shared=True)

    new = deal(wanted, source, transport)
    result = updated(pack, replace(record, sheets=[*record.sheets, *new], members=members), listing)
    summary += result.summary
    return replace(result, sheets=new, pages=pages, summary=summary, to_print=to_print)


def _orders(addition: Addition, before: Members) -> tuple[list[Order], Members, list[str]]:
    """The new orders, the people as they are afterwards, and what there is to say of them."""
    gift = addition.gift
    seats, summary, choices, not_coming = addition.people.seating(before.roster_choices)
    before = before._replace(roster_choices=choices)
    if seats:
        seats = seated(seats, before)
    elif (gift.also or gift.tables) and not (gift.game or gift.style or gift.dice):
        seats, before = _everyone(gift, before)
    else:
        raise InputError(
            "Say who is to get more sheets: name a player, a game master or a roster.", "players"
        )
    if addition.new_only:
        seats, skipped = only_new(seats, not_coming, before)
        summary += skipped
    orders, after = give(gift, seats, before)
    return orders, after, summary + _news(before, after) + how_read(one.dice for one in orders)


def _everyone(gift: Gift, members: Members) -> tuple[list[Seat], Members]:
    """What is for everyone is for those who come later too."""
    present = [member for member in members.present if member.person.name]
    if not present:
        raise InputError("Nobody in this pack has a name; say who is to get that.", "players")
    has_gm = any(member.usual.is_gm for member in present)
    newcomers = {
        key: usual.with_extras(gift.extras(usual.is_gm, has_gm))
        for key, usual in members.newcomers.items()
    }
    seats = [Seat(name, group=group) for (name, group), *_ in present]
    return seats, members._replace(newcomers=newcomers)


def _news(before: Members, after: Members) -> list[str]:
    """Name the newcomers, with their table and game, and those whose usual has changed."""
    old = {member.person: member.usual for member in before.present}
    has_several_games = len({member.usual.title for member in after.present}) > 1
    newcomers = []
    new_gms: list[Person] = []
    changed: list[Person] = []
    for person, usual, _ in after.present:
        if person not in old:
            about = ", ".join(
                filter(None, [person.group, usual.title if has_several_games else ""])
            )
            newcomers.append(f"{person.name} ({about})" if about else person.name)
        elif person.name and usual != old[person]:
            (changed if usual.is_gm == old[person].is_gm else new_gms).append(person)
    lines = [f"New to the pack: {first_few(newcomers, MAX_NAMED)}."] if newcomers else []
    if new_gms:
        lines.append(f"A game master from now on: {listed(new_gms)}.")
    if changed:
        lines.append(f"The change holds for later sheets too, for {listed(changed)}.")
    return lines


def _new_files(pack: Pack, wanted: Sequence[Planned]) -> tuple[Listing, str]:
    """A file for each person and one with all the new pages, and the name of that one."""
    taken = {*map(folded, pack.files), *map(folded, pack.manifest.files)}
    names = (f"print-new-{number}.pdf" for number in itertools.count(1))
    to_print = next(name for name in names if folded(name) not in taken)
    first = len(pack.manifest.sheets)
    listing = personal_files(wanted, pack.manifest.sheets, [*taken, to_print])
    listing[to_print] = list(range(first, first + len(wanted)))
    return listing, to_print


def _check_whole_pack(sheets: Sequence[Planned], output: Output) -> None:
    """Refuse to grow a pack past the limits within which it can be opened and printed."""
    numbers = sum(sheet.length * sheet.kind.cells for sheet in sheets)
    check_totals(len(sheets), numbers)
    output.count_pages(sheets)
