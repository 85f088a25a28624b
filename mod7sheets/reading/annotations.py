"""Sorting a page's annotations by what viewers make of them.

An *annotation* is a mark that a viewer keeps apart from the page: a stroke, a note, a form field.
Most have an *appearance*, a stored drawing that every viewer shows alike. PDFium draws those, and
makes up appearances for the common kinds that lack one. This module deals with all the others:

- A mark that is neither shown nor printed counts for nothing.
- A mark that only other viewers draw is noted with its box, its white and its text.
- A mark that viewers draw in different ways is noted as *disputed*.
"""

import ctypes
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

import pypdfium2.raw as raw
from pypdfium2 import PdfMatrix

from .letters import Box, Letter

# Of 255. Ink that is at least this light in every colour cannot be told from the paper.
NEARLY_WHITE = 225

_DRAWN_BY_PDFIUM = {  # even if they have no appearance
    raw.FPDF_ANNOT_CIRCLE,
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_INK,
    raw.FPDF_ANNOT_SQUARE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
    raw.FPDF_ANNOT_UNDERLINE,
}
_KEY_OF_TEXT = {raw.FPDF_ANNOT_FREETEXT: b"Contents", raw.FPDF_ANNOT_WIDGET: b"V"}
_WIDEST_PLAIN_BORDER = 2  # points, of a link. A wider one could hide a roll.
_BOX_TEXT_SIZE = 12  # points, of the text in a box, which only a viewer would work out
_LONGEST_BOX_TEXT = 200  # characters; no page has room for a longer line


@dataclass
class UndrawnMarks:
    """What viewers show of the annotations that are left out when PDFium draws a page.

    Attributes:
        boxes: Where each of them is.
        white_boxes: Where those are that a viewer would paint white.
        disputed_boxes: Where those are that viewers disagree about.
        letters: The text of text boxes and form fields, about where a viewer would put it.
    """

    boxes: list[Box] = field(default_factory=list)
    white_boxes: list[Box] = field(default_factory=list)
    disputed_boxes: list[Box] = field(default_factory=list)
    letters: list[Letter] = field(default_factory=list)


def take_undrawn_marks(page: Any) -> UndrawnMarks:
    """Hide each annotation that PDFium would not draw as viewers do, and return what they show."""
    marks = UndrawnMarks()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if _is_never_seen(annotation):
            _hide(annotation)
        elif not _is_drawn_alike_by_all(annotation):
            _add_undrawn(annotation, marks)
            _hide(annotation)
        raw.FPDFPage_CloseAnnot(annotation)
    return marks


def _hide(annotation: Any) -> None:
    raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)


def _has_appearance(annotation: Any) -> bool:
    return bool(raw.FPDFAnnot_HasKey(annotation, b"AP"))


def _is_never_seen(annotation: Any) -> bool:
    """Return whether an annotation is no mark on the page, either on a screen or on paper."""
    flags = raw.FPDFAnnot_GetFlags(annotation)
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if flags & raw.FPDF_ANNOT_FLAG_HIDDEN or kind == raw.FPDF_ANNOT_POPUP:
        return True
    if flags & raw.FPDF_ANNOT_FLAG_NOVIEW and not flags & raw.FPDF_ANNOT_FLAG_PRINT:
        return True
    if kind == raw.FPDF_ANNOT_LINK and not _has_appearance(annotation):
        return _border_width(annotation) <= _WIDEST_PLAIN_BORDER
    return False


def _is_drawn_alike_by_all(annotation: Any) -> bool:
    """Return whether PDFium and the other viewers all show the same for an annotation.

    For a sticky note, some viewers show its appearance, and others an icon of their own.
    """
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    if kind == raw.FPDF_ANNOT_TEXT or _is_hidden_by_some(annotation):
        return False
    return _has_appearance(annotation) or kind in _DRAWN_BY_PDFIUM


def _is_hidden_by_some(annotation: Any) -> bool:
    """Return whether an annotation is in a layer or has the flag Invisible.

    Chrome heeds neither.
    """
    is_in_a_layer = raw.FPDFAnnot_HasKey(annotation, b"OC")
    is_invisible = raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_INVISIBLE
    return bool(is_in_a_layer or is_invisible)


def _add_undrawn(annotation: Any, marks: UndrawnMarks) -> None:
    """Add to the `marks` what is known of an annotation that PDFium is not to draw."""
    rect = raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    box = PdfMatrix().on_rect(rect.left, rect.bottom, rect.right, rect.top)  # This sorts its sides.
    kind = raw.FPDFAnnot_GetSubtype(annotation)
    marks.boxes.append(box)
    if _has_appearance(annotation) or _is_hidden_by_some(annotation):
        marks.disputed_boxes.append(box)
    elif kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_LINK):
        # A field may take its value and its colour from elsewhere in the file.
        marks.disputed_boxes.append(box)
    elif kind != raw.FPDF_ANNOT_TEXT and _has_white(annotation):
        marks.white_boxes.append(box)
    if kind in _KEY_OF_TEXT and not _has_appearance(annotation):
        marks.letters += _letters_in_box(_text_under(annotation, _KEY_OF_TEXT[kind]), box)


def _border_width(annotation: Any) -> float:
    """Return the width of an annotation's border in points, or 0 if it states none."""
    _, _, width = numbers = [ctypes.c_float() for _ in range(3)]
    raw.FPDFAnnot_GetBorder(annotation, *numbers)
    return width.value


def _has_white(annotation: Any) -> bool:
    """Return whether the line or the filling of an annotation with no appearance is
    nearly white.
    """
    for part in raw.FPDFANNOT_COLORTYPE_Color, raw.FPDFANNOT_COLORTYPE_InteriorColor:
        red, green, blue, opacity = (ctypes.c_uint() for _ in range(4))
        raw.FPDFAnnot_GetColor(annotation, part, red, green, blue, opacity)
        if (
            min(red.value, green.value, blue.value) >= NEARLY_WHITE
            and opacity.value >= NEARLY_WHITE
        ):
            return True
    return False


def _text_under(annotation: Any, key: bytes) -> str:
    """Return the text that an annotation has under a key, or "" if it has none."""
    # The size is asked for first, since PDFium writes nothing into a buffer that is too small.
    size_in_bytes = raw.FPDFAnnot_GetStringValue(annotation, key, None, 0)
    buffer = (ctypes.c_ushort * (size_in_bytes // 2))()
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer, size_in_bytes)
    return bytes(buffer).decode("utf-16-le", "replace").partition("\0")[0]


def _letters_in_box(text: str, box: Box) -> Iterator[Letter]:
    """Yield the letters of a text's first line, at the upper left as a viewer would put them."""
    left, bottom, _, top = box
    size = min(top - bottom, _BOX_TEXT_SIZE)
    y = top - 0.85 * size
    width = 0.55 * size
    first_line = re.split(r"[\r\n]", text.strip())[0][:_LONGEST_BOX_TEXT]
    for index, letter in enumerate(first_line):
        x = left + index * width
        if not letter.isspace():
            begins_word = index == 0 or first_line[index - 1].isspace()
            yield Letter(letter, x, y, (x, y, x + width, y + 0.7 * size), begins_word)
