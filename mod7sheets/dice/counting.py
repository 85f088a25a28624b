"""Exact odds in integers: the ways to each result of sums, multiples and kept dice.

A "throw" is one way in which all the dice can land, and every throw is equally likely. The "ways"
of a result are the number of throws that give it: 2d6 has 36 throws, and 6 ways to make 7.

Lists of ways can be a million long, so they are added with `map`, which is quicker than a loop.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, groupby, repeat
from math import comb, prod
from operator import add, mul, sub
from typing import NamedTuple


class Counts(NamedTuple):
    """The odds of a roll: `ways[i]` of the equally likely throws give the result `low + i`.

    For example, 2d3 is `Counts(2, [1, 2, 3, 2, 1])`.
    """

    low: int
    ways: Sequence[int]

    @property
    def high(self) -> int:
        return self.low + len(self.ways) - 1


def from_mapping(ways: Mapping[int, int]) -> Counts:
    """Make Counts from the ways by result: {2: 1, 4: 3} becomes `Counts(2, [1, 0, 3])`."""
    results = range(min(ways), max(ways) + 1)
    return Counts(results.start, [ways.get(result, 0) for result in results])


def total(parts: Iterable[Counts]) -> Counts:
    """Return the odds of the sum of dice that are thrown independently."""
    low = 0
    ways = [1]  # With no dice yet, there is one way to make 0.
    for part in parts:
        low += part.low
        ways = list(part.ways) if ways == [1] else _convolve(ways, part.ways)
    return Counts(low, ways)


def multiple(counts: Counts, factor: int) -> Counts:
    """Multiply every result by a factor other than 0: d2 times 3 is `Counts(3, [1, 0, 0, 1])`."""
    step = abs(factor)
    ways = [0] * ((len(counts.ways) - 1) * step + 1)
    if factor > 0:
        ways[::step] = counts.ways
        return Counts(counts.low * factor, ways)
    ways[::step] = counts.ways[::-1]
    return Counts(counts.high * factor, ways)


def highest(parts: Sequence[Counts]) -> Counts:
    """Return the odds of the highest result among dice that may differ from each other.

    The highest is at most n when every part is at most n, so those ways are a product. The ways
    to exactly n are then the step up from n - 1. For d2 and d3:

        n            1        2        3
        at most n    1*1 = 1  2*2 = 4  2*3 = 6
        exactly n    1        3        2
    """
    low = max(part.low for part in parts)
    high = max(part.high for part in parts)
    running_sums = [(part.low, list(accumulate(part.ways))) for part in parts]
    at_most = []
    for result in range(low, high + 1):
        # Past a part's own highest result, all its throws count, and that is its last sum.
        each = (sums[min(result - first, len(sums) - 1)] for first, sums in running_sums)
        at_most.append(prod(each))
    return Counts(low, list(map(sub, at_most, [0, *at_most])))


def keep_highest(die: Counts, count: int, keep: int) -> Counts:
    """Return the odds of the total of the `keep` highest of `count` dice.

    Throws are grouped by the lowest face that is kept, and by how many dice show more than that.
    The dice above it are all kept, so they are a plain sum. The other kept dice all show that
    face, so they add a constant.

    For example, one group of 4d6kh3 is "the lowest kept face is 4, and one die is above it". That
    die is any of the four, and shows 5 or 6. Of the other three, none is above 4 and at least two
    show it, which can happen in 10 ways. So the totals 5+4+4 and 6+4+4 each gain 4 * 10 ways.
    """
    # Until the last line, faces and totals are indexed by their depth below the highest.
    falling = die.ways[::-1]
    ways = [0] * (keep * (len(falling) - 1) + 1)
    ways_below = sum(falling)
    for depth, sums in _sums_above_each_face(falling, keep):
        face_ways = falling[depth]
        ways_below -= face_ways
        for dice_above, sum_above in enumerate(sums):
            kept_at_face = keep - dice_above
            others = _ways_to_show_face(count - dice_above, kept_at_face, face_ways, ways_below)
            weight = comb(count, dice_above) * others
            _add_multiple(ways, sum_above, weight, kept_at_face * depth)
    return Counts(keep * die.low, ways[::-1])


def _ways_to_show_face(dice: int, at_least: int, face_ways: int, ways_below: int) -> int:
    """Count the throws of `dice` dice in which none is above a face and `at_least` so many show it.

    One die shows the face in `face_ways` ways, and a lower one in `ways_below`.
    """
    too_few = 0
    for showing in range(at_least):
        too_few += comb(dice, showing) * face_ways**showing * ways_below ** (dice - showing)
    none_above: int = (face_ways + ways_below) ** dice
    return none_above - too_few


def _sums_above_each_face(
    falling: Sequence[int], keep: int
) -> Iterator[tuple[int, list[list[int]]]]:
    """Yield the depth of each face that can come up, from the highest down, and the sums above it.

    `sums[n]` holds the ways to each total depth of n dice that all show a higher face, for each
    n below `keep`. At the 4 of a d6 the higher faces are 6 and 5, so with a `keep` of 3 the sums
    are [[1], [1, 1], [1, 2, 1]]. The same lists are changed for the next face.
    """
    sums: list[list[int]] = [[] for _ in range(keep)]
    sums[0] = [1]
    is_plain_die = len(_runs(falling)) == 1
    for depth, face_ways in enumerate(falling):
        if not face_ways:
            continue
        yield depth, sums
        if is_plain_die:
            _sum_afresh(sums, falling[: depth + 1])
        else:
            _add_face(sums, face_ways, depth)


def _sum_afresh(sums: list[list[int]], faces: Sequence[int]) -> None:
    """Make each `sums[n]` the sum of n dice with these faces. Quick if they are one run."""
    for n in range(1, len(sums)):
        sums[n] = list(faces) if n == 1 else _convolve(sums[n - 1], faces)


def _add_face(sums: list[list[int]], face_ways: int, depth: int) -> None:
    """Let the dice in `sums` show one more face. With many runs, this beats summing afresh.

    As polynomials, `sums[n]` goes from P**n to (P + face)**n. Repeated additions build up the
    binomial coefficients, as in Pascal's triangle.
    """
    most = len(sums) - 1
    for finished in range(most):
        for n in range(most, finished, -1):
            _add_multiple(sums[n], sums[n - 1], face_ways, depth)


def _runs(ways: Sequence[int]) -> list[tuple[int, int, int]]:
    """Return the start, length and value of each run of equal ways, other than runs of 0.

    A plain die is one run. [1, 1, 0, 3] has two: (0, 2, 1) and (3, 1, 3).
    """
    runs = []
    start = 0
    for value, group in groupby(ways):
        length = len(list(group))
        if value:
            runs.append((start, length, value))
        start += length
    return runs


def _convolve(ways: Sequence[int], other: Sequence[int]) -> list[int]:
    """Return the ways to each sum of two rolls, in one pass over `ways` for each run of `other`.

    A run is like a plain die, and adding one is a sliding window over `ways`. Adding a d3 to
    [1, 1] gives the sums of a window three wide: [1, 2, 2, 1].
    """
    combined = [0] * (len(ways) + len(other) - 1)
    windows: dict[int, Sequence[int]] = {1: ways}  # by their width
    for start, length, value in _runs(other):
        if length not in windows:
            windows[length] = _window_sums(ways, length)
        is_plain_die = value == 1 and length == len(other)
        if is_plain_die:
            return list(windows[length])
        _add_multiple(combined, windows[length], value, start)
    return combined


def _window_sums(ways: Sequence[int], width: int) -> list[int]:
    """Sum every `width` neighbours, as a running sum less the one `width` places before."""
    padding = [0] * (width - 1)
    running = list(accumulate([*ways, *padding]))
    earlier = [0] * width + running
    return list(map(sub, running, earlier))


def _add_multiple(target: list[int], ways: Sequence[int], factor: int, start: int) -> None:
    """Add `ways[i] * factor` to each `target[start + i]`. The target grows if it is too short."""
    if not ways:
        return
    end = start + len(ways)
    if end > len(target):
        target.extend(repeat(0, end - len(target)))
    target[start:end] = map(add, target[start:end], map(mul, ways, repeat(factor)))
