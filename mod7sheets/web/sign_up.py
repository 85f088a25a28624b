"""Shows a sign-up sheet before it is used, with a menu for each thing that can be said about it.

The page asks whatever the command line would ask. A menu that only shows how the sheet is read is
not `is_said`, and the page does not send it until the user changes it. A question's menu is empty.
"""

from collections.abc import Sequence

from ..errors import Doubts, InputError
from ..rosters.answers import LIKE_EMPTY, OUT
from ..rosters.columns import (
    ColumnQuestion,
    Columns,
    ColumnsOfFile,
    find_columns,
    is_on_a_tab,
    reference,
)
from ..rosters.header import Tab
from ..rosters.meanings import UnknownAnswer
from ..rosters.roster import USES, USES_WITH_SEVERAL_COLUMNS, Roster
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
_LIKE_EMPTY = LIKE_EMPTY, "The same as an empty cell"


def sign_up(roster: Roster) -> SignUp:
    """Return the top of a sign-up sheet, with menus for how it is read."""
    doubts = Doubts()
    answers = []
    # Naming any column splits text that has no header, so that the user can choose one.
    tabs = read_tabs(roster._replace(columns={"group": ["#1"], **roster.columns}), Doubts())
    roster = _without_columns_of_other_tabs(roster, tabs.chosen)
    try:
        tabs, columns, _, meanings = read_rows(roster, doubts)
        answers = meanings.unknown_answers
    except InputError:
        columns = _columns_as_far_as_known(roster, tabs.chosen)
    tab = tabs.chosen[0]

    shown = [row for row in tab.sheet.rows if row.number <= tab.top_row.number]
    shown += tab.sheet.rows_below(tab.top_row)[:ROWS_SHOWN]
    rows = [
        (row.number, [cell[:LONGEST_CELL] for cell in row.cells[:COLUMNS_SHOWN]]) for row in shown
    ]
    has_names = bool(columns.of_tabs[0].by_use["name"])
    is_header_unknown = not (tab.header or has_names) or any(
        doubt.field == "name_column" for doubt in doubts
    )
    menus = [_header_menu(roster, tab, [number for number, _ in rows], is_header_unknown)]
    if max(len(cells) for _, cells in rows) > 1:
        menus += _column_menus(roster, tabs.chosen, columns)
    read = [] if tabs.is_in_doubt else [one.sheet.name for one in tabs.chosen]
    ticks = [(name, name in read) for name in tabs.all_names if len(tabs.all_names) > 1]
    answer_menus = [_answer_menu(answer) for answer in answers[:MENUS_SHOWN]]
    return SignUp(rows, menus, answer_menus, ticks, are_tabs_said=bool(roster.tabs))


def _without_columns_of_other_tabs(roster: Roster, tabs: Sequence[Tab]) -> Roster:
    """Return the roster without the answers that name a column of a tab which is no longer read."""
    kept = {
        use: columns
        for use, columns in roster.columns.items()
        if all(is_on_a_tab(column, tabs) for column in columns)
    }
    return roster._replace(columns=kept)


def _columns_as_far_as_known(roster: Roster, tabs: Sequence[Tab]) -> ColumnsOfFile:
    """Return the columns of a sheet that cannot be read yet, mostly for want of its names."""
    found = []
    for tab in tabs:
        on_this_tab = {
            use: [column for column in columns if is_on_a_tab(column, [tab])]
            for use, columns in roster.columns.items()
        }
        own = roster._replace(columns=on_this_tab)
        try:
            found.append(find_columns(own, [tab]).of_tabs[0])
        except InputError:
            found.append(Columns({use: [] for use in USES}, spare_name_parts=[]))
    return ColumnsOfFile(found, questions=[], to_remember={})


def _header_menu(roster: Roster, tab: Tab, row_numbers: Sequence[int], is_unknown: bool) -> Menu:
    options = [("0", "None"), *((str(number), f"Row {number}") for number in row_numbers)]
    is_said = roster.header_row is not None
    value = str(tab.header.number if tab.header else 0) if is_said or not is_unknown else None
    return Menu("header_row", "Row of headings", options, value, is_said)


def _column_menus(roster: Roster, tabs: Sequence[Tab], columns: ColumnsOfFile) -> list[Menu]:
    """Return the menus for each use. Names and tables get one more, to join a further column."""

    def value_of(tab: Tab, index: int) -> str:
        # A # would say that the top row is a person, which the user has not said.
        return reference(tab, index) if tab.header else str(index + 1)

    options = {"": "None"}
    for tab in tabs:
        for index in tab.columns[:COLUMNS_SHOWN]:
            text = tab.top_row.cell(index)[:LONGEST_CELL] or f"Column {index + 1}"
            options.setdefault(value_of(tab, index), text)
    questions = {question.use: question for question in columns.questions}
    menus = []
    for use, noun in USES.items():
        if use in questions:
            menus.append(_question_menu(questions[use]))
            continue
        found = zip(tabs, columns.of_tabs, strict=True)
        values = [value_of(tab, index) for tab, own in found for index in own.by_use[use]]
        values = list(dict.fromkeys(values))
        if use in ("name", "group") or not values:
            values.append("")
        for place, value in enumerate(values):
            label = noun.capitalize() + (" (a further column)" if place else "")
            is_said = use in roster.columns
            menus.append(
                Menu(f"column:{use}:{place}", label, list(options.items()), value, is_said)
            )
    return menus


def _question_menu(question: ColumnQuestion) -> Menu:
    """Return an empty menu, each of whose options has all of a use's columns, a line for each."""
    options = {}
    with_all = "\n".join(question.with_them)
    if question.is_likely or question.use in USES_WITH_SEVERAL_COLUMNS:
        options[with_all] = f"Use {' and '.join(question.asked.values())}"
    for column, heading in question.asked.items():
        with_this = [
            one for one in question.with_them if one == column or one not in question.asked
        ]
        options.setdefault("\n".join(with_this), f"Use {heading}")
    options["\n".join(question.without_them)] = "No, pass it over"
    label = f"Does {' or '.join(question.asked.values())} have the {USES[question.use]}?"
    likely = with_all if question.is_likely else None
    return Menu(f"column:{question.use}:0", label, list(options.items()), None, likely=likely)


def _answer_menu(answer: UnknownAnswer) -> Menu:
    options = {
        "status": [("in", "Coming"), _NO_SHEETS],
        "role": [("player", "A player"), ("gm", "A game master"), _NO_SHEETS],
        "game": [*((game.name, game.title) for game in listed_games()), _LIKE_EMPTY, _NO_SHEETS],
        "lang": [*LANGUAGES.items(), _LIKE_EMPTY],
    }
    value = answer.said
    if value and answer.use == "game":
        value = built_in_name(value) or value
    # A pack may remember what no option says, such as a game file. That is left as it is.
    is_an_option = value in dict(options[answer.use])
    return Menu(
        f"means:{answer.use}:{answer.text}",
        f"“{answer.text[: 2 * LONGEST_CELL]}” means",
        options[answer.use],
        value if is_an_option else None,
        is_said=is_an_option,
        likely=answer.likely,
    )
