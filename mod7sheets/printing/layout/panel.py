"""The layout of one panel: choosing its columns and rows.

The header and the footer take the room that they need, and a `GridPlanner` says whether a number
of columns and rows fits between them. This module tries the candidates and picks the best: for one
die in `solo_layout`, and for several side by side in `shared_layout`. `best_looking` then gives the
winner whatever parts of the page there is still room for.

Positions within a panel count from its upper left corner.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from ...sheets.order import Order
from ...sheets.sheet import PlannedSheet
from ...sheets.styles.paper import PAPERS
from ...sheets.styles.style import Style
from ...sheets.styles.template import GridSettings
from .. import wording
from ..fonts.loading import load_fonts
from .footer import Footer, PageNumber
from .grid import Grid, GridPlanner
from .header import Header, titles
from .imposition import impose
from .look import FROM_BEST_TO_PLAINEST, PLAINEST, Look
from .marks import BandSpec, Box, NoRoom, Owner

SMALLEST_SHARED = 0.85  # of the template's digits: dice do not share a panel at a smaller size
COMFORTABLE_SIZE = 0.93  # of the template's digits: no column is added that needs smaller ones
MOST_SHRINKING = 0.4  # points, that the digits may lose for a better look
AIR = 0.4  # in sizes of the text
MAX_FOLDS = 5  # the rows over which one blind line may run
MOST_LINES_OF_A_FACE = 16
FEWEST_ROWS_ON_OWN_PAPER = 5  # A size that holds fewer was more likely typed wrongly.

BandSpecs = tuple[BandSpec, ...]


@dataclass(frozen=True, eq=False)
class Layout:
    """The measures of one panel.

    They are cached, so panels that look alike have the same object.
    """

    style: Style
    header: Header
    owner_lines: int
    grid: Grid
    footer: Footer | PageNumber

    @property
    def rows(self) -> int:
        return self.grid.rows

    @property
    def capacity(self) -> int:
        """How many rolls, or blind lines, the panel holds."""
        return self.grid.rows * self.grid.columns

    @property
    def is_folded(self) -> bool:
        """Whether a blind line or a long face runs over several rows."""
        return self.grid.folds > 1


class GridExtent(NamedTuple):
    columns: int
    rows: int


def band_spec(sheet: Order | PlannedSheet) -> BandSpec:
    return BandSpec(sheet.dice, sheet.kind, sheet.label, sheet.file_title, sheet.gm)


@lru_cache(maxsize=1024)
def owner_lines(style: Style, specs: BandSpecs, owner: Owner) -> int:
    """Return how many lines a name takes below the title.

    Names that take as many share a layout.
    """
    header, _ = header_and_footer(style, specs)
    return header.owner(owner).lines


@lru_cache(maxsize=512)
def header_and_footer(
    style: Style, specs: BandSpecs, is_folded: bool = False, look: Look = PLAINEST
) -> tuple[Header, Footer | PageNumber]:
    panel = impose(style.template.card, style.paper)
    title = titles(style, specs)
    if panel.cover:  # The cover has the name, the instruction and the source.
        header = Header(style, title, [], panel.width, shows_owner=False)
        return header, PageNumber(style, panel.width, panel.height)
    paragraphs = wording.paragraphs(style, specs, look.rules_apart, is_folded)
    header = Header(style, title, paragraphs, panel.width)
    return header, Footer(style, specs, panel.width, panel.height, look)


def grid_room(
    style: Style, specs: BandSpecs, lines: int, is_folded: bool = False, look: Look = PLAINEST
) -> Box:
    """Return the box between the footer and the header, which has so many `lines` for a name."""
    header, footer = header_and_footer(style, specs, is_folded, look._replace(air=False))
    top = header.bottom(lines) + (AIR * style.template.sizes.text if look.air else 0)
    return Box(0, top, impose(style.template.card, style.paper).width, footer.top - top)


@lru_cache(maxsize=256)
def grid_planner(
    style: Style, specs: BandSpecs, lines: int, folds: int = 1, look: Look = PLAINEST
) -> GridPlanner:
    room = grid_room(style, specs, lines, folds > 1, look)
    return GridPlanner(style, specs, load_fonts(style.font), room, folds, look)


def folding_planner(style: Style, spec: BandSpec, lines: int) -> GridPlanner:
    """Return a planner in which a blind line or a long face runs over as few rows as will do."""
    most_folds = MOST_LINES_OF_A_FACE if spec.dice.has_long_faces else 1
    if spec.kind.is_blind:
        most_folds = MAX_FOLDS
    for folds in range(1, most_folds + 1):
        planner = grid_planner(style, (spec,), lines, folds)
        if planner.plan([1], 1):
            break
    return planner


def row_choices(settings: GridSettings, most: int) -> Sequence[int]:
    """Return the numbers of rows that make whole groups, from the most to the fewest: 40,
    35, 30...
    """
    step = 5 if settings.group % 5 == 0 else settings.group
    return range(most - most % step, 0, -step) or [most]


def most_that_fit(planner: GridPlanner) -> GridExtent:
    """Return the most columns and rows of one die, up to the template's.

    Either is 0 if none fits.
    """
    columns = planner.settings.columns
    while columns and not planner.plan([columns], 1):
        columns -= 1
    rows = planner.settings.rows
    while rows and not planner.plan([1], rows):
        rows -= 1
    return GridExtent(columns, rows)


@lru_cache(maxsize=256)
def solo_layout(style: Style, spec: BandSpec, lines: int) -> Layout:
    """Return the layout for one kind of roll: the template's grid, or a smaller one if need be."""
    planner = folding_planner(style, spec, lines)
    most = most_that_fit(planner)
    fewest_rows = 1
    if style.paper not in PAPERS:
        fewest_rows = min(FEWEST_ROWS_ON_OWN_PAPER, planner.settings.rows)
    if most.rows < fewest_rows:
        raise NoRoom(f"there is no room for rolls of {spec.dice.name} at these [sizes]")
    grid = _best_solo_grid(planner, most) if spec.dice.is_number else _fullest_grid(planner, most)
    return best_looking(style, (spec,), lines, grid)


