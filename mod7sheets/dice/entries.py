"""A random table whose entries have dice in them, as in `table{Nothing:3,2d6 bandits}`.

The dice are rolled, and the words stay: `2d6=7 bandits`. No spelling tells a head count from a
weapon's damage, so nothing is replaced.

A roll is still one whole number. Each entry has a block of numbers, one for each way in which it
can be printed, and the ranks of its dice are the digits within the block, as in `joined`:

    Nothing is 0,  2d6=2 bandits is 1,  2d6=3 bandits is 2,  ...  2d6=12 bandits is 11

Stored sheets depend on which dice are found in a text, so a way of finding them must never change.
There are two, and the spelling says which. `table2{…}` keeps a sum such as `1d8/2` whole, and is
used only for entries in which it finds other dice than `table{…}` does.
"""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import lcm, prod
from typing import NamedTuple

from ..errors import InputError
from .distribution import Dice
from .joined import NumberedDice, results_in

_FIRST_WAY = re.compile(
    r"""(?<!\w) (?P<group> (?: [0-9]+[dDW] | d ) (?: [0-9]++ | % ) )    # but not Room D4
    (?: (?: (?P<addend> [-+−–][0-9]{1,6}+ )
          | [ ]?[x×*][ ]? (?P<factor> [0-9]{1,6}+ (?: ,[0-9]{3} | [.\ ]000 ){0,2}+ ) )
        (?! [.,/]?[0-9] | [dDW][0-9%] )                                 # but not +1d4 or x 1.5
      | (?! [a-z]*[0-9] | k[hl] | s\b | !! ) )                          # nor 4d6kh3 or two d6s
    """,
    re.VERBOSE,
)
_SECOND_WAY = re.compile(
    r"""(?<!\w) (?P<group> (?: [0-9]+[dDW] | d ) (?: [0-9]++ | % )      # 2d6, but not Room D4
          | (?: ^ | (?<=[:;,.][ ]) ) D [0-9]++ (?! $ | [:;,.] ) )       # D6 Rats, at a start
    (?: (?P<addend> (?: [-+−–] | [ ]?\+[ ]? ) [0-9]{1,6}+ )             # +1
      | [ ]?[x×*][ ]? (?P<factor> [0-9]{1,6}+ (?: ,[0-9]{3} | [.\ ]000 ){0,2}+ )  # x 1,000
      | (?! [a-z]*[0-9] | k[hl] | s\b | !! ) )                          # not 4d6kh3 or two d6s
    (?! [.,]?[0-9] | [dDW][0-9%] | [ ]?[-+−–x×*/÷][ ]?[dDW]?[0-9] )     # and the sum ends here
    | (?<!\w) [0-9dDW]*+ (?<=[0-9])                                     # Any other sum is passed
      (?: [ ]?[+x×*/÷][ ]? (?=[dDW]?[0-9]) [0-9dDW]++ | [-−–] (?=[dDW]?[0-9]) [0-9dDW]++ )+  # over.
    """,
    re.VERBOSE,
)
_WAYS_TO_FIND_DICE = {"table": _FIRST_WAY, "table2": _SECOND_WAY}


class DiceInText(NamedTuple):
    """One group of dice in an entry's text, such as 2d6+1 or 3d6x10.

    Its result is put in at the index `end`. `factor` is kept as it was written, with any commas.
    """

    end: int
    dice: Dice
    addend: int
    factor: str

    def shown(self, result: int) -> str:
        """Return the amount that a roll comes to, with thousands set off as in the factor."""
        amount = result * int(re.sub("[^0-9]", "", self.factor)) + self.addend
        separator = self.factor.strip("0123456789")[:1]
        return f"{amount:,}".replace(",", separator).replace("-", "−")


def dice_in(text: str, keyword: str, parse: Callable[[str], Dice]) -> Iterator[DiceInText]:
    """Yield each group of dice in a text, from the left. What `parse` refuses stays text.

    `keyword` is "table" or "table2", and says in which way they are found.
    """
    for match in _WAYS_TO_FIND_DICE[keyword].finditer(text):
        if not match["group"]:
            continue
        addend = int(re.sub("[−–]", "-", match["addend"] or "0").replace(" ", ""))
        with suppress(InputError):
            yield DiceInText(match.end(), parse(match["group"]), addend, match["factor"] or "1")


@dataclass(frozen=True, kw_only=True)
class RandomTableDice(NumberedDice):
    """A random table whose entries have dice in them, which are rolled too."""

    _entries: Dice = field(compare=False, repr=False)
    _parse: Callable[[str], Dice] = field(compare=False, repr=False)

    @property
    def entries(self) -> Dice:
        return self._entries

    @property
    def has_long_faces(self) -> bool:
        return True

    @cached_property
    def _found(self) -> list[list[DiceInText]]:
        """The groups of dice in each entry."""
        keyword = self.spelling.partition("{")[0]
        return [list(dice_in(text, keyword, self._parse)) for text in self.words]

    def dice_inside(self, entry: int) -> Sequence[Dice]:
        return [one.dice for one in self._found[entry]]

    @cached_property
    def _blocks(self) -> list[int]:
        """The number with which each entry's block begins, and then the end of the last."""
        sizes = (prod(one.dice.result_count for one in found) for found in self._found)
        return [0, *accumulate(sizes)]

    def result_of(self, entry: int, rolls: Sequence[int]) -> int:
        """Return the number for an entry whose dice gave these rolls."""
        within_block = 0
        for dice, roll in zip(self.dice_inside(entry), rolls, strict=True):
            within_block = within_block * dice.result_count + dice.results.index(roll)
        return self._blocks[entry] + within_block

    def _entry_and_rolls(self, result: int) -> tuple[int, list[int]]:
        self._check_result(result)
        entry = bisect_right(self._blocks, result) - 1
        return entry, results_in(result - self._blocks[entry], self.dice_inside(entry))

    def face(self, result: int) -> str:
        entry, rolls = self._entry_and_rolls(result)
        text = self.words[entry]
        for found, roll in reversed(list(zip(self._found[entry], rolls, strict=True))):
            text = f"{text[: found.end]}={found.shown(roll)}{text[found.end :]}"
        return text

    @cached_property
    def specimens(self) -> Sequence[str]:
        faces = []
        for entry, found in enumerate(self._found):
            faces.append(self.face(self.result_of(entry, list(map(_longest_roll, found)))))
        return faces

    @cached_property
    def result_count(self) -> int:
        return self._blocks[-1]

    @cached_property
    def throws(self) -> int:
        inside = (prod(one.dice.throws for one in found) for found in self._found)
        return self.entries.throws * lcm(*inside)

    def chance(self, result: int) -> Fraction:
        if result not in self.results:
            return Fraction(0)
        entry, rolls = self._entry_and_rolls(result)
        chances = map(Dice.chance, self.dice_inside(entry), rolls)
        return prod(chances, start=self.entries.chance(entry))


def _longest_roll(found: DiceInText) -> int:
    """Return the roll that is longest in print: the highest, or a negative lowest."""
    results = found.dice.results
    return max(results[-1], results[0], key=lambda roll: len(found.shown(roll)))
