import json
import shutil
from pathlib import Path

import pytest

from mod7sheets import Order, Source, add_to_pack, deal_sheets, load_sheets, save_pack

import reader
from packing import OFFLINE, add_player, dice_of, holdings, make_pack, newest, roster


def test_a_top_up_of_one_die_is_a_page_of_it_and_changes_nobodys_usual_page(run):
    run(f"pack --game dnd --player Ann --gm Cy {OFFLINE} -o table")
    usual = [sheet.length for sheet in load_sheets("table/Ann.pdf")]
    run(f"add table --player Ann --dice d6 {OFFLINE}")
    assert [(s.dice.name, s.number, s.length) for s in load_sheets("table/Ann-2.pdf")] == [
        ("d6", 2, 1000)
    ]
    run(f"add table --player Ann {OFFLINE}")
    run(f"regenerate table --count 2 {OFFLINE} -o next")
    assert [sheet.length for sheet in load_sheets("table/Ann-3.pdf")] == usual
    assert [sheet.length for sheet in load_sheets("next/Ann.pdf")] == 2 * usual
    assert len(reader.document("next/print-all.pdf").pages) == 4


@pytest.mark.parametrize("gm", ["", "--gm Cy --gm-dice major"])
def test_players_with_minor_rolls_are_players(run, gm):
    run(f"pack --dice minor --player Ann --player Bo {gm} --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Di {OFFLINE}")
    assert holdings("table/Di.pdf") == [("Di", "minor", 1)]


@pytest.mark.parametrize("pack", ["table", "again", "next"])
def test_a_top_up_is_not_usual_in_the_pack_its_reprint_or_its_new_rolls(run, pack):
    run(f"pack --dice d20 --player Ann --rolls 5 {OFFLINE} -o table")
    for dice in "--dice d6", "--dice 8d6", "":
        run(f"add table --player Ann {dice} {OFFLINE}")
    run("reprint table -o again")
    run(f"regenerate table {OFFLINE} -o next")
    run(f"add {pack} --player Di --player Ann {OFFLINE}")
    assert [(s.holder, s.dice.name) for s in newest(pack)] == [("Di", "d20"), ("Ann", "d20")]
    run(f"regenerate {pack} --count 1 {OFFLINE} -o fresh")
    assert holdings("fresh") == [("Ann", "d20", 1), ("Di", "d20", 1)]


def test_a_newcomer_does_not_get_the_top_ups_of_those_who_joined_late(run):
    run(f"pack --dice d20 --player Ann --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Bo --player Cy {OFFLINE}")
    run(f"add table --player Bo --player Cy --dice d6 {OFFLINE}")
    run(f"add table --player Di {OFFLINE}")
    assert holdings("table/Di.pdf") == [("Di", "d20", 1)]


def test_a_newcomer_gets_what_the_others_began_with_and_not_their_refills():
    make_pack(("Ann", "d20"))
    add_player("Ann")
    assert add_player("Bo") == [("Bo", "d20", 1)]


def test_a_newcomer_gets_as_many_as_the_others_began_with_and_a_member_one(run):
    run(f"pack --dice d20 --dice d6 --count 2 --player Ann --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Ann --player Di {OFFLINE}")
    assert dice_of(newest("table")) == ["d20", "d6", "d20", "d20", "d6", "d6"]


def test_more_sheets_of_one_die_for_one_person_are_not_passed_on(run):
    run(f"pack {roster('Name,Dice,Count / Ann,d20,1 / Ann,d6,3')} --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Di {OFFLINE}")
    assert dice_of(newest("table")) == ["d20", "d6"]


def test_a_stack_with_no_names_gives_a_newcomer_one_sheet_for_their_role(run):
    run(f"pack --dice d20 --gm-dice d8 --count 3 --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Di --gm Ed {OFFLINE}")
    assert dice_of(newest("table")) == ["d20", "d8"]


def test_a_new_game_changes_the_usual_dice(run):
    run(f"pack --game fate --player Ann {OFFLINE} -o table")
    run(f"add table {roster('Name,Game / Ann,GURPS')} --everyone {OFFLINE}")
    run(f"add table --player Ann {OFFLINE}")
    assert dice_of(newest("table")) == ["3d6", "d6"]


