"""The way in when the package runs in a browser's worker, under Pyodide."""

from js import XMLHttpRequest
from pyodide.ffi import JsException

from ..sources.supply import MAX_REPLY_BYTES, Reply, Request, Unusable
from . import actions


def answer(request: str) -> str:
    return actions.answer(request.encode(), _send).decode()


def _send(request: Request) -> Reply:
    """A worker has no threads, but it may wait for a request. It has no key, and so only gets."""
    call = XMLHttpRequest.new()
    try:
        call.open("GET", request.url, False)
        call.timeout = int(1000 * request.seconds)
        call.send()
    except JsException as error:
        if "Timeout" in str(error):
            raise request.late() from None
        raise Unusable("could not be reached from this page") from None
    if call.responseURL.split("/")[:3] != request.url.split("/")[:3]:
        raise Unusable("sent the request on to another host")
    return Reply(call.status, call.responseText[: MAX_REPLY_BYTES + 1].encode())
