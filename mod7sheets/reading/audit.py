"""Checking a whole file or pack against the maker's copy.

A *returned* page is one that a player has sent back.

One record is trusted: the maker's if the user gave it, and otherwise the file's own or the pack's
manifest. A PDF that is byte for byte as it was made needs no more. In any other, each page is laid
over the maker's, and then no page may be missing or doubled.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from dataclasses import replace
from fractions import Fraction
from pathlib import PurePath
from typing import NamedTuple

from .. import feedback
from ..errors import Doubt, Doubts, InputError
from ..inputs import File
from ..printing.pictures import Picture
from ..sheets.deal import rolls_from_seed
from ..sheets.person import name_list
from ..sheets.records.record import MANIFEST, Record, digest, not_ours
from ..sheets.sheet import Sheet
from ..sheets.styles.language import Texts
from ..sheets.styles.toml_files import FORMAT
from .alignment import inverted
from .letters import Box
from .loading.files import Pack, PdfOrPack
from .loading.load import PdfRecords, load_record, read_pdf_records, record_lost
from .matching import PageMatch, ReturnedPage, matches
from .originals import Original, Originals, ids_in, is_as_made
from .overlay import LEGEND, Overlay
from .page import Page, open_page
from .pdfium import Pdf, is_as_written, open_pdf
from .verdict import Difference, MarkedPage, Verdict, changed_letters


def audit(
    stored: PdfOrPack, makers: PdfOrPack | None, seed: str | None, most_pictures: int
) -> Verdict:
    """Check a PDF or a pack against the maker's copy, or else its own record, and against a seed.

    Raises InputError if a page cannot be compared, unless something else differs.
    """
    with ExitStack() as stack:
        if makers:
            originals = Originals(load_record(makers), makers, stack)
        elif isinstance(stored, File):
            originals = Originals(_own_record(stored), None, stack)
        elif seed and stored.manifest.format == FORMAT:
            # Whoever checks with a seed doubts the maker, so the pack's digests prove nothing.
            originals = Originals(replace(stored.manifest, sha256={}), None, stack)
        else:
            originals = Originals(stored.manifest, stored, stack)
        checks = _Audit(originals, most_pictures)
        if isinstance(stored, Pack):
            checks.check_pack(stored)
        else:
            checks.check_lone_pdf(stored)
    return checks.verdict(seed)


def _own_record(file: File) -> Record:
    """Return the record that a PDF carries, or refuse a PDF that has lost all of it."""
    with open_pdf(file) as pdf:
        embedded = read_pdf_records(pdf, file)
    if embedded.unrecorded and not (embedded.record.sheets or embedded.partial):
        raise record_lost(file.name, min(embedded.unrecorded))
    return embedded.record


class _MatchedPage(NamedTuple):
    """A returned page, and the original that it was matched with.

    `text` is that of the original.
    """

    page: int
    original: Original
    text: str
    sheets: list[Sheet]


class _Audit:
    """The findings of one check, which grow as each file is compared with the originals."""

    def __init__(self, originals: Originals, most_pictures: int) -> None:
        self._originals = originals
        self._most_pictures = most_pictures
        self._by_digest = {stated: name for name, stated in originals.record.sha256.items()}
        self._shown: dict[str, None] = {}  # IDs, as a set that keeps its order
        self._pages = 0
        self._differences: list[Difference] = []
        self._notes: list[str] = []
        self._marked: dict[tuple[str, int], Fraction] = {}  # by file and page: the share covered
        self._not_compared = Doubts()
        self._pictures: list[Picture] = []

    def verdict(self, seed: str | None) -> Verdict:
        """Check the seed against the sheets that were shown, and return all that was found."""
        shown = [sheet for one in self._shown for sheet in self._originals.sheets.get(one, ())]
        if seed:
            self._check_seed(seed, shown)
        if not self._differences:
            self._not_compared.refuse_if_any()
        people = {sheet.person for sheet in shown if sheet.holder}
        others = (sheet for sheet in self._originals.record.sheets if sheet.id not in self._shown)
        if with_more := dict.fromkeys(one.person for one in others if one.person in people):
            self._notes.append(f"{name_list(with_more)} also had sheets that are not in this file")
        return Verdict(
            sheets=len(shown),
            pages=self._pages,
            differences=tuple(dict.fromkeys(self._differences)),
            notes=tuple(dict.fromkeys(self._notes)),
            shown=tuple(shown),
            unchecked=tuple(doubt.message for doubt in self._not_compared),
            marked=tuple(MarkedPage(*place, share) for place, share in self._marked.items()),
            pictures=tuple(self._pictures),
        )

    def _check_seed(self, seed: str, sheets: Iterable[Sheet]) -> None:
        for sheet in sheets:
            if sheet.source != "seed":
                self._report(f"its rolls come from {sheet.source}, not from a seed", "", sheet)
            elif rolls_from_seed(sheet, seed) != list(sheet.numbers):
                self._report("this seed does not give its rolls", "", sheet)

    def _report(
        self, problem: str, file: str, sheet: Sheet | None = None, page: int | None = None
    ) -> None:
        sheet_id, holder = (sheet.id, sheet.holder) if sheet else ("", "")
        self._differences.append(Difference(problem, file, sheet_id, page, holder))

    def check_pack(self, pack: Pack) -> None:
        """Check a pack's manifest, each file that it lists, and any other file that has sheets."""
        self._check_record(pack.manifest, MANIFEST)
        for stated_id, sheet in zip(pack.manifest.ids, pack.manifest.sheets, strict=True):
            if stated_id not in self._originals.sheets:
                self._report("this sheet is not in your copy", MANIFEST, sheet)
            self._shown[stated_id] = None
        if not pack.files:  # A manifest on its own.
            return
        for name in pack.doubled:
            self._report("the pack has two files of this name", name)
        # The maker's list counts too, so a file cannot be hidden by taking it off the pack's list.
        names = pack.manifest.files | self._originals.record.files
        for name in feedback.track(list(names), "Checking"):
            if name in pack.files:
                self._check_listed_pdf(File(name, pack.files[name]()), pack.manifest)
            else:
                self._report("this file is missing from the pack", name)
        for name, read in pack.files.items():
            is_pdf = name.lower().endswith(".pdf") and not PurePath(name).name.startswith("._")
            if is_pdf and name not in names:
                file = File(name, read())
                if _has_sheets(file):  # It may be a copy or a reprint.
                    self.check_lone_pdf(file)
                else:
                    self._notes.append(f"{name} is not part of the pack, and was not checked")

    def _check_listed_pdf(self, file: File, manifest: Record) -> None:
        """Check a PDF of a pack, which must show just the sheets that are listed for it."""
        doubts_before = len(self._not_compared)
        shown = {sheet.id: sheet for sheet in self._check_pdf(file)}
        is_compared = len(self._not_compared) == doubts_before
        # With no maker's copy, a page in an unknown font cannot be drawn again to compare with.
        if not is_compared and self._originals.makers_copy is None and is_as_made(file, manifest):
            del self._not_compared[doubts_before:]
            self._notes.append(f"{file.name} cannot be drawn again, and is taken on trust")
        due = {sheet.id: sheet for sheet in self._originals.sheets_in(file.name)}
        if not due:  # The maker's record does not list this file.
            return
        for sheet_id, sheet in (due | shown).items():
            if sheet_id not in due:
                self._report("it does not belong in this file", file.name, sheet)
            elif sheet_id not in shown and is_compared:
                self._report("its pages are missing", file.name, sheet)

    def check_lone_pdf(self, file: File) -> None:
        """Check a PDF that no manifest lists.

        It may be one person's part of a larger file, and may be renamed, but not to the name of
        another person's file.
        """
        name = PurePath(file.name).name
        people = dict.fromkeys(sheet.person for sheet in self._check_pdf(file) if sheet.holder)
        promised = dict.fromkeys(
            sheet.person for sheet in self._originals.sheets_in(name) if sheet.holder
        )
        if people and promised and not people.keys() & promised.keys():
            self._report(
                f"these are the pages of {name_list(people)}, not of {name_list(promised)}", name
            )

    def _check_record(self, record: Record, name: str) -> None:
        """Report each sheet of a record that does not give its ID, or is not as the maker
        has it.
        """
        for stated_id, sheet in zip(record.ids, record.sheets, strict=True):
            ours = self._originals.sheets.get(stated_id)
            if stated_id != sheet.id:
                problem = "the record's dice, name and rolls do not give this ID"
                self._differences.append(Difference(problem, name, stated_id, holder=sheet.holder))
            elif ours and _facts(sheet) not in map(_facts, ours):
                self._report("its record is not the one in your copy", name, sheet)
            elif ours and any(_own_words(sheet)) and _own_words(sheet) != _own_words(ours[0]):
                self._notes.append(f"{name} has the words of another template than the maker's")

    def _check_pdf(self, file: File) -> list[Sheet]:
        """Check one PDF, and return the sheets that it shows."""
        with open_pdf(file) as pdf:
            self._pages += pdf.pages
            # An untouched file need not be rendered, unless pictures of it are still wanted.
            gets_no_picture = len(self._pictures) + pdf.pages > self._most_pictures
            if gets_no_picture and (made_as := self._by_digest.get(digest(file.content))):
                shown = self._originals.sheets_in(made_as)
            else:
                embedded = read_pdf_records(pdf, file)
                self._check_record(embedded.record, PurePath(file.name).name)
                if gets_no_picture and self._is_untouched(file, embedded.record):
                    ids = dict.fromkeys(embedded.record.ids)
                    shown = [sheet for one in ids for sheet in self._originals.sheets[one]]
                else:
                    shown = self._check_pages(file, pdf, embedded)
        self._shown.update(dict.fromkeys(sheet.id for sheet in shown))
        return shown

    def _is_untouched(self, file: File, own: Record) -> bool:
        """Return whether a file is the kept PDF, or just what this program draws from its
        record.
        """
        if (
            isinstance(self._originals.makers_copy, File)
            and self._originals.makers_copy.content == file.content
        ):
            return True
        drawn = self._originals.drawn_like(own) if is_as_written(file.content) else None
        return drawn is not None and drawn.content == file.content

    def _check_pages(self, file: File, pdf: Pdf, embedded: PdfRecords) -> list[Sheet]:
        """Compare each page of a PDF with its original, and return the sheets that they show."""
        name = PurePath(file.name).name
        doubts_before = len(self._not_compared)
        found: list[_MatchedPage] = []
        has_pages = False
        for number in feedback.track(range(pdf.pages), "Comparing"):
            with open_page(pdf, number) as page:
                ids = ids_in("".join(letter.text for letter in page.letters))
                # On two-sided paper, the back of a page is the player's own.
                is_back = self._originals.record.duplex and not (ids or page.has_pictures)
                if is_back and not page.is_blank:
                    self._add_marks(name, number + 1, Fraction(0))
                if page.is_blank or is_back:
                    continue
                has_pages = True
                returned = ReturnedPage(file, embedded.record, pdf, number)
                all_matches = list(matches(returned, page.letters, self._originals))
                for match in all_matches:
                    self._compare(page, match, name, number + 1)
                    found.append(
                        _MatchedPage(
                            number + 1,
                            match.original,
                            match.original.texts[match.page_index],
                            match.sheets,
                        )
                    )
                if not all_matches:
                    self._explain_no_match(page, ids, embedded, name, number + 1)
                elif page.has_ink_outside(map(_bounds_of_original, all_matches)):
                    self._add_marks(name, number + 1, Fraction(0))
        if not has_pages:
            self._not_compared.append(Doubt(str(not_ours(name))))
        self._check_doubled(found, name)
        if len(self._not_compared) == doubts_before:  # Otherwise a scan may be the missing page.
            self._check_missing(found, embedded, name)
        return [sheet for seen in found for sheet in seen.sheets]

    def _compare(self, page: Page, match: PageMatch, name: str, number: int) -> None:
        """Lay a page over its original, and note its changes, its marks and its picture."""
        with open_page(match.original.pdf, match.page_index) as kept_page:
            overlay = Overlay(page, kept_page, match.alignment)
            changes = overlay.changes((sheet.dice for sheet in match.sheets), match.name)
            if changes and not match.has_same_layout:
                self._not_compared.append(_needs_makers_copy(name, number))
                return
            for how, letters in changes.items():
                problem = changed_letters(letters, how, kept_page.size[1])
                self._report(problem, name, match.sheets[0], number)
            if not changes and overlay.has_disputed_mark_on_print():
                self._not_compared.append(_viewers_disagree(name, number))
            elif (share := overlay.share_marked()) is not None:
                self._add_marks(name, number, share)
            if len(self._pictures) < self._most_pictures:
                picture = overlay.picture(one for letters in changes.values() for one in letters)
                self._pictures.append(picture._replace(caption=f"{name}, page {number}: {LEGEND}"))

    def _add_marks(self, name: str, number: int, share: Fraction) -> None:
        """Note that a page has marks. Of several kept pages on one, the most marked counts."""
        self._marked[name, number] = max(share, self._marked.get((name, number), share))

    def _explain_no_match(
        self, page: Page, ids: set[str], embedded: PdfRecords, name: str, number: int
    ) -> None:
        """Report a page that has no original: as a difference, or as one that cannot be
        compared.
        """
        if not ids or page.has_pictures:  # Text that was recognised in a scan has wrong letters.
            message = (
                f"Page {number} of {name} was not compared, since it is a scan, a picture or none "
                "of ours; ask for the PDF as their viewer saves it, or compare it by eye."
            )
            self._not_compared.append(Doubt(message))
        elif ids & self._originals.sheets.keys():
            self._not_compared.append(_needs_makers_copy(name, number))
        elif self._originals.makers_copy is None and ids & embedded.partial:
            self._differences.append(Difference("a page of it is missing", name, min(ids)))
        else:
            holders = dict(zip(embedded.record.ids, embedded.record.sheets, strict=True))
            holder = holders[min(ids)].holder if min(ids) in holders else ""
            problem = "this sheet is not in your copy"
            self._differences.append(Difference(problem, name, min(ids), number, holder))

    def _check_doubled(self, found: Sequence[_MatchedPage], name: str) -> None:
        """Report each page that is in the file more often than in its original."""
        counts: Counter[str] = Counter()
        for seen in found:
            counts[seen.text] += 1
            if counts[seen.text] > seen.original.texts.count(seen.text):
                self._report("this page is in the file twice", name, seen.sheets[0], seen.page)

    def _check_missing(
        self, found: Sequence[_MatchedPage], embedded: PdfRecords, name: str
    ) -> None:
        """Report missing pages.

        A sheet must be whole, and so must the pages that were made for one person at one time.
        """
        before = len(self._differences)
        texts = {seen.text for seen in found}
        shown = [sheet for seen in found for sheet in seen.sheets]
        ids = {sheet.id for sheet in shown}
        shown_batches = {(sheet.person, sheet.batch) for sheet in shown if sheet.holder}
        for original in dict.fromkeys(seen.original for seen in found):
            for text, sheets in _pages_of(original, self._originals):
                must_be_present = any(sheet.id in ids for sheet in sheets)
                # If the pages have lost their records, which count them, the kept file must tell
                # what else was handed to this person at the same time.
                if not original.is_drawn and not embedded.page_numbers:
                    must_be_present |= all(
                        (one.person, one.batch) in shown_batches for one in sheets
                    )
                if must_be_present and text not in texts:
                    self._report("a page of it is missing", name, sheets[0])
        if len(self._differences) == before:
            people = {sheet.person for sheet in shown}
            for problem in embedded.missing_pages(people, self._originals.record):
                self._report(problem, name)


