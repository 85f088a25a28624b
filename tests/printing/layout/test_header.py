from pathlib import Path

import pytest

from mod7sheets import game_orders
from mod7sheets.printing.layout.panel import band_spec
from mod7sheets.printing.wording import Phrase, paragraphs

import reader
import tamper


def test_headings_and_instructions_are_in_players_words(run):
    run("sheet d20adv W20 4dF major --rolls 5 --seed s -o en.pdf")
    advantage, d20, fate, major = (page.text for page in reader.pages("en.pdf"))
    assert advantage.startswith("d20 with advantage")
    assert ["For a sum" in text for text in (d20, fate, major)] == [True, False, False]
    run("sheet W20 W6 --together --lang de --seed s -o de.pdf")
    assert [heading for heading, _ in reader.pages("de.pdf")[0].bands] == ["W20", "W6"]


def test_a_booklet_has_the_name_and_the_folds_on_its_cover_alone(run, tools):
    run("sheet --template booklet major --name Ann --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    assert "Cut along the solid line" in page.prose
    assert "Ann" in page.prose
    assert [word.text for word in page.words].count("Ann") == 1
    assert min(word.size for word in page.words) >= 7
    assert len(reader.rolls("out.pdf")) == 960
    tamper.rewrite_page("out.pdf", 0, lambda content: content.replace(b"(Ann)", b"(Anna)"))
    assert "typed on, or against" in run("verify out.pdf", code=1).stdout


def test_a_game_with_one_kind_of_roll_goes_by_its_own_title(run):
    run("sheet --game fate --seed s -o out.pdf")
    assert reader.text("out.pdf").startswith("Fate 4dF")


def test_a_labelled_roll_in_a_game_of_one_die_has_the_games_title_too(run):
    Path("g.toml").write_text('title = "My Game"\nplayers = ["2d6"]\ngm = ["d100 [Loot]"]')
    run("pack --game g.toml --gm Cy --source secrets -o table")
    assert "My Game" in reader.text("table/Cy.pdf")


def test_a_rule_is_printed_only_where_its_dice_are(run):
    run("pack --game dragonbane --player Ann --gm Cy --seed s -o table")
    assert b"nitiative" not in reader.everything("table/Ann.pdf")
    assert "nitiative" in reader.text("table/Cy.pdf")
    run("add table --player Ann --dice d7 --seed s")
    (page,) = reader.pages("table/Ann-2.pdf")
    assert "boon" in reader.text("table/Ann.pdf").lower()
    assert "boon" not in page.text.lower()


def test_cards_coins_and_several_dice_are_headed_in_players_words(run):
    run("sheet coin cards54 --together --lang de --seed s -o out.pdf", "d6 & d6 & d6 & d6")
    headings = [heading for heading, _ in reader.pages("out.pdf")[0].bands]
    assert [heading.split()[0] for heading in headings[:2]] == ["Münze", "Karten"]
    assert headings[2] == "4 × W6"


@pytest.mark.parametrize("game", ["dnd", "swade", "dcc"])
def test_a_pages_headings_have_one_size(run, game):
    run(f"sheet --game {game} --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    top = page.paths("frame")[0].top
    names = next(line for line in page.lines if line[0].y > top)
    assert len(page.bands) > 5
    assert len({word.size for word in names}) == 1


@pytest.mark.parametrize(
    ("rule", "bold"),
    [
        ("Big hits: add two.", "Big hits:"),
        ("A move is one roll. Add to it.", "A move"),
        ("Add your modifier.", "Move:"),
    ],
)
def test_a_rule_of_ones_own_begins_a_line_with_a_few_bold_words(rule, bold):
    Path("g.toml").write_text(f'players = ["2d6 [Move]", "d6"]\nrules.Move = "{rule}"')
    orders = game_orders("g.toml")
    _, (lead, _) = paragraphs(orders[0].style, list(map(band_spec, orders)), are_rules_apart=True)
    assert lead == Phrase(bold, bold=True)


def test_each_of_a_games_rules_has_a_line_to_itself(run):
    run("sheet --game dnd --seed s -o out.pdf")
    lines = reader.text("out.pdf").splitlines()
    assert [line.partition(":")[0] for line in lines[2:4]] == [
        "Advantage or disadvantage",
        "Damage",
    ]


def test_a_game_masters_rule_is_kept_on_a_page_of_cards_that_a_player_shares(run):
    Path("g.toml").write_text('players = ["d6"]\ngm = ["d8 [Doom]"]\nrules.Doom = "It falls."')
    cards = "--template pocket --rolls 20 --source secrets"
    run(f"pack --game g.toml {cards} --player Ann --gm Cy -o table")
    run("verify table/print-all.pdf")
    run("reprint table/print-all.pdf -o again.pdf")
    assert "It falls." in reader.text("again.pdf")
    assert b"It falls" not in reader.everything("table/Ann.pdf")


def test_a_rule_that_does_not_fit_is_refused_and_never_left_off(refused):
    Path("g.toml").write_text(f'players = ["d6"]\ninstruction = "{"Add it up. " * 44}"')
    small = "--template large-print --paper 5x7in --source secrets"
    assert "too small" in refused(f"sheet --game g.toml {small}")


def test_a_label_with_no_width_is_no_fault(run):
    run("sheet d8 --together --seed s -o out.pdf", "d6 [\u200d]")
    assert len(reader.pages("out.pdf")) == 1


def test_a_strips_rule_stays_off_a_screen(run):
    run("sheet --game dnd --template strips --seed s -o out.html")
    assert "from a new line" not in Path("out.html").read_text("utf-8")
