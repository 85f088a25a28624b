"""Printable sheets of pre-rolled dice.

    from mod7sheets import Order, deal_sheets, save_sheets
    sheets = deal_sheets([Order("major"), Order("minor")])
    save_sheets(sheets, "sheets.pdf")

The names in `__all__` are the public API. The modules are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from .version import __version__ as __version__

if TYPE_CHECKING:
    from .deal import deal_sheets
    from .dice import Dice
    from .errors import InputError, Mod7SheetsError, SourceError
    from .notation import parse_dice
    from .order import Order
    from .pack import save_pack
    from .reading.load import load_sheets
    from .roster import read_roster
    from .save import save_sheets
    from .sheet import Sheet
    from .sources import Source
    from .style import Style
    from .verify import verify_file

__all__ = [
    "Dice",
    "InputError",
    "Mod7SheetsError",
    "Order",
    "Sheet",
    "Source",
    "SourceError",
    "Style",
    "deal_sheets",
    "load_sheets",
    "parse_dice",
    "read_roster",
    "save_pack",
    "save_sheets",
    "verify_file",
]

# Each name is imported when first used, so that a command loads only what it needs.
_HOMES = {
    "Dice": "dice",
    "InputError": "errors",
    "Mod7SheetsError": "errors",
    "Order": "order",
    "Sheet": "sheet",
    "Source": "sources",
    "SourceError": "errors",
    "Style": "style",
    "deal_sheets": "deal",
    "load_sheets": "reading.load",
    "parse_dice": "notation",
    "read_roster": "roster",
    "save_pack": "pack",
    "save_sheets": "save",
    "verify_file": "verify",
}

if not TYPE_CHECKING:  # Hidden from type checkers, which would then accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
