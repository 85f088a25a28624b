"""Forms as they were exported: statuses, repeats, tabs, and what a pack remembers."""

import re
import shlex
import shutil
import zipfile
from itertools import product
from pathlib import Path

import openpyxl
import pytest
from click.testing import CliRunner

from mod7sheets import InputError, Source, add_to_pack, load_sheets, read_roster
from mod7sheets.cli.program import program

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


def likely_flags(refusal, for_blanks=None):
    """The flags that a refusal offers, with each blank filled in from the text before it."""
    flags = shlex.split(" ".join(re.findall("Try: (.*)", refusal)))
    return [re.sub("(.*)=<.*>", lambda m: f"{m[1]}={for_blanks[m[1]]}", flag) for flag in flags]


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
    flags = likely_flags(refused(PACK, CASES / "form.csv", doubts=4), {"Honey Heist": "polyhedral"})
    assert flags[1::2] == [
        *("game=6", "Host=gm", "Sun PM - Call of Cthulhu=cthulhu", "Honey Heist=polyhedral")
    ]
    said = run(PACK, CASES / "form.csv", *flags).stdout
    assert "6 rows" in said
    assert "4 people (1 game master), 1 cancelled or waiting, 1 repeated." in said
    assert people() == [
        ("Bo Park", "Saturday, Table 1", "Fate", True),
        ("Ann Lee", "Saturday, Table 1", "Fate", False),
        ("Cy Ortiz", "Sunday, Table 1", "Polyhedral dice", False),
        ("Di Shaw", "Sunday, Table 2", "Call of Cthulhu", False),
    ]
    kept = b"".join(path.read_bytes() for path in Path("out").iterdir())
    for unused in b"example.org", b"Ed Wu", b"1/9/2027", b"Confirmed":
        assert unused not in kept


