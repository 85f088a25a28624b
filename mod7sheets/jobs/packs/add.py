"""The job of adding sheets to a pack: for a newcomer, or for someone who has run out."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ... import feedback
from ...dice.notation import Labelled, how_read
from ...errors import InputError, quoted
from ...figures import first_few
from ...printing.layout.filling import with_lengths
from ...reading.loading.files import Pack
from ...reading.loading.load import load_record
from ...rosters.seat import Seat, seat_orders
from ...saving.filenames import folded
from ...saving.formats import Format
from ...saving.pack import PRINT_ALL, Listing, personal_files, stacked
from ...sheets.deal import deal
from ...sheets.order import Order, Planned, check_totals, planned
from ...sheets.person import MAX_NAMED
from ...sheets.records.record import Record
from ...sheets.sheet import Sheet
from ...sheets.styles.game import Game
from ...sheets.styles.style import FontFiles
from ...sources import Source
from ...sources.supply import Transport
from ..again import restyled
from ..make import warn_of_weak_seed
from ..output import Output, Result
from ..table import People
from ..used_source import check_is_unused
from .late_list import only_new
from .next_orders import NextOrders
from .seating import seated, warn_of_slips
from .update import may_renew_print_all, updated


class Addition(NamedTuple):
    """What is to be added to a pack.

    Attributes:
        dice: Only these, and not all that each person has.
        game: The newcomers' game, and not their group's.
        new_only: Whether to skip those who are in the pack, or have left it.
        font: For names that need one, since a pack does not record it.
    """

    people: People
    dice: Sequence[Labelled] = ()
    game: Game | None = None
    new_only: bool = False
    font: FontFiles = None


def add(
    pack: Pack,
    addition: Addition,
    source: Source,
    output: Output,
    transport: Transport | None = None,
) -> Result:
    """Deal the new sheets, and give the pack's changed files: none, if there is nobody to add."""
    record = load_record(pack)
    record = replace(record, sheets=restyled(record.sheets, {"font": addition.font}))
    orders, summary = _orders(record, addition)
    form = Format.ZIP if pack.is_zip else Format.FOLDER
    if not orders:
        return Result(form, pack.name, {}, [], 0, summary)

    # All that can be checked is checked before any quota is spent.
    wanted = stacked(planned(with_lengths(orders), _last_numbers(record.sheets)))
    listing, to_print = _new_files(pack, wanted)
    renews_print_all = may_renew_print_all(pack, record.present)
    output = replace(output, format=form, duplex=record.duplex)
    written = [*listing, PRINT_ALL] if renews_print_all else [*listing]
    pages = output.check(wanted, [] if pack.is_zip else written)
    _check_whole_pack([*record.sheets, *wanted], output)
    if source.file:  # A seed may be used again, since the new sheets have new numbers.
        check_is_unused(source, record.sheets)
    warn_of_weak_seed(source, is_shared=True)

    new = deal(wanted, source, transport)
    grown = replace(record, sheets=[*record.sheets, *new])
    result = updated(pack, grown, listing, renews_print_all)
    return replace(result, sheets=new, pages=pages, summary=summary, to_print=to_print)


def _orders(record: Record, addition: Addition) -> tuple[list[Order], list[str]]:
    """The new orders, and what there is to say of the people."""
    seats, summary = addition.people.seats(with_roles=True)
    if not seats:
        raise InputError(
            "Say who is to get more sheets: name a player, a game master or a roster.", "players"
        )
    seats = seated(seats, record)
    next_orders = NextOrders(record, addition.game, addition.dice)
    if addition.new_only:
        seats, skipped = only_new(seats, next_orders.members, record)
        summary += skipped
    if not seats:
        return [], [*summary, "Nobody is new, so nothing changed."]

    newcomers = [seat for seat in seats if seat.person not in next_orders.members]
    if addition.game and len(newcomers) < len(seats):
        feedback.warn(
            "pack",
            "The game is only for newcomers, so the others keep theirs; to change someone's, "
            "remove them first.",
        )
    new_in_role = [seat for seat in seats if not next_orders.is_top_up(seat)]
    if addition.dice and new_in_role:
        feedback.warn(
            "pack",
            f"{quoted(new_in_role[0].name)} is new in this role, and gets only the dice that were "
            "named; for a whole page, remove them, and add them with no dice named.",
        )
    warn_of_slips(newcomers, record)
    batch = 1 + max(sheet.batch for sheet in record.sheets)
    orders = seat_orders(seats, next_orders.for_seat, next_orders.also_for)
    orders = [replace(order, batch=batch) for order in orders]
    summary += _who_is_new(newcomers, orders, record)
    return orders, summary + how_read(one.dice for one in addition.dice)


def _who_is_new(newcomers: Sequence[Seat], orders: Sequence[Order], record: Record) -> list[str]:
    """Name the newcomers, each with their table and, if the pack has several games, their game."""
    games = {order.person: order.style.game for order in orders}
    has_several_games = len({*games.values(), *(sheet.style.game for sheet in record.present)}) > 1
    described = []
    for person in dict.fromkeys(seat.person for seat in newcomers):
        game = games[person] if has_several_games else None
        about = ", ".join(filter(None, [person.group, game.title if game else ""]))
        described.append(f"{person.name} ({about})" if about else person.name)
    return [f"New to the pack: {first_few(described, MAX_NAMED)}."] if described else []


def _last_numbers(sheets: Sequence[Sheet]) -> Counter[object]:
    """For each name, dice and kind, the number of the last sheet so far."""
    numbers: Counter[object] = Counter()
    for sheet in sheets:
        series = sheet.holder, sheet.dice, sheet.blind
        numbers[series] = max(numbers[series], sheet.number)
    return numbers


def _new_files(pack: Pack, wanted: Sequence[Planned]) -> tuple[Listing, str]:
    """A file for each person and one with all the new pages, and the name of that one."""
    taken = {*map(folded, pack.files), *map(folded, pack.manifest.files)}
    names = (f"print-new-{number}.pdf" for number in itertools.count(1))
    to_print = next(name for name in names if folded(name) not in taken)
    first = len(pack.manifest.sheets)
    listing = personal_files(wanted, pack.manifest.sheets, [*taken, to_print])
    listing[to_print] = list(range(first, first + len(wanted)))
    return listing, to_print


def _check_whole_pack(sheets: Sequence[Sheet | Planned], output: Output) -> None:
    """Refuse to grow a pack past the limits within which it can be opened and printed."""
    numbers = sum(sheet.length * sheet.kind.cells(sheet.dice) for sheet in sheets)
    check_totals(len(sheets), numbers)
    output.count_pages(sheets)
