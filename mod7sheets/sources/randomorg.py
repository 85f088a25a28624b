"""Bytes from random.org.

`PlainApiClient` uses the plain HTTP API, which anyone may use. If RANDOM_ORG_API_KEY is set,
`JsonRpcClient` uses release 4 of the JSON-RPC API instead. Both ask only for raw bytes, in large
blocks. They send one request at a time, keep to any pause that the service asks for, and never
repeat a failed request.

Every failure becomes a ServiceError, such as "random.org did not answer within 10 s".
"""

import base64
import json
import os
import re
import threading
import time
from abc import abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from ..errors import InputError, ServiceError
from ..version import __version__
from . import health
from .supply import BadReply, BlockSupply, Reply, Request, Transport, is_random_org

# The quota is asked first and briefly, so that someone offline falls back in seconds.
PROBE_SECONDS = 10.0
GARBLED = "sent a reply that is not what was asked for"

_LONGEST_PAUSE_MS = 24 * 60 * 60 * 1000

_CHECK_KEY = "correct or unset RANDOM_ORG_API_KEY"
_KEY_STOPPED = 401
# For each JSON-RPC error code: what it means, and what to do.
_FAULTS = {
    400: ("does not know the key", _CHECK_KEY),
    _KEY_STOPPED: ("has stopped the key", _CHECK_KEY),
    402: ("says that the key's quota of requests is used up", "wait until midnight UTC"),
    403: ("says that the key's quota of bits is used up", "wait until midnight UTC"),
    404: ("says that the key is not valid for random bytes", _CHECK_KEY),
    405: ("says that the key is for another version of its API", _CHECK_KEY),
}
# These codes say that the request itself was wrong, so the API has probably changed.
_BAD_REQUESTS = {*range(200, 205), *range(300, 400), *range(-32602, -32599), -32700}


