"""Text that the built-in font cannot print by itself, shaped by HarfBuzz and drawn as outlines.

To shape a text is to choose and place its glyphs, which in scripts such as Arabic depend on their
neighbours. Each letter comes from the first font that has it: the user's, the built-in one, or one
of the system's. Where no font has it, a line is drawn to write the letter on.
"""

import sys
import unicodedata
from collections.abc import Sequence
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any, NamedTuple

from ...inputs import JOINERS
from . import bidi

# For a quick start, `__main__` stops ReportLab from importing HarfBuzz by putting None in its
# place. Undo that, now that it is needed.
if "uharfbuzz" in sys.modules and sys.modules["uharfbuzz"] is None:
    del sys.modules["uharfbuzz"]
try:
    import uharfbuzz
except ImportError:  # It has no wheel for Windows on ARM. Such names get a line to write on.
    uharfbuzz = None

UNITS = 1000  # All lengths here are in thousandths of the type size.
# The length of the line that stands in for letters that no font has.
BLANK_PER_LETTER = 700
SHORTEST_BLANK = 1500
REGULAR_WEIGHT = 400
BOLD_WEIGHT = 600
NORMAL_WIDTH = 100  # per cent; a condensed font has less

_OUTLINE_TABLES = {"glyf", "CFF ", "CFF2"}
_BITMAP_TABLES = {"sbix", "CBDT"}  # Colour emoji fonts have these.
# Words in the names of fonts that look out of place beside the built-in one.
_UNUSUAL_STYLES = "serif", "mono", "nastaliq", "kufi", "rashi", "looped", "unifont", "dejavu"


class Shaped(NamedTuple):
    """A line of text as outlines, in thousandths of the type size.

    `missing` are the letters that no font has.
    """

    width: int
    outline: str  # PDF path operators
    missing: str


class _Run(NamedTuple):
    """A stretch of a text that has one font, script and direction, and so is shaped at once."""

    start: int
    end: int
    font: Any  # None if no font has these letters
    level: int  # odd for right to left; see `bidi.levels`


def can_read(font: bytes) -> bool:
    """Return whether HarfBuzz finds any letters in this file."""
    return bool(uharfbuzz and uharfbuzz.Face(font).unicodes)


@lru_cache(maxsize=4096)
def shape(text: str, bold: bool, preferred: tuple[bytes, ...]) -> Shaped:
    """Draw one line. `preferred` are the font files to try, in order, before the system's."""
    fonts = [_font(data, bold) for data in preferred] if uharfbuzz else []
    runs = _runs(text, fonts, bold)
    pen = _Pen()
    missing = ""
    for run in bidi.reordered(runs, [run.level for run in runs]):
        if run.font:
            _draw_run(pen, text, run)
        else:
            letters = text[run.start : run.end]
            missing += letters
            pen.blank(max(SHORTEST_BLANK, BLANK_PER_LETTER * len(letters)))
    return Shaped(pen.x, "".join(pen.operators), missing)


def _runs(text: str, preferred: Sequence[Any], bold: bool) -> list[_Run]:
    """Give each character a font, a level and a script, and cut wherever one of them changes."""
    levels = bidi.levels(text)
    fonts = list(preferred)
    script = ""
    settings: list[tuple[Any, int, str]] = []  # one for each character so far
    for cluster in _clusters(text):
        font = next((font for font in fonts if _has_glyphs(font, cluster)), None)
        if font is None and uharfbuzz:
            font = _system_font(cluster, text, bold)
            if font:
                fonts.append(font)  # The rest of the text tries it first, so that it looks alike.
        if cluster[0].isalpha():  # Digits, spaces and signs stay in the script before them.
            script = _script(cluster[0])
        level = levels[len(settings)]
        settings += [(font, level, script)] * len(cluster)
    runs = bidi.equal_runs(settings)
    return [_Run(start, end, font, level) for start, end, (font, level, _) in runs]


def _clusters(text: str) -> list[str]:
    """Split a text into letters, each with its marks and joiners, which must share its font."""
    clusters: list[str] = []
    for letter in text:
        is_mark = unicodedata.category(letter).startswith("M")
        if clusters and (is_mark or letter in JOINERS):
            clusters[-1] += letter
        else:
            clusters.append(letter)
    return clusters


def _script(letter: str) -> str:
    """Return the first word of the letter's Unicode name: 'HEBREW' for HEBREW LETTER ALEF."""
    return unicodedata.name(letter, "").partition(" ")[0]


def _has_glyphs(font: Any, letters: str) -> bool:
    for letter in letters:
        is_variation_selector = "\ufe00" <= letter <= "\ufe0f"
        is_invisible = letter in JOINERS or is_variation_selector
        if not is_invisible and not font.get_nominal_glyph(ord(letter)):
            return False
    return True


def _draw_run(pen: "_Pen", text: str, run: _Run) -> None:
    buffer = uharfbuzz.Buffer()
    # HarfBuzz gets the whole text, since a letter's form may depend on neighbours outside the run.
    buffer.add_codepoints(list(map(ord, text)), run.start, run.end - run.start)
    buffer.direction = "rtl" if run.level % 2 == 1 else "ltr"
    buffer.language = "und"  # Otherwise the computer's locale would choose between letter forms.
    buffer.guess_segment_properties()
    uharfbuzz.shape(run.font, buffer)
    for glyph, position in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True):
        pen.origin = pen.x + position.x_offset, position.y_offset
        run.font.draw_glyph_with_pen(glyph.codepoint, pen)
        pen.x += position.x_advance


