"""The commands that make new things: sheet, pack, card and serve."""

from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ..notation import parse_dice_arguments
from ..order import Order
from ..sources import Source
from . import options
from .options import Output, Printing, typed


@click.command()
@click.argument("dice", nargs=-1)
@click.option("--name", default="", type=typed, metavar="TEXT", help="Whose sheets these are.")
@options.amounts
@options.source
@options.printing
@options.output("a .pdf, or a .txt for plain text")
def sheet(
    dice: tuple[str, ...],
    name: str,
    amounts: dict[str, Any],
    source: Source,
    printing: Printing,
    output: Output,
) -> None:
    """Make one PDF of dice sheets.

    With no DICE, it has a major sheet and then a minor one.

    \b
    Examples:
      mod7sheets sheet
      mod7sheets sheet major d6 --name Ann --count 2 -o ann.pdf
      mod7sheets sheet d20 --blind --paper letter
      mod7sheets sheet 4d6kh3 --rolls 60 --seed "a long phrase" -o stats.txt
    """
    from .delivery import Delivery

    style = printing.style()
    wanted = parse_dice_arguments(dice or ["major", "minor"])
    orders = [Order(one, holder=name, style=style, **amounts) for one in wanted]
    delivery = Delivery(output)
    delivery.save(delivery.deal(orders, source))


@click.command()
@click.argument("roster", type=options.FILE, required=False)
@click.option("--player", multiple=True, type=typed, metavar="NAME", help="Gets major sheets.")
@click.option("--gm", multiple=True, type=typed, metavar="NAME", help="Gets minor sheets.")
@click.option("--dice", multiple=True, metavar="DICE", help="What everyone gets instead.")
@options.amounts
@click.option("--duplex", is_flag=True, help="For two-sided printing: no two holders share a leaf.")
@options.source
@options.printing
@options.output("a folder or a .zip")
def pack(
    roster: Path | None,
    player: tuple[str, ...],
    gm: tuple[str, ...],
    dice: tuple[str, ...],
    amounts: dict[str, Any],
    duplex: bool,
    source: Source,
    printing: Printing,
    output: Output,
) -> None:
    """Make sheets for a table or a convention.

    A pack has a PDF for each holder, print-all.pdf, and manifest.json to verify against.
    ROSTER is a list of names, or a CSV with a name column and optional dice, count and template
    columns. --player, --gm and --dice can each be given many times.

    \b
    Examples:
      mod7sheets pack --player Ann --player Bo --gm Cy -o table
      mod7sheets pack signups.csv --dice major --dice d6 --duplex -o con.zip
    """
    from ..roster import read_roster
    from .delivery import Delivery

    if not all(map(str.strip, player + gm)):
        raise InputError("A name after --player or --gm is empty; fill it in, or leave it out.")
    if roster and (player or gm) and str(roster).isalpha() and not roster.exists():
        raise InputError(
            f"There is no roster {roster}; if that is a name, give each person a --player, "
            'and put quotes round a name with a space: --player "Mary Jane".'
        )
    style = printing.style()

    def unless_told(*usual: str) -> list[Order]:
        return [Order(one, style=style, **amounts) for one in parse_dice_arguments(dice or usual)]

    orders = read_roster(roster, unless_told("major")) if roster else []
    for names, usual in (player, "major"), (gm, "minor"):
        orders += [replace(order, holder=name) for name in names for order in unless_told(usual)]
    delivery = Delivery(output, as_pack=True, duplex=duplex)
    delivery.save(delivery.deal(orders or unless_told("major", "minor"), source))


@click.command()
@options.card_printing
@options.output("a .pdf, or a .txt for plain text")
def card(printing: Printing, output: Output) -> None:
    """Make a one-page reference to the D6 MOD7 rules.

    \b
    Example:
      mod7sheets card --paper letter -o rules.pdf
    """
    from ..save import save_card

    click.echo(f"Wrote {save_card(printing.style(), output.path, output.force).absolute()}.")


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8707,
    metavar="N",
    help="The port to listen on (default 8707; 0 picks a free one).",
)
def serve(port: int) -> None:
    """Make sheets on a web page, for this computer only.

    \b
    Example:
      mod7sheets serve
    """
    try:
        from ..web.server import serve
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in ("flask", "waitress"):
            raise
        raise InputError(
            'The web page needs the extra "web"; in the project\'s folder, run the pip that you '
            'installed with again: pip install ".[web]"'
        ) from None
    serve(port, lambda url: click.echo(f"Open {url} in your browser. Press Ctrl-C here to stop."))
