"""Dice whose faces are words, cards, or several dice at once."""

from fractions import Fraction

import pytest

from mod7sheets import InputError, Order, parse_dice


def chances(text):
    dice = parse_dice(text)
    return {dice.face(result): dice.chance(result) for result in dice.results}


@pytest.mark.parametrize(
    ("text", "ways"),
    [
        ("d{yes,No,maybe}", {"yes": 1, "No": 1, "maybe": 1}),
        ("D{ yes : 3 , no:2, }", {"yes": 3, "no": 2}),
        ('d{"yes, and", "no: never", "[a ""b""]"}', {"yes, and": 1, "no: never": 1, '[a "b"]': 1}),
        ("d{\n wolves:2\n a lost  pedlar,\n\n wolves\n}", {"wolves": 3, "a lost pedlar": 1}),
        ("d{0,0,1,2}", {"0": 2, "1": 1, "2": 1}),
        ("2d{0,0,1}+1", {"1": 4, "2": 4, "3": 1}),
        ("coin", {"heads": 1, "tails": 1}),
        ("coin & d{0,0,1}", {"heads 0": 2, "heads 1": 1, "tails 0": 2, "tails 1": 1}),
        ("deck{ambush,calm:3}", {"ambush": 1, "calm": 3}),
    ],
)
def test_the_odds_are_exact_and_the_spelling_means_the_same(text, ways):
    wanted = {face: Fraction(count, sum(ways.values())) for face, count in ways.items()}
    assert chances(text) == chances(parse_dice(text).spelling) == wanted


def test_playing_cards():
    cards = {rank + suit for suit in "♠♥♦♣" for rank in [*"A23456789JQK", "10"]}
    assert chances("cards") == dict.fromkeys(cards, Fraction(1, 52))
    assert chances("cards54") == dict.fromkeys(cards, Fraction(1, 54)) | {"Joker": Fraction(1, 27)}


def test_six_d100_are_never_listed():
    dice = parse_dice(" & ".join(["d100"] * 6))
    assert dice.face(10**12 - 1) == "100 100 100 100 100 100"
    assert dice.chance(5) == Fraction(1, 10**12)


@pytest.mark.parametrize(
    ("text", "cause", "place"),
    [
        ("d{}", "at least two faces", "character 1"),
        ("d{yes,,no}", "empty face", "character 7"),
        ("d{yes:0,no}", "weight of 0", "'yes:0' (character 3)"),
        ("d{yes:x,no}", "no whole number", "'yes:x' (character 3)"),
        ("d{yes,no", "never closed", "character 1"),
        ("d{yes,no}+1", "words", "'+' (character 10)"),
        ("2d{yes,no}", "words", "character"),
        ("d6+coin", "words", "character 4"),
        ("d{no," + "y" * 101 + "}", "more than 100 characters", "character 6"),
        ("d{a\u200bb,no}", "U+200B", "character 3"),
        ("d{" + ",".join(f"w{n}" for n in range(2001)) + "}", "2,000 different", "'w2000'"),
        ("cards & d6", "shuffled alone", "'&' (character 7)"),
        (" & ".join(["d6"] * 7), "more than 6", "character 29"),
    ],
    ids=lambda value: value[:14],
)
def test_a_bad_list_is_refused_at_its_place(text, cause, place):
    with pytest.raises(InputError) as refusal:
        parse_dice(text)
    assert cause in str(refusal.value)
    assert place in str(refusal.value)


def test_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="within 250,000 characters"):
        parse_dice("d{" + "word," * 55_000 + "}")
    with pytest.raises(InputError, match="within 4,000 characters"):
        parse_dice("d6+" * 1500 + "1")


@pytest.mark.parametrize("dice", ["cards", "deck{a,b}", "d6 & d6"])
def test_blind_sheets_refuse_decks_and_joined_dice(refused, dice):
    assert "blind" in refused("sheet --blind --seed s", dice).lower()


def test_a_letter_that_no_font_has_costs_no_quota(service, refused):
    assert "font" in refused("sheet", "d{yes,\U0010fffd}")
    assert service.calls == []


@pytest.mark.parametrize(
    ("text", "working_form"),
    [
        ("d20 with advantage", "d20adv"),
        ("1d8+3 Longsword", "1d8+3 [Longsword]"),
        ("d4 dagger", "d4 [dagger]"),
        ("max(d4!, d6!)", "{d4!,d6!}kh1"),
    ],
)
def test_a_refusal_shows_the_form_that_works(refused, text, working_form):
    assert working_form in refused("odds", text)
    assert parse_dice(working_form)


def test_a_space_may_stand_before_a_drop():
    assert parse_dice("4d6 d1").spelling == "4d6kh3"


def test_an_explicit_label_wins():
    assert Order("d6 [A]", label="B").label == "B"


def test_odds_of_words_and_parts(run, refused):
    assert "75" in run("odds d{yes:3,no}").stdout.split("yes")[-1].splitlines()[0]
    assert len(run("odds", " & ".join(["d100"] * 6)).stdout.splitlines()) < 700
    assert "one number" in refused("odds coin --tn 1")


@pytest.mark.parametrize("text", ["d{-1,0,1,2}r<=0r2", "2d{-1,0,1,2}ro2ro<=0kh1"])
def test_the_spelling_of_a_die_that_rerolls_zero_and_below_can_be_read_back(text):
    dice = parse_dice(text)
    assert parse_dice(dice.spelling) == dice
