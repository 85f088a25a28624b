"""The jobs that start from earlier sheets: the same rolls again, or new ones."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from .. import feedback
from ..saving.filenames import safe_stem
from ..sheets.deal import rolls_from_seed
from ..sheets.record import Record
from ..sheets.sheet import Sheet, select_sheets
from ..sources import Source
from .make import make
from .output import Output, Result, render


def reprint(
    record: Record, only: Sequence[str], changes: Mapping[str, Any], output: Output
) -> Result:
    """Print the same rolls. `changes` are arguments of Style, and `only` holders or IDs."""
    with feedback.collecting() as warnings:
        sheets = _restyled(select_sheets(record.sheets, only) if only else record.sheets, changes)
        # A reprint has the IDs of the original, so its default name needs the layout as well.
        layout = safe_stem(f"{sheets[0].style.template.name} {sheets[0].style.paper}")
        result = render(sheets, replace(output, duplex=record.duplex), f"-{layout}")
        return replace(result, warnings=warnings)


def regenerate(
    record: Record, source: Source, changes: Mapping[str, Any], output: Output
) -> Result:
    """Deal new rolls for the same holders, dice, counts and layout."""
    with feedback.collecting() as warnings:
        orders = [sheet.order for sheet in _restyled(record.sheets, changes)]
        result = make(orders, source, replace(output, duplex=record.duplex))
        old = record.sheets[0]
        same_seed = source.seed is not None and rolls_from_seed(old, source.seed) == old.rolls
        if same_seed or (source.file and result.sheets[0].rolls == old.rolls):
            message = f"This {source.name} made the old sheets too, so rolls repeat; use another."
            feedback.warn("seed", message)
        return replace(result, warnings=warnings)


def _restyled(sheets: Sequence[Sheet], changes: Mapping[str, Any]) -> list[Sheet]:
    restyle = cache(lambda style: replace(style, **changes))
    return [replace(sheet, style=restyle(sheet.style)) for sheet in sheets]
