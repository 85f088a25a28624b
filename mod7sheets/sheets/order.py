"""An order: the sheets that someone wants, before any die is rolled."""

import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from .. import limits
from ..dice.distribution import Dice, check_work
from ..dice.notation import LabelledDice, parse_labelled
from ..errors import Field, InputError, check_type, quoted
from ..inputs import hidden_character
from .kind import MAX_CELLS, PLAIN, SheetKind, blind_kind
from .person import Person
from .styles.game import Game
from .styles.style import Style


@dataclass(frozen=True, init=False)
class Order:
    """The sheets that one person wants of one kind of roll.

    Args:
        dice: Dice, or their notation, which may end in a label: '8d6 [Fireball]'.
        holder: The name on the sheets. Without one, they have a line to write it on.
        count: How many sheets.
        rolls: The rolls on each, or the lines of a blind sheet or a strip. Without it, they fill
            the style's layout, and for strips `count` is then the number of pages.
        blind: Whether each roll is a line of lettered cells.
        style: How the sheets are printed.
        cells: The most cells on a blind line, up to 20. Without it, a line has every result if
            there are at most 20, and otherwise ten.
        label: Words for the heading, beside the dice.
        group: Words for the header, beside the name, such as 'Table 3'.
        gm: Whether the person is a game master, which matters when a pack is added to.

    Example:
        >>> Order("8d6 [Fireball]", holder="Ann", rolls=200).label
        'Fireball'
    """

    dice: Dice
    holder: str
    count: int
    rolls: int | None
    blind: bool
    style: Style
    cells: int | None
    label: str
    group: str
    gm: bool
    # These are not public. See `Sheet`.
    batch: int = field(compare=False, repr=False)
    is_top_up: bool = field(compare=False, repr=False)
    file_title: str = field(repr=False)

    def __init__(
        self,
        dice: str | Dice = "major",
        *,
        holder: str = "",
        count: int = 1,
        rolls: int | None = None,
        blind: bool = False,
        style: Style | None = None,
        cells: int | None = None,
        label: str = "",
        group: str = "",
        gm: bool = False,
        batch: int = 0,
        is_top_up: bool = False,
        file_title: str = "",
    ) -> None:
        check_amount("count", "count of sheets", count, 1, limits.PAGES)
        if rolls is not None:
            check_amount("rolls", "number of rolls", rolls, 1, limits.NUMBERS)
        if cells is not None:
            check_amount("cells", "number of cells", cells, 2, MAX_CELLS)
        check_amount("batch", "batch", batch, 0, limits.PAGES)
        check_type("style", style, Style | None, "a Style")
        parsed = LabelledDice(dice) if isinstance(dice, Dice) else parse_labelled(dice)
        if blind:
            _check_blind(parsed.dice, style)
        # A frozen dataclass refuses ordinary assignments, even here.
        vars(self).update(
            dice=parsed.dice,
            holder=parse_text("holder", holder),
            count=count,
            rolls=rolls,
            blind=bool(blind),
            style=style or Style(),
            cells=cells,
            label=parse_text("label", label or parsed.label),
            group=parse_text("group", group),
            gm=bool(gm),
            batch=batch,
            is_top_up=is_top_up,
            file_title=parse_text("title", file_title),
        )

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
    def kind(self) -> SheetKind:
        return blind_kind(self.dice, self.cells) if self.blind else PLAIN

    @property
    def length(self) -> int:
        """The rolls, or blind lines, on each sheet, when it shares no page with other dice."""
        lines = self.rolls or self.style.template.length(self.kind)
        return lines * self.style.per_line(self.dice, self.label, self.gm)

    @property
    def has_open_length(self) -> bool:
        """Whether `printing.layout.filling` is to choose the number of rolls, to fill the page."""
        return not self.rolls and (self.style.together or not self.dice.is_number)

    def in_style(self, style: Style) -> "Order":
        """Return this order in another style.

        Strips count lines and pages count rolls, so `rolls` is dropped in a change between the two.
        """
        keeps_length = style.is_strips == self.style.is_strips
        return replace(self, style=style, rolls=self.rolls if keeps_length else None)

    def for_dice(self, wanted: Iterable[LabelledDice]) -> list["Order"]:
        """Return a copy of this order for each kind of roll."""
        return [replace(self, **one._asdict()) for one in wanted]


