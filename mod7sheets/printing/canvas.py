"""Drawing marks with ReportLab. Every reach into its private parts is in this file."""

import io
import threading
import zlib
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import pairwise
from typing import Any

from reportlab.pdfbase import pdfdoc
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from ..sheets import clock
from ..sheets.style import PAPERS
from ..version import __version__
from .fonts import NUMERALS, Fonts
from .marks import Mark, Point, Rule, Slots, Text

RECORD_ZLIB_LEVEL = 4  # On a record, the default level takes five times as long to save 3%.

# A registered font is shared by all documents, and is not safe to use from two threads.
_one_at_a_time = threading.Lock()


@contextmanager
def new_document(title: str, language: str, fonts: Fonts) -> Iterator["Document"]:
    clock.now()  # ReportLab reads SOURCE_DATE_EPOCH too, and would crash on a bad one.
    with _one_at_a_time:
        yield Document(title, language, fonts)


class Document:
    """A PDF being drawn. Marks count y downwards and PDF upwards, so every y changes sign."""

    def __init__(self, title: str, language: str, fonts: Fonts) -> None:
        new_canvas: Any = Canvas  # Its type stubs know neither its insides nor its font argument.
        # ReportLab's own compression adds ASCII85, which only a global setting turns off.
        self._canvas = new_canvas(
            io.BytesIO(),
            pageCompression=0,
            lang=language,
            initialFontName=fonts.face(NUMERALS).fontName,
        )
        self._doc = self._canvas._doc
        self._doc.defaultStreamFilters = [pdfdoc.PDFZCompress]
        self._canvas.setTitle(title)
        self._canvas.setCreator(f"mod7sheets {__version__}")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setViewerPreference("PrintScaling", "None")
        self._canvas.setViewerPreference("DisplayDocTitle", "true")
        self._all_forms = _dictionary()
        all_fonts = pdfdoc.PDFObjectReference(pdfdoc.BasicFonts)
        self._resources = self._doc.Reference(_dictionary(Font=all_fonts, XObject=self._all_forms))
        self._height = 0.0
        self._forms: dict[Hashable, str] = {}
        self.pages = 0

    @contextmanager
    def page(self, paper: str) -> Iterator[None]:
        self._canvas.setPageSize(PAPERS[paper])
        self._height = PAPERS[paper][1]
        yield
        self._canvas.showPage()
        self.pages += 1
        # ReportLab would keep each page's text until the end, at ten times the memory, and
        # write the same defaults and resources out for every page.
        page = self._doc.Pages.pages[-1]
        page.Contents = _deflated(zlib.compress(page.stream.encode("latin-1")))
        self._all_forms.dict.update(page.XObjects.dict if page.XObjects else {})
        page.Resources, page.MediaBox = self._resources, "[0 0 {} {}]".format(*PAPERS[paper])
        page.stream = page.Trans = page.Rotate = page.XObjects = None

    @contextmanager
    def at(self, origin: Point, scale: float = 1) -> Iterator[None]:
        """Count positions from this point of the page."""
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, scale, origin[0], self._height - origin[1])
        yield
        self._canvas.restoreState()

    def draw(self, marks: Iterable[Mark], fonts: Fonts) -> None:
        for mark in marks:
            if isinstance(mark, Text):
                self._text(mark, fonts)
            else:
                self._rule(mark)

    def _text(self, text: Text, fonts: Fonts) -> None:
        """What `drawString` does, without its slow formatting of numbers."""
        font = fonts.face(text.text, text.bold)
        share = {"left": 0, "centre": 0.5, "right": 1}[text.align]
        x = text.x - share * fonts.width(text.text, text.size, text.bold) if share else text.x
        shown = "".join(
            f"{font.getSubsetInternalName(subset, self._doc)} {text.size:g} Tf<{codes.hex()}>Tj"
            for subset, codes in font.splitString(text.text, self._doc)
        )
        self._canvas.addLiteral(f"BT {x:.2f} {-text.y:.2f} Td{shown} ET")

    def _rule(self, rule: Rule) -> None:
        self._canvas.setLineWidth(rule.weight)
        self._canvas.setDash([1, 3] if rule.dotted else [])
        self._canvas.line(rule.x1, -rule.y1, rule.x2, -rule.y2)

    def draw_shared(self, key: Hashable, marks: Callable[[], list[Mark]], fonts: Fonts) -> None:
        """Draw marks that the file stores only once for each `key`, as a form."""
        if key not in self._forms:
            self._forms[key], far = str(len(self._forms)), max(map(max, PAPERS.values()))
            self._canvas.beginForm(self._forms[key], -far, -far, far, far)
            self.draw(marks(), fonts)
            self._canvas.endForm()
        self._canvas.doForm(self._forms[key])

    def numbers(self, run: "NumberRun", values: Sequence[int]) -> None:
        font = run.font.getSubsetInternalName(0, self._doc)
        self._canvas.addLiteral(f"BT {font} {run.operators(values)} ET")

    def bookmark(self, title: str) -> None:
        """List the page being drawn in the viewer's side panel."""
        key = f"page{self.pages}"
        self._canvas.bookmarkPage(key)
        self._canvas.addOutlineEntry(title, key)
        self._canvas.showOutline()

    def attach(self, name: str, content: Iterable[bytes]) -> None:
        """Embed a JSON file. ReportLab has no call for that, so this builds the PDF objects."""
        packer, packed = zlib.compressobj(RECORD_ZLIB_LEVEL), []
        for piece in content:
            packed.append(packer.compress(piece))
            self._doc.updateSignature(piece)  # Different content, different /ID.
        stream = _deflated(b"".join([*packed, packer.flush()]))
        stream.dictionary["Type"] = "/EmbeddedFile"
        stream.dictionary["Subtype"] = "/application#2Fjson"
        label = pdfdoc.PDFString(name)
        file = _dictionary(Type="/Filespec", F=label, UF=label, EF=_dictionary(F=stream))
        names = pdfdoc.PDFArray([label, self._doc.Reference(file)])
        self._canvas.setCatalogEntry("Names", _dictionary(EmbeddedFiles=_dictionary(Names=names)))

    def finish(self) -> bytes:
        return bytes(self._canvas.getpdfdata())


