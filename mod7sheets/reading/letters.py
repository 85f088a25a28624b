"""The letters of a page, each with its place. Positions are in points, from the lower left."""

from collections.abc import Iterable
from typing import NamedTuple

Box = tuple[float, float, float, float]  # left, bottom, right, top


class Letter(NamedTuple):
    """Any character but a space. `x` and `y` are where it begins, on its baseline."""

    text: str
    x: float
    y: float
    box: Box
    begins_word: bool


def letters_touching(box: Box, letters: Iterable[Letter]) -> list[Letter]:
    """Return the letters whose own boxes overlap this one."""
    left, bottom, right, top = box
    touching = []
    for letter in letters:
        its_left, its_bottom, its_right, its_top = letter.box
        if its_left < right and left < its_right and its_bottom < top and bottom < its_top:
            touching.append(letter)
    return touching


def grown(box: Box, margin: float) -> Box:
    """Return the box with a margin added on each side."""
    left, bottom, right, top = box
    return left - margin, bottom - margin, right + margin, top + margin
