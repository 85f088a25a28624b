"""Finding the kept page that a returned one was made from, by its printed ID and its letters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..inputs import File
from ..sheets.records.record import PROGRAM, Record, read_page
from ..sheets.sheet import Sheet
from ..sheets.styles.toml_files import FORMAT
from .alignment import Alignment, align
from .letters import Letter
from .originals import Original, Originals, ids_in
from .page import open_page
from .pdfium import Pdf

# Letters that are not Latin, Greek or Cyrillic come from a font that the record does not name.
_OTHER_SCRIPT = re.compile(r"[^\W\d\0-\u052f\u1e00-\u1fff]")


class ReturnedPage(NamedTuple):
    """A page of the file that is checked. `own` is that file's record."""

    file: File
    own: Record
    pdf: Pdf
    number: int  # from 0


class PageMatch(NamedTuple):
    """The page of an original that a returned page was made from. `page_index` is its place there.

    Attributes:
        sheets: Those on the kept page.
        name: The letters on that page that spell their holders' names.
        has_same_layout: Whether one layout and font drew both pages. If not, what differs is
            not reported as a change.
    """

    original: Original
    page_index: int
    alignment: Alignment
    sheets: list[Sheet]
    name: list[Letter]
    has_same_layout: bool


def matches(
    page: ReturnedPage, letters: Sequence[Letter], originals: Originals
) -> Iterator[PageMatch]:
    """Yield the original of a returned page, or of each page that a program has put on it."""
    while ids := ids_in("".join(letter.text for letter in letters)) & originals.sheets.keys():
        best = _closest(
            page, letters, ids, originals.candidates(ids, page.file, page.own), originals
        )
        if not (best and best.alignment.is_alike) and not page.pdf.records(page.number):
            best = _closest(page, letters, ids, originals.reprints(ids), originals)
        if not (best and best.alignment.is_alike):
            return
        yield best
        letters = best.alignment.added


def _closest(
    page: ReturnedPage,
    letters: Sequence[Letter],
    ids: set[str],
    candidates: Iterable[Original | None],
    originals: Originals,
) -> PageMatch | None:
    """Return the page of an original that is most like the returned one, or None.

    The search ends at the first original that has a page of which no letter is missing.
    """
    found = []
    for original in filter(None, candidates):
        in_original = [
            _match(page, letters, original, number, originals)
            for number, printed in enumerate(original.ids)
            if printed & ids
        ]
        found += in_original
        if any(
            not one.alignment.gone and ids <= original.ids[one.page_index] for one in in_original
        ):
            break

    def distance(match: PageMatch) -> tuple[bool, int, bool, int]:
        _, gone, added, is_alike = match.alignment
        return not is_alike, len(gone), not match.has_same_layout, len(added)

    return min(found, key=distance, default=None)


def _match(
    page: ReturnedPage,
    letters: Sequence[Letter],
    original: Original,
    number: int,
    originals: Originals,
) -> PageMatch:
    """Lay a returned page over the page of an original that has this index."""
    with open_page(original.pdf, number) as kept_page:
        printed = kept_page.letters
    records = [read_page(record, "your copy") for _, record in original.pdf.records(number)]
    ids = [entry.id for record in records for entry in record.sheets] or sorted(
        original.ids[number]
    )
    sheets = [sheet for one in dict.fromkeys(ids) for sheet in originals.sheets.get(one, ())]

    text = "".join(letter.text for letter in printed)
    name = []
    for holder in {"".join(sheet.holder.split()) for sheet in sheets} - {""}:
        for found in re.finditer(re.escape(holder), text):
            name += printed[found.start() : found.end()]

    has_same_layout = _is_same_release(
        page, original, records[0].format if records else 1, originals.record
    )
    if original.is_drawn and _OTHER_SCRIPT.search(text + "".join(sheet.holder for sheet in sheets)):
        has_same_layout = False
    return PageMatch(original, number, align(letters, printed, name), sheets, name, has_same_layout)


def _is_same_release(
    page: ReturnedPage, original: Original, its_format: int, trusted: Record
) -> bool:
    """Return whether one release drew both pages. Layouts change between releases.

    A page tells its release by its file's creator, or by the format of its record.
    """
    if page.pdf.creator.startswith(PROGRAM) and page.pdf.creator != original.pdf.creator:
        return False
    if tags := page.pdf.records(page.number):
        _, first_record = tags[0]
        return read_page(first_record, page.file.name).format == its_format
    return not original.is_drawn or trusted.format == FORMAT or page.pdf.creator.startswith(PROGRAM)
