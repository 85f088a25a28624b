"""The errors that users see. Any other exception is a bug."""


class Mod7SheetsError(Exception):
    """Something that the user can put right. The message names the cause and the way out."""


class InputError(Mod7SheetsError):
    """Bad input, or output that cannot be written.

    `field` names the argument at fault, where there is one, so that a form can show the message
    beside it.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


class SourceError(Mod7SheetsError):
    """The source did not hand over enough good bytes."""


class ServiceError(SourceError):
    """random.org failed. `cause` says how, without the advice, for a run that falls back."""

    def __init__(self, cause: str) -> None:
        super().__init__(f"{cause}; try again later, or use the source 'secrets'.")
        self.cause = cause


def quoted(value: object) -> str:
    """A user's value, made short and harmless enough to repeat in a message."""
    text = str(value)
    return repr(text if len(text) <= 40 else text[:37] + "...")


def reason(error: OSError) -> str:
    """The system's words for what went wrong, to go in the middle of a sentence."""
    return (error.strerror or "unknown fault").lower()
