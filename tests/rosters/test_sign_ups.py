"""Forms as they were exported: statuses, repeats, tabs, and what a pack remembers."""

import re
import shlex
import shutil
import zipfile
from pathlib import Path

import openpyxl
import pytest

from mod7sheets import InputError, Source, add_to_pack, load_sheets, read_roster

import reader

DATA = Path(__file__).parents[1] / "data"
CASES = DATA / "cases"
PACK = "pack --source secrets --rolls 5 -o out"
ADD = "add out --new-only --source secrets"


def people(pack="out"):
    found = [
        (sheet.holder, sheet.group, sheet.style.game.title if sheet.style.game else "", sheet.gm)
        for sheet in load_sheets(pack)
    ]
    return list(dict.fromkeys(found))


def seats(content, **options):
    Path("a.csv").write_text(content, "utf-8")
    return list(dict.fromkeys((one.holder, one.group) for one in read_roster("a.csv", **options)))


def likely_flags(refusal):
    return shlex.split(" ".join(re.findall("Try: (.*)", refusal)))


def workbook(**tabs):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in tabs.items():
        sheet = book.create_sheet(name)
        for row in rows.split(";"):
            sheet.append(row.split(","))
    book.save("a.xlsx")
    return "a.xlsx"


def test_a_form_needs_one_refusal_and_one_corrected_command(run, refused):
    flags = likely_flags(refused(PACK, CASES / "form.csv", doubts=3))
    assert flags[1::2] == [
        *("game=6", "Host=gm", "Honey Heist=polyhedral", "Sun PM - Call of Cthulhu=cthulhu")
    ]
    said = run(PACK, CASES / "form.csv", *flags).stdout
    assert "6 rows" in said
    assert "4 people (1 game master), 1 cancelled or waiting, 1 repeat." in said
    assert people() == [
        ("Bo Park", "Saturday, Table 1", "Fate", True),
        ("Ann Lee", "Saturday, Table 1", "Fate", False),
        ("Cy Ortiz", "Sunday, Table 1", "Polyhedral dice", False),
        ("Di Shaw", "Sunday, Table 2", "Call of Cthulhu", False),
    ]
    kept = b"".join(path.read_bytes() for path in Path("out").iterdir())
    for unused in b"example.org", b"Ed Wu", b"1/9/2027", b"Confirmed":
        assert unused not in kept


@pytest.mark.slow
def test_a_large_export_and_then_the_next_one(run, refused):
    games = "Fate", "Honey Heist", "Lasers & Feelings", "Sat - Blades in the Dark", "Our own"
    rows = ["Email,Name,Table,Session,Which game would you like?,Role,Attendee status"]
    for n in range(120):
        session = "Saturday" if n < 60 else "Sunday"
        role, status = "Player" if n % 6 else "GM", "Refunded" if n % 12 == 5 else "Attending"
        table, game = n % 60 // 6 + 1, games[n // 6 % 5]
        rows.append(f"{n}@example.org,Guest {n},{table},{session},{game},{role},{status}")
    Path("a.csv").write_text("\n".join(rows))
    said = run(f"{PACK} a.csv", *likely_flags(refused(f"{PACK} a.csv", doubts=2))).stdout
    assert "120 rows from a.csv: 110 people (20 game masters), 10 cancelled or waiting." in said
    stack = people("out/print-all.pdf")
    assert list(dict.fromkeys(group for _, group, *_ in stack)) == [
        f"{day}, Table {n}" for day in ("Saturday", "Sunday") for n in range(1, 11)
    ]
    assert ("Guest 79", "Sunday, Table 4", "Blades in the Dark", False) in stack

    rows.append("z@example.org,Zed,2,Sunday,Honey Heist,Player,Attending")
    Path("a.csv").write_text("\n".join(f"new,{row}" for row in rows))  # The form has a column more.
    run(ADD, "a.csv")
    assert people("out/print-new-1.pdf") == [("Zed", "Sunday, Table 2", "Polyhedral dice", False)]


def test_an_old_packs_people_are_not_dealt_again_though_their_tables_are_now_read(run):
    shutil.copy(DATA / "format-4/pack.zip", "old.zip")
    names = dict.fromkeys(sheet.holder for sheet in load_sheets("old.zip"))
    Path("a.csv").write_text(
        "\n".join(["Name,Session,Table", *(f'"{n}",Sunday,7' for n in names)]), "utf-8"
    )
    assert "Nobody is new" in run("add old.zip a.csv --new-only --source secrets").stdout


