"""The way in when the package runs in a browser's worker, under Pyodide."""

from js import XMLHttpRequest
from pyodide.ffi import JsException

from ..sources.supply import MAX_REPLY_BYTES, BadReply, Reply, Request
from . import actions


def answer(request: str) -> str:
    return actions.answer(request.encode(), _send).decode()


def _send(request: Request) -> Reply:
    """Ask random.org from the browser, and wait for the reply.

    Pyodide has no threads, but a worker may make a blocking request. Only GET is needed, because
    the single file never has an API key.
    """
    call = XMLHttpRequest.new()
    try:
        call.open("GET", request.url, False)
        call.timeout = int(1000 * request.seconds)
        call.send()
    except JsException as error:
        if "Timeout" in str(error):
            raise request.late() from None
        raise BadReply("could not be reached from this page") from None
    if _origin(call.responseURL) != _origin(request.url):
        raise BadReply("sent the request on to another host")
    return Reply(call.status, call.responseText[: MAX_REPLY_BYTES + 1].encode())


def _origin(url: str) -> list[str]:
    """Return the scheme and the host, which come before a URL's third slash."""
    return url.split("/")[:3]
