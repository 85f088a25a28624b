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
        return min(dice.entries.result_count, self.max_cells)

    def unusual_cells(self, dice: Dice) -> int | None:
        """The number of cells on a blind line, or None if it is the default for these dice."""
        if self.is_blind and self.cells(dice) != BLIND.cells(dice):
            return self.cells(dice)
        return None

    def stream_name(self, dice: Dice) -> str:
        """The kind as it is hashed with a seed: 'plain', 'blind' or, for 20 cells, 'blind/20'."""
        cells = self.unusual_cells(dice)
        return f"blind/{cells}" if cells else self.name


PLAIN = Kind("plain", 1)
BLIND = Kind("blind", USUAL_CELLS)


def kind_of(blind: bool, cells: int | None) -> Kind:
    return Kind(BLIND.name, cells or USUAL_CELLS) if blind else PLAIN


def default_cells(dice: Dice) -> int:
    """A cell for each result, if they all fit. With ten, a d20's line is all odd or all even."""
    return MAX_CELLS if dice.entries.result_count <= MAX_CELLS else USUAL_CELLS
