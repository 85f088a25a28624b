"""The command verify."""

from pathlib import Path

import click

from ...errors import InputError
from .. import options
from ..console import say

FOUND_A_DIFFERENCE = 1


@click.command()
@click.argument("file", type=options.FILE)
@click.option(
    "--manifest",
    type=options.FILE,
    metavar="FILE",
    help="Compare with the copy that you kept: the pack, its manifest.json, or a PDF.",
)
@click.option(
    "--seed",
    type=options.decode_argument,
    metavar="TEXT",
    help="Compare with the rolls that this seed phrase gives.",
)
@click.option(
    "--picture",
    type=options.FILE,
    metavar="FILE.pdf",
    help="Save the checked pages here, with what was added or lost in colour.",
)
@click.option("--force", is_flag=True, help="Replace a picture that is already there.")
def verify(
    file: Path, manifest: Path | None, seed: str | None, picture: Path | None, force: bool
) -> None:
    """Check that nobody has changed the rolls in a file.

    FILE is a PDF, a pack's folder or zip, or a pack's manifest.json (its list of everyone's
    rolls). Alone, it is checked only against the record stored inside it. To be sure that it is
    the file you handed out, add --manifest or --seed.

    \b
    Examples:
      mod7sheets verify table
      mod7sheets verify Ann.pdf --manifest table --picture look.pdf
    """
    # Not at the top: this loads ReportLab and pypdfium2, which would slow `--help` and `odds`.
    from ...api import verify_file
    from ...jobs.verify import describe
    from ...reading.overlay import LEGEND

    try:
        verdict = verify_file(file, manifest=manifest, seed=seed, picture=picture, force=force)
    except InputError as error:
        # These errors would name -o, but the only file that this command writes is the picture.
        if error.field == "path":
            raise InputError(str(error), "picture_path") from None
        if error.field == "force":
            raise InputError(str(error), "picture_force") from None
        raise
    outcome, details = describe(
        verdict,
        has_copy=manifest is not None,
        has_seed=seed is not None,
        how_to_compare="add --manifest with the pack or PDF that you kept, or --seed",
    )
    if picture and verdict.pictures:
        details.append(f"Wrote {picture.absolute()}: {LEGEND}.")
    elif verdict.shown and verdict.pages and not picture:
        details.append("To see what was added or lost, add --picture FILE.pdf.")
    if verdict.differences:
        # The outcome goes last, so that a long list does not scroll it out of sight.
        say("\n".join([*details, outcome]))
        raise click.exceptions.Exit(FOUND_A_DIFFERENCE)
    say("\n".join([outcome, *details]))
