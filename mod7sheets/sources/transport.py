"""HTTP as random.org asks of automated clients: one request at a time, each with an end."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple
from urllib.parse import urljoin, urlsplit

import requests
import urllib3

# The largest honest reply is a full blob in base64, about 175 KB.
MAX_REPLY_BYTES = 512 * 1024
MAX_REDIRECTS = 3
CONNECT_SECONDS = 5.0


class Unusable(Exception):
    """What the service did, to follow its name in a sentence. It never quotes the reply."""


class Request(NamedTuple):
    url: str
    seconds: float  # for the whole reply, redirects included
    json: object = None  # a body to post, which may hold the key


class Reply(NamedTuple):
    status: int
    body: bytes


class Channel:
    """The way to one service, shared by all threads so that requests never overlap."""

    def __init__(self) -> None:
        self._turn = threading.Lock()
        self._busy: threading.Thread | None = None
        self._quiet_until = 0.0

    @contextmanager
    def turn(self, patience: float) -> Iterator[None]:
        """Have the channel to oneself, after any pause that the service asked for."""
        with self._turn:
            if self._busy:
                self._busy.join(min(patience, CONNECT_SECONDS))
                if self._busy.is_alive():
                    raise Unusable("is still busy with an earlier request")
            pause = self._quiet_until - time.monotonic()
            if pause > patience:
                raise Unusable("asked for a pause longer than the time-out")
            time.sleep(max(pause, 0))
            yield

    def keep_quiet(self, seconds: float) -> None:
        self._quiet_until = time.monotonic() + seconds

    def send(self, request: Request, agent: str) -> Reply:
        """Make a request, during a `turn`."""
        # requests limits only the gap between packets, and a name look-up not at all. So the
        # request runs in a thread that we can stop waiting for.
        outcome: SimpleQueue[Reply | Exception] = SimpleQueue()
        self._busy = threading.Thread(
            target=lambda: outcome.put(_attempt(request, agent)), daemon=True
        )
        self._busy.start()
        try:
            result = outcome.get(timeout=request.seconds)
        except Empty:
            raise _late(request) from None
        if isinstance(result, Exception):
            raise result
        return result


def _attempt(request: Request, agent: str) -> Reply | Exception:
    try:
        return _follow(request, agent)
    except (requests.ReadTimeout, urllib3.exceptions.ReadTimeoutError):
        return _late(request)
    except (OSError, ValueError, urllib3.exceptions.HTTPError):
        return Unusable("could not be reached, or broke the connection")
    except Exception as error:  # For the waiting thread to raise.
        return error


def _late(request: Request) -> Unusable:
    return Unusable(f"did not answer within {request.seconds:g} s")


def _follow(request: Request, agent: str) -> Reply:
    deadline = time.monotonic() + request.seconds
    url = request.url
    with requests.Session() as session:
        for _ in range(MAX_REDIRECTS + 1):
            prepared = session.prepare_request(
                requests.Request(
                    "GET" if request.json is None else "POST",
                    url,
                    headers={"User-Agent": agent},
                    json=request.json,
                )
            )
            settings: Any = session.merge_environment_settings(url, {}, True, None, None)
            timeout = (min(CONNECT_SECONDS, request.seconds), request.seconds)
            # Straight to the adapter: the session would read a redirect's body with no limit.
            with session.get_adapter(url).send(prepared, timeout=timeout, **settings) as response:
                if not response.is_redirect:
                    return Reply(response.status_code, _body(response, request, deadline))
                url = urljoin(url, response.headers["location"])
            if not may_follow(request, url):
                raise Unusable("sent the request on to another host, or to plain http")
    raise Unusable("sent the request round in circles")


def may_follow(request: Request, url: str) -> bool:
    """Whether a redirect stays within the service, and keeps a key on its own host."""
    old, new = urlsplit(request.url), urlsplit(url)
    if (old.scheme, old.netloc) == (new.scheme, new.netloc):
        return True
    if new.scheme != "https":
        return False
    if old.hostname == new.hostname:
        return new.port in (None, 443)
    return request.json is None and is_random_org(request.url) and is_random_org(url)


def is_random_org(url: str) -> bool:
    return f".{urlsplit(url).hostname}".endswith(".random.org")


def _body(response: requests.Response, request: Request, deadline: float) -> bytes:
    body = b""
    while piece := response.raw.read1(65536, decode_content=True):
        body += piece
        if len(body) > MAX_REPLY_BYTES:
            raise Unusable("sent far more than was asked for")
        if time.monotonic() > deadline:
            raise _late(request)
    return body
