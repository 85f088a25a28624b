"""The commands that deal sheets for people, and change a pack: sheet, pack, add and remove.

The jobs are imported inside the commands. They load ReportLab, which would slow `--help` and
`odds`. The job `add` loads pypdfium2 too, which would slow one sheet.
"""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import click

from ...dice.notation import parse_dice_arguments
from ...errors import Doubt, Doubts, InputError, WayOut
from ...jobs.pack_request import PackRequest, plan_pack, plan_single_file
from ...jobs.people_input import PeopleInput
from ...random_tables import Notes
from ...saving.destination import Destination, open_for_update
from ...saving.formats import pack_format, single_format
from ...sheets.order import Order
from ...sheets.styles.game import built_in_name, describe_game_names
from ...sheets.styles.style import FontFiles, Style
from ...sources import Source
from .. import options
from ..console import report, save, say
from ..help import GroupedCommand
from ..options import OptionValues, decode_argument

if TYPE_CHECKING:
    from ...jobs.output import Result


@click.command(cls=GroupedCommand, everyday=["--game", "--name", "--count", "--template", "-o"])
@click.argument("dice", nargs=-1, type=decode_argument)
@click.option(
    "--name",
    default="",
    type=decode_argument,
    metavar="TEXT",
    help="The name to print on the sheets.",
)
@options.also
@options.random_tables
@options.style("game", "together", "template", "lang", "frequencies", "paper", "font")
@options.amounts
@options.source
@options.output("a .pdf, a .txt for plain text, or an .html for a screen")
def sheet(
    dice: tuple[str, ...],
    name: str,
    also: tuple[str, ...],
    notes: Notes,
    amounts: OptionValues,
    source: Source,
    style: OptionValues,
    destination: Destination,
) -> None:
    """Make one file of dice sheets.

    DICE are the rolls that you want, such as d20 or 2d6+1. With no DICE and no game, you get the
    two rolls of D6 MOD7: a page of major rolls and a page of minor ones.

    \b
    Examples:
      mod7sheets sheet --game polyhedral --template booklet
      mod7sheets sheet d20 "8d6 [Fireball]" --together --name Ann -o ann.pdf
      mod7sheets sheet --game dnd --random-table road.txt
    """
    from ...jobs import make
    from ...jobs.output import Output

    request = _request(PeopleInput(), name, style, amounts, notes, dice=dice, also=also)
    output = Output(single_format(destination.path), approve=destination.check)
    result = make.make_planned(plan_single_file(request), source, output)
    save(_with_game_named(result, style.get("game")), destination)


@click.command(
    cls=GroupedCommand,
    everyday=["--game", "--player", "--gm", "--template", "-o"],
    epilog="A pack has print-all.pdf for you to print, a PDF to send to each person, and "
    "manifest.json, a list of everyone's rolls that you keep to yourself. With no game and no "
    "dice, players get D6 MOD7's major rolls, and game masters its minor ones.",
)
@options.people
@options.repeated(
    "--dice", "DICE", "A roll that everyone gets, such as d20. Use it once for each kind of roll."
)
@options.repeated("--gm-dice", "DICE", "A roll that game masters get instead.")
@options.also
@options.random_tables
@options.style("game", "together", "template", "lang", "frequencies", "paper", "font")
@options.amounts
@click.option(
    "--duplex", is_flag=True, help="For two-sided printing: no two people share a sheet of paper."
)
@options.source
@options.output("a folder or a .zip")
def pack(
    people: PeopleInput,
    dice: tuple[str, ...],
    gm_dice: tuple[str, ...],
    also: tuple[str, ...],
    notes: Notes,
    amounts: OptionValues,
    duplex: bool,
    source: Source,
    style: OptionValues,
    destination: Destination,
) -> None:
    """Make sheets for a table or a convention.

    Name each person, or give a ROSTER: a sign-up sheet or a list of names.

    \b
    Examples:
      mod7sheets pack --game mod7 --player Ann --player Bo --gm Cy -o table
      mod7sheets pack signups.xlsx --game polyhedral -o convention.zip
    """
    from ...jobs import make
    from ...jobs.output import Output

    request = _request(people, "", style, amounts, notes, dice=dice, gm_dice=gm_dice, also=also)
    output = Output(pack_format(destination.path), duplex, destination.check)
    result = make.make_planned(plan_pack(request), source, output)
    save(_with_game_named(result, style.get("game")), destination)


