"""The jobs that start from nothing: sheets for some orders, and a pack for a table."""

from collections.abc import Sequence
from dataclasses import replace

from .. import feedback
from ..sheets.deal import deal
from ..sheets.order import Order, check_run
from ..sources import Source
from .output import Output, Result, render
from .table import Table


def make(orders: Sequence[Order], source: Source, output: Output) -> Result:
    """Roll and print. All that can be checked is checked before any quota is spent."""
    with feedback.collecting() as warnings:
        check_run(orders)
        output.check(orders)
        return replace(render(deal(orders, source), output), warnings=warnings)


def pack(table: Table, source: Source, output: Output) -> Result:
    """Make the sheets of everyone at a table."""
    with feedback.collecting() as warnings:
        return replace(make(table.orders(), source, output), warnings=warnings)
