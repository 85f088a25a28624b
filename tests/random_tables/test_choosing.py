from pathlib import Path

import pytest

from mod7sheets.inputs import File
from mod7sheets.random_tables.table import contents_of

TABLES = Path(__file__).parents[1] / "data/tables"
ANOTHER_TABLE = " / # Other / d2 | Result / -|- / 1 | yes / 2 | no"


def chosen(text, name="notes.md"):
    blocks = contents_of(File(name, text.replace(" / ", "\n").encode())).blocks
    return {found.label: found.is_table for found in blocks}


@pytest.mark.parametrize(
    "block",
    [
        "d3 | Sky / -|- / 1 | a / 2 | b / 3 | c",
        "Sky | Weight / -|- / a | 5 / b | 1",
        "**d2** / - a / - b",
        "Roll 1d3. / 1. a / 2. b / 3. c",
        "Roll 1d4. /  / Mood | Sky / -|- / 1-3 | a / 4 | b",
        "1. a / 2. b / 3. c / 4. d",
        "1-2 a / 3 b",
        "No. | Sky / -|- / 1 | a / 2 | b",
        "| # | Sky | / |-|-| / | 1 | a | / | 2 | b |",
        "Die result | Sky / -|- / 1 | a / 2 | b",
        "| Sky | / |-| / | a | / | b |",
    ],
)
def test_a_block_is_a_table_if_something_says_so(block):
    assert chosen(f"# It / {block}{ANOTHER_TABLE}") == {"It": True, "Other": True}


@pytest.mark.parametrize(
    "block",
    [
        "1. Pack / 2. Walk / 3. Camp",
        "- map / - snacks",
        "They lose 1d2 hours. / - map / - snacks",
        "**2d6 bandits** / - armour 12 / - morale 7",
        "Level | Pay / -|- / 1 | 5 gp / 2 | 9 gp / 3 | 20 gp / 4 | 50 gp",
        "Rank | Pay / -|- / 1-3 | 5 gp / 8+ | 60 gp",
        "| d2 | Sky | / |-|-| / | 1 | | / | 2 | |",
        "Weapon | Damage / -|- / Axe | d8 / Club | d4",
    ],
)
def test_any_other_block_is_left_out(block):
    assert list(chosen(f"# It / {block}{ANOTHER_TABLE}").values()) == [False, True]


def test_lists_are_tables_in_a_file_that_has_nothing_else():
    assert chosen("# A / - a / - b / # B / 1. c / 2. d") == {"A": True, "B": True}


def test_lists_are_no_tables_beside_a_grid():
    found = chosen("# A / - a / - b / # B / Level | Pay / -|- / 1 | 5 gp / 2 | 9 gp")
    assert found == {"A": False, "B": False}


def test_a_single_line_under_a_heading_does_not_stop_the_file():
    assert chosen("# One / a / b / # Two / c") == {"One": True, "Two": False}


def test_the_only_block_of_a_csv_file_is_a_table():
    assert chosen("Name,Job / Ash,smith / Bram,cook", "folk.csv") == {"Folk": True}


@pytest.mark.parametrize(
    ("name", "table", "left_out"),
    [
        ("steps-read-as-table.md", "Events", "Order of a travel day"),
        ("lookup-refuses-file.md", "Jobs", "Pay by rank"),
    ],
)
def test_the_summary_names_what_is_left_out(run, name, table, left_out):
    lines = run("odds --random-table", TABLES / name).stdout.splitlines()
    assert [line.split(":")[0] for line in lines if " entries " in line] == [table]
    assert f"you roll on it: '{left_out}'." in lines[-1]


def test_a_list_that_is_asked_for_is_printed_and_not_named_as_left_out(run):
    Path("notes.md").write_text(f"# To do / - map / - snacks{ANOTHER_TABLE}".replace(" / ", "\n"))
    said = run("odds --random-table notes.md --random-table", "notes.md#To do").stdout
    assert "To do: 2 entries, equally likely" in said
    assert "Left out" not in said
