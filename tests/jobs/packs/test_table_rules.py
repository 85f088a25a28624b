"""Random tables are the game master's secrets."""

import random
import shutil
import zipfile
from pathlib import Path

import pytest

from mod7sheets import (
    Order,
    Source,
    add_to_pack,
    deal_sheets,
    load_sheets,
    orders_again,
    read_random_tables,
    save_pack,
)

import reader
from packing import OFFLINE, newest, rolls_by_name, roster

DATA = Path(__file__).parents[2] / "data"
ROAD = f"--random-table road.txt {OFFLINE}"
PLAYERS_DICE = ["major", "d6"]
GMS_DICE = ["minor", "d6"]


@pytest.fixture(autouse=True)
def road():
    Path("road.txt").write_text("The Road\n1-2 wolves\n3-4 rain")


@pytest.fixture
def table(run):
    run(f"pack --game mod7 --player Ann --gm Cy {OFFLINE} -o table")


@pytest.fixture
def no_gm(run):
    return run(f"pack --game mod7 --player Ann --player Bo {ROAD} -o table").stdout


def correct_the_table():
    Path("road.txt").write_text("The Road\n1-2 wolves\n3-4 snow")


def regenerated(run, words="--count 1"):
    run(f"regenerate table {words} {OFFLINE} -o next --force")
    return load_sheets("next")


def tables_in(sheets):
    return [sheet.dice.spelling for sheet in sheets if sheet.dice.words]


def everything_in(path):
    """All the bytes of a file, with a zip's files and a PDF's streams unpacked."""
    if path.suffix == ".zip":
        shutil.unpack_archive(path, folder := Path(f"{path.stem}-unpacked"))
        return b"".join(map(everything_in, folder.iterdir()))
    return reader.everything(path) if path.suffix == ".pdf" else path.read_bytes()


@pytest.mark.parametrize("who", ["--new-only", "--everyone"])
def test_a_late_player_on_a_sign_up_sheet_gets_no_table(run, table, who):
    run(f"add table {roster('Name,Role / Ann, / Cy,GM / Di,')} {who} {ROAD}")
    assert rolls_by_name(newest("table"))["Di"] == PLAYERS_DICE


def test_the_summary_says_if_nobody_got_the_tables(run, table):
    said = run(f"add table {roster('Name / Di')} --new-only {ROAD}").stdout
    assert "Nobody gets the random tables" in said


def test_a_late_game_master_on_a_sign_up_sheet_gets_the_table(run, table):
    said = run(f"add table {roster('Name,Role / Di, / Ed,GM')} --new-only {ROAD}").stdout
    assert rolls_by_name(newest("table")) == {"Di": PLAYERS_DICE, "Ed": [*GMS_DICE, "The Road"]}
    assert "The random tables go to Ed, and to no player." in said


def test_in_python_a_late_player_on_a_sign_up_sheet_gets_no_table(table):
    new = add_to_pack(
        "table",
        roster=roster("Name / Di"),
        new_only=False,
        random_table="road.txt",
        source=Source("secrets"),
    )
    assert rolls_by_name(new) == {"Di": PLAYERS_DICE}


def test_with_no_game_master_the_tables_have_a_page_and_a_file_of_their_own(no_gm):
    assert rolls_by_name(load_sheets("table")) == {
        "Ann": PLAYERS_DICE,
        "Bo": PLAYERS_DICE,
        "": ["The Road"],
    }
    assert rolls_by_name(load_sheets("table/random-tables.pdf")) == {"": ["The Road"]}
    assert "a page of their own" in no_gm


def test_a_stack_with_no_names_does_not_have_the_tables_on_it(run):
    run(f"pack --dice d20 --count 3 {ROAD} -o table")
    pages = reader.pages("table/print-all.pdf")
    assert ["wolves" in page.text for page in pages] == [False] * 3 + [True] * 3


def test_tables_that_are_added_to_a_pack_with_no_game_master_get_a_page_of_their_own(run):
    run(f"pack --game mod7 --player Ann --player Bo {OFFLINE} -o table")
    run(f"add table {ROAD}")
    assert rolls_by_name(newest("table")) == {"": ["The Road"]}


def test_the_page_of_tables_is_not_dealt_again_with_each_export_of_a_sign_up_sheet(run, no_gm):
    run(f"add table {roster('Name / Ann / Bo / Di')} --new-only {ROAD}")
    assert rolls_by_name(newest("table")) == {"Di": PLAYERS_DICE}


