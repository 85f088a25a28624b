import json
import random
from pathlib import Path

import pytest

from mod7sheets import Source, add_to_pack, load_sheets

import reader
from packing import OFFLINE, dice_of, newest, rolls_by_name, roster

MOD7 = {False: ["major", "d6"], True: ["minor", "d6"]}


@pytest.fixture
def table(run):
    Path("road.txt").write_text("The Road\n1-2 wolves\n3-4 rain")
    run(f"pack --game mod7 --player Ann --player Bo --gm Cy {OFFLINE} -o table")


def add(run, words):
    run(f"add table {words} {OFFLINE}")
    return rolls_by_name(newest("table"))


def regenerated(run, words=""):
    run(f"regenerate table {words} {OFFLINE} -o next --force")
    return load_sheets("next")


def test_a_new_table_is_one_page_for_the_game_master_and_joins_their_usual(run, table):
    assert add(run, "--random-table road.txt") == {"Cy": ["The Road"]}
    assert len(reader.document("table/print-new-1.pdf").pages) == 1
    for words in "", "--count 1":
        assert rolls_by_name(regenerated(run, words))["Cy"] == ["minor", "d6", "The Road"]
    assert add(run, "--player Cy --player Bo --gm Di") == {
        "Cy": ["minor", "d6", "The Road"],
        "Bo": ["major", "d6"],
        "Di": ["minor", "d6", "The Road"],
    }


@pytest.mark.parametrize(("names", "who"), [("Ann Cy", ["Cy"]), ("Ann Bo", ["Ann", "Bo"])])
def test_a_table_goes_to_the_others_only_if_no_game_master_is_named(table, names, who):
    new = add_to_pack(
        "table", players=names.split(), random_table="road.txt", source=Source("secrets")
    )
    assert rolls_by_name(new) == {name: ["The Road"] for name in who}


def test_more_dice_with_no_names_are_for_everyone_and_stay_through_a_change_of_game(run, table):
    assert add(run, "--also d8") == {name: ["d8"] for name in ("Ann", "Bo", "Cy")}
    assert add(run, "--player Ann --game fate") == {"Ann": ["4dF", "d8"]}


def test_a_player_changes_to_large_print_and_stays_there(run, table):
    add(run, "--player Ann --template large-print --lang de")
    add(run, "--player Ann")
    for sheets in newest("table"), regenerated(run), regenerated(run, "--count 1"):
        styles = {(s.style.template.name, s.style.lang.code) for s in sheets if s.holder == "Ann"}
        assert styles == {("large-print", "de")}
    add(run, "--player Di")
    assert newest("table")[0].style.template.name == "standard"


def test_a_game_holds_from_now_on_and_a_count_or_dice_this_once(run, table):
    assert add(run, "--player Ann --game gurps --count 2") == {"Ann": ["3d6", "d6"] * 2}
    assert add(run, "--player Ann --dice d4") == {"Ann": ["d4"]}
    assert add(run, "--player Ann") == {"Ann": ["3d6", "d6"]}


def test_a_newcomer_with_other_dice_has_the_tables_as_their_usual(run, table):
    assert add(run, "--player Di --dice d8") == {"Di": ["d8"]}
    assert add(run, "--player Di") == {"Di": ["major", "d6"]}


def test_a_newcomer_is_asked_for_a_game_only_while_there_are_several(run, refused, table):
    add(run, "--player Ann --game fate")
    ways_out = refused(f"add table --player Di {OFFLINE}").splitlines()[1:]
    assert ways_out == ['  Try: --game "<fate or mod7>"']
    add(run, "--player Bo --player Cy --game fate")
    assert add(run, "--player Di") == {"Di": ["4dF"]}


def test_a_game_master_who_comes_back_as_a_player_is_not_sent_the_old_page(run, table):
    add(run, "--random-table road.txt")
    run("remove table Cy")
    add(run, "--player Cy")
    run("reprint table --only Cy -o cy.pdf")
    assert dice_of(load_sheets("cy.pdf")) == ["major", "d6"]
    assert b"wolves" not in reader.everything("cy.pdf")


