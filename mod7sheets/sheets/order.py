"""An order: the sheets that someone wants, before any die is rolled."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from .. import limits
from ..dice.dice import Dice
from ..dice.notation import parse_dice
from ..errors import InputError, quoted
from .kind import BLIND, PLAIN, Kind
from .style import Style

_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Indic scripts.


@dataclass(frozen=True, init=False)
class Order:
    """`count` sheets of one dice for one holder, who may be nobody.

    Each has `rolls` rolls, or that many lines if it is `blind`. Without `rolls`, the style's
    template decides.
    """

    dice: Dice
    holder: str
    count: int
    rolls: int | None
    blind: bool
    style: Style

    def __init__(
        self,
        dice: str | Dice = "major",
        *,
        holder: str = "",
        count: int = 1,
        rolls: int | None = None,
        blind: bool = False,
        style: Style | None = None,
    ) -> None:
        _check_amount("count", count, limits.PAGES)
        if rolls is not None:
            _check_amount("rolls", rolls, limits.NUMBERS)
        vars(self).update(
            dice=dice if isinstance(dice, Dice) else parse_dice(dice),
            holder=parse_holder(holder),
            count=count,
            rolls=rolls,
            blind=bool(blind),
            style=style or Style(),
        )

    @property
    def kind(self) -> Kind:
        return BLIND if self.blind else PLAIN

    @property
    def length(self) -> int:
        """The rolls, or blind lines, on each sheet."""
        return self.rolls or self.style.template.kind(self.kind).length


def _check_amount(field: str, amount: object, most: int) -> None:
    if type(amount) is not int or not 1 <= amount <= most:
        what = "count of sheets" if field == "count" else "number of rolls"
        raise InputError(f"The {what} must be a whole number from 1 to {most:,}.", field)


def parse_holder(name: str) -> str:
    """A name as it is printed, stored and hashed: trimmed, and in NFC."""
    name = unicodedata.normalize("NFC", name).strip()
    if len(name) > limits.NAME_LENGTH:
        raise InputError(
            f"The name {quoted(name)} is longer than {limits.NAME_LENGTH} characters; shorten it.",
            "holder",
        )
    for letter in name:
        hidden = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp")
        if (hidden and letter not in _JOINERS) or letter == "\ufffd":
            raise InputError(
                f"The name {quoted(name)} holds a control or unreadable character "
                f"(U+{ord(letter):04X}); type it again without that.",
                "holder",
            )
    return name


def check_run(orders: Sequence[Order]) -> None:
    """Refuse a run that is too large in any layout."""
    sheets = sum(order.count for order in orders)
    numbers = sum(o.count * o.length * o.kind.cells(o.dice) for o in orders)
    if not sheets:
        raise InputError("There are no sheets to make; order at least one.")
    if sheets > limits.PAGES or numbers > limits.NUMBERS:
        raise InputError(
            f"One run makes at most {limits.PAGES:,} pages and {limits.NUMBERS:,} numbers; "
            "ask for fewer, or split the job.",
            "count",
        )
