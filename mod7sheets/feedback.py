"""Warnings and progress, sent to whoever is listening.

The library never prints. It calls `warn` and `track`, and each interface sets up one listener
round the whole of a job: the terminal prints what it hears, and the web page collects it. With no
listener, a warning is an ordinary Python warning and progress is not shown.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple, TypeVar

from .errors import Field

T = TypeVar("T")
Topic = Literal["fallback", "seed", "font", "pack", "template"]


class Notice(NamedTuple):
    """One warning. As in an InputError, `field` names the argument that would put it right."""

    topic: Topic
    message: str
    field: Field = ""


class Listener:
    """Receives warnings and progress. An interface overrides the methods.

    This default gives Python warnings, and shows no progress.
    """

    def warn(self, notice: Notice) -> None:
        warnings.warn(notice.message, stacklevel=4)

    def track(self, items: Sequence[T], label: str) -> Iterator[T]:
        return iter(items)


class SilentListener(Listener):
    """A listener that shows nothing. The warnings are still in the list that `listening` gives."""

    def warn(self, notice: Notice) -> None:
        pass


class _Audience(NamedTuple):
    """The current listener, and the warnings that it has been sent so far."""

    listener: Listener
    heard: list[Notice]


_audience: ContextVar[_Audience | None] = ContextVar("audience", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[list[Notice]]:
    """Send the block's warnings to a listener, each only once, and give the list of them."""
    audience = _Audience(listener, heard=[])
    token = _audience.set(audience)
    try:
        yield audience.heard
    finally:
        _audience.reset(token)


def warn(topic: Topic, message: str, field: Field = "") -> None:
    """Send a warning to the current listener, unless it has had the same one."""
    notice = Notice(topic, message, field)
    audience = _current_audience()
    if notice not in audience.heard:
        audience.heard.append(notice)
        audience.listener.warn(notice)


def track(items: Sequence[T], label: str) -> Iterator[T]:
    """Go through `items`, letting the listener show how far the work has come."""
    return _current_audience().listener.track(items, label)


def _current_audience() -> _Audience:
    return _audience.get() or _Audience(Listener(), heard=[])
