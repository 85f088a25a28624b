import csv
import io
import random
from contextlib import suppress
from itertools import product
from pathlib import Path

import openpyxl
import pytest

from mod7sheets import InputError, read_random_table, read_random_tables
from mod7sheets.inputs import File
from mod7sheets.random_tables.table import read_notes

TABLES = Path(__file__).parents[1] / "data/tables"
ONE_TO_14 = " / ".join(f"{number}. entry {number}" for number in range(1, 15))
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def odds_of(order):
    entries = order.dice.entries
    return dict(zip(entries.words, entries.ways, strict=True))


def odds(path):
    return odds_of(read_random_table(path))


def tables(path):
    return {order.label: list(odds_of(order).values()) for order in read_random_tables(path)}


def saved(text, name="table.txt"):
    Path(name).write_text(text.replace(" / ", "\n"), "utf-8")
    return name


@pytest.mark.parametrize(
    ("name", "label", "weights", "last"),
    [
        ("road.txt", "The Old Road", [15, 45, 35, 5], "A green dragon with a torn wing"),
        ("reaction.md", "Reaction", [1, 9, 16, 9, 1], "Helpful"),
        ("ruins.csv", "Ruins", [5, 2, 1], "crypt"),
        ("loot.txt", "Loot", [1, 1, 1, 1], "a sword (1d8)"),
        ("from-a-book.txt", "Weather", [4, 2], "hail"),
    ],
)
def test_tables_as_people_copy_them(name, label, weights, last):
    found = odds(TABLES / name)
    assert read_random_table(TABLES / name).label == label
    assert list(found.values()) == weights
    assert list(found)[-1] == last
    assert not set("*|") & set("".join(found))


@pytest.mark.parametrize(
    ("name", "expected"),
    {
        "several-tables.md": {"Wind": [2, 3, 1], "Quay": [3, 1]},
        "bold-titles.md": {"Weather": [1, 1, 1], "Encounters": [1, 1]},
        "note.md": {"Camp": [1, 1, 1]},
        "callout.md": {"Doors": [3, 1]},
        "side-by-side.md": {"Hat": [1] * 6},
        "side-by-side.txt": {"Side by side": [1] * 6},
        "column-by-terrain.md": {"Column by terrain": [1] * 4},
        "columns-rolled-apart.md": {"Colour": [1] * 3, "Beast": [1] * 3},
        "several-range-columns.md": {"Road": [4, 1, 1], "Forest": [1, 3, 2]},
        "total-row.csv": {"Catch": [5, 3, 2]},
        "range-last.csv": {"Omen": [6, 3, 1]},
        "percentile-heading.md": {"Bridge": [60, 30, 10]},
        "entry-in-header-row.md": {"Entry in header row": [1] * 4},
        "marsh-2d4.txt": {"Marsh": [1, 2, 3, 4, 3, 2, 1]},
        "sep-line.csv": {"Smell": [4, 2]},
        "false-warning.txt": {"Street luck": [1] * 3},
        "link-to-table.md": {"Visitor": [4, 2]},
        "tool-markup.txt": {"Cellar": [2, 1, 1]},
        "row-numbers.csv": {"Encounter": [10, 5, 4, 1]},
        "two-header-rows.md": {"CAMP": [3, 12, 1]},
        "count-column.csv": {"Count column": [1] * 3},
        "mixed-numbers.txt": {"Mixed numbers": [1, 1, 4]},
        "min-max.csv": {"Encounter": [10, 5, 5]},
        "from-to.csv": {"Encounter": [50, 40, 10]},
        "die-column-last.csv": {"Die column last": [6, 3, 2, 1]},
        "d100-from-0-to-00.md": {"Hits": [50, 49, 1]},
        "percent-cells.xlsx": {"Percent cells": [7, 29, 64]},
        "total-beside-weights.csv": {"Catch": [5, 2, 1]},
        "prose-right-after-list.md": {"Gate guards": [1] * 4},
        "advantage-in-other-prose.md": {"Scouts": [1] * 4},
        "bold-titles-spaced.md": {"Names": [1] * 3, "Weather": [1] * 3},
        "obsidian-marks.md": {"Obsidian marks": [1] * 3},
    }.items(),
    ids=str,
)
def test_each_file_gives_its_tables(name, expected):
    assert tables(TABLES / name) == expected


