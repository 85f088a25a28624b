"""Strips: which dice share a line, whether that needs the whole page, and how many lines fit.

A strip is a panel like any other. Each die is a band with as many columns as a line has of it, so
a D&D strip of 40 lines holds a sheet of 80 d20 rolls, one of 160 d6 rolls, and so on.

All of a person's dice share a line, with two exceptions that get strips of their own: a deck, since
a line that is crossed out would spend a card, and a table that is too wide to join the others.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from ...sheets.order import Order
from ...sheets.sheet import PlannedSheet
from ...sheets.styles.style import Style
from .grid import Grid
from .marks import NoRoom, Owner
from .panel import (
    BandSpecs,
    Layout,
    band_spec,
    best_looking,
    folding_planner,
    grid_planner,
    owner_lines,
    row_choices,
)

FEWEST_LINES = 10  # Paper that holds fewer is too small for strips.
NARROW_STRIPS = 4  # to a page, where a line has just one short roll
WIDE_NUMBER = 99  # Each strip counts as a sheet, so a header must soon hold a number like this.


class Line(NamedTuple):
    """What one line holds: `counts[i]` rolls of `specs[i]`."""

    specs: BandSpecs
    counts: tuple[int, ...]

    def part(self, indexes: Sequence[int]) -> "Line":
        specs = tuple(self.specs[index] for index in indexes)
        return Line(specs, tuple(self.counts[index] for index in indexes))


def line_of(sheets: Sequence[Order | PlannedSheet]) -> Line:
    """Return the line that has all of one person's dice."""
    return _line(sheets[0].style, tuple(map(band_spec, sheets)))


@lru_cache(maxsize=256)
def _line(style: Style, specs: BandSpecs) -> Line:
    specs = tuple(dict.fromkeys(specs))
    return Line(specs, tuple(style.per_line(one.dice, one.label, one.gm) for one in specs))


@lru_cache(maxsize=256)
def sharing_a_line(
    style: Style, everything: Line, lengths: tuple[int, ...] = ()
) -> list[list[int]]:
    """Return the indexes of the dice that go on each kind of strip.

    If the sheets have `lengths` already, one with other lines than most cannot join them.
    """
    dice = [spec.dice for spec in everything.specs]
    alone = [index for index, one in enumerate(dice) if one.deck_size]
    together = [index for index in range(len(dice)) if index not in alone]
    while len(together) > 1 and not _fits_across(_with_strips(style, 1), everything.part(together)):
        widest = max(together, key=lambda index: dice[index].longest_face)
        if not dice[widest].has_long_faces:
            break  # `most_lines` refuses such a line.
        together.remove(widest)
        alone.append(widest)
    if lengths:
        lines = [length // count for length, count in zip(lengths, everything.counts, strict=True)]
        usual = max((lines[index] for index in together), key=lines.count, default=0)
        alone += [index for index in together if lines[index] != usual]
        together = [index for index in together if index not in alone]
    return [run for run in (together, *([index] for index in sorted(alone))) if run]


@lru_cache(maxsize=256)
def most_lines(style: Style, line: Line, owner: Owner) -> Layout:
    """Return the fullest strip with this line.

    Its style has as many strips to a page as suit that.
    """
    settings = style.template.plain
    fewest = min(FEWEST_LINES, settings.rows)
    heights = [
        rows for rows in (settings.rows, *row_choices(settings, settings.rows)) if rows >= fewest
    ]
    styles = [style, _with_strips(style, 1)]
    is_narrow = line.counts == (1,) and not line.specs[0].dice.has_long_faces
    if is_narrow and style.template.card.strips > 1:
        styles.insert(0, _with_strips(style, NARROW_STRIPS))
    for one in styles:
        if _fits_across(one, line):
            lines_for_name = owner_lines(one, line.specs, owner)
            for rows in heights:
                if grid := _with_lines(one, line, lines_for_name, rows):
                    return best_looking(one, line.specs, lines_for_name, grid)
    raise NoRoom("a strip has no room for these dice at these [sizes]")


@lru_cache(maxsize=1024)
def _with_lines(style: Style, line: Line, lines_for_name: int, rows: int) -> Grid | None:
    """Return the grid of a strip with so many lines, or None if they do not fit."""
    if len(line.specs) == 1 and style.template.card.strips == 1:
        planner = folding_planner(style, line.specs[0], lines_for_name)
    else:
        planner = grid_planner(style, line.specs, lines_for_name)
    return planner.plan(line.counts, rows)


@lru_cache(maxsize=1024)
def cut_short(fullest: Layout, rows: int) -> Layout:
    """Return a strip with fewer lines, which stand where the fullest one has them."""
    return replace(fullest, grid=fullest.grid._replace(rows=rows))


def _fits_across(style: Style, line: Line) -> bool:
    try:
        return _with_lines(style, line, 0, rows=1) is not None
    except NoRoom:
        return False


def _with_strips(style: Style, count: int) -> Style:
    card = style.template.card._replace(strips=count)
    return replace(style, template=replace(style.template, card=card))