class _Channel:
    """What all threads share about one service, so that requests never overlap."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.quiet_until = 0.0  # by time.monotonic: the end of the pause that it asked for


_channels: dict[str, _Channel] = {}  # by service name


def connect(timeout: float, transport: Transport | None = None) -> "RandomOrg":
    """Return the client that the environment variables ask for. Nothing is sent yet."""
    if transport is None:
        # Imported here, since loading requests takes longer than making a sheet.
        from . import http

        transport = http.send
    url = os.environ.get("MOD7SHEETS_RANDOM_ORG_URL", "").strip().rstrip("/")
    key = os.environ.get("RANDOM_ORG_API_KEY", "").strip()
    if key:
        return JsonRpcClient(url or "https://api.random.org", timeout, transport, key)
    return PlainApiClient(url or "https://www.random.org", timeout, transport)


def _service_name(url: str) -> str:
    """Return the name to record on the sheets. Any other server must not pass for random.org."""
    try:
        parts = urlsplit(url)
        host = parts.netloc.rpartition("@")[2].lower()  # without any user name or password
        is_printable = re.fullmatch("[!-~]+", host)
        # Reading `port` raises ValueError if the port is not a valid number.
        if parts.scheme in ("http", "https") and parts.port != 0 and is_printable:
            return "random.org" if is_random_org(url) else host
    except ValueError:
        pass
    raise InputError(
        "MOD7SHEETS_RANDOM_ORG_URL is not a web address; start it with https://, or unset it."
    )


def _user_agent() -> str:
    """Return the User-Agent header, with the e-mail address that random.org asks clients for."""
    contact = os.environ.get("MOD7SHEETS_CONTACT", "").strip()
    if not re.fullmatch("[ -~]*", contact):
        raise InputError("MOD7SHEETS_CONTACT must be a plain e-mail address; correct or unset it.")
    if contact:
        return f"mod7sheets/{__version__} ({contact})"
    return f"mod7sheets/{__version__}"


class RandomOrg(BlockSupply):
    """The base of the clients for the two APIs. A failed request is never repeated."""

    def __init__(self, url: str, timeout: float, transport: Transport) -> None:
        super().__init__()
        self.name = _service_name(url)
        self._url = url
        self._timeout = timeout
        self._transport = transport
        self._agent = _user_agent()
        self._channel = _channels.setdefault(self.name, _Channel())

    @abstractmethod
    def _ask_quota(self, seconds: float) -> int: ...

    @abstractmethod
    def _ask_bytes(self, size: int) -> bytes: ...

    def quota(self) -> int:
        with self._turn():
            return self._ask_quota(min(PROBE_SECONDS, self._timeout))

    def read(self, size: int) -> bytes:
        with self._turn():
            block = self._ask_bytes(size)
            if len(block) != size:
                raise BadReply(f"sent {len(block):,} numbers when asked for {size:,}")
            if health.fault(block):
                raise BadReply("sent numbers that are plainly not random")
            return block

    @contextmanager
    def _turn(self) -> Iterator[None]:
        """Wait until the service may be asked, and put its name to any failure."""
        try:
            with self._channel.lock:
                pause = self._channel.quiet_until - time.monotonic()
                if pause > self._timeout:
                    raise BadReply("asked for a pause longer than the time-out")
                time.sleep(max(pause, 0))
                yield
        except BadReply as fault:
            raise ServiceError(f"{self.name} {fault.what}", fault.advice) from None

    def _send(self, path: str, seconds: float, body: object = None) -> Reply:
        return self._transport(Request(self._url + path, seconds, body, self._agent))


class PlainApiClient(RandomOrg):
    """A client for the plain HTTP API, which sends each byte in hexadecimal on a line of
    its own.
    """

    largest_block = 10_000  # the most integers that one request may ask for

    def _ask_quota(self, seconds: float) -> int:
        words = self._get_words("/quota/?format=plain", seconds)
        if len(words) != 1 or not re.fullmatch(rb"-?[0-9]{1,15}", words[0]):
            raise BadReply(GARBLED)
        return int(words[0])

    def _ask_bytes(self, size: int) -> bytes:
        query = f"num={size}&min=0&max=255&col=1&base=16&format=plain&rnd=new"
        words = self._get_words(f"/integers/?{query}", self._timeout)
        if not all(re.fullmatch(rb"[0-9a-fA-F]{1,2}", word) for word in words):
            raise BadReply(GARBLED)
        return bytes(int(word, 16) for word in words)

    def _get_words(self, path: str, seconds: float) -> list[bytes]:
        reply = self._send(path, seconds)
        if reply.body.startswith(b"Error:") and b"quota" in reply.body.lower():
            raise BadReply("says that today's quota is used up")
        _check_status(reply)
        return reply.body.split()


class JsonRpcClient(RandomOrg):
    """A client for the JSON-RPC API, which sends the bytes as one "blob" in base64."""

    largest_block = 1_048_576 // 8  # One request may ask for 1,048,576 bits.

    def __init__(self, url: str, timeout: float, transport: Transport, key: str) -> None:
        super().__init__(url, timeout, transport)
        self._key = key

    def _ask_quota(self, seconds: float) -> int:
        match self._call("getUsage", seconds):
            case {"status": "stopped" | "paused"}:
                raise BadReply(*_FAULTS[_KEY_STOPPED])
            case {"bitsLeft": int(bits), "requestsLeft": int(requests)}:
                # The key has two quotas, and the one that runs out first counts.
                return min(bits, requests * self.largest_block * 8)
        raise BadReply(GARBLED)

    def _ask_bytes(self, size: int) -> bytes:
        match self._call("generateBlobs", self._timeout, n=1, size=8 * size, format="base64"):
            case {"random": {"data": [str(blob)]}}:
                try:
                    return base64.b64decode(blob, validate=True)
                except ValueError:
                    pass
        raise BadReply(GARBLED)

    def _call(self, method: str, seconds: float, **params: object) -> dict[str, Any]:
        """Call one method of the API, and return its result."""
        params = {"apiKey": self._key, **params}
        call = {"jsonrpc": "2.0", "method": method, "params": params, "id": 1}
        reply = self._send("/json-rpc/4/invoke", seconds, call)
        try:
            answer = json.loads(reply.body)
        except (ValueError, RecursionError):
            answer = None
        match answer:
            # A firewall's "403 Forbidden" can have this shape too, but it lacks "jsonrpc".
            case {"error": {"code": int(code)}} if reply.status != 403 or "jsonrpc" in answer:
                raise _rpc_error(code)
            case {"result": dict(result)} if reply.status == 200:
                self._note_pause(result.get("advisoryDelay"))
                return result
        _check_status(reply)
        raise BadReply(GARBLED)

    def _note_pause(self, milliseconds: object) -> None:
        """Note how long the service has asked us to wait before the next request, if it has."""
        if isinstance(milliseconds, int | float) and milliseconds > 0:
            seconds = min(milliseconds, _LONGEST_PAUSE_MS) / 1000
            self._channel.quiet_until = time.monotonic() + seconds


def _rpc_error(code: int) -> BadReply:
    """Put an error code into our own words. The service's message may repeat the key."""
    if code in _FAULTS:
        what, advice = _FAULTS[code]
        return BadReply(what, advice)
    advice = "upgrade mod7sheets" if code in _BAD_REQUESTS else ""
    return BadReply(f"answered with error {code}", advice)


def _check_status(reply: Reply) -> None:
    if reply.status != 200:
        raise BadReply(f"turned the request away (HTTP {reply.status})")
