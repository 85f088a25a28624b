"""An opened source, which hands over bytes and does nothing else.

A run first tells its `Supply` how many bytes to `expect`, then takes a `stream` for each sheet, and
at last closes it. A supply that uses the network does so only through a `Transport`, a function
from a `Request` to a `Reply`, so that the browser can put its own in place of `http.send`.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from itertools import chain
from typing import NamedTuple
from urllib.parse import urlsplit

# Large enough for the health check to judge, small enough to cost little quota.
SMALLEST_BLOCK = 64
# random.org's largest proper reply is 128 KiB of random bytes in base64, about 175 KB.
MAX_REPLY_BYTES = 512 * 1024


class SheetIdentity(NamedTuple):
    """What sets one sheet of a run apart from the others."""

    dice: str
    kind: str
    holder: str
    number: int


class BadReply(Exception):
    """A service gave no reply that can be used.

    Args:
        what: What it did, to follow its name in a sentence: "did not answer within 10 s". This
            never quotes the reply.
        advice: What to do, if trying again later will not help.
    """

    def __init__(self, what: str, advice: str = "") -> None:
        self.what = what
        self.advice = advice


class Request(NamedTuple):
    url: str
    seconds: float  # for the whole reply, redirects included
    json: object = None  # a body to post, which may hold the key
    agent: str = ""  # the User-Agent header

    def late(self) -> BadReply:
        """Return the error for a reply that did not come in time."""
        return BadReply(f"did not answer within {self.seconds:g} s")


class Reply(NamedTuple):
    status: int
    body: bytes


# Sends one request. It raises BadReply if there is no reply.
Transport = Callable[[Request], Reply]


def is_random_org(url: str) -> bool:
    """Return whether the host is random.org or one of its subdomains."""
    return f".{urlsplit(url).hostname}".endswith(".random.org")


class Supply(ABC):
    """An opened source of bytes."""

    name: str  # the source that is recorded on sheets made from these bytes

    def quota(self) -> int | None:
        """Return the bits still to be had, if there is a known limit."""
        return None

    def expect(self, size: int) -> None:  # noqa: B027
        """Tell the supply how many bytes the run is likely to take, before it takes any."""

    @abstractmethod
    def stream(self, sheet: SheetIdentity) -> Iterator[int]:
        """Return the bytes for one sheet. If they run out, the stream raises SourceError."""

    def close(self) -> None:  # noqa: B027
        """Let go of any file or connection."""


class BlockSupply(Supply):
    """Bytes read in a few large blocks. Each sheet goes on where the last one stopped."""

    largest_block = 65536

    def __init__(self) -> None:
        self._still_expected = 0
        endless_blocks = iter(self._next_block, None)  # It calls `_next_block` again and again.
        self._bytes = chain.from_iterable(endless_blocks)

    @abstractmethod
    def read(self, size: int) -> bytes:
        """Return the next block: about `size` bytes, and never none."""

    def expect(self, size: int) -> None:
        self._still_expected = size

    def stream(self, sheet: SheetIdentity) -> Iterator[int]:
        return self._bytes

    def _next_block(self) -> bytes:
        size = self._still_expected if self._still_expected > 0 else SMALLEST_BLOCK
        block = self.read(min(size, self.largest_block))
        self._still_expected -= len(block)
        return block
