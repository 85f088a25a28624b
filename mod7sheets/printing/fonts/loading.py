"""Fonts: loading them, choosing one for a text, and measuring."""

import hashlib
import io
import re
import threading
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

from font_source_sans_pro import font_directory
from reportlab.pdfbase.ttfonts import TTFont

from ... import limits
from ...errors import InputError
from ...inputs import File, read_file
from ...sheets.styles.style import FontFiles
from . import suits

if TYPE_CHECKING:
    from .shaping import Shaped

NUMERALS = "−+0123456789"
OWN_FONT_PREFIX = "Own-"  # In a PDF, the name of a user's font begins so. `reading` relies on it.
# Ranges of characters that ReportLab cannot print one after another: scripts that join, stack or
# reorder their letters, and all that it cannot encode.
_RANGES_TO_SHAPE = (
    (0x590, 0x11FF),  # Hebrew, Arabic, the scripts of India, Thai, and on to the parts of Hangul
    (0x1780, 0x18AF),  # Khmer and Mongolian
    (0x200C, 0x200D),  # the invisible non-joiner and joiner
    (0xFB1D, 0xFEFF),  # presentation forms of Hebrew and Arabic
    (0x10000, 0x10FFFF),  # all that needs more than 16 bits, such as emoji
)
_FIRST_MARK = "\u0300"  # No character before this accent needs shaping.

_SUIT = re.compile(f"([{''.join(suits.SUITS)}])")

_loaded: dict[str, TTFont] = {}
_loading_lock = threading.Lock()


