"""A page as a viewer shows it. A cross-out adds ink to a digit; a forgery takes some away."""

import ctypes
import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from .pdfium import Pdf, font_name, objects
from .words import ANNOTATION, Glyph, Rectangle, Word, read_words, upright

PIXELS_PER_EM = 20  # for the smallest text that matters
MAX_PIXELS = 40_000_000
# Grey levels, from 0 for black. Red and blue pens are darker than PAPER, and highlighters lighter.
INK, PAPER = 100, 170
MAX_LOST = 0.04  # of a glyph's ink
MIN_PAPER = 0.1  # of its box, or it is blacked out

_IS_INK = bytes(level < INK for level in range(256))
_IS_PAPER = bytes(level > PAPER for level in range(256))


class Picture(NamedTuple):
    pixels: bytes
    stride: int
    width: int
    height: int
    matrix: tuple[float, ...]  # from the page to pixels

    def window(self, box: Rectangle, margin: float) -> tuple[range, int, int] | None:
        """The rows and columns of a box, unless it runs off the page."""
        a, b, c, d, e, f = self.matrix
        corners = (box[0] - margin, box[1] - margin), (box[2] + margin, box[3] + margin)
        (left, right), (top, bottom) = (
            sorted(round(p * x + q * y + r) for x, y in corners)
            for p, q, r in ((a, c, e), (b, d, f))
        )
        if min(left, top, self.width - right, self.height - bottom) < 0:
            return None
        return range(top * self.stride, bottom * self.stride, self.stride), left, right

    def cut(self, rows: range, left: int, right: int) -> bytes:
        return b"".join([self.pixels[row + left : row + right] for row in rows])


class Sight(NamedTuple):
    """What became of some words."""

    hidden: set[Word]
    marked: set[Word]


class PageView:
    """One page's words, with those of its annotations and form fields, and how they look."""

    def __init__(self, pdf: Pdf, index: int) -> None:
        self._pdf, self._index = pdf, index
        with pdf.page(index) as page:
            self._undrawn = list(_undrawn_annotations(page))
            self.has_annotations = raw.FPDFPage_GetAnnotCount(page) > 0
            self._width, self._height = page.get_size()
            self.words = read_words(page)
        self.typed = [word for word, _, _ in self._undrawn]
        if self.has_annotations:
            with pdf.flattened(index) as page:
                known = {(word.text, round(word.left), round(word.y)) for word in self.words}
                found = read_words(page)
            self.typed += [w for w in found if (w.text, round(w.left), round(w.y)) not in known]
        for word in self.typed:
            word.font = ANNOTATION

    def is_blank(self) -> bool:
        with self._pdf.page(self._index) as page:
            picture = _render(page, 600 / max(self._width, self._height))
        rows = range(0, picture.height * picture.stride, picture.stride)
        return min(picture.cut(rows, 0, picture.width), default=255) > 240

    def look(self, words: Iterable[Word]) -> Sight:
        """Compare the page on a screen and on paper with a picture of these words alone."""
        words = list(words)
        scale = PIXELS_PER_EM / min(word.size for word in words)
        scale = min(scale, math.sqrt(MAX_PIXELS / (self._width * self._height)))
        with self._pdf.page(self._index) as page:
            screen, printed = _render(page, scale), _render(page, scale, optimize_mode="print")
            views = [screen] if screen == printed else [screen, printed]
            _keep_only_text(page, {word.font for word in words})
            alone = _render(page, scale, draw_annots=False, may_draw_forms=False)
        sight = Sight(set(), set())
        for word in words:
            for glyph in word.glyphs:
                window = alone.window(glyph.box, 0.04 * glyph.size)
                if not window or self._is_covered(glyph):
                    sight.hidden.add(word)
                    continue
                own = alone.cut(*window)
                for seen in (view.cut(*window) for view in views):
                    if _is_hidden(own, seen):
                        sight.hidden.add(word)
                    elif seen != own and _ink(seen).bit_count() > 1.1 * _ink(own).bit_count():
                        sight.marked.add(word)
        return sight

    def _is_covered(self, glyph: Glyph) -> bool:
        left, bottom, right, top = glyph.box
        return any(
            is_filled and box[0] < right and left < box[2] and box[1] < top and bottom < box[3]
            for _, box, is_filled in self._undrawn
        )


def _ink(pixels: bytes) -> int:
    return int.from_bytes(pixels.translate(_IS_INK))


def _is_hidden(own: bytes, seen: bytes) -> bool:
    if min(own, default=255) > PAPER:  # clipped away
        return True
    if seen == own:
        return False
    ink, paper = _ink(own), int.from_bytes(seen.translate(_IS_PAPER))
    is_blacked_out = paper.bit_count() < MIN_PAPER * own.translate(_IS_PAPER).count(1)
    return is_blacked_out or (ink & paper).bit_count() > MAX_LOST * ink.bit_count()


def _render(page: Any, scale: float, **options: Any) -> Picture:
    with closing(page.render(scale, grayscale=True, **options)) as bitmap:
        to_pixels, far = bitmap.get_posconv(page).to_bitmap, 10_000
        (e, f), (a, b), (c, d) = to_pixels(0, 0), to_pixels(far, 0), to_pixels(0, far)
        matrix = (a - e) / far, (b - f) / far, (c - e) / far, (d - f) / far, e, f
        return Picture(bytes(bitmap.buffer), bitmap.stride, bitmap.width, bitmap.height, matrix)


def _keep_only_text(page: Any, fonts: set[str]) -> None:
    """Turn off all but text in these fonts, and make that plain black."""
    for one in objects(page):
        kind = raw.FPDFPageObj_GetType(one)
        if kind == raw.FPDF_PAGEOBJ_TEXT and font_name(one) in fonts:
            raw.FPDFTextObj_SetTextRenderMode(one, raw.FPDF_TEXTRENDERMODE_FILL)
            raw.FPDFPageObj_SetFillColor(one, 0, 0, 0, 255)
        elif kind != raw.FPDF_PAGEOBJ_FORM:
            raw.FPDFPageObj_SetIsActive(one, False)


def _undrawn_annotations(page: Any) -> Iterator[tuple[Word, Rectangle, bool]]:
    """Text boxes and fields that each viewer draws in its own way: their text, box and fill."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation, rect = raw.FPDFPage_GetAnnot(page, index), raw.FS_RECTF()
        keys = _TEXT_AND_FILL.get(raw.FPDFAnnot_GetSubtype(annotation))
        if keys and not raw.FPDFAnnot_HasKey(annotation, b"AP"):
            raw.FPDFAnnot_GetRect(annotation, rect)
            (left, right), (low, high) = (
                sorted((rect.left, rect.right)),
                sorted((rect.bottom, rect.top)),
            )
            buffer = (ctypes.c_ushort * 200)()
            raw.FPDFAnnot_GetStringValue(annotation, keys[0], buffer, len(buffer) * 2)
            text = bytes(buffer).decode("utf-16-le", "replace").partition("\0")[0]
            x, _, end, y = upright(box := (left, low, right, high), 0)
            word = Word(ANNOTATION, high - low, 0, x, end, y, " ".join(text.split()))
            yield word, box, bool(raw.FPDFAnnot_HasKey(annotation, keys[1]))
        raw.FPDFPage_CloseAnnot(annotation)


_TEXT_AND_FILL = {
    raw.FPDF_ANNOT_FREETEXT: (b"Contents", b"C"),
    raw.FPDF_ANNOT_WIDGET: (b"V", b"MK"),
}