def test_the_page_of_tables_counts_as_no_game(run, no_gm):
    run(f"add table --player Di {OFFLINE}")
    assert rolls_by_name(newest("table")) == {"Di": PLAYERS_DICE}


def test_the_page_of_tables_gets_new_rolls_too(run, no_gm):
    assert rolls_by_name(regenerated(run))[""] == ["The Road"]


@pytest.mark.parametrize("gm", ["Cy", "Ann"])
@pytest.mark.parametrize("count", ["", "--count 1"])
def test_the_first_game_master_takes_over_the_page_of_tables(run, no_gm, gm, count):
    run(f"add table --gm {gm} {OFFLINE}")
    new = rolls_by_name(regenerated(run, count))
    assert new[gm] == [*GMS_DICE, "The Road"]
    assert "" not in new
    assert "" not in rolls_by_name(load_sheets("table/print-all.pdf"))


def test_a_pack_of_only_tables_gives_a_new_player_dice(run):
    run(f"pack {ROAD} -o table")
    run(f"add table --player Ann --gm Cy {OFFLINE}")
    assert rolls_by_name(newest("table")) == {"Ann": ["major"], "Cy": ["minor", "The Road"]}


def test_a_player_who_is_named_alone_gets_the_table_and_the_summary_says_so(run, table):
    said = run(f"add table --player Ann {ROAD}").stdout
    assert rolls_by_name(newest("table")) == {"Ann": ["The Road"]}
    assert "The random tables go to Ann, who is a player." in said


def test_the_only_person_in_a_new_pack_gets_the_table(run):
    run(f"pack --game fate --player Ann {ROAD} -o table")
    assert rolls_by_name(load_sheets("table")) == {"Ann": ["4dF", "The Road"]}


@pytest.mark.parametrize("how", ["alone", "added", "in Python"])
def test_a_newcomer_does_not_inherit_a_players_table(run, how):
    if how == "in Python":
        orders = [Order(holder="Ann"), *read_random_tables("road.txt", Order(holder="Ann"))]
        save_pack(deal_sheets(orders, Source("secrets")), "table")
    elif how == "added":
        run(f"pack --player Ann {OFFLINE} -o table")
        run(f"add table --player Ann {ROAD}")
    else:
        run(f"pack --player Ann {ROAD} -o table")
    run(f"add table --player Di --player Ann {OFFLINE}")
    assert rolls_by_name(newest("table")) == {"Di": ["major"], "Ann": ["major", "The Road"]}


@pytest.mark.parametrize("frozen", ["format-4/no-gm.zip", "format-5/no-gm.zip"])
@pytest.mark.parametrize("reprinted", [False, True])
def test_in_an_old_pack_players_keep_their_table_and_a_newcomer_lacks_it(run, frozen, reprinted):
    if reprinted:
        run("reprint -o table", DATA / frozen)
    else:
        shutil.unpack_archive(DATA / frozen, "table")
    run(f"add table --player Ann --player Di --gm Cy {OFFLINE}")
    assert rolls_by_name(newest("table")) == {
        "Ann": ["4dF", "The Road"],
        "Di": ["4dF"],
        "Cy": ["4dF", "The Road"],
    }


@pytest.mark.parametrize("count", ["", "--count 1"])
@pytest.mark.parametrize("people", ["--player Ann --gm Cy", "--player Ann --player Bo"])
def test_a_corrected_table_takes_the_old_ones_place(run, people, count):
    run(f"pack --game mod7 {people} {ROAD} -o table")
    correct_the_table()
    said = run(f"add table {ROAD}").stdout
    assert tables_in(regenerated(run, count)) == ["d{wolves:2,snow:2}"]
    assert "takes the place of the old one called 'The Road'" in said


def test_a_later_game_master_gets_the_corrected_table(run):
    run(f"pack --game mod7 --player Ann --gm Cy {ROAD} -o table")
    correct_the_table()
    run(f"add table --gm Cy {ROAD}")
    run(f"add table --gm Di {OFFLINE}")
    assert tables_in(newest("table")) == ["d{wolves:2,snow:2}"]


def test_a_table_takes_the_place_of_one_with_its_title_in_the_games_file(run):
    run(f"pack --player Ann --gm Cy {OFFLINE} -o table --game", DATA / "format-4/secret-game.toml")
    Path("traitor.txt").write_text("Traitor\n1-2 the miller\n3-4 the abbess")
    run(f"add table --random-table traitor.txt {OFFLINE}")
    gms_sheets = [sheet for sheet in regenerated(run, "") if sheet.gm]
    assert tables_in(gms_sheets) == ["d{the miller:2,the abbess:2}"]


