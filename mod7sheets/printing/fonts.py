"""Fonts: loading them, measuring text, and refusing text that they would print wrongly."""

import hashlib
import io
import re
import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from font_source_sans_pro import font_files_ttf
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

from .. import limits
from ..errors import InputError, quoted
from ..inputs import read_bytes

NUMERALS = "-0123456789"
# Indic scripts, Tibetan, Burmese and Khmer join and reorder their letters; ReportLab does not.
_NEEDS_SHAPING = "[\u0900-\u0dff\u0f00-\u109f\u1780-\u17ff]"

_registered: dict[str, TTFont] = {}
_registering = threading.Lock()


class Fonts:
    """The user's font for each text that it covers, and the built-in one for the rest."""

    def __init__(self, own: TTFont | None) -> None:
        self._own = own

    def face(self, text: str, bold: bool = False) -> TTFont:
        return self._own if self._own and not _lacking(self._own, text) else _built_in(bold)

    def width(self, text: str, size: float, bold: bool = False) -> float:
        return float(self.face(text, bold).stringWidth(text, size))

    def wrap(self, text: str, size: float, width: float, bold: bool = False) -> list[str]:
        """Lines no wider than `width`. A word is broken only if it is wider by itself."""
        if self.width(text, size, bold) <= width:
            return [text]
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}", size, bold) <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for letter in word:
                if lines[-1] and self.width(lines[-1] + letter, size, bold) > width:
                    lines.append("")
                lines[-1] += letter
        return lines

    def problem(self, text: str) -> str | None:
        """Why `text` cannot be printed, if it cannot. ReportLab would draw boxes, silently."""
        if text.isascii():
            return None
        backwards = any(unicodedata.bidirectional(letter) in ("R", "AL") for letter in text)
        if backwards or re.search(_NEEDS_SHAPING, text):
            return (
                "is in a right-to-left or joined script, which would print in the wrong order; "
                "spell it in Latin letters, or make it as text with the command sheet -o FILE.txt"
            )
        if _lacking(self.face(text), text):
            letter = _lacking(self._own or _built_in(False), text)
            return (
                f"has {quoted(letter)} (U+{ord(letter):04X}), which the font lacks; "
                "spell it without that, or give the command a font that has it (--font FILE)"
            )
        return None


def _lacking(font: TTFont, text: str) -> str:
    glyphs = font.face.charToGlyph
    return next((letter for letter in text if not glyphs.get(ord(letter))), "")


@lru_cache(maxsize=8)
def load_fonts(path: Path | None) -> Fonts:
    if path is None:
        return Fonts(None)
    data = read_bytes(path, limits.FONT_BYTES)
    try:
        return Fonts(_register(hashlib.sha256(data).hexdigest(), data))
    except Exception:  # A parser fed the wrong file fails in every way there is.
        raise InputError(
            f"{path} is not a TrueType font that may be embedded; give a .ttf file with --font."
        ) from None


@cache
def _built_in(bold: bool) -> TTFont:
    name = "SourceSansProSemibold" if bold else "SourceSansPro"
    return _register(name, Path(font_files_ttf[name]).read_bytes())


def _register(name: str, data: bytes) -> TTFont:
    """ReportLab goes by name, so two threads must not each make a font of one name."""
    with _registering:
        if name not in _registered:
            # With asciiReadable, a digit's code in the PDF is the digit. `canvas` relies on that.
            font = TTFont(f"mod7sheets-{name}", io.BytesIO(data), asciiReadable=True)
            font.face.makeSubset([0, 32])  # Finds a cut-off file before any rolls are made.
            pdfmetrics.registerFont(font)
            _registered[name] = font
        return _registered[name]
