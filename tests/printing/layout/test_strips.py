"""Strips, read back from real PDFs."""

import shutil
from itertools import pairwise
from pathlib import Path

import pytest

from mod7sheets import InputError, Style, list_games, load_sheets, save_sheets, verify_file
from mod7sheets.sheets.styles.language import LANGUAGES

import reader
import tamper
from packing import OFFLINE, newest, roster

STRIPS = f"--template strips {OFFLINE}"
GAMES = [game.name for game in list_games()]
LONG_NAME = "Wilhelmina Marguerite Wolfeschlegelsteinhausen"
TWO_MM = 2 * 72 / 25.4


LANGUAGE_TO_TRY = {
    **dict.fromkeys(
        [
            "blades",
            "cypher",
            "dcc",
            "fate",
            "lancer",
            "pathfinder",
            "shadowrun",
            "one-ring",
            "world-of-darkness",
        ],
        "de",
    ),
    **dict.fromkeys(
        [
            "board-games",
            "daggerheart",
            "dungeon-world",
            "genesys",
            "mothership",
            "polyhedral",
            "solo",
            "traveller",
            "year-zero",
        ],
        "fr",
    ),
    **dict.fromkeys(
        [
            "cthulhu",
            "delta-green",
            "dnd",
            "gurps",
            "mork-borg",
            "apocalypse",
            "star-trek",
            "vampire",
        ],
        "es",
    ),
}


def shape(path):
    """For each page, the number of lines on each of its strips."""
    return [[len(strip.strip_lines) for strip in page.panels] for page in reader.pages(path)]


def written(line):
    return " ".join(word.text for word in line).replace("−", "-")


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_each_line_of_every_game_has_every_die(run, name):
    lang = LANGUAGE_TO_TRY.get(name, "en")
    run(f"pack --game {name} {STRIPS} --lang {lang} -o table --gm Cy --player", LONG_NAME)
    game = Style(game=name).game
    for file, dice in (LONG_NAME.replace(" ", "-"), game.players), ("Cy", game.gm):
        path = f"table/{file}.pdf"
        page, *decks = reader.pages(path)
        on_a_line = [entry for entry in dice if not entry.dice.deck_size]
        assert len(decks) == len(dice) - len(on_a_line)
        assert page.faults() == []
        assert sum(len(strip.strip_lines) for strip in page.panels) >= 35
        sheets = [sheet for sheet in load_sheets(path) if not sheet.dice.deck_size]
        for number, strip in enumerate(page.panels, 1):
            lines = strip.strip_lines
            own = [sheet for sheet in sheets if sheet.printed_number == number]
            assert [one.length for one in own] == [one.per_line * len(lines) for one in on_a_line]
            for row, line in enumerate(lines):
                faces = [face for sheet in own for face in sheet.faces[row :: len(lines)]]
                assert written(line) == " ".join(faces).replace("−", "-")
            size = lines[0][0].size
            pitch = min(below[0].y - above[0].y for above, below in pairwise(lines))
            assert size >= 10
            assert pitch - 0.66 * size >= TWO_MM
        levels = {tuple(line[0].y for line in strip.strip_lines) for strip in page.panels}
        assert len(levels) == 1


@pytest.mark.slow
@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("game", "paper"), [("dnd", "a4"), ("mod7", "letter")])
def test_the_main_games_have_80_lines_round_a_fold_in_the_middle(run, game, paper, lang):
    run(f"sheet --game {game} {STRIPS} --paper {paper} --lang {lang} -o a.pdf --name", LONG_NAME)
    (page,) = reader.pages("a.pdf")
    fold = max(page.rules, key=lambda rule: rule.bottom - rule.top)
    assert shape("a.pdf") == [[40, 40]]
    assert fold.left == pytest.approx(page.width / 2, abs=0.01)
    assert all(min(abs(w.left - fold.left), abs(w.right - fold.left)) > 10 for w in page.words)


