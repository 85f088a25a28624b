"""The sheet: one run of one kind of roll, for one person."""

import datetime
import hashlib
from array import array
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from typing import Any

from ..dice.distribution import Dice
from ..dice.notation import LabelledDice
from ..errors import InputError
from .kind import PLAIN, SheetKind, blind_kind
from .order import Order
from .person import Person
from .styles.style import Style

# Crockford's base 32, which leaves out I, L, O and U so that an ID is hard to misread.
_CROCKFORD = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
ID_PATTERN = "-".join([f"[{_CROCKFORD}]{{4}}"] * 3)
_ZERO_TO_NINE = bytes(range(10))
_TO_ASCII_DIGITS = bytes.maketrans(_ZERO_TO_NINE, b"0123456789")


class _Rolls:
    """The descriptor for `Sheet.rolls`, which reads as a tuple but takes an eighth of the
    memory.
    """

    def __set__(self, sheet: "Sheet", rolls: Sequence[int]) -> None:
        try:
            # Given an array itself, `bytes` would copy its memory and not its numbers.
            vars(sheet)["_packed"] = bytes(iter(rolls) if isinstance(rolls, array) else rolls)
        except ValueError:  # A roll is below 0 or above 255.
            is_huge = max(rolls) >= 2**31  # Only several dice in one cell come to this.
            vars(sheet)["_packed"] = tuple(rolls) if is_huge else array("i", rolls)

    def __get__(self, sheet: Any, owner: object = None) -> tuple[int, ...]:
        if sheet is None:
            raise AttributeError("rolls")  # This tells dataclass that the field has no default.
        return sheet._tuple  # type: ignore[no-any-return]


@dataclass(frozen=True, kw_only=True, repr=False)
class PlannedSheet:
    """A sheet before it is rolled, which is all that pagination needs.

    Attributes:
        length: The number of rolls, or of blind lines.
        number: Counts a name's sheets of the same dice, at any table, and feeds the seed.
        printed_number: Counts a person's pages. Sheets on one page share this number.
        batch: Which addition to its pack made it, from 1. The pack's first sheets have 0.
        is_top_up: Whether it was dealt just this once, and is none of its person's default rolls.
        file_title: For a random table, the title of the notes that it came from.
    """

    dice: Dice
    holder: str
    kind: SheetKind
    length: int
    number: int
    printed_number: int = field(compare=False)
    style: Style
    label: str
    group: str
    gm: bool
    batch: int = field(compare=False)
    is_top_up: bool = field(compare=False)
    file_title: str

    @property
    def labelled_dice(self) -> LabelledDice:
        return LabelledDice(self.dice, self.label, self.file_title)

    @property
    def is_random_table(self) -> bool:
        return self.labelled_dice.is_random_table

    @property
    def person(self) -> Person:
        return Person(self.holder, self.group)

    @property
    def blind(self) -> bool:
        return self.kind.is_blind

    @property
    def cells(self) -> int:
        """The numbers that make up one roll: 1, or the cells of a blind line."""
        return self.kind.cells


def plan_sheets(
    orders: Sequence[Order], earlier: Sequence[PlannedSheet] = ()
) -> list[PlannedSheet]:
    """Return the sheets that the orders ask for, numbered on from a pack's `earlier` sheets."""
    # `number` goes up within a series: one name's sheets of one dice and kind.
    last_number: Counter[tuple[str, Dice, bool]] = Counter()
    last_printed: Counter[Person] = Counter()
    for sheet in earlier:
        series = sheet.holder, sheet.dice, sheet.blind
        last_number[series] = max(last_number[series], sheet.number)
        last_printed[sheet.person] = max(last_printed[sheet.person], sheet.printed_number)
    # `printed_number` continues from the person's last before this batch, and does so for each
    # kind of roll by itself. So the first d20 and the first d6 of a batch have the same.
    printed_before_batch: dict[tuple[Person, int], int] = {}
    in_batch: Counter[object] = Counter()
    sheets = []
    for order in orders:
        person, length = order.person, order.length
        series = order.holder, order.dice, order.blind
        kind_of_roll = person, order.batch, order.gm, order.dice, order.label, order.blind
        before = printed_before_batch.setdefault((person, order.batch), last_printed[person])
        for _ in range(order.count):
            last_number[series] += 1
            in_batch[kind_of_roll] += 1
            last_printed[person] = max(last_printed[person], before + in_batch[kind_of_roll])
            sheets.append(
                PlannedSheet(
                    dice=order.dice,
                    holder=order.holder,
                    kind=order.kind,
                    length=length,
                    number=last_number[series],
                    printed_number=before + in_batch[kind_of_roll],
                    style=order.style,
                    label=order.label,
                    group=order.group,
                    gm=order.gm,
                    batch=order.batch,
                    is_top_up=order.is_top_up,
                    file_title=order.file_title,
                )
            )
    return sheets


