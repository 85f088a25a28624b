from pathlib import Path

import pytest

from mod7sheets import load_sheets

from packing import OFFLINE, add_player, make_pack, newest, people, roster


def test_a_walk_in_can_name_a_table_and_a_namesake_with_none_is_new(run, refused):
    Path("a.csv").write_text("Name,Table,Game\nSam,1,Fate\nBo,2,Pathfinder 2e\nCy,2,\n")
    assert run(f"pack a.csv --group-by Table {OFFLINE} -o fair").stderr == ""
    run(f"add fair {OFFLINE} --player", "Di, table 2")
    for name in "Cy", "Di":
        sheet = load_sheets(f"fair/{name}.pdf")[0]
        assert sheet.holder == name
        assert sheet.group == "Table 2"
        assert sheet.style.game.title == "Pathfinder"
    Path("b.csv").write_text("Name,Table\nSam,1\nSam,\n")
    assert (
        "1 page for Sam"
        in run(f"add fair b.csv --group-by Table --new-only --game fate {OFFLINE}").stdout
    )
    run("remove fair Sam")
    assert "has left already" in refused("remove fair Sam")


def test_a_name_that_could_be_either_of_two_players_is_refused(refused):
    make_pack(("Ann", "d20"), ("ann", "d20"))
    assert add_player("ann") == [("ann", "d20", 2)]
    assert "'ANN' could be Ann, ann" in refused(f"add table --player ANN {OFFLINE}")


def test_a_name_that_fits_nobody_is_a_newcomer_and_the_summary_says_so(run):
    make_pack(("Ann", "d20"))
    said = run(f"add table --player Anne --player Ann {OFFLINE}")
    assert "New to the pack: Anne." in said.stdout
    assert said.stderr == ""


@pytest.fixture
def fair(run):
    rows = "Name,Table,Game / Sam,1,Fate / O'Neil,1,Fate / Sam,2,Fate / Ida,3,Fate"
    run(f"pack {roster(rows)} {OFFLINE} -o fair")


def added(run, *arguments):
    """Who got the new sheets, and the warnings."""
    warnings = run(f"add fair {OFFLINE}", *arguments).stderr
    return [str(sheet.person) for sheet in newest("fair")][-1], warnings


@pytest.mark.parametrize(
    "arguments",
    [["Sam, Table 1"], ["sam (table 1)"], ["Sam,Table 1"], ["SAM", "--group", "table 1"]],
)
def test_a_name_and_a_table_are_one_person_however_they_are_typed(run, fair, arguments):
    assert added(run, "--player", *arguments) == ("Sam, Table 1", "")


def test_a_shared_name_alone_is_refused_and_lists_them(refused, fair):
    ways_out = refused(f"add fair --player Sam {OFFLINE}").splitlines()[1:]
    assert ways_out == ['  Try: --player "<Sam, Table 1 or Sam, Table 2>"']


def test_a_curly_apostrophe_makes_no_new_person(run, fair):
    assert added(run, "--player", "O’Neil") == ("O'Neil, Table 1", "")


def test_someone_who_left_returns_to_their_own_table(run, fair):
    run("remove fair Ida")
    assert added(run, "--player", "ida") == ("Ida, Table 3", "")
    assert [(s.style.game.title, s.number) for s in newest("fair")] == [("Fate", 2)]


def test_someone_who_is_there_comes_before_a_namesake_who_left(run, fair):
    run("remove fair", "Sam, Table 2")
    assert added(run, "--player", "Sam") == ("Sam, Table 1", "")
    assert added(run, "--player", "Sam, Table 2") == ("Sam, Table 2", "")


@pytest.mark.parametrize(
    ("typed", "person"),
    [
        ("Uma, Table 9", ("Uma", "Table 9")),
        ("Uma (9)", ("Uma", "Table 9")),
        ("Smith, Jo, Room 9", ("Smith, Jo", "Room 9")),
        ("Smith, Jo", ("Smith, Jo", "")),
    ],
)
def test_in_a_pack_with_tables_a_name_may_end_in_a_new_one(run, fair, typed, person):
    added(run, "--player", typed)
    assert newest("fair")[0].person == person


def test_in_a_pack_with_no_tables_all_of_it_is_the_name():
    make_pack(("Ann", "d20"))
    assert add_player("Uma, Table 9") == [("Uma, Table 9", "d20", 1)]


def test_a_comma_in_a_name_on_a_list_is_no_cause_for_a_warning(run, fair):
    assert added(run, roster("Smith, Jo", "late.txt")) == ("Smith, Jo", "")


def test_a_number_alone_is_a_table_unless_two_groups_have_it(run, fair):
    assert added(run, "--player", "Uma", "--group", "3") == ("Uma, Table 3", "")
    added(run, "--player", "Al", "--group", "Kids 5 to 8")
    assert added(run, "--player", "Bea", "--group", "8") == ("Bea, Table 8", "")
    added(run, "--player", "Vic", "--group", "Room 3")
    assert added(run, "--player", "Sam", "--group", "2") == ("Sam, Table 2", "")
    assert added(run, "--player", "Wes", "--group", "3") == ("Wes, 3", "")


def test_a_table_with_no_name_is_refused(refused, fair):
    assert "no name" in refused("add fair --group 3")


@pytest.mark.parametrize("typed", ["Uma (Table 3)", "Uma, table 3"])
def test_a_newcomer_can_name_a_table_in_either_form(run, fair, typed):
    assert added(run, "--player", typed) == ("Uma, Table 3", "")


def test_a_table_alone_is_no_name_and_table(run, fair):
    assert added(run, "--player", "(Table 3)")[0] == "(Table 3)"


def test_nothing_is_doubted_where_the_table_is_given_and_known(run, fair):
    assert added(run, "--player", "Smith, Jo", "--group", "Table 3") == ("Smith, Jo, Table 3", "")


def test_a_row_with_no_table_is_the_person_of_that_name_at_any(run, fair):
    assert added(run, roster("Ida", "late.txt"), "--everyone") == ("Ida, Table 3", "")


def test_a_name_at_another_table_is_a_second_person(run, fair):
    assert added(run, "--player", "Ida, Table 1") == ("Ida, Table 1", "")
    assert "Ida, Table 3" in people("fair/print-all.pdf")


def test_a_tables_number_will_do_in_every_command(run, fair):
    assert added(run, "--player", "Sam, 1") == ("Sam, Table 1", "")
    assert added(run, "--player", "Eve (3)") == ("Eve, Table 3", "")
    run("remove fair", "Sam, 2")
    run("reprint fair --only 3 -o three.pdf")
    assert people("three.pdf") == ["Ida, Table 3", "Eve, Table 3"]
    assert "Sam, Table 2" not in people("fair/print-all.pdf")
