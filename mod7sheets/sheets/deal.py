"""Filling orders: from a source's bytes to sheets, falling back where the source allows it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import closing

from .. import feedback
from ..errors import ServiceError
from ..sources import Source, open_supply
from ..sources.offline import SecretsSupply, SeedSupply
from ..sources.supply import SheetIdentity, Supply, Transport
from . import clock
from .order import Order
from .sampling import Budget, draw
from .sheet import PlannedSheet, Sheet


def deal(
    wanted: Sequence[PlannedSheet], source: Source, transport: Transport | None = None
) -> list[Sheet]:
    """Roll the sheets. If the source is `auto` and random.org fails, `secrets` makes the rest."""
    may_fall_back = source.name == "auto"
    sheets: list[Sheet] = []
    with closing(open_supply(source, transport)) as supply:
        try:
            for sheet in _fill(wanted, supply, all_or_none=not may_fall_back):
                sheets.append(sheet)
        except ServiceError as error:
            if not may_fall_back:
                raise
            rest = wanted[len(sheets) :]
            which = f"{len(rest):,} of the {len(wanted):,} sheets" if sheets else "the rolls"
            advice = f" To use it, {error.advice}." if error.advice else ""
            feedback.warn(
                "fallback",
                f"{error.cause}, so this computer's secure generator (secrets) "
                f"made {which}.{advice}",
            )
            sheets += _fill(rest, SecretsSupply(), all_or_none=True)
    return sheets


def rolls_from_seed(sheet: Sheet, seed: str) -> list[int]:
    """Return the numbers that a sheet would have if this seed had made it."""
    return _roll(sheet, SeedSupply(seed))


def sheets_within(bits: int, order: Order) -> int:
    """Return how many sheets of an order can be rolled with a quota of so many `bits`."""

    def bytes_needed(count: int) -> int:
        return Budget().add(order.dice, order.length, order.kind, count)

    bytes_left = bits // 8
    possible_counts = range(1, bytes_left)  # Every sheet takes more than a byte.
    return bisect_right(possible_counts, bytes_left, key=bytes_needed)


def _fill(wanted: Sequence[PlannedSheet], supply: Supply, all_or_none: bool) -> Iterator[Sheet]:
    """Yield sheets that are rolled from one supply. None is begun that its quota cannot finish.

    If the quota is too small for them all, this raises ServiceError: at once with `all_or_none`,
    and otherwise after yielding the sheets that the quota does cover.
    """
    date = clock.now().date()
    budget = Budget()
    # A running total: `bits[n]` is what all the sheets up to `wanted[n]` need.
    bits = [8 * budget.add(sheet.dice, sheet.length, sheet.kind) for sheet in wanted]
    quota = supply.quota()
    covered = len(wanted) if quota is None else bisect_right(bits, quota)
    if covered == len(wanted) or (covered and not all_or_none):
        supply.expect(bits[covered - 1] // 8)
        for sheet in feedback.track(wanted[:covered], "Rolling"):
            yield Sheet(**vars(sheet), rolls=_roll(sheet, supply), source=supply.name, date=date)
    if covered < len(wanted):
        raise ServiceError(
            f"{supply.name} has too little quota ({quota:,} bits, and the job needs {bits[-1]:,})"
        )


def _roll(sheet: PlannedSheet, supply: Supply) -> list[int]:
    """Return the numbers for one sheet, from the supply's bytes for it."""
    kind = sheet.kind.stream_name(sheet.dice)
    identity = SheetIdentity(sheet.dice.spelling, kind, sheet.holder, sheet.number)
    return draw(supply.stream(identity), sheet.dice, sheet.length, sheet.kind)
