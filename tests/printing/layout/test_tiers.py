import html
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mod7sheets import (
    Source,
    deal_sheets,
    load_sheets,
    read_random_tables,
    save_sheets,
    verify_file,
)

import reader
from packing import OFFLINE

MARCHES = "--random-table marches.md"
TITLES = [
    "Weather",
    "Encounters",
    "Reaction",
    "Landmarks",
    "Name",
    "Trait",
    "Quirk",
    "Finds",
    "Treasure",
    "Night",
]


@pytest.fixture(autouse=True)
def marches():
    shutil.copy(Path(__file__).parents[2] / "data/tables/marches.md", ".")


def printed(page):
    return {
        title: [" ".join(word.text for word in line) for line in lines]
        for title, lines in page.tables.items()
    }


def stored(path):
    return {sheet.label: list(sheet.faces) for sheet in load_sheets(path) if sheet.label in TITLES}


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_file_of_notes_is_one_page_with_its_tables_in_order(run, paper):
    run(f"sheet {MARCHES} --paper {paper} {OFFLINE} -o a.pdf")
    (page,) = reader.pages("a.pdf")
    assert page.text.startswith("The Salt Marches")
    assert page.faults() == []
    assert list(page.tables) == TITLES
    assert printed(page) == stored("a.pdf")
    assert all(
        len(lines) >= 15 and max(w.size for w in lines[0]) >= 9 for lines in page.tables.values()
    )


def test_the_game_masters_tables_follow_the_dice_with_no_tally_and_no_rule(run):
    run(f"pack --game osr --player Ann --gm Cy {MARCHES} {OFFLINE} -o table")
    (dice, tables), (players,) = reader.pages("table/Cy.pdf"), reader.pages("table/Ann.pdf")
    assert printed(tables) == stored("table")
    assert "Weather" not in players.text
    rule = load_sheets("table")[0].style.game.instruction
    assert rule in dice.prose
    assert rule[:20] not in tables.prose
    assert dice.footer("d20")
    assert tables.footer("Weather") is None


def test_dice_in_entries_are_seeded_reprinted_and_shown_on_every_medium(run):
    for name in "a.pdf", "a.txt", "a.html":
        run(f"sheet {MARCHES} --seed s -o {name}")
    run("reprint a.pdf --paper letter -o b.pdf")
    assert printed(reader.pages("b.pdf")[0]) == stored("a.pdf")
    assert verify_file("b.pdf", seed="s", manifest="a.pdf").differences == ()
    rolled = [face for face in stored("a.pdf")["Treasure"] if "=" in face]
    assert len(rolled) > 3
    for name in "a.txt", "a.html":
        text = html.unescape(Path(name).read_text("utf-8"))
        assert all(face in text for face in rolled)


def test_more_tables_take_the_fewest_pages_and_a_long_entry_wraps(run):
    long = " ".join(["the quiet pedlar offers dubious syrup"] * 2)
    rows = "".join(f"| {n} | {n}: {long} | {long} |\n" for n in (1, 2))
    with Path("marches.md").open("a") as file:
        file.write(f"\n## Pedlars\n\n| d2 | Look | Wares |\n|---|---|---|\n{rows}")
    run(f"sheet {MARCHES} {OFFLINE} -o a.pdf")
    first, second = reader.pages("a.pdf")
    assert list(first.tables) == TITLES
    assert first.faults() == second.faults() == []
    assert second.text.count("syrup") == 4 * load_sheets("a.pdf")[-1].length >= 60


@pytest.mark.slow
@pytest.mark.parametrize(
    "options", ["--blind", *(f"--template {one}" for one in ("strips", "booklet", "large-print"))]
)
def test_every_result_is_printed_in_the_other_layouts(run, options):
    Path("two.md").write_text("# Sky\n- Rain\n- 2d6 crows\n\n# Road\n- Mud\n- Dust")
    run(f"sheet --random-table two.md {options} {OFFLINE} -o a.pdf")
    words = reader.text("a.pdf").split()
    results = [s.dice.face(n) for s in load_sheets("a.pdf") for n in s.numbers]
    for word in "Rain", "crows", "Mud":
        assert words.count(word) == " ".join(results).split().count(word) > 0


def test_one_long_entry_wraps_and_leaves_its_table_narrow(run):
    long = "A cart with a broken wheel, whose driver lies drunk in the ditch and sings of a bell"
    others = "".join(f"# {title}\n- Rain\n- Sun\n\n" for title in ("Sky", "Sea", "Wind"))
    Path("road.md").write_text(f"# Road\n- Mud\n- Dust\n- Crows\n- A toll\n- {long}\n\n{others}")
    run("sheet --random-table road.md --seed s -o a.pdf")
    (page,) = reader.pages("a.pdf")
    road = page.paths("frame")[0]
    assert road.right - road.left < 0.7 * 522
    assert " ".join(printed(page)["Road"]) == " ".join(load_sheets("a.pdf")[0].faces)
    assert page.faults() == []


def test_a_column_that_happens_to_have_only_long_entries_still_fits(run):
    Path("road.txt").write_text(f"1-9 Mud\n10 {'A very long way round. ' * 4}")
    (sheet,) = deal_sheets(read_random_tables("road.txt"), Source("secrets"))
    (page,) = reader.pages(save_sheets(replace(sheet, rolls=[1] * sheet.length), "a.pdf"))
    assert page.text.split().count("round.") == 4 * sheet.length
    assert page.faults() == []


def test_tables_on_several_pages_all_get_the_same_number_of_results(run):
    entries = "- A lost pedlar with a mule\n- Fog\n\n"
    Path("many.md").write_text(
        "".join(f"# Place {letter}\n{entries}" for letter in "ABCDEFGHIJKLMNOP")
    )
    run(f"sheet --random-table many.md {OFFLINE} -o a.pdf")
    assert len(reader.pages("a.pdf")) == 2
    assert len({sheet.length for sheet in load_sheets("a.pdf")}) == 1