class Fonts:
    """The fonts of a run. A text gets the first of the user's that covers it, or the built-in one.

    Args:
        own_data: The user's font files.
        own: Those that ReportLab could load. Only `shaped` uses the others.
    """

    def __init__(self, own_data: Sequence[bytes] = (), own: Sequence[TTFont] = ()) -> None:
        self._own_data = own_data
        self._own = own
        with_numerals = (font for font in own if _covers(font, NUMERALS))
        self.numerals = next(with_numerals, built_in_font(False))
        # Layout asks about the same few texts again and again.
        self.face = lru_cache(4096)(self._face)
        self._em_width = lru_cache(4096)(self._measure)

    def _face(self, text: str, bold: bool = False) -> TTFont | None:
        """Return the one font that prints this text glyph by glyph, or None if it must be
        `shaped`.
        """
        if text.isascii() and not self._own:
            return built_in_font(bold)
        if not bold and not text.strip(NUMERALS):  # All of a sheet's numbers look alike.
            return self.numerals
        if max(text, default="") >= _FIRST_MARK and any(map(_needs_shaping, text)):
            return None
        for font in *self._own, built_in_font(bold):
            if _covers(font, text):
                return font
        return None

    def stretches(self, text: str) -> list[str]:
        """Cut a text at its card suits, which have a font of their own: '10' and '♥' for '10♥'.

        A text that must be shaped stays whole, since its letters may not run from left to right.
        """
        if text.isascii():
            return [text]
        stretches = [stretch for stretch in _SUIT.split(text) if stretch]
        if all(stretch in suits.SUITS or self.face(stretch, True) for stretch in stretches):
            return stretches
        return [text]

    def shaped(self, text: str, bold: bool = False) -> "Shaped":
        """Return the outlines of a text for which there is no `face`."""
        from .shaping import shape  # It loads HarfBuzz, which most runs never need.

        return shape(text, bold, (*self._own_data, _built_in_data(bold)))

    def missing(self, text: str) -> str:
        """Return the letters of a text that no font has."""
        if self.face(_SUIT.sub("", text), True):
            return ""
        return self.shaped(text, bold=True).missing

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return self._em_width(text, bold) * size

    def _measure(self, text: str, bold: bool) -> float:
        """Return the width at a type size of 1. Fonts give widths in thousandths of that."""
        if text in suits.SUITS:
            return suits.WIDTH / 1000
        stretches = self.stretches(text)
        if len(stretches) > 1:
            return sum(self._measure(stretch, bold) for stretch in stretches)
        if font := self.face(text, bold):
            metrics = font.face
            widths = map(metrics.charWidths.get, map(ord, text), repeat(metrics.defaultWidth))
            return float(sum(widths)) / 1000
        return self.shaped(text, bold).width / 1000

    def wrap(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        """Break a text into lines no wider than `width`.

        A word is broken only if it alone is wider.
        """
        if self.width(text, size, bold) <= width:
            return [text]
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
            else:
                lines += self._break_word(word, size, width, bold)
        return lines

    def _break_word(self, word: str, size: float, width: float, bold: bool) -> list[str]:
        """Break a word into as many lines as it needs, which is usually one."""
        lines = [word[0]]
        for letter in word[1:]:
            if not _is_mark(letter) and self.width(lines[-1] + letter, size, bold) > width:
                lines.append(letter)
            else:
                lines[-1] += letter
        return lines


def _is_mark(letter: str) -> bool:
    """Return whether this is an accent or the like, which must stay with the letter before it."""
    return unicodedata.category(letter).startswith("M")


def _needs_shaping(letter: str) -> bool:
    code = ord(letter)
    return _is_mark(letter) or any(first <= code <= last for first, last in _RANGES_TO_SHAPE)


def _covers(font: TTFont, text: str) -> bool:
    """Return whether the font has a glyph for every character."""
    return all(map(font.face.charToGlyph.get, map(ord, text)))


@lru_cache(maxsize=8)
def load_fonts(font: FontFiles) -> Fonts:
    """Return the fonts for a run, with the user's own first if any are given."""
    if not font:
        return Fonts()
    from .shaping import can_read  # It loads HarfBuzz, which most runs never need.

    own_data = []
    own = []
    for file in font:
        name, data = file if isinstance(file, File) else read_file(file, limits.FONT_BYTES)
        own_data.append(data)
        if loaded := _load_own(data):
            own.append(loaded)
        elif not can_read(data):
            raise InputError(f"{name} is not a font; name a .ttf, .otf or .ttc file.", "font")
    return Fonts(own_data, own)


def _load_own(data: bytes) -> TTFont | None:
    """Return the user's font, or None if ReportLab cannot print it well.

    HarfBuzz may still do so.
    """
    is_variable = b"fvar" in data[:1024]  # The file begins with the names of its tables.
    if is_variable:
        return None  # ReportLab would print it at its default weight, which is often hairline.
    try:
        return _load(hashlib.sha256(data).hexdigest(), data)
    except Exception as error:  # ReportLab refuses CFF outlines, and bad files raise anything.
        # ReportLab also catches Ctrl-C and raises its own error, but that must still stop the run.
        if isinstance(error.__context__, KeyboardInterrupt | SystemExit):
            raise error.__context__ from None
        return None


@cache
def _built_in_data(bold: bool) -> bytes:
    # The package's own list of its files is empty if its path has brackets, as in "RPG [tools]".
    weight = "Semibold" if bold else "Regular"
    return Path(font_directory, f"SourceSansPro-{weight}.ttf").read_bytes()


@cache
def built_in_font(bold: bool) -> TTFont:
    return _load("bold" if bold else "regular", _built_in_data(bold))


def _load(name: str, data: bytes) -> TTFont:
    """Load each font once, even with threads, since ReportLab tells fonts apart by name."""
    with _loading_lock:
        if name not in _loaded:
            # With asciiReadable, a digit's code in the PDF is the digit. `canvas` relies on that.
            font = TTFont(name, io.BytesIO(data), asciiReadable=True)
            if name not in ("regular", "bold"):
                font.face.makeSubset([0, 32])  # Finds a cut-off file before any rolls are made.
                font.face.name = (OWN_FONT_PREFIX + name[:8]).encode()
            _loaded[name] = font
        return _loaded[name]
