"""Who is at the table, and which dice each of them gets."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from ..dice.dice import Dice
from ..dice.notation import parse_dice
from ..inputs import File
from ..rosters.roster import roster_orders
from ..sheets.order import Order
from ..sheets.template import Template, load_template


@dataclass(frozen=True)
class Table:
    """`like` has the count, length, kind and style of every order.

    `find_template` opens what a roster's template column names.
    """

    like: Order
    players: Sequence[str] = ()
    gms: Sequence[str] = ()
    dice: Sequence[Dice] = ()
    roster: File | None = None
    find_template: Callable[[str], Template] = load_template

    def orders(self) -> list[Order]:
        player, gm = self._defaults("major"), self._defaults("minor")
        orders = roster_orders(self.roster, player, self.find_template) if self.roster else []
        for names, defaults in (self.players, player), (self.gms, gm):
            orders += [replace(order, holder=name) for name in names for order in defaults]
        return orders or self._defaults("major", "minor")

    def _defaults(self, *usual: str) -> list[Order]:
        return [replace(self.like, dice=dice) for dice in self.dice or map(parse_dice, usual)]
