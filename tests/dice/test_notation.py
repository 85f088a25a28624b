import json
import random
import re
from pathlib import Path

import pytest

from mod7sheets import InputError, Order, Source, deal_sheets, parse_dice
from mod7sheets.dice.notation import parse_dice_arguments, parse_dice_list, parse_stored

DATA = Path(__file__).parents[1] / "data"
SPELLINGS = {
    "3d6 mod 7": ["major", "3D6 MOD7", "3d6mod7"],
    "2d6 mod 7": [" Minor "],
    "d6": ["1d6", "d6*1", "d6kh1", "d6min1", "(d6)"],
    "d100": ["d%", "d00"],
    "2d6": ["2d6+0", "d6+d6"],
    "2d6+1": ["2 d 6 + 1"],
    "2d6+4": ["2d6+3+1", "4+2d6"],
    "2d6+1 mod 7": ["2d6+1mod7"],
    "4d6kh3": ["4d6dl1", "4d6d1", "4d6k3", "4d6-L", "4d6dl"],
    "4d6kl3": ["4d6dh1", "4d6-H"],
    "2d20kh1": ["2d20kh", "d20adv", "{d20,d20}kh1"],
    "2d20kl1+5": ["d20dis+5"],
    "d20-5": ["1d20+-5", "d20−5", "d20–5", "d20—5"],
    "3d20": ["3W20"],
    "3d6+2": ["3D+2"],
    "4dF": ["4DF", "4dFate"],
    "d66": ["2d6 digits"],
    "d20+d4": ["d4+d20"],
    "3d6*10": ["3d6x10", "10*3d6", "3d6×10"],
    "(2d6+6)*5": ["2d6*5+30"],
    "d6!": ["d6!!"],
    "5d10!!kh2": ["5d10!!k2"],
    "8d6min2": ["8d6mi2"],
    "d6r<=2": ["d6r1r2"],
    "6d6=6": ["6d6>=6"],
    "{d8!,d6!}kh1": ["{d6!, d8!}kh"],
    "8d6": ["8d6 [Fireball]"],
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_dice_have_one_canonical_spelling(spelling):
    assert {parse_dice(text).spelling for text in [spelling, *SPELLINGS[spelling]]} == {spelling}


@pytest.mark.parametrize(
    "text",
    [
        *("", "3d", "0d6", "d0", "d1", "2d6kh3", "2d6kh0", "3d6 mod 0", "999999d999999", "101d6"),
        *(
            "d6/2",
            "d\u0666",
            "d" + "9" * 3000,
            "7",
            "d6*d6",
            "d6*0",
            "major+1",
            "d6 d6",
            "4d6kh3r1",
        ),
        *("100d100kh90", "d1000*9999", "(" * 9 + "d6" + ")" * 9, "d6+" * 100 + "1", "d6 [a] + 1"),
    ],
    ids=lambda text: text[:15],
)
def test_absurd_dice_are_refused_with_examples(text):
    with pytest.raises(InputError, match=r"try major, minor, d6|try something like 2d6") as refusal:
        parse_dice(text)
    assert len(str(refusal.value)) < 330


def test_text_that_is_no_dice_roll_is_refused_with_the_place_and_an_example():
    with pytest.raises(InputError) as refusal:
        parse_dice("d6/2")
    assert str(refusal.value) == (
        "'d6/2' is not a dice roll, at '/' (character 3); try something like 2d6+1."
    )


@pytest.mark.parametrize(
    ("text", "place", "offers"),
    [
        ("5d10>7", "'>' (character 5)", ["5d10>=7", "5d10>=8"]),
        ("2d6ro<2+1", "'<' (character 6)", ["2d6ro<=2+1", "2d6ro<=1+1"]),
        ("d10x10", "'x' (character 4)", ["d10*10", "d10!"]),
        ("5d10!k2", "'!' (character 5)", ["5d10!!k2"]),
        ("2d66", "'2' (character 1)", ["d66+d66"]),
    ],
)
def test_an_unclear_form_is_refused_with_the_place_and_forms_to_paste(text, place, offers):
    with pytest.raises(InputError) as refusal:
        parse_dice(text)
    said = str(refusal.value)
    assert said.startswith(repr(text))
    assert place in said
    assert said.endswith(f"write {' or '.join(offers)}.")
    assert all(map(parse_dice, offers))


@pytest.mark.parametrize("text", ["2d6>=8", "3d6<=12", "d20+5>=15", "4d6kh3>=12"])
def test_a_test_of_the_total_is_sent_to_the_odds(refused, text):
    assert "(odds --tn)" in refused("odds", text)


@pytest.mark.parametrize(
    "text", ["d20+d4>=3", "5d10>=8+1", "5d10!>=8", "d6r1!", "d6r7", "{4d6}kh1"]
)
def test_other_forms_that_tools_read_differently_are_refused(text):
    with pytest.raises(InputError, match=re.escape(text)):
        parse_dice(text)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        *(
            (text, ["major", "d6"])
            for text in ("major, d6", "major;d6", "3d6 mod 7 d6", "Major and D6")
        ),
        ("2d6+1 d20 2d20kh 2d6", ["2d6+1", "d20", "2d20kh1", "2d6"]),
        ("{d8,d6}kh1, d20 + d4", ["{d8,d6}kh1", "d20+d4"]),
        ("d6 [fire, and ice] & 3d6 digits", ["d6", "3d6 digits"]),
    ],
)
def test_several_dice_can_be_listed(text, names):
    assert [dice.name for dice, *_ in parse_dice_list(text)] == names


