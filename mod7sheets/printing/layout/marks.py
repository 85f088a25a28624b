"""What a page is made of. Positions are in points, from the upper left, with y going down."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from ...dice.distribution import Dice
from ...sheets.kind import SheetKind
from ...sheets.person import Person

LEADING = 1.25  # the height of a line of text, in type sizes
THIN_LINE = 0.6  # Much thinner, and it is lost in a photocopy.
STRONG_LINE = 1.0

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]
# For each alignment, the share of a text's width that lies to the left of its x.
SHARE_LEFT: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    size: float
    bold: bool = False
    align: Align = "left"


class Rule(NamedTuple):
    x1: float
    y1: float
    x2: float
    y2: float
    weight: float = THIN_LINE
    dotted: bool = False


Mark = Text | Rule


class Slots(NamedTuple):
    """The places for a run of rolls, in order. With no `dice`, they are for a tally's counts."""

    points: tuple[Point, ...]
    size: float
    align: Align
    dice: Dice | None = None


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class BandSpec(NamedTuple):
    """What a band holds: all that a layout needs to know of its sheet."""

    dice: Dice
    kind: SheetKind
    label: str = ""
    file_title: str = ""  # Only a random table has one.
    gm: bool = False


def are_tables(specs: Iterable[BandSpec]) -> bool:
    return all(spec.file_title for spec in specs)


class Owner(NamedTuple):
    """Whose panel it is, and which of their sheets."""

    person: Person
    number: int = 1


class NoRoom(Exception):
    """Something does not fit. The message names the template's key that would make room."""


def baseline(top: float, size: float) -> float:
    """The baseline of a line of text whose box begins at `top`."""
    return top + 0.97 * size
