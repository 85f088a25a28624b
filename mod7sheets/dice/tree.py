"""The tree of a dice expression. Each node knows its spelling, its size and its odds.

The root is a `Sum` of terms, and a term is a `Pool`, `Digits` or `Best`. Every node has:

    __str__   its spelling: the one way in which this program writes it
    size()    its range, and an estimate of the work of counting, so that too much can be refused
    counts()  the ways to each result (see `counting`)

Spellings and ways must never change: a sheet's ID and a seed's rolls are computed from them.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import gcd
from typing import NamedTuple

from . import counting
from .counting import Counts

MAX_EXPLOSIONS = 9
_MOST_SIDES_SPELT_OUT = 12  # A larger die of the user's own is spelt with weights.


class Size(NamedTuple):
    """A roll's range, and the cost of counting its odds. `work` is in integer operations."""

    low: int
    high: int
    work: int
    runs: int  # at most this many runs of equal ways, which is what a sum with it costs

    @property
    def span(self) -> int:
        return self.high - self.low + 1


@dataclass(frozen=True)
class Die:
    """One die, with its rules.

    Attributes:
        faces: A range from 1 up, or from -1 to 1 for a Fate die. A die of the user's own has a
            tuple instead, in ascending order, with a face repeated for each side that shows it.
        rerolled: The faces that are thrown again.
        rerolls_once: The second throw stands, whatever it shows. Otherwise the die is thrown
            until it shows a face that is not rerolled.
        minimum: Lower faces count as this one. 0 if there is no such rule.
        explodes: The highest face adds another throw, up to MAX_EXPLOSIONS times.
    """

    faces: Sequence[int]
    rerolled: frozenset[int] = frozenset()
    rerolls_once: bool = False
    minimum: int = 0
    explodes: bool = False

    @property
    def is_fate(self) -> bool:
        return self.faces == range(-1, 2)

    @property
    def is_ordinary(self) -> bool:
        """Whether its sides are numbered from 1 up."""
        return isinstance(self.faces, range) and not self.is_fate

    def _plain_spelling(self) -> str:
        if self.is_fate:
            return "dF"
        if self.is_ordinary:
            return f"d{len(self.faces)}"
        if len(self.faces) <= _MOST_SIDES_SPELT_OUT:
            entries = [str(face) for face in self.faces]
        else:
            sides = Counter(self.faces)
            entries = [f"{face}:{n}" if n > 1 else str(face) for face, n in sides.items()]
        return "d{" + ",".join(entries) + "}"

    def __str__(self) -> str:
        text = self._plain_spelling()
        for comparison in self.comparisons(self.rerolled):
            text += "ro" if self.rerolls_once else "r"
            text += comparison.removeprefix("=")
        if self.minimum:
            text += f"min{self.minimum}"
        if self.explodes:
            text += "!"
        return text

    def comparisons(self, chosen: frozenset[int]) -> list[str]:
        """Write a set of faces as comparisons.

        On a d6, {1, 2} is ['<=2'], and {1, 3} ['=1', '=3'].
        """
        if chosen and max(chosen) < 0:  # The notation has no minus sign here.
            return ["<=0"]
        if len(chosen) > 1:
            different = sorted(set(self.faces))
            if chosen == set(different[: len(chosen)]):
                return [f"<={max(chosen)}"]
            if chosen == set(different[-len(chosen) :]):
                return [f">={min(chosen)}"]
        singles = (f"={face}" if face >= 0 else "<=0" for face in sorted(chosen))
        return list(dict.fromkeys(singles))

    def size(self) -> Size:
        throws = 1 + MAX_EXPLOSIONS if self.explodes else 1
        # Each throw makes one run, and each stretch of rerolled faces may cut a run in three.
        runs = throws + 2 * len(self.comparisons(self.rerolled))
        if self.minimum:
            runs += 1
        if isinstance(self.faces, tuple):  # Each face may be a run, and so may the gap after it.
            runs = 2 * len(set(self.faces))
        low = self.faces[0]
        high = self.faces[-1] * throws
        return Size(low, high, max(len(self.faces) * throws, high - low), runs)

    def counts(self) -> Counts:
        if self.explodes:
            return self._exploding_counts()
        ways: Counter[int] = Counter()
        rerolled_sides = sum(face in self.rerolled for face in self.faces)
        for face in self.faces:
            face_ways = self._ways_to_end_on(face, rerolled_sides)
            if face_ways:
                result = max(face, self.minimum) if self.minimum else face
                ways[result] += face_ways
        return counting.from_mapping(ways)

    def _ways_to_end_on(self, face: int, rerolled_sides: int) -> int:
        """Return the ways in which the die shows this face once any rerolls are over.

        A die that is rerolled once is counted as two throws. Of the 36 throws of d6ro1, a 2 has
        7: six where it comes first and the second throw is ignored, and one where it follows a 1.
        """
        if not self.rerolls_once:
            return 0 if face in self.rerolled else 1
        at_first_throw = 0 if face in self.rerolled else len(self.faces)
        return at_first_throw + rerolled_sides

    def _exploding_counts(self) -> Counts:
        """Count the odds of an exploding die, as if it were always thrown as often as it could be.

        Each throw that a result does not need multiplies its ways by the number of sides.
        """
        sides = len(self.faces)
        ways = {}
        for explosions in range(MAX_EXPLOSIONS + 1):
            unneeded_throws = MAX_EXPLOSIONS - explosions
            for face in self.faces:
                explodes_again = face == sides and explosions < MAX_EXPLOSIONS
                if not explodes_again:
                    ways[explosions * sides + face] = sides**unneeded_throws
        return counting.from_mapping(ways)


