"""Dice as the rest of the package sees them: a spelling, the ways to each result, and its face.

A result is always a whole number. On a die of words or in a deck it is the place of the face in
the list, from 0. Only `Dice.face` says how it is written.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

from .. import limits
from ..errors import InputError, quoted
from .tokens import tokenize
from .tree import Best, Die, Pool, Sum, single_die

NAMED = {"major": "3d6 mod 7", "minor": "2d6 mod 7"}
_LONGEST_LIST_IN_NAME = 24  # characters
_LONGEST_SHORT_FACE = len("yes, and")


@dataclass(frozen=True)
class Dice:
    """What is thrown. Get one from `parse_dice`.

    Attributes:
        spelling: The one canonical way to write these dice.
        results, ways: `results` ascend, and `ways[i]` equally likely throws give `results[i]`.

    Example:
        >>> parse_dice("2d6").chance_at_least(10)
        Fraction(1, 6)
        >>> parse_dice("d{yes:3,no}").face(1)
        'no'
    """

    spelling: str
    _tree: Sum = field(compare=False, repr=False)
    _mod: int = field(compare=False, repr=False)
    _words: tuple[str, ...] = field(default=(), compare=False, repr=False)
    _is_deck: bool = field(default=False, compare=False, repr=False)

    def __str__(self) -> str:
        return self.spelling

    @cached_property
    def name(self) -> str:
        """What to call the dice: 'major', 'minor', or their spelling with a long list cut short."""
        for name, spelling in NAMED.items():
            if spelling == self.spelling:
                return name
        name = self.spelling
        for token in tokenize(self.spelling):
            if len(token.text) > _LONGEST_LIST_IN_NAME:
                start = token.text[: _LONGEST_LIST_IN_NAME - 2]
                whole_faces = start[: start.rfind(",") + 1]
                name = name.replace(token.text, (whole_faces or start) + "…}")
        return name

    @property
    def parts(self) -> tuple["Dice", ...]:
        """The dice that `&` joins, or else just these."""
        return (self,)

    def part_results(self, result: int) -> list[int]:
        """Split a result into the result of each of the `parts`."""
        return [result]

    @property
    def entries(self) -> "Dice":
        """The die that picks an entry, in a table with dice in its entries.

        Any other dice give themselves.
        """
        return self

    @property
    def has_dice_in_entries(self) -> bool:
        return self.entries is not self

    def dice_inside(self, entry: int) -> Sequence["Dice"]:
        """Return the dice that are rolled within one of the `entries`, from the left."""
        return ()

    @property
    def specimens(self) -> Sequence[str]:
        """The longest face that each of the `entries` can have, for measuring columns."""
        return [self.face(result) for result in self.results]

    @property
    def is_number(self) -> bool:
        """Whether a roll is one amount, which can be added up and compared."""
        return not self._words

    @property
    def words(self) -> tuple[str, ...]:
        """The faces of a die of words or of a deck. Other dice have none."""
        return self._words

    @cached_property
    def longest_face(self) -> int:
        """The characters in the longest face of a die of words. It is 0 for other dice."""
        return max(map(len, self._words), default=0)

    @property
    def has_long_faces(self) -> bool:
        """Whether its faces are phrases, as in a random table, and not short words."""
        return self.longest_face > _LONGEST_SHORT_FACE

    @property
    def deck_size(self) -> int:
        """The cards in one shuffle, or 0 if these dice are no deck."""
        return self.throws if self._is_deck else 0

    def face(self, result: int) -> str:
        """Return a result as it is printed: '17', '−1', 'heads', 'Q♠' or '4 7 10'."""
        if self._words:
            self._check_result(result)
            return self._words[result]
        if result < 0:
            return f"−{-result}"
        if result > 0 and self._has_signs:
            return f"+{result}"
        return str(result)

    def _check_result(self, result: int) -> None:
        if not 0 <= result < self.result_count:
            raise InputError(f"{quoted(self.name)} has no result {result}.", "dice")

    @cached_property
    def _has_signs(self) -> bool:
        """Whether results above 0 get a plus sign, as is the custom for Fate dice."""
        return self.has_fate_die and self.results[0] < 0

    @property
    def explodes(self) -> bool:
        return any(die.explodes for die in single_dice(self))

    @property
    def has_long_tail(self) -> bool:
        """Whether the results run on, ever less likely, far past the usual ones."""
        return self.explodes and not self._mod

    @property
    def has_fate_die(self) -> bool:
        return any(die.is_fate for die in _single_dice(self._tree))

    @property
    def work(self) -> int:
        """About how many operations it takes to count the odds."""
        return self._tree.size().work

    @cached_property
    def _ways(self) -> Counter[int]:
        """The ways to each result.

        They are counted on first use, so that a run with too much work can be refused before any is
        done.
        """
        low, counts = self._tree.counts()
        ways: Counter[int] = Counter()
        for total, count in enumerate(counts, low):
            if count:
                ways[total % self._mod if self._mod else total] += count
        return ways

    @cached_property
    def result_count(self) -> int:
        return len(self._ways)

    @cached_property
    def results(self) -> Sequence[int]:
        return tuple(sorted(self._ways))

    @cached_property
    def ways(self) -> Sequence[int]:
        return tuple(map(self._ways.__getitem__, self.results))

    @cached_property
    def _starts(self) -> tuple[int, ...]:
        return (0, *accumulate(self.ways))

    @property
    def throws(self) -> int:
        """How many equally likely throws there are: 216 for three d6."""
        return self._starts[-1]

    def chance(self, result: int) -> Fraction:
        """Return the chance of exactly this result."""
        return Fraction(self._ways[result], self.throws)

    def chance_at_least(self, result: int) -> Fraction:
        """Return the chance of this result or more."""
        if not self.is_number:
            raise InputError(
                f"{quoted(self.name)} does not give one number, so it cannot reach a target; "
                "ask for its odds without one.",
                "dice",
            )
        return Fraction(self.throws - self._starts[bisect_left(self.results, result)], self.throws)


def roll_name(dice: Dice, label: str) -> str:
    """Return what to call a roll in a message or a file's name. A table goes by its title."""
    return label if label and dice.longest_face else dice.name


