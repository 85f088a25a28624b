"""Drawing marks into a PDF, with ReportLab's fonts and its document of objects.

A PDF is a set of numbered objects, which point to each other by references such as `12 0 R`. A
page's content is a list of operators, each after its arguments. These are the ones used here:

    q, Q      save and restore the state       BT, ET   begin and end text
    cm        move and scale what follows      Tf       choose a font and a size
    Do        draw a form (a stored drawing)   Td       move to where the text begins
    BDC, EMC  begin and end tagged content     Tj       show a string
"""

import datetime
import threading
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache, partial
from itertools import pairwise
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFont

from ...version import __version__
from ..fonts.loading import Fonts
from ..layout.marks import SHARE_LEFT, Mark, Point, Text
from .embedding import LINE_CODES, SUIT_CODES, line_font, stream, subset_font, suit_font
from .paths import path_operators
from .roll_runs import RollRun

MARK = "mod7sheets"  # the tag of the marked content that holds a page's record and its style
# These get a font's first free codes, so that most files need the very same subset.
COMMON_SIGNS = "−·"
RECORD_PIECE = 30_000  # bytes; readers limit the length of a string in a page's content

_PREFERENCES = b"/PrintScaling/None/DisplayDocTitle true"

# A font keeps state for each document that uses it, and is not safe to use from two threads.
_one_at_a_time = threading.Lock()


@contextmanager
def new_document(title: str, language: str, date: datetime.date) -> Iterator["Document"]:
    """Give a document to fill and `finish` within the block. Other threads wait until it ends."""
    with _one_at_a_time:
        document = Document(title, language, date)
        try:
            yield document
        finally:
            document.cells.clear()  # They point back at it, and would keep it in memory.


class _Formatted(pdfdoc.PDFObject):
    """An object that is already PDF syntax, which takes less memory than ReportLab's own."""

    def __init__(self, content: bytes = b"") -> None:
        self.content = content

    def format(self, document: object) -> bytes:
        content = self.content
        self.content = b""  # ReportLab asks only once, so the memory can be freed.
        return content


def _string(data: bytes) -> bytes:
    """Write bytes as a PDF string. A bare carriage return would be read back as a line feed."""
    data = data.replace(b"\\", b"\\\\")
    data = data.replace(b"(", b"\\(").replace(b")", b"\\)")
    data = data.replace(b"\r", b"\\r")
    return b"(%s)" % data


def _dictionary(**entries: object) -> Any:
    return pdfdoc.PDFDictionary(entries)


