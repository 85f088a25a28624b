"""The page's routes, and the guards that keep other websites away from them."""

import io
import re
from dataclasses import replace

from flask import Flask, Response, abort, render_template, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException

from ..errors import InputError, SourceError
from ..printing.reference import CARD_FILE, render_card
from ..sheets.style import PAPERS, Style, default_paper
from .downloads import Download, DownloadCache, make_download, make_preview
from .form import MAX_PAGES, SOURCES, TEMPLATES, Form, Refused

MAX_BODY_BYTES = 256 * 1024  # Enough for MAX_PAGES of the longest names.

_THIS_COMPUTER = re.compile(r"(127\.0\.0\.1|localhost)(:[0-9]{1,5})?")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; form-action 'self'; frame-ancestors 'none'; "
        "base-uri 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}
_PROBLEMS = {
    404: "That is not here, or no longer is. Make your sheets again below.",
    413: f"That is too much text; this page takes up to {MAX_PAGES} names at once.",
}


def create_app() -> Flask:
    app = Flask(__name__, template_folder=".")
    app.config["MAX_CONTENT_LENGTH"] = MAX_BODY_BYTES
    app.before_request(_refuse_strangers)
    app.after_request(_add_headers)
    cache = DownloadCache()

    @app.get("/")
    def home() -> ResponseReturnValue:
        return _page(Form())

    @app.post("/")
    def make() -> ResponseReturnValue:
        # A response cannot be both a file and a page. So this is the page, which says what source
        # made the file, and it sends the browser on to fetch that, with no need of JavaScript.
        form = Form.of(request.form)
        try:
            download = make_download(*form.job())
        except Refused as refused:
            return _page(form, errors=refused.errors), 400
        except SourceError as error:
            return _page(form, errors={"source": str(error)}), 502
        return _page(form, download=download, token=cache.put(download))

    @app.get("/download/<token>")
    def download(token: str) -> ResponseReturnValue:
        kept = cache.get(token) or abort(404)
        return send_file(io.BytesIO(kept.content), as_attachment=True, download_name=kept.name)

    @app.get("/preview.png")
    def preview() -> ResponseReturnValue:
        form = replace(Form.of(request.args), count="1", source="auto", seed="")
        try:
            orders, _ = form.job()
        except Refused as refused:
            return Response(" ".join(refused.errors.values()), 400, mimetype="text/plain")
        return Response(make_preview(orders[0]), mimetype="image/png")

    @app.get("/card.pdf")
    def card() -> ResponseReturnValue:
        style = Style(paper=request.args.get("paper") or None)
        return send_file(io.BytesIO(render_card(style)), download_name=CARD_FILE)

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> ResponseReturnValue:
        return _page(Form(), problem=str(error)), 400

    @app.errorhandler(404)
    @app.errorhandler(413)
    def bad_request(error: HTTPException) -> ResponseReturnValue:
        status = error.code or 400
        return _page(Form(), problem=_PROBLEMS[status]), status

    return app


def _page(
    form: Form,
    *,
    errors: dict[str, str] | None = None,
    download: Download | None = None,
    token: str = "",
    problem: str = "",
) -> str:
    return render_template(
        "page.html",
        form=replace(form, paper=form.paper or default_paper()),
        errors=errors or {},
        download=download,
        token=token,
        problem=problem,
        templates=TEMPLATES,
        papers=PAPERS,
        sources=SOURCES,
        most_pages=MAX_PAGES,
    )


def _refuse_strangers() -> Response | None:
    """Any website can make a browser send a request here, and so spend the user's quota.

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
