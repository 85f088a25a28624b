"""How a sheet is to be printed: template, paper, font and footer, as one value."""

import locale
import os
import re
from dataclasses import dataclass
from pathlib import Path

from ..errors import InputError, quoted
from .template import Template, load_template

# Width and height in points.
PAPERS = {
    "a4": (595.276, 841.89),
    "letter": (612.0, 792.0),
    "a5": (419.528, 595.276),
    "legal": (612.0, 1008.0),
}

# Where Letter is the custom: country codes, and the names that Windows uses in their place.
_LETTER_COUNTRIES = re.compile(
    r"[_-](BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE|Belize|Canada|Chile|Colombia|Costa Rica"
    r"|Guatemala|Mexico|Nicaragua|Panama|Philippines|Puerto Rico|El Salvador|United States"
    r"|Venezuela)\b"
)


@dataclass(frozen=True, init=False)
class Style:
    """How sheets are printed. It never changes their rolls.

    `template` is 'standard', 'dense', 'large-print', 'pocket' or the path of a TOML file.
    `paper` is 'a4', 'letter', 'a5' or 'legal'; without it, MOD7SHEETS_PAPER or the locale decides.
    `font` is a TrueType file to use in place of the built-in font.
    """

    template: Template
    paper: str
    font: Path | None
    frequencies: bool

    def __init__(
        self,
        template: str | Path | Template = "standard",
        *,
        paper: str | None = None,
        font: str | Path | None = None,
        frequencies: bool = True,
    ) -> None:
        vars(self).update(
            template=template if isinstance(template, Template) else load_template(template),
            paper=default_paper() if paper is None else _paper(paper, "The paper"),
            font=None if font is None else Path(font),
            frequencies=bool(frequencies),
        )


def default_paper() -> str:
    if paper := os.environ.get("MOD7SHEETS_PAPER", "").strip():
        return _paper(paper, "MOD7SHEETS_PAPER")
    settings = (os.environ.get(name) for name in ("LC_ALL", "LC_PAPER", "LANG"))
    place = next(filter(None, settings), None) or locale.setlocale(locale.LC_CTYPE)
    return "letter" if _LETTER_COUNTRIES.search(place) else "a4"


def _paper(name: str, what: str) -> str:
    if name.lower() not in PAPERS:
        raise InputError(f"{what} is {quoted(name)}; use {', '.join(PAPERS)}.", "paper")
    return name.lower()
