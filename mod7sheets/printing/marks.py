"""What a page is made of. Positions are in points, from the upper left, with y going down."""

from typing import Literal, NamedTuple

from ..sheets.style import PAPERS

MARGIN = 36
LEADING = 1.25  # the height of a line of text, in type sizes
HAIRLINE = 0.3
STRONG_LINE = 0.8

Align = Literal["left", "centre", "right"]
Point = tuple[float, float]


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
    weight: float = HAIRLINE
    dotted: bool = False


Mark = Text | Rule


class Slots(NamedTuple):
    """The places for a run of numbers, in order. Each number ends at its point's x."""

    points: tuple[Point, ...]
    size: float
    width: float = 0  # of the widest number, in type sizes, if that is known


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float


class NoRoom(Exception):
    """Something does not fit. The message names the template's key that would make room."""


def baseline(top: float, size: float) -> float:
    """The baseline of a line of text whose box begins at `top`."""
    return top + 0.97 * size


def printable(paper: str) -> Box:
    """The part of the paper that is drawn on, centred and at least half an inch from each edge.

    A4 and Letter get the same block, so that a file made for either prints on the other.
    """
    width, height = PAPERS[paper]
    block_width = min(522, int(width) - 2 * MARGIN - 1)
    block_height = 720 if paper in ("a4", "letter") else int(height) - 2 * MARGIN
    return Box((width - block_width) / 2, (height - block_height) / 2, block_width, block_height)