class Document:
    """A PDF being made. The same pages always give the same bytes, which `verify` relies on."""

    def __init__(self, title: str, language: str, date: datetime.date) -> None:
        untyped: Any = pdfdoc.PDFDocument  # Its type stubs lack most of what is used here.
        doc = untyped(compression=1, invariant=1, pdfVersion=(1, 7), lang=language)
        doc.setTitle(title)
        doc.setCreator(f"mod7sheets {__version__}")
        doc.setAuthor("")
        doc.setSubject("")
        doc.setDateFormatter(lambda *_: f"D:{date:%Y%m%d}")
        doc.Catalog.ViewerPreferences = _Formatted(b"<<%s>>" % _PREFERENCES)
        self._doc = doc
        self._page_tree = self._reference(doc.Pages)
        self._shared: dict[Hashable, str] = {}  # references, by the key given to `shared`
        self._subsets: dict[tuple[TTFont, int], _Formatted] = {}  # empty until `finish`
        self._bookmarks: list[tuple[str, Any]] = []  # a title and its page
        self.cells: dict[RollRun, _Cells] = {}

    def _reference(self, pdf_object: object) -> str:
        """Give an object its number in the file, and return a reference such as '12 0 R'."""
        return str(self._doc.Reference(pdf_object).format(self._doc).decode())

    def store(self, content: bytes) -> str:
        """Put an object in the file, and return the reference to it."""
        return self._reference(_Formatted(content))

    def shared(self, key: Hashable, make: Callable[[], bytes]) -> str:
        """Return the reference to an object that the file stores once for each `key`."""
        if key not in self._shared:
            self._shared[key] = self.store(make())
        return self._shared[key]

    def encoded(self, fonts: Fonts, text: str, bold: bool) -> Iterator[tuple[str, bytes]]:
        """Yield a text in pieces, each as the reference to a font and the codes to show in it."""
        for stretch in fonts.stretches(text):
            if stretch in SUIT_CODES:
                yield self.shared("suits", partial(suit_font, self.store)), SUIT_CODES[stretch]
            elif font := fonts.face(stretch, bold):
                for index, codes in self._in_subsets(font, stretch):
                    yield self.subset(font, index), codes
            else:  # No font prints this text letter by letter, so it gets a font of its own.
                make = partial(line_font, fonts, stretch, bold, self.store)
                yield self.shared((fonts, stretch, bold), make), LINE_CODES[: len(stretch)]

    def _in_subsets(self, font: TTFont, text: str) -> list[tuple[int, bytes]]:
        """Return a text in pieces, each as the index of a subset and the codes of its letters
        there.

        A code is one byte, so a font is embedded as subsets of up to 256 letters. ReportLab gives
        each letter a code when the document first uses it. ASCII is always in subset 0.
        """
        state: Any = font.state.get(self._doc)
        if state is None:
            font.splitString(COMMON_SIGNS, self._doc)
            state = font.state[self._doc]
        if text.replace("·", "").isascii():  # Nearly all text, and much quicker this way.
            return [(0, text.translate(state.assignments).encode("latin-1"))]
        return font.splitString(text, self._doc)

    def subset(self, font: TTFont, index: int) -> str:
        """Return the reference to a subset, which is written when all its letters are known."""
        if (font, index) not in self._subsets:
            self._in_subsets(font, "")  # This makes ReportLab set up the font for this document.
            placeholder = _Formatted()
            self._subsets[font, index] = placeholder
            self._shared[font, index] = self._reference(placeholder)
        return self._shared[font, index]

    def resources(self, drawing: "Drawing") -> str:
        """Return the reference to a dictionary of the fonts, forms and styles that a drawing uses.

        It lists no others, so that a page that is copied out of the file takes only its own along.
        """
        entries = ""
        for kind, used in drawing.used.items():
            entries += f"/{kind}<<{''.join(sorted(used))}>>"
        content = f"<<{entries}>>".encode()
        return self.shared(content, lambda: content)

    @contextmanager
    def page(self, size: Point, fonts: Fonts, bookmark: str = "") -> Iterator["Drawing"]:
        """Add a page, with whatever the block draws on it."""
        width, height = size
        drawing = Drawing(self, fonts, height)
        yield drawing
        content = stream(drawing.content())
        self._doc.updateSignature(content)  # The file's /ID is a hash of what is passed here.
        page = (
            f"<</Type/Page/Parent {self._page_tree}/Resources {self.resources(drawing)}"
            f"/Contents {self.store(content)}/MediaBox[0 0 {width:g} {height:g}]>>"
        )
        reference = self._doc.Reference(_Formatted(page.encode()))
        self._doc.Pages.addPage(reference)
        if bookmark:
            self._bookmarks.append((bookmark, reference))

    def ask_for_two_sided_printing(self) -> None:
        self._doc.Catalog.ViewerPreferences = _Formatted(
            b"<<%s/Duplex/DuplexFlipLongEdge>>" % _PREFERENCES
        )

    def finish(self) -> bytes:
        """Write the bookmarks and the fonts, and return the whole file. Call it only once."""
        doc = self._doc
        doc.Catalog.Outlines = self._outline() if self._bookmarks else None
        if len(self._bookmarks) > 1:
            doc.Catalog.showOutline()
        for (font, index), subset in self._subsets.items():
            letters = tuple(font.state[doc].subsets[index])
            subset.content = subset_font(font, index, letters, self.store)
        return bytes(doc.format())

    def _outline(self) -> Any:
        """Return the bookmarks, as the list that PDF wants: each is linked to both its
        neighbours.
        """
        link = self._doc.Reference
        root = _dictionary(Type="/Outlines", Count=len(self._bookmarks))
        items = [
            _dictionary(
                Title=pdfdoc.PDFString(title),
                Parent=link(root),
                Dest=pdfdoc.PDFArray([page, "/Fit"]),
            )
            for title, page in self._bookmarks
        ]
        for before, after in pairwise(items):
            before["Next"] = link(after)
            after["Prev"] = link(before)
        root["First"] = link(items[0])
        root["Last"] = link(items[-1])
        return root


