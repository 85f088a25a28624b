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
from ...saving.filenames import name_key
from ...saving.formats import Format
from ...saving.pack import PRINT_ALL, SheetsByFile, in_print_order, name_personal_pdfs
from ...sheets.deal import deal
from ...sheets.members import Members
from ...sheets.order import check_totals
from ...sheets.participant import Participant
from ...sheets.person import MAX_NAMED, Person, name_list
from ...sheets.sheet import PlannedSheet, plan_sheets
from ...sheets.styles.style import FontFiles
from ...sources import Source
from ...sources.supply import Transport
from ..make import warn_of_weak_seed
from ..output import Output, Result
from ..people_input import PeopleInput
from ..summary import about_leaving_strips
from ..used_source import check_is_unused
from . import table_rules
from .late_sign_ups import skip_known_people
from .name_matching import matched_with_members
from .new_orders import AddOptions, NewOrders, new_orders
from .update import check_letters, load_with_fonts, render_update, with_new_members


class AddRequest(NamedTuple):
    """Who is to be added to a pack, and what they are to get.

    Attributes:
        new_only: True skips everyone who is in the pack or has left it, and False skips nobody.
            None skips such people on a sign-up sheet, but no name that was typed.
        font: For names that need one, since a pack does not record its fonts.
    """

    people: PeopleInput
    options: AddOptions = AddOptions()
    new_only: bool | None = None
    font: FontFiles = ()


def add(
    pack: Pack,
    request: AddRequest,
    source: Source,
    output: Output,
    transport: Transport | None = None,
) -> Result:
    """Deal the new sheets, and return the pack's changed files: none, if nobody is new."""
    contents = load_with_fonts(pack, request.font)
    record = contents.record
    planned_addition, summary = _plan(request, contents.members)
    pack_format = Format.ZIP if pack.is_zip else Format.FOLDER
    if not planned_addition.orders:
        summary.append("Nobody is new, so nothing changed.")
        return Result(pack_format, pack.name, files={}, sheets=[], pages=0, summary=summary)

    # All that can be checked is checked before any quota is spent.
    batch = 1 + max(sheet.batch for sheet in record.sheets)
    orders = [replace(order, batch=batch) for order in planned_addition.orders]
    wanted = in_print_order(plan_sheets(with_lengths(orders), record.sheets))
    listing, to_print = _name_new_files(pack, wanted)
    output = replace(output, format=pack_format, duplex=record.duplex)
    pages = output.check(wanted, [] if pack.is_zip else [*listing, PRINT_ALL])
    check_letters(record)
    _check_size_of_pack([*record.sheets, *wanted], output)
    if source.file:  # A seed may be used again, since the new sheets have new numbers.
        check_is_unused(source, record.sheets)
    warn_of_weak_seed(source, is_shared=True)

    new_sheets = deal(wanted, source, transport)
    record = with_new_members(contents, planned_addition.members)
    result = render_update(pack, replace(record, sheets=[*record.sheets, *new_sheets]), listing)
    summary += result.summary
    return replace(result, sheets=new_sheets, pages=pages, summary=summary, to_print=to_print)


def _plan(request: AddRequest, before: Members) -> tuple[NewOrders, list[str]]:
    """Return the orders that a request gives, and the sentences of its summary."""
    options = request.options
    _check_says_who_is_meant(request)
    named = request.people.read(before.roster_choices)
    summary = list(named.summary)
    members = before._replace(roster_choices=named.roster_choices)
    are_players_named_alone = False
    if named.participants:
        participants = matched_with_members(named.participants, members)
        are_players_named_alone = not (
            request.people.roster or _includes_a_gm(participants, members)
        )
        if request.new_only is not False:
            participants, about_skipped = skip_known_people(
                participants, named.not_coming, members, skips_typed_names=bool(request.new_only)
            )
            summary += about_skipped
    else:
        participants, members = _everyone_in_pack(options, members)

    result = new_orders(options, participants, members, players_get_tables=are_players_named_alone)
    if options.tables:
        if not are_players_named_alone and not table_rules.has_named_gm(result.members):
            result = _with_tables_page(result, options, is_repeat_skipped=bool(named.participants))
        corrected = table_rules.with_newcomer_tables_updated(result.members, options.tables)
        result = result._replace(members=corrected)
        summary.append(table_rules.describe_recipients(result.table_recipients))
        summary += table_rules.describe_replacements(
            before, result.table_recipients, options.tables
        )
    summary += _describe_changes(before, result.members)
    summary += how_read(order.dice for order in result.orders)
    return result, summary


