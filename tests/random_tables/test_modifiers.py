from pathlib import Path

import pytest

from mod7sheets import InputError
from mod7sheets.inputs import File
from mod7sheets.random_tables.table import read_notes

import reader

TABLES = Path(__file__).parents[1] / "data/tables"
SIX = "1. a / 2. b / 3. c / 4. d / 5. e / 6. f"


def table_of(text):
    (table,) = read_notes(File("notes.md", text.replace(" / ", "\n").encode())).tables
    return table


def odds_of(table):
    entries = table.roll.dice.entries
    return dict(zip(entries.words, entries.ways, strict=True))


def test_each_total_stands_in_front_of_its_entry():
    table = table_of((TABLES / "modifier-within-range.md").read_text())
    entries = ["Attacks", *["Hostile"] * 3, *["Unsure"] * 3, *["Talks"] * 3, "Helps"]
    ways = [1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1]
    assert list(odds_of(table)) == [f"{total}: {one}" for total, one in enumerate(entries, 2)]
    assert list(odds_of(table).values()) == ways
    assert table.roll.label == "Reaction (2d6 + speaker's CHA)"


def test_the_summary_names_the_entries_that_never_come_up():
    table = table_of((TABLES / "modifier-in-heading.md").read_text())
    faces = ["1: Dust", "2: Dust", "3: Dust", "4: Bones", "5: Rope", "6: Coins"]
    assert odds_of(table) == dict.fromkeys(faces, 1)
    assert table.summary.endswith("Never on the page: 'Gem', 'Relic'.")


def test_a_modifier_in_the_prose_keeps_the_die_that_is_named():
    table = table_of((TABLES / "modifier-in-prose.md").read_text())
    assert odds_of(table) == dict.fromkeys(["1: Moths", "2: Rats", "3: Miners", "4: Ghouls"], 1)


@pytest.mark.parametrize(
    ("top", "label"),
    [
        ("# Foes / 1d4 plus depth", "1d4 plus depth"),
        ("# Foes (roll d4 and add Luck)", "Foes (roll d4 and add Luck)"),
        ("# Foes / Roll d4 minus your Fear.", "Foes (d4 − Fear)"),
        ("# Foes / Roll d4 and add the depth to your roll.", "Foes (d4 + depth)"),
        ("# Foes (d4 + Luck)", "Foes (d4 + Luck)"),
        ("# Foes / Roll 1d4 plus the depth.", "Foes (1d4 + depth)"),
        ("# Foes / Roll d4 and subtract your Luck from it.", "Foes (d4 − Luck)"),
        ("# Foes / Roll d4 and add one for each torch.", "Foes (d4 + one)"),
        ("# Foes / Roll d4 and add the number of days since the feast.", "Foes (d4 + modifier)"),
    ],
)
def test_the_heading_keeps_the_modifier(top, label):
    table = table_of(f"{top} / {SIX}")
    assert table.roll.label == label
    assert list(odds_of(table)) == ["1: a", "2: b", "3: c", "4: d"]


def test_a_number_that_has_no_entry_stands_alone():
    assert list(odds_of(table_of("d4+ | Sky / -|- / 3 | a / 4+ | b"))) == ["1", "2", "3: a", "4: b"]


@pytest.mark.parametrize(
    "top",
    [
        "Roll d20 and add your Perception.",
        "Roll 1d6. Add the item to your pack.",
        "Roll d6 when they use their best rope.",
        "**d6** / Roll 1d4 and add your Luck to see how many.",
    ],
)
def test_a_modifier_of_another_roll_changes_nothing(top):
    assert odds_of(table_of(f"{top} / {SIX}")) == dict.fromkeys("abcdef", 1)


def test_adding_the_dice_together_is_no_modifier():
    assert odds_of(table_of("Roll 2d6 and add them up. / 2-6 a / 7-12 b")) == {"a": 15, "b": 21}


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("1-2 | a / 4-8 | b", "line 4: there is nothing for 3"),
        ("1-7 | a / 7-8 | b", "7 is on line"),
    ],
)
def test_a_gap_or_an_overlap_is_still_refused(rows, words):
    with pytest.raises(InputError, match=words):
        table_of(f"d6 + level | Sky / -|- / {rows}")


def test_the_page_shows_the_totals_and_the_modifier(run):
    run("sheet --seed s -o page.pdf --random-table", TABLES / "modifier-within-range.md")
    text = " ".join(reader.pages("page.pdf")[0].text.split())
    assert "7: Unsure" in text
    assert "CHA" in text