def _pages_of(original: Original, originals: Originals) -> Iterable[tuple[str, list[Sheet]]]:
    """Yield the text and the sheets of each page of an original that has sheets."""
    for text, ids in zip(original.texts, original.ids, strict=True):
        if sheets := [originals.sheets[one][0] for one in sorted(ids) if one in originals.sheets]:
            yield text, sheets


def _bounds_of_original(match: PageMatch) -> Box:
    """Return the box that the whole of a kept page takes up on the returned one."""
    with match.original.pdf.page(match.page_index) as kept_page:
        box: Box = inverted(match.alignment.matrix).on_rect(*kept_page.get_bbox())
    return box


def _viewers_disagree(name: str, number: int) -> Doubt:
    return Doubt(
        f"Page {number} of {name} was not compared, since a note, a field or a layer lies on its "
        "print, which viewers show in different ways; ask for it with that moved or deleted, or "
        "compare it by eye."
    )


def _needs_makers_copy(name: str, number: int) -> Doubt:
    return Doubt(
        f"Page {number} of {name} was not compared, since it was made by another release, or with "
        "a font or layout of its own; give the PDF that was handed out, or the pack that has it.",
        "manifest",
    )


def _facts(sheet: Sheet) -> object:
    """Return what a reprint of a sheet must keep, and its ID does not cover."""
    return sheet.number, sheet.source, sheet.date, sheet.label, sheet.group, sheet.cells


def _own_words(sheet: Sheet) -> tuple[Texts, Texts]:
    """Return the words that a sheet has from a user's template, and those from a user's
    language.
    """
    style = sheet.style
    return style.template.texts, () if style.lang.code else style.lang.texts


def _has_sheets(file: File) -> bool:
    """Return whether a file is a PDF with any trace of our sheets."""
    with suppress(InputError), open_pdf(file) as pdf:
        embedded = read_pdf_records(pdf, file)
        return bool(embedded.record.sheets or embedded.partial or embedded.unrecorded)
    return False
