"""The commands that make new things: sheet, pack, card and serve."""

from pathlib import Path
from typing import Any

import click

from .. import limits
from ..dice.notation import parse_dice_arguments
from ..errors import InputError
from ..inputs import read_file
from ..saving.destination import Destination
from ..saving.formats import Format, pack_format, single_format
from ..sheets.order import Order
from ..sheets.style import Style
from ..sheets.template import load_template
from ..sources import Source
from . import options
from .console import save
from .options import typed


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
    printing: dict[str, Any],
    destination: Destination,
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
    from ..jobs.make import make
    from ..jobs.output import Output

    style = Style(**printing)
    wanted = parse_dice_arguments(dice or ["major", "minor"])
    orders = [Order(one, holder=name, style=style, **amounts) for one in wanted]
    output = Output(single_format(destination.path), approve=destination.check)
    save(make(orders, source, output), destination)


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
    printing: dict[str, Any],
    destination: Destination,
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
    from ..jobs import make
    from ..jobs.output import Output
    from ..jobs.table import Table

    if not all(map(str.strip, player + gm)):
        raise InputError("A name after --player or --gm is empty; fill it in, or leave it out.")
    if roster and (player or gm) and str(roster).isalpha() and not roster.exists():
        raise InputError(
            f"There is no roster {roster}; if that is a name, give each person a --player, "
            'and put quotes round a name with a space: --player "Mary Jane".'
        )
    table = Table(
        Order(style=Style(**printing), **amounts),
        player,
        gm,
        parse_dice_arguments(dice),
        read_file(roster, limits.ROSTER_BYTES) if roster else None,
        lambda name: load_template(name, roster.parent if roster else Path()),
    )
    output = Output(pack_format(destination.path), duplex, destination.check)
    save(make.pack(table, source, output), destination)


@click.command()
@options.card_printing
@options.output("a .pdf, or a .txt for plain text")
def card(printing: dict[str, Any], destination: Destination) -> None:
    """Make a one-page reference to the D6 MOD7 rules.

    \b
    Example:
      mod7sheets card --paper letter -o rules.pdf
    """
    from ..printing.reference import CARD_FILE, render_card, render_card_text

    form = single_format(destination.path)
    content = render_card_text() if form is Format.TEXT else render_card(Style(**printing))
    click.echo(f"Wrote {destination.write(form, CARD_FILE, {CARD_FILE: content}).absolute()}.")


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
