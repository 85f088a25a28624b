"""Showing a sign-up sheet before it is used, with the likely answer to each question chosen."""

from contextlib import suppress

from ..errors import Doubts, InputError
from ..rosters.answers import OUT
from ..rosters.columns import find_columns, reference
from ..rosters.header import Tab
from ..rosters.meanings import Meanings
from ..rosters.roster import USES, Roster
from ..rosters.sign_ups import read_rows
from ..rosters.tabs import read_tabs
from ..sheets.styles.game import built_in_name, listed_games
from ..sheets.styles.language import LANGUAGES
from .answers import Menu, SignUp

ROWS_SHOWN = 4  # below the headings
COLUMNS_SHOWN = 60
LONGEST_CELL = 40
MENUS_SHOWN = 100

_NO_SHEETS = OUT, "No sheets"
_LIKE_EMPTY = "", "The same as an empty cell"


def sign_up(roster: Roster) -> SignUp:
    """Return the top of a sign-up sheet, with menus for how it is read."""
    by_use: dict[str, list[int]] = {}
    menus = []
    try:
        tabs, columns, _, meanings = read_rows(roster, Doubts())
        tab, by_use, menus = tabs.chosen[0], columns[0].by_use, _cell_menus(meanings)
    except InputError:
        # Naming any column splits text that has no header, so that the user can choose one.
        tabs = read_tabs(roster._replace(columns={"group": ["#1"]}), Doubts())
        tab = tabs.chosen[0]
        if roster.header_row is None:
            tab = Tab(tab.sheet, tab.top_row)
        with suppress(InputError):  # The other columns can be known before the names are.
            any_names = roster._replace(columns={**roster.columns, "name": ["#1"]})
            by_use = find_columns(any_names, tab, Doubts()).by_use | {"name": []}
            by_use = find_columns(roster, tab, Doubts()).by_use

    shown = [row for row in tab.sheet.rows if row.number <= tab.top_row.number]
    shown += tab.sheet.rows_below(tab.top_row)[:ROWS_SHOWN]
    rows = [
        (row.number, [cell[:LONGEST_CELL] for cell in row.cells[:COLUMNS_SHOWN]]) for row in shown
    ]
    numbers = [("0", "None"), *((str(number), f"Row {number}") for number, _ in rows)]
    header_row = str(tab.header.number if tab.header else 0)
    choices = [Menu("header_row", "Row of headings", numbers, header_row)]
    width = max(len(cells) for _, cells in rows)
    if width > 1:
        choices += _column_menus(tab, width, by_use)
    chosen = {one.sheet.name for one in tabs.chosen}
    ticks = [(name, name in chosen) for name in tabs.names if len(tabs.names) > 1]
    return SignUp(rows, choices, menus, ticks)


def _column_menus(tab: Tab, width: int, by_use: dict[str, list[int]]) -> list[Menu]:
    """Names and tables are joined from several columns, so each has one menu more than it uses."""
    options = [("", "None")]
    for index in range(width):
        options.append((reference(tab, index), tab.heading(index) or f"Column {index + 1}"))
    menus = []
    for use, noun in USES.items():
        chosen = [reference(tab, index) for index in by_use.get(use, [])]
        for place, value in enumerate(
            [*chosen, ""] if use in ("name", "group") else chosen or [""]
        ):
            label = f"{noun}, joined with" if place else noun
            menus.append(Menu(f"column:{use}:{place}", label.capitalize(), options, value))
    return menus


def _cell_menus(meanings: Meanings) -> list[Menu]:
    options = {
        "status": [("in", "Coming"), _NO_SHEETS],
        "role": [("player", "A player"), ("gm", "A game master"), _NO_SHEETS],
        "game": [*((game.name, game.title) for game in listed_games()), _LIKE_EMPTY, _NO_SHEETS],
        "lang": [*LANGUAGES.items(), _LIKE_EMPTY],
    }
    return [
        Menu(
            f"means:{use}:{text}",
            f"“{text[: 2 * LONGEST_CELL]}” means",
            options[use],
            built_in_name(value) or value if use == "game" else value,
        )
        for (use, text), (value, _) in list(meanings.met.items())[:MENUS_SHOWN]
    ]