@pytest.mark.parametrize(
    ("name", "entries"),
    {
        "note.md": ["Goblins; armed with slings; hungry", "A tinker", "Wolves"],
        "column-by-terrain.md": ["Moor: Grouse; Fen: Frogs", "Moor: Grouse; Fen: Adder"],
        "link-to-table.md": ["Village folk", "Village beasts"],
        "tool-markup.txt": ["1d6 rats", "Cellar ghost sighs", "Nothing"],
        "count-column.csv": ["Monster: wolf; Count: 3"],
        "link-with-no-label.md": ["A neighbour", "officials"],
        "escaped-bar.md": ["3d6 crows", "Clear"],
        "obsidian-marks.md": ["Wolves", "A heron", "Rain"],
        "heading-in-every-row.md": ["Overcast", "Hot; Travel: Double water"],
        "prose-right-after-list.md": ["Sleepy", "Greedy", "Zealous", "Drunk"],
    }.items(),
)
def test_entries_keep_their_words_and_lose_their_markup(name, entries):
    assert list(odds(TABLES / name))[: len(entries)] == entries


@pytest.mark.parametrize(
    ("name", "words"),
    {
        "last-line-lost.txt": "line 3: there is nothing for 96 to 100",
        "overlap-on-first-line.txt": "'Pockets', line 3: 1 is on line 2 too",
        "gap.txt": "line 2: there is nothing for 3",
        "counts.txt": "'A lost child' stands among the entries",
        "trailing-text.txt": "'Share this page' stands among the entries",
        "open-quote.csv": "row 2: a double quote",
        "weights-behind.txt": "'rain: 3' seems to give its odds",
        "fudge-results.md": "cannot be read by Fudge dice; use a column headed weight",
        "two-dice-grid.md": "one die seems to choose the row",
        "lookup-read-as-table.md": "has no random table: nothing says that you roll on 'Asking",
        "two-dice-as-digits.md": "is no number or range",
        "bare-section-labels.txt": "it is unclear whether",
    }.items(),
)
def test_files_that_could_mean_other_odds_are_refused(name, words):
    with pytest.raises(InputError, match=words):
        read_random_tables(TABLES / name)


def test_the_notes_for_a_marsh_have_ten_tables_in_their_order():
    found = tables(TABLES / "marches.md")
    names = "Weather Encounters Reaction Landmarks Name Trait Quirk Finds Treasure Night"
    assert list(found) == names.split()
    assert found["Reaction"] == [1, 9, 16, 9, 1]
    assert found["Finds"] == [5] * 20
    assert found["Landmarks"] == [1] * 36
    assert found["Night"] == [5, 1, 1, 1]


def test_a_title_chooses_one_table_or_all_under_a_heading():
    assert list(tables(f"{TABLES}/marches.md#night")) == ["Night"]
    assert list(tables(f"{TABLES}/marches.md#Weather (2d6)")) == ["Weather"]
    assert list(tables(f"{TABLES}/marches.md#NPCs")) == ["Name", "Trait", "Quirk"]
    with pytest.raises(InputError, match="has no table 'Day'; it has 'Weather', "):
        read_random_tables(f"{TABLES}/marches.md#Day")
    with pytest.raises(InputError, match="has 10 tables; use read_random_tables"):
        read_random_table(TABLES / "marches.md")


def test_a_file_that_has_a_hash_in_its_name_wins():
    saved("# B / - x / - y", "a")
    assert list(odds(saved("m / n", "a#B"))) == ["m", "n"]


