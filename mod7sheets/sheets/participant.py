"""Participants: the people who are to get sheets in one run, and what each has asked for."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ..dice.notation import LabelledDice
from .members import DefaultOrders, Member, RosterChoices
from .order import check_totals
from .person import Person
from .styles.game import Game
from .styles.language import Language
from .styles.style import restyler
from .styles.template import Template


class Participant(NamedTuple):
    """Someone who is to get sheets: a row of a sign-up sheet, or a name that was typed.

    Attributes:
        game, dice, copies, blind, template, lang: What the person has asked for. Each that is
            filled in takes the place of what their role would get.
        is_from_roster: Whether this is a row of a sign-up sheet. An empty `group` then means that
            the person has none. Beside a typed name, it means that the group is not known.
    """

    name: str
    is_gm: bool = False
    group: str = ""
    game: Game | None = None
    dice: tuple[LabelledDice, ...] = ()
    copies: int | None = None  # sheets of each kind of roll
    blind: bool | None = None
    template: Template | None = None
    lang: Language | None = None
    is_from_roster: bool = False

    @property
    def person(self) -> Person:
        return Person(self.name, self.group)

    def apply_wishes(self, defaults: DefaultOrders) -> DefaultOrders:
        """Return the orders, changed to whatever this person has asked for."""
        # The name is left out so that the cache serves everyone who has the same wishes.
        return _with_wishes(self._replace(name="", group=""), defaults)


class ParticipantList(NamedTuple):
    """The participants of a run, with what else was learnt from their sign-up sheet.

    Attributes:
        summary: Sentences for the user on how the sign-up sheet was read.
        roster_choices: What a pack is to remember for the sheet's next export.
        not_coming: Those who are on the sheet, but have cancelled or are waiting.
    """

    participants: list[Participant]
    summary: list[str]
    roster_choices: RosterChoices
    not_coming: Sequence[Person] = ()


@lru_cache(maxsize=256)
def _with_wishes(wishes: Participant, defaults: DefaultOrders) -> DefaultOrders:
    if wishes.game and wishes.game.title != defaults.game_title:
        defaults = defaults.with_game(wishes.game)
    if wishes.dice:
        defaults = defaults.with_dice(wishes.dice)
    order_changes = _filled_in(count=wishes.copies, blind=wishes.blind)
    if style_changes := _filled_in(template=wishes.template, lang=wishes.lang):
        order_changes["style"] = restyler(style_changes)(defaults.style)
    return defaults.changed(**order_changes)


def _filled_in(**values: Any) -> dict[str, Any]:
    """Return the arguments that are not None."""
    return {name: value for name, value in values.items() if value is not None}


def members_for(
    participants: Iterable[Participant], defaults_for_role: Callable[[bool], DefaultOrders]
) -> list[Member]:
    """Return the members of a new pack: each participant's role's orders, with their wishes.

    `defaults_for_role` is told whether the role is the game master's. Someone who is listed
    several times gets the orders of all their entries.
    """
    by_person: dict[Person, DefaultOrders] = {}
    order_count = 0
    for participant in participants:
        defaults = participant.apply_wishes(defaults_for_role(participant.is_gm))
        order_count += len(defaults.orders)
        check_totals(sheets=order_count, numbers=0)  # Each order is at least one sheet.
        if earlier := by_person.get(participant.person):
            defaults = earlier._replace(orders=earlier.orders + defaults.orders)
        by_person[participant.person] = defaults
    return [Member(person, defaults) for person, defaults in by_person.items()]