def orders_for_game(game: Game, like: Order) -> list[Order]:
    """Return an order for each of a game's dice, on shared pages.

    All else comes from `like`, whose role also decides between the players' and the game master's
    dice.
    """
    if not game.dice(like.gm):
        raise InputError(
            f"A player's file has only the players' part of {quoted(game.title)}, so a game "
            "master's page cannot be made from it; use the whole pack, or give the game again.",
            "game",
        )
    like = replace(like, style=replace(like.style, game=game, together=True))
    return like.for_dice(LabelledDice(entry.dice, entry.label) for entry in game.dice(like.gm))


def common_order(orders: Sequence[Order]) -> Order:
    """Return what one person's orders have in common, as an order to copy for other dice.

    It is their first order, but keeps `rolls` and `cells` only where all their orders agree.
    """
    rolls = {order.rolls for order in orders}
    cells = {order.cells for order in orders}
    return replace(
        orders[0],
        rolls=rolls.pop() if len(rolls) == 1 else None,
        cells=cells.pop() if len(cells) == 1 else None,
    )


def _check_blind(dice: Dice, style: Style | None) -> None:
    """Refuse dice, or a layout, that cannot be used for a blind sheet."""
    if style and style.is_strips:
        raise InputError(
            "Strips hide the next roll by themselves, and cannot be blind too; choose one of the "
            "two.",
            "blind",
        )
    if dice.deck_size:
        why = "picking a letter would put a drawn card back in the deck"
    elif len(dice.parts) > 1:
        why = "a line is too short to spread dice side by side evenly"
    else:
        return
    raise InputError(
        f"{quoted(dice.name)} cannot go on a blind sheet, since {why}; use an ordinary sheet, or "
        "strips, which hide the next roll too.",
        "blind",
    )


def check_amount(field: Field, what: str, amount: object, least: int, most: int) -> None:
    """Refuse an amount that is no whole number from `least` to `most`."""
    if type(amount) is not int or not least <= amount <= most:
        raise InputError(f"The {what} must be a whole number from {least} to {most:,}.", field)


def parse_text(field: Field, text: str) -> str:
    """Check a holder, label, group or title, and return it trimmed and in Unicode's form NFC.

    That is how it is printed, stored and hashed.
    """
    check_type(field, text, str, "text")
    text = unicodedata.normalize("NFC", text).strip()
    noun = "name" if field == "holder" else field
    what = f"The {noun} {quoted(text)}"
    longest = limits.LABEL_LENGTH if field == "label" else limits.NAME_LENGTH
    if len(text) > longest:
        raise InputError(f"{what} is longer than {longest} characters; shorten it.", field)
    if hidden := hidden_character(text):
        raise InputError(
            f"{what} has a hidden or damaged character ({hidden}); "
            "type it again instead of pasting it.",
            field,
        )
    return text


def check_run(orders: Sequence[Order]) -> None:
    """Refuse a run that is too large in any layout."""
    if not orders:
        raise InputError("There are no sheets to make; order at least one.")
    check_work(order.dice for order in orders)
    numbers = 0
    for order in orders:
        length = 1 if order.has_open_length else order.length  # An open length is not yet known.
        numbers += order.count * length * order.kind.cells
    check_totals(sum(order.count for order in orders), numbers)


def check_totals(sheets: int, numbers: int) -> None:
    """Refuse more sheets or numbers than one run may have."""
    if sheets > limits.PAGES or numbers > limits.NUMBERS:
        raise InputError(
            f"One run makes at most {limits.PAGES:,} pages or sheets and {limits.NUMBERS:,} "
            "numbers; ask for fewer, or split the job.",
            "count",
        )