def test_a_fault_offers_the_other_tables(run):
    saved("# Good d2 / 1. a / 2. b / # Bad / 1. c / 4. d / # Also good / 1-5 e / 6 f")
    result = run("odds --random-table table.txt", code=2)
    assert "'Bad', line 6: there is nothing for 2" in result.stderr
    assert '--random-table "table.txt#Good" --random-table "table.txt#Also good"' in result.stderr
    assert "5 in 6  e" in run("odds --random-table", "table.txt#Also good").stdout


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Sky / 1 a / 2 b / Sea / 1 c / 2 d / 3 e", {"Sky": [1, 1], "Sea": [1, 1, 1]}),
        ("Sky: / a / b / Sea: / c / d", {"Sky": [1, 1], "Sea": [1, 1]}),
        ("Sky /  / a / b /  / Sea /  / c / d", {"Sky": [1, 1], "Sea": [1, 1]}),
        ("# Sky / 1 a / 2 b /  / 1 c / 2 d", {"Sky": [1, 1], "Sky (2)": [1, 1]}),
        ("d4\tSky / 1-3\ta / 4\tb / d6\tSea / 1\tc / 2-6\td", {"Sky": [3, 1], "Sea": [1, 5]}),
        ("d4|Sky / -|- / 1|a / 2|b /  / d4|Sky / -|- / 3|c / 4|c", {"Sky": [1, 1, 2]}),
        ("d2|Hat|d3|Boot / -|-|-|- / 1|a|1-2|c / 2|b|3|d", {"Hat": [1, 1], "Boot": [2, 1]}),
        ("# Sky / Roll 2d4. /  / 2-4 a / 5-8 b", {"Sky": [6, 10]}),
        ("# Sky / They lose 1d6 hours. /  / 1-3 a / 4 b", {"Sky": [3, 1]}),
        ("# On 2d4 / ## Sky / 2-4 a / 5-8 b", {"Sky": [6, 10]}),
        ("- a / - b /  / *** /  / - c / - d / - e", {"Table": [1, 1], "Table (2)": [1, 1, 1]}),
        (f"Sky / {ONE_TO_14}", {"Sky": [1] * 14}),
        ("Use 2d2. /  / d2|Sky|Sea / -|-|- / 1|a|b / 2|c|d", {"Sky": [1, 1], "Sea": [1, 1]}),
        ("Weight,5,3,1 / Catch,a,b,c", {"Catch": [5, 3, 1]}),
        ("Sky (2d2) / a / b / c", {"Sky": [1, 2, 1]}),
        (
            "# Sky / 1. a / 2. b /  / Pay / 10 gold, or / 40 tin / each.",
            {"Sky": [1, 1]},
        ),
    ],
    ids=lambda value: str(value)[:25],
)
def test_titles_part_the_tables_and_name_their_dice(text, expected):
    assert tables(saved(text)) == expected


