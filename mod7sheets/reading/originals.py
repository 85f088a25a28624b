"""The maker's side of a check: the trusted record, and the originals that have its pages.

An *original* is a PDF that the maker kept, or else one that is drawn again from the record.
"""

import re
from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import product

from ..errors import InputError
from ..inputs import File
from ..printing.layout.pagination import sharing_a_page
from ..printing.pdf.sheets import render_pdf
from ..sheets.records.record import Record, digest
from ..sheets.sheet import ID_PATTERN, Sheet
from ..sheets.styles.language import LANGUAGES
from ..sheets.styles.template import TEMPLATES
from .loading.files import PdfOrPack
from .pdfium import Pdf, is_as_written, open_pdf

MOST_SHEETS_RESTYLED = 100  # More would take minutes to draw in every layout and language.


def ids_in(text: str) -> set[str]:
    """Return the sheet IDs in a text.

    The caller must remove its spaces, since some programs put them in words.
    """
    return set(re.findall(ID_PATTERN, text))


def is_as_made(file: File, manifest: Record) -> bool:
    """Return whether a PDF has the digest that a manifest states for it.

    Format 1 has no digests, so its PDFs count as long as no other program has saved them.
    """
    stated = manifest.sha256.get(file.name)
    return digest(file.content) == stated if stated else is_as_written(file.content)


@dataclass(eq=False)
class Original:
    """An open original.

    For each page, `texts` has its letters, by which it is known in any original, and `ids` has the
    IDs that it prints. It `is_drawn` if it was made just now, from the record.
    """

    pdf: Pdf
    texts: list[str]
    ids: list[set[str]]
    is_drawn: bool


class Originals:
    """The trusted record, and the originals for its sheets, which are opened or drawn on demand.

    `makers_copy` is the maker's PDF or pack, if there is one. Originals stay open on the `stack`.
    """

    def __init__(self, record: Record, makers_copy: PdfOrPack | None, stack: ExitStack) -> None:
        self.record = record
        self.makers_copy = makers_copy
        self._stack = stack
        self._cache: dict[Hashable, Original | None] = {}
        # Very short sheets can come out alike, and so share an ID.
        self.sheets: dict[str, list[Sheet]] = {}
        for stated_id, sheet in zip(record.ids, record.sheets, strict=True):
            self.sheets.setdefault(stated_id, []).append(sheet)
        self._files: dict[str, list[str]] = {}  # for each ID, from the smallest file up
        for name in sorted(record.files, key=lambda name: len(record.files[name])):
            for index in record.files[name]:
                self._files.setdefault(record.ids[index], []).append(name)

    def sheets_in(self, name: str) -> list[Sheet]:
        """Return the sheets that the record lists for the PDF of this name."""
        return [self.record.sheets[index] for index in self.record.files.get(name, ())]

    def candidates(
        self, ids: Collection[str], file: File, own: Record
    ) -> Iterator[Original | None]:
        """Yield the originals that may have a page with these IDs, the most trusted first.

        The page is from `file`, whose record is `own`. None stands for one that cannot be drawn.
        """
        if isinstance(self.makers_copy, File):
            kept_pdf = self.makers_copy
            yield self._cached("kept", lambda: kept_pdf)
        for name in dict.fromkeys(name for one in ids for name in self._files.get(one, ())):
            kept = self._cached(name, partial(self._kept_file, name))
            yield kept or self._drawn(self.sheets_in(name), self.record.duplex)
        yield self._cached(("like", file.name), lambda: self.drawn_like(own), is_drawn=True)

    def reprints(self, ids: Collection[str]) -> Iterator[Original | None]:
        """Yield a page's sheets drawn in each built-in layout and language.

        This is the last resort, for a page that has lost its record.
        """
        printed = sharing_a_page(self.record.sheets, ids)
        shown_batches = {(sheet.person, sheet.batch) for sheet in printed}
        together = [one for one in self.record.sheets if (one.person, one.batch) in shown_batches]
        selections = [together, printed] if len(together) <= MOST_SHEETS_RESTYLED else [printed]
        # None stands for the layout, or the language, that the sheets were dealt in.
        for sheets, template, lang in product(selections, (None, *TEMPLATES), (None, *LANGUAGES)):
            with suppress(InputError):
                restyled = [_restyled(sheet, template, lang) for sheet in sheets]
                yield self._drawn(restyled, duplex=False)

    def drawn_like(self, own: Record) -> File | None:
        """Draw the trusted sheets in the order and layout that a file's `own` record states."""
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
        """Return the PDF of this name from the maker's pack, if it is there and unchanged."""
        if isinstance(self.makers_copy, File | None) or name not in self.makers_copy.files:
            return None
        file = File(name, self.makers_copy.files[name]())
        return file if is_as_made(file, self.record) else None

    def _drawn(self, sheets: Sequence[Sheet], duplex: bool) -> Original | None:
        key = duplex, *((sheet.id, sheet.style) for sheet in sheets)
        return self._cached(key, partial(_drawing, sheets, duplex), is_drawn=True)

    def _cached(
        self, key: Hashable, find: Callable[[], File | None], is_drawn: bool = False
    ) -> Original | None:
        """Return the original under `key`. The first time, `find` is called for its file."""
        if key not in self._cache:
            self._cache[key] = None
            if file := find():
                pdf = self._stack.enter_context(open_pdf(file))
                texts = ["".join(pdf.text(index).split()) for index in range(pdf.pages)]
                self._cache[key] = Original(pdf, texts, list(map(ids_in, texts)), is_drawn)
        return self._cache[key]


def _restyled(sheet: Sheet, template: str | None, lang: str | None) -> Sheet:
    style = sheet.style
    changed = replace(style, template=template or style.template, lang=lang or style.lang)  # type: ignore[arg-type]
    return sheet.with_style(changed)


def _drawing(sheets: Sequence[Sheet], duplex: bool) -> File | None:
    """Draw sheets as a PDF, or return None if the paper is too small or a font is missing."""
    with suppress(InputError):
        return File("a reprint", render_pdf(sheets, duplex)) if sheets else None
    return None
