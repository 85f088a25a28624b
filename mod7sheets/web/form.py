"""From the page's fields to orders. Only the page's own limits are here, and no rules."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, fields, replace

from ..dice.notation import parse_dice_arguments, split_dice
from ..errors import InputError, quoted
from ..printing.pdf import count_pages
from ..sheets.order import Order, check_run, parse_holder
from ..sheets.style import Style
from ..sheets.template import BUILT_IN
from ..sources import NAMES, Source

MAX_PAGES = 200
MAX_LISTED = 10  # Large dice take a second each to count.
# Neither list takes a path: the page must not read this computer's files.
SOURCES = tuple(name for name in NAMES if name != "file")
TEMPLATES = BUILT_IN


class Refused(Exception):
    """The form cannot be used. `errors` has a message for each field at fault."""

    def __init__(self, errors: dict[str, str]) -> None:
        self.errors = errors


@dataclass(frozen=True)
class Form:
    """The fields as typed, so that the page can show them again."""

    dice: str = "major"
    holder: str = ""
    count: str = "1"
    template: str = "standard"
    paper: str = ""
    blind: str = ""
    source: str = "auto"
    seed: str = ""

    @classmethod
    def of(cls, values: Mapping[str, str]) -> "Form":
        return cls(**{f.name: values[f.name] for f in fields(cls) if f.name in values})

    def job(self) -> tuple[list[Order], Source]:
        """The orders and the source, with all checked that could stop the download."""
        errors: dict[str, str] = {}

        @contextmanager
        def field(name: str) -> Iterator[None]:
            try:
                yield
            except InputError as error:
                errors.setdefault(error.field or name, str(error))

        with field("dice"):
            if len(split_dice(self.dice)) > MAX_LISTED:
                raise InputError(f"This page takes at most {MAX_LISTED} dice at once; list fewer.")
            dice = parse_dice_arguments([self.dice])
        with field("holder"):
            lines = re.split("[\r\n]", self.holder)
            holders = [parse_holder(line) for line in lines if line.strip()] or [""]
        with field("count"):
            count = int(self.count) if re.fullmatch(r"\s*[0-9]{1,9}\s*", self.count) else 0
            like = Order(count=count, blind=bool(self.blind))
        with field("template"):
            style = Style(_one_of(self.template, TEMPLATES), paper=self.paper or None)
        with field("source"):
            name = _one_of(self.source, SOURCES)
            source = Source(None if self.seed and name == "auto" else name, seed=self.seed or None)
        if not errors:
            with field("count"):
                _check_pages(len(holders) * len(dice) * count)
                orders = [
                    replace(like, dice=one, holder=holder, style=style)
                    for holder in holders
                    for one in dice
                ]
                check_run(orders)
                _check_pages(count_pages(orders))
        if errors:
            raise Refused(errors)
        return orders, source


def _one_of(value: str, choices: tuple[str, ...]) -> str:
    if value not in choices:
        raise InputError(f"{quoted(value)} is not on this page's list; choose one from it.")
    return value


def _check_pages(pages: int) -> None:
    if pages > MAX_PAGES:
        raise InputError(
            f"That is more than {MAX_PAGES} pages, the most that this page makes at once; "
            "ask for fewer, or use the command line."
        )
