import json
import shutil
from pathlib import Path

import pytest

from mod7sheets import Order, Style, game_orders, list_games, load_sheets, verify_file
from mod7sheets.sheets.styles import game as game_files
from mod7sheets.sheets.styles import toml_files

import reader

GAME = """title = "Dungeon night"
instruction = "Advantage: take two."

[[players]]
dice = "d20"
share = 3

[[players]]
dice = "8d6"
label = "Fireball"

[[gm]]
dice = "d100"
"""


def dice_of(path):
    return [(sheet.holder, sheet.dice.name) for sheet in load_sheets(path)]


def test_mod7_gives_the_game_master_minor_rolls(run):
    assert run("pack --game mod7 --player A --gm C --source secrets -o t").stderr == ""
    assert dice_of("t") == [("A", "major"), ("A", "d6"), ("C", "minor"), ("C", "d6")]


def test_a_game_master_with_major_rolls_is_in_the_summary_unless_told_apart(run):
    command = "pack --dice major --dice d6 --player A --gm C --source secrets --rolls 9"
    assert "get major rolls too" in run(command).stdout
    assert (
        "major rolls" not in run(command, "--gm-dice", "minor", "--gm-dice", "d6", "-o", "t").stdout
    )
    assert dice_of("t")[2:] == [("C", "minor"), ("C", "d6")]


def test_dnd_and_polyhedral_begin_with_the_same_rolls(run):
    for game in "DnD", "polyhedral":
        run(f"sheet --seed s --game {game} -o {game}.pdf")
    for dnd, other in zip(load_sheets("DnD.pdf"), load_sheets("polyhedral.pdf"), strict=True):
        assert dnd.rolls[:40] == other.rolls[:40]


def test_a_games_blind_lines_are_whole(run):
    run("sheet --game polyhedral --blind --seed s -o out.pdf")
    assert [len(sheet.lines[0]) for sheet in load_sheets("out.pdf")] == [20, 4, 6, 8, 10, 12, 10]


@pytest.mark.slow
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_game_of_ones_own_is_printed_and_recorded(run, encoding):
    Path("mine.toml").write_text(GAME, encoding, newline="\r\n")
    run("pack --game mine.toml --player Ann --gm Cy --source secrets -o t")
    Path("mine.toml").unlink()
    run("reprint t -o again.pdf")
    ann, cy = reader.pages("again.pdf")
    assert ann.text.startswith("Dungeon night")
    assert "Advantage: take two." in cy.text
    (first, d20), (second, fireball) = ann.bands
    assert first == "d20"
    assert second == "Fireball 8d6"
    assert 2.5 < len(d20) / len(fireball) < 3.5


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (GAME.replace("title", "titel"), "no key 'titel'; the nearest is title"),
        (GAME.replace("share", "shares"), "no key 'shares'; the nearest is share"),
        (GAME.replace("[[gm]]", "[[GM]]"), "the nearest is gm"),
        (GAME.replace("3", "-1"), "share must be a number"),
        (GAME.replace("d20", "d20>9"), "d20>=9"),
        (GAME.replace('"d20"', "“d20”"), "straight quotes"),
        ('title = "x"', "players is missing"),
        ('players = ["d6", "d6"]', "listed twice"),
        ('players = "d6"', "a list of 1 to 30 dice"),
        ('title = "random.org"\nplayers = ["d6"]', "names a source"),
    ],
    ids=lambda text: text[-25:],
)
def test_a_wrong_game_file_is_refused_by_file_and_key(service, refused, content, words):
    Path("mine.toml").write_text(content, "utf-8")
    message = refused("sheet --game mine.toml")
    assert "mine.toml" in message
    assert words in message
    assert service.calls == []


@pytest.mark.slow
def test_with_no_names_the_game_masters_dice_have_their_own_page(run):
    run("pack --game mod7 --gm-dice d20 --source secrets -o t")
    assert [len(page.bands) for page in reader.pages("t/print-all.pdf")] == [2, 1]
    assert dice_of("t/game-master.pdf") == [("", "d20")]


GAMES = [one.name for one in list_games()]


@pytest.mark.parametrize("name", GAMES)
def test_every_word_of_a_game_is_in_every_language(name):
    found = Style(game=name).game
    texts = {
        found.instruction,
        found.strip_instruction,
        *dict(found.rules).values(),
        *(entry.label for entry in found.players + found.gm),
    } - {""}
    assert found.instruction or found.rules
    assert set(dict(found.rules)) <= {entry.name for entry in found.players + found.gm} | {
        "cards54"
    }
    assert all(found.translated(text, lang) for text in texts for lang in ("de", "fr", "es"))


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("d&d", "d20 d4 d6 d8 d10 d12 d100"),
        ("D6_MOD7", "major d6"),
        ("DUNGEONS and dragons", "d20 d4 d6 d8 d10 d12 d100"),
        ("vampire the masquerade", "d10 d10"),
        ("PbtA", "2d6 d6"),
        ("alien", "d6 d6 d66 d8 d10 d12"),
    ],
)
def test_a_game_is_found_by_name_or_title_and_released_ones_keep_their_dice(name, dice):
    assert [order.dice.name for order in game_orders(name)] == dice.split()


