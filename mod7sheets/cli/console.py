"""What the terminal shows: warnings, errors, a progress bar, and the summary of a run."""

import errno
import os
import re
import shlex
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, TextIO, TypeVar

import click

from ..errors import Doubt, Field, WayOut
from ..feedback import Listener, Notice
from ..jobs import summary
from ..saving.destination import Destination

if TYPE_CHECKING:
    from ..jobs.output import Result  # It loads ReportLab, which `--help` and `odds` do not need.

T = TypeVar("T")
MIN_ITEMS_FOR_BAR = 100

# An error or warning from the library names the field to change, but knows no flags. The terminal
# adds the flag to the message, for the fields where it is not obvious.
_FLAGS: dict[Field, str] = {
    "path": "-o",
    "force": "-o or --force",
    "picture_path": "--picture",
    "picture_force": "--picture or --force",
    "seed": "--seed",
    "file": "--source-file",
    "font": "--font",
    "manifest": "--manifest",
    "port": "--port",
    "pack": "mod7sheets add, -o or --force",
    "players": "--player or --gm",
    "game": "--game",
    "new_only": "--new-only or --everyone",
    "roll": "--roll",
    "name_column": "--name-column",
    "group_by": "--group-by",
    "columns": "--column",
    "means": "--means",
    "tabs": "--tab",
    "paper": "--paper",
    "strips": "mod7sheets regenerate --template strips",
    "regenerate": "mod7sheets regenerate",
    "random_table": "--random-table",
    "target": "odds --tn",
}
# Dice and names have no flag here, since they go back wherever they were typed.
_WAY_OUT_FLAGS: dict[Field, str] = {
    **_FLAGS,
    "dice": "",
    "players": "--player",
    "gms": "--gm",
    "only": "--only",
    "names": "",
}


def say(text: str) -> None:
    """Write to standard output. It is no error if the pipe was closed early, as `head` does."""
    try:
        click.echo(escaped(text))
    except OSError as error:
        if error.errno not in (errno.EPIPE, errno.EINVAL):  # Windows gives the second.
            raise
        _discard(sys.stdout)


def bar_character() -> str | None:
    """Return what to draw the bars of a chart with, or None if the output is no terminal."""
    if not (sys.stdout and sys.stdout.isatty()):
        return None
    return "█" if "█".encode(sys.stdout.encoding, "ignore") else "#"


def print_error(prefix: str, message: str, field: Field = "") -> None:
    """Write to standard error, with the flag for `field`. If that is closed, the run goes on."""
    if flag := _FLAGS.get(field):
        message = f"{message.removesuffix('.')} ({flag})."
    try:
        if sys.stderr:
            click.echo(f"{prefix}: {escaped(message)}", err=True)
    except OSError:
        _discard(sys.stderr)


def print_doubts(doubts: Sequence[Doubt]) -> None:
    """Print each doubt as an error, and under it each way out, to paste or to fill in."""
    for message, field, ways_out in doubts:
        print_error("Error", message, "" if ways_out else field)
        for index, way_out in enumerate(ways_out):
            print_error("  Try" if index == 0 else "  Or", _as_arguments(way_out))


def _as_arguments(way_out: WayOut) -> str:
    """Write a way out as the user would type it, such as `--game dnd`."""
    flag = _WAY_OUT_FLAGS[way_out.field]
    return " ".join(f"{flag} {_for_shell(value)}".lstrip() for value in way_out.values)


def _for_shell(value: str) -> str:
    """Quote a value for the shell: in double quotes if it can, since Windows knows no others."""
    if re.fullmatch(r"[\w=+.:/-]+", value):
        return value
    if sys.platform == "win32" or not re.search(r'["$`!\\]', value):
        return '"' + value.replace('"', '""') + '"'
    return shlex.quote(value)


def _discard(stream: TextIO) -> None:
    """Send a broken stream to the null device, or Python's flush at exit changes the exit code."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def escaped(text: str) -> str:
    """Return a text with its control characters written out, so that it cannot drive the
    terminal.
    """
    # Line feeds, and the joiners and special spaces that names in some scripts need.
    kept = "\n\u200c\u200d\xa0\u3000"
    return "".join(c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text)


class Console(Listener, ExitStack):
    """Prints warnings, and shows one progress bar at a time.

    The bar is kept on the ExitStack, so `close` ends it and puts the cursor back. That happens
    before a warning is printed, and on leaving the `with` block.
    """

    _has_bar = False

    def warn(self, notice: Notice) -> None:
        self.close()
        print_error("Warning", notice.message, notice.field)

    def track(self, items: Sequence[T], label: str) -> Iterator[T]:
        is_terminal = sys.stderr and sys.stderr.isatty()
        if self._has_bar or len(items) < MIN_ITEMS_FOR_BAR or not is_terminal:
            yield from items
            return
        self._has_bar = True
        self.callback(setattr, self, "_has_bar", False)
        steps = len(items) // MIN_ITEMS_FOR_BAR
        bar = click.progressbar(items, label=f"{label:8}", file=sys.stderr, update_min_steps=steps)
        yield from self.enter_context(bar)
        self.close()


def save(result: "Result", destination: Destination, *, rolled_earlier: bool = False) -> None:
    """Write a job's result to the disk, and say what was written."""
    path = destination.write(result.format, result.name, result.files)
    report(result, "Wrote", path, rolled_earlier=rolled_earlier)


def report(result: "Result", verb: str, path: Path, *, rolled_earlier: bool = False) -> None:
    """Say where a result is, what it holds, and where its rolls came from."""
    if not result.sheets:
        say("\n".join(result.summary))
        return
    lines = [
        *result.summary,
        f"{verb} {path.absolute()}: {summary.amount(result.sheets, result.pages)}.",
        summary.rolled_by(result.sheets, rolled_earlier=rolled_earlier),
        *summary.folding_advice(result.sheets, result.pages),
    ]
    if result.to_print:
        lines.append(f"The file to print is {result.to_print}.")
    say("\n".join(lines))
