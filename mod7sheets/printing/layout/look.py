"""The parts of a page that are worth some height, but never worth a row of rolls.

A panel's columns and rows are chosen with the `PLAINEST` look. Then it gets the best look with
which they still fit.
"""

from itertools import product
from typing import NamedTuple


class Look(NamedTuple):
    """Which of the optional parts a panel has. They are listed from the one that matters most.

    Attributes:
        rules_apart: Each of a game's rules begins a line. Otherwise they are run together.
        shapes_above: The dice's shapes may stand above their headings. Otherwise they stand beside
            them, if all have room.
        bars: The tally has a chart.
        odds: The tally of a game's page has the odds. That of any other page always has.
        air: There is more space above the frames, and above the letters in them.
    """

    rules_apart: bool
    shapes_above: bool
    bars: bool
    odds: bool
    air: bool


FROM_BEST_TO_PLAINEST = [Look(*parts) for parts in product([True, False], repeat=len(Look._fields))]
PLAINEST = FROM_BEST_TO_PLAINEST[-1]
