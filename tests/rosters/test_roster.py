import datetime
import io
import zipfile
from pathlib import Path

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from mod7sheets import InputError, Order, load_sheets, read_roster

import reader

CASES = Path(__file__).parents[1] / "data/cases"
CLEAN = 'name,dice,count\nZoë,major,2\n"Smith, Jo",d6,1\nCy,,\n'
HOLDERS = [("Zoë", "major", 2), ("Smith, Jo", "d6", 1), ("Cy", "major", 1)]


def read(content, encoding="utf-8", **options):
    data = content if isinstance(content, bytes) else content.encode(encoding)
    Path("roster.csv").write_bytes(data)
    orders = read_roster("roster.csv", **options)
    return [(order.holder, order.dice.name, order.count) for order in orders]


FORMS = {
    "clean": CLEAN,
    "Windows line ends": CLEAN.replace("\n", "\r\n"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "no last line end": CLEAN.strip(),
    "semicolons": "name;dice;count\nZoë;major;2,0\nSmith, Jo;d6;1,00\nCy;;\n",
    "tabs": "name\tdice\tcount\nZoë\tmajor\t2\nSmith, Jo\td6\t1\nCy\n",
    "Excel's hint": "sep=;\nname;dice;count\nZoë;major;2\nSmith, Jo;d6;1\nCy;;\n",
    "letter case": CLEAN.replace("name,dice,count", " NAME ,Dice,Count:"),
    "a title": "Friday table, hall 2,,\n,,\n" + CLEAN,
    "a title like a heading": "Players\n\n" + CLEAN,
    "a title with Name in it": "Name:,Spring fair\nDate:,May\n\n" + CLEAN,
    "blank rows": "\n" + CLEAN.replace("\n", "\n\n,,\n"),
    "a line break in a name": CLEAN.replace("Smith, Jo", "Smith,\nJo"),
    "2.0": CLEAN.replace(",2", ",2.0"),
    "spaces": 'name, dice, count\n Zoë , Major , 2\n"Smith,\xa0Jo", d6, 1\nCy\n',
    "all quoted": '"name","dice","count"\n"Zoë","major","2"\n"Smith, Jo","d6",""\n"Cy","",""',
    "other order, and a margin": ',count,dice,name\n,2,major,Zoë\n,1,d6,"Smith, Jo"\n,,,Cy\n',
    "header again": CLEAN.replace("Cy,", "name,dice,count\nCy,"),
    "Google Forms": (
        'Timestamp,Email Address,"Anything\nelse?",What is your name?,Dice,Count\n'
        '2026/01/02 9:15,z@example.org,"Late;\nsorry, ""really""",Zoë,major,2\n'
        '2026/01/02 9:16,j@example.org,,"Smith, Jo",d6,1\n2026/01/03 8:00,c@example.org,,Cy,,\n'
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_table_gives_the_same_orders(form):
    assert read(FORMS[form]) == HOLDERS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_every_encoding_gives_the_same_orders(encoding):
    assert read(CLEAN, encoding) == read(FORMS["tabs"], encoding) == HOLDERS


@pytest.mark.parametrize(
    "content",
    [
        'Ann\nSmith, Jo\nO\'Neil "Ace"\n',
        '\n Ann \r\n\r\nSmith, Jo\r\nO\'Neil "Ace"',
        'Name\nAnn\n"Smith, Jo"\n"O\'Neil ""Ace"""\n',
        'Friday\n\nname\nAnn\nSmith, Jo\nO\'Neil "Ace"\n',
        'Players:\nAnn,\nSmith, Jo,\nO\'Neil "Ace"\n',
    ],
)
def test_a_list_has_one_name_on_each_line(content):
    assert [holder for holder, *_ in read(content)] == ["Ann", "Smith, Jo", 'O\'Neil "Ace"']


@pytest.mark.parametrize(
    "names", [["Ann", "Player", "Bo"], ["First", "Nom", "Last"], ["Holder, Jason", "Smith, Jo"]]
)
def test_a_name_that_is_like_a_heading_is_still_a_name(names):
    assert [holder for holder, *_ in read("\n".join(names))] == names


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name,dice\nAnn,major\nSmith, Jo,d6\n", "row 3: the cells do not line up"),
        ("name,dice\nSmith, Jo\n", "row 2: 'Jo' is not a dice roll"),
        ("name,email\nSmith, Jo\n", "row 2: the cells do not line up"),
        ("name, email\nSmith, Jo\n", "row 2: the cells do not line up"),
        ("name,dice,notes\nAnn,major, d6\n", "row 2: the cells do not line up"),
        ("name,dice\nAnn,major,d6\n", "row 2: the cells do not line up"),
        ("Title\n\nname,dice\nAnn,3d\n", "row 4: '3d' lacks the number of sides"),
        ('name,notes,count\nAnn,"a\nb",1\nBo,,2.5\n', "row 3: The count '2.5'"),
        ('name,count\nAnn,"1,000"\n', "row 2: The count '1,000'"),
        ("name,count\nAnn,1.000\n", "row 2: The count '1.000'"),
        ("name,count\nAnn,0\n", "row 2: The count of sheets"),
        ('Table,Players\n1,"Ann, Bo, Cy"\n', "row 2: 'Ann, Bo, Cy' looks like several people"),
        ('name,dice\nAnn,d6\n"Bo,d6\nCy,d6\n', "row 3: a double quote"),
        ("name,Name\nAnn,Bo\n", "row 1: it is unclear which column has the names; choose from 1"),
        ("name,template\nAnn,huge\n", "row 2: There is no template"),
        ("Ann\n-----\nBo\n", "row 2: '-----' has no letter"),
        ("Ann,major,2\n", "row 1: 'Ann,major,2' looks like a table"),
        ("Ann\nBo, d20\n", "row 2: 'Bo, d20' looks like a table"),
        ("Ann, ann@example.org\n", "no column is called name"),
        ("Time,Who,Role\n9:15,Ann,GM\n9:16,Bo,Player\n9:17,Cy,GM\n", "row 1: 'Time,Who,Role'"),
        ("name,dice\n", "no names"),
        ("", "no names"),
        (b"PK\x03\x04\x14\x00", "not a workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0", "is a picture"),
        (b"%PDF-1.4", "is a PDF"),
        (b'{\n"format": 5', "is a pack"),
        ("Ann\nBo\nName\nCy\n", "row 3 looks like headings, but the rows above it"),
        ("Ann,1\nName,Table\nCy,2\n", "row 2 looks like headings, but the rows above it"),
        ("?ukasz\n", "CSV UTF-8"),
        ("name,Number of sheets\nAnn,3\n", "'Number of sheets' may have the count"),
        ("name,role\nAnn,Player (not GM)", "not understood ('Player (not GM)')"),
        ("name,role\nAnn,Player or GM", "not understood ('Player or GM')"),
        ("name,blind\nAnn,partly", "write yes or no"),
        ("name,Game,System\nAnn,Fate,GURPS", "say which to use"),
        (b"Ann\nB\x81b\n", "not text that can be read"),
        ("name,count\nAnn,20000\nBo,1\n", "at most 20,000 pages"),
    ],
)
def test_an_unclear_roster_is_refused_with_the_row_and_the_cause(content, words):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert words in str(refusal.value)


def test_all_bad_rows_are_named_at_once():
    with pytest.raises(InputError, match=r"row 2: .*\n.*row 4: "):
        read("name,dice\nCy,2x\nAnn,d6\nBo,3d\n")


def test_a_cell_may_list_several_dice_and_beats_the_default():
    default = [Order("d20", count=3), Order("d8", count=3)]
    assert read('name,dice,count\nAnn,"major, d6",\nBo,,1\n', default=default) == [
        *(("Ann", "major", 3), ("Ann", "d6", 3), ("Bo", "d20", 1), ("Bo", "d8", 1))
    ]


def test_rows_with_one_name_and_different_dice_add_up(run):
    Path("roster.csv").write_text("name,dice\nAnn,major\nBo,d6\nAnn,d6\n")
    said = run("pack roster.csv --source secrets --rolls 40 -o table").stdout
    assert "3 rows from roster.csv: 2 people, 1 more for the same people." in said
    assert [sheet.dice.name for sheet in load_sheets("table/Ann.pdf")] == ["major", "d6"]


def test_a_template_file_is_looked_for_beside_the_roster():
    Path("fair").mkdir()
    Path("fair/short.toml").write_text("format = 1\n[plain]\nrows = 2")
    Path("fair/roster.csv").write_text("name,template\nAnn,Large print\nBo,short.toml\nCy,\n")
    assert [order.length for order in read_roster("fair/roster.csv")] == [300, 50, 1000]


def names(content, **options):
    return [holder for holder, *_ in read(content, **options)]


RIGHT_NAMES = {
    "first-last": ["Ann Lee", "Ann Park"],
    "name-surname": ["Ann Lee", "Ann Park", "Bo Roth"],
    "vorname-name": ["Anna Berg", "Jonas Berg", "Mia Roth"],
    "one-column-heading": ["Ann Lee", "Bo Park"],
    "answer-says-name": ["Ann", "Bo", "Cy"],
    "student-name": ["Ann Lee", "Bo Park"],
    "msforms": ["Ann Lee", "Bo Park"],
    "space-after-comma": ["Ann Lee", "Bo Park"],
    "invisible": ["Ann Lee", "Bo Park", "Cy Ortiz"],
    "one-emoji": ["Ann Lee", "Bo 🎲", "Cy Ortiz"],
    "scripts": ["T1 · 王伟", "ليلى (GM) 12", "क्षितिज"],
    "thai": ["น้ำทิพย์"],
}


@pytest.mark.parametrize("case", RIGHT_NAMES)
def test_real_sign_up_sheets_give_their_people(run, case):
    assert names((CASES / f"{case}.csv").read_bytes()) == RIGHT_NAMES[case]
    run("pack --source secrets --rolls 5 -o table", CASES / f"{case}.csv")
    assert [sheet.holder for sheet in load_sheets("table")] == RIGHT_NAMES[case]


def test_a_file_that_is_not_unicode_shows_a_name_or_is_refused(run, refused):
    assert "check that RenŽe" in run("pack --source secrets", CASES / "macroman.csv").stdout
    assert "CSV UTF-8" in refused("pack", CASES / "cp1250.csv")
    assert "CSV UTF-8" in refused("pack", CASES / "windows-1251.csv")


def test_a_file_with_no_header_needs_its_column_named(run, refused):
    said = refused("pack", CASES / "headerless.csv")
    assert "1 'Ann Lee', 2 'ann@example.org' (--name-column)" in said
    result = run(
        "pack --source secrets --rolls 5 --name-column 1 -o table", CASES / "headerless.csv"
    )
    assert [sheet.holder for sheet in load_sheets("table")] == ["Ann Lee", "Bo Park"]
    assert "2 people" in result.stdout
    assert "column 1 for the names" in result.stdout


@pytest.mark.parametrize(
    "content",
    [
        "Last name,First name\nLee,Ann",
        "Nachname;Vorname\nLee;Ann",
        "Nom;Prénom\nLee;Ann",
        "Nombre,Apellidos\nAnn,Lee",
        "What is your first name?,What is your last name?\nAnn,Lee",
        "Name (First),Name (Last)\nAnn,Lee",
        "Character name,Player name\nZog,Ann Lee",
        "First name,Last name,Name\nA.,L.,Ann Lee",
        "Player,Nickname\nAnn Lee,Annie",
        "Name,First name\nAnn Lee,Annie",
        "Name,Last\nAnn Lee,2024",
        "Player,Guest name,Member\nAnn Lee,Bo,yes",
        "Name,Nom\nAnn Lee,Bo",
        "Name,Surname\nAnn Lee,Lee",
        "Spring fair\nPlayer name\nAnn Lee",
        "Vor- und Nachname;E-Mail\nAnn Lee;a@example.org",
    ],
)
def test_names_are_found_under_the_headings_that_forms_use(content):
    assert names(content) == ["Ann Lee"]


@pytest.mark.parametrize("columns", [["given", "FAMILY"], [3, 1]])
def test_named_columns_are_joined(columns):
    assert names("Family,Email,Given\nLee,a@example.org,Ann", name_column=columns) == ["Ann Lee"]


def test_joiners_are_part_of_a_name():
    assert names("name\n\u202bعلی\u200cرضا\u202c") == ["علی\u200cرضا"]


def test_a_fault_that_many_rows_share_is_told_once():
    with pytest.raises(InputError) as refusal:
        read("name,dice\n" + "".join(f"P{n},3x\n" for n in range(300)))
    assert "rows 2, 3, 4, 5, 6 and 295 more" in str(refusal.value)
    assert "\n" not in str(refusal.value)


def test_a_roster_of_many_large_dice_is_refused_before_any_is_counted(monkeypatch):
    monkeypatch.setattr("mod7sheets.dice.counting.keep_highest", None)
    with pytest.raises(InputError, match="too many different large dice"):
        read("name,dice\n" + "".join(f"P{n},100d100kh20+{n}\n" for n in range(900)))


FORM = [
    ["Timestamp", "First name", "Last name", "Table number", "Role", "Blind", "Count"],
    [datetime.datetime(2026, 1, 2, 9, 15), "Ann", "Lee", 10, "Player", None, 2],
    [],
    [datetime.datetime(2026, 1, 2, 9, 16), "Cy", "Ortiz", 2, "Game Master", "no", None],
    [datetime.datetime(2026, 1, 2, 9, 17), "Zoë", "Park", 2, "player", True, None],
]


def workbook(kind, rows):
    file = io.BytesIO()
    if kind == "xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
    elif kind == "xls":
        sheet = (book := xlwt.Workbook()).add_sheet("Sheet")
        for y, row in enumerate(rows):
            for x, value in enumerate(row):
                sheet.write(y, x, value)
    else:
        (book := opendocument.OpenDocumentSpreadsheet()).spreadsheet.addElement(
            sheet := table.Table(name="Sheet")
        )
        for row in rows:
            sheet.addElement(line := table.TableRow())
            for value in row or [None]:
                line.addElement(
                    cell := table.TableCell(**({} if value is None else {"valuetype": "string"}))
                )
                cell.addElement(text.P(text="" if value is None else value))
    book.save(file)
    return file.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["xlsx", "xls", "ods"])