@lru_cache(maxsize=8)
def _font(data: bytes, bold: bool) -> Any:
    return _scaled(uharfbuzz.Face(data), bold)


def _scaled(face: Any, bold: bool) -> Any:
    font = uharfbuzz.Font(face)
    font.scale = UNITS, UNITS
    font.set_variations({"wght": BOLD_WEIGHT if bold else REGULAR_WEIGHT})
    return font


def _system_font(cluster: str, text: str, bold: bool) -> Any:
    """Return the system font that has the cluster and most of the text, or None if none has it.

    A tie goes to the font that comes first in `_system_fonts`.
    """
    candidates = [font for font in _system_fonts(bold) if _has_glyphs(font, cluster)]
    wanted = [letter for letter in text if not letter.isascii()]

    def letters_covered(font: Any) -> int:
        return len([letter for letter in wanted if _has_glyphs(font, letter)])

    return max(candidates, key=letters_covered, default=None)


@cache
def _system_fonts(bold: bool) -> list[Any]:
    """Return the fonts that have outlines: first the upright sans-serif ones of the right
    weight.
    """
    fonts = []
    for path in sorted(_system_font_files()):  # Sorted, so that a tie always goes the same way.
        with suppress(uharfbuzz.HarfBuzzError):
            blob = uharfbuzz.Blob.from_file_path(path)
            for index in range(uharfbuzz.Face(blob).count):  # A .ttc file holds several fonts.
                face = uharfbuzz.Face(blob, index)
                if _is_usable(face):
                    fonts.append(_scaled(face, bold))
    return sorted(fonts, key=lambda font: _rank(font, bold))


def _is_usable(face: Any) -> bool:
    tables = set(face.table_tags)
    if not tables & _OUTLINE_TABLES or tables & _BITMAP_TABLES:
        return False
    # The Last Resort font claims to have every letter, but draws a box for each.
    return "lastresort" not in _full_name(face).replace(" ", "")


def _full_name(face: Any) -> str:
    """Return a font's name in lower case, such as 'noto sans bold'. It is entry 4 of its names."""
    return str(face.get_name(4) or "").lower()


def _rank(font: Any, bold: bool) -> tuple[float, ...]:
    """Return a key that sorts the fonts that are most like the built-in one first."""
    tag = uharfbuzz.StyleTag
    name = _full_name(font.face)
    is_slanted = bool(font.get_style_value(tag.ITALIC) or font.get_style_value(tag.SLANT_ANGLE))
    is_unusual = any(word in name for word in _UNUSUAL_STYLES)
    wanted_weight = BOLD_WEIGHT if bold else REGULAR_WEIGHT
    return (
        is_slanted,
        is_unusual,
        abs(font.get_style_value(tag.WIDTH) - NORMAL_WIDTH),
        abs(font.get_style_value(tag.WEIGHT) - wanted_weight),
    )


def _system_font_files() -> list[str]:
    try:
        import find_system_fonts_filename as finder
    except ImportError:  # In a browser, which keeps the system's fonts to itself.
        return []
    try:
        return list(finder.get_system_fonts_filename())
    except finder.FindSystemFontsFilenameException:
        return []


class _Pen:
    """A pen for HarfBuzz, which calls its methods by these names. It collects PDF operators."""

    def __init__(self) -> None:
        self.operators: list[str] = []
        self.x = 0  # the width of all that has been drawn
        self.origin = (0.0, 0.0)  # of the glyph being drawn
        self._last_point = (0.0, 0.0)

    def _add(self, operator: str, *points: tuple[float, float]) -> None:
        origin_x, origin_y = self.origin
        for x, y in points:
            self.operators.append(f"{origin_x + x:.0f} {origin_y + y:.0f} ")
        self.operators.append(f"{operator} ")
        if points:
            self._last_point = points[-1]

    def moveTo(self, point: tuple[float, float]) -> None:
        self._add("m", point)

    def lineTo(self, point: tuple[float, float]) -> None:
        self._add("l", point)

    def curveTo(self, *points: tuple[float, float]) -> None:
        self._add("c", *points)

    def qCurveTo(self, control: tuple[float, float], end: tuple[float, float]) -> None:
        """Add the cubic curve that equals a quadratic one, since PDF has only cubic curves.

        Its two control points lie two thirds of the way from each end to `control`.
        """
        control_x, control_y = control
        cubic_controls = []
        for x, y in self._last_point, end:
            cubic_controls.append(((x + 2 * control_x) / 3, (y + 2 * control_y) / 3))
        self._add("c", *cubic_controls, end)

    def closePath(self) -> None:
        self._add("h")

    def blank(self, width: int) -> None:
        """Add a line to write on: a thin rectangle just below the baseline."""
        self.operators.append(f"{self.x} -120 {width} 50 re ")
        self.x += width
