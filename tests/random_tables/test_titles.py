from pathlib import Path

import pytest

from mod7sheets import read_random_tables

TABLES = Path(__file__).parents[1] / "data/tables"
ENTRIES = "1. a / 2. b / 3. c / 4. d"
GRID = "d2 | Omen / -|- / 1 | a / 2 | b"


def labels(text):
    Path("my-notes.md").write_text(text.replace(" / ", "\n"), "utf-8")
    return [order.label for order in read_random_tables("my-notes.md")]


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("title-names.md", ["Weather", "Names"]),
        ("title-from-prose.md", ["Omen"]),
        ("title-from-subtitle.md", ["Harbour Smells"]),
        ("title-loses-its-die.txt", ["d6 Hit Die Beasts", "d10 Hit Die Beasts"]),
        ("title-repeats-under-parents.md", ["Weather (Lowlands)", "Weather (Peaks)"]),
    ],
)
def test_each_file_gives_its_titles(name, expected):
    assert [order.label for order in read_random_tables(TABLES / name)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"# Road / **Sky** / {ENTRIES}", ["Sky"]),
        (f"# Road / d4 Sky / {ENTRIES}", ["Sky"]),
        (f"# Road / For example: / {ENTRIES}", ["Road"]),
        (f"# Road / ## The Roll / {ENTRIES}", ["Road"]),
        (f"# Road / ## d4 / {ENTRIES}", ["Road"]),
        (f"Sky /  / {GRID}", ["Sky"]),
        (f"# Road / {GRID} /  / Sky: / {ENTRIES}", ["Omen", "Sky"]),
        (f"# Road / {ENTRIES} /  / {ENTRIES}", ["Road", "Road (2)"]),
        (f"**d4 The inn is known for...** / {ENTRIES}", ["The inn is known for"]),
        (f"#Sky / {ENTRIES}", ["Sky"]),
        (ENTRIES, ["My notes"]),
    ],
)
def test_the_title_is_the_first_that_a_table_has(text, expected):
    assert labels(text) == expected


@pytest.mark.parametrize(
    "line",
    [
        "These are for the north.",
        "**Never use this at night.**",
        "Roll 1d4 when they make camp",
        "Here is what the party may find on the way:",
        "https://example.org/tables",
        "At dawn the referee finds the weather with a d4",
        "Tags: travel, north",
    ],
)
def test_a_sentence_an_address_or_a_line_of_tags_is_no_title(line):
    assert labels(f"{line} /  / {ENTRIES}") == ["My notes"]


@pytest.mark.parametrize(
    ("title", "label"),
    [
        ("d4 Mood", "Mood"),
        ("Mood (1d4)", "Mood"),
        ("Which horse? Roll 1d4:", "Which horse?"),
        ("Name (d4)", "Name"),
        ("Mood for d4 days", "Mood for d4 days"),
    ],
)
def test_a_title_loses_its_die_but_no_other_words(title, label):
    assert labels(f"# {title} / {ENTRIES}") == [label]


def test_a_title_keeps_a_die_that_is_not_the_one_rolled():
    assert labels(f"# 2d6 Bandits / {GRID}") == ["2d6 Bandits"]


def test_a_block_that_is_left_out_does_not_change_a_title():
    assert labels(f"# Road / - map / - snacks /  / {GRID}") == ["Road"]
