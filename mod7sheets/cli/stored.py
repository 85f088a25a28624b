"""The commands that start from a file made earlier: regenerate, reprint and verify."""

import os
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import click

from .. import feedback
from ..deal import rolls_from_seed
from ..errors import InputError
from ..figures import counted
from ..record import MANIFEST
from ..sheet import Sheet, select_sheets
from ..sources import Source
from . import options
from .options import Output, Printing, typed

MOST_DIFFERENCES_SHOWN = 50
FOUND_A_DIFFERENCE = 1

_file = click.argument("file", type=options.FILE)
_output = options.output("a .pdf or a .txt, or for a pack a folder or a .zip")


@click.command()
@_file
@options.source
@options.printing
@_output
def regenerate(file: Path, source: Source, printing: Printing, output: Output) -> None:
    """Make the same sheets again, with new rolls.

    FILE is a PDF, a manifest, a pack folder or a pack zip. The holders, dice, counts and layout
    stay the same, and so does FILE.

    \b
    Examples:
      mod7sheets regenerate table -o next-week
      mod7sheets regenerate ann.pdf --source secrets
    """
    from ..reading.load import load_record
    from .delivery import Delivery

    record = load_record(file)
    _spare(file, output)
    delivery = Delivery.like(record, output)
    orders = [sheet.order for sheet in _with_options(record.sheets, printing)]
    sheets = delivery.deal(orders, source)
    old = record.sheets[0]
    same_seed = source.seed is not None and rolls_from_seed(old, source.seed) == old.rolls
    if same_seed or (source.file and sheets[0].rolls == old.rolls):
        feedback.warn(f"This {source.name} made {file} too, so rolls repeat; use another.")
    delivery.save(sheets)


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
def reprint(file: Path, only: tuple[str, ...], printing: Printing, output: Output) -> None:
    """Print the same rolls again, in any layout.

    FILE is a PDF, a manifest, a pack folder or a pack zip.

    \b
    Examples:
      mod7sheets reprint table --only Ann --template large-print
      mod7sheets reprint ann.pdf -o ann.txt
    """
    from ..reading.load import load_record
    from .delivery import Delivery

    record = load_record(file)
    sheets = _with_options(select_sheets(record.sheets, only) if only else record.sheets, printing)
    if only:
        _spare(file, output)
    Delivery.like(record, output, whole=not only).for_reprint(sheets).save(sheets)


def _spare(file: Path, output: Output) -> None:
    """Rolls that are not in the output must not be lost to it, not even with --force."""
    whole = file.parent if file.name == MANIFEST else file
    if output.path and os.path.realpath(output.path) == os.path.realpath(whole):
        raise InputError(
            f"{output.path} would lose the rolls that it has; choose a new name with -o."
        )


def _with_options(sheets: Sequence[Sheet], printing: Printing) -> list[Sheet]:
    over = cache(printing.over)
    return [replace(sheet, style=over(sheet.style)) for sheet in sheets]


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
    from ..verify import verify_file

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
    for difference in verdict.differences[:MOST_DIFFERENCES_SHOWN]:
        click.echo(str(difference))
    if more := len(verdict.differences[MOST_DIFFERENCES_SHOWN:]):
        click.echo(f"... and {more:,} more.")
    click.echo(f"Found {counted(len(verdict.differences), 'difference')} in {checked}.")
    raise click.exceptions.Exit(FOUND_A_DIFFERENCE)
