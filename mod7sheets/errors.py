"""The errors that users see. Any other exception is a bug."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import UnionType
from typing import NamedTuple


class WayOut(NamedTuple):
    """What to give for an argument, to settle a doubt. Most arguments take one value."""

    field: str
    values: tuple[str, ...]


class Doubt(NamedTuple):
    """One reason to refuse a run. Any one of its `ways_out` settles it; the likeliest is first."""

    message: str
    field: str = ""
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
        field: The argument to change, if there is one. A form shows the message beside that
            field, and the command line adds its flag.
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

    def __init__(self, message: str, field: str = "", ways_out: Sequence[WayOut] = ()) -> None:
        super().__init__(message)
        self.field = field
        self.doubts: Sequence[Doubt] = (Doubt(message, field, ways_out),)


class Doubts(list[Doubt]):
    """The doubts about one run, gathered so that the user hears them all at once."""

    @contextmanager
    def gathering(self) -> Iterator[None]:
        """If the block is refused, note why and go on."""
        try:
            yield
        except InputError as error:
            self.extend(error.doubts)

    def refuse_if_any(self) -> None:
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


def check_type(field: str, value: object, kind: type | UnionType, wanted: str) -> None:
    """Refuse a wrong type at the public API, where it would otherwise fail far from its cause."""
    if not isinstance(value, kind):
        raise InputError(f"The {field} must be {wanted}, not {type(value).__name__}.", field)


def quoted(value: object, longest: int = 40) -> str:
    """A user's value, shortened and with control characters escaped, to repeat in a message."""
    text = str(value)
    return repr(text if len(text) <= longest else text[: longest - 3] + "...")


def reason(error: OSError) -> str:
    """The system's words for what went wrong, to go in the middle of a sentence."""
    return (error.strerror or "unknown fault").lower()