def test_a_forms_export_becomes_a_sorted_stack_in_one_command(run, kind):
    Path(f"form.{kind}").write_bytes(workbook(kind, FORM))
    said = run(f"pack form.{kind} --game mod7 --source secrets -o fair --group-by", "table number")
    assert "3 people (1 game master)" in said.stdout
    assert "'First name' + 'Last name'" in said.stdout
    assert said.stderr == ""
    assert [page.text.splitlines()[0] for page in reader.pages("fair/print-all.pdf")] == [
        "D6 MOD7 Table 2 Cy Ortiz",
        "D6 MOD7 Blind rolls Table 2 Zoë Park",
        *("D6 MOD7 Table 10 Ann Lee", "D6 MOD7 Table 10 Sheet 2 Ann Lee"),
    ]
    assert [sheet.dice.name for sheet in load_sheets("fair")[:3]] == ["minor", "d6", "major"]
    assert reader.document("fair/print-all.pdf").outline[0].title == "Table 2 · Cy Ortiz"


def test_a_workbooks_rows_keep_their_numbers():
    with pytest.raises(InputError, match="row 5: The count 'x'"):
        read(
            workbook("xlsx", [[], [], [None, "name", "count"], [None, "Ann", 1], [None, "Bo", "x"]])
        )


def test_a_list_in_a_workbook_may_be_in_any_column():
    assert names(workbook("xlsx", [[None, "Smith, Jo"], [None, "Ann"]])) == ["Smith, Jo", "Ann"]


