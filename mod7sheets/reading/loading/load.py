"""Reading the records of a file back into sheets.

A pack has its record in its manifest. A PDF has it in one of two places:

- From format 2 on, each page is tagged with its own rolls. A sheet of three pages is joined from
  three entries, so the record follows the pages when a program splits or merges files.
- Format 1 attaches one record to the whole file. It may then list sheets whose pages were cut
  out, or lack those that were merged in, so it is matched with the IDs that are printed.

Nothing here looks at the printed rolls. That is the work of `audit`.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ... import feedback
from ...errors import InputError
from ...inputs import File
from ...sheets.person import Person
from ...sheets.records import record
from ...sheets.records.record import ATTACHMENT, Record, StoredSheet
from ...sheets.sheet import ID_PATTERN, Sheet
from ...sheets.styles.style import Style
from ...sheets.styles.toml_files import FORMAT
from ..pdfium import Pdf, is_as_written, open_pdf
from .files import Pack, PdfOrPack

# For each sheet, by ID and number: its pages' entries, by the index of their first roll.
_Entries = dict[tuple[str, int], dict[int, tuple[StoredSheet, Style]]]
PageNumbers = dict[tuple[Person, int], set[int]]


@dataclass
class PdfRecords:
    """The records in a PDF, which some program may have cut up or merged with others.

    Attributes:
        record: The sheets that are whole.
        partial: The IDs of sheets that lack the record of a page.
        unrecorded: The IDs that are printed with no record.
        page_numbers: For each person, and the number of pages that they had in the file as it
            was made, which of those pages are here: {(Person("Ann"), 3): {1, 3}}.
    """

    record: Record
    partial: set[str] = field(default_factory=set)
    unrecorded: set[str] = field(default_factory=set)
    page_numbers: PageNumbers = field(default_factory=dict)

    def missing_pages(self, people: set[Person], trusted: Record) -> Iterator[str]:
        """Yield a sentence for each person of whose pages some are missing.

        Each page's record says that it is page n of a person's m. `people` are those whom the file
        shows.

        Sheets with no name are made in stacks to share out, so any unbroken run of them will do.
        Up to format 3, people with one name shared one total of pages. That total is skipped if one
        of them is not in this file.
        """
        absent_names = {
            Person(sheet.holder) for sheet in trusted.sheets if sheet.person not in people
        }
        for (person, total), present in self.page_numbers.items():
            has_gap = max(present) - min(present) >= len(present)
            is_counted_rightly = person in people or person not in absent_names
            if len(present) < total and is_counted_rightly and (person.name or has_gap):
                whose = f"{person.in_a_list}'s" if person.name else "the"
                yield f"it lacks {total - len(present):,} of {whose} {total:,} pages"


def load_record(stored: PdfOrPack) -> Record:
    """Return the whole record of a PDF or a pack.

    One whose rolls do not give its IDs is refused.
    """
    found = stored.manifest if isinstance(stored, Pack) else _whole_record(stored)
    for stated_id, sheet in zip(found.ids, found.sheets, strict=True):
        if stated_id != sheet.id:
            raise InputError(
                f"The record of sheet {stated_id} in {stored.name} has been changed; "
                "use the maker's copy."
            )
    return found


def _whole_record(file: File) -> Record:
    """Return a PDF's record. It is refused unless it covers all that the PDF prints."""
    with open_pdf(file) as pdf:
        embedded = read_pdf_records(pdf, file)
    if embedded.partial:
        raise InputError(
            f"{file.name} lacks a page of sheet {min(embedded.partial)}; use the whole file, "
            "or its pack."
        )
    if embedded.unrecorded:
        raise record_lost(file.name, min(embedded.unrecorded))
    if not embedded.record.sheets:
        raise record.not_ours(file.name)
    return embedded.record


