"""Warnings and progress, sent to whoever is listening.

The library never prints. The command line and the web page each listen in their own way; with no
listener, a warning is an ordinary Python warning and progress is not shown.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

T = TypeVar("T")


class Listener:
    def warn(self, message: str) -> None:
        warnings.warn(message, stacklevel=4)

    def track(self, items: Sequence[T], label: str) -> Iterator[T]:
        return iter(items)


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


def warn(message: str) -> None:
    (_listener.get() or Listener()).warn(message)


def track(items: Sequence[T], label: str) -> Iterator[T]:
    """Go through `items`, letting the listener show how far the work has come."""
    return (_listener.get() or Listener()).track(items, label)
