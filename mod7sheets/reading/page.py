"""One page as a viewer shows it: its letters, each in its place, and its pixels.

Annotations and form fields are first made part of the page, so that it makes no difference whether
a player's program has flattened them. Positions are PDF's own: in points, from the lower left.
"""

import ctypes
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import pypdfium2.raw as raw
from pypdfium2 import PdfBitmap, PdfMatrix

from .annotations import NEARLY_WHITE, UndrawnMarks, take_undrawn_marks
from .letters import Box, Letter, grown
from .pdfium import Pdf, page_objects

MAX_LETTERS = 200_000  # more than any template puts on a page
_WHITE = 255, 255, 255, 255
_TRANSPARENT = 255, 255, 255, 0


class Frame(NamedTuple):
    """How to render a page: the matrix from its points to pixels, and the size in pixels."""

    to_pixels: PdfMatrix
    width: int
    height: int

    def pixel_box(self, box: Box) -> tuple[int, int, int, int]:
        """Return the left, top, right and bottom pixel of a box, cut off at the frame's edges."""
        left, top, right, bottom = self.to_pixels.on_rect(*box)
        return (
            round(min(max(left, 0), self.width)),
            round(min(max(top, 0), self.height)),
            round(min(max(right, 0), self.width)),
            round(min(max(bottom, 0), self.height)),
        )


class Page:
    """A page of a PDF, with its annotations flattened. Get one from `open_page`.

    Attributes:
        letters: All that it shows, in the order of drawing.
        undrawn: What viewers show of those annotations that are not in its pixels.
    """

    def __init__(self, page: Any, undrawn: UndrawnMarks) -> None:
        self._page = page
        self._objects = page_objects(page)
        self._pictures = [one for one in self._objects if _is_of(one, raw.FPDF_PAGEOBJ_IMAGE)]
        self.undrawn = undrawn
        self.size: tuple[float, float] = page.get_size()
        self.letters = [*_drawn_letters(page, self._objects), *undrawn.letters]
        self.has_pictures = bool(self._pictures)
        self.is_blank = not (self._objects or undrawn.boxes)

    def colours(self, frame: Frame, with_pictures: bool = True) -> list[bytes]:
        """Return the blue, the green and the red of each pixel, row by row."""
        with _switched_off([] if with_pictures else self._pictures):
            pixels = self._render(frame, raw.FPDFBitmap_BGRx, white_boxes=self.undrawn.white_boxes)
        return [pixels[channel::4] for channel in range(3)]

    def opacity_of_pictures(self, frame: Frame) -> bytes:
        """Return, for each pixel, how opaque the page's pictures are there, from 0 to 255."""
        others = [
            one
            for one in self._objects
            if not (_is_of(one, raw.FPDF_PAGEOBJ_IMAGE) or _is_of(one, raw.FPDF_PAGEOBJ_FORM))
        ]
        with _switched_off(others):
            return self._render(frame, raw.FPDFBitmap_BGRA, background=_TRANSPARENT)[3::4]

    def has_ink_outside(self, boxes: Iterable[Box]) -> bool:
        """Return whether anything is drawn on the page outside all of these boxes."""
        left, bottom, right, top = self._page.get_bbox()
        scale = 800 / max(right - left, top - bottom)
        frame = Frame(PdfMatrix(scale, 0, 0, -scale, -left * scale, top * scale), 800, 800)
        covered = [grown(box, 2 / scale) for box in boxes]
        return min(self._render(frame, raw.FPDFBitmap_Gray, white_boxes=covered)) < NEARLY_WHITE

    def _render(
        self,
        frame: Frame,
        pixel_format: int,
        white_boxes: Iterable[Box] = (),
        background: tuple[int, int, int, int] = _WHITE,
    ) -> bytes:
        """Return the pixels of the page, with the `white_boxes` painted over it."""
        left, _, _, top = box = self._page.get_bbox()
        # PDFium first measures from the page's upper left corner, and that has to be undone.
        matrix = PdfMatrix(1, 0, 0, -1, left, top).multiply(frame.to_pixels)
        paper = raw.FS_RECTF(*frame.pixel_box(box))  # What has been cropped is lost.
        with closing(PdfBitmap.new_native(frame.width, frame.height, pixel_format)) as bitmap:
            bitmap.fill_rect(background, 0, 0, frame.width, frame.height)
            raw.FPDF_RenderPageBitmapWithMatrix(bitmap, self._page, matrix.to_raw(), paper, 0)
            for white_box in white_boxes:
                left, top, right, bottom = frame.pixel_box(white_box)
                bitmap.fill_rect(_WHITE, left, top, right - left, bottom - top)
            return bytes(bitmap.buffer)


@contextmanager
def open_page(pdf: Pdf, index: int) -> Iterator[Page]:
    """Open the page with this index from 0. The PDF itself is not changed."""
    with pdf.scratch_copy(index) as (copy, index_in_copy):
        with copy.page(index_in_copy) as page:
            page.set_rotation(0)
            undrawn = take_undrawn_marks(page)
            if raw.FPDFPage_GetAnnotCount(page):  # Rendering gives strokes their appearances.
                page.render(scale=1 / max(page.get_size())).close()
            raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
        with copy.page(index_in_copy) as page:  # The change shows only once it is loaded again.
            if pdf.has_layers and not _prints_as_shown(page):
                undrawn.disputed_boxes.append(page.get_bbox())
            yield Page(page, undrawn)


def _prints_as_shown(page: Any) -> bool:
    """Return whether a page looks the same on paper as on a screen. A layer can be for just one."""

    def pixels(mode: str | None) -> bytes:
        with closing(page.render(800 / max(page.get_size()), optimize_mode=mode)) as bitmap:
            return bytes(bitmap.buffer)

    return pixels(None) == pixels("print")


def _is_of(page_object: Any, kind: int) -> bool:
    return bool(raw.FPDFPageObj_GetType(page_object) == kind)


@contextmanager
def _switched_off(objects: list[Any]) -> Iterator[None]:
    """Leave these objects out of whatever the block renders."""
    for page_object in objects:
        raw.FPDFPageObj_SetIsActive(page_object, False)
    yield
    for page_object in objects:
        raw.FPDFPageObj_SetIsActive(page_object, True)


def _drawn_letters(page: Any, objects: list[Any]) -> list[Letter]:
    """Return the page's letters in the order of drawing.

    PDFium's own order is the order of reading, which changes when a page is turned.
    """
    by_object: dict[int, list[Letter]] = {ctypes.addressof(one.contents): [] for one in objects}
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
