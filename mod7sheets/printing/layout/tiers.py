"""Random tables on pages of their own: a column each, side by side, in *tiers* down the page.

    Weather   Encounters       Reaction       a tier
    Sleet     2d6=7 bandits    Hostile
    Clear     Nothing          Unsure

    Treasure                                  a table that must wrap has a tier alone

`cut_into_pages` is all that decides which tables go together. `filling` asks it before any die is
rolled, and `pagination` afterwards, so the two agree.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain

from ...sheets.styles.style import Style
from ..fonts.loading import load_fonts
from .cells import cell_widths
from .grid import GridPlanner
from .marks import LEADING, BandSpec, Box, Owner
from .panel import BandSpecs, Layout, folding_planner, framed, grid_room, owner_lines, row_choices

FEWEST_RESULTS = 15  # of each table, before the tables take another page
HEADING_ROWS = 2.5  # the room of a tier's headings and of the gap above them
TIER_GAP = 0.8  # in type sizes

Tiers = tuple[BandSpecs, ...]


def has_tiers(style: Style, spec: BandSpec) -> bool:
    """On cards, booklets and blind sheets, a table is laid out as any dice are."""
    card = style.template.card
    return bool(spec.file_title) and not (spec.kind.is_blind or card.width or card.booklet)


def cut_into_pages(style: Style, lengths: dict[BandSpec, int], owner: Owner) -> list[Tiers]:
    """The fewest pages that hold so many results of each table, in their order."""
    pages: list[Tiers] = []
    for tier in _tiers(style, tuple(lengths)):
        if pages and tiered_layout(style, (*pages[-1], tier), lengths, owner):
            pages[-1] += (tier,)
        else:
            pages.append((tier,))
    return pages


def tiered_layout(
    style: Style, tiers: Tiers, lengths: dict[BandSpec, int], owner: Owner
) -> Layout | None:
    """One page, if they fit on it."""
    rows = tuple(max(lengths[spec] for spec in tier) for tier in tiers)
    return _layout(style, tiers, rows, owner_lines(style, tuple(chain(*tiers)), owner))


def most_results(style: Style, tiers: Tiers, owner: Owner) -> int:
    """As many of each table as leave the type as large as the page's width allows."""
    lines = owner_lines(style, tuple(chain(*tiers)), owner)
    settings = style.template.plain
    best = fewest_results(style)
    roomiest = _layout(style, tiers, (best,) * len(tiers), lines)
    for rows in reversed(row_choices(settings, settings.rows)):
        layout = _layout(style, tiers, (rows,) * len(tiers), lines)
        if roomiest and layout:
            size = roomiest.grids[0].size
            if all(grid.size == size and grid.pitch >= LEADING * size for grid in layout.grids):
                best = max(best, rows)
    return best


def fewest_results(style: Style) -> int:
    return min(FEWEST_RESULTS, style.template.plain.rows)


@lru_cache(maxsize=64)
def _tiers(style: Style, specs: BandSpecs) -> list[BandSpecs]:
    """The fewest that fit across the page, and of those the most even in width."""
    fonts = load_fonts(style.font)
    widths = {spec: cell_widths(spec, fonts, on_strip=False).tight for spec in specs}
    room = grid_room(style, specs, lines=0)

    def cut(widest: float) -> list[BandSpecs]:
        tiers: list[BandSpecs] = [specs[:1]]
        for spec in specs[1:]:
            longer = (*tiers[-1], spec)
            is_narrow = sum(widths[one] for one in longer) <= widest
            if is_narrow and _planner(style, longer, room, folds=1).plan([1] * len(longer), 1):
                tiers[-1] = longer
            else:
                tiers.append((spec,))
        return tiers

    widest = room.width / (style.template.sizes.digits * style.template.sizes.shrink)
    fewest = len(cut(widest))
    while fewest < len(specs) and len(cut(0.95 * widest)) == fewest:
        widest *= 0.95
    return cut(widest)


@lru_cache(maxsize=1024)
def _layout(style: Style, tiers: Tiers, rows: Sequence[int], lines: int) -> Layout | None:
    """Each tier has a slice of the page in proportion to its lines, and all have one type size."""
    specs = tuple(chain(*tiers))
    room = grid_room(style, specs, lines)
    folds = [
        folding_planner(style, tier[0], lines).folds if len(tier) == 1 else 1 for tier in tiers
    ]
    shares = [count * own + HEADING_ROWS for count, own in zip(rows, folds, strict=True)]
    gap = TIER_GAP * style.template.sizes.digits
    height = room.height - gap * (len(tiers) - 1)
    grids = []
    top = room.y
    for tier, count, own_folds, share in zip(tiers, rows, folds, shares, strict=True):
        box = room._replace(y=top, height=height * share / sum(shares))
        grid = _planner(style, tier, box, own_folds).plan([1] * len(tier), count)
        if not grid or count > style.template.plain.rows:
            return None
        grids.append(grid)
        top += box.height + gap
    size = min(grid.size for grid in grids)
    heading_size = min(grid.heading_size for grid in grids)
    grids = [grid._replace(size=size, heading_size=heading_size) for grid in grids]
    return framed(style, specs, lines, *grids)


def _planner(style: Style, tier: BandSpecs, box: Box, folds: int) -> GridPlanner:
    return GridPlanner(style, tier, load_fonts(style.font), box, folds, is_tier=True)