def test_a_change_needs_a_name(refused, table):
    assert "Say who" in refused(f"add table --template dense {OFFLINE}")


def test_the_manifest_has_its_people(run):
    run(f"pack {roster('Name,Table,Role / Ann,1, / Cy,1,GM')} --game fate {OFFLINE} -o fair")
    run("remove fair Ann")
    assert json.loads(Path("fair/manifest.json").read_bytes())["people"] == [
        {"usual": 0, "name": "Ann", "group": "Table 1", "left": True},
        {"usual": 1, "name": "Cy", "group": "Table 1", "gm": True},
    ]


@pytest.mark.slow
@pytest.mark.parametrize("life", range(4))
def test_a_random_life_gives_everyone_what_a_small_model_says(run, life):
    choose = random.Random(life)
    games = {"mod7": MOD7, "fate": dict.fromkeys(MOD7, ("4dF",))}
    seed = f"--seed six-words-that-have-nothing-in-common-{life}"
    run(f"pack {roster('Name,Table / Sam,1 / Sam,2')} --game mod7 --rolls 40 {seed} -o table")
    model = {("Sam", group): ("mod7", False, "standard", []) for group in ("Table 1", "Table 2")}
    had = {person: [s for s in load_sheets("table") if s.person == person] for person in model}
    dealt = [sheet.rolls for sheet in load_sheets("table")]

    def check(sheets, due):
        assert [(s.person, s.dice.name, s.gm, s.style.template.name) for s in sheets] == due
        dealt.extend(sheet.rolls for sheet in sheets)
        assert len(set(dealt)) == len(dealt)

    def usual(person, only=None):
        game, is_gm, layout, extras = model[person]
        return [(person, d, is_gm, layout) for d in only or [*games[game][is_gm], *extras]]

    for step in range(25):
        person = choose.choice(["Sam", "Ann"]), choose.choice(["Table 1", "Table 2"])
        who = ", ".join(person)
        job = choose.choice(["more", "game", "gm", "layout", "also", "once", "leave", "new"])
        if person in model and job == "leave" and len(model) > 1:
            run("remove table", who)
            del model[person], had[person]
            continue
        if job == "new":
            run(f"regenerate table --count 1 {seed}-{step} -o next --force")
            sheets = load_sheets("next")
            for one in model:
                check([sheet for sheet in sheets if sheet.person == one], usual(one))
            assert {sheet.person for sheet in sheets} == set(model)
            continue
        is_new = person not in model
        game, is_gm, layout, extras = model.get(person, ("", False, "standard", []))
        words, only = "", None
        if is_new or job == "game":
            game = choose.choice(sorted(games))
            words = f"--game {game}"
        elif job == "layout":
            layout = choose.choice(["standard", "dense", "pocket"])
            words = f"--template {layout}"
        elif job == "also":
            only = [f"d{step + 12}"]
            words, extras = f"--also {only[0]}", extras + only
        elif job == "once":
            words, only = "--dice d10", ["d10"]
        model[person] = game, is_gm or job == "gm", layout, extras
        run(f"add table {words} {seed} {'--gm' if job == 'gm' else '--player'}", who)
        check(newest("table"), usual(person, only))
        had[person] = had.get(person, []) + newest("table")
        run("reprint table -o again.pdf --force --only", who)
        assert sorted(s.id for s in load_sheets("again.pdf")) == sorted(s.id for s in had[person])


def test_the_summary_says_that_someone_who_leaves_strips_sees_their_next_roll(run):
    run(f"pack --template strips --player Ann --player Bo {OFFLINE} -o table")
    said = run(f"add table --player Ann --template large-print {OFFLINE}").stdout
    assert "so Ann can now see it coming." in said