def convention_form(late_rows=()):
    """A form of 120 rows: twenty tables of six, in two sessions."""
    games = (
        "Fate",
        "Honey Heist",
        "Cthulu",
        "Sat - Blades in the Dark",
        "Our own (ask a@example.org)",
    )
    rows = [
        "Timestamp,Email Address,What is your name?,Which session will you attend?,"
        "Which table?,Which game would you like?,Are you playing or running a game?,"
        "Are you still coming?,T-shirt size,Age,Your experience"
    ]
    for session, table, seat in product(["Saturday", "Sunday"], range(1, 11), range(6)):
        name = "Sam Smith" if (table, seat) in [(1, 1), (1, 2)] else f"{session} {table}-{seat}"
        role = "Playing" if seat else "Running a game"
        coming = "No" if (table, seat) == (4, 5) else "Yes"
        game = games[(table - 1) // 2]
        about = ["M,34,I have been a GM", "XL,19,New player"][seat > 2]
        address = f"{session}{table}{seat}@example.org"
        rows.append(f"1/9/2027,{address},{name},{session},{table},{game},{role},{coming},{about}")
    Path("a.csv").write_text("\n".join([*rows, *late_rows]))
    return "a.csv"


@pytest.mark.slow
def test_a_conventions_form_needs_one_round_of_questions_and_its_next_export_none(run, refused):
    answers = {"status": 8, "Honey Heist": "polyhedral", "Our own (ask (address))": "polyhedral"}
    flags = likely_flags(refused(PACK, convention_form(), doubts=6), answers)
    said = run(PACK, "a.csv", *flags).stdout
    assert "120 rows from a.csv: 118 people (20 game masters), 2 cancelled or waiting." in said
    assert (
        "Not used: 'Timestamp', 'Email Address', 'T-shirt size', 'Age', 'Your experience'." in said
    )
    assert len(said.splitlines()) <= 8
    stack = people("out/print-all.pdf")
    assert list(dict.fromkeys(group for _, group, *_ in stack)) == [
        f"{day}, Table {n}" for day in ("Saturday", "Sunday") for n in range(1, 11)
    ]
    assert ("Sam Smith 2", "Sunday, Table 1", "Fate", False) in stack
    assert ("Sunday 5-0", "Sunday, Table 5", "Call of Cthulhu", True) in stack
    assert ("Saturday 7-3", "Saturday, Table 7", "Blades in the Dark", False) in stack
    assert b"example.org" not in Path("out/manifest.json").read_bytes()

    late = "2/9/2027,z@example.org,Zed,Sunday,3,Honey Heist,Playing,Yes,S,40,None"
    run("add out --source secrets", convention_form([late]))
    assert people("out/print-new-1.pdf") == [("Zed", "Sunday, Table 3", "Polyhedral dice", False)]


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
    assert '--means "Helper=<gm or player or out>"' in refused(ADD, "b.csv")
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


def test_a_row_with_no_name_is_passed_over_and_the_summary_gives_its_number(run):
    assert "since there is no name: row 3." in run(PACK, CASES / "no-name.csv").stdout


def test_namesakes_are_the_same_people_in_the_next_export(run):
    run(PACK, CASES / "namesakes-at-one-table.csv")
    assert [(name, game) for name, _, game, _ in people()] == [
        *(("Sam Smith", "Fate"), ("Sam Smith 2", "GURPS"), ("Ada Quill", "Fate"))
    ]
    assert "Nobody is new" in run(ADD, CASES / "namesakes-at-one-table.csv").stdout


def test_the_summary_says_if_a_later_export_has_fewer_namesakes(run):
    run(PACK, CASES / "namesakes-at-one-table.csv")
    Path("a.csv").write_text("Name,Email,Session\nSam Smith,s2@example.org,Morning")
    assert "fewer people called Sam Smith (Morning)" in run(ADD, "a.csv").stdout


def test_one_persons_rows_for_two_scenarios_are_two_sign_ups():
    rows = "Name,Email,Room,Scenario\nAda,a@x.org,Hall,Bell\nAda,a@x.org,Hall,Market"
    assert seats(rows) == [("Ada", "Hall"), ("Ada", "Hall, Market")]


@pytest.mark.parametrize(
    ("rows", "outcome"),
    [
        ("Sam,a@x.org,,ok\nsam,A@x.org,,ok", ["sam"]),
        ("Sam,a@x.org,,ok\nSam,a@x.org,,Cancelled", []),
        ("Sam,a@x.org,GM,Waiting list\nSam,a@x.org,Player,ok", ["Sam"]),
        ("Sam,a@x.org,,ok\nSam,b@x.org,,Declined", ["Sam"]),
        ("Sam,a@x.org,,ok\nSam,b@x.org,,ok\nSam,a@x.org,,ok", ["Sam 2", "Sam"]),
        ("Sam,a@x.org,,Cancelled\nSam,b@x.org,,ok", ["Sam 2"]),
        ("Sam,,,Refunded\nSam,,,", ["Sam"]),
        ("Sam,,,ok\nSam,,,Refunded", "the last is cancelled"),
        ("Sam,a@x.org,GM,\nSam,a@x.org,Player,", "different roles"),
        ("Sam,a@x.org,,\nSam,,,", "with and without an e-mail address"),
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


@pytest.mark.parametrize("other", ["Name,Table;Ann,1", "Name,Phone;Cy,555", "Cy,1;Ed,2"])
def test_another_tab_with_names_is_asked_about_once(run, refused, other):
    file = workbook(All="Name,Table;Ann,1;Bo,2", Other=other)
    assert 'Try: --tab "<All or nothing>" --tab "<Other or nothing>"' in refused(PACK, file)
    assert "no tab 'Al'" in refused(f"{PACK} --tab Al", file)
    run(f"{PACK} --tab All --tab nothing", file)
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


def test_a_yes_under_cancelled_or_waiting_list_counts_beside_the_status():
    rows = "Ann,Paid,Yes,\nBo,Paid,No,x\nCy,Paid,No,\nDi,Declined,No,"
    Path("list.csv").write_text(f"Name,Status,Cancelled?,Waiting list\n{rows}")
    assert [one.holder for one in read_roster("list.csv")] == ["Cy"]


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


ADA, BEN, CLEO = "Ada Quill", "Ben Marsh", "Cleo Varn"


@pytest.mark.parametrize(
    ("file", "expected"),
    {
        "play-or-gm.csv": [ADA, f"{BEN} GM", CLEO],
        "running-a-game.csv": [ADA, f"{BEN} GM", CLEO],
        "coming.csv": [ADA, CLEO],
        "void-status.csv": [ADA, CLEO],
        "offered-answers.csv": [ADA],
        "row-with-no-person.csv": ["Quill, Ada", "Marsh, Ben"],
        "three-header-rows.csv": [ADA, BEN],
        "title-above-numbers.txt": [BEN, CLEO, "Dov Reed"],
        "two-events-one-room.csv": [
            *(f"{ADA} Hall A, Table 1", f"{BEN} Hall A, Table 1", f"{ADA} Hall A, Table 2")
        ],
        "tabs-share-a-row.xlsx": [
            *("Gina Ray Saturday, Table 1 GM", "王小明 Saturday, Table 1"),
            *("Gina Ray Sunday, Table 1 GM", "محمد علي Sunday, Table 1"),
            *("李华 Sunday, Table 2", "Di Sunday, Table 2"),
        ],
        "tabs-one-more-column.xlsx": [
            *("Ann Saturday, Table 1", "王小明 Saturday, Table 2"),
            *("Cy Sunday, Table 1", "محمد علي Sunday, Table 2"),
        ],
        "tabs-first-empty.xlsx": [
            *("Ann Saturday, Table 1", "Bo Saturday, Table 2"),
            *("Cy Sunday, Table 1 GM", "Ed Sunday, Table 2"),
        ],
        "tabs-other-question.xlsx": [
            *("Ann Saturday, Table 1", "Bo Saturday, Table 2"),
            *("Cy Sunday, Table 1", "Di Sunday, Table 2"),
        ],
        "tabs-waiting-list.xlsx": ["Ann Table 1", "Bo Table 2"],
        "tabs-players-and-gms.xlsx": [
            "Ann Table 1",
            "Cy Table 1 GM",
            "Bo Table 2",
            "Di Table 2 GM",
        ],
        "tabs-default-names.xlsx": [
            *("Ann Table 1", "Kid Table 1", "Cy Table 1"),
            *("王伟 Table 2", "Di Table 2", "王伟 Table 3"),
        ],
    }.items(),
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_form_gives_its_people_with_at_most_the_flags_that_are_offered(run, file, expected):
    first_try = CliRunner().invoke(program, [*PACK.split(), str(CASES / file)])
    if first_try.exit_code:
        run(PACK, CASES / file, *likely_flags(first_try.stderr))
    found = [" ".join(filter(None, [name, group, "GM" * gm])) for name, group, _, gm in people()]
    assert found == expected


def test_those_who_dropped_out_are_not_offered_as_coming_and_a_misspelt_game_is_found(refused):
    assert likely_flags(refused(PACK, CASES / "offered-answers.csv", doubts=2))[1::2] == [
        *("Dropped out=out", "Can't make it=out", "Cthulu=cthulhu")
    ]


@pytest.mark.parametrize(
    ("heading", "answer"),
    [
        ("Status", "Pending"),
        ("Status", "IN DOUBT"),
        ("Are you coming?", "Yes (waiting list)"),
        ("Status", "Not paid"),
        ("Status", "Not cancelled"),
        ("Status", "Confirmed (from waitlist)"),
        ("Status", "Moved off waitlist"),
        ("Status", "Waiting for payment"),
        ("Role", "Either"),
        ("Role", "I need a GM"),
        ("Role", "GM if needed"),
        ("Game", "Whatever Bo runs"),
        ("Game", "Anything but Fate"),
        ("Game", "Fate, GURPS"),
        ("Language", "Klingon"),
    ],
)
def test_no_value_is_offered_without_evidence_and_the_blank_cannot_be_pasted(
    refused, heading, answer
):
    Path("a.csv").write_text(f'Name,{heading}\nAnn,"{answer}"')
    (offer,) = re.findall("Try: (.*)", refused(PACK, "a.csv"))
    assert f"{answer}=<" in offer
    refused(PACK, "a.csv", *shlex.split(offer))


@pytest.mark.parametrize("flags", ["", "--name-column 2 --name-column 3 --name-column 4"])
def test_a_sheet_with_a_row_for_each_table_is_refused(refused, flags):
    said = refused(f"{PACK} {flags}", CASES / "one-row-per-table.csv")
    assert "each person needs a row" in said


def test_a_tab_may_be_named_for_a_day_and_a_role():
    tabs = {"Sunday players": "Name,Table;Ann,1", "Sunday GMs": "Name,Table;Cy,1"}
    found = [(one.holder, one.group, one.gm) for one in read_roster(workbook(**tabs))]
    assert found == [("Ann", "Sunday, Table 1", False), ("Cy", "Sunday, Table 1", True)]


def test_the_waiting_list_gets_sheets_only_if_it_alone_is_asked_for():
    file = CASES / "tabs-waiting-list.xlsx"
    both = read_roster(file, tabs=["Confirmed", "Waiting list"])
    assert [one.holder for one in both] == ["Ann", "Bo"]
    assert [one.holder for one in read_roster(file, tabs="Waiting list")] == ["Cy", "Di"]


@pytest.mark.parametrize(
    "rows",
    [
        "Name,Table\nAnn,1\nBo,Waiting list",
        "Ann\nBo (cancelled)",
        "Name,Email,Table,Event,Status\nAnn,,1,,\nBo,b@x.org,1,Tomb,\nBo,b@x.org,,Tomb,Cancelled",
        "Name,Cancelled on\nAnn,\nBo,2027-01-03",
        "Name;Bist du dabei?\nAnn;Ja\nBo;Nein",
        "Name,Email,Table,Coming\nAnn,a@x.org,1,Yes\nBo,b@x.org,1,Yes\nBo,b@x.org,,No",
    ],
)
def test_someone_who_is_not_coming_is_found_wherever_it_is_said(rows):
    assert [name for name, _ in seats(rows)] == ["Ann"]


@pytest.mark.parametrize("rows", ["Ann\nCy (GM)", "Ann\nCy - DM", "Name,GM\nAnn,Cy\nCy,Cy"])
def test_a_game_master_is_found_by_a_note_or_by_their_own_name(rows):
    Path("a.csv").write_text(rows)
    assert [one.gm for one in read_roster("a.csv")] == [False, True]


@pytest.mark.parametrize(
    "rows", ["Table 1\nAnn\nTable 2\nBo", "Name,Table\nAnn,1\nWaiting list,\nCy,"]
)
def test_a_heading_between_the_people_is_refused(rows):
    with pytest.raises(InputError, match="looks like a heading for the people below it"):
        seats(rows)


def test_only_the_game_masters_tab_needs_a_column_of_games():
    file = workbook(Players="Name,Table;Ann,1", GMs="Name,Table,Game;Cy,1,Fate")
    assert [(one.holder, one.dice.name) for one in read_roster(file)] == [
        ("Ann", "4dF"),
        ("Cy", "4dF"),
    ]


def test_tabs_in_doubt_are_asked_about_together_with_the_columns_of_each(run, refused):
    file = workbook(
        Friday="Name,Your part?;Ann,GM", Saturday="Name,Table,What will you do?;Bo,1,GM"
    )
    said = refused(PACK, file, doubts=2)
    assert 'Try: --column "role=Your part?" --column "role=What will you do?"' in said


def test_a_new_tab_with_a_question_of_its_own_is_asked_about(run, refused):
    saturday = "Name,Which table on Saturday?;Ann,1"
    run(f"{PACK} --group-by", "Which table on Saturday?", workbook(Saturday=saturday))
    file = workbook(Saturday=saturday, Sunday="Name,Which table on Sunday?;Bo,1")
    assert "'Which table on Sunday?' may have the tables" in refused(ADD, file)
