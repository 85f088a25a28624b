"""The two kinds of sheet: plain and blind.

On a plain sheet each roll is one number. On a blind sheet it is a line of cells under letters:
someone calls a letter and the player reads that cell, so nobody knows the next roll in advance.
"""

from typing import NamedTuple

from ..dice.distribution import Dice

USUAL_CELLS = 10  # A seed's stream is named for any other length, so this cannot change.
MAX_CELLS = 20


class Kind(NamedTuple):
    """Plain, where a roll is one number, or blind, where it is a line of lettered cells."""

    name: str
    cells: int  # the numbers that make up one roll

    @property
    def is_blind(self) -> bool:
        return self.name == "blind"

    @property
    def has_tally(self) -> bool:
        """Most cells of a blind line are never used, so a tally of them would say nothing."""
        return not self.is_blind

    def stream_name(self, dice: Dice) -> str:
        """The kind as it is hashed with a seed: 'plain', 'blind' or, for 20 cells, 'blind/20'."""
        is_unusual = self.is_blind and self != blind_kind(dice, USUAL_CELLS)
        return f"blind/{self.cells}" if is_unusual else self.name


PLAIN = Kind("plain", 1)


def blind_kind(dice: Dice, most_cells: int | None = None) -> Kind:
    """By default each result has a cell, if all fit. With ten, a d20's line is all odd or even."""
    results = dice.entries.result_count
    default = MAX_CELLS if results <= MAX_CELLS else USUAL_CELLS
    return Kind("blind", min(results, most_cells or default))
