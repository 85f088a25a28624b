"""Saying why a layout does not fit."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache

from ...dice.notation import parse_dice
from ...errors import InputError
from ...sheets.kind import PLAIN, blind_kind
from ...sheets.styles.language import built_in_language
from ...sheets.styles.paper import paper_size
from ...sheets.styles.style import Style
from .marks import BandSpec, NoRoom
from .panel import grid_planner, most_that_fit


@contextmanager
def room_explained(style: Style) -> Iterator[None]:
    """Turn a NoRoom into a refusal. Only the author of a template can change its keys."""
    try:
        yield
    except NoRoom as why:
        if style.template.file:
            problem = f"on {style.paper} paper, {why}; change that, or use larger paper"
            raise style.template.error(problem) from None
        raise InputError(
            f"The paper {style.paper} is too small for these sheets in the template "
            f"{style.template.name}; use larger paper, or another template.",
            "paper",
        ) from None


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
    major = parse_dice("major")
    kind = blind_kind(major) if is_blind else PLAIN
    planner = grid_planner(plain, (BandSpec(major, kind),), 0)
    for key, most in most_that_fit(planner)._asdict().items():
        wanted = getattr(planner.settings, key)
        if most and wanted > 1.1 * most + 1:
            raise style.template.error(
                f"{kind.name}.{key} is {wanted}, but only {most} fit on {paper} paper; "
                "lower it, or lower sizes.digits"
            )