def _dictionary(**entries: object) -> Any:
    return pdfdoc.PDFDictionary(entries)


def _deflated(packed: bytes) -> Any:
    return pdfdoc.PDFStream(_dictionary(Filter="/FlateDecode"), packed)


class NumberRun:
    """The fast path: a page's numbers as one text object, made by one string operation.

    The moves between slots are the same on every page, and each number is encoded once. Showing
    a number steps down a row first, so most slots of a column need no move at all.
    """

    def __init__(self, slots: Slots, fonts: Fonts) -> None:
        self.font = fonts.face(NUMERALS)
        self._shown = _Shown(self.font, slots.width)
        # In hundredths of a point, so that relative moves add up with no drift.
        lefts = [
            (round(100 * (x - slots.width * slots.size)), round(100 * y)) for x, y in slots.points
        ]
        row = lefts[1][1] - lefts[0][1] if lefts[1:] else 0
        self._pattern = f"{slots.size:g} Tf {row / 100:g} TL "
        for (x, y), (to_x, to_y) in pairwise([(0, 0), *lefts]):
            right, up = to_x - x, y + row - to_y
            self._pattern += f" {right / 100:g} {up / 100:g} Td %s" if right or up else "%s"

    def operators(self, values: Sequence[int]) -> str:
        return self._pattern % tuple(map(self._shown.__getitem__, values))


class _Shown(dict[int, str]):
    """For each number, the operators that step down a row and show it, flush right in its slot."""

    def __init__(self, font: TTFont, width: float) -> None:
        self._font, self._width = font, width

    def __missing__(self, number: int) -> str:
        shift = round(self._font.stringWidth(str(number), 1000) - 1000 * self._width)
        self[number] = f" T*[{shift}({number})]TJ " if shift else f"({number})'"
        return self[number]