def respelt(content, part, old, new):
    with (
        zipfile.ZipFile(io.BytesIO(content)) as book,
        zipfile.ZipFile(file := io.BytesIO(), "w", 8) as copy,
    ):
        for name in book.namelist():
            copy.writestr(
                name, book.read(name).replace(old, new) if part in name else book.read(name)
            )
    return file.getvalue()


BAD_WORKBOOKS = {
    "cut off": (lambda: workbook("xlsx", FORM)[:900], "damaged"),
    "cut-off xls": (lambda: workbook("xls", FORM)[:900], "damaged"),
    "encrypted": (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(2000), "password"),
    "a far cell": (
        lambda: respelt(workbook("xlsx", FORM), "sheet1", b'r="B2"', b'r="XFD99999"'),
        "too large",
    ),
    "a bomb": (
        lambda: respelt(workbook("xlsx", FORM), "sheet1", b"<sheetData>", b" " * 30_000_000),
        "too large",
    ),
    "repeated rows": (
        lambda: respelt(
            workbook("ods", FORM),
            "content",
            b"<table:table-row",
            b'<table:table-row table:number-rows-repeated="9999999"',
        ),
        "too large",
    ),
}


@pytest.mark.parametrize("kind", BAD_WORKBOOKS)
def test_a_bad_workbook_gets_one_sentence(refused, kind):
    make, words = BAD_WORKBOOKS[kind]
    Path("form.xlsx").write_bytes(make())
    assert words in refused("pack form.xlsx")


