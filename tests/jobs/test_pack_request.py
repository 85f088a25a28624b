"""Who gets which dice, with random tables and more dice beside the game's."""

import shutil
import subprocess
from pathlib import Path

import pytest

from mod7sheets import load_sheets, verify_file
from mod7sheets.sheets.styles.template import TEMPLATES

import reader
from packing import OFFLINE, newest, rolls_by_name, roster

TABLES = Path(__file__).parents[1] / "data/tables"
ROAD = f"--random-table road.txt {OFFLINE}"
LONG = "The quiet pedlar offers {} jugs of dubious syrup, and a map of the queen's private gardens"


@pytest.fixture(autouse=True)
def road():
    shutil.copy(TABLES / "road.txt", ".")


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("", ["The Old Road"]),
        ("d20", ["d20", "The Old Road"]),
        ("--game fate --also cards54", ["4dF", "cards54", "The Old Road"]),
    ],
)
def test_a_table_goes_beside_any_dice_on_one_page(run, words, expected):
    said = run(f"sheet {words} {ROAD} -o a.pdf").stdout
    assert "The Old Road: 4 entries on d100, from 'A merchant" in said
    assert "1 page" in said
    assert rolls_by_name(load_sheets("a.pdf")) == {"": expected}


def test_tables_go_to_game_masters_and_also_to_everyone_whatever_their_game(run):
    rows = roster("Name,Table,Game,Role / Ann,1,Fate, / Cy,1,,GM / Bo,2,Shadowrun,")
    run(f"pack {rows} --also coin {ROAD} -o fair")
    assert rolls_by_name(load_sheets("fair")) == {
        "Ann": ["4dF", "coin"],
        "Cy": ["4dF", "coin", "The Old Road"],
        "Bo": ["d6", "coin"],
    }
    Path("road.txt").unlink()
    run(f"add fair {OFFLINE} --gm", "Di, Table 2", "--player", "Ed, Table 1", "--player", "Ann")
    assert rolls_by_name(newest("fair")) == {
        "Ed": ["4dF", "coin"],
        "Ann": ["4dF", "coin"],
        "Di": ["d6", "coin", "The Old Road"],
    }
    run(f"add fair --player Flo --dice d8 {OFFLINE}")
    assert rolls_by_name(newest("fair")) == {"Flo": ["d8"]}


def test_a_pack_keeps_its_tables_without_the_file(run):
    run(f"pack --game fate --gm Cy {ROAD} -o table")
    Path("road.txt").unlink()
    run(f"regenerate table {OFFLINE} -o next")
    run(f"add next --gm Di {OFFLINE}")
    assert rolls_by_name(load_sheets("next")) == {
        name: ["4dF", "The Old Road"] for name in ("Cy", "Di")
    }


def test_a_tables_page_is_flush_left_under_its_title_with_no_footer(run):
    run(f"sheet {ROAD} -o a.pdf")
    (page,) = reader.pages("a.pdf")
    assert page.text.startswith("The Old Road")
    assert "d{" not in page.text
    assert not page.faults()
    firsts = [word for word in page.words if word.text.startswith(("2d6=", "Nothing,"))]
    assert "Expected" not in page.text
    assert 0 < len({round(word.left, 1) for word in firsts}) <= 3


@pytest.mark.slow
@pytest.mark.parametrize("template", TEMPLATES)
def test_long_entries_print_whole_and_verify_in_every_template(run, tools, template):
    Path("long.txt").write_text("\n".join([LONG.format("two"), LONG.format("ten"), "Rain"]))
    run(f"sheet d20 --random-table long.txt --template {template} --seed s -o a.pdf")
    pages = reader.pages("a.pdf")
    printed = [word.text for page in pages for word in page.words]
    faces = [face for sheet in load_sheets("a.pdf") for face in sheet.faces]
    for word in "two", "ten", "Rain", "gardens":
        assert printed.count(word) == " ".join(faces).split().count(word) > 0
    assert [fault for page in pages for fault in page.faults() if template == "standard"] == []
    subprocess.run(["gs", "-q", "-sDEVICE=pdfwrite", "-o", "b.pdf", "a.pdf"], check=True)
    verdict = verify_file("b.pdf", manifest="a.pdf")
    assert verdict.differences == ()
    assert verdict.notes == ()