def _fullest_grid(planner: GridPlanner, most: GridExtent) -> Grid:
    """Return the grid for words or cards: as many columns as keep them easy to read."""
    rows = row_choices(planner.settings, most.rows)[0]
    grids = [planner.plan([columns], rows) for columns in range(1, most.columns + 1)]

    def merit(grid: Grid) -> tuple[float, int]:
        return min(grid.size, COMFORTABLE_SIZE * planner.sizes.digits), grid.columns

    return max(filter(None, grids), key=merit)


def _best_solo_grid(planner: GridPlanner, most: GridExtent) -> Grid:
    """Return the template's grid or, if that is too large, one that spreads a usual sheet evenly.

    For example, where only 17 columns of 30 rows fit, 1,000 rolls would fill one page and most of
    another. Fewer rows or columns may fill every page exactly, and with larger digits.
    """
    settings = planner.settings
    if most == (settings.columns, settings.rows):
        whole = planner.plan([most.columns], most.rows)
        if whole:
            return whole

    def pages(columns: int, rows: int) -> int:
        return ceil(settings.length / (columns * rows))

    def merit(grid: Grid) -> tuple[float, ...]:
        used = pages(grid.columns, grid.rows)
        empty_cells = used * grid.columns * grid.rows - settings.length
        return -empty_cells, -used, grid.size, grid.rows, grid.columns

    heights = row_choices(settings, most.rows)
    # Full pages are worth a little paper, but no more than a third extra.
    most_pages = pages(most.columns, heights[0]) * 4 // 3
    candidates = [
        planner.plan([columns], rows)
        for columns in range(1, most.columns + 1)
        for rows in heights
        if pages(columns, rows) <= most_pages
    ]
    return max(filter(None, candidates), key=merit)


@lru_cache(maxsize=1024)
def shared_layout(
    style: Style, specs: BandSpecs, lengths: tuple[int, ...], lines: int
) -> Layout | None:
    """Return the layout with bands of these lengths side by side, or None if they do not fit.

    Of the heights that fit, the best leaves no column part empty, and then has the largest digits.
    """
    planner = grid_planner(style, specs, lines)
    settings = planner.settings
    candidates = []
    for rows in {settings.rows, *row_choices(settings, settings.rows)}:
        columns = [ceil(length / rows) for length in lengths]
        if planner.is_blind or sum(columns) <= settings.columns:
            grid = planner.plan(columns, rows)
            if grid and grid.size >= SMALLEST_SHARED * planner.sizes.digits:
                candidates.append(grid)
    if not candidates:
        return None

    def merit(grid: Grid) -> tuple[float, ...]:
        is_full = grid.rows * grid.columns == sum(lengths)
        return is_full, grid.size, grid.rows

    return best_looking(style, specs, lines, max(candidates, key=merit))


def best_looking(style: Style, specs: BandSpecs, lines: int, plainest: Grid) -> Layout:
    """Return the layout with the best look that leaves a grid its columns, rows and legibility."""
    columns = [band.columns for band in plainest.bands]
    look, grid = PLAINEST, plainest
    for better_look in FROM_BEST_TO_PLAINEST:
        with suppress(NoRoom):  # The odds may be too wide for the footer.
            planner = grid_planner(style, specs, lines, plainest.folds, better_look)
            tighter = planner.plan(columns, plainest.rows)
            allowed = 0 if better_look.air else MOST_SHRINKING
            if tighter and round(plainest.size - tighter.size, 1) <= allowed:
                look, grid = better_look, tighter
                break
    header, footer = header_and_footer(style, specs, grid.folds > 1, look._replace(air=False))
    return Layout(style, header, lines, grid, footer)
