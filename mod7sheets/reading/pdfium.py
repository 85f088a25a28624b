"""Opening PDFs with PDFium: their attachment, their words and their looks."""

import ctypes
import io
import re
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import Any, NamedTuple

import pypdfium2
import pypdfium2.raw

from .. import limits
from ..errors import InputError
from ..inputs import check_size

# PDFium is not safe to use from two threads, even for two documents.
_one_at_a_time = threading.RLock()

_STREAM = re.compile(rb"stream\r?\n")
_WORD = re.compile(r"\S+")
# Letters of one word touch. Numbers in neighbouring cells are a third of their size apart.
_WORD_GAP = 0.15


class Word(NamedTuple):
    """Positions are in points, with y going down."""

    left: float
    right: float
    y: float  # the baseline
    text: str


@contextmanager
def open_pdf(data: bytes, where: str) -> Iterator["Pdf"]:
    """Open a PDF that may come from anyone. `where` names it in messages."""
    damaged = InputError(f"{where} is cut off or damaged; use another copy of the file.")
    locked = InputError(f"{where} is encrypted; use the file as mod7sheets wrote it.")
    if b"%%EOF" not in data[-1024:]:  # PDFium would make what it could of the rest.
        raise damaged
    _check_unpacked_size(data, where)
    with _one_at_a_time:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                if pypdfium2.raw.FPDF_GetSecurityHandlerRevision(document) != -1:
                    raise locked
                if len(document) > limits.PAGES:
                    raise InputError(
                        f"{where} has more than {limits.PAGES:,} pages; check that it is the file."
                    )
                yield Pdf(document)
        except pypdfium2.PdfiumError:
            raise locked if b"/Encrypt" in data else damaged from None


def _check_unpacked_size(data: bytes, where: str) -> None:
    """PDFium unpacks a stream whatever its size, so measure them all first, a piece at a time."""
    total = 0
    for start in _STREAM.finditer(data):
        unpacker, at, size = zlib.decompressobj(), start.end(), 0
        limit = limits.FONT_BYTES  # Only a record can be larger than a font.
        while not unpacker.eof and at < len(data):
            try:
                piece = unpacker.decompress(data[at : at + 4096])
            except zlib.error:  # Not packed, or the end of one stream and not the start.
                break
            if not size and piece.startswith(b"{"):
                limit = limits.FILE_BYTES
            at, size, total = at + 4096, size + len(piece), total + len(piece)
            check_size(f"What {where} unpacks to", size, limit)
            check_size(f"What {where} unpacks to", total, limits.UNPACKED_BYTES)


class Pdf:
    def __init__(self, document: Any) -> None:
        self._document = document
        self.pages = len(document)

    def attachment(self, name: str) -> bytes | None:
        for index in range(self._document.count_attachments()):
            attachment = self._document.get_attachment(index)
            if attachment.get_name() == name:
                return bytes(attachment.get_data())
        return None

    def words(self, index: int) -> list[Word]:
        """The words of a page, in the order in which they are drawn."""
        with closing(self._document[index]) as page, closing(page.get_textpage()) as text_page:
            return _words(text_page)

    def png(self, index: int, width: int) -> bytes:
        """A picture of a page, in grey, `width` pixels wide."""
        with closing(self._document[index]) as page:
            scale = width / page.get_width()
            with closing(page.render(scale=scale, grayscale=True)) as bitmap:
                picture = io.BytesIO()
                bitmap.to_pil().save(picture, "PNG")
        return picture.getvalue()


def _words(text_page: Any) -> list[Word]:
    """PDFium guesses at spaces and can join two cells, so each letter's own box has the say."""
    raw, handle = pypdfium2.raw, text_page.raw
    get_box, get_origin = raw.FPDFText_GetLooseCharBox, raw.FPDFText_GetCharOrigin
    box, x, y = raw.FS_RECTF(), ctypes.c_double(), ctypes.c_double()
    to_box, to_x, to_y = map(ctypes.byref, (box, x, y))
    text, count = text_page.get_text_range(), text_page.count_chars()
    if len(text) != count:  # An unusual letter has put the text out of step with the boxes.
        codes = (raw.FPDFText_GetUnicode(handle, index) for index in range(count))
        text = "".join(chr(code) if 0 < code < 0xD800 else "?" for code in codes)
    words: list[Word] = []
    for match in _WORD.finditer(text):
        first, end = match.span()
        for index in range(first, end):
            get_box(handle, index, to_box)
            get_origin(handle, index, to_x, to_y)
            if index > first:
                last, gap = words[-1], _WORD_GAP * (box.top - box.bottom)
                if last.left <= x.value <= last.right + gap and abs(last.y + y.value) <= gap:
                    words[-1] = Word(last.left, box.right, last.y, last.text + text[index])
                    continue
            words.append(Word(x.value, box.right, -y.value, text[index]))
    return words
