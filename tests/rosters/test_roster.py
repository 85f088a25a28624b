import warnings
from pathlib import Path

import pytest

from mod7sheets import InputError, Order, load_sheets, read_roster

CLEAN = 'name,dice,count\nZoë,major,2\n"Smith, Jo",d6,1\nCy,,\n'
HOLDERS = [("Zoë", "major", 2), ("Smith, Jo", "d6", 1), ("Cy", "major", 1)]


def read(content, encoding="utf-8", **options):
    data = content if isinstance(content, bytes) else content.encode(encoding)
    Path("roster.csv").write_bytes(data)
    with warnings.catch_warnings(record=True) as heard:
        warnings.simplefilter("always")
        orders = read_roster("roster.csv", **options)
    read.warnings = [str(warning.message) for warning in heard]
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
    assert read.warnings == []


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


@pytest.mark.parametrize("names", [["Ann", "Player", "Bo"], ["Holder, Jason", "Smith, Jo"]])
def test_a_name_that_is_like_a_heading_is_still_a_name(names):
    assert [holder for holder, *_ in read("\n".join(names))] == names


def test_a_long_title_on_a_list_gets_a_warning():
    assert read("Ann\nBo\nName\nCy\n") == [("Cy", "major", 1)]
    assert "2 lines above row 3" in read.warnings[0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("name,dice\nAnn,major\nSmith, Jo,d6\n", "row 3: the cells do not line up"),
        ("name,dice\nSmith, Jo\n", "row 2: 'Jo' is not dice"),
        ("name,email\nSmith, Jo\n", "row 2: the cells do not line up"),
        ("name, email\nSmith, Jo\n", "row 2: the cells do not line up"),
        ("name,dice,notes\nAnn,major, d6\n", "row 2: the cells do not line up"),
        ("Spring fair\nPlayer name\nAnn\n", "row 2: this looks like a heading"),
        ("name,dice\nAnn,major,d6\n", "row 2: the cells do not line up"),
        ("Title\n\nname,dice\nAnn,3d\n", "row 4: '3d' is not dice"),
        ('name,notes,count\nAnn,"a\nb",1\nBo,,2.5\n', "row 3: The count '2.5'"),
        ('name,count\nAnn,"1,000"\n', "row 2: The count '1,000'"),
        ("name,count\nAnn,1.000\n", "row 2: The count '1.000'"),
        ("name,count\nAnn,0\n", "row 2: The count of sheets"),
        ("name,count\nAnn,2\nBo,1\nTotal,3\n", "row 4: This looks like a row of totals"),
        ("name,dice\n,d6\n", "row 2: The name is missing"),
        ('name,dice\nAnn,d6\n"Bo,d6\nCy,d6\n', "row 3: a double quote"),
        ("name,Name\nAnn,Bo\n", "row 1: two columns could be name"),
        ("name,template\nAnn,huge\n", "row 2: There is no template"),
        ("Ann\n李\n", "row 2: The name '李'"),
        ("Ann\n-----\nBo\n", "row 2: '-----' has no letter"),
        ("Ann,major,2\n", "row 1: 'Ann,major,2' looks like a table"),
        ("Ann\nBo, d20\n", "row 2: 'Bo, d20' looks like a table"),
        ("Ann, ann@example.org\n", "no column is called name"),
        ("Time,Who,Role\n9:15,Ann,GM\n9:16,Bo,Player\n9:17,Cy,GM\n", "row 1: 'Time,Who,Role'"),
        ("First name\tLast name\nAnn\tLee\n", "no column is called name"),
        ("name,dice\n", "no names"),
        ("", "no names"),
        (b"PK\x03\x04\x14\x00", "Save As"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not a roster"),
        (b"Ann\nB\x81b\n", "row 2: The name"),
        ("name,count\nAnn,20000\nBo,1\n", "at most 20,000 pages"),
    ],
)
def test_an_unclear_roster_is_refused_with_the_row_and_the_cause(content, words):
    with pytest.raises(InputError) as refusal:
        read(content)
    assert words in str(refusal.value)


def test_all_bad_rows_are_named_at_once():
    with pytest.raises(InputError, match=r"row 2: .*\n.*row 4: "):
        read("name,dice\n李,d6\nAnn,d6\nBo,3d\n")


def test_a_letter_that_excel_lost_gets_a_warning():
    assert read("?ukasz\n") == [("?ukasz", "major", 1)]
    assert "CSV UTF-8" in read.warnings[0]


def test_a_cell_may_list_several_dice_and_beats_the_default():
    default = [Order("d20", count=3), Order("d8", count=3)]
    assert read('name,dice,count\nAnn,"major, d6",\nBo,,1\n', default=default) == [
        *(("Ann", "major", 3), ("Ann", "d6", 3), ("Bo", "d20", 1), ("Bo", "d8", 1))
    ]


def test_a_column_that_is_nearly_ours_gets_a_warning():
    assert read("name,Number of sheets\nAnn,3\n") == [("Ann", "major", 1)]
    assert "one called count" in read.warnings[0]


def test_rows_with_one_name_add_up_and_never_repeat_rolls(run):
    Path("roster.csv").write_text("name,dice\nAnn,major\nBo,d6\nAnn,d6\nAnn,major\n")
    result = run("pack roster.csv --seed s --rolls 40 -o table")
    (warning,) = result.stderr.splitlines()
    assert "rows 2 and 5: Ann" in warning and "2 holders, 4 sheets" in result.stdout
    sheets = load_sheets("table/Ann.pdf")
    assert [sheet.dice.name for sheet in sheets] == ["major", "d6", "major"]
    assert sheets[0].rolls != sheets[2].rolls


def test_a_template_file_is_looked_for_beside_the_roster():
    Path("fair").mkdir()
    Path("fair/short.toml").write_text("format = 1\n[plain]\nrows = 2")
    Path("fair/roster.csv").write_text("name,template\nAnn,Large print\nBo,short.toml\nCy,\n")
    assert [order.length for order in read_roster("fair/roster.csv")] == [300, 50, 1000]
