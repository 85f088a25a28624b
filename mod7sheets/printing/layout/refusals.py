"""Saying why a layout does not fit, and what would."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache
from itertools import product
from math import ceil

from ...dice.notation import parse_dice
from ...errors import InputError
from ...sheets.kind import BLIND, PLAIN
from ...sheets.order import Order, Planned
from ...sheets.sheet import Sheet
from ...sheets.styles.language import built_in_language
from ...sheets.styles.paper import MAX_SIDE_MM, MM, paper_size
from ...sheets.styles.style import Style
from .marks import BandSpec, NoRoom, Owner
from .panel import band_spec, grid_planner, most_that_fit, owner_lines, solo_layout
from .strips import WIDE_NUMBER, Line, line_of, most_lines, sharing_a_line

_NAMES_TRIED = 5


@contextmanager
def room_explained(style: Style, run: Sequence[Order | Planned | Sheet]) -> Iterator[None]:
    """Turn a NoRoom in the block into a message that names the smallest paper that would do.

    The block lays out some sheets in `style`, but that paper must do for the whole `run`.
    """
    try:
        yield
    except NoRoom as why:
        paper = _smallest_paper(style.paper, run)
        if paper and not style.template.file:
            raise InputError(
                f"The paper {style.paper} is too small for the template {style.template.name}; "
                f"the smallest that would do is {paper}.",
                "paper",
            ) from None
        advice = f"paper of at least {paper}" if paper else "another template"
        raise style.template.error(
            f"on {style.paper} paper, {why}; change that, or use {advice}"
        ) from None


def _hardest_owners(run: Sequence[Order | Planned | Sheet]) -> list[Owner]:
    """The longest names, on their first sheet and on one with a number as wide as any."""
    names = {item.person for item in run}
    longest = sorted(names, key=lambda name: (-len("".join(name)), name))[:_NAMES_TRIED]
    last = max(item.count if isinstance(item, Order) else item.printed_number for item in run)
    if any(item.style.is_strips for item in run):
        last = max(last, WIDE_NUMBER)
    return [Owner(name, number) for name in longest for number in (1, max(last, 2))]


def _strip_lines(run: Sequence[Order | Planned | Sheet]) -> set[tuple[Style, Line]]:
    """For each person who has strips, their style and all their dice."""
    own: dict[tuple[Style, object], list[Order | Planned | Sheet]] = defaultdict(list)
    for item in run:
        if item.style.is_strips:
            own[item.style, (item.person, item.gm)].append(item)
    return {(style, line_of(items)) for (style, _), items in own.items()}


def _smallest_paper(paper: str, run: Sequence[Order | Planned | Sheet]) -> str | None:
    """Grow both sides until all fits, then take back what each can spare.

    Each of the three steps is a binary search for the first size, in millimetres, that fits.
    """
    kinds = {(item.style, band_spec(item)) for item in run if not item.style.is_strips}
    lines = _strip_lines(run)
    owners = _hardest_owners(run)

    def fits(width: int, height: int) -> bool:
        try:
            for (style, spec), owner in product(kinds, owners):
                larger = replace(style, paper=f"{width}x{height}mm")
                solo_layout(larger, spec, owner_lines(larger, (spec,), owner))
            for (style, line), owner in product(lines, owners):
                larger = replace(style, paper=f"{width}x{height}mm")
                for indexes in sharing_a_line(larger, line):
                    most_lines(larger, line.part(indexes), owner)
        except NoRoom:
            return False
        return True

    width, height = (ceil(side / MM - 0.01) for side in paper_size(paper))
    widths = range(width, MAX_SIDE_MM + 1)
    heights = range(height, MAX_SIDE_MM + 1)

    def grown(growth: int) -> tuple[int, int]:
        return min(width + growth, MAX_SIDE_MM), min(height + growth, MAX_SIDE_MM)

    growth = bisect_left(range(MAX_SIDE_MM), True, key=lambda n: fits(*grown(n)))
    if growth == MAX_SIDE_MM:
        return None
    most_width, most_height = grown(growth)
    width += bisect_left(widths[: most_width - width], True, key=lambda n: fits(n, most_height))
    height += bisect_left(heights[: most_height - height], True, key=lambda n: fits(width, n))
    return f"{width}x{height}mm"


@lru_cache(maxsize=64)
def check_promised_grid(style: Style, is_blind: bool) -> None:
    """Refuse a user's template that asks for far more columns or rows than could ever fit.

    A grid shrinks silently for wide results, small paper or long names. But one that is too large
    even for single digits on full-size paper is a mistake, which shrinking would only hide.
    """
    if not style.template.file or style.font:
        return
    paper = style.paper if style.paper in ("letter", "legal") else "a4"
    if min(paper_size(style.paper)) > min(paper_size(paper)):
        paper = style.paper
    plain = replace(style, paper=paper, game=None, lang=built_in_language("en"))
    kind = BLIND if is_blind else PLAIN
    planner = grid_planner(plain, (BandSpec(parse_dice("major"), kind),), 0)
    for key, most in most_that_fit(planner)._asdict().items():
        wanted = getattr(planner.settings, key)
        if most and wanted > 1.1 * most + 1:
            raise style.template.error(
                f"{kind.name}.{key} is {wanted}, but only {most} fit on {paper} paper; "
                "lower it, or lower sizes.digits"
            )
