"""The outlines of the six usual dice, by which a new player finds them on a page or a screen.

Each is drawn within a square of side 1, with y going down.
"""

from functools import lru_cache
from math import cos, radians, sin
from typing import NamedTuple

from ..dice.distribution import Dice, plain_pool

MOST_SHAPES = 4  # for one kind of roll

Point = tuple[float, float]


class Shape(NamedTuple):
    """A die: the corners of its outline, the edges within that, and any pips."""

    outline: tuple[Point, ...]
    edges: tuple[tuple[Point, ...], ...] = ()
    pips: tuple[Point, ...] = ()


def _corners(count: int, radius: float) -> tuple[Point, ...]:
    """Return the corners of a regular polygon round the square's middle, clockwise from the top."""
    angles = [radians(360 * corner / count) for corner in range(count)]
    return tuple((0.5 + radius * sin(angle), 0.5 - radius * cos(angle)) for angle in angles)


def _d4() -> Shape:
    corners = (0.5, 0.04), (1, 0.93), (0, 0.93)
    return Shape(corners, tuple((corner, (0.5, 0.63)) for corner in corners))


def _d6() -> Shape:
    corners = (0.09, 0.09), (0.91, 0.09), (0.91, 0.91), (0.09, 0.91)
    return Shape(corners, pips=((0.3, 0.3), (0.7, 0.3), (0.5, 0.5), (0.3, 0.7), (0.7, 0.7)))


def _d8() -> Shape:
    top, right, bottom, left = (0.5, 0), (0.93, 0.5), (0.5, 1), (0.07, 0.5)
    return Shape((top, right, bottom, left), ((left, (0.5, 0.62), right), (top, bottom)))


def _d10() -> Shape:
    top, bottom = (0.5, 0.02), (0.5, 0.98)
    outline = top, (0.99, 0.42), (0.99, 0.62), bottom, (0.01, 0.62), (0.01, 0.42)
    kite_right, kite_tip, kite_left = (0.75, 0.57), (0.5, 0.73), (0.25, 0.57)
    kite = top, kite_right, kite_tip, kite_left, top
    return Shape(
        outline, (kite, (kite_right, outline[2]), (kite_tip, bottom), (kite_left, outline[4]))
    )


def _d12() -> Shape:
    outline, face = _corners(10, 0.5), _corners(5, 0.29)
    return Shape(outline, ((*face, face[0]), *zip(face, outline[::2], strict=True)))


def _d20() -> Shape:
    outline, face = _corners(6, 0.52), _corners(3, 0.31)
    # Each corner of the front face meets the three nearest corners of the outline.
    spokes = [
        (corner, outline[(2 * index + step) % 6])
        for index, corner in enumerate(face)
        for step in (-1, 0, 1)
    ]
    return Shape(outline, ((*face, face[0]), *spokes))


_BY_SIDES = {
    4: (_d4(),),
    6: (_d6(),),
    8: (_d8(),),
    10: (_d10(),),
    12: (_d12(),),
    20: (_d20(),),
    100: (_d10(), _d10()),
}


@lru_cache(maxsize=256)
def shapes_of(dice: Dice) -> tuple[Shape, ...]:
    """Return a shape for each die that is thrown, if they are a few of the usual ones.

    `d20+5` has one, `3d6 mod 7` and `d6 & d10 & d10` have three, and `d7`, `8d6` and `4d6kh3` none.
    """
    shapes: list[Shape] = []
    for part in dice.parts:
        pool = plain_pool(part)
        if pool is None or pool.keep or len(pool.die.faces) not in _BY_SIDES:
            return ()
        shapes += _BY_SIDES[len(pool.die.faces)] * pool.count
    return tuple(shapes) if len(shapes) <= MOST_SHAPES else ()
