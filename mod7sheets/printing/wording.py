"""The phrases that pages and plain text share."""

from ..dice.dice import Dice
from ..sheets.order import Order
from ..sheets.sheet import Sheet
from ..sheets.template import KindSettings, Words


def title(kind: KindSettings, dice: Dice) -> str:
    return {"major": kind.major_title, "minor": kind.minor_title}.get(dice.name, kind.title)


def dice_label(dice: Dice) -> str:
    """The spelling, or for the game's own two rolls, the way that the game writes them."""
    return {"major": "3D6 MOD7", "minor": "2D6 MOD7"}.get(dice.name, dice.spelling)


def provenance(words: Words, source: str, date: str) -> str:
    """Where and when the rolls were made. No template can change the source's own name."""
    note = {"secrets": words.secrets, "seed": words.seed, "file": words.file}.get(source)
    return f"{words.source}: {source}{f' ({note})' if note else ''} · {date}"


def stamp(words: Words, sheet_id: str, page: int, pages: int) -> str:
    return f"{words.sheet} {sheet_id} · {words.page} {page} {words.of} {pages}"


def letters(index: int) -> str:
    """A column's name, as in a spreadsheet: A to Z, then AA."""
    return (letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def heading(sheet: Order | Sheet) -> str:
    """Whose sheet this is or, if it is nobody's, what it is."""
    words = title(sheet.style.template.kind(sheet.kind), sheet.dice)
    return sheet.holder or f"{words}, {dice_label(sheet.dice)}"
