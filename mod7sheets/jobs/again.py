"""The jobs that start from earlier sheets: the same rolls again, or new ones."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from difflib import get_close_matches
from functools import cache
from typing import Any

from ..errors import InputError, WayOut, quoted
from ..saving.filenames import safe_stem
from ..saving.pack import stacked
from ..sheets.order import Order
from ..sheets.person import MAX_NAMED, Directory
from ..sheets.records.record import Record
from ..sheets.sheet import Sheet, bare_id
from ..sheets.styles.language import LANGUAGES
from ..sheets.styles.style import Style
from ..sources import Source
from ..sources.supply import Transport
from .make import make
from .output import Output, Result, check_keeps_lines, print_sheets
from .packs.members import members
from .used_source import check_are_new, check_is_unused


def reprint(
    record: Record, only: Sequence[str], changes: Mapping[str, Any], output: Output
) -> Result:
    """Print the same rolls. `changes` are arguments of Style."""
    chosen = chosen_sheets(record, only)
    sheets = restyled(chosen, changes)
    check_keeps_lines(chosen, sheets)
    if not only:  # So that their old sheets still verify, and a seed never repeats their rolls.
        output = replace(output, left=record.departed)
    output = replace(output, duplex=record.duplex, roles=record.roles)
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
    orders = usual_orders(sheets, count) if count is not None else [one.order for one in sheets]
    restyle = _restyler(changes)
    orders = [_in_style(order, restyle(order.style)) for order in orders]
    output = replace(output, duplex=record.duplex, roles=record.roles)
    check_is_unused(source, record.sheets)
    result = make(orders, source, output, transport)
    check_are_new(source, result.sheets, record.sheets)
    return result


def _in_style(order: Order, style: Style) -> Order:
    """Strips count lines and pages count rolls, so a length does not carry over between them."""
    keeps_length = style.is_strips == order.style.is_strips
    return replace(order, style=style, rolls=order.rolls if keeps_length else None)


def usual_orders(sheets: Sequence[Sheet], count: int) -> list[Order]:
    """`count` sheets of each of each person's dice, whatever top-ups they had."""
    return [order for member in members(sheets) for order in member.orders(count)]


def chosen_sheets(record: Record, only: Sequence[str]) -> list[Sheet]:
    """Those of some people, IDs or groups, or else of all who have not left.

    A pack's come in the order of its print-all.pdf.
    """
    if only:
        indexes = set().union(*(_indexes_for(text, record) for text in only))
        sheets = [record.sheets[index] for index in sorted(indexes)]
    else:
        sheets = present_sheets(record)
    return stacked(sheets) if record.files else sheets


def _indexes_for(typed: str, record: Record) -> set[int]:
    """A name gives the sheets even of someone who has left, but a group does not."""
    numbered = list(enumerate(record.sheets))
    directory = Directory(sheet.person for sheet in record.sheets)
    called = directory.called(typed)
    if len(called) > 1:
        raise InputError(
            f"Several people are called {quoted(typed)}; give the table too.",
            "only",
            [WayOut("only", (str(person),)) for person in called[:MAX_NAMED]],
        )
    at_table = directory.at(typed) if typed.strip() else []
    found = (
        {index for index, sheet in numbered if sheet.person in called}
        or {index for index, sheet in numbered if bare_id(sheet.id) == bare_id(typed.strip())}
        or {index for index, sheet in numbered if sheet.person in at_table} - record.left
    )
    if at_table and not found:
        raise InputError(f"Everyone at {quoted(typed)} has left; give their names.", "only")
    if not found:
        known = [sheet.holder or sheet.id for sheet in record.sheets]
        known += [text for one in directory.people if one.group for text in (str(one), one.group)]
        nearest = get_close_matches(typed, dict.fromkeys(known), n=1, cutoff=0)[0]
        raise InputError(
            f"No sheet has the name, table or ID {quoted(typed)}; the nearest is "
            f"{quoted(nearest)}.",
            "only",
        )
    return found


def present_sheets(record: Record) -> list[Sheet]:
    if not record.present:
        raise InputError("Everyone has left this pack; add someone first, or make a new one.")
    return record.present


def restyled(sheets: Sequence[Sheet], changes: Mapping[str, Any]) -> list[Sheet]:
    restyle = _restyler(changes)
    return [sheet.with_style(restyle(sheet.style)) for sheet in sheets]


def _restyler(changes: Mapping[str, Any]) -> Callable[[Style], Style]:
    @cache
    def restyle(style: Style) -> Style:
        # If the old template set the language, a new template must not reset it to English.
        code = style.words["words.language"].partition("-")[0]
        if "template" in changes and style.lang.code == "en" and code in LANGUAGES:
            return replace(style, **{"lang": code, **changes})
        return replace(style, **changes)

    return restyle