@pytest.mark.parametrize("secret", [b"ferryman", b"wolves"])
def test_a_pack_that_is_reprinted_for_a_player_has_no_table_in_any_file(run, secret):
    game = DATA / "format-4/secret-game.toml"
    run(f"pack --player Ann --gm Cy {ROAD} -o table --game", game)
    run("reprint table --only Ann -o ann.zip")
    assert secret in everything_in(Path("table/manifest.json"))
    assert secret not in everything_in(Path("ann.zip"))


def test_a_reprint_for_one_page_of_a_stack_lacks_the_page_of_tables(run):
    run(f"pack --dice d20 --rolls 40 {ROAD} -o table")
    run("reprint table -o one.zip --only", load_sheets("table")[0].id)
    assert b"wolves" not in zipfile.ZipFile("one.zip").read("manifest.json")


def test_orders_again_has_the_tables_and_extra_dice_but_no_top_ups(run, table):
    for words in ROAD, f"--also d8 {OFFLINE}", f"--player Ann --dice d4 {OFFLINE}":
        run(f"add table {words}")
    assert rolls_by_name(orders_again(load_sheets("table"))) == {
        "Ann": [*PLAYERS_DICE, "d8"],
        "Cy": [*GMS_DICE, "The Road", "d8"],
    }


@pytest.mark.slow
@pytest.mark.parametrize("life", range(6))
def test_in_a_random_life_no_players_file_has_a_table_that_they_were_not_given(run, life):
    choose = random.Random(life)
    names = ["Ann", "Bo", "Cy", "Di", "Ed"]
    roles = {name: choose.choice(["player", "player", "gm"]) for name in names[:2]}
    allowed = {name: set() for name in names}  # the secret words that each may have seen

    def new_table(step):
        word = f"secret{'abcdefghijklmnopqrstuvwxyz'[step]}"
        Path("new.txt").write_text(f"{choose.choice(['Road', 'Fog'])}\n1-3 {word}\n4 rain")
        return word

    def flags(people):
        return " ".join(f"--{roles[name]} {name}" for name in people)

    words = [new_table(0)]
    run(f"pack --game fate --rolls 20 {flags(roles)} --random-table new.txt {OFFLINE} -o pack-0")
    pack = "pack-0"
    for step in range(1, 15):
        job = choose.choice(["names", "list", "table", "leave", "regenerate", "print-all"])
        with_table = choose.choice(["", "--random-table new.txt"])
        words.append(new_table(step))
        people = choose.sample(names, 2)
        if job in ("names", "list"):
            for name in people:
                roles.setdefault(name, choose.choice(["player", "player", "player", "gm"]))
        if job == "names":
            run(f"add {pack} {flags(people)} {with_table} {OFFLINE}")
            if with_table and all(roles[name] == "player" for name in people):
                for name in people:
                    allowed[name].add(words[-1])
        elif job == "list":
            rows = " / ".join(f"{name},{roles[name]}" for name in people)
            run(f"add {pack} {roster(f'Name,Role / {rows}')} --everyone {with_table} {OFFLINE}")
        elif job == "table":
            run(f"add {pack} --random-table new.txt {OFFLINE}")
        elif job == "leave" and len(roles) > 1:
            name = choose.choice(sorted(roles))
            run(f"remove {pack} {name}")
            del roles[name]
        elif job == "regenerate":
            run(f"regenerate {pack} {choose.choice(['', '--count 1'])} {OFFLINE} -o pack-{step}")
            pack = f"pack-{step}"
        elif job == "print-all":
            run(f"reprint {pack}/print-all.pdf -o pack-{step}.zip")
            shutil.unpack_archive(f"pack-{step}.zip", pack := f"pack-{step}")

        for name in (name for name, role in roles.items() if role == "player"):
            run(f"reprint {pack} --only {name} -o own-{step}-{name}.zip")
            own_files = [Path(f"own-{step}-{name}.zip")]
            own_files += [
                path for path in Path(pack).glob(f"{name}*.pdf") if not load_sheets(path)[0].gm
            ]
            content = b"".join(map(everything_in, own_files))
            assert {word for word in words if word.encode() in content} <= allowed[name]