def test_answers_outlast_new_rolls_and_leave_other_files_alone(run, refused):
    Path("a.csv").write_text("Nome,Sono,Game\nAnn,Host,Fate\n")
    run(
        "pack a.csv --source secrets -o first --name-column Nome --column role=Sono --means Host=gm"
    )
    run("regenerate first --source secrets -o out")
    Path("b.csv").write_text("Sono,Nome\nHost,Ann\nHost,Bo\n")
    Path("c.txt").write_text("Smith, Jo\n")
    run(ADD, "b.csv")
    run(ADD, "c.txt")
    assert [(name, gm) for name, *_, gm in people()] == [
        *(("Ann", True), ("Bo", True), ("Smith, Jo", False))
    ]
    Path("b.csv").write_text("Sono,Nome\nHelper,Cy\n")
    assert "--means Helper=player" in refused(ADD, "b.csv")
    (new,) = add_to_pack("out", roster="b.csv", means={"helper": "GM"}, source=Source("secrets"))
    assert new.gm


def test_roles_and_languages_are_used_with_no_flag(run):
    run(PACK, CASES / "role.csv")
    assert [sheet.dice.name for sheet in load_sheets("out")] == ["major", "minor"]
    run(f"{PACK} --force", CASES / "sprache.csv")
    assert reader.text("out/Ida-Roth.pdf").startswith("Hauptwürfe")
    assert reader.text("out/Ann-Lee.pdf").startswith("Major")


@pytest.mark.parametrize(
    ("file", "names"),
    [("gradebook.csv", ["Holt, Wren", "Marsh, Edo"]), ("sep-line.csv", ["Ann Lee", "Bo Park"])],
)
def test_what_a_program_adds_to_its_export_is_nobody(file, names):
    assert [order.holder for order in read_roster(CASES / file)] == names


@pytest.mark.parametrize(
    ("file", "words"),
    [("two-addresses.csv", "rows 2 and 3: 'Sam Lee'"), ("no-name.csv", "row 3: The name is")],
)
def test_a_row_that_may_be_another_person_is_refused(refused, file, words):
    assert words in refused(PACK, CASES / file)


@pytest.mark.parametrize(
    ("rows", "outcome"),
    [
        ("Sam,a@x.org,,ok\nsam,A@x.org,,ok", ["sam"]),
        ("Sam,a@x.org,,ok\nSam,a@x.org,,Cancelled", []),
        ("Sam,a@x.org,GM,Waiting list\nSam,a@x.org,Player,ok", ["Sam"]),
        ("Sam,a@x.org,,ok\nSam,b@x.org,,Declined", ["Sam"]),
        ("Sam,,,Refunded\nSam,,,", ["Sam"]),
        ("Sam,,,ok\nSam,,,Refunded", "the last is cancelled"),
        ("Sam,a@x.org,GM,\nSam,a@x.org,Player,", "different roles"),
        ("Sam,a@x.org,,\nSam,,,", "different e-mail addresses"),
        ("Sam,,,\nSam,,,", "for the same dice"),
    ],
)
def test_rows_with_one_name(rows, outcome):
    content = f"Name,Email,Role,Status\nAnn,,,\n{rows}"
    if isinstance(outcome, str):
        with pytest.raises(InputError, match=outcome):
            seats(content)
    else:
        assert [name for name, _ in seats(content)] == ["Ann", *outcome]


def test_an_empty_seat_may_have_a_number_and_a_time_but_no_answer_of_its_own():
    rows = "Seat,Name,Time,Notes\n1,Ann,10:00,\n2,,10:00,"
    assert seats(rows) == [("Ann", "")]
    with pytest.raises(InputError, match="row 3: The name is missing"):
        seats(rows + "vegan")


def test_groups_are_joined_from_the_day_down_to_the_table_or_as_they_are_named():
    rows = "Name,Tisch,Raum,Slot\nAnn,2,Blau,1"
    assert seats(rows) == [("Ann", "Slot 1, Blau, Tisch 2")]
    assert seats(rows, group_by=["Tisch", 4]) == [("Ann", "Tisch 2, Slot 1")]
    assert seats(rows, columns={"group": ""}) == [("Ann", "")]


def test_a_question_about_the_session_is_asked_beside_a_column_of_tables(refused):
    Path("a.csv").write_text(
        "Name,Table,Which session suits you?,Do you like the game?\nAnn,2,Sunday,Yes"
    )
    assert refused(PACK, "a.csv").endswith("Try: --group-by 3 --group-by 2\n  Or: --group-by 2")


def test_one_word_may_mean_a_role_and_a_game_and_may_mean_no_sheets(run):
    Path("a.csv").write_text("Name,Table,Role,Game\nAnn,1,Other,Other\nBo,1,,TBD\nCy,1,Helper,Fate")
    run(f"{PACK} a.csv --means Other=gm --means Other=dnd --means TBD= --means Helper=out")
    assert [(name, game, gm) for name, _, game, gm in people()] == [
        *(("Ann", "Dungeons & Dragons", True), ("Bo", "Dungeons & Dragons", False))
    ]