def test_a_strip_teaches_its_use_repeats_its_headings_and_has_no_tallies(run):
    run(f"sheet --game dnd {STRIPS} --name Ann -o a.pdf")
    for strip in reader.pages("a.pdf")[0].panels:
        assert "after looking, take a new line" in strip.prose
        assert "a book" in strip.prose
        assert "Ann" in strip.prose
        assert "A B C" not in strip.text
        assert strip.text.splitlines().count("d20 d4 d6 d8 d10 d12 d100") == 4
        assert "times" not in strip.text
        assert "(secrets)" in strip.text


def test_a_line_that_needs_the_width_is_one_strip_with_no_fold(run):
    run(f"sheet --game genesys {STRIPS} -o a.pdf")
    assert shape("a.pdf") == [[40]]
    assert "Fold" not in reader.text("a.pdf")


def test_a_deck_has_its_own_strips_and_its_shuffle_runs_on(run):
    run(f"sheet d20 cards d6 {STRIPS} --count 2 -o a.pdf")
    pages = reader.pages("a.pdf")
    assert [[len(strip.strip_lines[0]) for strip in page.panels] for page in pages] == [
        *([2, 2], [2, 2], [1] * 4, [1] * 4)
    ]
    cards = [written(line) for strip in pages[2].panels for line in strip.strip_lines]
    assert len(set(cards[:52])) == len(set(cards[52:104])) == 52
    assert len(pages[2].shuffle_lines) == 4


def test_rolls_are_the_lines_of_one_strip(run):
    run(f"sheet --game mod7 {STRIPS} --rolls 12 -o a.pdf")
    assert shape("a.pdf") == [[12]]
    assert [s.length for s in load_sheets("a.pdf")] == [12, 72]


@pytest.mark.slow
def test_a_pack_of_strips_lives_as_any_other(run):
    rows = roster("Name,Template / Ann,strips / Bo,strips / Cy,")
    run(f"pack {rows} --game dnd --duplex {OFFLINE} -o table")
    run(f"add table --player Di --player Ann {OFFLINE}")
    run(f"add table --player Bo --dice d6 {OFFLINE}")
    run(f"regenerate table --count 1 {OFFLINE} -o next")
    run("reprint table --only Ann -o ann.pdf")
    for name in "table/Di.pdf", "table/Ann-2.pdf", "table/Bo-2.pdf", "next/Bo.pdf":
        assert shape(name) == [[40, 40]]
    assert [sheet.length for sheet in newest("table")] == [240, 240]
    assert shape("ann.pdf") == [[40, 40]] * 2
    assert verify_file("ann.pdf", manifest="table")


def test_other_sheets_are_not_reprinted_as_strips_but_regenerated(run, refused):
    run(f"sheet --game dnd --rolls 7 {OFFLINE} -o a.pdf")
    assert "regenerate --template strips" in refused("reprint a.pdf --template strips")
    run(f"regenerate a.pdf {STRIPS} -o b.pdf")
    assert shape("b.pdf") == [[40, 40]]
    with pytest.raises(InputError, match="new rolls"):
        save_sheets(load_sheets("b.pdf"), style=Style("strips"))


def test_a_game_that_a_released_pack_has_stored_takes_todays_counts(run):
    shutil.copy(Path(__file__).parents[2] / "data/format-3/blades.pdf", ".")
    run(f"regenerate blades.pdf {STRIPS} -o a.pdf")
    assert [sheet.length for sheet in load_sheets("a.pdf")] == [40, 80] * 2


def test_blind_strips_and_small_paper_are_refused(run, refused):
    assert "cannot be blind" in refused(f"sheet --game mod7 --blind {STRIPS}")
    assert "larger paper" in refused(f"sheet --game genesys {STRIPS} --paper 100x150mm")


def test_strips_are_a_base_for_a_template_of_ones_own(run, refused):
    Path("own.toml").write_text('format = 1\nbased_on = "strips"\nplain.rows = 20\ncard.strips = 1')
    run(f"sheet --game mod7 --template own.toml {OFFLINE} -o a.pdf")
    assert shape("a.pdf") == [[20]]
    Path("own.toml").write_text('format = 1\nbased_on = "strips"\ncard.booklet = true')
    assert "set card.strips to 0" in refused("sheet --template own.toml")


