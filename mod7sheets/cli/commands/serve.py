"""The command serve."""

import sys

import click

from ...errors import InputError
from ..console import say


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=8707,
    metavar="N",
    help="The port to listen on (default 8707; 0 picks a free one).",
)
def serve(port: int) -> None:
    """Do all of this on a web page, for this computer only.

    \b
    Example:
      mod7sheets serve
    """
    try:
        from ...web.server import serve
    except ModuleNotFoundError as error:
        if str(error.name).partition(".")[0] not in ("flask", "waitress"):
            raise
        raise InputError(
            'The web page needs the extra "web"; in the project\'s folder, run the pip that you '
            'installed with again: pip install ".[web]"'
        ) from None
    serve(port, _announce)


def _announce(url: str) -> None:
    import threading
    import webbrowser

    say(f"Open {url} in your browser. Press Ctrl-C here to stop.")
    if sys.stdout and sys.stdout.isatty():  # In a thread, since some browsers do not return.
        threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
