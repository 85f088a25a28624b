"""An opened source, which hands over bytes and does nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

# Large enough for the health check to judge, small enough to cost little quota.
SMALLEST_BLOCK = 64


class Identity(NamedTuple):
    """What sets one sheet of a run apart from the others."""

    dice: str
    kind: str
    holder: str
    number: int


class Supply(ABC):
    name: str  # What the sheets made from these bytes are labelled.

    def quota(self) -> int | None:
        """The bits still to be had, if there is a known limit."""
        return None

    def expect(self, size: int) -> None:  # noqa: B027
        """Hear how many bytes the run is likely to take, before it takes any."""

    @abstractmethod
    def stream(self, sheet: Identity) -> Iterator[int]:
        """The bytes for one sheet. The stream never ends: it raises SourceError."""

    def close(self) -> None:  # noqa: B027
        """Let go of any file or connection."""


class BlockSupply(Supply):
    """Bytes read in a few large blocks. Each sheet goes on where the last one stopped."""

    largest_block = 65536

    def __init__(self) -> None:
        self._expected = 0
        self._bytes = chain.from_iterable(iter(self._next_block, None))

    @abstractmethod
    def read(self, size: int) -> bytes:
        """At least one byte and at most `size`."""

    def expect(self, size: int) -> None:
        self._expected = size

    def stream(self, sheet: Identity) -> Iterator[int]:
        return self._bytes

    def _next_block(self) -> bytes:
        size = self._expected if self._expected > 0 else SMALLEST_BLOCK
        block = self.read(min(size, self.largest_block))
        self._expected -= len(block)
        return block
