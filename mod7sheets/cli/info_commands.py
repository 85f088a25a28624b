"""The commands that answer a question and write no file: odds and quota."""

import click

from ..dice.notation import parse_dice_arguments
from ..figures import counted
from ..sheets.order import Order
from ..sources import Source, open_supply
from . import options


@click.command()
@click.argument("dice", nargs=-1)
@click.option("--bonus", type=int, metavar="N", help="Attribute + skill, added to the roll.")
@click.option("--tn", metavar="N", help="The target number, or its name, such as tricky.")
def odds(dice: tuple[str, ...], bonus: int | None, tn: str | None) -> None:
    """Show the exact odds of any dice.

    With no DICE, it sets major beside minor.

    \b
    Examples:
      mod7sheets odds
      mod7sheets odds 4d6kh3
      mod7sheets odds major --bonus 6 --tn tricky
    """
    from ..rules.odds import edge_table, odds_table, success_lines
    from ..rules.tables import parse_target

    wanted = parse_dice_arguments(dice or ["major", "minor"])
    if bonus is None and tn is None:
        click.echo("\n\n".join(map(odds_table, wanted)) if dice else edge_table())
    else:
        target = None if tn is None else parse_target(tn)
        click.echo("\n".join(success_lines(one, bonus or 0, target) for one in wanted))


@click.command()
@options.timeout
def quota(timeout: float) -> None:
    """Ask random.org how much it will still give. Asking costs nothing.

    \b
    Example:
      mod7sheets quota
    """
    from ..sheets.deal import sheets_within

    supply = open_supply(Source("random.org", timeout=timeout))
    bits = supply.quota() or 0
    order = Order("major")
    sheets = counted(sheets_within(bits, order), "major sheet")
    click.echo(f"{supply.name}: {bits:,} bits left, enough for {sheets} of {order.length:,} rolls.")