def record_lost(where: str, sheet_id: str) -> InputError:
    return InputError(
        f"{where} has lost the record of sheet {sheet_id}, as happens when some programs save a "
        "PDF; use the original, or verify it against the maker's copy.",
        "manifest",
    )


def read_pdf_records(pdf: Pdf, file: File) -> PdfRecords:
    """Read all the records in a PDF, of either format, and note what they lack."""
    attached = _format_1_record(pdf, file.name)
    if attached and is_as_written(file.content):  # No page can have come or gone.
        return PdfRecords(attached)

    pages = _read_pages(pdf, file.name)
    whole: list[tuple[str, Sheet]] = []  # each with the ID that its record states
    duplex = pages.duplex
    if attached:
        duplex |= attached.duplex
        stated = zip(attached.ids, attached.sheets, strict=True)
        whole += [(sheet_id, sheet) for sheet_id, sheet in stated if sheet_id in pages.untagged_ids]
    partial = set()
    with record.damage_reported(file.name):
        for first_part, sheet in _joined_sheets(pages.entries):
            if sheet.length < first_part.length:
                partial.add(first_part.id)
            else:
                whole.append((first_part.id, sheet))
    ids = [sheet_id for sheet_id, _ in whole]
    sheets = [sheet for _, sheet in whole]
    return PdfRecords(
        record=Record(sheets=sheets, ids=ids, duplex=duplex, format=pages.oldest_format),
        partial=partial,
        unrecorded=pages.untagged_ids - set(ids),
        page_numbers=pages.page_numbers,
    )


def _format_1_record(pdf: Pdf, where: str) -> Record | None:
    """Return the record that is attached to a PDF of format 1, or None for any other PDF."""
    attached = pdf.attachment(ATTACHMENT)
    if attached is not None and record.read_format(attached, where) == 1:
        return record.read_record(attached, where)
    return None


@dataclass
class _Pages:
    """What the tags of a PDF's pages say, and the IDs that are printed on pages with no tag."""

    entries: _Entries = field(default_factory=lambda: defaultdict(dict))
    page_numbers: PageNumbers = field(default_factory=dict)
    duplex: bool = False
    oldest_format: int = FORMAT
    untagged_ids: set[str] = field(default_factory=set)


def _read_pages(pdf: Pdf, where: str) -> _Pages:
    pages = _Pages()
    for index in feedback.track(range(pdf.pages), "Reading"):
        tags = pdf.records(index)
        if not tags:
            pages.untagged_ids.update(re.findall(ID_PATTERN, pdf.text(index)))
        for stored_style, content in tags:
            page = record.read_page(content, where)
            with record.damage_reported(where):
                style = record.parse_style(stored_style)
            pages.duplex |= page.duplex
            pages.oldest_format = min(pages.oldest_format, page.format)
            number, total = page.page
            first = page.sheets[0]
            # Up to format 3, pages were counted by the name alone.
            person = Person(first.holder, first.group if page.format >= 4 else "")
            pages.page_numbers.setdefault((person, total), set()).add(number)
            for entry in page.sheets:  # Of a page that is in the file twice, the first counts.
                pages.entries[entry.id, entry.number].setdefault(entry.start, (entry, style))
    return pages


def _joined_sheets(entries: _Entries) -> Iterator[tuple[StoredSheet, Sheet]]:
    """Yield each sheet's first entry, and the sheet that all its entries make when joined."""
    record.check_entries([entry for by_start in entries.values() for entry, _ in by_start.values()])
    games = {style.game for by_start in entries.values() for _, style in by_start.values()}
    # A game master's page has the whole of the game that is cut short on the players' pages.
    whole = {game.for_players(): game for game in games if game and game.gm}
    for by_start in entries.values():
        first_entry, style = by_start[min(by_start)]
        if style.game and not style.game.gm:
            style = replace(style, game=whole.get(style.game, style.game))
        in_order = [by_start[start][0] for start in sorted(by_start)]
        yield first_entry, record.joined_sheet(in_order, style)
