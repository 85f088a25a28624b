"""The annotations that PDFium does not draw as other viewers do, so that no picture shows them."""

import ctypes
from collections.abc import Iterator
from typing import Any, NamedTuple

import pypdfium2.raw as raw

from .words import ANNOTATION, Rectangle, Word, upright

_SHAPES = raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_POLYGON, raw.FPDF_ANNOT_POLYLINE
_LIGHT = 170  # of 255, in every channel


class Undrawn(NamedTuple):
    """`may_cover` is true unless it is plainly a stroke, or text with no background."""

    box: Rectangle
    may_cover: bool
    word: Word | None


def undrawn_annotations(page: Any) -> Iterator[Undrawn]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        if found := _undrawn(annotation):
            yield found
        raw.FPDFPage_CloseAnnot(annotation)


def _undrawn(annotation: Any) -> Undrawn | None:
    kind, rect = raw.FPDFAnnot_GetSubtype(annotation), raw.FS_RECTF()
    raw.FPDFAnnot_GetRect(annotation, rect)
    (left, right), (low, high) = sorted((rect.left, rect.right)), sorted((rect.bottom, rect.top))
    box = left, low, right, high
    if kind == raw.FPDF_ANNOT_WIDGET:  # Our pages have no form fields.
        return Undrawn(box, True, _word(annotation, b"V", box))
    if raw.FPDFAnnot_HasKey(annotation, b"AP"):
        size = raw.FPDFAnnot_GetAP(annotation, raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL, None, 0)
        return Undrawn(box, True, None) if size <= 2 or kind == raw.FPDF_ANNOT_POPUP else None
    if kind == raw.FPDF_ANNOT_FREETEXT:
        has_fill = bool(raw.FPDFAnnot_HasKey(annotation, b"C"))
        return Undrawn(box, has_fill, _word(annotation, b"Contents", box))
    if kind in _SHAPES or kind == raw.FPDF_ANNOT_STAMP:
        *colour, _ = channels = [ctypes.c_uint() for _ in range(4)]
        raw.FPDFAnnot_GetColor(annotation, raw.FPDFANNOT_COLORTYPE_Color, *channels)
        is_light = min(channel.value for channel in colour) > _LIGHT
        return Undrawn(box, is_light or bool(raw.FPDFAnnot_HasKey(annotation, b"IC")), None)
    return None


def _word(annotation: Any, key: bytes, box: Rectangle) -> Word | None:
    buffer = (ctypes.c_ushort * 200)()
    raw.FPDFAnnot_GetStringValue(annotation, key, buffer, len(buffer) * 2)
    text = " ".join(bytes(buffer).decode("utf-16-le", "replace").partition("\0")[0].split())
    left, top, right, bottom = upright(box, 0)
    return Word(ANNOTATION, max(bottom - top, 1), 0, left, right, bottom, text) if text else None
