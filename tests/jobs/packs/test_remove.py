from pathlib import Path

import pytest

from mod7sheets import load_sheets, remove_from_pack, verify_file

import reader
from packing import OFFLINE, holdings, names, newest, rolls_by_name

SEED = "--seed six-words-that-have-nothing-in-common"


def test_someone_who_left_drops_out_but_still_verifies_and_never_gets_the_same_rolls(run):
    run(f"pack --game mod7 --player Ann --player Bo --gm Cy {SEED} -o table")
    old = Path("table/Bo.pdf").read_bytes()
    assert "Bo" in run("remove table bo").stdout
    run("reprint table --template dense -o dense")
    run(f"regenerate table {OFFLINE} -o next")
    for path in "table/print-all.pdf", "dense", "next":
        assert names(path) == ["Ann", "Cy"]
    assert Path("table/Bo.pdf").read_bytes() == old
    assert "Bo" in names("table")
    assert len(load_sheets("table", with_left=False)) == 4
    for pack in "table", "dense":
        assert verify_file(pack)
        assert verify_file("table/Bo.pdf", manifest=pack)
        assert "New to the pack: Bo" in run(f"add {pack} --player Bo {SEED}").stdout
        assert holdings(f"{pack}/print-new-1.pdf") == [("Bo", "major", 2), ("Bo", "d6", 2)]
    assert len(reader.document("table/print-all.pdf").pages) == 3


@pytest.mark.parametrize("pack", ["solo", "solo.zip"])
def test_the_only_name_in_a_pack_can_be_corrected(run, refused, pack):
    run(f"pack --game fate --player Anne {OFFLINE} -o {pack}")
    run(f"remove {pack} Anne")
    assert verify_file(pack)
    assert "Everyone has left" in refused(f"regenerate {pack}")
    assert run(f"add {pack} --player Ann {OFFLINE}").stderr == ""
    run(f"reprint {pack} -o now.pdf")
    assert holdings("now.pdf") == [("Ann", "4dF", 1)]
    assert verify_file(pack)


def test_remove_refuses_a_name_that_is_unknown_gone_or_shared(run, refused):
    Path("list.csv").write_text("Name,Table\nSam,1\nSam,2\nAnn,2\nBo,2\n")
    run(f"pack list.csv --group-by Table --rolls 5 {OFFLINE} -o fair")
    run("remove fair Bo")
    assert "it has Sam (Table 1), Sam (Table 2), Ann" in refused("remove fair Ann Anne")
    assert "has left already" in refused("remove fair Bo")
    assert 'Try: "<Sam, Table 1 or Sam, Table 2>"' in refused("remove fair Sam")
    run("remove fair", "Sam, Table 1")
    assert [sheet.group for sheet in load_sheets("fair/print-all.pdf")] == ["Table 2"] * 2


def test_a_name_that_no_font_has_does_not_keep_print_all_from_changing(run):
    run(f"pack --player Ann --player Bo --rolls 5 {OFFLINE} -o table --player", "\U00016fe4")
    assert "No font here" in run("remove table Bo").stderr
    run(f"add table --player Di {OFFLINE}")
    assert names("table/print-all.pdf") == ["Ann", "\U00016fe4", "Di"]


def test_with_nobody_left_there_is_nothing_to_print(run):
    run(f"pack --player Ann --rolls 5 {OFFLINE} -o table")
    run("remove table Ann")
    assert not Path("table/print-all.pdf").exists()


@pytest.fixture
def with_extras(run):
    """A pack in which Ann and Cy get a d8 too, and Cy gets a random table."""
    Path("road.txt").write_text("The Road\n1-2 wolves\n3-4 rain")
    run(f"pack --game fate --player Ann --gm Cy --random-table road.txt {OFFLINE} -o table")
    run(f"add table {OFFLINE} --also", "d8 [Sword]")


@pytest.mark.parametrize("count", ["", "--count 1"])
def test_a_table_that_is_stopped_is_in_no_new_rolls(run, with_extras, count):
    run("remove table --roll", "the road")
    run(f"regenerate table {count} {OFFLINE} -o next")
    assert rolls_by_name(load_sheets("next")) == {"Ann": ["4dF", "d8"], "Cy": ["4dF", "d8"]}


@pytest.mark.parametrize("typed", ["Sword", "d8", "1D8 [Sword]"])
def test_extra_dice_that_are_stopped_go_to_no_member_and_no_newcomer(run, with_extras, typed):
    run("remove table --roll", typed)
    run(f"add table --player Ann --player Di {OFFLINE}")
    assert rolls_by_name(newest("table")) == {"Ann": ["4dF"], "Di": ["4dF"]}


def test_python_stops_several_rolls_at_once(run, with_extras):
    remove_from_pack("table", roll=["The Road", "d8"])
    run(f"add table --player Cy --gm Di {OFFLINE}")
    assert rolls_by_name(newest("table")) == {"Cy": ["4dF"], "Di": ["4dF"]}


def test_the_pages_of_a_stopped_roll_still_verify(run, with_extras):
    run("remove table --roll d8")
    assert verify_file("table/Ann-2.pdf", manifest="table")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("Ann --roll d8", "either names or rolls"),
        ("--roll 4dF", "it has 'Sword', 'The Road'"),
        ("--roll Weather", "no random table or extra dice called 'Weather'"),
    ],
)
def test_a_roll_that_cannot_be_stopped_is_refused(refused, with_extras, words, cause):
    assert cause in refused(f"remove table {words}")


def test_a_page_of_tables_goes_with_its_last_table(run):
    Path("road.txt").write_text("The Road\n1-2 wolves\n3-4 rain")
    run(f"pack --player Ann --player Bo --random-table road.txt {OFFLINE} -o table")
    run("remove table --roll", "The Road")
    assert rolls_by_name(load_sheets("table/print-all.pdf")) == {"Ann": ["major"], "Bo": ["major"]}
