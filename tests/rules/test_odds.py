from pathlib import Path

import pytest

from mod7sheets import parse_dice
from mod7sheets.rules.mod7 import converted_modifier
from mod7sheets.rules.odds import major_and_minor_text, odds_text

import reader


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("major --bonus 6 --tn 9", "57.4%"),
        ("3d6 --bonus 6 --tn 16", "62.5%"),
        ("minor --bonus 6 --tn Tricky", "TN 10 (Tricky): 41.7%"),
        ("major --bonus -1 --tn easy", ": 0.0%, cannot succeed"),
        ("major --bonus 9 --tn 9", "100.0%, cannot fail"),
        ("100d6 --tn 600", "<0.1%"),
        ("100d6 --tn 101", ">99.9%"),
        ("major --bonus 9", "TN 15 (Legendary): 14.4%"),
    ],
)
def test_the_chance_of_success(run, words, answer):
    assert answer in run(f"odds {words}").stdout


def test_the_table_of_any_dice_is_exact(run):
    rows = [line.split() for line in run("odds 2d6+1").stdout.splitlines()]
    assert ["8", "16.7%", "58.3%", "6"] in rows
    assert len(rows) == 3 + 11


def test_major_stands_beside_minor_with_the_players_edge(run):
    rows = [" ".join(line.split()) for line in run("odds").stdout.splitlines()]
    assert "1 31/216 14.4% 86.1% 5/36 13.9% 83.3% +2.8" in rows


def test_an_unknown_target_gets_the_names(refused):
    assert "tricky" in refused("odds --tn hard")


def test_modifiers_lose_two_thirds_and_round_away_from_zero():
    assert [converted_modifier(n) for n in (-4, -1, 0, 1, 3, 4, 9)] == [-2, -1, 0, 1, 1, 2, 3]


CARD_FACTS = [
    "Total 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18",
    "Roll 2 3 4 5 6 0 1 2 3 4 5 6 0 1 2 3 4",
    "Major roll always 86.1% 71.8% 57.4% 43.1% 28.7% 14.4% never",
    "Minor roll always 83.3% 69.4% 55.6% 41.7% 27.8% 13.9% never",
    "15 Legendary",
    "DEF = 3 + REF",
    "Gift +3 +6",
    "Tiny 1/4 m or less −3",
    "Damage stays plain d6",
    "Sycarion Diversions",
    "Action! System",
    "Open Game License",
]


@pytest.mark.parametrize("paper", ["a4", "letter", "a5", "legal"])
def test_the_card_is_one_clean_page_with_the_rules(run, paper):
    run("card --paper", paper)
    (page,) = reader.pages("mod7-rules-card.pdf")
    assert page.faults() == []
    text = " ".join(word.text for word in page.words)
    assert [fact for fact in CARD_FACTS if fact not in text] == []


def test_the_card_comes_as_text_too(run, refused):
    run("card -o card.txt")
    text = " ".join(Path("card.txt").read_text("utf-8").split())
    assert [fact for fact in CARD_FACTS if fact not in text] == []
    assert "--force" in refused("card -o card.txt")


def test_only_mod7_dice_get_the_games_names_for_target_numbers(run):
    assert run("odds d20 --tn 15").stdout == "d20 +0 against TN 15: 30.0%, needs 15 or more\n"


def test_each_chance_has_a_bar_in_proportion():
    lines = odds_text(parse_dice("2d3"), bar="#").splitlines()
    assert [line.count("#") for line in lines[3:]] == [10, 20, 30, 20, 10]


def test_major_and_minor_rolls_each_have_a_bar():
    zero = major_and_minor_text(bar="#").splitlines()[4]
    assert [word for word in zero.split() if "#" in word] == ["#" * 10, "#" * 10]


def test_odds_that_go_to_a_file_have_no_bars(run):
    assert not set(run("odds 2d6").stdout) & {"█", "#"}