def _check_says_who_is_meant(request: AddRequest) -> None:
    """Refuse a change beside a sign-up sheet, unless it is clear whether it is for newcomers only.

    Otherwise a change that was meant for everyone would pass over most of them in silence.
    """
    if request.people.roster and request.new_only is None and any(request.options):
        raise InputError(
            "Beside a sign-up sheet, other dice, tables, games or layouts could be meant for its "
            "new people or for everyone on it; say which.",
            "new_only",
        )


def _everyone_in_pack(options: AddOptions, members: Members) -> tuple[list[Participant], Members]:
    """Return everyone in the pack as a participant, for a run that names nobody.

    Only extra dice and random tables can be added in that way. They are for those who join later
    too, so the members are returned as well, with the extras in the defaults for newcomers.
    """
    has_other_changes = options.game or options.style_changes or options.dice
    if has_other_changes or not (options.also or options.tables):
        raise InputError(
            "Say who is to get more sheets: name a player, a game master or a roster.", "players"
        )
    if options.also and not members.named:
        raise InputError("Nobody in this pack has a name; say who is to get that.", "players")
    newcomers = {}
    for place, defaults in members.newcomer_defaults.items():
        tables = options.tables if place.is_gm else ()
        newcomers[place] = defaults.with_extras([*options.also, *tables])
    everyone = [Participant(one.person.name, group=one.person.group) for one in members.named]
    return everyone, members._replace(newcomer_defaults=newcomers)


def _includes_a_gm(participants: Sequence[Participant], members: Members) -> bool:
    """Return whether any of the participants is named as a game master, or is one already."""
    gms = {member.person for member in members.named if member.defaults.is_gm}
    return any(participant.is_gm or participant.person in gms for participant in participants)


def _with_tables_page(result: NewOrders, options: AddOptions, is_repeat_skipped: bool) -> NewOrders:
    """Return the orders, with the tables on a page of their own: no game master is there for them.

    With `is_repeat_skipped`, no page is dealt if the pack has these very tables already. That is
    for an organiser who gives the same options with each export of their sign-up sheet.
    """
    page, members = table_rules.give_to_unnamed_gm(result.members, options.tables)
    earlier_tables = {
        table.key
        for member in result.members.present
        if not member.person.name
        for table in member.defaults.random_tables
    }
    orders = result.orders
    if not (is_repeat_skipped and all(table.key in earlier_tables for table in options.tables)):
        tables = page.defaults.for_just(options.tables)
        orders = [*orders, *tables.orders_for(page.person, count=options.copies or 1)]
    return NewOrders(orders, members, table_recipients=[page])


def _describe_changes(before: Members, after: Members) -> list[str]:
    """Return sentences that name the newcomers, and those whose default orders have changed."""
    old_defaults = {member.person: member.defaults for member in before.named}
    games = {member.defaults.game_title for member in after.present if not member.is_tables_page}
    newcomers = []
    new_gms: list[Person] = []
    changed: list[Person] = []
    for member in after.named:
        person, defaults = member.person, member.defaults
        if person not in old_defaults:
            details = [person.group, defaults.game_title if len(games) > 1 else ""]
            about = ", ".join(filter(None, details))
            newcomers.append(f"{person.name} ({about})" if about else person.name)
        elif defaults.is_gm != old_defaults[person].is_gm:
            new_gms.append(person)
        elif defaults != old_defaults[person]:
            changed.append(person)

    lines = []
    if newcomers:
        lines.append(f"New to the pack: {first_few(newcomers, MAX_NAMED)}.")
    if new_gms:
        lines.append(f"A game master from now on: {name_list(new_gms)}.")
    if table_rules.tables_page_of(before) and not table_rules.tables_page_of(after):
        gms = name_list(member.person for member in after.named if member.defaults.is_gm)
        lines.append(f"The random tables that had a page of their own now go to {gms}.")
    if changed:
        lines.append(f"The change holds for later sheets too, for {name_list(changed)}.")
    return lines + about_leaving_strips(before, after)


def _name_new_files(pack: Pack, wanted: Sequence[PlannedSheet]) -> tuple[SheetsByFile, str]:
    """Return the new files with their sheets, and the name of the one that has all the new pages.

    There is a file for each person too.
    """
    taken = {*map(name_key, pack.files), *map(name_key, pack.manifest.files)}
    names = (f"print-new-{number}.pdf" for number in itertools.count(1))
    to_print = next(name for name in names if name_key(name) not in taken)
    first = len(pack.manifest.sheets)
    listing = name_personal_pdfs(wanted, pack.manifest.sheets, [*taken, to_print])
    listing[to_print] = list(range(first, first + len(wanted)))
    return listing, to_print


def _check_size_of_pack(sheets: Sequence[PlannedSheet], output: Output) -> None:
    """Refuse to grow a pack past the limits within which it can be opened and printed."""
    numbers = sum(sheet.length * sheet.kind.cells for sheet in sheets)
    check_totals(len(sheets), numbers)
    output.count_pages(sheets)