def test_on_strips_a_short_table_shares_the_line_and_a_wide_one_has_its_own(run):
    Path("long.txt").write_text("\n".join([LONG.format("two"), "Rain"]))
    shutil.copy(TABLES / "reaction.md", ".")
    tables = "--random-table reaction.md --random-table long.txt"
    run(f"sheet --game mod7 {tables} --template strips {OFFLINE} -o a.pdf")
    assert [len(page.panels) for page in reader.pages("a.pdf")] == [2, 1]
    assert [len(record["sheets"]) for record in reader.records("a.pdf")] == [6, 1]


def test_an_entry_stays_text_in_a_text_file_and_on_a_screen(run):
    Path("odd.txt").write_text('<script>alert("x")</script> & co\nplain old words')
    Path("odd.txt").write_text("# Odd\n" + Path("odd.txt").read_text())
    for name in "a.txt", "a.html":
        run(f"sheet --random-table odd.txt --seed s -o {name}")
    assert ': <script>alert("x")</script> & co\n' in Path("a.txt").read_text("utf-8")
    assert Path("a.html").read_text("utf-8").count("<script>") == 1
    assert "d{" not in Path("a.txt").read_text("utf-8") + Path("a.html").read_text("utf-8")


def test_odds_shows_each_entry_and_its_chance(run):
    lines = run("odds --random-table", TABLES / "reaction.md").stdout.splitlines()
    assert lines[0] == "Reaction: 5 entries on 2d6, from 'Hostile' to 'Helpful'."
    assert lines[4].split() == ["44.4%", "16", "in", "36", "Wary"]
    assert len(lines) == 7


def test_a_game_file_takes_a_table_and_a_table_is_no_game_file(run, refused):
    table = Path("road.txt").read_text("utf-8")
    Path("g.toml").write_text(
        f'players = ["d20", {{ label = "Way", table = """{table}""" }}]', "utf-8"
    )
    run(f"sheet --game g.toml {OFFLINE} -o a.pdf")
    _, sheet = load_sheets("a.pdf")
    assert sheet.label == "Way"
    assert sheet.dice.entries.ways == (15, 45, 35, 5)
    assert "(--random-table)" in refused("sheet --game road.txt")


def test_ordinary_or_quoted_faces_get_none(run):
    assert run("odds", 'd{"yes x3",box 3,2S,a:2,b:3,1-up}', "d{1:2,1:3,2}").stderr == ""


@pytest.mark.slow
def test_tables_that_do_not_fit_beside_a_game_leave_its_page_as_it_is(run):
    run(f"sheet --game dnd {OFFLINE} -o alone.pdf")
    run(f"sheet --game dnd {ROAD} -o a.pdf --random-table", TABLES / "reaction.md")
    usual = [sheet.length for sheet in load_sheets("alone.pdf")]
    assert [sheet.length for sheet in load_sheets("a.pdf")][:7] == usual
    assert len(reader.pages("a.pdf")[0].bands) == 7
    assert len(reader.pages("a.pdf")[1].tables) == 2


@pytest.mark.parametrize("second", ["--gm Sam", "--player Sam", "--gm sam"])
def test_a_name_that_is_given_twice_is_refused(refused, second):
    assert "'Sam' is named more than once" in refused(f"pack --player Sam {second} --seed s")


@pytest.mark.parametrize("names", ["Ann, Bo, Cy", "Ann, Bo and Cy", "Ann; Bo; Cy"])
def test_a_list_is_not_taken_for_one_name(refused, names):
    assert "Try: --player Ann --player Bo --player Cy" in refused("pack --seed s --player", names)


@pytest.mark.parametrize(("typed", "name"), [("Smith, Jo",) * 2, ('"Li, Jr, MD"', "Li, Jr, MD")])
def test_a_name_may_have_commas(run, typed, name):
    run("pack --rolls 5 --source secrets -o table --player", typed)
    assert [sheet.holder for sheet in load_sheets("table")] == [name]


@pytest.mark.parametrize("command", ["sheet -o out.pdf", "pack --player Ann -o out"])
def test_dice_that_the_page_has_already_get_a_word_and_a_way_to_more(run, command):
    words = f"{command} --game dnd --source secrets --force --also"
    assert "The page has d6 already. For more of it" in run(words, "d6").stdout
    assert "already" not in run(words, "d6 [Extra]").stdout
    labels = [sheet.label for sheet in load_sheets(command.split()[-1]) if sheet.dice.name == "d6"]
    assert labels == ["", "Extra"]
