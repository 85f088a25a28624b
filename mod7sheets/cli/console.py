"""What the terminal shows: warnings, errors, a progress bar, and the summary of a run."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, TypeVar

import click

from ..feedback import Listener, Notice
from ..figures import counted

if TYPE_CHECKING:
    from ..jobs.output import Result
    from ..saving.destination import Destination

T = TypeVar("T")
MIN_ITEMS_FOR_BAR = 100

# The library names the field to change. These are the flags for the fields that need pointing out.
_FLAGS = {
    "path": "-o",
    "force": "-o or --force",
    "seed": "--seed",
    "file": "--source-file",
    "font": "--font",
    "manifest": "--manifest",
    "port": "--port",
}


def tell(prefix: str, message: str, field: str = "") -> None:
    """Write to standard error, with the flag for `field`. If that is closed, the run goes on."""
    if field in _FLAGS:
        message = f"{message.removesuffix('.')} ({_FLAGS[field]})."
    with suppress(OSError):
        if sys.stderr:
            click.echo(f"{prefix}: {escaped(message)}", err=True)


def escaped(text: str) -> str:
    """Text with its control characters written out, so that a file cannot drive the terminal."""
    kept = "\n\u200c\u200d"
    return "".join(c if c.isprintable() or c in kept else ascii(c)[1:-1] for c in text)


class Console(Listener, ExitStack):
    """Shows one progress bar at a time. Leaving the `with` block puts the cursor back."""

    _has_bar = False

    def warn(self, notice: Notice) -> None:
        self.close()
        tell("Warning", notice.message, notice.field)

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


def save(result: "Result", destination: "Destination") -> None:
    """Write a result, and say where it is, what it holds, and which source made it."""
    from ..sheets.sheet import source_counts

    path = destination.write(result.format, result.name, result.files)
    holders = {sheet.holder for sheet in result.sheets} - {""}
    facts = [counted(len(holders), "holder")] if result.format.is_pack else []
    facts.append(counted(len(result.sheets), "sheet"))
    facts += [counted(result.pages, "page")] if result.pages else []
    click.echo(f"Wrote {path.absolute()}: {', '.join(facts)}.")
    click.echo(f"Source: {source_counts(result.sheets)}.")
