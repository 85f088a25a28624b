"""One page as a viewer shows it: its letters, each in its place, and its looks.

Annotations and form fields are first made part of the page, so that it makes no difference whether
a player's program has flattened them. Positions are PDF's own: in points, from the lower left.
"""

import ctypes
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import pypdfium2.raw as raw
from pypdfium2 import PdfBitmap, PdfMatrix

from .pdfium import Pdf, objects

WHITE = 250  # of 255, in every channel. Anything darker or more coloured is a pen.
MAX_LETTERS = 200_000  # more than any template puts on a page
_BOX_TEXT_SIZE = 12  # of the text in a box, which only a viewer would work out
_LONGEST_BOX_TEXT = 200  # characters; no page has room for a longer line
_TEXT_KEYS = {raw.FPDF_ANNOT_FREETEXT: b"Contents", raw.FPDF_ANNOT_WIDGET: b"V"}

Box = tuple[float, float, float, float]  # left, bottom, right, top
Size = tuple[int, int]  # in pixels


class Letter(NamedTuple):
    """Any character but a space. `x` and `y` are where it begins, on its baseline."""

    text: str
    x: float
    y: float
    box: Box
    begins_word: bool


class Page:
    """Get one from `open_page`."""

    def __init__(self, page: Any, undrawn_letters: list[Letter], white_boxes: list[Box]) -> None:
        self._page = page
        self._white_boxes = white_boxes
        drawn = objects(page)
        self._pictures = [
            one for one in drawn if raw.FPDFPageObj_GetType(one) == raw.FPDF_PAGEOBJ_IMAGE
        ]
        self.size: tuple[float, float] = page.get_size()
        self.letters = [*_letters(page, drawn), *undrawn_letters]
        self.undrawn_letters = set(undrawn_letters)
        self.has_pictures = bool(self._pictures)
        self.is_blank = not drawn

    def channels(self, to_pixels: PdfMatrix, size: Size, with_pictures: bool = True) -> list[bytes]:
        """The blue, green and red of each pixel, row by row."""
        for picture in self._pictures:
            raw.FPDFPageObj_SetIsActive(picture, with_pictures)
        pixels = self._rendered(to_pixels, size, raw.FPDFBitmap_BGRx)
        return [pixels[channel::4] for channel in range(3)]

    def greys(self, to_pixels: PdfMatrix, size: Size) -> bytes:
        """One byte for each pixel. The width must be a multiple of 4."""
        return self._rendered(to_pixels, size, raw.FPDFBitmap_Gray)

    def _rendered(self, to_pixels: PdfMatrix, size: Size, colours: int) -> bytes:
        box = self._page.get_bbox()
        # PDFium first measures from the page's upper left corner, and that has to be undone.
        matrix = PdfMatrix(1, 0, 0, -1, box[0], box[3]).multiply(to_pixels)
        paper = raw.FS_RECTF(*_within(to_pixels.on_rect(*box), size))  # What is cropped is lost.
        with closing(PdfBitmap.new_native(*size, colours)) as bitmap:
            bitmap.fill_rect((255, 255, 255, 255), 0, 0, *size)
            raw.FPDF_RenderPageBitmapWithMatrix(bitmap, self._page, matrix.to_raw(), paper, 0)
            for white_box in self._white_boxes:
                left, top, right, bottom = _within(to_pixels.on_rect(*white_box), size)
                bitmap.fill_rect((255, 255, 255, 255), left, top, right - left, bottom - top)
            return bytes(bitmap.buffer)


def _within(box: Box, size: Size) -> list[int]:
    return [round(min(max(side, 0), most)) for side, most in zip(box, size * 2, strict=True)]


@contextmanager
def open_page(pdf: Pdf, index: int) -> Iterator[Page]:
    with pdf.copy_of_page(index) as copy:
        with copy.page(0) as page:
            page.set_rotation(0)
            letters, white_boxes = _take_undrawn(page)
            if raw.FPDFPage_GetAnnotCount(page):  # This gives highlights and strokes appearances.
                page.render(scale=1 / max(page.get_size())).close()
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        with copy.page(0) as page:  # The change shows only once it is loaded again.
            yield Page(page, letters, white_boxes)


def _letters(page: Any, drawn: list[Any]) -> list[Letter]:
    """In the order of drawing. PDFium's own order changes when a page is turned."""
    by_object: dict[int, list[Letter]] = {ctypes.addressof(one.contents): [] for one in drawn}
    x, y = ctypes.c_double(), ctypes.c_double()
    begins_word = True
    with closing(page.get_textpage()) as text_page:
        for index in range(min(text_page.count_chars(), MAX_LETTERS)):
            text = chr(min(raw.FPDFText_GetUnicode(text_page, index), 0x10FFFF))
            text_object = raw.FPDFText_GetTextObject(text_page, index)
            if text_object and not text.isspace():
                raw.FPDFText_GetCharOrigin(text_page, index, x, y)
                letter = Letter(text, x.value, y.value, text_page.get_charbox(index), begins_word)
                by_object[ctypes.addressof(text_object.contents)].append(letter)
            begins_word = text.isspace()
    return [letter for letters in by_object.values() for letter in letters]


def _take_undrawn(page: Any) -> tuple[list[Letter], list[Box]]:
    """The text and the white of annotations that other viewers draw, and PDFium does not.

    Those are lines, text boxes and fields that have no *appearance*, a stored drawing.
    """
    letters: list[Letter] = []
    white_boxes = []
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(annotation)
        if kind in (raw.FPDF_ANNOT_TEXT, raw.FPDF_ANNOT_POPUP):  # A note's icon may have white.
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        elif not raw.FPDFAnnot_HasKey(annotation, b"AP"):
            rect = raw.FS_RECTF()
            raw.FPDFAnnot_GetRect(annotation, rect)
            box = PdfMatrix().on_rect(rect.left, rect.bottom, rect.right, rect.top)
            if _is_white(annotation):
                white_boxes.append(box)
            if kind in _TEXT_KEYS:
                letters += _set_in_box(_string(annotation, _TEXT_KEYS[kind]), box)
        raw.FPDFPage_CloseAnnot(annotation)
    return letters, white_boxes


def _is_white(annotation: Any) -> bool:
    red, green, blue, opacity = (ctypes.c_uint() for _ in range(4))
    raw.FPDFAnnot_GetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, red, green, blue, opacity)
    return min(red.value, green.value, blue.value) >= WHITE


def _string(annotation: Any, key: bytes) -> str:
    """Ask for the size first, since PDFium writes nothing into a buffer that is too small."""
    size = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)  # in bytes
    buffer = (ctypes.c_ushort * (size // 2))()
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer, size)
    return bytes(buffer).decode("utf-16-le", "replace").partition("\0")[0]


def _set_in_box(text: str, box: Box) -> Iterator[Letter]:
    """The first line of a box, about where a viewer would put it: at the upper left."""
    left, bottom, _, top = box
    size = min(top - bottom, _BOX_TEXT_SIZE)
    y = top - 0.85 * size
    width = 0.55 * size
    line = "".join(text.strip().splitlines()[:1])[:_LONGEST_BOX_TEXT]
    for index, letter in enumerate(line):
        x = left + index * width
        if not letter.isspace():
            begins_word = not index or line[index - 1].isspace()
            yield Letter(letter, x, y, (x, y, x + width, y + 0.7 * size), begins_word)
