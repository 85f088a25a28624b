"""The figures of a footer: for each result or range of results, its count and its odds."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..dice.distribution import Dice, starts

MAX_SINGLE_RESULTS = 21
MAX_RANGES = 10
MAX_WORDS = 50
LONGEST_WORDS = 24  # characters
TAIL = Fraction(1, 25)  # Exploding dice list single results until no more than this is left.


class Range(NamedTuple):
    dice: Dice
    low: int
    high: int
    chance: Fraction
    chance_at_least: Fraction  # of `low` or more
    is_tail: bool

    def label(self, or_more: str) -> str:
        """Return the range as it is printed: '7' or '11–20'.

        `or_more` follows a long tail's number.
        """
        low = self.dice.face(self.low)
        high = self.dice.face(self.high)
        if self.low == self.high:
            return low
        if self.is_tail:
            return low + or_more
        # A dash between signed numbers could be read as a sign.
        joiner = "–" if low.isdigit() and high.isdigit() else "…"
        return low + joiner + high


@lru_cache(maxsize=256)
def ranges(dice: Dice, most: int = MAX_SINGLE_RESULTS) -> tuple[Range, ...]:
    """Return a range for each result or, if there are more than `most`, ranges of like chances.

    Ranges of equal width would leave most of the footer of 100d6 empty. Words are never merged. A
    deck has no ranges, since each shuffle has every card, and nor have several dice in one cell or
    a table that is too long to list, or has dice in its entries.
    """
    if dice.deck_size or len(dice.parts) > 1 or dice.has_dice_in_entries:
        return ()
    count = len(dice.results)
    if not dice.is_number and (count > MAX_WORDS or dice.longest_face > LONGEST_WORDS):
        return ()
    singles = count
    if dice.has_long_tail:
        singles = bisect_left(starts(dice), (1 - TAIL) * dice.throws)
    # A cut is the index of the result with which a range begins, or the end of the last range.
    cuts = sorted({*range(singles + 1), count})
    if len(cuts) - 1 > most and dice.is_number:
        parts = _number_of_parts(dice, min(most, MAX_RANGES))
        cuts = sorted({_cut(dice, Fraction(part, parts)) for part in range(parts + 1)})
    found = []
    for first, after in pairwise(cuts):
        low = dice.results[first]
        high = dice.results[after - 1]
        chance = Fraction(sum(dice.ways[first:after]), dice.throws)
        is_tail = dice.has_long_tail and after == count
        chance_at_least = 1 - Fraction(starts(dice)[first], dice.throws)
        found.append(Range(dice, low, high, chance, chance_at_least, is_tail))
    return tuple(found)


def _number_of_parts(dice: Dice, most: int) -> int:
    """Return how many ranges to make. Equally likely results get even ones: six for d66."""
    if len(set(dice.ways)) == 1:
        for parts in range(most, most // 2, -1):
            if len(dice.results) % parts == 0:
                return parts
    return most


def _cut(dice: Dice, share: Fraction) -> int:
    """Return how many of the lowest results come nearest to holding this share of the throws."""
    places = starts(dice)
    wanted = share * dice.throws
    above = bisect_left(places, wanted)
    return min(max(above - 1, 0), above, key=lambda cut: abs(places[cut] - wanted))


def tally(rolls: Sequence[int], groups: Sequence[Range]) -> list[int]:
    """Return how many of the rolls fall in each range."""
    highs = [group.high for group in groups]
    are_single_results = all(group.low == group.high for group in groups)
    if isinstance(rolls, bytes) and are_single_results:  # Counting in bytes is much quicker.
        return [rolls.count(high) if 0 <= high < 256 else 0 for high in highs]
    counts = [0] * len(groups)
    for roll, count in Counter(rolls).items():
        counts[bisect_left(highs, roll)] += count
    return counts
