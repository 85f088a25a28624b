"""The command serve."""

import sys
import threading
import webbrowser

import click

from ...errors import InputError
from ..console import say


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8707,
    metavar="N",
    help="The number at the end of the page's address (default 8707; 0 picks a free one).",
)
def serve(port: int) -> None:
    """Do all of this in your browser, on this computer only.

    \b
    Example:
      mod7sheets serve
    """
    try:
        # Not at the top: Flask is an optional extra, and would slow every other command.
        from ...web.server import serve
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in ("flask", "waitress"):
            raise
        raise InputError(
            "The web page needs a part that is not installed. In the project's folder, install or "
            'run it as before, but with ".[web]": pip install ".[web]", '
            'pipx install --force ".[web]" or uvx ".[web]" serve.'
        ) from None
    serve(port, _announce)


def _announce(url: str) -> None:
    """Print the page's address and, in a terminal, open it in the browser."""
    say(f"Open {url} in your browser. Press Ctrl-C here to stop.")
    if sys.stdout and sys.stdout.isatty():
        # In a thread, because with some browsers `open` waits until the browser is closed.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
