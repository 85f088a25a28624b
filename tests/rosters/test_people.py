"""Sign-up sheets as conventions and clubs export them, read through the command."""

from pathlib import Path

import openpyxl
import pytest

from mod7sheets import load_sheets, read_roster, verify_file

import reader

CASES = Path(__file__).parents[1] / "data/cases"
PACK = "pack --game mod7 --source secrets --rolls 10 -o out"


def people(pack="out"):
    found = (
        (sheet.holder, sheet.group, sheet.style.game.title, sheet.gm) for sheet in load_sheets(pack)
    )
    return list(dict.fromkeys(found))


def names():
    return [name for name, *_ in people()]


def workbook(rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save("roster.xlsx")
    return "roster.xlsx"


def test_a_game_file_is_found_beside_the_roster_and_roles_then_count():
    Path("fair").mkdir()
    Path("fair/ours.toml").write_text('players = ["d4"]\ngm = ["d8"]')
    Path("fair/list.csv").write_text("Name,System,Role\nAnn,ours.toml,\nCy,ours.toml,GM\nDi,,GM\n")
    assert [order.dice.name for order in read_roster("fair/list.csv")] == ["d4", "d8", "major"]


def test_a_question_is_offered_as_a_column_and_then_read(run, refused):
    roster = CASES / "role-question.csv"
    assert "Try: --column role=2" in refused(PACK, roster)
    for column in "role=2", "Role = i am signing up as":
        assert run(f"{PACK} --force", roster, "--column", column).stderr == ""
        assert [gm for *_, gm in people()] == [False, True]
    assert "write it like role=2" in refused("pack --column role", roster)
    assert "cannot mean 'snack'" in refused("pack --column snack=2", roster)
    assert "no column '7'" in refused("pack --column role=7", roster)


def test_a_column_of_games_is_asked_about_or_can_be_switched_off(run, refused):
    Path("a.csv").write_text("Name,What will you play?\nAnn,Fate\nBo,GURPS\n")
    assert "Try: --column game=2\n  Or: --column game=" in refused(PACK, "a.csv")
    run(f"{PACK} --column game=", CASES / "games.csv")
    assert {game for _, _, game, _ in people()} == {"D6 MOD7"}


def test_namesakes_at_different_tables_are_different_people(run):
    result = run(f"{PACK} --group-by Table", CASES / "namesakes.csv")
    assert "for 4 people" in result.stdout
    assert result.stderr == ""
    assert [(name, group) for name, group, *_ in people("out/print-all.pdf")] == [
        *(("Sam Smith", "Table 4"), ("Ann Lee", "Table 4")),
        *(("Bo Park", "Table 9"), ("Sam Smith", "Table 13")),
    ]
    assert [group for _, group, *_ in people("out/Sam-Smith-Table-13.pdf")] == ["Table 13"]
    assert verify_file("out")
    assert verify_file("out/Sam-Smith-Table-13.pdf", manifest="out")


def test_a_cell_that_is_merged_down_counts_for_each_row(run):
    rows = [["Table", "Name"], [1, "Ann"], [None, "Bo"], [2, "Cy"], [None, "Di"]]
    assert run(f"{PACK} --group-by Table", workbook(rows, ["A2:A3", "A4:A5"])).stderr == ""
    assert [group for _, group, *_ in people()] == ["Table 1", "Table 1", "Table 2", "Table 2"]


def test_a_heading_that_is_merged_over_two_columns_joins_them(run):
    run(PACK, workbook([["Name", None, "Table"], ["Ann", "Lee", 1], ["Bo", "Park", 2]], ["A1:B1"]))
    assert names() == ["Ann Lee", "Bo Park"]


def test_a_refusal_offers_the_columns_below_a_title(refused):
    rows = [["Spring club night"], [], ["No.", "Nome", "Elo"], [1, "Ann Lee", 800]]
    assert "row 3" in (said := refused(PACK, workbook(rows)))
    assert "2 'Nome', 3 'Elo'" in said


def test_a_first_row_that_may_be_a_person_or_headings_is_asked_about(run, refused):
    roster = CASES / "unknown-heading.csv"
    assert '--name-column "<Nome for a heading or #1 for a person>"' in refused(
        f"{PACK} --name-column 1", roster
    )
    run(f"{PACK} --name-column Nome", roster)
    assert names() == ["Ann Lee", "Bo Park"]
    run(f"{PACK} --force --name-column #1", roster)
    assert names() == ["Nome", "Ann Lee", "Bo Park"]


@pytest.mark.parametrize(
    ("file", "account"),
    [("total-row.csv", "1 with no person"), ("empty-seat.csv", "1 with no name")],
)
def test_a_row_that_is_nobody_is_skipped_and_counted(run, file, account):
    assert f"2 people, {account}." in run(PACK, CASES / file).stdout
    assert names() == ["Ann Lee", "Bo Park"]


def test_the_german_word_die_is_no_dice(run):
    assert run(PACK, CASES / "german-die.csv").stderr == ""


@pytest.mark.slow
def test_a_convention_is_one_stack_and_a_late_sign_up_is_one_page(run):
    games = "D6 MOD7", "D&D", "call of cthulhu", "Blades in the Dark", "Fate"
    rows = [["Name", "Table", "Game", "Role"]]
    for n in range(120):
        rows.append([f"Guest {n}", n // 6 + 1, games[n // 6 % 5], "Player" if n % 6 else "GM"])
    offline = "--group-by Table --source secrets"
    assert "120 pages for 120 people" in run(f"pack {offline} -o fair", workbook(rows)).stdout
    assert len({game for _, _, game, _ in people("fair")}) == 5
    assert "Nobody is new" in run(f"add fair roster.xlsx --new-only {offline}").stdout

    run("remove fair", "Guest 7")
    rows[3][1] = 9  # She changes tables.
    run(f"add fair --new-only {offline}", workbook([*rows, ["Zed", 3, None, None]]))
    assert len(reader.document("fair/print-new-1.pdf").pages) == 1
    assert people("fair/print-new-1.pdf") == [("Zed", "Table 3", "Call of Cthulhu", False)]
    assert [name for name, *_ in people("fair/print-all.pdf")][16:18] == ["Guest 17", "Zed"]


@pytest.mark.parametrize(
    ("cell", "title"),
    [
        ("Savage Worlds", "Savage Worlds (SWADE)"),
        ("Ironsworn", "Ironsworn and Starforged"),
        *((cell, "Dungeons & Dragons") for cell in ("D&D 3.5", "D&D 2024", "Shadowdark")),
        ("Stars Without Number", "Old-school fantasy"),
        ("Fate Accelerated", "Fate"),
        ("Monster of the Week", "Powered by the Apocalypse"),
        ("Star Wars: Edge of the Empire", "Genesys and Star Wars"),
        ("Alien RPG", "Year Zero Engine"),
        ("Shadowrun 6th edition", "Shadowrun"),
    ],
)
def test_a_game_is_found_by_its_real_name_and_the_summary_says_which_page(run, cell, title):
    Path("a.csv").write_text(f"Name,Game\nAnn,{cell}\nBo,swade")
    said = run(PACK, "a.csv")
    assert [game for _, _, game, _ in people()] == [
        title,
        "Savage Worlds (SWADE)",
    ]
    assert not said.stderr
    assert said.stdout.count("gets the page") == 1
    assert f"gets the page for {title}." in said.stdout


@pytest.mark.parametrize("file", ["name-or-parts.csv", "numbered.txt"])
def test_names_in_parts_or_in_a_numbered_list_are_whole(run, file):
    assert run(PACK, CASES / file).stderr == ""
    assert names() == ["Ann Lee", "Bo Park", "Cy Ortiz"]


@pytest.mark.parametrize("words", ["pack", "sheet --game", "odds --random-table"])
def test_rich_text_is_refused_by_name(refused, words):
    assert "is rich text; save it as plain text" in refused(words, CASES / "class.rtf")
