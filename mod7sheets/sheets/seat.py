"""A seat: one person who is to get sheets, and whatever they have asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..dice.notation import Labelled
from .members import Member, RosterChoices, Usual
from .order import check_totals
from .person import Person
from .styles.game import Game
from .styles.language import Language
from .styles.style import restyler
from .styles.template import Template


class Seat(NamedTuple):
    """From a roster's row, or from a name alone. What it has goes before the usual.

    `is_typed` is whether it is a name alone. That says nothing of a group, as an empty cell does.
    """

    name: str
    is_gm: bool = False
    group: str = ""
    game: Game | None = None
    dice: tuple[Labelled, ...] = ()
    copies: int | None = None
    blind: bool | None = None
    template: Template | None = None
    lang: Language | None = None
    is_typed: bool = False

    @property
    def person(self) -> Person:
        return Person(self.name, self.group)

    def wishes(self, usual: Usual) -> Usual:
        return _wishes(self._replace(name="", group=""), usual)


class Seating(NamedTuple):
    """Everyone, what there is to say of their roster, and what a pack is to remember of it."""

    seats: list[Seat]
    summary: list[str]
    choices: RosterChoices
    not_coming: Sequence[Person] = ()  # They are on the roster, but have no seat.


@lru_cache(maxsize=256)  # At a convention, hundreds wish for the same.
def _wishes(seat: Seat, usual: Usual) -> Usual:
    if seat.game and seat.game.title != usual.title:
        usual = usual.with_game(seat.game)
    if seat.dice:
        usual = usual.with_dice(seat.dice)
    style = {"template": seat.template, "lang": seat.lang}
    order: dict[str, object] = {"count": seat.copies, "blind": seat.blind}
    if any(style.values()):
        order["style"] = restyler({key: value for key, value in style.items() if value})(
            usual.style
        )
    return usual.changed(**{key: value for key, value in order.items() if value is not None})


def members_for(seats: Iterable[Seat], for_role: Callable[[bool], Usual]) -> list[Member]:
    """Each seat starts from what its role gets. Several seats of one person add up."""
    usuals: dict[Person, Usual] = {}
    sheets = 0
    for seat in seats:
        usual = seat.wishes(for_role(seat.is_gm))
        sheets += len(usual.orders)
        check_totals(sheets, 0)  # Stop early: each order is at least one sheet.
        if earlier := usuals.get(seat.person):
            usual = earlier._replace(orders=earlier.orders + usual.orders)
        usuals[seat.person] = usual
    return list(map(Member, usuals, usuals.values()))