@dataclass(frozen=True)
class Pool:
    """One or more dice of the same kind.

    The result is their total (3d6), the total of those kept (4d6kh3), or how many of them show a
    face in `hits` (5d10>=8).
    """

    count: int
    die: Die
    keep: int = 0  # 3 keeps the three highest, -3 the three lowest, and 0 all
    hits: frozenset[int] = frozenset()

    def __str__(self) -> str:
        text = f"{self.count}{self.die}" if self.count > 1 else str(self.die)
        if self.keep:
            if self.die.explodes:
                text += "!"  # 5d10!!kh2 says that a die's extra throws count as part of that die.
            text += _keep_spelling(self.keep)
        return text + "".join(self.die.comparisons(self.hits))

    def size(self) -> Size:
        one = self.die.size()
        if self.hits:
            one = Size(low=0, high=1, work=one.work, runs=2)  # Each die is a hit or a miss.
        kept = abs(self.keep) if self.keep else self.count
        work = self._work_of_keeping(one) if self.keep else _work_of_summing(one, self.count)
        runs = one.runs if self.count == 1 else kept * one.span
        return Size(kept * one.low, kept * one.high, work, runs)

    def _work_of_keeping(self, one: Size) -> int:
        """Estimate the work of `counting.keep_highest`, which does some for each face."""
        kept = abs(self.keep)
        is_plain_die = one.runs == 1
        sums_above = _work_of_summing(one, kept) if is_plain_die else one.span * kept**3 // 4
        for_each_face = sums_above // 3 + one.runs + 10 * kept**2 + self.count
        return one.span * for_each_face

    def counts(self) -> Counts:
        die = self.die.counts()
        if self.hits:
            hits = sum(ways for face, ways in enumerate(die.ways, die.low) if face in self.hits)
            misses = sum(die.ways) - hits
            die = Counts(0, [misses, hits])
        if not self.keep:
            return counting.total([die] * self.count)
        # To keep the lowest, negate the faces, keep the highest, and negate the total.
        sign = 1 if self.keep > 0 else -1
        kept = counting.keep_highest(counting.multiple(die, sign), self.count, abs(self.keep))
        return counting.multiple(kept, sign)


def _work_of_summing(one: Size, count: int) -> int:
    """Estimate the work of `counting.total`: each run of each die passes over the sum so far."""
    return one.span * (count**2 - 1) * one.runs // 2 + one.work


def _keep_spelling(keep: int) -> str:
    return f"kh{keep}" if keep > 0 else f"kl{-keep}"


@dataclass(frozen=True)
class Digits:
    """Dice read as the digits of one number: a 3 and a 5 make 35."""

    count: int
    sides: int

    def __str__(self) -> str:
        return "d66" if (self.count, self.sides) == (2, 6) else f"{self.count}d{self.sides} digits"

    def size(self) -> Size:
        lowest = int("1" * self.count)
        highest = lowest * self.sides
        return Size(lowest, highest, work=highest, runs=self.sides ** (self.count - 1))

    def counts(self) -> Counts:
        throws = product("123456789"[: self.sides], repeat=self.count)
        return counting.from_mapping({int("".join(throw)): 1 for throw in throws})


@dataclass(frozen=True)
class Best:
    """The highest of several rolls, as in {d8,d6}kh1, or with a `sign` of -1 the lowest."""

    parts: tuple["Sum", ...]
    sign: int

    def __str__(self) -> str:
        return "{" + ",".join(map(str, self.parts)) + "}" + _keep_spelling(self.sign)

    def size(self) -> Size:
        sizes = [part.size() for part in self.parts]
        lows = [size.low for size in sizes]
        highs = [size.high for size in sizes]
        span = max(highs) - min(lows) + 1
        work = sum(size.work for size in sizes) + 4 * span * len(sizes)
        pick = max if self.sign > 0 else min
        return Size(pick(lows), pick(highs), work, runs=span)

    def counts(self) -> Counts:
        parts = [counting.multiple(part.counts(), self.sign) for part in self.parts]
        return counting.multiple(counting.highest(parts), self.sign)


