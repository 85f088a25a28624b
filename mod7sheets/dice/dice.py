"""Dice and their exact odds, counted in integers."""

from bisect import bisect_left
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import comb
from operator import sub

NAMED = {"major": "3d6 mod 7", "minor": "2d6 mod 7"}


@dataclass(frozen=True)
class Dice:
    """What is thrown. Get one from `parse_dice`.

    `results` ascend, and `ways[i]` of the equally likely throws give `results[i]`.
    """

    spelling: str
    results: tuple[int, ...] = field(compare=False, repr=False)
    ways: tuple[int, ...] = field(compare=False, repr=False)

    def __str__(self) -> str:
        return self.spelling

    @property
    def name(self) -> str:
        """'major' or 'minor', or else the spelling."""
        return next((name for name in NAMED if NAMED[name] == self.spelling), self.spelling)

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        return (0, *accumulate(self.ways))

    @property
    def throws(self) -> int:
        """How many equally likely throws there are: 216 for three d6."""
        return self._starts[-1]

    def chance(self, result: int) -> Fraction:
        """The chance of exactly this result."""
        return self.chance_at_least(result) - self.chance_at_least(result + 1)

    def chance_at_least(self, result: int) -> Fraction:
        """The chance of this result or more."""
        return 1 - Fraction(self._starts[bisect_left(self.results, result)], self.throws)


def starts(dice: Dice) -> tuple[int, ...]:
    """With all throws sorted by result, the place where each result's throws begin."""
    return dice._starts


def ways_to_sum(count: int, sides: int) -> list[int]:
    """The ways to throw each total from 0 up, with faces numbered from 0."""
    ways = [1]
    for _ in range(count):
        ways = _add_die(ways, sides)
    return ways


def _add_die(ways: list[int], sides: int) -> list[int]:
    # Each new total is the sum of a window of old ones: a difference of running sums.
    running = list(accumulate(ways + [0] * (sides - 1)))
    return list(map(sub, running, [0] * sides + running))


def ways_to_keep_highest(count: int, sides: int, keep: int) -> list[int]:
    """Like `ways_to_sum`, for the total of the `keep` highest dice.

    Throws are counted by the lowest face that is kept and by how many dice lie above it. Those
    dice are a plain sum; the others need only show that face often enough to fill the keep.
    """
    ways = [0] * (keep * (sides - 1) + 1)
    for lowest in range(sides):
        higher_faces = sides - 1 - lowest
        sums = [1]
        for above in range(keep if higher_faces else 1):
            if above:
                sums = _add_die(sums, higher_faces)
            rest = count - above
            weight = comb(count, above) * sum(
                comb(rest, level) * lowest ** (rest - level)
                for level in range(keep - above, rest + 1)
            )
            for total, sum_ways in enumerate(sums, keep * lowest + above):
                ways[total] += weight * sum_ways
    return ways
