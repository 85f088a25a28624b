from pathlib import Path

import pytest

from mod7sheets import load_sheets

from packing import OFFLINE, add_player, dice_of, holdings, make_pack, newest, roster


@pytest.mark.parametrize("other", ["Bo,,,", "Cy,,,GM"])
def test_one_persons_large_print_or_language_is_not_passed_on(run, other):
    Path("list.csv").write_text(f"name,template,lang,role\nAnn,large-print,de,\n{other}\n")
    run(f"pack list.csv --game mod7 {OFFLINE} -o table")
    run(f"add table --player Di {OFFLINE}")
    sheets = load_sheets("table/Di.pdf")
    assert sheets[0].style.template.name == "standard"
    assert sheets[0].style.lang.code == "en"
    assert sum(sheet.length for sheet in sheets) == 1000


@pytest.mark.parametrize("game", ["--game mod7", ""])
def test_a_player_can_become_the_game_master(run, game):
    run(f"pack {game} --player Ann --player Bo {OFFLINE} -o table")
    assert "A game master from now on" in run(f"add table --gm Ann {OFFLINE}").stdout
    assert run(f"add table --player Ann {OFFLINE}").stderr == ""
    assert holdings("table/Ann-2.pdf")[0] == ("Ann", "minor", 1)
    assert holdings("table/Ann-3.pdf")[0] == ("Ann", "minor", 2)


@pytest.mark.parametrize(
    ("words", "dice"),
    [
        ("--game mod7", ["minor", "d6"]),
        ("--dice major --dice d8", ["minor", "d8"]),
        ("--dice d20", ["d20"]),
    ],
)
def test_the_first_game_master_gets_the_counterpart_of_the_players_dice(run, words, dice):
    run(f"pack {words} --player Ann {OFFLINE} -o table")
    run(f"add table --gm Cy {OFFLINE}")
    assert [name for _, name, _ in holdings("table/Cy.pdf")] == dice


def test_a_newcomer_gets_the_dice_that_most_players_have():
    make_pack(("Ann", "d4"), ("Bo", "d20"), ("Cy", "d20"), ("Di", "d8"))
    assert add_player("Ed") == [("Ed", "d20", 1)]


def games(sheets):
    return {sheet.holder: sheet.style.game.title for sheet in sheets}


@pytest.mark.parametrize("pack", ["table", "again", "next"])
@pytest.mark.parametrize(
    ("first", "later", "dice"),
    [("--player Ann", "--gm Cy", "d100"), ("--gm Cy", "--player Ann", "d20")],
)
def test_dice_that_were_ordered_for_a_role_that_nobody_had_are_kept(run, pack, first, later, dice):
    run(f"pack --dice d20 {first} --rolls 5 {OFFLINE} -o table --gm-dice", "d100 [Loot]")
    run("reprint table -o again")
    run(f"regenerate table {OFFLINE} -o next")
    run(f"add {pack} {later} {OFFLINE}")
    assert [(s.dice.name, s.label) for s in newest(pack)] == [(dice, "Loot" * (dice == "d100"))]


def test_the_game_masters_dice_are_not_for_a_table_with_another_game(run):
    rows = roster("Name,Table,Game / Ann,1, / Bo,2,Fate")
    run(f"pack {rows} --game mod7 --gm-dice d100 {OFFLINE} -o fair")
    run(f"add fair {OFFLINE} --gm", "Cy, Table 1", "--gm", "Di, Table 2")
    assert dice_of(newest("fair")) == ["d100", "4dF"]


def test_the_first_player_gets_the_counterpart_of_the_game_masters_dice(run):
    run(f"pack --gm Cy --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Ann {OFFLINE}")
    assert dice_of(newest("table")) == ["major"]


@pytest.mark.parametrize(("dice", "given"), [("", ["d20", "d6"]), ("--dice d4", ["d4"])])
def test_the_counterpart_is_the_games_only_if_the_players_have_the_games_dice(run, dice, given):
    Path("own.toml").write_text('players = ["d8"]\ngm = ["d20", "d6"]')
    run(f"pack --game own.toml {dice} --player Ann {OFFLINE} -o table")
    run(f"add table --gm Cy {OFFLINE}")
    assert dice_of(newest("table")) == given


def test_a_table_whose_players_have_all_left_keeps_its_game(run):
    first = roster("Name,Table,Game / Ann,1,Fate / Bo,1,Fate / Ida,3,GURPS")
    run(f"pack {first} {OFFLINE} -o fair")
    run("remove fair Ida")
    late = roster("Name,Table,Game / Ed,3, / Flo,3,")
    run(f"add fair {late} {OFFLINE}")
    assert games(newest("fair")) == {"Ed": "GURPS", "Flo": "GURPS"}


def test_a_newcomer_with_no_table_is_modelled_on_everyone(run):
    run(f"pack {roster('Name,Table,Dice / Ann,1,d4 / Bo,1,d4 / Cy,,d8')} {OFFLINE} -o fair")
    run(f"add fair --player Di {OFFLINE}")
    assert [(sheet.dice.name, sheet.group) for sheet in newest("fair")] == [("d4", "")]


@pytest.mark.parametrize("first", ["Ann,yes,1", "Ann,no,2"])
def test_in_a_tie_a_newcomer_gets_one_plain_sheet(run, first):
    run(f"pack {roster(f'Name,Blind,Count / {first} / Bo,no,1')} --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Di {OFFLINE}")
    assert [sheet.blind for sheet in newest("table")] == [False]


@pytest.mark.parametrize(
    ("rows", "layout"),
    [
        ("Ann,dense, / Bo,,", ("standard", "en")),
        ("Ann,,de / Bo,,", ("standard", "en")),
        ("Ann,, / Bo,dense,fr / Cy,dense,fr", ("dense", "fr")),
    ],
)
def test_a_newcomer_gets_the_layout_of_most_people_or_else_the_default(run, rows, layout):
    run(f"pack {roster(f'Name,Template,Lang / {rows}')} --rolls 5 {OFFLINE} -o table")
    run(f"add table --player Di {OFFLINE}")
    assert [(s.style.template.name, s.style.lang.code) for s in newest("table")] == [layout]


def test_a_new_game_master_keeps_their_game_and_their_layout(run):
    rows = roster("Name,Game,Role,Template / Ann,Fate,,dense / Bo,GURPS,GM, / Cy,GURPS,,")
    run(f"pack {rows} {OFFLINE} -o table")
    run(f"add table --gm Ann {OFFLINE}")
    (sheet,) = newest("table")
    assert sheet.style.game.title == "Fate"
    assert sheet.style.template.name == "dense"
    assert sheet.gm is True


def test_a_top_up_of_named_dice_has_their_label_unless_another_is_given(run):
    run(f"pack --player Ann --rolls 5 {OFFLINE} -o table --dice", "8d6 [Fireball]")
    for dice, label in ("8d6", "Fireball"), ("8d6 [Bolt]", "Bolt"):
        run(f"add table --player Ann {OFFLINE} --dice", dice)
        assert [sheet.label for sheet in newest("table")] == [label]


def test_dice_for_everyone_beside_major_rolls_leave_a_later_game_master_minor_ones(run):
    run(f"pack --dice major --also d6 --rolls 5 --player Ann {OFFLINE} -o table")
    run(f"add table --gm Cy {OFFLINE}")
    assert dice_of(newest("table")) == ["minor", "d6"]
