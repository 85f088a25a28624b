"""The commands that start from a file made earlier: regenerate, reprint and verify."""

import os
from pathlib import Path
from typing import Any

import click

from ..errors import InputError
from ..figures import counted
from ..saving.destination import Destination
from ..saving.formats import Format, format_of, single_format
from ..sheets.record import MANIFEST
from ..sources import Source
from . import options
from .console import save
from .options import typed

MAX_DIFFERENCES_SHOWN = 50
FOUND_A_DIFFERENCE = 1

_file = click.argument("file", type=options.FILE)
_output = options.output("a .pdf or a .txt, or for a pack a folder or a .zip")


@click.command()
@_file
@options.source
@options.printing
@_output
def regenerate(
    file: Path, source: Source, printing: dict[str, Any], destination: Destination
) -> None:
    """Make the same sheets again, with new rolls.

    FILE is a PDF, a manifest, a pack folder or a pack zip. The holders, dice, counts and layout
    stay the same, and so does FILE.

    \b
    Examples:
      mod7sheets regenerate table -o next-week
      mod7sheets regenerate ann.pdf --source secrets
    """
    from ..jobs import again
    from ..jobs.output import Output
    from ..reading.load import load_record, open_path

    record = load_record(open_path(file))
    _protect_input(file, destination)
    output = Output(_format(destination, bool(record.files)), approve=destination.check)
    save(again.regenerate(record, source, printing, output), destination)


@click.command()
@_file
@click.option(
    "--only",
    multiple=True,
    type=typed,
    metavar="ID_OR_NAME",
    help="Just this sheet, or this holder's sheets. Can be given many times.",
)
@options.printing
@_output
def reprint(
    file: Path, only: tuple[str, ...], printing: dict[str, Any], destination: Destination
) -> None:
    """Print the same rolls again, in any layout.

    FILE is a PDF, a manifest, a pack folder or a pack zip.

    \b
    Examples:
      mod7sheets reprint table --only Ann --template large-print
      mod7sheets reprint ann.pdf -o ann.txt
    """
    from ..jobs import again
    from ..jobs.output import Output
    from ..reading.load import load_record, open_path

    record = load_record(open_path(file))
    if only:
        _protect_input(file, destination)
    is_pack = bool(record.files and (destination.path or not only))
    output = Output(_format(destination, is_pack), approve=destination.check)
    save(again.reprint(record, only, printing, output), destination)


def _format(destination: Destination, from_pack: bool) -> Format:
    """A pack gives a pack again, and all else one file, unless the name after -o says otherwise."""
    if destination.path is None:
        return Format.FOLDER if from_pack else Format.PDF
    form = format_of(destination.path)
    return form if from_pack or form is Format.ZIP else single_format(destination.path)


def _protect_input(file: Path, destination: Destination) -> None:
    """Rolls that are not in the output must not be lost to it, not even with --force."""
    whole = file.parent if file.name == MANIFEST else file
    if destination.path and os.path.realpath(destination.path) == os.path.realpath(whole):
        raise InputError(
            f"{destination.path} would lose the rolls that it has; choose a new name.", "path"
        )


@click.command()
@_file
@click.option("--manifest", type=options.FILE, metavar="FILE", help="The maker's copy.")
@click.option("--seed", type=typed, metavar="TEXT", help="The seed that the maker used.")
def verify(file: Path, manifest: Path | None, seed: str | None) -> None:
    """Check that the printed numbers are unchanged.

    FILE is a PDF, a manifest, a pack folder or a pack zip. By itself, a file can only agree with
    itself. The maker's manifest or seed shows that it is the one that was handed out.

    \b
    Examples:
      mod7sheets verify table
      mod7sheets verify Ann.pdf --manifest table/manifest.json
    """
    from ..api import verify_file

    verdict = verify_file(file, manifest=manifest, seed=seed)
    checked = f"{counted(verdict.sheets, 'sheet')} on {counted(verdict.pages, 'page')}"
    if not verdict.pages:
        checked = f"the records of {counted(verdict.sheets, 'sheet')} (a manifest has no pages)"
    if verdict:
        others = ["the manifest"] * bool(manifest) + ["the seed"] * (seed is not None)
        click.echo(f"OK: {checked}. Everything agrees with {' and '.join(others) or 'the record'}.")
        if not others:
            click.echo("To check that this is the maker's own file, add --manifest or --seed.")
        return
    for difference in verdict.differences[:MAX_DIFFERENCES_SHOWN]:
        click.echo(str(difference))
    if more := len(verdict.differences[MAX_DIFFERENCES_SHOWN:]):
        click.echo(f"... and {more:,} more.")
    click.echo(f"Found {counted(len(verdict.differences), 'difference')} in {checked}.")
    raise click.exceptions.Exit(FOUND_A_DIFFERENCE)