def test_an_edition_with_other_dice_is_asked_about(refused):
    Path("a.csv").write_text("Name,Game\nAnn,Shadowrun 3e")
    assert '--means "Shadowrun 3e=polyhedral"' in refused(PACK, "a.csv")


def test_tabs_with_the_same_headings_are_all_read(run):
    assert "'Read me' (not read)" in run(PACK, CASES / "days.xlsx").stdout
    assert [(name, group) for name, group, *_ in people()] == [
        *(("Ann Lee", "Saturday, Table 1"), ("Sam Lee", "Saturday, Table 2")),
        *(("Bo Park", "Sunday, Table 1"), ("Sam Lee", "Sunday, Table 3")),
    ]
    assert read_roster(CASES / "days.xlsx", tabs="sunday")[0].group == "Sunday, Table 1"


@pytest.mark.parametrize("other", ["Name,Table;Ann,1", "Name,Phone;Cy,555"])
def test_another_tab_with_names_is_asked_about_once(run, refused, other):
    file = workbook(All="Name,Table;Ann,1;Bo,2", Other=other)
    assert "Try: --tab All\n  Or: --tab All --tab Other" in refused(PACK, file)
    assert "no tab 'Al'" in refused(f"{PACK} --tab Al", file)
    run(f"{PACK} --tab All", file)
    run(ADD, workbook(All="Name,Table;Ann,1;Bo,2;Di,2", Other=other))
    assert [group for _, group, *_ in people()] == ["Table 1", "Table 2", "Table 2"]
    assert "--tab" in refused(ADD, workbook(All="Name,Table;Ann,1", Other=other, Late="Player;Ed"))


def test_a_pack_or_a_document_is_told_what_it_is(refused):
    with zipfile.ZipFile("a.docx", "w") as document:
        document.writestr("word/document.xml", "")
    assert "is a document" in refused("pack a.docx")
    assert "is a pack" in refused("pack", DATA / "format-4/pack.zip")


@pytest.mark.parametrize(
    ("cell", "offered"),
    [
        ("Not a GM", "player"),
        ("Never a GM", "player"),
        ("GM (not this time)", "player"),
        ("GM (not coming)", "out"),
        ("GM (cancelled)", "out"),
    ],
)
def test_a_role_that_is_denied_or_cancelled_is_asked_about(refused, cell, offered):
    Path("list.csv").write_text(f"Name,Role\nAnn,I will GM\nBo,{cell}")
    assert f'--means "{cell}={offered}"' in refused("pack list.csv --source secrets")


@pytest.mark.parametrize("heading", ["GM?", "Would you like to run a game?"])
def test_a_column_that_ticks_the_game_masters_is_asked_about(run, refused, heading):
    Path("list.csv").write_text(f"Name,{heading}\nAnn,Yes\nBo,No\nCy,")
    assert "--column role=2" in refused("pack list.csv --source secrets")
    run("pack list.csv --source secrets -o table --column role=2")
    assert [sheet.holder for sheet in load_sheets("table") if sheet.gm] == ["Ann"]


def test_a_yes_under_cancelled_or_waiting_list_counts_beside_the_status():
    rows = "Ann,Paid,Yes,\nBo,Paid,No,x\nCy,Paid,No,\nDi,Declined,No,"
    Path("list.csv").write_text(f"Name,Status,Cancelled?,Waiting list\n{rows}")
    assert [one.holder for one in read_roster("list.csv")] == ["Cy"]


def test_a_question_about_cancelling_is_asked_about(refused):
    Path("list.csv").write_text("Name,Have you cancelled?\nAnn,Yes\nBo,No\nCy,")
    assert "--column status=2" in refused("pack list.csv --source secrets")
    assert [one.holder for one in read_roster("list.csv", columns={"status": 2})] == ["Bo", "Cy"]


@pytest.mark.parametrize("seat", [",1,Fate,GM,", "Cy,1,Fate,GM,cancelled"])
def test_a_table_keeps_its_game_while_it_has_no_game_master(seat):
    Path("list.csv").write_text(f"Name,Table,Game,Role,Status\n{seat}\nBo,1,,Player,")
    assert [(one.holder, str(one.dice)) for one in read_roster("list.csv")] == [("Bo", "4dF")]


@pytest.mark.parametrize(
    "cell",
    ["GM (non-member)", "GM (non-refundable)", "GM - Table No. 3", "Maître du jeu (réservé)"],
)
def test_a_remark_after_a_role_changes_nothing(cell):
    text = f"Name,Role,Played with this GM before?\nAnn,{cell},no\nBo,Player (no experience),yes"
    Path("list.csv").write_text(text, "utf-8")
    assert [one.gm for one in read_roster("list.csv")] == [True, False]
