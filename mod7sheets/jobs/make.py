"""The job that makes new sheets, as one file or as a pack."""

from collections.abc import Sequence
from dataclasses import replace

from .. import feedback
from ..printing.layout.filling import with_lengths
from ..sheets.deal import deal
from ..sheets.order import Order
from ..sheets.sheet import plan_sheets
from ..sources import Source
from ..sources.supply import Transport
from .output import Output, Result, render
from .pack_request import PackPlan

SHORTEST_SAFE_SEED = 20  # characters: about four unrelated words


def make(
    orders: Sequence[Order], source: Source, output: Output, transport: Transport | None = None
) -> Result:
    """Roll the sheets for some orders, and print them.

    All that can be checked is checked first, so that a refusal spends none of random.org's quota.
    """
    wanted = plan_sheets(with_lengths(orders))
    pages = output.check(wanted)
    warn_of_weak_seed(source, is_shared=output.format.is_pack)
    sheets = deal(wanted, source, transport)
    del wanted  # Drawing a long run needs the memory.
    return render(sheets, output, pages)


def make_planned(
    plan: PackPlan, source: Source, output: Output, transport: Transport | None = None
) -> Result:
    """Roll and print the orders of a plan, and return the result with the plan's summary."""
    result = make(plan.orders, source, replace(output, members=plan.members), transport)
    return replace(result, summary=plan.summary)


def warn_of_weak_seed(source: Source, is_shared: bool) -> None:
    """Warn of a seed with a space at an end, or of a short one for sheets that are shared out."""
    if source.seed and source.seed != source.seed.strip():
        feedback.warn(
            "seed",
            "The seed begins or ends with a space, which changes the rolls; write that down too.",
        )
    if source.seed and is_shared and len(source.seed.strip()) < SHORTEST_SAFE_SEED:
        feedback.warn(
            "seed",
            "The seed is short enough to guess from one sheet, and it gives everyone's rolls; "
            "use six or more unrelated words.",
        )