def test_dice_need_no_quotes_on_a_command_line():
    found = parse_dice_arguments(
        [
            "4d6",
            "mod",
            "7",
            "d20",
            "3D6",
            "MOD7",
            "2d6",
            "+",
            "1",
            "3d4",
            "[Magic",
            "missile]",
            "3d6",
            "digits",
        ]
    )
    assert [dice.name for dice, *_ in found] == [
        "4d6 mod 7",
        "d20",
        "major",
        "2d6+1",
        "3d4",
        "3d6 digits",
    ]
    assert found[4].label == "Magic missile"


def test_a_label_is_no_part_of_the_id_or_the_seeds_stream():
    plain, labelled = (
        deal_sheets(Order(d), Source(seed="s"))[0] for d in ("8d6", "8d6 [Fireball]")
    )
    assert plain.id == labelled.id
    assert plain.label == ""
    assert labelled.label == "Fireball"


@pytest.mark.parametrize("file", ["format-1/dice.json", "format-2/dice.json"])
def test_dice_keep_their_spelling_ways_and_seeded_rolls(file):
    """An ID is a hash of the spelling and the rolls, and the rolls depend on the ways."""
    for text, known in json.loads((DATA / file).read_bytes()).items():
        dice = parse_stored(text).dice
        cells = known.get("cells", 10)
        orders = Order(dice, rolls=50), Order(dice, rolls=5, blind=True, cells=cells)
        plain, blind = deal_sheets(orders, Source(seed="dice"))
        found = {
            "spelling": plain.dice.spelling,
            "throws": str(plain.dice.throws),
            "ids": [plain.id, blind.id],
        }
        assert found == {key: known[key] for key in found}, text


@pytest.mark.slow
def test_any_text_is_refused_or_is_dice_within_the_limit_on_work():
    rng, accepted = random.Random(12), 0
    pieces = [
        *"dddd0123456789+-*x!(){},<>=kr%F []",
        "d6",
        "d100",
        "99",
        "kh",
        "ro",
        "min",
        "mod",
        "digits",
    ]
    for _ in range(20_000):
        text = "".join(rng.choices(pieces, k=rng.choice([2, 3, 4, 6, 9, 40])))
        try:
            dice = parse_dice(text)
        except InputError:
            continue
        accepted += 1
        assert parse_dice(dice.spelling) == dice, text
        size = dice._tree.size()
        if size.work < 20_000 and "mod" not in dice.spelling:
            assert size.low <= dice.results[0] <= dice.results[-1] <= size.high, text
    assert accepted > 300
