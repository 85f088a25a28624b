"""The two kinds of sheet: plain and blind.

On a plain sheet each roll is one number. On a blind sheet it is a line of cells under letters:
someone calls a letter and the player reads that cell, so nobody knows the next roll in advance.
"""

from typing import NamedTuple

from ..dice.distribution import Dice

USUAL_CELLS = 10  # A seed's stream is named for any other length, so this cannot change.
MAX_CELLS = 20


class SheetKind(NamedTuple):
    """Whether a sheet is plain or blind, and how many numbers make up one of its rolls."""

    name: str
    cells: int  # the numbers that make up one roll

    @property
    def is_blind(self) -> bool:
        return self.name == "blind"

    @property
    def has_tally(self) -> bool:
        """Whether its results are counted at the foot.

        Most cells of a blind line are never used.
        """
        return not self.is_blind

    def stream_name(self, dice: Dice) -> str:
        """Return the kind as a seed hashes it: 'plain', 'blind' or, for 20 cells, 'blind/20'."""
        is_unusual = self.is_blind and self != blind_kind(dice, USUAL_CELLS)
        return f"blind/{self.cells}" if is_unusual else self.name


PLAIN = SheetKind("plain", 1)


def blind_kind(dice: Dice, most_cells: int | None = None) -> SheetKind:
    """Return the kind for a blind sheet of these dice, with at most `most_cells` on a line.

    By default each result has a cell, if there are 20 or fewer. With only ten cells, the line of a
    d20 would be all odd or all even.
    """
    results = dice.entries.result_count
    default = MAX_CELLS if results <= MAX_CELLS else USUAL_CELLS
    return SheetKind("blind", min(results, most_cells or default))
