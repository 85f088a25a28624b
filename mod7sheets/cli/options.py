"""The options that commands share. Each group arrives in a command as one value."""

import functools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from ..saving.destination import Destination
from ..sheets.style import PAPERS
from ..sheets.template import BUILT_IN
from ..sources import DEFAULT_TIMEOUT, NAMES, Source

Command = Callable[..., None]
Decorator = Callable[[Command], Command]


def typed(text: str) -> str:
    """An argument as it was typed, also where a plain ASCII locale could not decode it."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return os.fsencode(text).decode(errors="surrogateescape")
    return text


FILE = click.Path(path_type=Path, readable=False)  # The library has better words for a bad path.


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _group(name: str, build: Callable[..., object], **options: Decorator) -> Decorator:
    """Add `options` to a command, and hand it `build(**their values)` as the argument `name`."""

    def decorate(command: Command) -> Command:
        @functools.wraps(command)
        def call(**values: Any) -> None:
            group = build(**{key: values.pop(key) for key in options})
            command(**values, **{name: group})

        decorated: Command = call
        for option in reversed(options.values()):
            decorated = option(decorated)
        return decorated

    return decorate


timeout = click.option(
    "--timeout",
    type=float,
    default=DEFAULT_TIMEOUT,
    metavar="SECONDS",
    help=f"Time allowed for each reply from random.org (default {DEFAULT_TIMEOUT:g}).",
)
source = _group(
    "source",
    lambda source_name, source_file, **others: Source(source_name, file=source_file, **others),
    source_name=click.option(
        "--source",
        "source_name",
        type=click.Choice(NAMES, case_sensitive=False),
        help="Where the randomness comes from. The default, auto, tries random.org, then secrets.",
    ),
    seed=click.option(
        "--seed", type=typed, metavar="TEXT", help="Make repeatable rolls from this phrase."
    ),
    source_file=click.option(
        "--source-file", type=FILE, help="Take random bytes from this file or device."
    ),
    timeout=timeout,
)

_paper = click.option(
    "--paper",
    type=click.Choice(list(PAPERS), case_sensitive=False),
    help="The default for new sheets is MOD7SHEETS_PAPER, or else your country's.",
)
_font = click.option(
    "--font", type=FILE, metavar="FILE", help="A TrueType font, for letters that are missing."
)
card_printing = _group("printing", _given, paper=_paper, font=_font)
printing = _group(
    "printing",
    lambda no_frequencies, **given: _given(frequencies=False if no_frequencies else None, **given),
    template=click.option(
        "--template", metavar="NAME_OR_FILE", help=f"{', '.join(BUILT_IN)}, or a TOML file."
    ),
    paper=_paper,
    font=_font,
    no_frequencies=click.option(
        "--no-frequencies", is_flag=True, help="Leave out the table at the foot of each page."
    ),
)


def output(kinds: str) -> Decorator:
    return _group(
        "destination",
        Destination,
        path=click.option("-o", "--output", "path", type=FILE, help=f"Where to write: {kinds}."),
        force=click.option("--force", is_flag=True, help="Replace what is already there."),
    )


amounts = _group(
    "amounts",
    dict,
    count=click.option("--count", default=1, metavar="N", help="Sheets of each dice (default 1)."),
    rolls=click.option(
        "--rolls", type=int, metavar="N", help="Rolls on each sheet; the default fills the page."
    ),
    blind=click.option(
        "--blind", is_flag=True, help="Lines of lettered cells, so that nobody can read ahead."
    ),
)
