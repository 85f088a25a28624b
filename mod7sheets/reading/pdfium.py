"""Opening PDFs with PDFium, the PDF engine of Chrome: for their records, objects and looks.

`open_pdf` is the only way in. It first refuses a file that is cut off, encrypted or would unpack
to a huge size, and it turns PDFium's errors into ours.

A page's record is in a *tag*, which PDF calls marked content, around what the page draws. A PDF
string has a limited length, so the style is cut into S0, S1... and the record into R0, R1...
"""

import ctypes
import re
import threading
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from itertools import chain, count
from typing import Any

import pypdfium2
import pypdfium2.raw as raw

from .. import limits
from ..errors import InputError
from ..inputs import File, check_size
from ..printing.pictures import as_png, picture_of

# PDFium is not safe to use from two threads, even for two documents.
_one_at_a_time = threading.RLock()

_STREAM = re.compile(rb"(?<!end)stream\r?\n")
_PACKED_TWICE = re.compile(rb"/Fl(ateDecode)?\s*/Fl(ateDecode)?\b(?!\s+\d)")
_REPORTLAB_TRAILER = re.compile(rb"% ReportLab gen.*%%EOF\n\Z", re.DOTALL)
_PIECE_BYTES = 4096  # It unpacks to about 4 MiB at most.
_MAX_STREAMS = 200_000
_MAX_STREAM_BYTES = 512 * limits.MIB  # in all: more than the pages of any run unpack to


@contextmanager
def open_pdf(file: File) -> Iterator["Pdf"]:
    """Open a PDF that may come from anyone."""
    where, data = file
    damaged = InputError(f"{where} is cut off or damaged; use another copy of the file.")
    locked = InputError(f"{where} is encrypted; use the file as mod7sheets wrote it.")
    if b"%%EOF" not in data[-1024:]:  # PDFium would open a cut-off file without complaint.
        raise damaged
    _check_unpacked_size(data, where)
    with _one_at_a_time:
        try:
            with closing(pypdfium2.PdfDocument(data)) as document:
                if raw.FPDF_GetSecurityHandlerRevision(document) != -1:
                    raise locked
                if len(document) > limits.PAGES:
                    raise InputError(
                        f"{where} has more than {limits.PAGES:,} pages; is it the right file?"
                    )
                yield Pdf(document, data)
        except pypdfium2.PdfiumError:
            raise locked if b"/Encrypt" in data else damaged from None


def is_as_written(data: bytes) -> bool:
    """Return whether ReportLab wrote a PDF last. Other programs drop its comment, or append to it.

    This is a quick hint and no proof: bytes that are edited in place leave the comment as it was.
    """
    return data.count(b"%%EOF") == 1 and bool(_REPORTLAB_TRAILER.search(data[-400:]))


def _check_unpacked_size(data: bytes, where: str) -> None:
    """Refuse a PDF whose streams unpack to a huge size, since PDFium would unpack them all."""
    what = f"What {where} unpacks to"
    total = 0
    for number, keyword in enumerate(_STREAM.finditer(data)):
        if number > _MAX_STREAMS:
            raise InputError(f"{where} has too many parts; is it the right file?")
        size = 0
        limit = limits.FONT_BYTES
        for piece in _unpacked_pieces(data, keyword.end()):
            if size == 0 and piece.startswith(b"{"):  # Only a record can be larger than a font.
                limit = limits.FILE_BYTES
            size += len(piece)
            total += len(piece)
            check_size(what, size, limit)
            check_size(what, total, _MAX_STREAM_BYTES)
    if _PACKED_TWICE.search(data):  # Such a stream can hide any size from the check above.
        raise InputError(
            f"{where} is packed in an unusual way; use the file as mod7sheets wrote it."
        )


def _unpacked_pieces(data: bytes, start: int) -> Iterator[bytes]:
    """Yield the content of the stream that begins at `start`, for as far as zlib can unpack it."""
    unpacker = zlib.decompressobj()
    for offset in range(start, len(data), _PIECE_BYTES):
        try:
            yield unpacker.decompress(data[offset : offset + _PIECE_BYTES])
        except zlib.error:
            return
        if unpacker.eof:
            return


