import pytest

from mod7sheets import InputError, parse_dice
from mod7sheets.dice.notation import parse_dice_arguments, parse_dice_list

CANONICAL = "3d6 mod 7,2d6 mod 7,d6,d20,d100,3d6,2d6+1,2d8-3,4dF,d66,4d6kh3,2d20kh1,2d20kl1"
OTHERS = {
    "major": "3d6 mod 7",
    " Minor ": "2d6 mod 7",
    "3D6 MOD7": "3d6 mod 7",
    "1d6": "d6",
    "d%": "d100",
    "2d20kh": "2d20kh1",
    "2 d 6 + 1": "2d6+1",
    "4DF": "4dF",
    "2d6+0": "2d6",
    "2d6+1mod7": "2d6+1 mod 7",
}


@pytest.mark.parametrize(
    ("text", "spelling"), [*((text, text) for text in CANONICAL.split(",")), *OTHERS.items()]
)
def test_dice_have_one_canonical_spelling(text, spelling):
    assert parse_dice(text).spelling == spelling


@pytest.mark.parametrize(
    "text",
    [
        *("", "3d", "0d6", "d0", "d1", "2d6kh3", "2d6kh0", "3d6 mod 0", "999999d999999", "101d6"),
        *("d6+d4", "2d66", "d6+9999", "100d100kh50", "d\u0666", "d" + "9" * 5000),
    ],
    ids=lambda text: text[:15],
)
def test_absurd_dice_are_refused_with_examples(text):
    with pytest.raises(InputError, match=r"try major, minor, d6") as refusal:
        parse_dice(text)
    assert len(str(refusal.value)) < 250


@pytest.mark.parametrize("text", ["major, d6", "major;d6", "3d6 mod 7 d6", "Major and D6"])
def test_several_dice_can_be_listed(text):
    assert [dice.name for dice in parse_dice_list(text)] == ["major", "d6"]


def test_mod_needs_no_quotes_on_a_command_line():
    found = parse_dice_arguments(["4d6", "mod", "7", "d20", "3D6", "MOD7", "2d6", "+", "1"])
    assert [dice.name for dice in found] == ["4d6 mod 7", "d20", "major", "2d6+1"]