Term = Pool | Digits | Best


@dataclass(frozen=True)
class Sum:
    """Terms, each with a whole factor, and a constant.

    2d6*3-d4+1 has the terms (3, 2d6) and (-1, d4), and the constant 1. Build a sum with `added`,
    so that equal sums get the same spelling.
    """

    terms: tuple[tuple[int, Term], ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        has_several_parts = len(self.terms) > 1 or (len(self.terms) == 1 and self.constant != 0)
        common = gcd(self.constant, *(factor for factor, _ in self.terms))
        if common > 1 and has_several_parts:  # 2d6*5+30 is written (2d6+6)*5.
            inner = tuple((factor // common, term) for factor, term in self.terms)
            return f"({Sum(inner, self.constant // common)})*{common}"
        text = ""
        for factor, term in self.terms:
            text += "-" if factor < 0 else "+"
            counts_hits = isinstance(term, Pool) and term.hits
            if counts_hits and (has_several_parts or factor != 1):
                text += f"({term})"  # Without brackets, 5d10>=8+1 could be read in two ways.
            else:
                text += str(term)
            if abs(factor) > 1:
                text += f"*{abs(factor)}"
        # Added dice are sorted first. If there are none, the constant leads instead: 7-d6.
        if not text.startswith("+"):
            return f"{self.constant}{text}"
        if self.constant:
            text += f"{self.constant:+}"
        return text.removeprefix("+")

    def times(self, number: int) -> "Sum":
        terms = tuple((factor * number, term) for factor, term in self.terms)
        return added([Sum(terms, self.constant * number)])

    def size(self) -> Size:
        low = high = self.constant
        work = 0
        for factor, term in self.terms:
            size = term.size()
            # Multiplying leaves gaps between the results, so that each is a run of its own.
            runs = size.runs if abs(factor) == 1 else size.span
            work_of_multiplying = size.span * abs(factor)
            work_of_adding = (high - low + 1) * runs
            work += size.work + work_of_multiplying + work_of_adding
            ends = factor * size.low, factor * size.high
            low += min(ends)
            high += max(ends)
        return Size(low, high, work + high - low, runs=high - low + 1)

    def counts(self) -> Counts:
        parts = (counting.multiple(term.counts(), factor) for factor, term in self.terms)
        dice = counting.total(parts)
        return Counts(dice.low + self.constant, dice.ways)


def added(parts: Iterable[Sum]) -> Sum:
    """Add sums, in the form that gives the result one spelling: d4+1+d6+d6 becomes 2d6+d4+1."""
    terms: list[tuple[int, Term]] = []
    joinable: Counter[tuple[int, Pool]] = Counter()  # how many dice there are of each kind
    constant = 0
    for part in parts:
        constant += part.constant
        for factor, term in part.terms:
            if isinstance(term, Pool) and not term.keep:
                joinable[factor, replace(term, count=1)] += term.count
            else:
                terms.append((factor, term))
    for (factor, pool), count in joinable.items():
        terms.append((factor, replace(pool, count=count)))
    terms.sort(key=_spelling_order)
    return Sum(tuple(terms), constant)


def _spelling_order(multiple: tuple[int, Term]) -> tuple[bool, int, str, int]:
    """Return a key that sorts added dice before subtracted ones, and larger before smaller."""
    factor, term = multiple
    sides = len(term.die.faces) if isinstance(term, Pool) else term.size().high
    return factor < 0, -sides, str(term), -factor


def best(parts: Iterable[Sum], sign: int) -> Term:
    """Return the highest of some sums or, with a `sign` of -1, the lowest.

    If each is the same single die, this is a pool: {d20,d20}kh1 is spelt 2d20kh1.
    """
    ordered = sorted(parts, key=lambda part: (-part.size().high, str(part)))
    die = single_die(ordered[0])
    if die and len(set(ordered)) == 1:
        return Pool(len(ordered), die, keep=sign)
    return Best(tuple(ordered), sign)


def single_die(tree: Sum) -> Die | None:
    """Return the die, if the sum is one die and nothing more."""
    if tree.constant or len(tree.terms) != 1:
        return None
    factor, term = tree.terms[0]
    if factor == 1 and isinstance(term, Pool) and term.count == 1 and not term.hits:
        return term.die
    return None
