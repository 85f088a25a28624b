"""Laying a returned page over a kept one, though a program has moved, scaled or turned it.

A run of eight letters that each page has only once is the same spot on both. Any three such spots
give a way from one page to the other, and the way that suits most of the others is taken.
"""

import random
from collections import Counter
from collections.abc import Sequence
from math import dist
from typing import NamedTuple

from pypdfium2 import PdfMatrix

from .letters import Letter

RUN = 8  # letters
TRIES = 20
SPOTS_TESTED = 60
NEAR = 0.4  # points; programs round positions by less than this
# A reprint in another language, layout or font has far fewer of its words in their places.
WORDS_IN_PLACE = 0.8

Point = tuple[float, float]
Spot = tuple[Point, Point]  # on the returned page, and on the kept one


class Alignment(NamedTuple):
    """How a returned page lies over a kept one, and which letters only one of them has.

    Attributes:
        matrix: From the returned page to the kept one.
        gone: The kept letters that the returned page lacks.
        added: The returned letters that the kept page lacks, in their own positions.
        is_alike: Whether the two have one layout, so that what differs was done to the page.
    """

    matrix: PdfMatrix
    gone: list[Letter]
    added: list[Letter]
    is_alike: bool


def align(returned: Sequence[Letter], kept: Sequence[Letter], name: Sequence[Letter]) -> Alignment:
    """Find how a returned page lies over a kept one, from the letters of both.

    The letters of the `name` do not count for `is_alike`, since a long one may have been replaced.
    """
    matrix = _best_matrix(_spots(returned, kept))
    kept_at: dict[tuple[int, int], list[Letter]] = {}
    for letter in kept:
        for x in {round(letter.x - NEAR), round(letter.x + NEAR)}:
            for y in {round(letter.y - NEAR), round(letter.y + NEAR)}:
                kept_at.setdefault((x, y), []).append(letter)

    # The returned page may have other pages or cards beside this one.
    min_x, max_x = min(x for x, _ in kept_at), max(x for x, _ in kept_at)
    min_y, max_y = min(y for _, y in kept_at), max(y for _, y in kept_at)
    found: set[Letter] = set()
    added = []
    digits: Counter[bool] = Counter()  # by whether the kept page has anything in that place
    for letter in returned:
        x, y = matrix.on_point(letter.x, letter.y)
        there = kept_at.get((round(x), round(y)), [])
        twins = [one for one in there if one.text == letter.text]
        found.update(twins)
        if not twins:
            added.append(letter)
        if letter.text.isdigit() and min_x <= x <= max_x and min_y <= y <= max_y:
            digits[bool(there)] += 1

    words = {letter for letter in kept if letter.text.isalpha()} - set(name)
    is_alike = len(words & found) >= WORDS_IN_PLACE * len(words) and digits[True] >= digits[False]
    return Alignment(matrix, [letter for letter in kept if letter not in found], added, is_alike)


def _spots(returned: Sequence[Letter], kept: Sequence[Letter]) -> list[Spot]:
    """Return pairs of points that are the same spot on the returned page and on the kept one."""
    theirs, ours = _single_runs(returned), _single_runs(kept)
    return [(theirs[run], ours[run]) for run in theirs if run in ours]


def _single_runs(letters: Sequence[Letter]) -> dict[str, Point]:
    """Return where each run of letters begins that a page has only once."""
    text = "".join(letter.text for letter in letters)
    runs = [text[start : start + RUN] for start in range(len(text) - RUN + 1)]
    counts = Counter(runs)
    starts = zip(runs, letters, strict=False)
    return {run: (first.x, first.y) for run, first in starts if counts[run] == 1}


def _best_matrix(spots: list[Spot]) -> PdfMatrix:
    """Return the matrix, of a few that are tried, that best takes each spot to its partner."""
    choose = random.Random(0)  # The same file always gets the same verdict.
    tested = choose.sample(spots, min(len(spots), SPOTS_TESTED))
    candidates = [PdfMatrix()]
    for _ in range(TRIES if len(spots) >= 3 else 0):
        if matrix := _matrix_through(*choose.sample(spots, 3)):
            candidates.append(matrix)

    def misfit(matrix: PdfMatrix) -> float:
        return sum(min(dist(matrix.on_point(*theirs), ours), 1) for theirs, ours in tested)

    return min(candidates, key=misfit)


def _matrix_through(*spots: Spot) -> PdfMatrix | None:
    """Return the matrix that takes three points to three others.

    None, if they are nearly in line.
    """
    to_returned = _from_unit_triangle(*(returned for returned, _ in spots))
    to_kept = _from_unit_triangle(*(kept for _, kept in spots))
    if min(abs(_determinant(to_returned)), abs(_determinant(to_kept))) < 1:
        return None
    return inverted(to_returned).multiply(to_kept)


def _determinant(matrix: PdfMatrix) -> float:
    """Return the factor by which a matrix scales areas. It is negative if it mirrors them."""
    return float(matrix.a * matrix.d - matrix.b * matrix.c)


def inverted(matrix: PdfMatrix) -> PdfMatrix:
    """Return the matrix that undoes this one."""
    a, b, c, d, x, y = matrix.get()
    factor = 1 / _determinant(matrix)
    unscale = PdfMatrix(d * factor, -b * factor, -c * factor, a * factor)
    return PdfMatrix().translate(-x, -y).multiply(unscale)


def _from_unit_triangle(*corners: Point) -> PdfMatrix:
    """Return the matrix that takes (0, 0), (1, 0) and (0, 1) to these three corners."""
    (x, y), (x1, y1), (x2, y2) = corners
    return PdfMatrix(x1 - x, y1 - y, x2 - x, y2 - y, x, y)
