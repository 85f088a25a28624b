"""A page as a viewer shows it. A cross-out adds ink to a digit; a forgery takes some away."""

import math
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from functools import reduce
from operator import and_
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from .annotations import undrawn_annotations
from .pdfium import Pdf, font_name, objects
from .words import ANNOTATION, Glyph, Rectangle, Word, read_words

PIXELS_PER_EM = 20  # for the smallest text that matters
MAX_PIXELS = 40_000_000
# Grey levels, from 0 for black. Red and blue pens are darker than PAPER, and highlighters lighter.
INK, PAPER = 100, 170
MAX_LOST = 0.04  # of a glyph's ink
MIN_PAPER = 0.1  # of the paper in its box, or it is blacked out
# In type sizes: where a glyph that is drawn beside a word would be, and the clear space round it.
BESIDE, CLEARANCE = 0.36, 0.14

_IS_INK = bytes(level < INK for level in range(256))
_IS_PAPER = bytes(level > PAPER for level in range(256))
_IS_MARK = bytes(level <= PAPER for level in range(256))


class Window(NamedTuple):
    """A box in a picture: where each of its rows begins, and its columns."""

    rows: range
    left: int
    right: int


class Picture(NamedTuple):
    pixels: bytes
    stride: int
    width: int
    height: int
    matrix: tuple[float, ...]  # from the page to pixels

    def window(self, box: Rectangle, across: float = 0, down: float = 0) -> Window | None:
        """The box with margins, unless it runs off the page."""
        a, b, c, d, e, f = self.matrix
        corners = (box[0] - across, box[1] - down), (box[2] + across, box[3] + down)
        left, right = sorted(round(a * x + c * y + e) for x, y in corners)
        top, bottom = sorted(round(b * x + d * y + f) for x, y in corners)
        if min(left, top, self.width - right, self.height - bottom) < 0:
            return None
        return Window(range(top * self.stride, bottom * self.stride, self.stride), left, right)

    def cut(self, window: Window | None = None) -> bytes:
        rows, left, right = window or (range(0, len(self.pixels), self.stride), 0, self.width)
        return b"".join([self.pixels[row + left : row + right] for row in rows])


class InkFindings(NamedTuple):
    """What became of some words, and what share of the page is ink outside their panels."""

    hidden: set[Word]
    marked: set[Word]
    extended: set[Word]  # by a mark that stands beside them like one more glyph
    ink_outside: float


class PageView:
    """One page's words, with those of its annotations and form fields, and how they look."""

    def __init__(self, pdf: Pdf, index: int) -> None:
        self._pdf, self._index = pdf, index
        with pdf.page(index) as page:
            self._undrawn = list(undrawn_annotations(page))
            self.has_annotations = raw.FPDFPage_GetAnnotCount(page) > 0
            self._width, self._height = page.get_size()
            self.words = read_words(page)
        typed = [one.word for one in self._undrawn if one.word]
        if self.has_annotations:
            known = {(word.text, round(word.left), round(word.y)) for word in self.words}
            with pdf.flattened(index) as page:
                typed += [
                    w for w in read_words(page) if (w.text, round(w.left), round(w.y)) not in known
                ]
        for word in typed:
            word.font = ANNOTATION
        self.words += typed

    def is_blank(self) -> bool:
        with self._pdf.page(self._index) as page:
            picture = _render(page, 600 / max(self._width, self._height))
        return min(picture.cut(), default=255) > 240 and not any(u.may_cover for u in self._undrawn)

    def look(self, words: Collection[Word], panels: Iterable[Sequence[Word]]) -> InkFindings:
        """Compare the page on a screen and on paper with a picture of its own text alone."""
        scale = PIXELS_PER_EM / min(word.size for word in words)
        scale = min(scale, math.sqrt(MAX_PIXELS / (self._width * self._height)))
        with self._pdf.page(self._index) as page:
            screen, printed = _render(page, scale), _render(page, scale, optimize_mode="print")
            views = [screen] if screen == printed else [screen, printed]
            _keep_only_text(page, fonts := {word.font for word in words})
            alone = _render(page, scale, draw_annots=False, may_draw_forms=False)
        windows = [
            screen.window(_bounds([g for w in one for g in w.glyphs]), 2, 2) for one in panels
        ]
        outside = max(_marks(v.cut()) - sum(_marks(v.cut(w)) for w in windows if w) for v in views)
        findings = InkFindings(
            set(), set(), set(), outside / len(screen.pixels) if all(windows) else 0
        )
        typed = [_bounds(w.glyphs) for w in self.words if w.glyphs and w.font not in fonts]
        for word in words:
            for glyph in word.glyphs:
                window = alone.window(glyph.box, 0.04 * glyph.size, 0.04 * glyph.size)
                if not window or any(
                    u.may_cover and _overlap(u.box, glyph.box) for u in self._undrawn
                ):
                    findings.hidden.add(word)
                    continue
                own = alone.cut(window)
                for seen in (view.cut(window) for view in views):
                    if _is_hidden(own, seen):
                        findings.hidden.add(word)
                    elif seen != own and _marks(seen) > 1.1 * _marks(own):
                        findings.marked.add(word)
            if word not in findings.marked and any(
                _is_extended(word, view, alone, typed) for view in views
            ):
                findings.extended.add(word)
        return findings


def _bounds(glyphs: Sequence[Glyph]) -> Rectangle:
    lefts, bottoms, rights, tops = zip(*(glyph.box for glyph in glyphs), strict=True)
    return min(lefts), min(bottoms), max(rights), max(tops)


def _overlap(one: Rectangle, other: Rectangle) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def _marks(pixels: bytes) -> int:
    return pixels.translate(_IS_MARK).count(1)


def _is_hidden(own: bytes, seen: bytes) -> bool:
    if not _marks(own):  # clipped away
        return True
    if seen == own:
        return False
    ink, paper = int.from_bytes(own.translate(_IS_INK)), int.from_bytes(seen.translate(_IS_PAPER))
    is_blacked_out = paper.bit_count() < MIN_PAPER * (len(own) - _marks(own))
    return is_blacked_out or (ink & paper).bit_count() > MAX_LOST * ink.bit_count()


def _is_extended(word: Word, view: Picture, alone: Picture, typed: Sequence[Rectangle]) -> bool:
    """Whether a mark beside a word is about as tall as it, and no taller, as a digit would be.

    A rule, a ring or a stroke through a whole column goes on above and below.
    """
    margins = (BESIDE * word.size, CLEARANCE * word.size)[:: -1 if word.turn % 2 else 1]
    left, bottom, right, top = box = _bounds(word.glyphs)
    window = view.window(box, *margins)
    if not window or (seen := view.cut(window)) == (own := alone.cut(window)):
        return False
    added = int.from_bytes(seen.translate(_IS_MARK)) & int.from_bytes(own.translate(_IS_PAPER))
    pixels, width = added.to_bytes(len(seen)), window.right - window.left
    if (word.turn + (abs(view.matrix[1]) > abs(view.matrix[0]))) % 2:
        rows = [int.from_bytes(pixels[n::width]) for n in range(width)]
    else:
        rows = [int.from_bytes(pixels[n : n + width]) for n in range(0, len(pixels), width)]
    rules = reduce(and_, rows)
    inked = [bool(row & ~rules) for row in rows]
    around = left - margins[0], bottom - margins[1], right + margins[0], top + margins[1]
    is_typed = any(_overlap(around, other) for other in typed)
    return not (inked[0] or inked[-1] or is_typed) and sum(inked) > 0.45 * len(inked)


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
