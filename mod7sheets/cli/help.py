"""Lists a command's options under headings in its `--help`, with the everyday ones first."""

from collections.abc import Sequence
from typing import Any

import click

EVERYDAY = "Everyday options"
# The headings for all the other options, in the order in which they are shown.
HEADINGS = {
    "Who gets sheets": ["--name", "--player", "--gm", "--group", "--new-only", "--everyone"],
    "What is rolled": ["--game", "--dice", "--gm-dice", "--also", "--random-table"],
    "How much": ["--count", "--rolls"],
    "How the page looks": [
        *("--template", "--paper", "--lang", "--together", "--duplex", "--frequencies", "--font")
    ],
    "Answers about a sign-up sheet": [
        "--column",
        "--means",
        "--group-by",
        "--name-column",
        "--tab",
    ],
    "Where the numbers come from": ["--source", "--seed", "--source-file", "--timeout"],
    "Blind sheets": ["--blind", "--cells"],
}
OTHER = "Other options"


class GroupedCommand(click.Command):
    """A command whose help begins with its `everyday` options, each given by its first flag."""

    def __init__(self, *arguments: Any, everyday: Sequence[str], **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self.everyday = everyday

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        not_yet_shown = {
            option.opts[0]: record
            for option in self.get_params(ctx)
            if isinstance(option, click.Option) and (record := option.get_help_record(ctx))
        }
        groups = {EVERYDAY: self.everyday, **HEADINGS, OTHER: list(not_yet_shown)}
        for heading, flags in groups.items():
            if records := [not_yet_shown.pop(flag) for flag in flags if flag in not_yet_shown]:
                with formatter.section(heading):
                    formatter.write_dl(records)
