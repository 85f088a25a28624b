"""A pack that is made from its print-all.pdf goes on as the pack itself would."""

import shutil
from pathlib import Path

import pytest

from mod7sheets import load_sheets

from packing import OFFLINE, newest, rolls_by_name

DATA = Path(__file__).parents[2] / "data"
EVERYTHING = {"Ann": ["major", "d6", "d20"], "Cy": ["minor", "d6", "d20", "The Road"]}


@pytest.fixture(autouse=True)
def table(sandbox, run):
    Path("road.txt").write_text("The Road\n1-2 wolves\n3-4 rain")
    run(f"pack --game mod7 --player Ann --gm Cy {OFFLINE} -o table")
    for words in "--random-table road.txt", "--also d20", "--player Ann --dice d4":
        run(f"add table {words} {OFFLINE}")


def pack_from(run, pdf):
    run("reprint -o opened.zip", pdf)
    shutil.unpack_archive("opened.zip", "opened")
    return "opened"


def test_new_rolls_have_what_was_added_for_good_and_no_top_up(run):
    run(f"regenerate table/print-all.pdf --count 1 {OFFLINE} -o next.pdf")
    assert rolls_by_name(load_sheets("next.pdf")) == EVERYTHING


def test_more_sheets_have_what_was_added_for_good(run):
    pack = pack_from(run, "table/print-all.pdf")
    run(f"add {pack} --player Ann --player Cy {OFFLINE}")
    assert rolls_by_name(newest(pack)) == EVERYTHING


def test_newcomers_get_what_was_added_for_their_role(run):
    pack = pack_from(run, "table/print-all.pdf")
    run(f"add {pack} --player Di --gm Ed {OFFLINE}")
    assert rolls_by_name(newest(pack)) == {"Di": EVERYTHING["Ann"], "Ed": EVERYTHING["Cy"]}


def test_extras_from_the_first_page_stay_through_a_change_of_game(run):
    run(f"regenerate table --count 1 {OFFLINE} -o next")
    pack = pack_from(run, "next/print-all.pdf")
    run(f"add {pack} --player Ann --player Cy --game fate {OFFLINE}")
    assert rolls_by_name(newest(pack)) == {"Ann": ["4dF", "d20"], "Cy": ["4dF", "d20", "The Road"]}


def test_a_roll_that_was_stopped_does_not_come_back(run):
    run("remove table --roll d20")
    run(f"regenerate table/print-all.pdf --count 1 {OFFLINE} -o next.pdf")
    assert "d20" not in [sheet.dice.name for sheet in load_sheets("next.pdf")]


def test_a_pdf_of_format_5_keeps_all_that_was_added(run):
    run(f"regenerate --count 1 {OFFLINE} -o next.pdf", DATA / "format-5/print-all.pdf")
    rolls = rolls_by_name(load_sheets("next.pdf"))
    assert rolls["Cy"][-2:] == ["d30", "The Road"]
    assert rolls["Ann"][-2:] == ["d30", "d3"]


def test_a_manifest_of_format_5_tells_its_top_ups_to_the_next_print_all(run):
    run("reprint -o old", DATA / "format-5/manifest.json")
    run(f"regenerate old/print-all.pdf --count 1 {OFFLINE} -o next.pdf")
    assert rolls_by_name(load_sheets("next.pdf"))["Ann"][-2:] == ["d100", "d30"]
