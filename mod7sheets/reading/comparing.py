"""Comparing what one PDF prints with the sheets that it ought to print."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice, zip_longest
from typing import NamedTuple

from ..figures import counted
from ..printing.wording import dice_label
from ..sheets.sheet import Sheet, numerals
from .panels import Panel, Stamp

# Past this many wrong cells or missing pages, a list of them would hide the news.
MAX_LISTED = 12

_RANGE = re.compile(r"(-?[0-9]{1,9})(?:[–…](-?[0-9]{1,9}))?")


@dataclass(frozen=True)
class Difference:
    """One thing that is not as it ought to be, and where, as far as that applies.

    `page` counts the pages of the PDF from 1. `column` and `row` are as printed.
    """

    problem: str
    file: str = ""
    sheet: str = ""
    page: int | None = None
    card: int | None = None
    column: str = ""
    row: int | None = None

    def __str__(self) -> str:
        names = "sheet", "page", "card", "column", "row"
        places = [f"{name} {getattr(self, name)}" for name in names if getattr(self, name)]
        return f"{', '.join(filter(None, [self.file, *places]))}: {self.problem}"


class Original(NamedTuple):
    """What an ID stands for. Very short sheets can come out alike, so it may be several."""

    sheets: list[Sheet]
    rolls: dict[str, tuple[int, ...]]  # by who says so: "the record", "the seed"


class Comparison:
    """Takes the panels of one PDF in turn, and then tells what was not among them."""

    def __init__(self, originals: Mapping[str, Original], authority: str) -> None:
        self._originals, self._authority = originals, authority
        # By ID and number of panels: how often each panel came, and how many cells it had.
        self._seen: dict[tuple[str, int], Counter[int]] = defaultdict(Counter)
        self._sizes: dict[tuple[str, int], dict[int, int]] = defaultdict(dict)

    @property
    def ids(self) -> set[str]:
        return {sheet_id for sheet_id, _ in self._seen}

    def check(self, panel: Panel) -> Iterator[Difference]:
        stamp = panel.stamp
        is_first = not self._seen[stamp.id, stamp.of]
        self._seen[stamp.id, stamp.of][stamp.number] += 1
        original = self._originals.get(stamp.id)
        if original is None:
            if is_first:
                yield Difference(f"this sheet is not in {self._authority}")
        elif not panel.blocks or stamp.number > stamp.of:
            yield Difference("the letters, row numbers or page number have been changed")
        else:
            sheet = original.sheets[0]
            cells = panel.cells(sheet.blind)
            yield from self._check_rolls(panel, cells, original)
            yield from _check_labels(panel, original.sheets, self._authority)
            if not sheet.blind:
                yield from _check_tally(panel, cells)

    def _check_rolls(
        self, panel: Panel, cells: list[str], original: Original
    ) -> Iterator[Difference]:
        stamp, sheet = panel.stamp, original.sheets[0]
        sizes = self._sizes[stamp.id, stamp.of]
        start, size = _span(stamp, cells, len(sheet.rolls), sizes)
        sizes[stamp.number] = size
        names = numerals(sheet.dice)
        for witness, rolls in original.rolls.items():
            wanted = list(map(names.__getitem__, rolls[start : start + size]))
            if len(wanted) > len(cells):
                yield Difference(f"{witness} has more rolls than are printed")
            if wanted != cells:
                yield from _wrong_cells(panel, sheet.blind, cells, wanted[: len(cells)], witness)

    def missing(self, expected: Mapping[str, int]) -> Iterator[Difference]:
        """The pages that did not come, given how many sheets each ID stands for."""
        copies: Counter[str] = Counter()
        for (sheet_id, of), seen in self._seen.items():
            if sheet_id not in self._originals:
                continue
            most = min(max(seen.values()), expected.get(sheet_id, 1))
            copies[sheet_id] += max(seen.values())
            lost = (n for n in range(1, of + 1) if seen[n] < most)
            for number in islice(lost, MAX_LISTED):
                yield Difference(f"its page {number} of {of} is missing", sheet=sheet_id)
            sizes, total = self._sizes[sheet_id, of], self._originals[sheet_id].sheets[0].rolls
            if len(sizes) == of and sum(sizes.values()) != len(total):
                yield Difference("its pages do not add up to the whole sheet", sheet=sheet_id)
        for sheet_id in {**expected, **copies}:
            if copies[sheet_id] < expected.get(sheet_id, 0):
                yield Difference("its pages are missing", sheet=sheet_id)
            elif copies[sheet_id] > expected.get(sheet_id, 0):
                yield Difference("it has a page that does not belong in this file", sheet=sheet_id)


def _span(
    stamp: Stamp, cells: Sequence[str], total: int, sizes: Mapping[int, int]
) -> tuple[int, int]:
    """Where a panel begins among its sheet's `total` numbers, and how many it ought to hold."""
    if stamp.number < stamp.of:
        return (stamp.number - 1) * len(cells), len(cells)
    # The last panel has the rest, after full panels like any that came before it.
    full = next((size for number, size in sizes.items() if number < stamp.of), None)
    if stamp.of == 1:
        start = 0
    elif full is not None:
        start = (stamp.of - 1) * full
    else:  # The others are missing, so count back from the end.
        start = max(total - (len(cells) - cells.count("")), 0)
    return start, max(total - start, 0)


