"""The usual transport: one HTTP request with `requests`, which always ends within its time.

`requests` limits only the gap between packets, and puts no limit on looking up a host's name. So
each request runs in a thread of its own, which the caller can stop waiting for. Redirects are
followed here, and not by `requests`, so that the API key never goes to another server.
"""

import os
import ssl
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
import truststore
import urllib3

from ..errors import SourceError
from .supply import MAX_REPLY_BYTES, BadReply, Reply, Request, is_random_org

MAX_REDIRECTS = 3
CONNECT_SECONDS = 5.0
BUSY_SECONDS = 0.5  # for an earlier request that is just ending
# On Windows, Ctrl-C cannot interrupt a wait, so every wait is made of short ones.
WAIT_SECONDS = 0.1

# A request that timed out may still be running, and the next one must not overlap it.
_last_thread_by_host: dict[str, threading.Thread] = {}


class _SystemTrust(requests.adapters.HTTPAdapter):
    """An adapter that trusts the system's certificates, where offices put their own."""

    def build_connection_pool_key_attributes(self, *args: Any, **options: Any) -> Any:
        host, pool = super().build_connection_pool_key_attributes(*args, **options)
        return host, {**pool, "ssl_context": truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)}


def send(request: Request, is_abandoned: Callable[[], bool] = lambda: False) -> Reply:
    """Send a request, and return the reply whatever its status. Raises BadReply if none comes.

    Once nobody wants the job any more, this ends it with a SourceError.
    """
    outcome: Future[Reply] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(_fetch(request))
        except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
            outcome.set_exception(_as_bad_reply(error, request))
        except Exception as error:  # For the waiting thread to raise.
            outcome.set_exception(error)

    host = urlsplit(request.url).netloc
    earlier = _last_thread_by_host.get(host)
    if earlier and not _ends_within(earlier, min(request.seconds, BUSY_SECONDS), is_abandoned):
        raise BadReply("is still busy with an earlier request")
    thread = threading.Thread(target=attempt, daemon=True)
    _last_thread_by_host[host] = thread
    thread.start()
    if not _ends_within(thread, request.seconds, is_abandoned):
        raise request.late()
    return outcome.result()


def _ends_within(
    thread: threading.Thread, seconds: float, is_abandoned: Callable[[], bool]
) -> bool:
    """Wait for a thread for so many seconds, and return whether it has ended."""
    deadline = time.monotonic() + seconds
    while thread.is_alive() and time.monotonic() < deadline:
        if is_abandoned():
            raise SourceError("The job was given up.")
        thread.join(WAIT_SECONDS)
    return not thread.is_alive()


def _as_bad_reply(error: Exception, request: Request) -> BadReply:
    """Put a network error into words for the user."""
    if isinstance(error, requests.ReadTimeout | urllib3.exceptions.ReadTimeoutError):
        return request.late()
    if isinstance(error, requests.exceptions.ProxyError | requests.exceptions.InvalidProxyURL):
        return BadReply(
            "could not be reached through the proxy",
            "check the proxy's address and password in HTTPS_PROXY or the system's settings",
        )
    # By the name of the error inside, since Windows words it in the user's language.
    if ssl.SSLCertVerificationError.__name__ in str(error):
        return BadReply(
            "showed a certificate that this computer does not trust",
            "check the clock, and that the certificate of any antivirus or proxy is installed",
        )
    if "CA certificate bundle" in str(error):
        return BadReply("could not be checked", "correct or unset REQUESTS_CA_BUNDLE")
    return BadReply("could not be reached, or broke the connection")


def _fetch(request: Request) -> Reply:
    """Send the request, and follow its redirects.

    This uses no `requests.Session`, which would send the passwords in ~/.netrc, and would read the
    body of a redirect however long it is.
    """
    deadline = time.monotonic() + request.seconds
    url = request.url
    method = "GET" if request.json is None else "POST"
    certificates = os.environ.get("REQUESTS_CA_BUNDLE") or os.environ.get("CURL_CA_BUNDLE")
    for _ in range(MAX_REDIRECTS + 1):
        headers = {"User-Agent": request.agent}
        prepared = requests.Request(method, url, headers, json=request.json).prepare()
        prepared.headers.pop("Authorization", None)  # Added if the address has a password in it.
        with _SystemTrust().send(
            prepared,
            timeout=(min(CONNECT_SECONDS, request.seconds), request.seconds),
            verify=certificates or True,
            proxies=requests.utils.get_environ_proxies(url),
        ) as response:
            if not response.is_redirect:
                return Reply(response.status_code, _read_body(response, request, deadline))
            url = urljoin(url, response.headers["location"])
        if not may_follow(request, url):
            raise BadReply("sent the request on to another host, or to plain http")
    raise BadReply("sent the request round in circles")


def may_follow(request: Request, url: str) -> bool:
    """Return whether a request may be redirected to `url`.

    It must stay on its server or, if it carries no key, within random.org over HTTPS.
    """
    old = urlsplit(request.url)
    new = urlsplit(url)
    if new.scheme == old.scheme and new.netloc == old.netloc:
        return True
    carries_key = request.json is not None
    stays_in_random_org = is_random_org(request.url) and is_random_org(url)
    return not carries_key and stays_in_random_org and url.startswith("https:")


def _read_body(response: requests.Response, request: Request, deadline: float) -> bytes:
    """Read in pieces, so that a huge reply or one that trickles in can be given up."""
    body = b""
    while piece := response.raw.read1(65536, decode_content=True):
        body += piece
        if len(body) > MAX_REPLY_BYTES:
            raise BadReply("sent far more than was asked for")
        if time.monotonic() > deadline:
            raise request.late()
    return body
