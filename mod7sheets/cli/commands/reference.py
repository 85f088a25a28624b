"""The commands that deal nothing: games, odds, card and quota."""

import click

from ...dice.notation import how_read, parse_dice_arguments
from ...errors import InputError
from ...figures import counted
from ...random_tables import Notes
from ...rules.mod7 import parse_target
from ...rules.odds import chances, major_and_minor_text, odds_text, success_lines
from ...saving.destination import Destination
from ...saving.formats import Format, single_format
from ...sheets.deal import sheets_within
from ...sheets.order import Order
from ...sheets.styles.game import game_file, listed_games
from ...sheets.styles.style import Style
from ...sources import Source, open_supply
from .. import options
from ..console import bar_character, say


@click.command()
@click.argument("name", nargs=-1, type=options.decode_argument)
def games(name: tuple[str, ...]) -> None:
    """List the games that --game knows.

    With a NAME, it prints that game's file, for you to copy and change.

    \b
    Examples:
      mod7sheets games
      mod7sheets games dnd > my-game.toml
    """
    if name:
        # As bytes, since a file that the output is sent to must be UTF-8 on every system.
        click.echo(game_file(" ".join(name)).text.encode(), nl=False)
        return
    files = listed_games()
    width = max(len(file.name) for file in files)
    say("\n".join(f"{file.name:{width}}  {file.title}" for file in files))


@click.command()
@click.argument("dice", nargs=-1, type=options.decode_argument)
@click.option(
    "--bonus",
    type=int,
    metavar="N",
    help="A number to add to the roll, such as attribute plus skill.",
)
@click.option("--tn", metavar="N", help="The target number, or its name, such as tricky.")
@options.random_tables
def odds(dice: tuple[str, ...], bonus: int | None, tn: str | None, notes: Notes) -> None:
    """Show the exact odds of any dice.

    With no DICE, it compares the major and minor rolls of D6 MOD7.

    \b
    Examples:
      mod7sheets odds
      mod7sheets odds 4d6kh3
      mod7sheets odds major --bonus 6 --tn tricky
    """
    bar = bar_character()
    if notes.tables:
        if dice or bonus is not None or tn is not None:
            raise InputError("A random table's odds are shown by themselves; leave out the rest.")
        tables = [f"{one.summary}\n\n{chances(one.roll.dice, bar)}" for one in notes.tables]
        say("\n\n".join([*tables, *notes.lines_on_left_out]))
        return
    wanted = [one.dice for one in parse_dice_arguments(dice or ["major", "minor"])]
    for line in how_read(wanted):
        say(line)
    if bonus is None and tn is None:
        say(
            "\n\n".join(odds_text(one, bar) for one in wanted)
            if dice
            else major_and_minor_text(bar)
        )
    else:
        target = None if tn is None else parse_target(tn)
        say("\n".join(success_lines(one, bonus or 0, target) for one in wanted))


@click.command()
@options.style("paper", "font")
@options.output("a .pdf, or a .txt for plain text")
def card(style: options.OptionValues, destination: Destination) -> None:
    """Make a one-page reference to the D6 MOD7 rules.

    \b
    Example:
      mod7sheets card --paper letter -o rules.pdf
    """
    # Not at the top: this loads ReportLab, which would slow `--help` and `odds`.
    from ...printing.pdf.rules_card import CARD_FILE, render_card, render_card_text

    file_format = single_format(destination.path)
    if file_format is Format.SCREEN:
        raise InputError("The rules card cannot be an .html file; end the name in .pdf or .txt.")
    content = render_card_text() if file_format is Format.TEXT else render_card(Style(**style))
    path = destination.write(file_format, CARD_FILE, {CARD_FILE: content})
    say(f"Wrote {path.absolute()}.")


@click.command()
@options.timeout
def quota(timeout: float) -> None:
    """Ask random.org how many more sheets it will roll for you.

    random.org gives everyone a free allowance, which it counts in bits and tops up each day.
    Asking uses none of it.

    \b
    Example:
      mod7sheets quota
    """
    supply = open_supply(Source("random.org", timeout=timeout))
    bits = supply.quota() or 0
    order = Order("major")
    sheets = counted(sheets_within(bits, order), "major sheet")
    say(f"{supply.name}: {bits:,} bits left, enough for {sheets} of {order.length:,} rolls.")
