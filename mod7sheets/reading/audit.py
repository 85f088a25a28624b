"""Checking a whole file or pack against the maker's copy.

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
from ..sheets.person import listed
from ..sheets.records.record import MANIFEST, Record, digest, not_ours
from ..sheets.sheet import Sheet
from ..sheets.styles.toml_files import FORMAT
from .alignment import inverted
from .kept import Copy, Kept, ids_in, is_as_made
from .letters import Box
from .loading.files import Pack, Stored
from .loading.load import Embedded, load_record, read_embedded, record_lost
from .matching import Match, Returned, matches
from .overlay import LEGEND, Overlay
from .page import Page, open_page
from .pdfium import Pdf, is_as_written, open_pdf
from .verdict import Difference, MarkedPage, Verdict, changed_letters


def audit(stored: Stored, makers: Stored | None, seed: str | None, most_pictures: int) -> Verdict:
    """Raises InputError if a page cannot be compared, unless something else differs."""
    with ExitStack() as stack:
        if makers:
            kept = Kept(load_record(makers), makers, stack)
        elif isinstance(stored, File):
            kept = Kept(_own_record(stored), None, stack)
        elif seed and stored.manifest.format == FORMAT:
            # Whoever checks with a seed doubts the maker, so the pack's digests prove nothing.
            kept = Kept(replace(stored.manifest, sha256={}), None, stack)
        else:
            kept = Kept(stored.manifest, stored, stack)
        checks = _Audit(kept, most_pictures)
        if isinstance(stored, Pack):
            checks.check_pack(stored)
        else:
            checks.check_lone_pdf(stored)
    return checks.verdict(seed)


def _own_record(file: File) -> Record:
    with open_pdf(file) as pdf:
        embedded = read_embedded(pdf, file)
    if embedded.unrecorded and not (embedded.record.sheets or embedded.partial):
        raise record_lost(file.name, min(embedded.unrecorded))
    return embedded.record


class _Seen(NamedTuple):
    """A returned page that was matched with the page of a copy that has this `text`."""

    page: int
    copy: Copy
    text: str
    sheets: list[Sheet]


class _Audit:
    """Collects what differs between some files and the maker's copy."""

    def __init__(self, kept: Kept, most_pictures: int) -> None:
        self._kept = kept
        self._most_pictures = most_pictures
        self._by_digest = {stated: name for name, stated in kept.record.sha256.items()}
        self._shown: dict[str, None] = {}  # IDs, as a set that keeps its order
        self._pages = 0
        self._differences: list[Difference] = []
        self._notes: list[str] = []
        self._marked: dict[tuple[str, int], Fraction] = {}  # by file and page: the share covered
        self._not_compared = Doubts()
        self._pictures: list[Picture] = []

    def verdict(self, seed: str | None) -> Verdict:
        shown = [sheet for one in self._shown for sheet in self._kept.sheets.get(one, ())]
        for sheet in shown if seed else ():
            if sheet.source != "seed":
                self._report(f"its rolls come from {sheet.source}, not from a seed", "", sheet)
            elif rolls_from_seed(sheet, str(seed)) != list(sheet.numbers):
                self._report("this seed does not give its rolls", "", sheet)
        if not self._differences:
            self._not_compared.refuse_if_any()
        people = {sheet.person for sheet in shown if sheet.holder}
        others = (sheet for sheet in self._kept.record.sheets if sheet.id not in self._shown)
        if with_more := dict.fromkeys(one.person for one in others if one.person in people):
            self._notes.append(f"{listed(with_more)} also had sheets that are not in this file")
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

    def _report(
        self, problem: str, file: str, sheet: Sheet | None = None, page: int | None = None
    ) -> None:
        sheet_id, holder = (sheet.id, sheet.holder) if sheet else ("", "")
        self._differences.append(Difference(problem, file, sheet_id, page, holder))

    def check_pack(self, pack: Pack) -> None:
        """Its manifest, each file that is listed, and any other file with sheets."""
        self._check_record(pack.manifest, MANIFEST)
        for stated_id, sheet in zip(pack.manifest.ids, pack.manifest.sheets, strict=True):
            if stated_id not in self._kept.sheets:
                self._report("this sheet is not in your copy", MANIFEST, sheet)
            self._shown[stated_id] = None
        if not pack.files:  # A manifest on its own.
            return
        for name in pack.doubled:
            self._report("the pack has two files of this name", name)
        # The maker's list counts too, so a file cannot be hidden by taking it off the pack's list.
        names = pack.manifest.files | self._kept.record.files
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
        doubts_before = len(self._not_compared)
        shown = {sheet.id: sheet for sheet in self._check_pdf(file)}
        is_compared = len(self._not_compared) == doubts_before
        if not is_compared and self._kept.stored is None and is_as_made(file, manifest):
            del self._not_compared[doubts_before:]
            self._notes.append(f"{file.name} cannot be drawn again, and is taken on trust")
        due = {sheet.id: sheet for sheet in self._kept.listed(file.name)}
        for sheet_id, sheet in (due | shown).items() if due else ():
            if sheet_id not in due:
                self._report("it does not belong in this file", file.name, sheet)
            elif sheet_id not in shown and is_compared:
                self._report("its pages are missing", file.name, sheet)

    def check_lone_pdf(self, file: File) -> None:
        """It may be one person's part of a larger file, under any name but someone else's."""
        name = PurePath(file.name).name
        people = dict.fromkeys(sheet.person for sheet in self._check_pdf(file) if sheet.holder)
        promised = dict.fromkeys(sheet.person for sheet in self._kept.listed(name) if sheet.holder)
        if people and promised and not people.keys() & promised.keys():
            self._report(
                f"these are the pages of {listed(people)}, not of {listed(promised)}", name
            )

    def _check_record(self, record: Record, name: str) -> None:
        for stated_id, sheet in zip(record.ids, record.sheets, strict=True):
            ours = self._kept.sheets.get(stated_id)
            if stated_id != sheet.id:
                problem = "the record's dice, name and rolls do not give this ID"
                self._differences.append(Difference(problem, name, stated_id, holder=sheet.holder))
            elif ours and _facts(sheet) not in map(_facts, ours):
                self._report("its record is not the one in your copy", name, sheet)
            elif ours and _own_words(sheet) not in (((), ()), _own_words(ours[0])):
                self._notes.append(f"{name} has the words of another template than the maker's")

    def _check_pdf(self, file: File) -> list[Sheet]:
        """Returns the sheets that it shows."""
        with open_pdf(file) as pdf:
            self._pages += pdf.pages
            needs_no_picture = len(self._pictures) + pdf.pages > self._most_pictures
            if needs_no_picture and (made_as := self._by_digest.get(digest(file.content))):
                shown = self._kept.listed(made_as)
            else:
                embedded = read_embedded(pdf, file)
                self._check_record(embedded.record, PurePath(file.name).name)
                if needs_no_picture and self._is_untouched(file, embedded.record):
                    ids = dict.fromkeys(embedded.record.ids)
                    shown = [sheet for one in ids for sheet in self._kept.sheets[one]]
                else:
                    shown = self._check_pages(file, pdf, embedded)
        self._shown.update(dict.fromkeys(sheet.id for sheet in shown))
        return shown

    def _is_untouched(self, file: File, own: Record) -> bool:
        """Whether it is the kept PDF, or just what this program draws from its record."""
        if isinstance(self._kept.stored, File) and self._kept.stored.content == file.content:
            return True
        drawn = self._kept.drawn_like(own) if is_as_written(file.content) else None
        return drawn is not None and drawn.content == file.content

    def _check_pages(self, file: File, pdf: Pdf, embedded: Embedded) -> list[Sheet]:
        name = PurePath(file.name).name
        doubts_before = len(self._not_compared)
        found: list[_Seen] = []
        has_pages = False
        for number in feedback.track(range(pdf.pages), "Comparing"):
            with open_page(pdf, number) as page:
                ids = ids_in("".join(letter.text for letter in page.letters))
                # On two-sided paper, the back of a page is the player's own.
                is_back = self._kept.record.duplex and not (ids or page.has_pictures)
                if is_back and not page.is_blank:
                    self._add_marks(name, number + 1, Fraction(0))
                if page.is_blank or is_back:
                    continue
                has_pages = True
                returned = Returned(file, embedded.record, pdf, number)
                all_matches = list(matches(returned, page.letters, self._kept))
                for match in all_matches:
                    self._compare(page, match, name, number + 1)
                    found.append(
                        _Seen(number + 1, match.copy, match.copy.texts[match.number], match.sheets)
                    )
                if not all_matches:
                    self._explain_no_match(page, ids, embedded, name, number + 1)
                elif page.has_ink_outside(map(_kept_paper_on_returned_page, all_matches)):
                    self._add_marks(name, number + 1, Fraction(0))
        if not has_pages:
            self._not_compared.append(Doubt(str(not_ours(name))))
        self._check_doubled(found, name)
        if len(self._not_compared) == doubts_before:  # Otherwise a scan may be the missing page.
            self._check_missing(found, embedded, name)
        return [sheet for seen in found for sheet in seen.sheets]

    def _compare(self, page: Page, match: Match, name: str, number: int) -> None:
        with open_page(match.copy.pdf, match.number) as original:
            overlay = Overlay(page, original, match.alignment)
            changes = overlay.changes((sheet.dice for sheet in match.sheets), match.name)
            if changes and not match.is_sure:
                self._not_compared.append(_needs_makers_copy(name, number))
                return
            for how, letters in changes.items():
                problem = changed_letters(letters, how, original.size[1])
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
        self, page: Page, ids: set[str], embedded: Embedded, name: str, number: int
    ) -> None:
        if not ids or page.has_pictures:  # Text that was recognised in a scan has wrong letters.
            message = (
                f"Page {number} of {name} was not compared, since it is a scan, a picture or none "
                "of ours; ask for the PDF as their viewer saves it, or compare it by eye."
            )
            self._not_compared.append(Doubt(message))
        elif ids & self._kept.sheets.keys():
            self._not_compared.append(_needs_makers_copy(name, number))
        elif self._kept.stored is None and ids & embedded.partial:
            self._differences.append(Difference("a page of it is missing", name, min(ids)))
        else:
            holders = dict(zip(embedded.record.ids, embedded.record.sheets, strict=True))
            holder = holders[min(ids)].holder if min(ids) in holders else ""
            problem = "this sheet is not in your copy"
            self._differences.append(Difference(problem, name, min(ids), number, holder))

    def _check_doubled(self, found: Sequence[_Seen], name: str) -> None:
        counts: Counter[str] = Counter()
        for seen in found:
            counts[seen.text] += 1
            if counts[seen.text] > seen.copy.texts.count(seen.text):
                self._report("this page is in the file twice", name, seen.sheets[0], seen.page)

    def _check_missing(self, found: Sequence[_Seen], embedded: Embedded, name: str) -> None:
        """A sheet must be whole, and so must the pages that were made for a person together."""
        before = len(self._differences)
        texts = {seen.text for seen in found}
        shown = [sheet for seen in found for sheet in seen.sheets]
        ids = {sheet.id for sheet in shown}
        dealt_with = {(sheet.person, sheet.batch) for sheet in shown if sheet.holder}
        for copy in dict.fromkeys(seen.copy for seen in found):
            for text, sheets in _pages_of(copy, self._kept):
                is_due = any(sheet.id in ids for sheet in sheets)
                if not (copy.is_drawn or embedded.page_numbers):  # Its own record would know best.
                    is_due |= all((one.person, one.batch) in dealt_with for one in sheets)
                if is_due and text not in texts:
                    self._report("a page of it is missing", name, sheets[0])
        if len(self._differences) == before:
            people = {sheet.person for sheet in shown}
            for problem in embedded.missing_pages(people, self._kept.record):
                self._report(problem, name)


