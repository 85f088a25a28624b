"""Checking a file: its pages against its record, and that against the maker's copy or the seed."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from .. import feedback
from ..inputs import File
from ..sheets.deal import rolls_from_seed
from ..sheets.record import MANIFEST, Record, not_ours
from ..sheets.sheet import Sheet
from .comparing import Comparison, Difference, Original
from .load import Stored, embedded_record, no_record
from .panels import read_panels
from .pdfium import Pdf, open_pdf


@dataclass(frozen=True)
class Verdict:
    """What `verify_file` found. It is true if there are no differences."""

    sheets: int
    pages: int
    differences: tuple[Difference, ...]

    def __bool__(self) -> bool:
        return not self.differences


def check_stored(stored: Stored, makers: Record | None, seed: str | None) -> Verdict:
    path = Path(stored.name)
    if isinstance(stored, File):
        with open_pdf(stored.content, str(path)) as pdf:
            own = embedded_record(pdf, str(path))
            if not (truth := makers or own):
                raise no_record(pdf, stored.name)
            audit = _Audit(truth, "the manifest" if makers else "the record", seed)
            audit.check_pdf(path.name, pdf, own)
            if not (own or audit.ids):
                raise not_ours(str(path))
        return audit.verdict()

    truth = makers or stored.manifest
    audit = _Audit(truth, "the manifest", seed)
    audit.check_record(MANIFEST if stored.read else path.name, stored.manifest)
    if stored.read:
        for name in feedback.track(list(stored.manifest.files | truth.files), "Checking"):
            if (content := stored.read(name)) is None:
                audit.differences.append(Difference("this file is missing from the pack", name))
                continue
            with open_pdf(content, str(path / name)) as pdf:
                audit.check_pdf(name, pdf, embedded_record(pdf, str(path / name)))
    return audit.verdict()


class _Audit:
    """Holds files against one record that is taken as the truth."""

    def __init__(self, truth: Record, authority: str, seed: str | None) -> None:
        self._truth, self._authority, self._seed = truth, authority, seed
        self._originals: dict[str, Original] = {}
        for stated, sheet in zip(truth.ids, truth.sheets, strict=True):
            original = self._originals.setdefault(stated, Original([], {authority: sheet.rolls}))
            original.sheets.append(sheet)
        self._namesakes = dict(zip(map(_identity, truth.sheets), truth.ids, strict=True))
        self._replaced: dict[str, str] = {}  # From a forged sheet's ID to that of the true one.
        self._pages = 0
        self.ids: set[str] = set()
        self.differences: list[Difference] = []

    def verdict(self) -> Verdict:
        sheets = sum(
            len(self._originals[i].sheets) if i in self._originals else 1 for i in self.ids
        )
        return Verdict(sheets, self._pages, tuple(self.differences))

    def _true_id(self, stated: str) -> str:
        return self._replaced.get(stated, stated)

    def check_record(self, file: str, record: Record) -> None:
        for stated, sheet in zip(record.ids, record.sheets, strict=True):
            problems = [*self._record_problems(stated, sheet), *self._first_meeting(stated)]
            self.differences += [Difference(problem, file, stated) for problem in problems]

    def _record_problems(self, stated: str, sheet: Sheet) -> Iterator[str]:
        if stated != sheet.id:
            yield "the record's dice, name and rolls do not give this ID"
        true_id = self._true_id(stated)
        if true_id not in self._originals and _identity(sheet) in self._namesakes:
            # Held against the sheet that it replaces, it shows which numbers were changed.
            true_id = self._replaced[stated] = self._namesakes[_identity(sheet)]
        if true_id not in self._originals:
            yield f"this sheet is not in {self._authority}"
        elif true_id != stated:
            yield f"{self._authority} has sheet {true_id} in its place"
        elif not any(
            sheet is true or replace(sheet, style=true.style) == true
            for true in self._originals[stated].sheets
        ):
            yield f"its record is not the one in {self._authority}"

    def _first_meeting(self, sheet_id: str) -> Iterator[str]:
        """Count a sheet in, and hold it against the seed, once however many files print it."""
        sheet_id = self._true_id(sheet_id)
        is_new = sheet_id not in self.ids
        self.ids.add(sheet_id)
        if is_new and self._seed is not None and sheet_id in self._originals:
            sheet = self._originals[sheet_id].sheets[0]
            if sheet.source != "seed":
                yield f"it was made from {sheet.source}, not from a seed"
            elif (rolls := rolls_from_seed(sheet, self._seed)) != sheet.rolls:
                yield "this seed does not give its rolls"
                self._originals[sheet_id].rolls["the seed"] = rolls

    def check_pdf(self, file: str, pdf: Pdf, own: Record | None) -> None:
        if own:
            self.check_record(file, own)
        comparison = Comparison(self._originals, self._authority)
        for index in feedback.track(range(pdf.pages), "Checking"):
            words = pdf.words(index)
            panels = read_panels(words)
            if words and not panels:
                self.differences.append(Difference("it has no sheet's ID", file, page=index + 1))
            for panel in panels:
                stamp = panel.stamp
                true = stamp._replace(id=self._true_id(stamp.id))
                found = [*map(Difference, self._first_meeting(true.id))]
                found += comparison.check(replace(panel, stamp=true))
                card = stamp.number if len(panels) > 1 else None
                self.differences += [
                    replace(one, file=file, sheet=stamp.id, page=index + 1, card=card)
                    for one in found
                ]
        self._pages += pdf.pages
        expected = self._expected(file, own, comparison.ids)
        self.differences += [replace(one, file=file) for one in comparison.missing(expected)]

    def _expected(self, file: str, own: Record | None, printed: set[str]) -> Counter[str]:
        """The IDs of the sheets that a PDF ought to print."""
        truth = self._truth
        if file in truth.files:
            return Counter(truth.ids[place] for place in truth.files[file])
        if own:
            stated = (self._true_id(sheet_id) for sheet_id in own.ids)
            return Counter(sheet_id for sheet_id in stated if sheet_id in self._originals)
        # With neither a name nor a record to go by, it is the smallest file that fits.
        known = printed & self._originals.keys()
        files = [[truth.ids[place] for place in places] for places in truth.files.values()]
        fitting = [ids for ids in [*files, truth.ids] if known <= set(ids)]
        smallest = min(fitting, key=len)
        return Counter(smallest if known else [])


def _identity(sheet: Sheet) -> object:
    return sheet.holder, sheet.dice, sheet.blind, sheet.number
