"""Filling orders: from a source's bytes to sheets, falling back where the source allows it."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing

from .. import feedback
from ..errors import ServiceError
from ..sources import Source, open_supply
from ..sources.offline import SecretsSupply, SeedSupply
from ..sources.supply import Identity, Supply
from . import clock
from .order import Order, check_run
from .sampling import Budget, draw
from .sheet import Sheet

_Wanted = tuple[Order, int]  # One sheet: its order and its number.


def deal(orders: Sequence[Order], source: Source) -> list[Sheet]:
    """Roll the sheets. If the source is `auto` and random.org fails, `secrets` makes the rest."""
    wanted = _numbered(orders)
    may_fall_back = source.name == "auto"
    sheets: list[Sheet] = []
    with closing(open_supply(source)) as supply:
        try:
            for sheet in _fill(wanted, supply, all_or_none=not may_fall_back):
                sheets.append(sheet)
        except ServiceError as error:
            if not may_fall_back:
                raise
            rest = wanted[len(sheets) :]
            which = f"{len(rest):,} of the {len(wanted):,} sheets" if sheets else "the rolls"
            feedback.warn(
                "fallback",
                f"{error.cause}, so secrets (this computer's secure generator) made {which}.",
            )
            sheets += _fill(rest, SecretsSupply(), all_or_none=True)
    return sheets


def rolls_from_seed(sheet: Sheet, seed: str) -> tuple[int, ...]:
    """What this sheet holds if this seed made it."""
    return _roll(sheet.order, sheet.number, SeedSupply(seed))


def sheets_within(bits: int, order: Order) -> int:
    """How many sheets like this one a quota of `bits` covers."""

    def needed(count: int) -> int:
        return Budget().add(order.dice, order.length, order.kind, count)

    return bisect_right(range(1, bits // 8), bits // 8, key=needed)


def _numbered(orders: Sequence[Order]) -> list[_Wanted]:
    check_run(orders)
    made: Counter[object] = Counter()
    wanted = []
    for order in orders:
        key = order.holder, order.dice, order.blind
        wanted += [(order, made[key] + n) for n in range(1, order.count + 1)]
        made[key] += order.count
    return wanted


def _fill(wanted: Sequence[_Wanted], supply: Supply, all_or_none: bool) -> Iterator[Sheet]:
    """Sheets from one supply, spending nothing on a sheet that its quota cannot finish."""
    date = clock.now().date()
    budget = Budget()
    bits = [8 * budget.add(order.dice, order.length, order.kind) for order, _ in wanted]
    quota = supply.quota()
    covered = len(wanted) if quota is None else bisect_right(bits, quota)
    if covered == len(wanted) or (covered and not all_or_none):
        supply.expect(bits[covered - 1] // 8)
        for order, number in feedback.track(wanted[:covered], "Rolling"):
            yield Sheet(
                dice=order.dice,
                holder=order.holder,
                blind=order.blind,
                number=number,
                rolls=_roll(order, number, supply),
                source=supply.name,
                date=date,
                style=order.style,
            )
    if covered < len(wanted):
        raise ServiceError(
            f"{supply.name} has too little quota ({quota:,} bits, and the job needs {bits[-1]:,})"
        )


def _roll(order: Order, number: int, supply: Supply) -> tuple[int, ...]:
    identity = Identity(order.dice.spelling, order.kind.name, order.holder, number)
    return draw(supply.stream(identity), order.dice, order.length, order.kind)
