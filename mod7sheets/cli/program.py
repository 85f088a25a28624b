"""The group of commands, and how errors end the program."""

import click

from ..errors import InputError, SourceError, reason
from ..feedback import listening
from ..version import __version__
from .commands import make, reference, remake, serve, verify
from .console import Console, print_doubts, print_error

# Exit codes.
BAD_INPUT = 2
SOURCE_FAILED = 3


class Program(click.Group):
    """The group of commands. It turns the library's errors into sentences and an exit code."""

    def invoke(self, ctx: click.Context) -> object:
        try:
            with Console() as console, listening(console):
                return super().invoke(ctx)
        except InputError as error:
            print_doubts(error.doubts)
            ctx.exit(BAD_INPUT)
        except SourceError as error:
            print_error("Error", str(error))
            ctx.exit(SOURCE_FAILED)
        except OSError as error:  # Such as standard output on a full disk.
            print_error("Error", f"Could not read or write ({reason(error)}); check the disk.")
            ctx.exit(BAD_INPUT)
        except MemoryError:
            print_error("Error", "The computer ran out of memory; try fewer sheets at a time.")
            ctx.exit(BAD_INPUT)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # As listed below; click would sort them by name.


@click.group(
    cls=Program,
    context_settings={"help_option_names": ["-h", "--help"]},
    commands=[
        reference.games,
        make.sheet,
        make.pack,
        make.add,
        make.remove,
        remake.reprint,
        remake.regenerate,
        verify.verify,
        serve.serve,
        reference.odds,
        reference.card,
        reference.quota,
    ],
)
@click.version_option(__version__, prog_name="mod7sheets", message="%(prog)s %(version)s")
def program() -> None:
    """Print sheets of pre-rolled dice, for D6 MOD7 or any other game.

    \b
    Examples:
      mod7sheets sheet d20 --name Ann --template large-print
      mod7sheets pack --game mod7 --player Ann --player Bo --gm Cy -o table
      mod7sheets odds major --bonus 6 --tn tricky
    """
