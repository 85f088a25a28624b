"""Several dice in one cell, as in `d6 & d10 & d10`.

A roll is still one whole number. Each part's result has a rank among that part's results, from 0,
and the ranks are the digits of the number, as hours, minutes and seconds are those of a time:

    4 7 10  has the ranks 3, 6 and 9, so it is  (3 * 10 + 6) * 10 + 9 = 369

Six d100 have 10^12 results, so nothing here lists them.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from math import prod
from typing import Any

from .distribution import Dice

MAX_PARTS = 6


class NumberedDice(Dice):
    """Dice whose results count from 0, and may be far too many to list."""

    @cached_property
    def results(self) -> Sequence[int]:
        return range(self.result_count)

    @cached_property
    def ways(self) -> Sequence[int]:
        return _LazyWays(self)


@dataclass(frozen=True)
class JoinedDice(NumberedDice):
    """Two or more dice that are rolled together, and printed side by side."""

    _parts: tuple[Dice, ...] = field(default=(), compare=False, repr=False)

    @property
    def parts(self) -> tuple[Dice, ...]:
        return self._parts

    @property
    def is_number(self) -> bool:
        return False

    @cached_property
    def result_count(self) -> int:
        return prod(part.result_count for part in self.parts)

    @property
    def throws(self) -> int:
        return prod(part.throws for part in self.parts)

    def chance(self, result: int) -> Fraction:
        if result not in self.results:
            return Fraction(0)
        chances = map(Dice.chance, self.parts, self.part_results(result))
        return prod(chances, start=Fraction(1))

    def face(self, result: int) -> str:
        return " ".join(map(Dice.face, self.parts, self.part_results(result)))

    def part_results(self, result: int) -> list[int]:
        self._check_result(result)
        return results_in(result, self.parts)


def results_in(number: int, parts: Sequence[Dice]) -> list[int]:
    """Split the number of a joined roll into the result of each part."""
    results = []
    for part in reversed(parts):
        number, rank = divmod(number, part.result_count)
        results.append(part.results[rank])
    return results[::-1]


def contributions(dice: Dice) -> list[Sequence[int]]:
    """Return, for each part, what each of its results adds to the number of the whole roll."""
    if len(dice.parts) == 1:
        return [dice.results]
    found: list[Sequence[int]] = []
    span = dice.result_count
    for part in dice.parts:
        step = span // part.result_count
        found.append(range(0, span, step))
        span = step
    return found


class _LazyWays(Sequence[int]):
    """The ways to each result, worked out when one is asked for."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice

    def __len__(self) -> int:
        return self._dice.result_count

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return [self[result] for result in self._dice.results[index]]
        return int(self._dice.chance(self._dice.results[index]) * self._dice.throws)
