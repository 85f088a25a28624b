"""The server's routes, and the guards that keep other websites away from them."""

import re
from functools import partial

from flask import Flask, Response, abort, request

from ..sources import http
from . import actions
from .form import MAX_UPLOAD_BYTES
from .page import ASSETS, FOLDER, SCRIPTS, render_page

MAX_BODY_BYTES = 4 * MAX_UPLOAD_BYTES  # three fields, in base64

_HEAD = """<link rel="icon" href="/static/die.svg">
<link rel="stylesheet" href="/static/page.css">
""" + "".join(f'<script src="/static/{name}" defer></script>' for name in SCRIPTS)
_THIS_COMPUTER = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; form-action 'self'; frame-ancestors 'none'; "
        "base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def create_app() -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)

    @app.get("/")
    def home() -> str:
        return render_page(_HEAD)

    @app.get("/static/<name>")
    def asset(name: str) -> Response:
        kind = ASSETS.get(name) or abort(404)
        return Response((FOLDER / "static" / name).read_bytes(), mimetype=kind)

    @app.post("/action")
    def action() -> Response:
        # The page hangs up when its user stops waiting for random.org.
        has_hung_up = request.environ.get("waitress.client_disconnected", lambda: False)
        answer = actions.answer(request.get_data(), partial(http.send, is_abandoned=has_hung_up))
        return Response(answer, mimetype="application/json")

    return app


def _refuse_strangers() -> Response | None:
    """Return a refusal for a request that does not come from our own page, or else None.

    Any website can make a browser send a request here, and so spend the user's quota.

    A foreign Host is a name that someone has pointed at this computer. A foreign Origin is
    another site's form or script. Only the link to the page itself may come from elsewhere.
    """
    host = request.headers.get("Host", "").lower()
    is_ours = request.headers.get("Origin", f"http://{host}") == f"http://{host}"
    from_here = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    is_link = (request.method, request.path) == ("GET", "/")
    if _THIS_COMPUTER.fullmatch(host) and is_ours and (from_here or is_link):
        return None
    message = "Refused: open this page at the address that mod7sheets serve printed."
    return Response(message, 403, mimetype="text/plain")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response
