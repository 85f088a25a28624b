"""The two kinds of sheet."""

from typing import NamedTuple

from ..dice.dice import Dice


class Kind(NamedTuple):
    """Plain, where a roll is one number, or blind, where it is a line of lettered cells."""

    name: str
    max_cells: int

    @property
    def is_blind(self) -> bool:
        return self.name == "blind"

    @property
    def has_tally(self) -> bool:
        """Most cells of a blind line are never used, so a tally of them would say nothing."""
        return not self.is_blind

    def cells(self, dice: Dice) -> int:
        """How many numbers make up one roll."""
        return min(len(dice.results), self.max_cells)


PLAIN = Kind("plain", 1)
BLIND = Kind("blind", 10)
