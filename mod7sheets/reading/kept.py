"""The maker's side of a check: the trusted record, and the copies that have its pages.

A copy is a PDF that the maker kept, or else one that is drawn again from the record.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial

from ..errors import InputError
from ..inputs import File
from ..printing.layout.pagination import sharing_a_page
from ..printing.pdf.sheets import render_pdf
from ..sheets.records.record import Record, digest
from ..sheets.sheet import ID_PATTERN, Sheet
from ..sheets.styles.language import LANGUAGES
from ..sheets.styles.template import TEMPLATES
from .loading.files import Stored
from .pdfium import Pdf, is_as_written, open_pdf

MOST_SHEETS_RESTYLED = 100  # More would take minutes to draw in every layout and language.


def ids_in(text: str) -> set[str]:
    """The text must have no spaces, since some programs put them inside words."""
    return set(re.findall(ID_PATTERN, text))


def is_as_made(file: File, manifest: Record) -> bool:
    """Format 1 has no digests, so its PDFs count as long as no other program has saved them."""
    stated = manifest.sha256.get(file.name)
    return digest(file.content) == stated if stated else is_as_written(file.content)


@dataclass(eq=False)
class Copy:
    """`texts` has each page's letters, by which a page is known in any copy."""

    pdf: Pdf
    texts: list[str]
    ids: list[set[str]]
    is_drawn: bool


class Kept:
    """`stored` is the maker's PDF or pack, if there is one. Copies stay open on the `stack`."""

    def __init__(self, record: Record, stored: Stored | None, stack: ExitStack) -> None:
        self.record = record
        self.stored = stored
        self._stack = stack
        self._copies: dict[Hashable, Copy | None] = {}
        # Very short sheets can come out alike, and so share an ID.
        self.sheets: dict[str, list[Sheet]] = {}
        for stated_id, sheet in zip(record.ids, record.sheets, strict=True):
            self.sheets.setdefault(stated_id, []).append(sheet)
        self._files: dict[str, list[str]] = {}  # for each ID, from the smallest file up
        for name in sorted(record.files, key=lambda name: len(record.files[name])):
            for index in record.files[name]:
                self._files.setdefault(record.ids[index], []).append(name)

    def listed(self, name: str) -> list[Sheet]:
        return [self.record.sheets[index] for index in self.record.files.get(name, ())]

    def copies(self, ids: Collection[str], file: File, own: Record) -> Iterator[Copy | None]:
        """Those that may have a page with these IDs, from a file with its `own` record."""
        if isinstance(self.stored, File):
            kept_pdf = self.stored
            yield self._copy("kept", lambda: kept_pdf)
        for name in dict.fromkeys(name for one in ids for name in self._files.get(one, ())):
            kept = self._copy(name, partial(self._kept_file, name))
            yield kept or self._drawn(self.listed(name), self.record.duplex)
        yield self._copy(("like", file.name), lambda: self.drawn_like(own), is_drawn=True)

    def reprints(self, ids: Collection[str]) -> Iterator[Copy | None]:
        """For a page that has lost its record: its sheets in each built-in layout and language."""
        printed = sharing_a_page(self.record.sheets, ids)
        dealt_with = {(sheet.person, sheet.batch) for sheet in printed}
        together = [one for one in self.record.sheets if (one.person, one.batch) in dealt_with]
        for sheets in together if len(together) <= MOST_SHEETS_RESTYLED else [], printed:
            for template in (None, *TEMPLATES) if sheets else ():
                for lang in None, *LANGUAGES:
                    with suppress(InputError):
                        restyled = [_restyled(sheet, template, lang) for sheet in sheets]
                        yield self._drawn(restyled, duplex=False)

    def drawn_like(self, own: Record) -> File | None:
        """Our sheets, in the order and the layout that a file's own record says it has."""
        sheets = []
        with suppress(InputError):
            for stated_id, theirs in zip(own.ids, own.sheets, strict=True):
                for ours in self.sheets.get(stated_id, ()):
                    if ours.number == theirs.number:
                        game = ours.style.game if theirs.style.game else None
                        sheets.append(ours.with_style(replace(theirs.style, game=game)))
            return _drawing(sheets, own.duplex)
        return None

    def _kept_file(self, name: str) -> File | None:
        if isinstance(self.stored, File | None) or name not in self.stored.files:
            return None
        file = File(name, self.stored.files[name]())
        return file if is_as_made(file, self.record) else None

    def _drawn(self, sheets: Sequence[Sheet], duplex: bool) -> Copy | None:
        key = duplex, *((sheet.id, sheet.style) for sheet in sheets)
        return self._copy(key, partial(_drawing, sheets, duplex), is_drawn=True)

    def _copy(
        self, key: Hashable, find: Callable[[], File | None], is_drawn: bool = False
    ) -> Copy | None:
        if key not in self._copies:
            self._copies[key] = None
            if file := find():
                pdf = self._stack.enter_context(open_pdf(file))
                texts = ["".join(pdf.text(index).split()) for index in range(pdf.pages)]
                self._copies[key] = Copy(pdf, texts, list(map(ids_in, texts)), is_drawn)
        return self._copies[key]


def _restyled(sheet: Sheet, template: str | None, lang: str | None) -> Sheet:
    style = sheet.style
    changed = replace(style, template=template or style.template, lang=lang or style.lang)  # type: ignore[arg-type]
    return sheet.with_style(changed)


def _drawing(sheets: Sequence[Sheet], duplex: bool) -> File | None:
    """None, if the paper is too small, or a font is missing."""
    with suppress(InputError):
        return File("a reprint", render_pdf(sheets, duplex)) if sheets else None
    return None
