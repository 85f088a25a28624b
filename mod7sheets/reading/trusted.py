"""The record that an audit trusts, and comparing other records and the seed with it.

A sheet's ID is a digest of its rolls, so a forger who changes a few rolls gets a new one. The
*stated* ID is whatever a record or a page says. `Trusted.originals` leads from that to the sheet
that it stands for, whose own ID is `Original.id`.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from operator import ne

from ..sheets.deal import rolls_from_seed
from ..sheets.records.record import Record
from ..sheets.sheet import Sheet
from ..sheets.styles.language import BRIEF_TEMPLATES, LANGUAGES
from ..sheets.styles.style import Style
from .verdict import MAX_LISTED, Findings

_SOURCE_WORDS = {"secrets": "the computer's secure generator", "file": "a file of random bytes"}


@dataclass
class Original:
    """What an ID stands for in the trusted record.

    Attributes:
        sheets: Usually one, but very short sheets can come out alike and so share an ID.
        rolls: By who says so: "the record" and, where it gives a few others, "the seed".
        own_style: That of a checked file's record, if it has other words than the maker's.
    """

    id: str
    rolls: dict[str, Sequence[int]]
    sheets: list[Sheet] = field(default_factory=list)
    own_style: Style | None = None


class Trusted:
    """The trusted record, and what has been learnt of its sheets from the files checked so far.

    Attributes:
        name: What messages call the record, such as "the manifest".
        originals: By stated ID. One that has been forged is there under the forged ID as well.
        holders: By ID, also of sheets that only the checked files have.
        seen_ids: Of the sheets that the checked files have, as a set that keeps its order.
    """

    def __init__(self, record: Record, name: str, seed: str | None) -> None:
        self.record = record
        self.name = name
        self.originals: dict[str, Original] = {}
        self.holders: dict[str, str] = {}
        self.seen_ids: dict[str, None] = {}
        self._seed = seed
        self._by_identity: dict[object, Original] = {}
        for stated_id, sheet in zip(record.ids, record.sheets, strict=True):
            if stated_id not in self.originals:
                self.originals[stated_id] = Original(stated_id, rolls={name: sheet.numbers})
            self.originals[stated_id].sheets.append(sheet)
            self._by_identity[identity(sheet)] = self.originals[stated_id]
            self.holders[stated_id] = sheet.holder

    def true_id(self, stated_id: str) -> str:
        """The ID of the sheet that this one stands for. A stranger's stays as it is."""
        return self.originals[stated_id].id if stated_id in self.originals else stated_id

    def check_record(self, findings: Findings, file_name: str, record: Record) -> bool:
        """Report how a file's record differs from the trusted one.

        Returns whether it agrees so fully that pages drawn from it need not be read.
        """
        differences_before = len(findings.differences)
        must_read_pages = False
        for stated_id, sheet in zip(record.ids, record.sheets, strict=True):
            self.holders.setdefault(stated_id, sheet.holder)
            for problem in self._record_problems(stated_id, sheet):
                findings.report(problem, file_name, stated_id)
            self.count_and_check_seed(findings, file_name, stated_id)
            original = self.originals.get(stated_id)
            if original is None or original.id != stated_id:
                continue
            if len(original.rolls) > 1:  # The seed gives other rolls: find those on the pages.
                must_read_pages = True
            if not _has_reprint_wording(sheet.style, original.sheets[0].style):
                must_read_pages = True
                original.own_style = sheet.style
                findings.notes.append(
                    f"{file_name} has the words of another template than the maker's"
                )
        return not must_read_pages and len(findings.differences) == differences_before

    def _record_problems(self, stated_id: str, sheet: Sheet) -> Iterator[str]:
        if stated_id != sheet.id:
            yield "the record's dice, name and rolls do not give this ID"
        original = self.originals.get(stated_id) or self._by_identity.get(identity(sheet))
        if original and original.id == stated_id:
            if _facts(sheet) not in map(_facts, original.sheets):
                yield f"its record is not the one in {self.name}"
        elif original and _differ_in_few_rolls(original.sheets[0].numbers, sheet.numbers):
            # Its pages will be compared with that original, to name the rolls that were changed.
            self.originals[stated_id] = original
            yield f"{self.name} has sheet {original.id} in its place"
        else:
            yield f"this sheet is not in {self.name}"

    def count_and_check_seed(self, findings: Findings, file_name: str, stated_id: str) -> None:
        """Count a sheet and roll it again from the seed: once, however many files print it."""
        sheet_id = self.true_id(stated_id)
        if sheet_id in self.seen_ids:
            return
        self.seen_ids[sheet_id] = None
        original = self.originals.get(sheet_id)
        if self._seed is None or original is None:
            return
        sheet = original.sheets[0]
        if sheet.source != "seed":
            source = _SOURCE_WORDS.get(sheet.source, sheet.source)
            findings.report(f"its rolls come from {source}, not from a seed", file_name, stated_id)
            return
        rolls = rolls_from_seed(sheet, self._seed)
        if rolls != list(sheet.numbers):
            findings.report("this seed does not give its rolls", file_name, stated_id)
            if _differ_in_few_rolls(rolls, sheet.numbers):  # Otherwise it is just the wrong seed.
                original.rolls["the seed"] = rolls


@lru_cache(maxsize=16)
def reprint_styles(style: Style) -> tuple[Style, ...]:
    """The maker's style, and the same with each built-in wording that a reprint could have."""
    styles = []
    for template in (style.template, "standard", *BRIEF_TEMPLATES):
        for lang in (style.lang, *LANGUAGES):
            styles.append(replace(style, template=template, lang=lang))  # type: ignore[arg-type]
    return tuple(dict.fromkeys(styles))


def _has_reprint_wording(style: Style, makers: Style) -> bool:
    """Whether a style prints the maker's words, or those of a built-in template or language."""
    if style == makers:
        return True
    return any(
        style.words == reprint.words
        and style.game in (reprint.game, reprint.game and reprint.game.for_players(), None)
        for reprint in reprint_styles(makers)
    )


def _differ_in_few_rolls(one: Sequence[int], other: Sequence[int]) -> bool:
    """Whether one run of rolls looks like an edited copy of the other, and not like a new deal."""
    if len(one) != len(other):
        return False
    changed = sum(map(ne, one, other))
    return changed <= min(MAX_LISTED, len(one) // 4)


def identity(sheet: Sheet) -> object:
    """What picks out a sheet apart from its rolls, such as "Ann's second d20 sheet"."""
    return sheet.holder, sheet.dice, sheet.blind, sheet.number


def _facts(sheet: Sheet) -> object:
    """All that a reprint must keep, in whatever style."""
    about = sheet.source, sheet.date, sheet.label, sheet.group
    return identity(sheet), about, sheet.cells, sheet.numbers
