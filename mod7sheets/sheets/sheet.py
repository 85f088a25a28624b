"""The sheet: one run of rolls of one dice for one holder."""

import datetime
import hashlib
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from ..dice.dice import Dice
from ..errors import InputError, quoted
from ..figures import counted
from .kind import BLIND, PLAIN, Kind
from .order import Order
from .style import Style

_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
ID_PATTERN = "-".join([f"[{_CROCKFORD}]{{4}}"] * 3)


@dataclass(frozen=True, kw_only=True)
class Sheet:
    """A dealt sheet. Get one from `deal_sheets` or `load_sheets`.

    `rolls` is in order of use; on a blind sheet it holds the cells of one line after another.
    `source` is the source that really made it. `number` counts from 1 for each holder, dice and
    kind.
    """

    dice: Dice
    holder: str
    blind: bool
    number: int
    rolls: tuple[int, ...] = field(repr=False)
    source: str
    date: datetime.date
    style: Style = field(repr=False)

    @property
    def kind(self) -> Kind:
        return BLIND if self.blind else PLAIN

    @property
    def cells(self) -> int:
        """The numbers that make up one roll: 1, or the cells of a blind line."""
        return self.kind.cells(self.dice)

    @property
    def length(self) -> int:
        """The number of rolls, or of blind lines."""
        return len(self.rolls) // self.cells

    @property
    def lines(self) -> list[tuple[int, ...]]:
        """The cells of each roll."""
        size = self.cells
        return [self.rolls[start : start + size] for start in range(0, len(self.rolls), size)]

    @property
    def order(self) -> Order:
        """The order for another sheet like this one."""
        return Order(
            self.dice, holder=self.holder, rolls=self.length, blind=self.blind, style=self.style
        )

    @cached_property
    def id(self) -> str:
        """60 bits of a SHA-256 over the dice, kind, holder and rolls, grouped for reading aloud."""
        text = f"mod7sheets/1\n{self.dice}\n{self.kind.name}\n{self.holder}\n{joined_rolls(self)}"
        bits = int.from_bytes(hashlib.sha256(text.encode()).digest()[:8]) >> 4
        symbols = "".join(_CROCKFORD[bits >> shift & 31] for shift in range(55, -1, -5))
        return f"{symbols[:4]}-{symbols[4:8]}-{symbols[8:]}"


def joined_rolls(sheet: Sheet) -> str:
    """The rolls in decimal, with commas between."""
    return ",".join(map(numerals(sheet.dice).__getitem__, sheet.rolls))


@lru_cache(maxsize=64)
def numerals(dice: Dice) -> dict[int, str]:
    return {result: str(result) for result in dice.results}  # Three times faster than str().


def source_counts(sheets: Iterable[Sheet]) -> str:
    """'random.org (3 sheets), secrets (1 sheet)'."""
    sources = Counter(sheet.source for sheet in sheets)
    return ", ".join(f"{source} ({counted(count, 'sheet')})" for source, count in sources.items())


def select_sheets(sheets: Sequence[Sheet], wanted: Iterable[str]) -> list[Sheet]:
    """The sheets that have any of these holders or IDs, in their own order."""
    chosen: set[int] = set()
    for text in wanted:
        name = unicodedata.normalize("NFC", text).strip()
        found = (
            # Ann and ann may be two people, so the exact spelling comes first.
            {n for n, sheet in enumerate(sheets) if sheet.holder == name}
            or {n for n, sheet in enumerate(sheets) if _bare_id(sheet.id) == _bare_id(name)}
            or {n for n, sheet in enumerate(sheets) if sheet.holder.casefold() == name.casefold()}
        )
        if not (name and found):
            from difflib import get_close_matches

            known = [sheet.holder or sheet.id for sheet in sheets]
            nearest = get_close_matches(name, known, 1, 0)[0]
            raise InputError(
                f"No sheet has the holder or ID {quoted(text)}; the nearest is {quoted(nearest)}."
            )
        chosen |= found
    return [sheets[n] for n in sorted(chosen)]


def _bare_id(text: str) -> str:
    """An ID as someone might type it, without what does not count: case, hyphens, O for 0."""
    return text.upper().translate(str.maketrans("OIL", "011", "- "))
