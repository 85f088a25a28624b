"""The errors that users see. Any other exception is a bug."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import UnionType
from typing import Literal, NamedTuple

# What an error or a warning can point at. Each interface has its own words for these.
Field = Literal[
    "",  # nothing in particular
    # Arguments of Order.
    "dice", "holder", "count", "rolls", "blind", "style", "cells", "label", "group", "batch",
    "title",
    # Arguments of Style.
    "template", "paper", "font", "game", "lang",
    # Arguments of Source.
    "source", "seed", "file", "timeout",
    # Arguments that name people, or say how to read a sign-up sheet.
    "players", "gms", "names", "only", "roster", "name_column", "group_by", "columns", "means",
    "tabs", "new_only", "default", "gm_default",
    # Other arguments of the public functions, and of the commands.
    "orders", "sheets", "like", "also", "random_table", "roll", "path", "force", "manifest",
    "picture_path", "picture_force", "port",
    # No argument would help, but another job would:
    "pack",  # Add to the pack that is there.
    "regenerate",  # Make new rolls.
    "strips",  # Make new rolls, on strips.
    "target",  # Ask for the odds against a target number.
]  # fmt: skip


class WayOut(NamedTuple):
    """A suggestion to the user: give these `values` for the argument `field`.

    Most arguments take one value. The terminal prints it as flags, and the web page as a button.

    People paste a suggestion without reading it. So where nothing speaks for one value, `values`
    have a `blank` in its place, and `choices` says what could be filled in.
    """

    field: Field
    values: tuple[str, ...]
    choices: tuple[str, ...] = ()


def blank(choices: Sequence[str]) -> str:
    """Return a gap for the user to fill in, such as <in or out>. Pasted as it is, it is refused."""
    return f"<{' or '.join(choices)}>"


def one_of(field: Field, choices: Sequence[str]) -> WayOut:
    """Return the way out for a choice that only the user can make."""
    return WayOut(field, (blank(choices),), tuple(choices))


class Doubt(NamedTuple):
    """One reason to refuse a run, with the argument at fault and suggestions for it.

    Any one of the `ways_out` settles it. The likeliest is first.
    """

    message: str
    field: Field = ""
    ways_out: Sequence[WayOut] = ()


class Mod7SheetsError(Exception):
    """Something that the user can put right. The message names the cause and the way out.

    Example:
        >>> try:
        ...     Order("3x")
        ... except Mod7SheetsError as error:
        ...     message = str(error)
    """


class InputError(Mod7SheetsError):
    """Bad input, or output that cannot be written.

    Args:
        message: One sentence that is fit to show to a user.
        field: The argument to change, or one of the other values that `Field` lists. A form shows
            the message beside that field, and the command line adds its flag.
        ways_out: Values that would do, for an interface to offer.

    Attributes:
        doubts: All that stands in the way, which may be several things. The error's message has
            a line for each, and its `field` is that of the first.

    Example:
        >>> try:
        ...     Order(count=0)
        ... except InputError as error:
        ...     print(error.field)
        count
    """

    def __init__(self, message: str, field: Field = "", ways_out: Sequence[WayOut] = ()) -> None:
        super().__init__(message)
        self.field = field
        self.doubts: Sequence[Doubt] = (Doubt(message, field, ways_out),)


class Doubts(list[Doubt]):
    """The doubts about one run, gathered so that the user hears them all at once."""

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """Run a block and, if it raises InputError, add its doubts to this list and go on."""
        try:
            yield
        except InputError as error:
            self.extend(error.doubts)

    def refuse_if_any(self) -> None:
        """Raise one InputError with all the doubts, if there are any. Repeats are left out."""
        by_message = {doubt.message: doubt for doubt in self}
        if by_message:
            error = InputError("\n".join(by_message), self[0].field)
            error.doubts = tuple(by_message.values())
            raise error


class SourceError(Mod7SheetsError):
    """The source did not hand over enough good bytes.

    Example:
        >>> try:
        ...     sheets = deal_sheets(Order(), Source("random.org"))
        ... except SourceError:
        ...     sheets = deal_sheets(Order(), Source("secrets"))
    """


class ServiceError(SourceError):
    """random.org failed. `cause` says how, and `advice` what to do if waiting will not help."""

    def __init__(self, cause: str, advice: str = "") -> None:
        way_out = advice or "try again later"
        super().__init__(f"{cause}; {way_out}, or let this computer roll (the source 'secrets').")
        self.cause = cause
        self.advice = advice


def check_type(field: Field, value: object, kind: type | UnionType, wanted: str) -> None:
    """Refuse a wrong type at the public API, where it would otherwise fail far from its cause."""
    if not isinstance(value, kind):
        raise InputError(f"The {field} must be {wanted}, not {type(value).__name__}.", field)


def quoted(value: object, longest: int = 40) -> str:
    """Quote a user's value for a message: shortened, and with control characters escaped."""
    text = str(value)
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def reason(error: OSError) -> str:
    """Return the system's words for what went wrong, to go in the middle of a sentence."""
    return (error.strerror or "unknown fault").lower()
