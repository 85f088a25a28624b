import re
from fractions import Fraction

import icepool
import pytest

from mod7sheets import InputError, parse_dice
from mod7sheets.dice.notation import table_dice


def highest_face(entry):
    dice = parse_dice(f'table{{x,"{entry}"}}')
    return dice.face(dice.results[-1])


@pytest.mark.parametrize(
    ("entry", "face"),
    {
        "2d6 bandits": "2d6=12 bandits",
        "3d6 x 10 gp": "3d6 x 10=180 gp",
        "2d6×1,000 cp": "2d6×1,000=12,000 cp",
        "2W6*1.000 Taler": "2W6*1.000=12.000 Taler",
        "1d4+1 gems and d6 pearls": "1d4+1=5 gems and d6=6 pearls",
        "Rapier (d8)": "Rapier (d8=8)",
        "2d6gp": "2d6=12gp",
        "d4-5 steps": "d4-5=−1 steps",
        "1d6 + 2 per level": "1d6=6 + 2 per level",
        "1d6+1d4": "1d6=6+1d4=4",
        "d6 x 1.5": "d6=6 x 1.5",
        "d% coins": "d%=100 coins",
    }.items(),
)
def test_dice_are_rolled_and_the_words_stay(entry, face):
    assert highest_face(entry) == face


@pytest.mark.parametrize(
    "entry", ["Room D4, by the A2 stair", "4d6kh3", "two d6s", "R2d2x9y", "d666", "d0", "9999d9999"]
)
def test_what_is_no_plain_group_of_dice_stays_text(entry):
    assert highest_face(entry) == entry


@pytest.mark.parametrize(
    ("entry", "face"),
    {
        "1d8/2 pounds of nuts": "1d8/2 pounds of nuts",
        "d6+2+d4 berries": "d6+2+d4 berries",
        "1d6 ÷ 2 eggs": "1d6 ÷ 2 eggs",
        "10+1d6 rats and d4 bats": "10+1d6 rats and d4=4 bats",
        "d6 x 1.5": "d6 x 1.5",
        "1d6 + 2 goblins": "1d6 + 2=8 goblins",
        "3d6 x 10 gp, 1d4/day": "3d6 x 10=180 gp, 1d4=4/day",
        "D6 Goblins": "D6=6 Goblins",
        "2D6 Rats": "2D6=12 Rats",
        "The key to Room D4": "The key to Room D4",
        "Room D4 upstairs": "Room D4 upstairs",
    }.items(),
)
def test_in_a_new_table_a_sum_stays_whole_and_a_capital_d_is_rolled_at_the_start(entry, face):
    dice = table_dice({"2d2 others": 1, entry: 1})
    assert dice.face(dice.results[-1]) == face


def test_a_new_table_keeps_the_first_spelling_wherever_that_finds_the_same_dice():
    assert table_dice({"2d6 rats": 1, "none": 1}).spelling.startswith("table{")
    assert table_dice({"2d6 rats": 1, "1d8/2 nuts": 1}).spelling.startswith("table2{")


def test_each_face_has_the_odds_that_icepool_gives():
    d = icepool.d
    expected = icepool.Die(
        [
            "Nothing",
            (2 @ d(6)).map(lambda n: f"2d6={n} bandits"),
            (3 @ d(6) * 10).map(lambda n: f"3d6 x 10={n} gp"),
            icepool.map(lambda a, b: f"1d4+1={a} gems and d6={b} pearls", d(4) + 1, d(6)),
        ],
        times=[8, 3, 1, 2],
    )
    dice = parse_dice("table{Nothing:8,2d6 bandits:3,3d6 x 10 gp,1d4+1 gems and d6 pearls:2}")
    found = {dice.face(result): dice.chance(result) for result in dice.results}
    assert found == {face: Fraction(n, expected.denominator()) for face, n in expected.items()}
    assert sum(dice.ways) == dice.throws


def test_a_plain_list_of_faces_rolls_nothing():
    assert parse_dice("d{2d6 bandits,x}").face(0) == "2d6 bandits"


def test_an_entry_may_have_more_results_than_could_be_listed():
    assert re.fullmatch(r"(d100=100 ?){18}", highest_face("d100 " * 18))


def test_a_table_is_not_joined_to_other_dice():
    with pytest.raises(InputError, match="joins a table"):
        parse_dice("table{d6 rats,x} & d6")