def starts(dice: Dice) -> tuple[int, ...]:
    """Return the place where each result's throws begin, with all throws sorted by result."""
    return dice._starts


def is_one_die(dice: Dice) -> bool:
    """Return whether this is a single die with numbers, of which a player might add up several."""
    return dice.is_number and not dice._mod and single_die(dice._tree) is not None


def plain_pool(dice: Dice) -> Pool | None:
    """Return the dice that are thrown, if they are all of one kind and numbered from 1 up."""
    if dice.words or len(dice._tree.terms) != 1:
        return None
    _, term = dice._tree.terms[0]
    return term if isinstance(term, Pool) and term.die.is_ordinary else None


def advantage(dice: Dice) -> tuple[int, str]:
    """Tell whether dice are the better or worse of two, and return the roll without that.

    `2d20kh1+5` gives (1, 'd20+5'), and `2d20kl1` gives (-1, 'd20'). Any other dice give 0 and their
    own spelling.
    """
    tree = dice._tree
    if len(tree.terms) == 1 and not dice._mod:
        factor, pool = tree.terms[0]
        if factor == 1 and isinstance(pool, Pool) and pool.count == 2 and pool.keep:
            return pool.keep, str(Sum(((1, Pool(1, pool.die)),), tree.constant))
    return 0, dice.spelling


def single_dice(dice: Dice) -> Iterator[Die]:
    """Yield each kind of die that is thrown, with its rules."""
    for part in dice.parts:
        yield from _single_dice(part._tree)


def _single_dice(tree: Sum) -> Iterator[Die]:
    for _, term in tree.terms:
        if isinstance(term, Pool):
            yield term.die
        elif isinstance(term, Best):
            for part in term.parts:
                yield from _single_dice(part)


def check_work(dice: Iterable[Dice]) -> None:
    """Refuse different dice whose odds would together take too long, before counting any."""
    different = {part for whole in set(dice) for part in whole.parts}
    for table in [one for one in different if one.has_dice_in_entries]:
        different.update(*map(table.dice_inside, table.entries.results))
    work = 0
    for one in different:
        size = one._tree.size()
        # After the counting, each result costs about 50 operations to list and to measure.
        work += size.work + 50 * min(size.span, size.work)
    if work > limits.RUN_WORK:
        raise InputError(
            "There are too many different large dice for one run; use fewer, or split the job.",
            "dice",
        )
