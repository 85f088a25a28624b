"""Finding the kept page that a returned one was made from, by its printed ID and its letters."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ..inputs import File
from ..sheets.records.record import PROGRAM, Record, read_page
from ..sheets.sheet import Sheet
from ..sheets.styles.toml_files import FORMAT
from .alignment import Alignment, align
from .kept import Copy, Kept, ids_in
from .letters import Letter
from .page import open_page
from .pdfium import Pdf

# Letters that are not Latin, Greek or Cyrillic come from a font that the record does not name.
_OTHER_SCRIPT = re.compile(r"[^\W\d\0-\u052f\u1e00-\u1fff]")


class Returned(NamedTuple):
    """A page of the file that is checked. `own` is that file's record."""

    file: File
    own: Record
    pdf: Pdf
    number: int  # from 0


class Match(NamedTuple):
    """
    Attributes:
        sheets: Those on the kept page.
        name: The letters of their names, there.
        is_sure: Whether the returned page once looked just so. If not, it cannot be accused.
    """

    copy: Copy
    number: int
    alignment: Alignment
    sheets: list[Sheet]
    name: list[Letter]
    is_sure: bool


def matches(page: Returned, letters: Sequence[Letter], kept: Kept) -> Iterator[Match]:
    """One as a rule, but a program may have put several pages side by side."""
    while ids := ids_in("".join(letter.text for letter in letters)) & kept.sheets.keys():
        best = _closest(page, letters, ids, kept.copies(ids, page.file, page.own), kept)
        if not (best and best.alignment.is_alike) and not page.pdf.records(page.number):
            best = _closest(page, letters, ids, kept.reprints(ids), kept)
        if not (best and best.alignment.is_alike):
            return
        yield best
        letters = best.alignment.added


def _closest(
    page: Returned,
    letters: Sequence[Letter],
    ids: set[str],
    copies: Iterable[Copy | None],
    kept: Kept,
) -> Match | None:
    """The first page that has all its letters in place, or else the one that lacks fewest."""
    found = []
    for copy in filter(None, copies):
        in_copy = [
            _match(page, letters, copy, number, kept)
            for number, printed in enumerate(copy.ids)
            if printed & ids
        ]
        found += in_copy
        if any(not one.alignment.gone and ids <= copy.ids[one.number] for one in in_copy):
            break

    def distance(match: Match) -> tuple[bool, int, bool, int]:
        _, gone, added, is_alike = match.alignment
        return not is_alike, len(gone), not match.is_sure, len(added)

    return min(found, key=distance, default=None)


def _match(page: Returned, letters: Sequence[Letter], copy: Copy, number: int, kept: Kept) -> Match:
    with open_page(copy.pdf, number) as original:
        printed = original.letters
    records = [read_page(record, "your copy") for _, record in copy.pdf.records(number)]
    ids = [entry.id for record in records for entry in record.sheets] or sorted(copy.ids[number])
    sheets = [sheet for one in dict.fromkeys(ids) for sheet in kept.sheets.get(one, ())]

    text = "".join(letter.text for letter in printed)
    name = []
    for holder in {"".join(sheet.holder.split()) for sheet in sheets} - {""}:
        for found in re.finditer(re.escape(holder), text):
            name += printed[found.start() : found.end()]

    is_sure = _is_same_release(page, copy, records[0].format if records else 1, kept.record)
    if copy.is_drawn and _OTHER_SCRIPT.search(text + "".join(sheet.holder for sheet in sheets)):
        is_sure = False
    return Match(copy, number, align(letters, printed, name), sheets, name, is_sure)


def _is_same_release(page: Returned, copy: Copy, its_format: int, trusted: Record) -> bool:
    """Layouts change between releases. A page tells its own by its file's creator or its record."""
    if page.pdf.creator.startswith(PROGRAM) and page.pdf.creator != copy.pdf.creator:
        return False
    for _, record in page.pdf.records(page.number):
        return read_page(record, page.file.name).format == its_format
    return not copy.is_drawn or trusted.format == FORMAT or page.pdf.creator.startswith(PROGRAM)
