from pathlib import Path

import pytest

from mod7sheets import InputError, game_orders, load_sheets, parse_dice, verify_file

from packing import OFFLINE

FROZEN = Path(__file__).parents[1] / "data/format-4"
READINGS = {
    "d666": ["3d6 digits", "1d666"],
    "d44": ["2d4 digits", "1d44"],
    "d88": ["2d8 digits", "1d88"],
    "d6666": ["4d6 digits", "1d6666"],
    "d6 & d666": ["d6 & 3d6 digits", "d6 & 1d666"],
    "+d20": ["d20adv", "1d20"],
    "-d20+5": ["d20dis+5", "0-d20+5"],
    "+d%": ["2d100kl1", "1d100"],
    "4d6++2": ["4d6+8", "4d6+2"],
    "4d6kh3--2": ["4d6kh3-6", "4d6kh3+2"],
    "d{1-17 quiet,18-20 storm}": ["d{quiet:17,storm:3}", 'd{"1-17 quiet","18-20 storm"}'],
    "d{1-5 quiet,6 storm}": ["d{quiet:5,storm:1}", 'd{"1-5 quiet","6 storm"}'],
    "deck{yes x3,no}": ["deck{yes:3,no}", 'deck{"yes x3","no"}'],
    "d{yes=3,no}": ["d{yes:3,no}", 'd{"yes=3","no"}'],
    "d{yes (3),no}": ["d{yes:3,no}", 'd{"yes (3)","no"}'],
    "d{yes^3,no}": ["d{yes:3,no}", 'd{"yes^3","no"}'],
    "d{Gold: 5,Gold: 10}": ['d{"Gold":5,"Gold":10}', 'd{"Gold: 5","Gold: 10"}'],
}


@pytest.mark.parametrize(("typed", "readings"), READINGS.items())
def test_dice_that_many_mean_otherwise_are_refused_with_a_way_to_write_each_reading(
    typed, readings
):
    with pytest.raises(InputError) as refusal:
        parse_dice(typed)
    (doubt,) = refusal.value.doubts
    assert [way.values[0] for way in doubt.ways_out] == readings
    assert len(set(map(parse_dice, readings))) == 2


def test_with_a_count_in_front_it_is_the_one_die(run):
    assert parse_dice("1d666").results == tuple(range(1, 667))
    assert "one die with 666 sides" in run(f"sheet 1d666 --rolls 5 {OFFLINE}").stdout


@pytest.mark.parametrize("words", [["D6 MOD7"], ["d6", "mod", "7"]])
def test_the_games_name_is_not_taken_for_one_die(refused, words):
    ways_out = refused(f"sheet {OFFLINE}", *words).splitlines()[1:]
    assert ways_out == ["  Try: --game mod7", '  Or: "1d6 mod 7"']
    assert parse_dice("1d6 mod 7").throws == 6


@pytest.mark.parametrize("command", ["odds", f"sheet --rolls 5 {OFFLINE}"])
def test_the_summary_says_how_a_reroll_was_read(run, command):
    said = run(command, "d6r1")
    assert "as long as it takes" in said.stdout
    assert "d6ro1" in said.stdout
    assert not said.stderr


def test_all_doubts_are_told_at_once(refused):
    words = ["--dice", "d666", "--also", "+d20", "--game", "Shadowrun 3e", "--gm", "A, B, C"]
    said = refused(f"pack {OFFLINE}", *words, doubts=4)
    assert said.count("  Try: ") == 4
    assert "  Try: --gm A --gm B --gm C" in said


def test_stored_dice_that_cannot_be_typed_open_reprint_and_regenerate(run):
    spellings = ["d6 mod 7", "0-d20", "d6 & d88", "d{yes x3,no}"]
    assert verify_file(FROZEN / "unclear.pdf", manifest=FROZEN / "unclear.pdf", seed="format 4")
    run("reprint -o again.pdf", FROZEN / "unclear.pdf")
    run(f"regenerate {OFFLINE} -o new.pdf", FROZEN / "unclear.pdf")
    for file in "again.pdf", "new.pdf":
        assert [sheet.dice.spelling for sheet in load_sheets(file)] == spellings


def test_a_saved_game_with_such_dice_opens_and_its_pack_is_topped_up(run):
    spellings = ["d666", "d{1-17 quiet,18-20 storm}"]
    assert [order.dice.spelling for order in game_orders(FROZEN / "secret-game.toml")] == spellings
    run("reprint -o table", FROZEN / "secret.zip")
    run(f"add table --player Ann {OFFLINE}")
    assert [sheet.dice.spelling for sheet in load_sheets("table/print-new-1.pdf")] == spellings


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("4d6 drop lowest", "4d6dl1"),
        ("2d20 keep highest", "2d20kh1"),
        ("4d6 keep the best three", "4d6kh3"),
        ("d6 exploding", "d6!"),
        ("3W6 explodierend", "3W6!"),
        ("d20 with advantage +5", "d20adv+5"),
        ("disadvantage d20-1", "d20dis-1"),
        ("max(d6, d8)+2", "{d6,d8}kh1+2"),
        ("coins", "coin"),
        ("2 dice", "2d6"),
    ],
)
def test_a_roll_in_words_is_answered_with_its_notation(run, refused, typed, advice):
    assert f"; write {advice}" in refused("odds", typed)
    assert "%" in run("odds", advice).stdout


@pytest.mark.parametrize(
    "typed",
    ["3d6 reroll ones", "2d6 plus 3", "d6 doubled", "2W20 Nachteil", "d6 wild die", "5 goblins"],
)
def test_brackets_are_not_offered_where_they_would_hide_a_rule(refused, typed):
    assert "square brackets" not in refused("odds", typed)


def test_disadvantage_on_several_dice_is_answered_with_the_lowest(refused):
    assert "write 2d6kl1 to keep one of them, or 3d6kl2 to" in refused("odds 2d6dis")
