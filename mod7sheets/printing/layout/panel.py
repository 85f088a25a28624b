"""The layout of one panel: choosing its columns and rows.

The header and the footer take the room that they need, and a `GridPlanner` says whether a number
of columns and rows fits between them. This module tries the candidates and picks the best: for one
die in `solo_layout`, and for several side by side in `shared_layout`.

Positions within a panel count from its upper left corner.
"""

from collections.abc import Sequence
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
from .frame.footer import Footer
from .frame.header import Header, titles
from .grid import Grid, GridPlanner
from .imposition import impose
from .marks import BandSpec, Box, NoRoom, Owner

SMALLEST_SHARED = 0.85  # of the template's digits: dice do not share a panel at a smaller size
COMFORTABLE_SIZE = 0.93  # of the template's digits: no column is added that needs smaller ones
MAX_FOLDS = 5  # the rows over which one blind line may run
MOST_LINES_OF_A_FACE = 16
FEWEST_ROWS_ON_OWN_PAPER = 5  # A size that holds fewer was more likely typed wrongly.

BandSpecs = tuple[BandSpec, ...]


@dataclass(frozen=True, eq=False)
class Layout:
    """Layouts are cached, so two panels that look alike have the very same one.

    It has one grid, unless it has tiers of random tables.
    """

    style: Style
    header: Header
    owner_lines: int
    grids: tuple[Grid, ...]
    footer: Footer

    @property
    def rows(self) -> int:
        return self.grids[0].rows

    @property
    def capacity(self) -> int:
        """How many rolls, or blind lines, the panel holds."""
        return sum(grid.rows * grid.columns for grid in self.grids)


class GridExtent(NamedTuple):
    columns: int
    rows: int


def band_spec(sheet: Order | PlannedSheet) -> BandSpec:
    return BandSpec(sheet.dice, sheet.kind, sheet.label, sheet.file_title, sheet.gm)


@lru_cache(maxsize=1024)
def owner_lines(style: Style, specs: BandSpecs, owner: Owner) -> int:
    """The lines that a name takes below the title. Names that take as many share a layout."""
    header, _ = _header_and_footer(style, specs)
    return header.owner(owner).lines


@lru_cache(maxsize=256)
def _header_and_footer(
    style: Style, specs: BandSpecs, is_folded: bool = False
) -> tuple[Header, Footer]:
    fonts = load_fonts(style.font)
    panel = impose(style.template.card, style.paper)
    paragraphs = [wording.instruction(style, specs, is_folded)]
    rule = wording.rule(style, specs)
    size = style.template.sizes.text
    rule_lines = len(fonts.wrap(rule, size, panel.width))
    if panel.cover:  # It has the name and the instruction.
        paragraphs = []
    elif not style.is_strips:
        paragraphs.append(rule)  # A strip has it at its foot.
    header = Header(style, titles(style, specs), paragraphs, panel.width, not panel.cover)
    # On a game's page, the odds give way to a long rule, and to the rolls in large print.
    is_crowded = style.game and (rule_lines > 1 or style.template.sizes.is_all_large)
    has_odds = not (is_crowded or style.template.card.booklet)
    return header, Footer(style, specs, panel.width, panel.height, has_odds)


def grid_room(style: Style, specs: BandSpecs, lines: int, is_folded: bool = False) -> Box:
    """Between the header, with so many `lines` for its owner, and the footer."""
    header, footer = _header_and_footer(style, specs, is_folded)
    top = header.bottom(lines)
    return Box(0, top, impose(style.template.card, style.paper).width, footer.top - top)


@lru_cache(maxsize=256)
def grid_planner(style: Style, specs: BandSpecs, lines: int, folds: int = 1) -> GridPlanner:
    room = grid_room(style, specs, lines, folds > 1)
    return GridPlanner(style, specs, load_fonts(style.font), room, folds)


def folding_planner(style: Style, spec: BandSpec, lines: int) -> GridPlanner:
    """A blind line or a long face that is wider than the panel runs over as few rows as will do."""
    most_folds = MOST_LINES_OF_A_FACE if spec.dice.has_long_faces else 1
    if spec.kind.is_blind:
        most_folds = MAX_FOLDS
    for folds in range(1, most_folds + 1):
        planner = grid_planner(style, (spec,), lines, folds)
        if planner.plan([1], 1):
            break
    return planner


def row_choices(settings: GridSettings, most: int) -> Sequence[int]:
    """The numbers of rows that make whole groups, from the most to the fewest: 40, 35, 30..."""
    step = 5 if settings.group % 5 == 0 else settings.group
    return range(most - most % step, 0, -step) or [most]


def most_that_fit(planner: GridPlanner) -> GridExtent:
    """For one die, up to what the template asks for. Either is 0 if not even one fits."""
    columns = planner.settings.columns
    while columns and not planner.plan([columns], 1):
        columns -= 1
    rows = planner.settings.rows
    while rows and not planner.plan([1], rows):
        rows -= 1
    return GridExtent(columns, rows)


@lru_cache(maxsize=256)
def solo_layout(style: Style, spec: BandSpec, lines: int) -> Layout:
    """The template's columns and rows, or fewer if the paper or the dice demand it."""
    planner = folding_planner(style, spec, lines)
    most = most_that_fit(planner)
    fewest_rows = 1
    if style.paper not in PAPERS:
        fewest_rows = min(FEWEST_ROWS_ON_OWN_PAPER, planner.settings.rows)
    if most.rows < fewest_rows:
        raise NoRoom(f"there is no room for rolls of {spec.dice.name} at these [sizes]")
    grid = _best_solo_grid(planner, most) if spec.dice.is_number else _fullest_grid(planner, most)
    return framed(style, (spec,), lines, grid)


def _fullest_grid(planner: GridPlanner, most: GridExtent) -> Grid:
    """Words and cards have no usual length: they get as many columns as keep them easy to read."""
    rows = row_choices(planner.settings, most.rows)[0]
    grids = [planner.plan([columns], rows) for columns in range(1, most.columns + 1)]

    def merit(grid: Grid) -> tuple[float, int]:
        return min(grid.size, COMFORTABLE_SIZE * planner.sizes.digits), grid.columns

    return max(filter(None, grids), key=merit)


def _best_solo_grid(planner: GridPlanner, most: GridExtent) -> Grid:
    """The template's grid or, if that is too large, one that spreads a usual sheet evenly.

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
    """Bands of these lengths side by side, if they fit.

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

    return framed(style, specs, lines, max(candidates, key=merit))


def framed(style: Style, specs: BandSpecs, lines: int, *grids: Grid) -> Layout:
    """Grids from `grid_room`, with the header and the footer that they were planned between."""
    header, footer = _header_and_footer(style, specs, grids[0].folds > 1)
    return Layout(style, header, lines, grids, footer)
