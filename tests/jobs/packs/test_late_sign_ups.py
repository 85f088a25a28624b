from pathlib import Path

import pytest

from mod7sheets import InputError, Source, add_to_pack, load_sheets

from packing import OFFLINE, holdings, names, newest, people, roster


def test_a_changed_list_is_pointed_out_and_a_move_brings_the_new_tables_game(run):
    header = "Name,Table,Game\n"
    Path("a.csv").write_text(f"{header}Ann,1,Fate\nBo,1,Fate\nCy,2,GURPS\nDi,2,GURPS\n")
    Path("b.csv").write_text(f"{header}Ann,2,\nCy,2,Shadowrun\nDi,2,GURPS\nEd,2,\n")
    run(f"pack a.csv --group-by Table {OFFLINE} -o fair")
    said = run(f"add fair b.csv --group-by Table --new-only {OFFLINE}")
    assert (
        "Ann (Table 1) is now listed at Table 2, Cy (Table 2) is now listed for Sh" in said.stdout
    )
    assert "not on this list: Bo (Table 1)." in said.stdout
    assert "New to the pack: Ed (Table 2, GURPS)." in said.stdout
    assert "1 page" in said.stdout

    Path("c.csv").write_text("Name,Table\nAnn,2\n")
    assert "New to the pack: Ann" in run(f"add fair c.csv --everyone {OFFLINE}").stdout
    assert [dice for _, dice, _ in holdings("fair/print-new-2.pdf")] == ["3d6", "d6"]
    assert "for Ann (Table 2)" in run("verify fair/print-new-2.pdf --manifest fair").stdout


def test_a_new_role_on_a_list_is_pointed_out_and_a_typed_name_is_the_same_person(run):
    Path("a.csv").write_text("Name,Table,Role\nTom,1,\nGus,1,GM\n")
    Path("b.csv").write_text("Name,Table,Role\nTom,1,GM\nGus,1,Player\n")
    run(f"pack a.csv --game mod7 --group-by Table {OFFLINE} -o fair")
    said = run(f"add fair b.csv --group-by Table --new-only --player Tom {OFFLINE}")
    assert "Gus (Table 1) is now listed as a player" in said.stdout
    assert "now listed as a game master" in said.stdout
    assert "Nobody is new" in said.stdout


def test_a_namesake_with_no_table_does_not_make_someone_new_again(run):
    Path("list.csv").write_text("Name,Table\nSam,1\nSam,\n")
    run(f"pack list.csv --group-by Table --rolls 5 {OFFLINE} -o fair")
    assert "Nobody is new" in run(f"add fair list.csv --group-by Table --new-only {OFFLINE}").stdout
    assert len(load_sheets("fair")) == 2


@pytest.fixture
def late(run):
    """Add a late list to a pack of four, and give all that is said."""
    run(f"pack {roster('Name,Table / Ann,1 / Bo,1 / Cy,2 / Di,2')} --rolls 5 {OFFLINE} -o fair")
    return lambda rows: run(f"add fair {roster(rows)} --new-only {OFFLINE}").output


@pytest.mark.parametrize("table", [1, 5])
def test_someone_who_left_stays_out_at_any_table(run, late, table):
    run("remove fair Bo")
    said = late(f"Name,Table / Bo,{table} / Ed,1")
    assert f"who have left: Bo (Table {table})." in said
    assert "already has" not in said
    assert people("fair/print-new-1.pdf") == ["Ed, Table 1"]


@pytest.mark.parametrize("has_left", [False, True])
def test_a_name_that_is_listed_at_its_old_table_too_is_a_new_person(run, late, has_left):
    if has_left:
        run("remove fair Bo")
    late("Name,Table / Bo,1 / Bo,2")
    assert people("fair/print-new-1.pdf") == ["Bo, Table 2"]


def test_a_list_with_no_roles_or_games_changes_nobodys(run):
    run(f"pack --game fate --player Ann --gm Cy {OFFLINE} -o fair")
    assert run(f"add fair {roster('Name / Ann / Cy')} --new-only {OFFLINE}").stderr == ""


def test_sheets_with_no_name_are_nobody_who_is_absent(run):
    run(f"pack --dice d6 --rolls 5 {OFFLINE} -o fair")
    run(f"add fair --player Ann {OFFLINE}")
    assert "not on this" not in run(f"add fair --player Ann --new-only {OFFLINE}").stdout


def test_an_unchanged_list_with_roles_and_games_gets_no_warning(run):
    rows = roster("Name,Game,Role / Ann,Fate, / Cy,Fate,GM")
    run(f"pack {rows} {OFFLINE} -o fair")
    assert run(f"add fair {rows} --new-only {OFFLINE}").stderr == ""


