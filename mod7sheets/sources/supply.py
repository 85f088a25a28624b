"""An opened source, which hands over bytes and does nothing else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple
from urllib.parse import urlsplit

# Large enough for the health check to judge, small enough to cost little quota.
SMALLEST_BLOCK = 64
# The largest honest reply is a full blob in base64, about 175 KB.
MAX_REPLY_BYTES = 512 * 1024


class Identity(NamedTuple):
    """What sets one sheet of a run apart from the others."""

    dice: str
    kind: str
    holder: str
    number: int


class Unusable(Exception):
    """What a service did, to follow its name in a sentence. It never quotes the reply.

    `advice` says what to do, if trying again later will not help.
    """

    def __init__(self, what: str, advice: str = "") -> None:
        self.what, self.advice = what, advice


class Request(NamedTuple):
    url: str
    seconds: float  # for the whole reply, redirects included
    json: object = None  # a body to post, which may hold the key
    agent: str = ""

    def late(self) -> Unusable:
        return Unusable(f"did not answer within {self.seconds:g} s")


class Reply(NamedTuple):
    status: int
    body: bytes


# The way to the network. It raises Unusable if there is no reply. A browser passes in its own.
Transport = Callable[[Request], Reply]


def is_random_org(url: str) -> bool:
    return f".{urlsplit(url).hostname}".endswith(".random.org")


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