@click.command(
    cls=GroupedCommand,
    everyday=["--player", "--gm", "--template", "--random-table"],
    epilog="A change of --game, --gm, --template or --lang holds from now on. With --also or "
    "--random-table, people get one page with just the new roll, and from then on it is on all "
    "their pages. If you name nobody, that is for the whole pack. A random table goes to the game "
    "masters, unless you name only players.",
)
@click.argument("pack", type=options.FILE)
@options.people
@click.option(
    "--group",
    default="",
    type=decode_argument,
    metavar="NAME",
    help='The table of those who are named with --player and --gm, such as "Table 4".',
)
@click.option(
    "--new-only", is_flag=True, help="Skip everyone who is already in the pack, or has left it."
)
@click.option(
    "--everyone",
    is_flag=True,
    help="Deal to everyone on the sign-up sheet. Without this, only its new people get sheets.",
)
@options.repeated(
    "--dice",
    "DICE",
    "Only these dice, for someone who has run out of them. Use it once for each kind.",
)
@click.option("--count", type=int, metavar="N", help="How many sheets of each kind, this once.")
@options.also
@options.random_tables
@options.style("game", "template", "lang")
@options.font
@options.source
def add(
    pack: Path,
    people: PeopleInput,
    group: str,
    new_only: bool,
    everyone: bool,
    dice: tuple[str, ...],
    count: int | None,
    also: tuple[str, ...],
    notes: Notes,
    style: OptionValues,
    font: FontFiles,
    source: Source,
) -> None:
    """Add sheets to a pack, or change what someone gets.

    PACK is the pack's folder or zip. A newcomer gets the same dice as the rest of their table, and
    someone who is in the pack gets their next page. From a ROSTER, which is your sign-up sheet
    exported again, only the new people get sheets.

    \b
    Examples:
      mod7sheets add table --player Di --player Ann
      mod7sheets add table --player Ann --template large-print
      mod7sheets add table --random-table road.txt
    """
    from ...jobs.output import Output
    from ...jobs.packs.add import AddRequest, add
    from ...jobs.packs.new_orders import parse_add_options

    if new_only and everyone:
        raise InputError("--new-only and --everyone are opposites; give only one of them.")
    add_options = parse_add_options(style, dice, also, notes.rolls, count)
    skips_known_people = new_only if new_only or everyone else None
    request = AddRequest(replace(people, group=group), add_options, skips_known_people, font)
    with open_for_update(pack) as target:
        result = add(target.pack, request, source, Output(approve=target.check))
        result = replace(result, summary=[*notes.summary, *result.summary])
        report(_with_game_named(result, style.get("game")), "Added to", target.write(result.files))


@click.command()
@click.argument("pack", type=options.FILE)
@click.argument("names", nargs=-1, type=decode_argument, metavar="[NAME]...")
@options.repeated(
    "--roll",
    "TITLE",
    "In place of names: a random table, or extra dice, that nobody is to get from now on. Use it "
    "once for each.",
)
@options.font
def remove(pack: Path, names: tuple[str, ...], roll: tuple[str, ...], font: FontFiles) -> None:
    """Take people, a random table or extra dice out of a pack.

    Those who have left drop out of print-all.pdf, of reprints and of new rolls. Nothing is deleted,
    and their old sheets still verify. To correct a name, remove it and add the right one.

    \b
    Examples:
      mod7sheets remove table Bo
      mod7sheets remove table --roll "The Old Road"
    """
    from ...jobs.packs.remove import remove

    with open_for_update(pack) as target:
        result = remove(target.pack, names, roll, font)
        target.write(result.files, result.obsolete)
    say("\n".join(result.summary))


def _with_game_named(result: "Result", typed: str | None) -> "Result":
    """Return the result with a first line on which game was meant, if the name leaves doubt."""
    lines = describe_game_names([typed]) if typed else []
    return replace(result, summary=[*lines, *result.summary])


def _request(
    people: PeopleInput,
    name: str,
    style: OptionValues,
    amounts: OptionValues,
    notes: Notes,
    **typed_dice: tuple[str, ...],
) -> PackRequest:
    """Turn what was typed for `sheet` or `pack` into a request, or refuse it with all its doubts.

    `typed_dice` has the words for each of PackRequest's lists of dice, such as `gm_dice`.
    """
    doubts = Doubts()
    # A roster can ask for blind sheets by itself.
    if "cells" in amounts and not (amounts["blind"] or people.roster):
        doubts.append(Doubt("--cells is for blind sheets; add --blind, or leave it out."))
    with doubts.gathering():
        base_order = Order(holder=name, style=Style(**style), **amounts)
    dice = {}
    for field, arguments in typed_dice.items():
        with doubts.gathering():
            dice[field] = parse_dice_arguments(arguments)
    # Words that are no dice, in any reading, may be the name of a game: `sheet dnd`.
    are_no_dice = "dice" not in dice and not any(doubt.ways_out for doubt in doubts)
    if are_no_dice and (game := built_in_name(" ".join(typed_dice["dice"]))):
        raise InputError(
            "That is a game, and not its dice; in its place, name it as the game.",
            "game",
            [WayOut("game", (game,))],
        )
    with doubts.gathering():
        people.typed_names()
    doubts.refuse_if_any()
    return PackRequest(base_order, people, notes=notes, **dice)
