"""What the terminal shows: warnings, a progress bar, and the summary of a run."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TypeVar

import click

from .. import stopping
from ..feedback import Listener
from ..figures import counted
from ..sheet import Sheet, source_counts

T = TypeVar("T")
LONG_WORK = 100  # items


class Console(Listener, ExitStack):
    """Shows one progress bar at a time. Leaving the `with` block puts the cursor back."""

    _has_bar = False

    def warn(self, message: str) -> None:
        self.close()
        click.echo(f"Warning: {message}", err=True)

    def track(self, items: Sequence[T], label: str) -> Iterator[T]:
        for item in self._with_bar(items, label):
            yield item
            stopping.check()

    def _with_bar(self, items: Sequence[T], label: str) -> Iterator[T]:
        if self._has_bar or len(items) < LONG_WORK or not sys.stderr.isatty():
            yield from items
            return
        self._has_bar = True
        self.callback(setattr, self, "_has_bar", False)
        steps = len(items) // LONG_WORK
        bar = click.progressbar(items, label=f"{label:8}", file=sys.stderr, update_min_steps=steps)
        yield from self.enter_context(bar)
        self.close()


def report(path: Path, sheets: Sequence[Sheet], pages: int | None, holders: bool = False) -> None:
    """Say where the file is, what it holds, and which source made it."""
    facts = [counted(len({sheet.holder for sheet in sheets} - {""}), "holder")] if holders else []
    facts.append(counted(len(sheets), "sheet"))
    facts += [counted(pages, "page")] if pages else []
    click.echo(f"Wrote {path.absolute()}: {', '.join(facts)}.\nSource: {source_counts(sheets)}.")
