"""Rosters: from the rows of a file to orders."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

from .. import feedback, limits
from ..dice.dice import Dice
from ..dice.notation import parse_dice_list
from ..errors import InputError, quoted
from ..figures import counted
from ..inputs import File
from ..printing.layout import layout_for
from ..sheets.order import Order, check_run
from ..sheets.template import Template
from .spreadsheet import Row, read_rows, refusal

MAX_ROWS_NAMED = 20


def roster_orders(
    file: File, defaults: Sequence[Order], find_template: Callable[[str], Template]
) -> list[Order]:
    """Each holder gets `defaults`, except where the row says otherwise."""
    path, template = file.name, cache(find_template)
    orders: list[Order] = []
    refusals: list[str] = []
    rows_with: dict[tuple[str, Dice], list[int]] = defaultdict(list)
    for row in read_rows(file):
        try:
            wanted = _orders(row, defaults)
            if row.template:
                style = replace(defaults[0].style, template=template(row.template))
                wanted = [replace(order, style=style) for order in wanted]
            for order in wanted:
                layout_for(order)  # A name that cannot be printed is best reported with its row.
        except InputError as error:
            refusals.append(str(refusal(path, row.number, str(error))))
            if len(refusals) == MAX_ROWS_NAMED:
                break
            continue
        for key in {(order.holder, order.dice): None for order in wanted}:
            rows_with[key].append(row.number)
        orders += wanted
        if len(orders) > limits.PAGES:
            break
    if refusals:  # All at once, since each round of mending means saving the spreadsheet again.
        raise InputError("\n".join(refusals))
    if not orders:
        raise InputError(f"{path} has no names in it; put one name on each line.")
    check_run(orders)
    _warn_of_repeats(path, rows_with)
    # Excel's plain CSV writes "?" for each letter that its encoding lacks.
    if marked := next((order.holder for order in orders if "?" in order.holder), None):
        feedback.warn(
            "roster", f"{path}: if {quoted(marked)} has lost a letter, save it again as CSV UTF-8."
        )
    return orders


def _orders(row: Row, defaults: Sequence[Order]) -> list[Order]:
    holder = re.sub("[ \xa0]+", " ", row.name)
    if not holder:
        raise InputError("The name is missing; fill it in, or delete the row.")
    if not any(map(str.isalnum, holder)):
        raise InputError(
            f"{quoted(holder)} has no letter or digit; write a name, or delete the row."
        )
    if re.fullmatch("((grand )?totals?|sum):?", holder.casefold()) and row.count_text:
        raise InputError("This looks like a row of totals; delete it, or change the name.")
    if dice := parse_dice_list(row.dice):
        defaults = [replace(defaults[0], dice=one) for one in dice]
    count = _count(row.count_text) if row.count_text else None
    return [replace(o, holder=holder, count=o.count if count is None else count) for o in defaults]


def _count(text: str) -> int:
    # 2.0 and 2,00 are 2, but 2.000 is two thousand in much of the world.
    if whole := re.fullmatch(r"\+?([0-9]{1,9})([.,](0{1,2}|0{4,}))?", text):
        return int(whole[1])
    raise InputError(f"The count {quoted(text)} is not plainly a whole number; write it like 2.")


def _warn_of_repeats(path: str, rows_with: dict[tuple[str, Dice], list[int]]) -> None:
    repeats = list({(name, *rows): None for (name, _), rows in rows_with.items() if rows[1:]})
    for holder, *rows in repeats[:MAX_ROWS_NAMED]:
        numbers = f"{', '.join(map(str, rows[:-1][:MAX_ROWS_NAMED]))} and {rows[-1]}"
        feedback.warn(
            "roster",
            f"{path}, rows {numbers}: {holder} has the same dice more than once, and gets all of "
            "those sheets; if these are different people, give them different names.",
        )
    if more := len(repeats[MAX_ROWS_NAMED:]):
        feedback.warn("roster", f"{path}: the same goes for {counted(more, 'more name')}.")