def test_the_list_leads_with_mod7_and_a_near_miss_gets_a_hint(run, refused):
    lines = run("games").stdout.splitlines()
    assert lines[0].split() == ["mod7", "D6", "MOD7"]
    assert len(lines) == 35
    assert not any(line.startswith(("ironsworn", "savage-worlds")) for line in lines)
    assert "try cthulhu" in refused("sheet --game chtulhu")
    assert "games" in refused("games chess")


@pytest.mark.parametrize("name", GAMES)
def test_a_games_printed_file_is_that_game(run, name):
    Path("mine.toml").write_bytes(run("games", name).stdout_bytes)
    assert game_orders("mine.toml") == game_orders(name)


@pytest.mark.slow
def test_a_new_file_is_a_new_game(run, monkeypatch, tmp_path):
    shutil.copytree(toml_files.DATA, tmp_path / "data")
    (tmp_path / "data/games/tiny.toml").write_text('title = "Tiny Six"\nplayers = ["d6"]')
    monkeypatch.setattr(toml_files, "DATA", tmp_path / "data")
    for cached in "_catalogue", "_names":
        monkeypatch.setattr(game_files, cached, getattr(game_files, cached).__wrapped__)
    assert "Tiny Six" in run("games").stdout
    assert game_orders("tiny six")[0].dice.name == "d6"


@pytest.mark.slow
def test_a_reprint_translates_the_game_from_its_record(run):
    Path("g.toml").write_text('players = ["d6 [Luck]", "d8"]\n[fr]\nlabels.Luck = "Chance"')
    run("sheet --game g.toml --seed s -o en.pdf")
    Path("g.toml").unlink()
    run("reprint en.pdf --lang fr -o fr.pdf")
    assert reader.pages("fr.pdf")[0].bands[0][0] == "Chance d6"
    assert verify_file("fr.pdf", manifest="en.pdf")


def test_each_released_game_keeps_its_dice_and_their_order():
    released = json.loads((Path(__file__).parents[2] / "data/format-3/games.json").read_bytes())
    del released["ironsworn"], released["savage-worlds"]
    for name, roles in released.items():
        for gm, dice in enumerate(roles):
            orders = game_orders(name, Order(gm=bool(gm)))
            assert [order.dice.spelling for order in orders][: len(dice)] == dice


@pytest.mark.parametrize("line", ['\tplayers = ["d8"]', 'players\t= ["d8"]', '"players" = ["d8"]'])
def test_a_game_may_be_any_valid_toml(line):
    Path("g.toml").write_text(line)
    assert [order.dice.name for order in game_orders("g.toml")] == ["d8"]


@pytest.mark.parametrize("name", ["D&D 5e 2024", "DnD 5e (2014)", "D&D 5e RPG"])
def test_a_year_may_follow_an_edition(name):
    assert game_orders(name) == game_orders("dnd")


@pytest.mark.parametrize(("old", "new"), [("ironsworn", "starforged"), ("savage-worlds", "swade")])
def test_the_name_of_a_retired_game_finds_the_better_page(old, new):
    assert game_orders(old) == game_orders(new)


def test_an_edition_with_other_dice_is_refused(refused):
    lines = refused("sheet --source secrets --game", "Shadowrun 3e").splitlines()
    assert "other dice" in lines[0]
    assert lines[1:] == ["  Try: --game polyhedral", "  Or: --game shadowrun"]


@pytest.mark.parametrize("name", ["The One Ring 1e", "World of Darkness 5e"])
def test_an_edition_with_other_rules_does_not_get_the_page(refused, name):
    assert "other dice or rules" in refused("sheet --source secrets --game", name)


def test_monopoly_is_a_board_game():
    assert game_orders("Monopoly") == game_orders("board-games")


@pytest.mark.parametrize(
    ("game", "words"),
    [
        ("lancer", "for each source of damage"),
        ("one-ring", "fails if Miserable"),
        ("swade", "Wild Cards, single dice"),
        ("dcc", "the d20 between d16 and d24"),
        ("vampire", "makes a critical messy"),
        ("shadowrun", "more than half are 1s"),
        ("year-zero", "for each point of Stress"),
        ("mothership", "90 to 99 always fails"),
    ],
)
def test_a_game_masters_page_has_the_whole_of_a_rule(run, game, words):
    run(f"pack --game {game} --gm Cy --source secrets -o table")
    assert words in reader.pages("table/Cy.pdf")[0].prose


def test_a_players_file_of_an_older_release_still_gives_a_game_masters_page(run):
    run("reprint -o table.zip", Path(__file__).parents[2] / "data/format-5/Ann.pdf")
    run("add table.zip --gm Di --source secrets")
    assert "d20" in [sheet.dice.name for sheet in load_sheets("table.zip") if sheet.gm]
