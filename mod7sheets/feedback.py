"""Warnings and progress, sent to whoever is listening.

The library never prints. With no listener, a warning is an ordinary Python warning and progress is
not shown.
"""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Literal, NamedTuple, TypeVar

T = TypeVar("T")
Topic = Literal["fallback", "seed", "dice", "roster", "font", "pack", "template"]


class Notice(NamedTuple):
    """A warning. As in an InputError, `field` names the argument that would put it right."""

    topic: Topic
    message: str
    field: str = ""


class Listener:
    def warn(self, notice: Notice) -> None:
        warnings.warn(notice.message, stacklevel=4)

    def track(self, items: Sequence[T], label: str) -> Iterator[T]:
        return iter(items)


class _Collector(Listener):
    def __init__(self, outer: Listener | None) -> None:
        self._outer = outer
        self.notices: list[Notice] = []

    def warn(self, notice: Notice) -> None:
        if notice not in self.notices:
            self.notices.append(notice)
            if self._outer:
                self._outer.warn(notice)

    def track(self, items: Sequence[T], label: str) -> Iterator[T]:
        return (self._outer or Listener()).track(items, label)


_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def collecting() -> Iterator[list[Notice]]:
    """Gather the block's warnings, each once. A listener outside the block hears them too."""
    collector = _Collector(_listener.get())
    with listening(collector):
        yield collector.notices


def warn(topic: Topic, message: str, field: str = "") -> None:
    (_listener.get() or Listener()).warn(Notice(topic, message, field))


def track(items: Sequence[T], label: str) -> Iterator[T]:
    """Go through `items`, letting the listener show how far the work has come."""
    return (_listener.get() or Listener()).track(items, label)
