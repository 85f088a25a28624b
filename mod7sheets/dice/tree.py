"""The tree of a dice expression. Each node knows its spelling, its size and its odds.

Spellings and ways are stored data: they enter the sheet's ID and the seed's stream.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from math import gcd
from typing import NamedTuple

from . import counting
from .counting import Counts

MAX_EXPLOSIONS = 9


class Size(NamedTuple):
    """What can be told without counting. `work` is about the number of integer operations."""

    low: int
    high: int
    work: int
    runs: int  # at most this many runs of equal ways, which is what a sum with it costs

    @property
    def span(self) -> int:
        return self.high - self.low + 1


@dataclass(frozen=True)
class Die:
    """One die. A face in `again` is thrown again, `once` or until it is another."""

    faces: range
    again: frozenset[int] = frozenset()
    once: bool = False
    minimum: int = 0
    explodes: bool = False

    def __str__(self) -> str:
        text = "dF" if self.faces[0] < 0 else f"d{len(self.faces)}"
        if self.again:
            word = "ro" if self.once else "r"
            text += "".join(word + test.lstrip("=") for test in self.tests(self.again))
        return text + (f"min{self.minimum}" if self.minimum else "") + "!" * self.explodes

    def tests(self, chosen: frozenset[int]) -> list[str]:
        """The comparisons that pick out these faces."""
        if len(chosen) > 1 and chosen == set(self.faces[: len(chosen)]):
            return [f"<={max(chosen)}"]
        if len(chosen) > 1 and chosen == set(self.faces[-len(chosen) :]):
            return [f">={min(chosen)}"]
        return [f"={face}" for face in sorted(chosen)]

    def size(self) -> Size:
        throws = 1 + MAX_EXPLOSIONS * self.explodes
        runs = throws + 2 * len(self.tests(self.again)) + bool(self.minimum)
        return Size(self.faces[0], self.faces[-1] * throws, len(self.faces) * throws, runs)

    def counts(self) -> Counts:
        sides = len(self.faces)
        ways: Counter[int] = Counter()
        if self.explodes:
            for extra, face in product(range(MAX_EXPLOSIONS + 1), self.faces):
                if face < sides or extra == MAX_EXPLOSIONS:
                    ways[extra * sides + face] = sides ** (MAX_EXPLOSIONS - extra)
        else:
            for face in self.faces:
                stays = face not in self.again
                if count := (sides * stays + len(self.again) if self.once else int(stays)):
                    ways[max(face, self.minimum) if self.minimum else face] += count
        return counting.from_mapping(ways)


@dataclass(frozen=True)
class Pool:
    """Like dice: their total, the total of those kept, or how many show a face in `hits`."""

    count: int
    die: Die
    keep: int = 0  # the highest so many, or if negative the lowest; 0 for all
    hits: frozenset[int] = frozenset()

    def __str__(self) -> str:
        text = f"{self.count if self.count > 1 else ''}{self.die}"
        if self.keep:
            text += f"{'!' * self.die.explodes}k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}"
        return text + "".join(self.die.tests(self.hits))

    def size(self) -> Size:
        die = self.die.size()
        one = Size(0, 1, die.work, 2) if self.hits else die
        kept = abs(self.keep) or self.count
        work = one.span * (kept**2 - 1) * one.runs // 2 + one.work
        if self.keep:
            if one.runs > 1:
                work = one.span * kept**3 // 4
            work = one.span * (work // 3 + one.runs + 10 * kept**2 + self.count)
        runs = one.runs if self.count == 1 else kept * one.span
        return Size(kept * one.low, kept * one.high, work, runs)

    def counts(self) -> Counts:
        die = self.die.counts()
        if self.hits:
            hits = sum(ways for face, ways in enumerate(die.ways, die.low) if face in self.hits)
            die = Counts(0, [sum(die.ways) - hits, hits])
        if not self.keep:
            return counting.total([die] * self.count)
        sign = 1 if self.keep > 0 else -1  # Keeping the lowest is keeping the highest, negated.
        kept = counting.keep_highest(counting.multiple(die, sign), self.count, abs(self.keep))
        return counting.multiple(kept, sign)


@dataclass(frozen=True)
class Digits:
    """Dice read as the digits of one number."""

    count: int
    sides: int

    def __str__(self) -> str:
        return "d66" if (self.count, self.sides) == (2, 6) else f"{self.count}d{self.sides} digits"

    def size(self) -> Size:
        ones = int("1" * self.count)
        return Size(ones, ones * self.sides, ones * self.sides, self.sides ** (self.count - 1))

    def counts(self) -> Counts:
        throws = product("123456789"[: self.sides], repeat=self.count)
        return counting.from_mapping({int("".join(throw)): 1 for throw in throws})


@dataclass(frozen=True)
class Best:
    """The highest of unlike dice or, with a `sign` of -1, the lowest."""

    parts: tuple["Sum", ...]
    sign: int

    def __str__(self) -> str:
        return f"{{{','.join(map(str, self.parts))}}}k{'h' if self.sign > 0 else 'l'}1"

    def size(self) -> Size:
        lows, highs, works, _ = zip(*(part.size() for part in self.parts), strict=True)
        pick, span = max if self.sign > 0 else min, max(highs) - min(lows) + 1
        return Size(pick(lows), pick(highs), sum(works) + 4 * span * len(works), span)

    def counts(self) -> Counts:
        parts = [counting.multiple(part.counts(), self.sign) for part in self.parts]
        return counting.multiple(counting.highest(parts), self.sign)


Term = Pool | Digits | Best


@dataclass(frozen=True)
class Sum:
    """Whole multiples of dice, and a constant. Build one with `added`, which makes it canonical."""

    terms: tuple[tuple[int, Term], ...] = ()
    constant: int = 0

    def __str__(self) -> str:
        common = gcd(self.constant, *(factor for factor, _ in self.terms))
        is_compound = len(self.terms) + bool(self.constant) > 1
        if common > 1 and is_compound:
            inner = tuple((factor // common, term) for factor, term in self.terms)
            return f"({Sum(inner, self.constant // common)})*{common}"
        text = ""
        for factor, term in self.terms:
            counts_hits = isinstance(term, Pool) and term.hits
            text += "-" if factor < 0 else "+"
            text += f"({term})" if counts_hits and (is_compound or factor != 1) else str(term)
            text += f"*{abs(factor)}" if abs(factor) > 1 else ""
        if not text.startswith("+"):
            return f"{self.constant}{text}"
        return text[1:] + (f"{self.constant:+}" if self.constant else "")

    def times(self, number: int) -> "Sum":
        terms = tuple((factor * number, term) for factor, term in self.terms)
        return added([Sum(terms, self.constant * number)])

    def size(self) -> Size:
        low, high, work = self.constant, self.constant, 0
        for factor, term in self.terms:
            size = term.size()
            runs = size.runs if abs(factor) == 1 else size.span
            work += size.work + (high - low + 1) * runs + size.span * abs(factor)
            ends = factor * size.low, factor * size.high
            low, high = low + min(ends), high + max(ends)
        return Size(low, high, work + high - low, high - low + 1)

    def counts(self) -> Counts:
        low, ways = counting.total(counting.multiple(t.counts(), n) for n, t in self.terms)
        return Counts(low + self.constant, ways)


def added(parts: Iterable[Sum]) -> Sum:
    """One sum, with like dice joined and the largest dice first, so that it has one spelling."""
    terms: list[tuple[int, Term]] = []
    like: Counter[tuple[int, Pool]] = Counter()
    constant = 0
    for part in parts:
        constant += part.constant
        for factor, term in part.terms:
            if isinstance(term, Pool) and not term.keep:
                like[factor, replace(term, count=1)] += term.count
            else:
                terms.append((factor, term))
    terms += [(factor, replace(pool, count=count)) for (factor, pool), count in like.items()]
    terms.sort(key=lambda t: (t[0] < 0, -_sides(t[1]), str(t[1]), -t[0]))
    return Sum(tuple(terms), constant)


def best(parts: Iterable[Sum], sign: int) -> Term:
    """The best or worst of some sums. Of like single dice, that is a pool that keeps one."""
    ordered = sorted(parts, key=lambda part: (-part.size().high, str(part)))
    match ordered[0]:
        case Sum([(1, Pool(1, die, hits=hits))], 0) if len(set(ordered)) == 1 and not hits:
            return Pool(len(ordered), die, sign)
    return Best(tuple(ordered), sign)


def _sides(term: Term) -> int:
    return len(term.die.faces) if isinstance(term, Pool) else term.size().high