def test_a_repeated_heading_that_is_whited_out_is_caught(run, tools):
    run(f"sheet --game dnd {STRIPS} -o a.pdf")
    (page,) = reader.pages("a.pdf")
    word = [word for word in page.words if word.text == "d12"][-1]

    def white_out(canvas):
        canvas.setFillGray(1)
        canvas.rect(word.left, page.height - word.y, 15, 7, stroke=0, fill=1)

    tamper.overlay("a.pdf", white_out)
    (difference,) = verify_file("a.pdf").differences
    assert "is whited out" in difference.problem


def test_a_decks_strip_says_how_to_shuffle_and_nothing_of_dice(run):
    run(f"sheet --game solo {STRIPS} -o a.pdf")
    prose = reader.pages("a.pdf")[1].panels[0].prose
    assert "To shuffle, go on" in prose
    assert "Oracle" not in prose


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("order", ["d20 d6", "4dF", "d20 d6 d8 d10 d12 d100"])
def test_a_strip_has_at_most_three_lines_of_instructions(run, order, lang):
    run(f"sheet {order} {STRIPS} --lang {lang} --name Ann -o a.pdf")
    strip = reader.pages("a.pdf")[0].panels[0]
    above = [line for line in strip.lines if line[0].y < strip.strip_lines[0][0].y]
    after_the_name = next(n for n, line in enumerate(above) if "Ann" in written(line)) + 1
    size = above[after_the_name][0].size
    assert 1 <= sum(line[0].size == size for line in above[after_the_name:]) <= 3


def test_a_games_rules_are_above_the_lines_where_no_book_covers_them(run):
    run(f"sheet --game dnd {STRIPS} -o a.pdf")
    strip = reader.pages("a.pdf")[0].panels[0]
    (rule,) = [word for word in strip.words if word.text == "Advantage"]
    assert rule.y < strip.strip_lines[0][0].y


def test_a_dnd_page_has_few_lines_across_its_rolls(run):
    run(f"sheet --game dnd {STRIPS} --name Ann -o a.pdf")
    (page,) = reader.pages("a.pdf")
    assert [rule.weight for rule in page.paths("line") if rule.top == rule.bottom] == [0.3] * 32


def test_a_line_of_few_dice_fills_its_strip(run):
    run(f"sheet --game starforged {STRIPS} -o a.pdf")
    frame = reader.pages("a.pdf")[0].panels[0].paths("frame")[0]
    assert frame.right - frame.left > 230


def test_many_rolls_of_one_die_stand_in_fives(run):
    run(f"sheet --game shadowrun {STRIPS} -o a.pdf")
    line = reader.pages("a.pdf")[0].panels[0].strip_lines[0]
    steps = [right.centre - left.centre for left, right in pairwise(line)]
    assert [place for place, step in enumerate(steps, 1) if step > 1.5 * min(steps)] == [5, 10, 15]


@pytest.mark.parametrize("people", ["--gm Cy", "--player Cy --also cards54"])
def test_strips_of_action_cards_have_the_rule_for_jokers(run, people):
    run(f"pack --game swade {people} {STRIPS} -o table")
    assert "Joker: after a round" in reader.pages("table/Cy.pdf")[-1].panels[0].prose


@pytest.mark.parametrize("order", ["--game fate", "2d6"])
def test_narrow_lines_get_four_strips_to_a_page(run, order):
    run(f"sheet {order} {STRIPS} -o a.pdf")
    ((*lengths,),) = shape("a.pdf")
    assert len(lengths) == 4
    assert min(lengths) >= 35


@pytest.mark.parametrize("name", ["dnd", "pathfinder", "osr", "polyhedral"])
def test_a_game_masters_line_has_more_d20s(name):
    game = Style(game=name).game
    assert str(game.gm[0].dice) == "d20"
    assert game.gm[0].per_line > game.players[0].per_line
