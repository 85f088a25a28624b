"""From bytes to rolls: exact odds, with almost no bits wasted.

The method is in docs/randomness.md. A seed must give the same rolls for ever, so nothing here
may change a result.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import cycle, islice
from math import lgamma, log, log2, sqrt
from operator import mul

from ..dice.distribution import Dice, starts
from ..dice.entries import RandomTableDice
from ..dice.joined import contributions
from ..errors import SourceError
from .kind import SheetKind

# Before a pick among n, the pool is filled until it holds at least HEADROOM * n values.
HEADROOM = 65536
# Good bytes are rejected less than once in HEADROOM picks, so never this often in a row.
MAX_REJECTIONS = 32
_MOST_THROWS_LISTED = 6**4


class _Throws:
    """All the throws of some dice, sorted by result, and looked up without being listed.

    Each is (its result, that result's ways, which of those ways it is). The four throws of 2d2 are
    (2, 1, 0), (3, 2, 0), (3, 2, 1) and (4, 1, 0).
    """

    def __init__(self, dice: Dice, results: Sequence[int]) -> None:
        self._results = results
        self._ways = dice.ways
        self._starts = starts(dice)

    def __getitem__(self, place: int) -> tuple[int, int, int]:
        index = bisect_right(self._starts, place) - 1
        return self._results[index], self._ways[index], place - self._starts[index]


@lru_cache(maxsize=64)
def _throws(dice: Dice) -> list[_Throws | list[tuple[int, int, int]]]:
    """Return the throws of each part of the dice.

    If they are few they are listed, which saves a third of the time.
    """
    tables: list[_Throws | list[tuple[int, int, int]]] = []
    for part, results in zip(dice.parts, contributions(dice), strict=True):
        throws = _Throws(part, results)
        is_small = part.throws <= _MOST_THROWS_LISTED
        tables.append([throws[place] for place in range(part.throws)] if is_small else throws)
    return tables


class EntropyPool:
    """Randomness that is read but not yet used: `value` is uniform in [0, span)."""

    def __init__(self, stream: Iterator[int], headroom: int = HEADROOM) -> None:
        self.stream = stream
        self.headroom = headroom
        self.value = 0
        self.span = 1

    def pick(self, n: int) -> int:
        """Return a number from 0 to `n` - 1, each as likely as the next."""
        for _ in range(MAX_REJECTIONS):
            while self.span < self.headroom * n:
                self.value = self.value << 8 | next(self.stream)
                self.span <<= 8
            shares = self.span // n
            if self.value < shares * n:
                self.value, picked = divmod(self.value, n)
                self.span = shares
                return picked
            # The few values past the last whole share would favour the low picks.
            self.value -= shares * n
            self.span -= shares * n
        raise SourceError("The source's bytes are not random; check it, or choose another.")

    def rolls(self, dice: Dice, count: int) -> list[int]:
        """Return `count` rolls. The parts of `A & B` are rolled in turn, and then joined."""
        width = len(dice.parts)
        rolls = self._part_rolls(dice, count * width)
        if width == 1:
            return rolls
        of_each_part = [rolls[index::width] for index in range(width)]
        return list(map(sum, zip(*of_each_part, strict=True)))

    def _part_rolls(self, dice: Dice, count: int) -> list[int]:
        """Return `count` rolls of single parts, going round the parts in turn.

        Each roll picks one of the equally likely throws. Large runs spend their time here, so
        `pick` is written out in the loop, and is called only for the rare value that it rejects.
        """
        parts = [
            (part.throws, self.headroom * part.throws, throw_at)
            for part, throw_at in zip(dice.parts, _throws(dice), strict=True)
        ]
        stream = self.stream
        value = self.value
        span = self.span
        rolls = []
        for throws, enough, throw_at in islice(cycle(parts), count):
            while span < enough:
                value = value * 256 + next(stream)
                span *= 256
            rest, shares = value // throws, span // throws
            if rest < shares:
                roll, ways, which = throw_at[value % throws]
            else:  # It is past the last whole share, and `pick` rejects it.
                self.value, self.span = value, span
                roll, ways, which = throw_at[self.pick(throws)]
                rest, shares = self.value, self.span
            # The roll does not reveal which of its throws came up, so that goes back in the
            # pool. It is why a major roll costs 2.81 bits and not 7.75.
            value = rest * ways + which
            span = shares * ways
            rolls.append(roll)
        self.value = value
        self.span = span
        return rolls

    def cards(self, deck: Dice, count: int) -> list[int]:
        """Deal `count` cards, one shuffle after another.

        Each card is a roll of a die that shows the cards that are left.
        """
        copies = dict(zip(deck.results, deck.ways, strict=True))
        whole_deck = list(Counter(copies).elements())
        left: list[int] = []
        cards = []
        for _ in range(count):
            if not left:
                left = whole_deck.copy()
            place = self.pick(len(left))
            card = left[place]
            if copies[card] > 1:  # Which of the copies it was goes back in the pool, as for dice.
                first = bisect_left(left, card)
                ways = bisect_right(left, card) - first
                self.value = self.value * ways + place - first
                self.span *= ways
            cards.append(left.pop(place))
        return cards

    def line(self, dice: Dice, size: int) -> list[int]:
        """Return a line of a blind sheet: an even spread of the results, shuffled.

        The cells are taken at equal steps through the sorted throws, from a random offset. So any
        one cell has exactly the odds of the dice, and no line is all high or all low.
        """
        offset = self.pick(dice.throws)
        (throw_at,) = _throws(dice)
        cells = [throw_at[(offset + dice.throws * i) // size][0] for i in range(size)]
        for i in range(size - 1, 0, -1):
            j = self.pick(i + 1)
            cells[i], cells[j] = cells[j], cells[i]
        return cells

    def table_roll(self, table: RandomTableDice, kind: SheetKind) -> list[int]:
        """Roll an entry of a random table, or a blind line of them, and then the dice in each."""
        if kind.is_blind:
            entries = self.line(table.entries, kind.cells)
        else:
            entries = self.rolls(table.entries, 1)
        results = []
        for entry in entries:
            rolls = [self.rolls(dice, 1)[0] for dice in table.dice_inside(entry)]
            results.append(table.result_of(entry, rolls))
        return results


def draw(stream: Iterator[int], dice: Dice, length: int, kind: SheetKind) -> list[int]:
    """Return the numbers of one sheet: its rolls, or the cells of its lines one line
    after another.
    """
    pool = EntropyPool(stream)
    if isinstance(dice, RandomTableDice):
        return [cell for _ in range(length) for cell in pool.table_roll(dice, kind)]
    if kind.is_blind:
        return [cell for _ in range(length) for cell in pool.line(dice, kind.cells)]
    if dice.deck_size:
        return pool.cards(dice, length)
    return pool.rolls(dice, length)


@lru_cache(maxsize=256)
def _cost(dice: Dice, length: int, kind: SheetKind) -> tuple[float, float]:
    """Return the mean and the variance of the bits that one sheet takes."""
    if isinstance(dice, RandomTableDice):
        return _cost_of_table(dice, length, kind)
    left_in_pool = log2(HEADROOM * 256)
    if kind.is_blind:
        shuffle = _log2_factorial(kind.cells)
        return length * (log2(dice.throws) + shuffle) + left_in_pool, 0
    left_in_pool += log2(max(max(part.ways) for part in dice.parts))
    if dice.deck_size:
        shuffles, rest = divmod(length, dice.deck_size)
        orders = _log2_factorial(dice.deck_size) - sum(map(_log2_factorial, dice.ways))
        cut_short = min(orders, rest * log2(dice.deck_size))  # at most
        return shuffles * orders + cut_short + left_in_pool, 0
    means, variances = zip(*map(_cost_of_roll, dice.parts), strict=True)
    return length * sum(means) + left_in_pool, length * sum(variances)


def _cost_of_table(table: RandomTableDice, length: int, kind: SheetKind) -> tuple[float, float]:
    """Return the mean and the variance of the bits for a table that has dice in its entries.

    For those dice it is an upper bound: the bits that it takes to pick among all their throws.
    """
    mean, variance = _cost(table.entries, length, kind)
    chances = [float(table.entries.chance(entry)) for entry in table.entries.results]
    bits = [
        sum(log2(dice.throws) for dice in table.dice_inside(entry))
        for entry in table.entries.results
    ]
    cells = length * kind.cells
    mean += cells * sum(map(mul, chances, bits)) + max(bits)
    return mean, variance + cells * sum(map(mul, chances, map(mul, bits, bits)))


def _cost_of_roll(dice: Dice) -> tuple[float, float]:
    """Return the mean and the variance of one roll's bits. A result of chance p takes -log2(p)."""
    costs = [(ways / dice.throws, log2(dice.throws) - log2(ways)) for ways in dice.ways]
    mean = sum(chance * bits for chance, bits in costs)
    return mean, sum(chance * (bits - mean) ** 2 for chance, bits in costs)


def _log2_factorial(number: int) -> float:
    """Return the bits that it takes to put so many different things in order."""
    return lgamma(number + 1) / log(2)


class Budget:
    """A running estimate of the bytes that some sheets need.

    It has a margin, so that the source nearly never has to be asked twice.
    """

    def __init__(self) -> None:
        self.bits = 0.0
        self.variance = 0.0

    def add(self, dice: Dice, length: int, kind: SheetKind, count: int = 1) -> int:
        """Add `count` sheets to the estimate, and return the bytes for all so far."""
        bits, variance = _cost(dice, length, kind)
        self.bits += count * bits
        self.variance += count * variance
        for_rejections = 64 + self.bits / 10_000
        return int(self.bits + 5 * sqrt(self.variance) + for_rejections) // 8 + 1
