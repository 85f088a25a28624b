"""What each person who is named in `add` gets now, and what they are to get from then on."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ...dice.notation import Labelled, parse_dice_arguments
from ...errors import Doubts, InputError, WayOut
from ...figures import first_few
from ...sheets.members import Member, Members, Usual
from ...sheets.order import Order
from ...sheets.person import MAX_NAMED, Person
from ...sheets.seat import Seat
from ...sheets.styles.game import Game, built_in_name
from ...sheets.styles.style import Style, restyler
from .founding import usuals_by_table


class Gift(NamedTuple):
    """
    Attributes:
        game, style: Theirs now, and from now on. `style` has arguments of Style.
        also, tables: Only these now, and they join their usual. Tables are for game masters.
        dice, copies: For this once.
    """

    game: Game | None = None
    style: Mapping[str, Any] = {}
    also: Sequence[Labelled] = ()
    tables: Sequence[Labelled] = ()
    dice: Sequence[Labelled] = ()
    copies: int | None = None

    def extras(self, is_gm: bool, has_gm: bool) -> list[Labelled]:
        return [*self.also, *(self.tables if is_gm or not has_gm else ())]


def read_gift(
    style: Mapping[str, Any],
    dice: Sequence[str],
    also: Sequence[str],
    tables: Sequence[Labelled],
    count: int | None,
) -> Gift:
    """From what a user gave. `style` has arguments of Style, the game among them."""
    changes = {key: value for key, value in style.items() if value is not None}
    doubts = Doubts()
    with doubts.gathering():
        game = Order(count=1 if count is None else count, style=Style(**changes)).style.game
    with doubts.gathering():
        parsed_dice = parse_dice_arguments(dice)
    with doubts.gathering():
        parsed_also = parse_dice_arguments(also)
    doubts.refuse_if_any()
    changes.pop("game", None)
    return Gift(game, changes, parsed_also, tables, parsed_dice, count)


def give(gift: Gift, seats: Sequence[Seat], members: Members) -> tuple[list[Order], Members]:
    """The new orders, and the people as they are afterwards."""
    present = {member.person: member.usual for member in members.present}
    gms = {person for person, usual in present.items() if usual.is_gm}
    has_gm = any(seat.is_gm or seat.person in gms for seat in seats)
    games = {
        table: list({usual.title: usual.style.game for usual in usuals}.values())
        for table, usuals in usuals_by_table(members.people).items()
    }
    orders: list[Order] = []
    usuals: dict[Person, Usual] = {}
    doubts = Doubts()
    for seat in seats:
        with doubts.gathering():
            old = present.get(seat.person)
            if old is None:
                usual = _on_joining(seat, gift, members, games)
            else:
                usual = _from_now_on(seat, gift, old, members)
            extras = gift.extras(usual.is_gm, has_gm)
            now = _this_once(seat, gift, usual, extras, is_unchanged=usual == old)
            count = seat.copies or gift.copies
            if count is None:
                count = 1 if old else usual.orders[0].count
            orders += now.orders_for(seat.person, count=count) if now else []
            usuals[seat.person] = usual.with_extras(extras)
    doubts.refuse_if_any()

    people = [
        Member(one.person, usuals.pop(one.person)) if one.person in usuals else one
        for one in members.people
    ]
    return orders, members._replace(people=[*people, *map(Member, usuals, usuals.values())])


def _this_once(
    seat: Seat, gift: Gift, usual: Usual, extras: Sequence[Labelled], is_unchanged: bool
) -> Usual | None:
    """None, for a player who is named beside the game master who gets a table."""
    if dice := seat.dice or gift.dice:
        return usual.only([*dice, *extras])
    if is_unchanged and (gift.also or gift.tables):
        return usual.only(extras) if extras else None
    return usual.with_extras(extras)


def _from_now_on(seat: Seat, gift: Gift, old: Usual, members: Members) -> Usual:
    usual = old
    if seat.is_gm and not old.is_gm:  # They keep their game and their layout.
        game = gift.game or old.style.game
        usual = _for_newcomer(seat, game, members).in_layout_of(old.style).with_extras(old.extras)
    elif gift.game:
        usual = old.with_game(gift.game)
    return seat._replace(dice=(), copies=None).wishes(usual.restyled(restyler(gift.style)))


def _on_joining(
    seat: Seat, gift: Gift, members: Members, games: Mapping[str, Sequence[Game | None]]
) -> Usual:
    at_table = games.get(seat.group) or games[""]
    game = seat.game or gift.game
    if game or len(at_table) == 1:
        usual = _for_newcomer(seat, game or at_table[0], members)
        if gift.game and not seat.game:  # It may be a file that has changed since.
            usual = usual if usual.style.game == gift.game else usual.with_game(gift.game)
    elif dice := seat.dice or gift.dice:  # Their table has no usual dice, so these are theirs.
        usual = _for_newcomer(seat, None, members).with_dice(dice)
    else:
        raise _which_game(seat.group if seat.group in games else "", at_table)
    return seat.wishes(usual.restyled(restyler(gift.style)))


def _for_newcomer(seat: Seat, game: Game | None, members: Members) -> Usual:
    """What is stored for their table and role, changed to this game if it has another."""
    table = seat.group if (seat.group, False) in members.newcomers else ""
    usual = members.newcomers.get((table, seat.is_gm))
    if usual and usual.title == (game.title if game else ""):
        return usual
    usual = usual or members.newcomers[table, False].changed(gm=True)
    return usual.with_game(game) if game else usual.restyled(restyler({"game": None}))


def _which_game(table: str, games: Sequence[Game | None]) -> InputError:
    titles = [game.title if game else "dice of their own" for game in games]
    names = filter(None, map(built_in_name, titles))
    return InputError(
        f"{table or 'The pack'} has several games ({first_few(titles, MAX_NAMED)}); say which one "
        f"a newcomer plays{'' if table else ', or seat them at one of its tables'}.",
        "game",
        [WayOut("game", (name,)) for name in names][:MAX_NAMED],
    )
