"""Exact odds in integers: the ways to each result of sums, multiples and kept dice."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, repeat
from math import comb, prod
from operator import add, mul, sub
from typing import NamedTuple


class Counts(NamedTuple):
    """`ways[i]` of the equally likely throws give the result `low + i`."""

    low: int
    ways: Sequence[int]


def from_mapping(ways: Mapping[int, int]) -> Counts:
    return Counts(min(ways), [ways.get(result, 0) for result in range(min(ways), max(ways) + 1)])


def _runs(ways: Sequence[int]) -> list[tuple[int, int, int]]:
    """The start, length and value of each run of equal ways. A plain die is one run."""
    runs, start = [], 0
    for value, group in groupby(ways):
        length = len(list(group))
        if value:
            runs.append((start, length, value))
        start += length
    return runs


def _convolve(ways: Sequence[int], other: Sequence[int]) -> list[int]:
    """Each run of `other` adds the sums of a sliding window: a difference of running sums."""
    total = [0] * (len(ways) + len(other) - 1)
    windows: dict[int, Sequence[int]] = {1: ways}
    for start, length, value in _runs(other):
        if length not in windows:
            running = list(accumulate([*ways, *[0] * (length - 1)]))
            windows[length] = list(map(sub, running, [0] * length + running))
        window = windows[length]
        if value == 1 and length == len(other):
            return list(window)
        _add_multiple(total, window, value, start)
    return total


def total(parts: Iterable[Counts]) -> Counts:
    low, ways = 0, [1]
    for part in parts:
        low += part.low
        ways = _convolve(ways, part.ways) if ways != [1] else list(part.ways)
    return Counts(low, ways)


def multiple(counts: Counts, factor: int) -> Counts:
    ways = [0] * ((len(counts.ways) - 1) * abs(factor) + 1)
    ways[:: abs(factor)] = counts.ways if factor > 0 else counts.ways[::-1]
    ends = counts.low, counts.low + len(counts.ways) - 1
    return Counts(min(end * factor for end in ends), ways)


def highest(parts: Sequence[Counts]) -> Counts:
    """The best of unlike dice. It is at most n in the throws where each of them is."""
    low = max(part.low for part in parts)
    end = max(part.low + len(part.ways) for part in parts)
    running = [(part.low, list(accumulate(part.ways))) for part in parts]
    at_most = [
        prod(sums[min(result - first, len(sums) - 1)] for first, sums in running)
        for result in range(low, end)
    ]
    return Counts(low, list(map(sub, at_most, [0, *at_most])))


def keep_highest(die: Counts, count: int, keep: int) -> Counts:
    """The total of the `keep` highest of `count` dice.

    Throws are counted by the lowest face that is kept and by how many dice lie above it. Those
    dice are a plain sum; the others need only show that face often enough to fill the keep.
    """
    falling = die.ways[::-1]  # From here on, totals count down from the highest.
    ways, below = [0] * (keep * (len(falling) - 1) + 1), sum(falling)
    for depth, sums in _sums_above(falling, keep):
        level = falling[depth]
        below -= level
        for above, higher in enumerate(sums):
            rest = count - above
            too_few = (comb(rest, n) * level**n * below ** (rest - n) for n in range(keep - above))
            weight = comb(count, above) * ((below + level) ** rest - sum(too_few))
            _add_multiple(ways, higher, weight, (keep - above) * depth)
    return Counts(keep * die.low, ways[::-1])


def _sums_above(faces: Sequence[int], most: int) -> Iterator[tuple[int, list[list[int]]]]:
    """For each face, the ways to each total of 0, 1, ... `most` - 1 dice of earlier faces."""
    sums: list[list[int]] = [[1], *([] for _ in range(most - 1))]
    is_plain = len(_runs(faces)) == 1
    for depth, level in enumerate(faces):
        if level:
            yield depth, sums
            if is_plain:
                earlier = faces[: depth + 1]
                for n in range(1, most):
                    sums[n] = _convolve(sums[n - 1], earlier) if n > 1 else list(earlier)
                continue
            # With many runs, as on exploding dice, Pascal's triangle is quicker.
            for first in range(most - 1):
                for n in range(most - 1, first, -1):
                    _add_multiple(sums[n], sums[n - 1], level, depth)


def _add_multiple(total: list[int], ways: Sequence[int], factor: int, start: int) -> None:
    end = start + len(ways)
    if ways:
        total += [0] * (end - len(total))
        total[start:end] = map(add, total[start:end], map(mul, ways, repeat(factor)))