def test_each_tab_of_a_workbook_is_read():
    book = openpyxl.Workbook()
    book.active.title = "Sky"
    for tab, rows in (book.active, [("1-3", "a"), (4, "b")]), (book.create_sheet("Sea"), "xy"):
        for row in rows:
            tab.append(list(row))
    book.save("notes.xlsx")
    assert tables("notes.xlsx") == {"Sky": [3, 1]}
    assert tables("notes.xlsx#Sea") == {"Sea": [1, 1]}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "- rope, frayed / - 1,000 coins / - 3 candles",
            {"rope, frayed": 1, "1,000 coins": 1, "3 candles": 1},
        ),
        ("Gold: plenty / Gold: none", {"Gold: plenty": 1, "Gold: none": 1}),
        ("1,2 fog / 3 rain / 4,5,6 fog", {"fog": 5, "rain": 1}),
        ("2d6 Moves / 2-6 miss / 7-10 mixed / 11+ hit", {"miss": 15, "mixed": 18, "hit": 3}),
        ("2d6 / 3 or less a / 4-11 b / 12 or more c", {"a": 3, "b": 32, "c": 1}),
        ("2d6 / ≤ 2 a / 3-10 b / >10 c", {"a": 1, "b": 32, "c": 3}),
        ("| 2-5 | 6-8 | 9-12 | / | a | b | c |", {"a": 10, "b": 16, "c": 10}),
        ("| d4 | 1-2 | 3 | 4 | / |-|-|-|-| / | Sky | a | b | c |", {"a": 2, "b": 1, "c": 1}),
        (
            "|Score|Bonus||Total roll|Luck| / |-|-|-|-|-| / |3|-1||1-3|a| / |4-18|+1||4|b|",
            {"a": 3, "b": 1},
        ),
        ("1 – 3 • a<Br>b / 4 • [[page^part]]", {"a b": 3, "page part": 1}),
        ("Weight,5,3,1 / Catch,a,b,c", {"a": 5, "b": 3, "c": 1}),
        ("Chance,50,30,20 / Catch,a,b,c", {"a": 50, "b": 30, "c": 20}),
        ("00-09 a / 10-99 b", {"a": 10, "b": 90}),
        ("1-8 a / 9-0 b", {"a": 8, "b": 2}),
        ("1 roll with advantage / 2 b", {"roll with advantage": 1, "b": 1}),
        ("2d6 rats / d4 bats / a cat", {"2d6 rats": 1, "d4 bats": 1, "a cat": 1}),
        ("01-99 a / 00 b", {"a": 99, "b": 1}),
        ("11-36 a / 41-66 b", {"a": 18, "b": 18}),
        ("d66 / 11-46 a / 47-66 b", {"a": 24, "b": 12}),
        ("d44 / 11-14 a / 21-44 b", {"a": 4, "b": 12}),
        ("3-17 a / 18 b", {"a": 215, "b": 1}),
        ("d8 + d12 / 2 a / 3-20 b", {"a": 1, "b": 95}),
        ("1 - a dagger / 2 - 10 coins", {"a dagger": 1, "10 coins": 1}),
        ("1 a / 2 to 6 b", {"a": 1, "b": 5}),
        ("1. 10 / 2. 20", {"10": 1, "20": 1}),
        ("1) Ash / 1) Elm", {"Ash": 1, "Elm": 1}),
        ("- 1-5: a / - 6: b", {"a": 5, "b": 1}),
        ("d2 / 1 a / - one / - two / 2 b", {"a one two": 1, "b": 1}),
        ("2 Omens / 1 a / 2 b", {"a": 1, "b": 1}),
        ("Names: / Ann / Bo", {"Ann": 1, "Bo": 1}),
        ("d2 Names / Ann / Bo", {"Ann": 1, "Bo": 1}),
        ("- 2d6 bandits / - wolves / - rain", {"2d6 bandits": 1, "wolves": 1, "rain": 1}),
        ("•\ta / •\tb", {"a": 1, "b": 1}),
        ("```csv / entry,weight / a,2 / c,1 / ```", {"a": 2, "c": 1}),
        ("entry,weight / a,2 / b,0 / c,1", {"a": 2, "c": 1}),
        ("1 [a](http://x.example) / 2 [[b|c]] &amp; _d_", {"a": 1, "c & d": 1}),
        ('1 {a}, "b": 3 / 2 <script>', {'{a}, "b": 3': 1, "<script>": 1}),
        ("1. 3d6*10 gp or 2d6*5 sp / 2. x", {"3d6*10 gp or 2d6*5 sp": 1, "x": 1}),
        ("**1-3** a / **4. b**", {"a": 3, "b": 1}),
        ("| 1 | Ash | 3 | Oak | / | 2 | Elm | 4 | Oak |", {"Ash": 1, "Elm": 1, "Oak": 2}),
        ("entry,chance / rain,30% / sun,70%", {"rain": 30, "sun": 70}),
        ("entry;% / rain;12,5 / sun;87,5", {"rain": 25, "sun": 175}),
        (
            "d6\tA\tweight / 1-5\tx\t5 / 6\ty\t2",
            {"A: x; weight: 5": 5, "A: y; weight: 2": 1},
        ),
        ("1\tAsh\ttall / 2\tElm\twide", {"Ash; tall": 1, "Elm; wide": 1}),
        ("rain x3 / sun", {"rain x3": 1, "sun": 1}),
        ("Rapier (d8) / Axe (d6) / Club (d4)", {"Rapier (d8)": 1, "Axe (d6)": 1, "Club (d4)": 1}),
        ("2d6 / 10+ hit / 7-9 mixed / 2-6 miss", {"hit": 6, "mixed": 15, "miss": 15}),
        ("    1 a /     2 b / ---", {"a": 1, "b": 1}),
    ],
)
def test_each_form_gives_its_odds(text, expected):
    assert odds(saved(text)) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("d6 / 1 Ash 4 Oak / 2 Elm 5 Pine / 3 Fir 6 Yew", "second half under the first"),
        ("1-3 a / 3-6 b", "line 2: 3 is on line 1 too"),
        ("1 a / 2 b / 1 c / 2 d", "each table a title"),
        ("2-6 a / 7-10 b / 11+ c", "line 3: '11\\+' has no end"),
        ("d8 / 1-3 a / 4-6 b", "nothing for 7 to 8 on d8"),
        ("d4 / 1-3 a / 4-6 b", "d4 cannot give '4-6'"),
        (f"Roll its damage die and any bonus. / {ONE_TO_14}", "unclear how they are rolled"),
        (f"Near town 1d6, further off 2d6. / {ONE_TO_14}", "unclear how they are rolled"),
        ("2-5 a / 6-16 b", "no usual die runs from 2 to 16"),
        ("10+ hit / 7-9 mixed / 2-6 miss", "has no end"),
        ("Weather / 1-3 clear, 4-5 rain, 6 storm", "give each entry a line"),
        ("5 or less a / 6-12 b", "write the table's die in its title"),
        ("1-5 a / 6-10 b / ≥11 c", "has no end"),
        ("d2 / ≤0 a / 1 b / 2 c", "d2 cannot give '≤0'"),
        ("30% rain / 70% sun", "line 1: '30% rain' seems to give its odds"),
        ("rain (1 in 6) / sun (5 in 6)", "seems to give its odds"),
        ("- rain: 25% chance / - sun: 75% chance", "seems to give its odds"),
        ("d20|Door / -|- / 1|a / 2-DC|b / DC+|c / best|d", "other things than that die's results"),
        ("d2 / 0 a / 1 b / 2 c", "d2, counted from 0 as the table is, cannot give '2'"),
        (".. table:: Sky / :min: 1 / :max: 3", "another program's format"),
        ("Roll d2 twice. Keep the highest. / 1 a / 2 b", "changes the odds"),
        ("hare^9 / fox", "seems to give its odds"),
        ("entry,chance / rain,30 / sun,60", "adds up to 90"),
        ("n\titem\tweight / 1\trope\t5 / 2\taxe\t2", "could give the odds"),
        ("entry,weight / a,n/a / b,2 / c,1", "line 2: the weight 'n/a'"),
        ("entry,weight / a,0.5 / b,2", "line 2: the weight '0.5'"),
        ("1\ta / 2\tb / 3-Jun\tc", "made a date of it"),
        ('{"results": ["a", "b"]}', "another program's format"),
        ('["a", / "b"]', "another program's format"),
        ("No. | b / -|- / 1|x / 2|y / Roll | d / -|- / 1|z", "two different entries"),
        ("| d4 | x | / | 1-3 | a | / Rare / | 4 | b |", "line 3: 'Rare' is no number"),
        ("5 mill / 2 tower / 1 crypt", "nothing for 3 to 4"),
        ("# 2d6 Moods / a / b / c", "2d6 has 11 results, but there are 3 entries"),
        ("a / b / 1 ogre / c / d / 2 trolls / e", "put 1., 2., 3."),
        ("1 troll / 2 ogres / a dragon", "stands among the entries"),
        ("Wolves / Bears / 1 troll / 2 ogres / 3 goblins", "a title or an entry"),
        ("2d2 bandits / a / b / c", "a title or an entry"),
        ("On a 1-3 sun / On a 4-5 rain / On a 6 hail", "seems to give its odds"),
        ("rain x3 / sun x1", "seems to give its odds"),
        ("Mood (d4, with advantage) / 1-3 a / 4 b", "line 1: .* changes the odds"),
        ("d2 / 1 a / 2 b /  / Roll twice, take the highest.", "line 5: .* changes the odds"),
        ("# 1-3 Foes / - a / - b / # 4 Friends / - c / - d", "the headings count up"),
        ("Ann,greedy,hums / Bo,pious,limps / Cy,sly,sings", "csv: has headings or an entry"),
        ("<p>x</p><table><tr><td>1</td></tr></table>", "another program's format"),
        ("entry,weight / mill,5E+00 / well,2E+00", "csv: is not a whole number"),
        ("Sky / Rain / Sun /  / Foes / Orc / Rat", "whether 'Foes' begins another table"),
        ("Beholder,1 / Wizard,4", "seems to give its odds"),
        ("Sky,Foes / Rain,Orc / Sun,Rat / ,Bat", "csv: each column may be a table"),
        ("Foes,Sky / Orc,Rain / Rat,Sun / Bat,", "csv: has headings or an entry"),
        ("|d6|1-3|4-6| / |-|-|-| / |1-3|a|b| / |4-6|c|d|", "another the column"),
        ("%PDF-1.4", "is a PDF"),
        ("[" * 60_000, "signs of markup"),
        ("a|" * 60_001, "more than 60,000 cells"),
        ("X / 1 a / 2 b / " * 201, "more than 200 tables"),
        ('1 ogre / 2 " / 3 imp', "line 2: this is a ditto mark"),
        ("d66 / 11-46 a / 47-50 b / 51-66 c", "d66 cannot give '47-50'"),
        ("1 a / 2 / 3 c", "line 2: the entry is empty"),
        ("a / b\x07", "hidden or damaged"),
        ("only one", "two different entries"),
        ("", "two different entries"),
        ("{\\rtf1 a / b}", "rich text"),
        ("\n".join(f"name {n}x" for n in range(2001)), "more than 2,000 entries"),
        ("word \n" * 12_000, "more than 10,000 lines"),
    ],
    ids=lambda value: value[:25],
)
def test_what_could_give_wrong_odds_is_refused(text, words):
    name = "table.csv" if words.startswith("csv: ") else "table.txt"
    with pytest.raises(InputError, match=words.removeprefix("csv: ")) as refusal:
        read_random_table(saved(text, name))
    assert refusal.value.field == "random_table"


