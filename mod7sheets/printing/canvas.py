"""Drawing marks into a PDF, with ReportLab's fonts and its document of objects."""

import datetime
import re
import threading
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from itertools import groupby, pairwise
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFont

from ..sheets.sheet import single_digits
from ..version import __version__
from . import bidi
from .fonts import NUMERALS, Fonts
from .marks import SHARE_LEFT, Mark, Point, Rule, Slots, Text
from .wording import numeral

MARK = "mod7sheets"  # the tag of the marked content that holds a page's record and its style
RECORD_PIECE = 30_000  # bytes; readers limit the length of a string in a page's content
LINE_CODES = bytes(range(33, 256))  # of the letters of a shaped line, in turn
ZLIB_LEVEL = 5

# A font keeps state for each document that uses it, and is not safe to use from two threads.
_one_at_a_time = threading.Lock()


@contextmanager
def new_document(title: str, language: str, date: datetime.date) -> Iterator["Document"]:
    with _one_at_a_time:
        yield Document(title, language, date)


class _Formatted(pdfdoc.PDFObject):
    """An object that is already PDF syntax. ReportLab would keep a page's text until the end."""

    def __init__(self, content: bytes = b"") -> None:
        self.content = content

    def format(self, document: object) -> bytes:
        return self.content


def _stream(content: bytes, entries: bytes = b"") -> _Formatted:
    packed = zlib.compress(content, ZLIB_LEVEL)
    head = b"<<%s/Filter/FlateDecode/Length %d>>" % (entries, len(packed))
    return _Formatted(b"%sstream\n%s\nendstream" % (head, packed))


def _string(data: bytes) -> bytes:
    return b"(%s)" % re.sub(rb"[\\()]", rb"\\\g<0>", data)


def _dictionary(**entries: object) -> Any:
    return pdfdoc.PDFDictionary(entries)


class Document:
    """A PDF being made. The same pages always give the same bytes, which `verify` relies on."""

    def __init__(self, title: str, language: str, date: datetime.date) -> None:
        new: Any = pdfdoc.PDFDocument  # Its type stubs know little of its insides.
        self.doc = doc = new(compression=1, invariant=1, pdfVersion=(1, 7), lang=language)
        doc.setTitle(title)
        doc.setCreator(f"mod7sheets {__version__}")
        doc.setAuthor("")
        doc.setSubject("")
        doc.setDateFormatter(lambda *_: f"D:{date:%Y%m%d}")
        doc.Catalog.ViewerPreferences = _Formatted(b"<</PrintScaling/None/DisplayDocTitle true>>")
        self._tree = doc.Reference(doc.Pages).format(doc)
        self._shared: dict[Hashable, Any] = {}
        self._bookmarks: list[tuple[str, Any]] = []

    def shared(self, key: Hashable, make: Callable[[], Any]) -> Any:
        """A reference to an object that the file stores once for each `key`."""
        if key not in self._shared:
            self._shared[key] = self.doc.Reference(make())
        return self._shared[key]

    def resources(self, drawing: "Drawing") -> bytes:
        """Only what the drawing uses, so that a page that is cut out takes nothing else along."""

        def make() -> Any:
            return _dictionary(**{kind: _dictionary(**used) for kind, used in drawing.used.items()})

        key = frozenset(ref.name for used in drawing.used.values() for ref in used.values())
        return bytes(self.shared(key, make).format(self.doc))

    @contextmanager
    def page(self, size: Point, fonts: Fonts, bookmark: str = "") -> Iterator["Drawing"]:
        drawing = Drawing(self, fonts, size[1])
        yield drawing
        doc, content = self.doc, drawing.content()
        doc.updateSignature(content)  # Different content, different /ID.
        links = self._tree, self.resources(drawing), doc.Reference(_stream(content)).format(doc)
        page = b"<</Type/Page/Parent %s/Resources %s/Contents %s/MediaBox[0 0 %g %g]>>"
        doc.Pages.addPage(reference := doc.Reference(_Formatted(page % (*links, *size))))
        if bookmark:
            self._bookmarks.append((bookmark, reference))

    def attach(self, name: str, content: bytes) -> None:
        stream = self.doc.Reference(
            _stream(content, b"/Type/EmbeddedFile/Subtype/application#2Fjson")
        )
        label = pdfdoc.PDFString(name)
        file = _dictionary(Type="/Filespec", F=label, UF=label, EF=_dictionary(F=stream))
        names = pdfdoc.PDFArray([label, self.doc.Reference(file)])
        self.doc.Catalog.Names = _dictionary(EmbeddedFiles=_dictionary(Names=names))

    def finish(self) -> bytes:
        doc = self.doc
        doc.Catalog.Outlines = self._outline() if self._bookmarks else None
        if len(self._bookmarks) > 1:
            doc.Catalog.showOutline()
        for font in doc.delayedFonts:
            font.addObjects(doc)
        return bytes(doc.format())

    def _outline(self) -> Any:
        root, link = _dictionary(Type="/Outlines", Count=len(self._bookmarks)), self.doc.Reference
        items = [
            _dictionary(
                Title=pdfdoc.PDFString(title),
                Parent=link(root),
                Dest=pdfdoc.PDFArray([page, "/Fit"]),
            )
            for title, page in self._bookmarks
        ]
        for before, after in pairwise(items):
            before["Next"], after["Prev"] = link(after), link(before)
        root["First"], root["Last"] = link(items[0]), link(items[-1])
        return root