def test_a_name_with_no_number_under_a_numbered_list_is_the_only_new_one(run):
    run(f"pack {roster('1. Ann Lee / 2. Bo Ray')} --rolls 5 {OFFLINE} -o table")
    run(f"add table {roster('1. Ann Lee / 2. Bo Ray / Cy Fox')} --new-only {OFFLINE}")
    assert [sheet.holder for sheet in newest("table")] == ["Cy Fox"]


def test_a_name_that_was_stored_with_its_number_is_not_new(run):
    run(f"pack --rolls 5 {OFFLINE} -o table --player", "1. Ann Lee")
    assert "Nobody is new" in run(f"add table {roster('1. Ann Lee')} --new-only {OFFLINE}").stdout


def test_those_who_are_not_on_the_list_are_named(late):
    assert "not on this list: Cy (Table 2), Di (Table 2)." in late("Name,Table / Ann,1 / Bo,1")
    said = late("Name,Table / Ann,1 / Bo,1 / Cy,2 / Di,2")
    assert "Skipped 4 names" in said
    assert "not on this list" not in said
    assert "Warning" not in said


def test_all_who_are_no_longer_coming_are_named(run):
    run(f"pack {roster('Name / Ann / Bo / Cy')} --rolls 5 {OFFLINE} -o fair")
    again = roster("Name,Status / Ann,paid / Bo,cancelled / Cy,cancelled")
    assert "for you to remove: Bo, Cy" in run(f"add fair {again} --new-only {OFFLINE}").stdout


def test_a_newcomer_cannot_hide_behind_a_namesake_who_has_moved(run, refused):
    run(f"pack {roster('Name,Table / Sam,1')} --rolls 5 {OFFLINE} -o fair")
    again = f"add fair {roster('Name,Table / Sam,2 / Sam,3')} --new-only {OFFLINE}"
    assert "Sam (Table 2), Sam (Table 3)" in refused(again)
    run(f"add fair {OFFLINE} --player", "Sam, Table 3")
    assert "is now listed at Table 2" in run(again).stdout


def test_a_namesake_of_someone_who_has_cancelled_is_new(run):
    run(f"pack {roster('Name,Table / Sam,1')} --rolls 5 {OFFLINE} -o fair")
    again = roster("Name,Table,Status / Sam,1,cancelled / Sam,3,paid")
    said = run(f"add fair {again} --new-only {OFFLINE}").stdout
    assert "New to the pack: Sam (Table 3)" in said
    assert "to remove: Sam (Table 1)" in said


@pytest.fixture
def longer_list(run):
    """A pack of Ann and Bo, and the arguments for a list that has Di too."""
    run(f"pack {roster('Name / Ann / Bo')} --rolls 5 {OFFLINE} -o fair")
    return roster("Name / Ann / Bo / Di")


@pytest.mark.parametrize(
    ("words", "dealt"),
    [
        ("", ["Di"]),
        ("--player Ann", ["Di", "Ann"]),
        ("--player Di", ["Di"]),
        ("--new-only --player Ann", ["Di"]),
        ("--everyone", ["Ann", "Bo", "Di"]),
    ],
)
def test_only_the_new_people_on_a_list_get_sheets_unless_told(run, longer_list, words, dealt):
    run(f"add fair {longer_list} {words} {OFFLINE}")
    assert [sheet.holder for sheet in newest("fair")] == dealt


@pytest.mark.parametrize(("new_only", "dealt"), [(None, ["Di"]), (False, ["Ann", "Bo", "Di"])])
def test_python_deals_to_the_new_people_unless_told(longer_list, new_only, dealt):
    add_to_pack("fair", roster=longer_list, new_only=new_only, source=Source("secrets"))
    assert names("fair/print-new-1.pdf") == dealt


@pytest.mark.parametrize(
    "change",
    [
        *("--also d8", "--random-table road.txt", "--game fate", "--template dense"),
        *("--lang de", "--dice d4", "--count 2"),
    ],
)
def test_a_change_beside_a_list_must_say_whom_it_is_for(refused, longer_list, change):
    Path("road.txt").write_text("1-2 wolves\n3-4 rain")
    assert "(--new-only or --everyone)" in refused(f"add fair {longer_list} {change} {OFFLINE}")


def test_in_python_a_change_beside_a_list_must_say_whom_it_is_for(longer_list):
    with pytest.raises(InputError) as refusal:
        add_to_pack("fair", roster=longer_list, also="d8", source=Source("secrets"))
    assert refusal.value.field == "new_only"


def test_new_only_and_everyone_are_refused_together(refused, longer_list):
    assert "opposites" in refused(f"add fair {longer_list} --new-only --everyone {OFFLINE}")


def test_a_new_layout_on_the_list_is_pointed_out(run, longer_list):
    said = run(f"add fair {roster('Name,Template / Ann,large-print')} {OFFLINE}").stdout
    assert "Ann is now listed for the layout large-print" in said