def test_a_long_entry_keeps_its_number_and_its_first_words():
    first, second = odds(saved(f"1-3 {'many words ' * 20} / 4 {'x' * 100}"))
    assert first.startswith("1-3. many words")
    assert first.endswith(" many…")
    assert len(first) <= 100
    assert second == "x" * 100


DICE = {"d6": [6], "d20": [20], "d100": [100], "2d6": [6, 6], "3d6": [6, 6, 6], "2d8": [8, 8]}
WORDS = ["a", "wolf,", "2d6", "old", "keys:", "Ærin's", '"lamp"', "(lit)", "x", "−", "50%"]


FORMS = ["text", "own lines", "bullets", "quoted", "markdown", "tabs", "csv", "weights", "workbook"]
NO_DIE_NAMED = ["untitled", "results last"]
FORMS += NO_DIE_NAMED


def written(form, die, rows, choose):
    """A file's lines above the entries, and each entry's lines.

    `rows` have the numbers, the words and the weight of each entry.
    """
    mark = choose.choice([" ", ". ", ": ", ") ", " - "])
    comma = choose.choice(",;")

    def as_csv(*cells):
        csv.writer(text := io.StringIO(), delimiter=comma).writerow(cells)
        return text.getvalue().rstrip()

    top, entry = {
        "text": ([f"{die} Things"], lambda n, text, _: [n + mark + text]),
        "untitled": ([], lambda n, text, _: [n + mark + text]),
        "own lines": ([f"Things ({die})"], lambda n, text, _: [n, text]),
        "bullets": (["# Notes", "## Things", f"Roll {die}."], lambda n, t, _: [f"- **{n}** {t}"]),
        "quoted": ([f"> [!tip] {die} Things"], lambda n, text, _: [f"> {n}{mark}{text}"]),
        "markdown": ([f"| {die} | Thing |", "|--:|---|"], lambda n, t, _: [f"| {n} | *{t}* |"]),
        "results last": (["Thing | Roll", "--- | ---"], lambda n, text, _: [f"{text} | {n}"]),
        "tabs": ([f"{die}\tResult"], lambda n, text, _: [f"{n}\t{text}"]),
        "csv": ([as_csv(die, "Result")], lambda n, text, _: [as_csv(n, text)]),
        "weights": ([as_csv("Entry", "Weight")], lambda _, text, weight: [as_csv(text, weight)]),
        "workbook": ([(die, "Result")], lambda n, text, _: [(n, text)]),
    }[form]
    return top, [entry(*row) for row in rows]


