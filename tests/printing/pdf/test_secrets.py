"""A player's file holds nothing that is only the game master's."""

import zipfile
from pathlib import Path

import pytest

from mod7sheets import InputError, Order, game_orders, load_sheets
from mod7sheets.sheets.order import orders_for_game

import reader
from packing import OFFLINE

FROZEN = Path(__file__).parents[2] / "data/format-4"
SECRETS = [b"Traitor", b"ferryman", b"abbess", "Verräter".encode()]
TABLE = "Traitor\n1-2 the ferryman\n3-4 the abbess"
DICE = "d{the ferryman,the abbess} [Traitor]"
GAMES = {
    "table.toml": f'players = ["d6"]\ngm = ["d8", {{table = """{TABLE}"""}}]',
    "dice.toml": f'players = ["d6"]\ngm = ["{DICE}"]\n[de]\nlabels.Traitor = "Verräter"',
}
PEOPLE = ["--player", "Ann", "--gm", "Cy"]


def secrets_in(path):
    content = reader.everything(path) if path.endswith(".pdf") else Path(path).read_bytes()
    return [word for word in SECRETS if word in content]


@pytest.mark.parametrize(
    "arguments",
    [
        ["--game", "table.toml", *PEOPLE],
        ["--game", "dice.toml", *PEOPLE],
        ["--game", "table.toml", "--template", "pocket", *PEOPLE],
        ["--game", "dice.toml", "--template", "strips", *PEOPLE],
        ["--game", "osr", "--random-table", "traitor.txt", *PEOPLE],
        ["--dice", "d6", "--gm-dice", DICE, *PEOPLE],
        ["signups.csv"],
    ],
    ids=" ".join,
)
def test_no_players_file_has_a_word_of_the_game_masters_table(run, arguments):
    for name, text in GAMES.items():
        Path(name).write_text(text, "utf-8")
    Path("traitor.txt").write_text(TABLE)
    Path("signups.csv").write_text("Name,Role,Game\nAnn,Player,table.toml\nCy,GM,table.toml")
    run(f"pack --rolls 10 {OFFLINE} -o table", *arguments)
    run(f"add table --player Bo {OFFLINE}")
    run(f"regenerate table {OFFLINE} -o next")
    files = ["table/Ann.pdf", "table/Bo.pdf", "table/print-new-1.pdf", "next/Ann.pdf"]
    for name in "ann.pdf", "ann.txt", "ann.html":
        run("reprint table --only Ann -o", name)
        files.append(name)
    assert secrets_in("table/Cy.pdf")
    assert [name for name in files if secrets_in(name)] == []


def test_a_reprint_of_an_old_pack_drops_the_table_that_it_leaked(run):
    zipfile.ZipFile(FROZEN / "secret.zip").extract("Ann.pdf")
    assert secrets_in("Ann.pdf") == SECRETS
    run("reprint -o table", FROZEN / "secret.zip")
    run("reprint Ann.pdf -o again.pdf")
    assert secrets_in("table/Ann.pdf") == secrets_in("again.pdf") == []
    assert load_sheets("table") == load_sheets(FROZEN / "secret.zip")


def test_a_game_master_cannot_be_dealt_from_a_players_part_of_a_game(run):
    run(f"sheet --rolls 10 {OFFLINE} -o ann.pdf --game", FROZEN / "secret-game.toml")
    with pytest.raises(InputError, match="only the players' part of 'The Sunken Road'"):
        orders_for_game(load_sheets("ann.pdf")[0].style.game, Order(gm=True))


def test_a_built_in_game_is_cut_short_too_but_opens_whole(run):
    run(f"sheet --rolls 10 {OFFLINE} -o ann.pdf --game mod7")
    assert b"2d6 mod 7" not in reader.everything("ann.pdf")
    assert load_sheets("ann.pdf")[0].style == game_orders("mod7")[0].style