class Pdf:
    """An open PDF. Get one from `open_pdf`. Pages are indexed from 0."""

    def __init__(self, document: Any, data: bytes = b"") -> None:
        self._document = document
        self._data = data
        self.pages = len(document)

    def page(self, index: int) -> Any:
        """Return a context manager for PDFium's page."""
        return closing(self._document[index])

    @contextmanager
    def scratch_copy(self, index: int) -> Iterator[tuple["Pdf", int]]:
        """Give a document that has this page and may be changed, and the page's index in it."""
        if self.has_layers:  # A page that is copied out forgets which layers are switched off.
            with closing(pypdfium2.PdfDocument(self._data)) as whole_copy:
                yield Pdf(whole_copy), index
        else:
            with closing(pypdfium2.PdfDocument.new()) as copy:
                copy.import_pages(self._document, [index])
                yield Pdf(copy), 0

    @cached_property
    def has_layers(self) -> bool:
        """Whether the file has parts that can be switched off. PDFium has no way to ask."""
        pieces: Iterable[bytes] = [self._data]
        if b"/ObjStm" in self._data:  # Its objects are packed into streams.
            starts = (keyword.end() for keyword in _STREAM.finditer(self._data))
            pieces = chain(pieces, *(_unpacked_pieces(self._data, start) for start in starts))
        key = b"/OCProperties"
        end_of_last = b""  # The key may be cut in two where one piece ends.
        for piece in pieces:
            if key in piece or key in end_of_last + piece[: len(key)]:
                return True
            end_of_last = (end_of_last + piece[-len(key) :])[-len(key) :]
        return False

    @property
    def creator(self) -> str:
        """The program that made the file, such as 'mod7sheets 2.0.0'.

        Another may have replaced it.
        """
        return str(self._document.get_metadata_value("Creator"))

    def attachment(self, name: str) -> bytes | None:
        for index in range(self._document.count_attachments()):
            attachment = self._document.get_attachment(index)
            if attachment.get_name() == name:
                return bytes(attachment.get_data())
        return None

    def records(self, index: int) -> list[tuple[bytes, bytes]]:
        """Return the style and the record in each of our tags on a page.

        A page has several if a program has put two pages on one. Usually one tag covers the first
        object and the last, which saves looking at all those between.
        """
        with self.page(index) as page:
            first = _read_tag(raw.FPDFPage_GetObject(page, 0))
            last = _read_tag(raw.FPDFPage_GetObject(page, raw.FPDFPage_CountObjects(page) - 1))
            if first and first == last:
                return [first]
            tags = dict.fromkeys(_read_tag(page_object) for page_object in page_objects(page))
            return [tag for tag in tags if tag]

    def text(self, index: int) -> str:
        with self.page(index) as page, closing(page.get_textpage()) as text_page:
            return str(text_page.get_text_range())

    def png(self, index: int, width: int) -> bytes:
        """Return a grey picture of a page, `width` pixels wide. That must be a multiple of 4."""
        with self.page(index) as page:
            bitmap = page.render((width - 0.01) / page.get_width(), grayscale=True)
            with closing(bitmap):
                return as_png(picture_of(bytes(bitmap.buffer), bitmap.stride, effort=9))


def page_objects(page: Any) -> list[Any]:
    """Return all that a page draws, in order, also inside its forms (PDF's reusable groups)."""
    last = raw.FPDFPage_CountObjects(page) - 1
    to_come = [raw.FPDFPage_GetObject(page, index) for index in range(last, -1, -1)]
    found = []
    while to_come:
        page_object = to_come.pop()
        found.append(page_object)
        if raw.FPDFPageObj_GetType(page_object) == raw.FPDF_PAGEOBJ_FORM:
            for index in reversed(range(raw.FPDFFormObj_CountObjects(page_object))):
                to_come.append(raw.FPDFFormObj_GetObject(page_object, index))
    return found


def _read_tag(page_object: Any) -> tuple[bytes, bytes] | None:
    """Return the style and the record that an object is tagged with, if it has both."""
    if not page_object:
        return None
    style = b""
    record = b""
    for index in range(raw.FPDFPageObj_CountMarks(page_object)):
        mark = raw.FPDFPageObj_GetMark(page_object, index)
        style += _joined_strings(mark, b"S")
        record += _joined_strings(mark, b"R")
    return (style, record) if style and record else None


def _joined_strings(mark: Any, letter: bytes) -> bytes:
    """Join a mark's strings whose keys begin with a letter: for R, those under R0, R1 and so on."""
    pieces = []
    for index in count():
        key = b"%s%d" % (letter, index)
        size = ctypes.c_ulong()
        # The first call asks for the size, and the second for the bytes.
        has_key = raw.FPDFPageObjMark_GetParamBlobValue(mark, key, None, 0, size)
        if not has_key or not size.value:
            break
        buffer = (ctypes.c_ubyte * size.value)()
        raw.FPDFPageObjMark_GetParamBlobValue(mark, key, buffer, size.value, size)
        pieces.append(bytes(buffer))
    return b"".join(pieces)