def _pages_of(copy: Copy, kept: Kept) -> Iterable[tuple[str, list[Sheet]]]:
    for text, ids in zip(copy.texts, copy.ids, strict=True):
        if sheets := [kept.sheets[one][0] for one in sorted(ids) if one in kept.sheets]:
            yield text, sheets


def _kept_paper_on_returned_page(match: Match) -> Box:
    """Return the box that the whole of a kept page takes up on the returned one."""
    with match.copy.pdf.page(match.number) as kept_page:
        box: Box = inverted(match.alignment.matrix).on_rect(*kept_page.get_bbox())
    return box


def _viewers_disagree(name: str, number: int) -> Doubt:
    return Doubt(
        f"Page {number} of {name} was not compared, since a note, a field or a layer lies on its "
        "print that viewers show in different ways; ask for it with that moved or deleted, or "
        "compare it by eye."
    )


def _needs_makers_copy(name: str, number: int) -> Doubt:
    return Doubt(
        f"Page {number} of {name} was not compared, since it was made by another release, or with "
        "a font or layout of its own; give the PDF that was handed out, or the pack that has it.",
        "manifest",
    )


def _facts(sheet: Sheet) -> object:
    """What a reprint must keep, and the ID does not cover."""
    return sheet.number, sheet.source, sheet.date, sheet.label, sheet.group, sheet.cells


def _own_words(sheet: Sheet) -> object:
    """Those from a user's template or language."""
    style = sheet.style
    return style.template.texts, () if style.lang.code else style.lang.texts


def _has_sheets(file: File) -> bool:
    with suppress(InputError), open_pdf(file) as pdf:
        embedded = read_embedded(pdf, file)
        return bool(embedded.record.sheets or embedded.partial or embedded.unrecorded)
    return False
