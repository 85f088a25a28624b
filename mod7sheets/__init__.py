"""Printable sheets of pre-rolled dice.

    from mod7sheets import Order, deal_sheets, save_sheets
    sheets = deal_sheets([Order("major"), Order("minor")])
    save_sheets(sheets, "sheets.pdf")

The names in `__all__` are the public API. The modules are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .version import __version__ as __version__

# Each public name is listed twice: as an import for editors and type checkers, and with its module
# for Python, which imports it on first use. That way a command loads only what it needs.
if TYPE_CHECKING:
    from .api import add_to_pack as add_to_pack
    from .api import deal_sheets as deal_sheets
    from .api import game_orders as game_orders
    from .api import list_games as list_games
    from .api import load_sheets as load_sheets
    from .api import orders_again as orders_again
    from .api import read_random_table as read_random_table
    from .api import read_random_tables as read_random_tables
    from .api import read_roster as read_roster
    from .api import remove_from_pack as remove_from_pack
    from .api import save_pack as save_pack
    from .api import save_sheets as save_sheets
    from .api import verify_file as verify_file
    from .dice.distribution import Dice as Dice
    from .dice.notation import parse_dice as parse_dice
    from .errors import InputError as InputError
    from .errors import Mod7SheetsError as Mod7SheetsError
    from .errors import SourceError as SourceError
    from .reading.verdict import Difference as Difference
    from .reading.verdict import Verdict as Verdict
    from .sheets.order import Order as Order
    from .sheets.sheet import Sheet as Sheet
    from .sheets.styles.style import Style as Style
    from .sources import Source as Source
else:
    _MODULES = {
        "add_to_pack": "api",
        "deal_sheets": "api",
        "game_orders": "api",
        "list_games": "api",
        "load_sheets": "api",
        "orders_again": "api",
        "read_random_table": "api",
        "read_random_tables": "api",
        "read_roster": "api",
        "remove_from_pack": "api",
        "save_pack": "api",
        "save_sheets": "api",
        "verify_file": "api",
        "Dice": "dice.distribution",
        "parse_dice": "dice.notation",
        "InputError": "errors",
        "Mod7SheetsError": "errors",
        "SourceError": "errors",
        "Difference": "reading.verdict",
        "Verdict": "reading.verdict",
        "Order": "sheets.order",
        "Sheet": "sheets.sheet",
        "Style": "sheets.styles.style",
        "Source": "sources",
    }
    __all__ = sorted(_MODULES)

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