class _Cells:
    """A run's cells as one document shows them, and the references to the fonts that they use."""

    def __init__(self, document: Document, run: RollRun, fonts: Fonts) -> None:
        usual_font = document.subset(fonts.numerals, 0)
        self.usual_font = _name(usual_font)
        self.fonts_used = fonts_used = {usual_font}

        def encode(text: str, bold: bool) -> list[tuple[str, bytes]]:
            pieces = list(document.encoded(fonts, text, bold))
            fonts_used.update(font for font, _ in pieces)
            return [(_name(font), _string(codes)) for font, codes in pieces]

        # The cache has a bound, since several dice in one cell may never repeat a result.
        cell = partial(run.cell, encode=encode, usual_font=self.usual_font)
        self.cell = lru_cache(maxsize=16384)(cell)


def _name(reference: str) -> str:
    """Return what an object is called among a page's resources: '/R12' for '12 0 R'."""
    return "/R" + reference.removesuffix(" 0 R")


class Drawing:
    """The content of a page or a form. Marks count y downwards and PDF upwards."""

    def __init__(self, document: Document, fonts: Fonts, height: float = 0) -> None:
        self._document = document
        self._fonts = fonts
        self._height = height
        self._operators: list[bytes] = []
        self.used: dict[str, set[str]] = defaultdict(set)  # the entries of its resources, by kind

    def content(self) -> bytes:
        return b"\n".join(self._operators)

    def _add(self, operators: str) -> None:
        self._operators.append(operators.encode("latin-1"))

    def _use(self, kind: str, reference: str) -> str:
        """List an object among the resources, and return its name there."""
        name = _name(reference)
        self.used[kind].add(f"{name} {reference}")
        return name

    @contextmanager
    def recorded(self, style: bytes, record: bytes) -> Iterator[None]:
        """Tag the block's content, so that its record goes wherever the page goes.

        There are two tags, one inside the other. The outer one points to the style, which the
        file stores once. The inner one holds the record, in the strings /R0, /R1 and so on.
        """
        stored_style = self._document.shared(style, lambda: b"<</S0%s>>" % _string(style))
        self._add(f"/{MARK} {self._use('Properties', stored_style)} BDC /{MARK}<<")
        for index, start in enumerate(range(0, len(record), RECORD_PIECE)):
            piece = record[start : start + RECORD_PIECE]
            self._operators.append(b"/R%d%s" % (index, _string(piece)))
        self._add(">>BDC")
        yield
        self._add("EMC EMC")

    @contextmanager
    def at(self, origin: Point, scale: float = 1) -> Iterator[None]:
        """Count positions from this point of the page. A scale of -1 turns the drawing over."""
        x, y = origin
        self._add(f"q {scale:g} 0 0 {scale:g} {x:.2f} {self._height - y:.2f} cm")
        yield
        self._add("Q")

    def draw(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self._add(self._text(mark) if isinstance(mark, Text) else path_operators(mark))

    def draw_shared(self, key: Hashable, marks: Callable[[], Iterable[Mark]]) -> None:
        """Draw marks that the file stores only once for each `key`, as a form."""

        def form() -> bytes:
            inner = Drawing(self._document, self._fonts)
            inner.draw(marks())
            entries = b"/Type/XObject/Subtype/Form/BBox[-5000 -5000 5000 5000]/Resources %s"
            return stream(inner.content(), entries % self._document.resources(inner).encode())

        name = self._use("XObject", self._document.shared(key, form))
        self._add(f"{name} Do")

    def cover_with(self, image: bytes, size: Point) -> None:
        """Draw an image object over a whole page of this size."""
        name = self._use("XObject", self._document.store(image))
        self._add(f"q {size[0]:g} 0 0 {size[1]:g} 0 0 cm {name} Do Q")

    def rolls(self, run: RollRun, values: Sequence[int]) -> None:
        """Draw rolls in the slots of a run, which is far quicker than a `Text` for each."""
        known = self._document.cells
        if run not in known:
            known[run] = _Cells(self._document, run, self._fonts)
        cells = known[run]
        operators = run.operators(values, cells.cell)
        self._operators.append(b"BT%s %s ET" % (cells.usual_font.encode(), operators))
        for font in cells.fonts_used:
            self._use("Font", font)

    def _text(self, mark: Text) -> str:
        """Return the operators that show one line of text."""
        x = mark.x
        if share_left := SHARE_LEFT[mark.align]:
            x -= share_left * self._fonts.width(mark.text, mark.size, mark.bold)
        shown = ""
        for font, codes in self._document.encoded(self._fonts, mark.text, mark.bold):
            font_name = self._use("Font", font)
            shown += f"{font_name} {mark.size:g} Tf{_string(codes).decode('latin-1')}Tj"
        return f"BT {x:.2f} {-mark.y:.2f} Td{shown} ET"
