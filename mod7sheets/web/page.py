"""The page's HTML, with its lists of choices filled in."""

from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template

from .. import limits
from ..sheets.styles.game import listed_games
from ..sheets.styles.language import LANGUAGES
from ..sheets.styles.paper import PAPERS
from ..sheets.styles.template import TEMPLATES
from .form import MAX_COUNT, MAX_UPLOAD_BYTES, SOURCES

FOLDER = Path(__file__).parent
# In the order in which they must load.
SCRIPTS = "state.js", "files.js", "paste.js", "draw.js", "reload.js", "jobs.js", "page.js"
# Stated here, since some Windows machines would give a script the type of plain text.
ASSETS = {"page.css": "text/css", "die.svg": "image/svg+xml"} | dict.fromkeys(
    SCRIPTS, "text/javascript"
)

_TEMPLATE_HINTS = {"pocket": " cards", "booklet": ", folded from one sheet of paper"}


def render_page(head: str, tail: str = "") -> str:
    """Return the page's HTML.

    `head` has the styles and scripts, and `tail` whatever can load after the form is shown.
    """
    games = {game.name: game.title for game in listed_games()}
    layouts = {
        name: name.replace("-", " ").capitalize() + _TEMPLATE_HINTS.get(name, "")
        for name in TEMPLATES
        if name != "strips"  # They have a tick box of their own.
    }
    return Template((FOLDER / "page.html").read_text("utf-8")).substitute(
        sign_up=(FOLDER / "sign_up.html").read_text("utf-8"),
        head=head,
        tail=tail,
        games=_options(games),
        templates=_options(layouts),
        papers=_options({paper: paper.capitalize() for paper in PAPERS}),
        languages=_options(LANGUAGES),
        sources=_options(SOURCES),
        max_count=MAX_COUNT,
        max_upload=MAX_UPLOAD_BYTES,
        upload_mib=MAX_UPLOAD_BYTES // limits.MIB,
    )


def _options(labels: Mapping[str, str]) -> str:
    return "".join(
        f'<option value="{value}">{escape(text)}</option>' for value, text in labels.items()
    )