def _wrong_cells(
    panel: Panel, blind: bool, cells: Sequence[str], wanted: Sequence[str], witness: str
) -> list[Difference]:
    differences = []
    for index, (printed, right) in enumerate(zip_longest(cells, wanted, fillvalue="")):
        if printed != right:
            shown = "".join(filter(str.isprintable, printed[:20])) or "nothing"
            column, row = panel.place(index, blind)
            problem = f"the page shows {shown}, but {witness} has {right or 'nothing'}"
            differences.append(Difference(problem, column=column, row=row))
    if len(differences) > MAX_LISTED:
        first, others = differences[0], counted(len(differences) - 1, "more number")
        return [replace(first, problem=f"{first.problem}, and {others} on the page differ")]
    return differences


def _check_tally(panel: Panel, cells: Sequence[str]) -> Iterator[Difference]:
    counts = {int(t): n for t, n in Counter(cells).items() if re.fullmatch("-?[0-9]{1,9}", t)}
    for label, stated in panel.tally():
        bounds = _RANGE.fullmatch(label)
        if not bounds or not re.fullmatch("[0-9]{1,9}", stated):
            yield Difference("the frequency table has been changed")
            return
        low, high = int(bounds[1]), int(bounds[2] or bounds[1])
        found = sum(count for roll, count in counts.items() if low <= roll <= high)
        if found != int(stated):
            yield Difference(f"the footer counts {stated} of {label}, but the page has {found}")


def _check_labels(panel: Panel, sheets: Sequence[Sheet], authority: str) -> Iterator[Difference]:
    holder = sheets[0].holder
    # ReportLab does not write rare letters, such as emoji, to the text layer as they are.
    if max(holder, default="") <= "\ud7ff" and not _stands_in(panel.header, holder):
        yield Difference(f"the name on the page is not {holder}, as {authority} has it")
    if not _stands_in(panel.header, dice_label(sheets[0].dice)):
        yield Difference(f"the dice on the page are not {sheets[0].dice}, as {authority} has them")
    footer = "".join(word for line in panel.footer for word in line)
    if not any(re.search(f":{re.escape(sheet.source)}[(·]", footer) for sheet in sheets):
        yield Difference(f"the source on the page is not {sheets[0].source}, as {authority} has it")


def _stands_in(header: str, text: str) -> bool:
    """Whether `text` is there as whole words, however its lines and punctuation came out."""
    header, text = (unicodedata.normalize("NFKC", one).replace("_", " ") for one in (header, text))
    letters = r"\W*".join(filter(str.isalnum, text))
    return not letters or bool(re.search(rf"\b{letters}\b", header))