class Drawing:
    """The content of a page or a form. Marks count y downwards and PDF upwards."""

    def __init__(self, document: Document, fonts: Fonts, height: float = 0) -> None:
        self._document, self._fonts, self._height = document, fonts, height
        self._operators: list[bytes] = []
        self.used: dict[str, dict[str, Any]] = {}

    def content(self) -> bytes:
        return b"\n".join(self._operators)

    def _add(self, operators: str) -> None:
        self._operators.append(operators.encode())

    def _use(self, kind: str, reference: Any, name: str = "") -> str:
        name = name or reference.name
        self.used.setdefault(kind, {})[name] = reference
        return f"/{name}"

    @contextmanager
    def recorded(self, style: bytes, record: bytes) -> Iterator[None]:
        """Tag the block's content, so that its record goes wherever the page goes."""
        holder = self._document.shared(style, lambda: _Formatted(b"<</S0%s>>" % _string(style)))
        self._add(f"/{MARK} {self._use('Properties', holder)} BDC /{MARK}<<")
        for index, start in enumerate(range(0, len(record), RECORD_PIECE)):
            self._operators.append(b"/R%d%s" % (index, _string(record[start:][:RECORD_PIECE])))
        self._add(">>BDC")
        yield
        self._add("EMC EMC")

    @contextmanager
    def at(self, origin: Point, scale: float = 1) -> Iterator[None]:
        """Count positions from this point of the page. A scale of -1 turns the drawing over."""
        self._add(f"q {scale:g} 0 0 {scale:g} {origin[0]:.2f} {self._height - origin[1]:.2f} cm")
        yield
        self._add("Q")

    def draw(self, marks: Iterable[Mark]) -> None:
        for mark in marks:
            self._add(self._text(mark) if isinstance(mark, Text) else _rule(mark))

    def draw_shared(self, key: Hashable, marks: Callable[[], Iterable[Mark]]) -> None:
        """Draw marks that the file stores only once for each `key`, as a form."""

        def form() -> _Formatted:
            inner = Drawing(self._document, self._fonts)
            inner.draw(marks())
            entries = b"/Type/XObject/Subtype/Form/BBox[-5000 -5000 5000 5000]/Resources %s"
            return _stream(inner.content(), entries % self._document.resources(inner))

        self._add(f"{self._use('XObject', self._document.shared(key, form))} Do")

    def numbers(self, run: "NumberRun", values: Sequence[int]) -> None:
        font = self._subset(self._fonts.numerals, 0).encode()
        self._operators.append(b"BT%s %s ET" % (font, run.operators(values)))

    def _subset(self, font: TTFont, index: int) -> str:
        name = font.getSubsetInternalName(index, self._started(font))[1:]
        return self._use("Font", pdfdoc.PDFObjectReference(name))

    def _started(self, font: TTFont) -> Any:
        """The document, where the minus sign has taken the font's first free code, 1."""
        if self._document.doc not in font.state:
            font.splitString(NUMERALS, self._document.doc)
        return self._document.doc

    def _text(self, mark: Text) -> str:
        text, bold, fonts = mark.text, mark.bold, self._fonts
        share = SHARE_LEFT[mark.align]
        x = mark.x - share * fonts.width(text, mark.size, bold) if share else mark.x
        if font := fonts.face(text, bold):
            split = font.splitString(text, self._started(font))
            pieces = [(self._subset(font, index), codes) for index, codes in split]
        else:
            shaped = self._document.shared((fonts, text, bold), lambda: self._line_font(text, bold))
            pieces = [(self._use("Font", shaped), LINE_CODES[: len(text)])]
        shown = "".join(f"{name} {mark.size:g} Tf<{codes.hex()}>Tj" for name, codes in pieces)
        return f"BT {x:.2f} {-mark.y:.2f} Td{shown} ET"

    def _line_font(self, text: str, bold: bool) -> _Formatted:
        """A Type 3 font for one shaped line, so that it is real text to viewers and to `verify`.

        The first glyph draws the whole line. The others are empty, and only carry their letters.
        """
        doc, (width, outline, _) = self._document.doc, self._fonts.shaped(text, bold)
        letters = bidi.visual(text)[: len(LINE_CODES)]
        step = max(width // len(letters), 1)

        def stream(content: str) -> str:
            return str(doc.Reference(_stream(content.encode())).format(doc).decode())

        box = f"-500 -700 {width + 500} 1400"
        first, other = (
            stream(f"{step} 0 {box} d1 {outline}f"),
            stream(f"{step} 0 0 0 {step} 700 d1"),
        )
        names = [f"/u{ord(letter):04X}.{n}" for n, letter in enumerate(letters)]
        codes = (
            f"1 beginbfchar <{n:02x}> <{c.encode('utf-16-be').hex()}> endbfchar\n"
            for n, c in enumerate(letters, 33)
        )
        return _Formatted(
            f"<</Type/Font/Subtype/Type3/FontMatrix[.001 0 0 .001 0 0]/FontBBox[{box}]"
            f"/FirstChar 33/LastChar {32 + len(letters)}/Widths[{f'{step} ' * len(letters)}]"
            f"/Encoding<</Differences[33{''.join(names)}]>>/Resources<<>>"
            f"/CharProcs<<{names[0]} {first}{''.join(f'{name} {other}' for name in names[1:])}>>"
            f"/ToUnicode {stream(_UNICODE_MAP.format(''.join(codes)))}>>".encode()
        )


_UNICODE_MAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <00> <ff> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""


def _rule(rule: Rule) -> str:
    ends = f"{rule.x1:.2f} {-rule.y1:.2f} m {rule.x2:.2f} {-rule.y2:.2f} l"
    return f"{rule.weight:g} w[{'1 3' * rule.dotted}]0 d {ends} S"


class NumberRun:
    """The fast path: a band's numbers as one text object, made by one string operation.

    The moves between slots are the same on every page, and each number is encoded once. Showing
    a number steps down a row first, so most slots of a column need no move at all.
    """

    def __init__(self, slots: Slots, fonts: Fonts) -> None:
        self._font, self._slots = fonts.numerals, slots
        self._digit = self._font.stringWidth("0", 1000)
        shift = SHARE_LEFT[slots.align] * self._digit * slots.size / 1000
        # In hundredths of a point, so that relative moves add up with no drift.
        points = [(round(100 * (x - shift)), round(100 * y)) for x, y in slots.points]
        row = points[1][1] - points[0][1] if points[1:] else 0
        pattern = f"{slots.size:g} Tf {row / 100:g} TL "
        for (x, y), (to_x, to_y) in pairwise([(0, 0), *points]):
            right, up = to_x - x, y + row - to_y
            pattern += f" {right / 100:g} {up / 100:g} Td %s" if right or up else "%s"
        self._pattern, self._shown = pattern.encode(), lru_cache(maxsize=None)(self._show)
        is_even = len(list(groupby(self._font.stringWidth(d, 1) for d in "0123456789"))) == 1
        plain = is_even and not slots.plus
        self._digit_pattern = self._pattern.replace(b"%s", b"(%c)'") if plain else None

    def operators(self, values: Sequence[int]) -> bytes:
        if self._digit_pattern and (digits := single_digits(values)):
            return self._digit_pattern % tuple(digits)
        return self._pattern % tuple(map(self._shown, values))

    def _show(self, number: int) -> bytes:
        """The operators that step down a row and show a number, aligned in its slot."""
        text = numeral(number, self._slots.plus)
        shift = round(
            SHARE_LEFT[self._slots.align] * (self._font.stringWidth(text, 1000) - self._digit)
        )
        codes = text.replace("−", "\\001")
        return (f" T*[{shift}({codes})]TJ " if shift else f"({codes})'").encode()
