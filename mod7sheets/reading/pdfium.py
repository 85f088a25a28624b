"""Opening PDFs with PDFium: their records, their objects and their looks."""

import ctypes
import re
import struct
import threading
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import count, takewhile
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from .. import limits
from ..errors import InputError
from ..inputs import File, check_size

# PDFium is not safe to use from two threads, even for two documents.
_one_at_a_time = threading.RLock()

_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_MAX_STREAMS = 200_000
_MAX_STREAM_BYTES = 512 * limits.MIB  # in all: more than the pages of any run unpack to


@contextmanager
def open_pdf(file: File) -> Iterator["Pdf"]:
    """Open a PDF that may come from anyone."""
    where, data = file
    damaged = InputError(f"{where} is cut off or damaged; use another copy of the file.")
    locked = InputError(f"{where} is encrypted; use the file as mod7sheets wrote it.")
    if b"%%EOF" not in data[-1024:]:  # PDFium would make what it could of the rest.
        raise damaged
    _check_unpacked_size(data, where)
    with _one_at_a_time:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                if raw.FPDF_GetSecurityHandlerRevision(document) != -1:
                    raise locked
                if len(document) > limits.PAGES:
                    raise InputError(
                        f"{where} has more than {limits.PAGES:,} pages; check that it is the file."
                    )
                document.init_forms()
                yield Pdf(document)
        except pypdfium2.PdfiumError:
            raise locked if b"/Encrypt" in data else damaged from None


def is_as_written(data: bytes) -> bool:
    """Whether ReportLab wrote a PDF last. Other programs drop its comment, or append to it."""
    return data.count(b"%%EOF") == 1 and bool(
        re.search(rb"% ReportLab gen.*%%EOF\n\Z", data[-400:], re.S)
    )


def _check_unpacked_size(data: bytes, where: str) -> None:
    """PDFium unpacks a stream whatever its size, so measure them all first, a piece at a time."""
    total, what = 0, f"What {where} unpacks to"
    for number, start in enumerate(_STREAM.finditer(data)):
        if number > _MAX_STREAMS:
            raise InputError(f"{where} has too many parts; check that it is the file.")
        unpacker, at, size = zlib.decompressobj(), start.end(), 0
        limit = limits.FONT_BYTES  # Only a record can be larger than a font.
        while not unpacker.eof and at < len(data):
            try:
                piece = unpacker.decompress(data[at : at + 4096])
            except zlib.error:  # Not packed.
                break
            if not size and piece.startswith(b"{"):
                limit = limits.FILE_BYTES
            at, size, total = at + 4096, size + len(piece), total + len(piece)
            check_size(what, size, limit)
            check_size(what, total, _MAX_STREAM_BYTES)
    # Packed twice, a stream can hide any size from the check above.
    if re.search(rb"/Fl(ateDecode)?\s*/Fl(ateDecode)?\b(?!\s+\d)", data):
        raise InputError(
            f"{where} is packed in an unusual way; use the file as mod7sheets wrote it."
        )


class Pdf:
    def __init__(self, document: Any) -> None:
        self._document = document
        self.pages = len(document)

    def page(self, index: int) -> Any:
        """A context manager for PDFium's page."""
        return closing(self._document[index])

    @contextmanager
    def flattened(self, index: int) -> Iterator[Any]:
        """A copy of a page, with its annotations and form fields made part of its content."""
        with closing(pypdfium2.PdfDocument.new()) as copy:
            copy.import_pages(self._document, [index])
            with closing(copy[0]) as page:
                raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
            with closing(copy[0]) as page:
                yield page

    def attachment(self, name: str) -> bytes | None:
        for index in range(self._document.count_attachments()):
            attachment = self._document.get_attachment(index)
            if attachment.get_name() == name:
                return bytes(attachment.get_data())
        return None

    def records(self, index: int) -> list[tuple[bytes, bytes]]:
        """The style and the record in each of our tags on a page. Two pages may have become one."""
        with self.page(index) as page:
            ends = 0, raw.FPDFPage_CountObjects(page) - 1
            first, last = (_tag(raw.FPDFPage_GetObject(page, end)) for end in ends)
            tags = [first] if first and first == last else map(_tag, objects(page))
            return [tag for tag in dict.fromkeys(tags) if tag]

    def text(self, index: int) -> str:
        with self.page(index) as page, closing(page.get_textpage()) as text_page:
            return str(text_page.get_text_range())

    def png(self, index: int, width: int) -> bytes:
        """A grey picture of a page, `width` pixels wide. In a browser there is no Pillow."""
        with self.page(index) as page:
            bitmap = page.render(width / page.get_width(), grayscale=True)
            with closing(bitmap):
                pixels, stride, size = (
                    bytes(bitmap.buffer),
                    bitmap.stride,
                    (bitmap.width, bitmap.height),
                )
        rows = b"".join(b"\0" + pixels[n * stride : n * stride + size[0]] for n in range(size[1]))
        chunks = b"IHDR" + struct.pack(">IIB4x", *size, 8), b"IDAT" + zlib.compress(rows), b"IEND"
        framed = ((len(c) - 4).to_bytes(4) + c + zlib.crc32(c).to_bytes(4) for c in chunks)
        return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def objects(page: Any) -> list[Any]:
    """All that a page draws, with what is inside its forms."""
    found = [raw.FPDFPage_GetObject(page, n) for n in range(raw.FPDFPage_CountObjects(page))]
    for one in found:
        if raw.FPDFPageObj_GetType(one) == raw.FPDF_PAGEOBJ_FORM:
            inside = range(raw.FPDFFormObj_CountObjects(one))
            found += [raw.FPDFFormObj_GetObject(one, n) for n in inside]
    return found


def font_name(text_object: Any) -> str:
    """Without the prefix of its subset."""
    name = ctypes.create_string_buffer(200)
    raw.FPDFFont_GetBaseFontName(raw.FPDFTextObj_GetFont(text_object), name, len(name))
    return name.value.decode("latin-1").rpartition("+")[2]


def _tag(page_object: Any) -> tuple[bytes, bytes] | None:
    total = raw.FPDFPageObj_CountMarks(page_object) if page_object else 0
    marks = [raw.FPDFPageObj_GetMark(page_object, n) for n in range(total)]
    style, record = (
        b"".join(_parameter(mark, letter) for mark in marks) for letter in (b"S", b"R")
    )
    return (style, record) if style and record else None


def _parameter(mark: Any, letter: bytes) -> bytes:
    """The strings under the keys R0, R1 and so on, joined."""

    def piece(index: int) -> bytes:
        key, size = b"%s%d" % (letter, index), ctypes.c_ulong()
        if not raw.FPDFPageObjMark_GetParamBlobValue(mark, key, None, 0, size):
            return b""
        buffer = (ctypes.c_ubyte * size.value)()
        raw.FPDFPageObjMark_GetParamBlobValue(mark, key, buffer, size.value, size)
        return bytes(buffer)

    return b"".join(takewhile(bool, map(piece, count())))
