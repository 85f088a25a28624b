"""Which columns are used unasked, which are asked about, and which are passed over."""

from pathlib import Path

import pytest

from mod7sheets import InputError, read_roster

CASES = Path(__file__).parents[1] / "data/cases"


def read(heading, *answers, **options):
    rows = [f'{name},"{answer}"' for name, answer in zip("ABC", answers, strict=False)]
    Path("a.csv").write_text("\n".join([f"Name,{heading}", *rows]), "utf-8")
    return read_roster("a.csv", **options)


def offered(heading, *answers):
    with pytest.raises(InputError) as refusal:
        read(heading, *answers)
    return refusal.value.doubts[0].ways_out[0].values


@pytest.mark.parametrize(
    ("heading", "coming"),
    [
        ("Are you coming?", "AC"),
        ("Attending", "AC"),
        ("Have you cancelled?", "BC"),
        ("Not coming", "BC"),
        ("Void", "BC"),
        ("Waiting list", "BC"),
    ],
)
def test_yes_and_no_mean_what_a_known_heading_says(heading, coming):
    assert [one.holder for one in read(heading, "Yes, please", "no", "")] == list(coming)


def test_a_yes_under_gm_is_a_game_master():
    assert [one.gm for one in read("GM?", "Yes", "No", "")] == [True, False, False]


def test_only_a_yes_under_large_print_gets_it():
    layouts = [one.style.template.name for one in read_roster(CASES / "large-print.csv")]
    assert layouts == ["large-print", "standard", "standard"]


@pytest.mark.parametrize(
    ("heading", "use"),
    [
        ("Are you coming by car?", "status"),
        ("Would you like to run a game?", "role"),
        ("Does your child need large print?", "template"),
    ],
)
def test_a_heading_that_only_contains_such_a_word_is_asked_about_with_no_offer(heading, use):
    assert offered(heading, "Yes", "No") == (f"{use}=<2 or nothing>",)


def test_such_a_column_is_read_by_its_heading_once_it_is_named():
    orders = read("Would you like to run a game?", "Yes", "No", columns={"role": 2})
    assert [one.gm for one in orders] == [True, False]


@pytest.mark.parametrize(
    ("answers", "use"),
    [
        (["Just watching", "Running a game", "Not sure"], "role"),
        (["Ticket", "Ticket", "Cancelled"], "status"),
    ],
)
def test_a_column_is_asked_about_if_an_answer_means_a_game_master_or_not_coming(answers, use):
    assert offered("Anything else?", *answers)[0].startswith(f"{use}=")


@pytest.mark.parametrize(
    ("heading", "answers"),
    [
        ("T-shirt", ["S", "M", "XL"]),
        ("Are you over 18?", ["Yes", "No"]),
        ("How old are you?", ["1", "0", "34"]),
        ("How much have you played?", ["New player", "Veteran"]),
        ("Experience", ["Player", "GM"]),
        ("Favourite game", ["Fate", "GURPS"]),
        ("Contact", ["gm@example.org", "b@example.org"]),
        ("GM", ["Cy Ortiz", "Cy Ortiz"]),
    ],
)
def test_other_columns_ask_nothing_and_change_nothing(heading, answers):
    found = [(one.gm, one.dice.name) for one in read(heading, *answers)]
    assert found == [(False, "major")] * len(answers)


def test_to_pass_over_a_column_keeps_the_known_ones_of_its_use():
    Path("a.csv").write_text("Name,Status,Coming by car?\nAnn,Cancelled,Yes\nBo,Paid,No")
    with pytest.raises(InputError) as refusal:
        read_roster("a.csv")
    assert refusal.value.doubts[0].ways_out[0].values == ("status=2", "status=<3 or nothing>")