def save_as(form, top, entries, choose):
    lines = [*top, *(line for entry in entries for line in entry)]
    if form == "workbook":
        book = openpyxl.Workbook()
        for row in lines:
            book.active.append(row)
        book.save("table.xlsx")
        return "table.xlsx"
    path = Path("table.csv" if form == "csv" else "table.txt")
    ends = ["\n", "\r\n"] if form == "results last" else ["\n", "\r\n", "\n\n"]
    encoding = choose.choice(["utf-8", "utf-8-sig", "utf-16"])
    path.write_bytes(choose.choice(ends).join(lines).encode(encoding))
    return path


@pytest.mark.parametrize("form", FORMS)
def test_a_table_reads_back_with_its_odds_and_is_refused_with_a_line_dropped_or_doubled(form):
    choose = random.Random(form)
    for _ in range(8 if form == "workbook" else 25):
        die = choose.choice([die for die in DICE if die != "2d8" or form not in NO_DIE_NAMED])
        totals = [sum(one) for one in product(*(range(1, sides + 1) for sides in DICE[die]))]
        lows = sorted({min(totals), *choose.sample(range(min(totals) + 1, max(totals) + 1), 4)})
        rows = []
        for low, after in zip(lows, [*lows[1:], max(totals) + 1], strict=True):
            ends = [f"{n:02}"[-2:] if die == "d100" else str(n) for n in sorted({low, after - 1})]
            text = f"Item{low} {' '.join(choose.sample(WORDS, 3))} end"
            weight = sum(low <= total < after for total in totals)
            rows.append((choose.choice("-–").join(ends), text, weight))
        top, entries = written(form, die, rows, choose)
        assert odds(save_as(form, top, entries, choose)) == {text: w for _, text, w in rows}

        middle, any_one = choose.randrange(1, 4), choose.randrange(5)
        dropped = entries[:middle] + entries[middle + 1 :]
        doubled = entries[: any_one + 1] + entries[any_one:]
        for damaged in (dropped, doubled) if form != "weights" else ():
            with pytest.raises(InputError):
                read_random_tables(save_as(form, top, damaged, choose))


def test_a_short_table_with_ranges_may_wrap():
    assert len(odds(saved("1-3 Rain that goes on / all day / 4-5 Sun / 6 Fog"))) == 3


def test_a_row_is_cut_cell_by_cell_and_the_summary_counts_it(run):
    first, _ = odds(saved(f"d2|Who|Wants / -|-|- / 1|{'long ' * 30}|peace / 2|a|b"))
    assert first.startswith("1. Who: long long")
    assert first.endswith("long…; Wants: peace")
    assert "1 cut short" in run("odds --random-table table.txt").stdout


def test_no_text_gives_a_traceback():
    pieces = [*"\n\n\n\n|\t #*[],;:>-12aB%", "1. ", "- ", "3-6", "00", "d6", "---", "  ", '"']
    pieces += ["weight", "\n| 1 | a |", "\n| d2 | x |", "\n2 b", "Total", "Roll each column"]
    choose = random.Random(40)
    read = 0
    for _ in range(1500):
        text = "".join(choose.choices(pieces, k=choose.randint(1, 30)))
        with suppress(InputError):
            read += len(read_notes(File(choose.choice(["a.md", "a.csv"]), text.encode())).tables)
    assert read > 100