def test_a_title_that_is_like_a_heading_may_stand_above_a_list():
    assert names("Players\n\nName\nAnn\n") == ["Ann"]


def test_east_asian_names_put_the_family_name_first():
    assert names("First name,Last name\n太郎,山田\nTaro,Yamada") == ["山田 太郎", "Taro Yamada"]


@pytest.mark.parametrize("heading", ["Your role", "Are you a player or GM?", "Deine Rolle"])
def test_roles_are_found_under_the_headings_that_forms_use(heading):
    content = f"Name,{heading}\nAnn,Player\nCy,Game Master (GM)"
    assert [dice for _, dice, _ in read(content, gm_default=Order("minor"))] == ["major", "minor"]


def test_one_holders_layout_and_language_last_through_a_campaign(run):
    Path("r.csv").write_text("name,template,lang\nAnn,,\nJan,large print,de")
    run("pack r.csv --rolls 9 --source secrets -o table")
    run("add table --player Jan --source secrets")
    assert [text.split()[0] for text in map(reader.text, ["table/Ann.pdf", "table/Jan-2.pdf"])] == [
        "Major",
        "Hauptwürfe",
    ]


@pytest.mark.parametrize(
    "content", ["Ann,Table 1\nBo,Table 2", "Ann,Player\nBo,GM", "Who,Email\nAnn,\nBo,"]
)
def test_a_numbered_column_loses_nobody_to_a_header(content):
    assert names(content, name_column=1, columns={"role": ""}) == ["Ann", "Bo"]


def test_no_part_of_a_name_is_dropped():
    assert names("First name,Last name\nAli,Ben Ali") == ["Ali Ben Ali"]
