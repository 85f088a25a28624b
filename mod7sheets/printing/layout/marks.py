"""What a page is made of. Positions are in points, from the upper left, with y going down."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from ...dice.distribution import Dice
from ...sheets.kind import SheetKind
from ...sheets.person import Person
from ..shapes import Shape

LEADING = 1.25  # the height of a line of text, in type sizes
# The weights of lines, in points. All are black, since grey is lost in a photocopy.
HAIRLINE = 0.3  # between the columns of one die
THIN_LINE = 0.6
FRAME_LINE = 0.8  # between different dice
STRONG_LINE = 1.0
FRAME_RADIUS = 4
SHAPE_STEP = 1.12  # from one die's shape to the next, in their heights

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]
# For each alignment, the share of a text's width that lies to the left of its x.
SHARE_LEFT: dict[Align, float] = {"left": 0, "centre": 0.5, "right": 1}


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height


class Text(NamedTuple):
    x: float
    y: float  # the baseline
    text: str
    size: float
    bold: bool = False
    align: Align = "left"


class Rule(NamedTuple):
    """A straight line."""

    x1: float
    y1: float
    x2: float
    y2: float
    weight: float = THIN_LINE
    dotted: bool = False


class Frame(NamedTuple):
    """The outline of a box, with round corners."""

    box: Box


class Polyline(NamedTuple):
    """A line through some points. It is closed if the last point is the first."""

    points: Sequence[Point]
    weight: float


class Dots(NamedTuple):
    centres: Sequence[Point]
    diameter: float


class Bars(NamedTuple):
    """The solid bars of a chart. Each stands on the baseline `y`, with its middle at an x."""

    xs: Sequence[float]
    y: float
    width: float
    heights: Sequence[float]


Mark = Text | Rule | Frame | Polyline | Dots | Bars


class Slots(NamedTuple):
    """The places for a run of rolls, in order. With no `dice`, they are for a tally's counts.

    `part_gap` is the space between dice that share a cell, in type sizes.
    """

    points: tuple[Point, ...]
    size: float
    align: Align
    dice: Dice | None = None
    part_gap: float = 0


class BandSpec(NamedTuple):
    """What a band holds: all that a layout needs to know of its sheet."""

    dice: Dice
    kind: SheetKind
    label: str = ""
    file_title: str = ""  # for a random table, the title of the notes that it came from
    gm: bool = False

    @property
    def is_random_table(self) -> bool:
        return bool(self.file_title)


def are_tables(specs: Iterable[BandSpec]) -> bool:
    return all(spec.is_random_table for spec in specs)


class Owner(NamedTuple):
    """Whose panel it is, and which of their sheets."""

    person: Person
    number: int = 1


class NoRoom(Exception):
    """Something does not fit. The message names the template's key that would make room."""


def baseline(top: float, size: float) -> float:
    """Return the baseline of a line of text whose box begins at `top`."""
    return top + 0.97 * size


def hundredths(length: float) -> float:
    """Round a length down as the PDF would. Steps that stay equal make a much smaller file."""
    return int(100 * length) / 100


def width_of_shapes(count: int, height: float) -> float:
    """Return the width of so many dice's shapes in a row."""
    return height * (1 + SHAPE_STEP * (count - 1)) if count else 0


def shape_marks(shapes: Sequence[Shape], left: float, top: float, height: float) -> Iterator[Mark]:
    """Yield the marks for a row of dice's shapes, whose upper left corner is given."""
    weight = round(min(0.3 + height / 30, 1.2), 2)
    for index, shape in enumerate(shapes):
        corner = left + index * SHAPE_STEP * height, top
        yield Polyline(_scaled([*shape.outline, shape.outline[0]], corner, height), weight)
        for edge in shape.edges:
            yield Polyline(_scaled(edge, corner, height), round(0.55 * weight, 2))
        if shape.pips:
            yield Dots(_scaled(shape.pips, corner, height), 0.15 * height)


def _scaled(points: Iterable[Point], corner: Point, size: float) -> tuple[Point, ...]:
    left, top = corner
    return tuple((left + x * size, top + y * size) for x, y in points)
