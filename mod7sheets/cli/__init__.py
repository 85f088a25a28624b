"""The command line: a thin face over the library.

A command imports what is heavy only when it runs, so that `--help` and `odds` start at once.
"""

import click

from .. import stopping
from ..errors import Mod7SheetsError, SourceError, reason
from ..feedback import listening
from ..version import __version__
from . import asking, making, stored
from .console import Console

BAD_INPUT, SOURCE_FAILED = 2, 3


class Program(click.Group):
    """Turns the library's errors into one sentence and an exit code."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            with Console() as console, listening(console):
                return super().invoke(ctx)
        except Mod7SheetsError as error:
            stopping.check()  # A stop while a font is read looks like a bad font.
            click.echo(f"Error: {error}", err=True)
            ctx.exit(SOURCE_FAILED if isinstance(error, SourceError) else BAD_INPUT)
        except BrokenPipeError:  # A reader such as `head` has had enough, and click knows it.
            raise
        except OSError as error:  # Such as standard output on a full disk.
            click.echo(f"Error: The system refused ({reason(error)}); check the disk.", err=True)
            ctx.exit(BAD_INPUT)
        except MemoryError:
            click.echo("Error: The computer ran out of memory; split the job.", err=True)
            ctx.exit(BAD_INPUT)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # In the order of use, not of the alphabet.


@click.group(
    cls=Program,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        making.sheet,
        making.pack,
        stored.regenerate,
        stored.reprint,
        stored.verify,
        asking.odds,
        making.card,
        asking.quota,
        making.serve,
    ],
)
@click.version_option(__version__, prog_name="mod7sheets", message="%(prog)s %(version)s")
def program() -> None:
    """Print sheets of pre-rolled dice, for D6 MOD7 or any other game.

    \b
    Examples:
      mod7sheets sheet
      mod7sheets sheet d20 --name Ann --template large-print
      mod7sheets pack --player Ann --player Bo --gm Cy -o table
      mod7sheets odds major --bonus 6 --tn tricky
    """
