"""The commands that start from earlier sheets: reprint and regenerate.

The jobs are imported inside the commands. They load ReportLab and pypdfium2, which would slow
`--help` and `odds`.
"""

from pathlib import Path

import click

from ...saving.destination import Destination, check_keeps_input, locked_if_pack, open_pdf_or_pack
from ...saving.formats import Format, format_of, single_format
from ...sources import Source
from .. import options
from ..console import save
from ..help import GroupedCommand
from ..options import OptionValues

_output = options.output("a .pdf, .txt or .html file; for a pack, a folder or a .zip")


@click.command(cls=GroupedCommand, everyday=["--only", "--template", "-o"])
@click.argument("file", type=options.FILE)
@options.repeated(
    "--only",
    "ID_OR_NAME",
    "Only the sheets of this person or table, or the page with this ID. Use it once for each.",
)
@options.style("together", "template", "lang", "frequencies", "paper", "font")
@_output
def reprint(
    file: Path, only: tuple[str, ...], style: OptionValues, destination: Destination
) -> None:
    """Print the same rolls again, in any layout.

    FILE is a PDF, a pack's folder or zip, or a pack's manifest.json.

    \b
    Examples:
      mod7sheets reprint table --only Ann --template large-print
      mod7sheets reprint table --only Bo -o bo.html
    """
    from ...jobs.output import Output
    from ...jobs.packs.contents import load_contents
    from ...jobs.reprint import reprint

    # A pack may be reprinted onto itself, and must then not lose what another run adds meanwhile.
    with locked_if_pack(destination.path or file):
        stored = open_pdf_or_pack(file)
        contents = load_contents(stored)
        check_keeps_input(file, stored, destination.path, is_whole=not only)
        as_pack = bool(contents.record.files and (destination.path or not only))
        output = Output(_format(destination, as_pack), approve=destination.check)
        save(reprint(contents, only, style, output), destination, rolled_earlier=True)


@click.command(cls=GroupedCommand, everyday=["--count", "-o"])
@click.argument("file", type=options.FILE)
@click.option(
    "--count",
    type=int,
    metavar="N",
    help="How many sheets each person gets for each kind of roll (default: as many as before).",
)
@options.style("template", "lang", "frequencies", "paper", "font")
@options.source
@_output
def regenerate(
    file: Path, count: int | None, source: Source, style: OptionValues, destination: Destination
) -> None:
    """Make the same sheets again, with new rolls.

    FILE is a PDF, a pack's folder or zip, or a pack's manifest.json. The people, the dice, the
    number of sheets and the layout stay the same. FILE itself is not changed.

    \b
    Examples:
      mod7sheets regenerate table -o next-week
      mod7sheets regenerate ann.pdf --source secrets
    """
    from ...jobs.output import Output
    from ...jobs.packs.contents import load_contents
    from ...jobs.regenerate import regenerate

    stored = open_pdf_or_pack(file)
    contents = load_contents(stored)
    check_keeps_input(file, stored, destination.path, is_whole=False)
    output = Output(_format(destination, bool(contents.record.files)), approve=destination.check)
    save(regenerate(contents, source, style, output, count=count), destination)


def _format(destination: Destination, from_pack: bool) -> Format:
    """Return the format that the name after -o asks for. With no -o, a pack stays a pack."""
    if destination.path is None:
        return Format.FOLDER if from_pack else Format.PDF
    file_format = format_of(destination.path)
    return (
        file_format if from_pack or file_format is Format.ZIP else single_format(destination.path)
    )
