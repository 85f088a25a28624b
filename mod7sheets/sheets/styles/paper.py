"""Paper sizes: the named ones, any other, and the default for this computer."""

import locale
import os
import re

from ...errors import InputError, check_type, quoted

MM = 72 / 25.4  # points
# Width and height in points.
PAPERS = {
    "a4": (595.276, 841.89),
    "letter": (612.0, 792.0),
    "a5": (419.528, 595.276),
    "legal": (612.0, 1008.0),
}
MAX_SIDE_MM = 1500

_UNITS = {"mm": MM, "cm": 10 * MM, "in": 72.0}
_SIDE = r"[0-9]{1,4}(?:\.[0-9]{1,3})?"
_SIZE = re.compile(
    rf"(?P<width>{_SIDE})(?P<width_unit>mm|cm|in)?x(?P<height>{_SIDE})(?P<unit>mm|cm|in)"
)
# Where Letter is the custom: country codes, and the names that Windows uses in their place.
_LETTER_COUNTRIES = (
    r"[_-](BZ|CA|CL|CO|CR|GT|MX|NI|PA|PH|PR|SV|US|VE|Belize|Canada|Chile|Colombia|Costa Rica"
    r"|Guatemala|Mexico|Nicaragua|Panama|Philippines|Puerto Rico|El Salvador|United States"
    r"|Venezuela)\b"
)


def parse_paper(name: str, what: str = "The paper") -> str:
    """Check a paper's name, and return it as it is stored, such as 'a4' or '157x210mm'."""
    check_type("paper", name, str, "text, such as 'a4'")
    plain = "".join(name.lower().split()).replace("×", "x").replace(",", ".")
    if plain in PAPERS:
        return plain
    size = _SIZE.fullmatch(plain)
    if size and size["width_unit"] in (None, size["unit"]):
        plain = f"{float(size['width']):g}x{float(size['height']):g}{size['unit']}"
        if 0 < min(paper_size(plain)) <= max(paper_size(plain)) <= round(MAX_SIDE_MM * MM, 3):
            return plain
    raise InputError(
        f"{what} is {quoted(name)}; use {', '.join(PAPERS)}, or a size such as 157x210mm or "
        f"6x9in, of at most {MAX_SIDE_MM:,} mm.",
        "paper",
    )


def paper_size(paper: str) -> tuple[float, float]:
    """Return a paper's width and height in points."""
    if size := _SIZE.fullmatch(paper):
        unit = _UNITS[size["unit"]]
        return round(float(size["width"]) * unit, 3), round(float(size["height"]) * unit, 3)
    return PAPERS[paper]


def default_paper() -> str:
    """Return the paper that MOD7SHEETS_PAPER names, or else the usual one in the locale's
    country.
    """
    if paper := os.environ.get("MOD7SHEETS_PAPER", "").strip():
        return parse_paper(paper, "MOD7SHEETS_PAPER")
    for variable in "LC_ALL", "LC_PAPER", "LANG":
        if os.environ.get(variable):
            return paper_for_locale(os.environ[variable])
    return paper_for_locale(locale.setlocale(locale.LC_CTYPE))


def paper_for_locale(name: str) -> str:
    return "letter" if re.search(_LETTER_COUNTRIES, name) else "a4"
