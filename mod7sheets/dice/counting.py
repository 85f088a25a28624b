"""Exact odds in integers: the ways to each result of sums, multiples and kept dice."""

from collections.abc import Iterable, Mapping, Sequence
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
        end = start + len(window)
        total[start:end] = map(add, total[start:end], map(mul, window, repeat(value)))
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
    ways, below = [0] * (keep * (len(die.ways) - 1) + 1), 0
    for lowest, level in enumerate(die.ways):
        if not level:
            continue
        higher = die.ways[lowest + 1 :]
        sums = [1]
        for above in range(keep if higher else 1):
            if above:
                sums = _convolve(sums, higher) if above > 1 else list(higher)
            rest = count - above
            too_few = (comb(rest, n) * level**n * below ** (rest - n) for n in range(keep - above))
            weight = comb(count, above) * ((below + level) ** rest - sum(too_few))
            start = keep * lowest + above
            end = start + len(sums)
            ways[start:end] = map(add, ways[start:end], map(mul, sums, repeat(weight)))
        below += level
    return Counts(keep * die.low, ways)
