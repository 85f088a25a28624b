import re
from fractions import Fraction

import icepool
import pytest

from mod7sheets import InputError, parse_dice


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
