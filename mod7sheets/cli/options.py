"""The options that commands share. Each group arrives in a command as one value."""

import functools
import os
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from ..errors import Field, InputError, quoted
from ..jobs.people_input import PeopleInput, people_input_from_roster
from ..random_tables import Notes, file_and_title
from ..saving.destination import Destination
from ..sheets.styles.language import LANGUAGES
from ..sheets.styles.paper import PAPERS
from ..sheets.styles.style import font_files
from ..sheets.styles.template import TEMPLATES
from ..sources import DEFAULT_TIMEOUT, NAMES, Source

Command = Callable[..., None]
Decorator = Callable[[Command], Command]
OptionValues = dict[str, Any]  # the options that the user gave, by their names in the API


def decode_argument(text: str) -> str:
    """Return an argument as it was typed, also where a plain ASCII locale could not decode it."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return os.fsencode(text).decode(errors="surrogateescape")
    return text


# click does not check the path, because the library's own errors explain a bad one better.
FILE = click.Path(path_type=Path, readable=False)


def repeated(flag: str, metavar: str, help: str) -> Decorator:
    """Return a click option that is given once for each of several texts."""
    return click.option(flag, multiple=True, type=decode_argument, metavar=metavar, help=help)


def _given(**values: Any) -> OptionValues:
    """Return those of the options that the user has given."""
    return {name: value for name, value in values.items() if value not in (None, ())}


def _group(name: str, build: Callable[..., object], **options: Decorator) -> Decorator:
    """Return a decorator that adds several options to a command, which gets them as one argument.

    Args:
        name: The command's argument.
        build: Makes that argument from the options' values, which it gets by keyword.
        options: Each click option, under the name that click gives its value.

    For example, `output` turns `-o a.pdf --force` into `destination=Destination(path, force)`.
    """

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
    help=f"How long to wait for each reply from random.org (default {DEFAULT_TIMEOUT:g}).",
)


def _source(
    source_name: str | None, seed: str | None, source_file: Path | None, timeout: float
) -> Source:
    return Source(source_name, seed=seed, file=source_file, timeout=timeout)


source = _group(
    "source",
    _source,
    source_name=click.option(
        "--source",
        "source_name",
        type=click.Choice(NAMES, case_sensitive=False),
        help="What rolls the dice. The default, auto, asks random.org, and uses this computer if "
        "that fails. Choose secrets for this computer's secure generator, which needs no internet.",
    ),
    seed=click.option(
        "--seed",
        type=decode_argument,
        metavar="TEXT",
        help="Roll from this phrase. The same phrase always gives the same rolls.",
    ),
    source_file=click.option(
        "--source-file", type=FILE, help="Roll from this file of random bytes, or this device."
    ),
    timeout=timeout,
)

font = click.option(
    "--font",
    multiple=True,
    type=FILE,
    callback=lambda context, option, paths: font_files(paths),
    metavar="FILE",
    help="A font file, for names whose letters do not print. Use it once for each font.",
)


def _notes(paths: tuple[Path, ...]) -> Notes:
    if not paths:
        return Notes()
    from ..random_tables.table import notes_at  # Most runs have none.

    return notes_at(paths)


random_tables = _group(
    "notes",
    _notes,
    paths=click.option(
        "--random-table",
        "paths",
        multiple=True,
        type=FILE,
        metavar="FILE",
        help="Your notes, just as they stand: all their random tables, or with FILE#Title just "
        "one. Use it once for each file.",
    ),
)
also = repeated(
    "--also", "DICE", "One more kind of roll, beside the game's. Use it once for each kind."
)
_STYLE = {
    "game": click.option(
        "--game",
        metavar="GAME",
        help='Such as mod7 or dnd ("mod7sheets games" lists them), or your own .toml file.',
    ),
    "together": click.option(
        "--together",
        is_flag=True,
        default=None,
        help="Put each person's dice side by side on a page.",
    ),
    "template": click.option(
        "--template",
        metavar="LAYOUT",
        help=f"The layout: {', '.join(TEMPLATES)}, or your own .toml file.",
    ),
    "lang": click.option(
        "--lang",
        metavar="CODE",
        help=f"The sheet's language: {', '.join(LANGUAGES)}, or your own .toml file.",
    ),
    "frequencies": click.option(
        "--frequencies/--no-frequencies",
        default=None,
        help="At the foot of each page, chart how often each number came up; or leave that out.",
    ),
    "paper": click.option(
        "--paper",
        metavar="SIZE",
        help=f"The paper: {', '.join(PAPERS)}, or a size such as 157x210mm. "
        "The default is the usual size in your country.",
    ),
    "font": font,
}


def style(*names: str) -> Decorator:
    """Return the options for these arguments of Style, in the order that `--help` lists them."""
    return _group("style", _given, **{name: _STYLE[name] for name in names})


def _destination(path: Path | None, force: bool) -> Destination:
    """Return where the output goes, with the files that the command reads and must not replace."""
    given = click.get_current_context().params
    named = [given.get(key) for key in ("roster", "source_file", "game", "template", "lang")]
    named += [file_and_title(table)[0] for table in given.get("paths", ())]
    named += given.get("font", ())
    return Destination(path, force, [Path(one) for one in named if one])


def output(kinds: str) -> Decorator:
    """Return the options -o and --force. `kinds` tells the user what the command can write."""
    return _group(
        "destination",
        _destination,
        path=click.option("-o", "--output", "path", type=FILE, help=f"Where to save it: {kinds}."),
        force=click.option("--force", is_flag=True, help="Replace what is already there."),
    )


amounts = _group(
    "amounts",
    _given,
    count=click.option(
        "--count", default=1, metavar="N", help="How many sheets for each kind of roll (default 1)."
    ),
    rolls=click.option(
        "--rolls",
        type=int,
        metavar="N",
        help="How many rolls on each sheet (default: a full page).",
    ),
    blind=click.option(
        "--blind",
        is_flag=True,
        help="Keep players from knowing their next roll: someone calls a letter, and the "
        "player reads the number under it.",
    ),
    cells=click.option(
        "--cells",
        type=int,
        metavar="N",
        help="The most numbers on a blind line, from 2 to 20 (default: every result, if there "
        "are at most 20, and else 10).",
    ),
)


def _check_have_equals(arguments: tuple[str, ...], field: Field, example: str) -> None:
    for text in arguments:
        if "=" not in text:
            raise InputError(f"{quoted(text)} lacks an =; write it like {example}.", field)


def _people(
    roster: Path | None,
    player: tuple[str, ...],
    gm: tuple[str, ...],
    name_column: tuple[str, ...],
    group_by: tuple[str, ...],
    column: tuple[str, ...],
    tab: tuple[str, ...],
    means: tuple[str, ...],
) -> PeopleInput:
    """Check the options that name people or describe a sign-up sheet, and return them as one."""
    # In `--player Mary Jane`, the second word would be taken for the roster.
    if roster and str(roster).isalpha() and not roster.exists():
        raise InputError(
            f"There is no roster file called {roster}. If that is a name, put --player before it, "
            'and put quotes round a name with a space: --player "Mary Jane".'
        )
    _check_have_equals(column, "columns", example="role=2")
    _check_have_equals(means, "means", example="Host=gm")
    columns = [
        *(("name", heading) for heading in name_column),
        *(("group", heading) for heading in group_by),
        *((use, heading) for use, _, heading in (text.partition("=") for text in column)),
    ]
    meanings = [(cell, value) for cell, _, value in (text.rpartition("=") for text in means)]
    return replace(people_input_from_roster(roster, columns, tab, meanings), players=player, gms=gm)


people = _group(
    "people",
    _people,
    roster=click.argument("roster", type=FILE, required=False),
    player=repeated("--player", "NAME", "A player's name. Use it once for each player."),
    gm=repeated("--gm", "NAME", "A game master's name. Use it once for each game master."),
    name_column=repeated(
        "--name-column",
        "COLUMN",
        "The column of names, by its heading or number. Use it twice to join first and last names.",
    ),
    group_by=repeated(
        "--group-by",
        "COLUMN",
        "The column of tables, which sorts the pages and is printed on them. "
        "Use it twice to join a session and a table.",
    ),
    column=repeated(
        "--column",
        "MEANING=COLUMN",
        "Which column has the status, role, game, dice, count, template, blind "
        "or lang, by its heading or number: role=2, or role= for none. Use it once for each.",
    ),
    tab=repeated("--tab", "NAME", "A tab of the workbook that has people. Use it once for each."),
    means=repeated(
        "--means",
        "TEXT=VALUE",
        "What an answer means: a game, gm, player, in or out, as in Host=gm. Use it once for each.",
    ),
)