@dataclass(frozen=True, kw_only=True, repr=False)
class Sheet(PlannedSheet):
    """A dealt sheet. Get one from `deal_sheets` or `load_sheets`.

    Attributes:
        dice, holder, blind, style, label, group, gm: As in its Order.
        rolls: In order of use. On a blind sheet, the cells of one line after another. They are
            always whole numbers; for words, cards and `&`, read `faces`.
        number: Counts from 1 for each holder, dice and kind.
        source, date: What really made it, and when.

    Example:
        >>> (sheet,) = deal_sheets(Order("d6", rolls=5), Source(seed="an example"))
        >>> len(sheet.rolls), sheet.source
        (5, 'seed')
    """

    rolls: _Rolls = _Rolls()
    source: str
    date: datetime.date
    # Not public: whether its table or its extra dice have since been replaced or taken away.
    is_stopped: bool = field(default=False, compare=False)

    def __repr__(self) -> str:
        return f"<Sheet {self.id}: {self.dice}, number {self.number}, of {self.holder!r}>"

    @property
    def numbers(self) -> Sequence[int]:
        """The rolls as they are held: as bytes, if they fit."""
        packed: Sequence[int] = vars(self)["_packed"]
        return packed

    @cached_property
    def _tuple(self) -> tuple[int, ...]:
        return tuple(self.numbers)

    @property
    def faces(self) -> tuple[str, ...]:
        """The rolls as they are printed, such as '17', 'heads', 'Q♠' or '4 7 10'."""
        return tuple(map(cache(self.dice.face), self.numbers))

    @property
    def lines(self) -> list[tuple[int, ...]]:
        """The cells of each roll."""
        size = self.cells
        return [tuple(self.numbers[n * size : (n + 1) * size]) for n in range(self.length)]

    @property
    def order(self) -> Order:
        """The order for another sheet like this one."""
        return Order(
            self.dice,
            holder=self.holder,
            rolls=max(1, self.length // self._per_line(self.style)),
            blind=self.blind,
            style=self.style,
            cells=None if self.kind in (PLAIN, blind_kind(self.dice)) else self.cells,
            label=self.label,
            group=self.group,
            gm=self.gm,
            batch=self.batch,
            is_top_up=self.is_top_up,
            file_title=self.file_title,
        )

    def _per_line(self, style: Style) -> int:
        return style.per_line(self.dice, self.label, self.gm)

    def with_style(self, style: Style) -> "Sheet":
        """Return a copy in another style.

        Unlike `dataclasses.replace`, it keeps the rolls packed.
        """
        has_same_lines = self.style.is_strips and self._per_line(style) == self._per_line(
            self.style
        )
        if style.is_strips and not has_same_lines:
            raise InputError(
                "These sheets were not dealt to fill the lines of such strips; for strips, make "
                "new rolls.",
                "strips",
            )
        return replace(self, style=style, rolls=self.numbers)

    def stopped(self) -> "Sheet":
        """Return a copy that is marked as a roll which its person no longer gets."""
        return replace(self, is_stopped=True, rolls=self.numbers)

    @cached_property
    def id(self) -> str:
        """The sheet's ID: 60 bits of a SHA-256 over its dice, kind, holder and rolls."""
        head = f"mod7sheets/1\n{self.dice}\n{self.kind.name}\n{self.holder}\n".encode()
        bits = (
            int.from_bytes(hashlib.sha256(head + comma_separated(self.numbers)).digest()[:8]) >> 4
        )
        symbols = "".join([_CROCKFORD[bits >> shift & 31] for shift in range(55, -1, -5)])
        return f"{symbols[:4]}-{symbols[4:8]}-{symbols[8:]}"


def single_digits(numbers: Sequence[int]) -> bytes | None:
    """Return the numbers as ASCII if each is one digit, or else None. It is a fast path."""
    if isinstance(numbers, bytes) and not numbers.translate(None, _ZERO_TO_NINE):
        return numbers.translate(_TO_ASCII_DIGITS)
    return None


def comma_separated(numbers: Sequence[int]) -> bytes:
    """Return the numbers in decimal, with commas between."""
    if digits := single_digits(numbers):
        text = bytearray(b"," * (2 * len(digits) - 1))
        text[::2] = digits
        return bytes(text)
    return ",".join(map(_numeral, numbers)).encode()


_numeral = lru_cache(maxsize=4096)(str)


def by_person(sheets: Iterable[Sheet]) -> dict[Person, list[Sheet]]:
    found: dict[Person, list[Sheet]] = {}
    for sheet in sheets:
        found.setdefault(sheet.person, []).append(sheet)
    return found


def bare_id(text: str) -> str:
    """Return a key for comparing a typed ID, in which case, hyphens and O for 0 do not count."""
    return text.upper().translate(str.maketrans("OIL", "011", "- "))