def test_someone_keeps_the_layout_that_they_last_asked_for(run):
    run(f"pack --player Ann {OFFLINE} -o table")
    run(f"add table {roster('Name,Template / Ann,large-print')} --everyone {OFFLINE}")
    run(f"add table --player Ann {OFFLINE}")
    assert [(s.style.template.name, s.length) for s in newest("table")] == [("large-print", 300)]


@pytest.mark.parametrize("together", ["", "--together"])
def test_a_length_that_the_maker_chose_is_kept(run, together):
    run(f"pack --dice d20 --dice d6 {together} --rolls 7 --player Ann {OFFLINE} -o table")
    run(f"add table --player Ann {OFFLINE}")
    assert [sheet.length for sheet in newest("table")] == [7, 7]


def test_with_no_stored_roles_minor_rolls_mark_the_game_master(run):
    make_pack(("Cy", "minor"), ("Ann", "major"))
    assert add_player("Di") == [("Di", "major", 1)]
    assert run(f"add table --gm Cy {OFFLINE}").stderr == ""


def test_someone_with_both_rolls_is_not_taken_for_a_game_master(run):
    make_pack(("Cy", "minor"), ("Cy", "major"), ("Ann", "d20"))
    assert "A game master from now on" in run(f"add table --gm Cy {OFFLINE}").stdout


def test_stored_roles_are_never_overruled_by_minor_rolls(run):
    rows = roster("Name,Role,Dice / Ann,,minor / Bo,,d20 / Cy,GM,d8")
    run(f"pack {rows} --gm-dice d8 --rolls 5 {OFFLINE} -o table")
    assert "A game master from now on" in run(f"add table --gm Ann {OFFLINE}").stdout
    assert dice_of(newest("table")) == ["d8"]


def test_a_game_still_fills_one_page_for_a_name_that_needs_more_room(run):
    run(f"pack --game dnd --template large-print --player {'W' * 80} {OFFLINE} -o table")
    usual = run(f"pack --game dnd --template large-print --player Di {OFFLINE} -o alone")
    assert usual.stderr == run(f"add table --player Di {OFFLINE}").stderr == ""
    assert [s.length for s in newest("table")] == [s.length for s in load_sheets("alone")]


def test_uneven_lengths_are_kept_where_dice_have_pages_of_their_own():
    orders = [Order("d20", holder="Ann", rolls=7), Order("d6", holder="Ann", rolls=9)]
    save_pack(deal_sheets(orders, Source("secrets")), "table")
    add_player("Ann")
    assert [sheet.length for sheet in newest("table")] == [7, 9]


def test_other_dice_than_minor_do_not_mark_a_game_master(run):
    make_pack(("Cy", "d20"), ("Ann", "major"))
    assert "A game master from now on" in run(f"add table --gm Cy {OFFLINE}").stdout


DATA = Path(__file__).parents[2] / "data"
# For each frozen pack: whom commit fbc11fc was told to add, and the sheets that it gave them.
ADDITIONS = json.loads((DATA / "format-4/additions.json").read_bytes())


@pytest.mark.slow
@pytest.mark.parametrize("frozen", ADDITIONS)
def test_an_old_pack_gives_the_dice_that_its_last_release_would_give(frozen):
    for number, (role, name, group, due) in enumerate(ADDITIONS[frozen]):
        pack = Path(str(number))
        if frozen.endswith(".zip"):
            shutil.unpack_archive(DATA / frozen, pack)
        elif frozen.endswith(".json"):
            pack.mkdir()
            shutil.copy(DATA / frozen, pack / "manifest.json")
        else:
            shutil.copytree(DATA / frozen, pack)
        new = add_to_pack(pack, **{role: name}, group=group, source=Source("secrets"))
        assert due == [
            f"{s.dice} [{s.label}] {s.kind.name} {s.style.template.name} {s.style.lang.code}"
            for s in new
        ], (role, name, group)


def test_a_game_master_is_not_added_from_a_players_file_without_the_game(run, refused):
    game = DATA / "format-4/secret-game.toml"
    run(f"pack --player Ann --rolls 5 {OFFLINE} -o table --game", game)
    run("reprint table/Ann.pdf -o ann.zip")
    assert "only the players' part" in refused(f"add ann.zip --gm Cy {OFFLINE}")
    run(f"add ann.zip --gm Cy {OFFLINE} --game", game)
    assert [sheet.label for sheet in load_sheets("ann.zip") if sheet.gm] == ["", "Traitor"]
