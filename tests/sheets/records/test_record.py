"""The files in data/format-* are frozen. Never make them again."""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from mod7sheets import (
    Order,
    Source,
    Style,
    __version__,
    deal_sheets,
    load_sheets,
    parse_dice,
    read_roster,
    verify_file,
)
from mod7sheets.sheets.records import stored_rolls
from mod7sheets.sheets.styles.toml_files import FORMAT

import reader

FROZEN = Path(__file__).parents[2] / "data/format-1"
SEED = "format 1"
SHEETS = [
    ("3279-GV6B-A15X", "Zoë", "3d6 mod 7", 1),
    ("YE52-PPV1-WZVE", "Zoë", "4dF", 1),
    ("PWD5-9JF4-9QP5", "Smith, Jo", "d100", 1),
    ("ZPQD-A6T6-XFQM", "Smith, Jo", "d100", 2),
]


def facts(sheets):
    return [(sheet.id, sheet.holder, sheet.dice.spelling, sheet.number) for sheet in sheets]


@pytest.mark.parametrize("name", ["sheets.pdf", "manifest.json"])
def test_frozen_sheets_open_whole_verify_and_reprint(run, name):
    sheets = load_sheets(FROZEN / name)
    assert facts(sheets) == SHEETS
    assert {(sheet.source, str(sheet.date)) for sheet in sheets} == {("seed", "2026-12-25")}
    assert verify_file(FROZEN / name, manifest=FROZEN / name, seed=SEED)
    run("reprint -o again.pdf", FROZEN / name)
    assert reader.rolls("again.pdf") == reader.rolls(FROZEN / "sheets.pdf")
    assert "Würfe" in reader.text("again.pdf")


def test_a_frozen_blind_sheet_opens_and_verifies():
    (sheet,) = load_sheets(FROZEN / "blind.pdf")
    assert sheet.id == "7PN1-DK3A-16QX"
    assert sheet.blind is True
    assert sheet.length == 45
    assert list(sheet.rolls) == reader.rolls(FROZEN / "blind.pdf")
    assert verify_file(FROZEN / "blind.pdf", manifest=FROZEN / "blind.pdf", seed=SEED)


def test_the_frozen_roster_and_seed_give_the_same_sheets_for_ever():
    orders = read_roster(FROZEN / "roster.csv", Order(rolls=30))
    assert facts(deal_sheets(orders, Source(seed=SEED))) == SHEETS


def test_the_frozen_template_means_what_it_did():
    now, then = Style(FROZEN / "template.toml"), load_sheets(FROZEN / "manifest.json")[2].style
    assert now.template.layout() == then.template.layout()
    assert [(key, then.words[key]) for key, _ in now.template.texts] == list(now.template.texts)
    assert now.template.plain.length == 40
    assert now.words["words.page"] == "Karte"


def test_built_in_templates_keep_the_lengths_that_seeds_and_other_templates_rest_on():
    lengths = {
        name: [Order(blind=blind, style=Style(name)).length for blind in (False, True)]
        for name in ("standard", "dense", "large-print", "pocket")
    }
    assert list(lengths.values()) == [[1000, 160], [1750, 250], [300, 80], [800, 160]]


def test_keys_that_a_later_release_adds_are_ignored():
    record = json.loads((FROZEN / "manifest.json").read_bytes())
    template = record["styles"][0]["template"]
    for table in record, record["sheets"][0], record["styles"][0], template, template["words"]:
        table["novelty"] = {}
    Path("later.json").write_text(json.dumps(record))
    assert load_sheets("later.json") == load_sheets(FROZEN / "manifest.json")


def test_todays_manifest_has_the_keys_and_sheets_of_format_1(run, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1798200000")
    run("pack --rolls 30 --duplex -o now --seed", SEED, FROZEN / "roster.csv")
    now, then = (json.loads((f / "manifest.json").read_bytes()) for f in (Path("now"), FROZEN))
    for new, old in zip(now.pop("styles"), then.pop("styles"), strict=True):
        assert new.keys() >= old.keys()
        for table in "plain", "blind", "sizes", "card", "words":
            assert new["template"][table].keys() >= old["template"][table].keys()
    assert now.pop("sha256").keys() == now["files"].keys()
    assert {key: now[key] for key in then} == then | {"format": FORMAT}
    assert str(FROZEN) not in Path("now/manifest.json").read_text("utf-8")


def test_a_sheet_of_format_1_in_a_german_template_stays_german_in_large_print(run):
    run("reprint -o large.pdf --template large-print --only", "Smith, Jo", FROZEN / "sheets.pdf")
    assert "Die Spalten abwärts lesen" in reader.text("large.pdf")


def test_a_sheet_of_format_1_takes_another_language(run):
    run("reprint -o out.pdf --lang fr --only Zoë", FROZEN / "sheets.pdf")
    assert "Jets majeurs" in reader.text("out.pdf")


def test_a_stored_template_cannot_claim_a_source(run):
    record = json.loads((FROZEN / "manifest.json").read_bytes())
    record["styles"][0]["template"]["words"]["source"] = "Source: random.org · Layout"
    Path("false.json").write_text(json.dumps(record))
    run("reprint false.json -o out.pdf")
    assert "random.org" not in reader.text("out.pdf")


def test_a_record_too_long_for_one_string_is_whole(run):
    Path("tiny.toml").write_text(
        "format=1\n[plain]\ncolumns=100\nrows=200\n[sizes]\ndigits=5\nsmall=5"
    )
    run("sheet d20 --seed s --template tiny.toml --paper 600x800mm -o out.pdf")
    assert len(load_sheets("out.pdf")[0].rolls) == 20_000
    assert len(reader.records("out.pdf")) == 1


FROZEN_2 = FROZEN.with_name("format-2")


@pytest.mark.parametrize("name", ["sheets.pdf", "manifest.json"])
def test_frozen_sheets_of_format_2_open_whole_verify_and_reprint(run, name):
    sheets = load_sheets(FROZEN_2 / name)
    assert [(s.holder, s.group, s.dice.spelling, s.label, s.blind, s.gm) for s in sheets] == [
        ("Cy Park", "Table 2", "5d10>=8", "", False, True),
        ("Ann Roth", "Table 2", "d6!", "Wild", True, False),
        ("Ann Roth", "Table 2", "4dF", "", True, False),
        ("Zoë Lee", "Table 10", "d6!", "Wild", False, False),
        ("Zoë Lee", "Table 10", "4dF", "", False, False),
    ]
    assert sheets[-1].style == Style(game=FROZEN_2 / "game.toml", lang="de", paper="210x280mm")
    assert verify_file(FROZEN_2 / name, manifest=FROZEN_2 / name, seed="format 2")
    run("reprint -o again.pdf", FROZEN_2 / name)
    assert load_sheets("again.pdf") == sheets
    assert "Frozen game" in reader.text("again.pdf")


def test_the_frozen_roster_game_and_seed_of_format_2_give_the_same_sheets_for_ever(run):
    files = FROZEN_2 / "roster.csv", "--game", FROZEN_2 / "game.toml"
    run("pack --group-by Table --rolls 30 -o now --seed", "format 2", *files)
    assert facts(load_sheets("now")) == facts(load_sheets(FROZEN_2 / "manifest.json"))


FROZEN_3 = FROZEN.with_name("format-3")
FIRST_FACES_3 = [
    ("50MA-X5FA-99E3", "Zoë Lee", "5 2 2"),
    ("FX3Y-EY94-1WSR", "Zoë Lee", "no"),
    ("E2DZ-AZG8-EZAR", "Cy Park", "K♠"),
    ("M8T2-KEXY-D19G", "Cy Park", "calm"),
    ("BVRM-ACQ5-66DZ", "Cy Park", "0"),
]


@pytest.mark.parametrize("name", ["sheets.pdf", "manifest.json"])
def test_frozen_sheets_of_format_3_open_whole_verify_and_reprint(run, name):
    sheets = load_sheets(FROZEN_3 / name, with_left=False)
    assert [(sheet.id, sheet.holder, sheet.faces[0]) for sheet in sheets] == FIRST_FACES_3
    assert verify_file(FROZEN_3 / name, manifest=FROZEN_3 / name, seed="format 3")
    run("reprint -o again.pdf", FROZEN_3 / name)
    assert load_sheets("again.pdf") == sheets
    assert "Eingefroren" in reader.text("again.pdf")


def test_the_frozen_roster_games_and_seed_of_format_3_give_the_same_sheets_for_ever(run):
    run("pack --group-by Table --rolls 30 -o now --seed", "format 3", FROZEN_3 / "roster.csv")
    assert facts(load_sheets("now")) == facts(load_sheets(FROZEN_3 / "manifest.json"))


FROZEN_4 = FROZEN.with_name("format-4")
FIRST_FACES_4 = [
    ("06AP-GPXM-RP3D", "Sam Lee, Table 1", 0, "6"),
    ("KJB2-BPAN-984Z", "Sam Lee, Table 1", 0, "3"),
    ("Y3W5-PCDH-BWSD", "Cy Park, Table 1", 0, "93"),
    ("S2ZA-DNKG-5TQS", "Cy Park, Table 1", 0, "cross"),
    ("83QA-2F72-ZYKF", "Cy Park, Table 1", 0, "Nothing"),
    ("0R36-5DEK-AZDS", "Sam Lee, Table 2", 0, "4"),
    ("Y3SC-7NG5-SC1W", "Sam Lee, Table 2", 0, "5"),
    ("MHD6-ET0X-RZVR", "Sam Lee, Table 2", 1, "2"),
]


@pytest.mark.slow
@pytest.mark.parametrize("name", ["sheets.pdf", "manifest.json", "pack.zip"])
def test_frozen_sheets_of_format_4_open_whole_verify_and_reprint(run, name):
    sheets = load_sheets(FROZEN_4 / name, with_left=False)
    assert [(s.id, str(s.person), s.batch, s.faces[0]) for s in sheets] == FIRST_FACES_4
    assert verify_file(FROZEN_4 / name, manifest=FROZEN_4 / name, seed="format 4")
    run("reprint -o again.pdf", FROZEN_4 / name)
    assert load_sheets("again.pdf") == sheets
    assert "d20 of the line" in reader.text("again.pdf")


def test_the_frozen_roster_game_table_and_seed_of_format_4_give_the_same_sheets_for_ever(run):
    files = "--game", FROZEN_4 / "game.toml", "--random-table", FROZEN_4 / "road.txt"
    run(
        "pack --group-by Table --rolls 10 -o now --seed",
        "format 4",
        FROZEN_4 / "roster.csv",
        *files,
    )
    first = [sheet for sheet in load_sheets(FROZEN_4 / "manifest.json") if not sheet.batch]
    assert sorted(facts(load_sheets("now"))) == sorted(facts(first))


def test_a_frozen_pack_of_format_4_knows_its_roles_and_who_has_left(run):
    shutil.copy(FROZEN_4 / "pack.zip", ".")
    run("add pack.zip --gm Di --group 2 --source secrets")
    assert [s.label for s in load_sheets("pack.zip") if s.holder == "Di"] == [
        "",
        "Mood",
        "The Road",
    ]
    assert "Bo Roth" not in {sheet.holder for sheet in load_sheets("pack.zip", with_left=False)}


# The first release to write each format. Formats 2 and 3 share one, which must not happen again.
FIRST_RELEASES = {1: (1, 0), 2: (1, 1), 3: (1, 1), 4: (1, 2), 5: (2, 0), 6: (3, 0)}


def test_a_new_format_comes_with_a_new_version_and_frozen_files():
    version = tuple(map(int, __version__.split(".")[:2]))
    assert FIRST_RELEASES[FORMAT - 1] < FIRST_RELEASES[FORMAT] <= version
    frozen = json.loads((FROZEN.with_name(f"format-{FORMAT - 1}") / "manifest.json").read_bytes())
    assert frozen["format"] == FORMAT - 1


@pytest.mark.parametrize("order", ["d100 --rolls 60", "d1000 --rolls 60", "4dF --blind --rolls 9"])
def test_rolls_that_are_read_in_pieces_are_whole(run, monkeypatch, order):
    monkeypatch.setattr(stored_rolls, "PIECE", 7)
    run(f"sheet {order} --seed s -o out.pdf")
    assert list(load_sheets("out.pdf")[0].rolls) == reader.rolls("out.pdf")


def test_a_pack_of_format_6_opens_whole_and_its_seed_gives_its_rolls(run):
    pack = shutil.copy(FROZEN.with_name("format-6") / "pack.zip", ".")
    assert [(one.id, one.holder, one.faces[0]) for one in load_sheets(pack)] == [
        ("JAJE-A9CB-Y7DP", "Ann", "6"),
        ("MXPZ-DE50-JRXT", "Cy", "17"),
        ("KVC6-HK5N-6662", "Cy", "D6=5 bandits"),
        ("HCA9-NWH1-G5M7", "Cy", "1: Cold"),
        ("158F-FY1J-HHKY", "Ann", "5"),
    ]
    run("verify pack.zip --seed", "frozen in format six")
    run("regenerate pack.zip --count 1 --source secrets -o next")
    assert [one.label or str(one.dice) for one in load_sheets("next")] == ["d20", "d20", "Road"]


def test_a_pack_of_format_5_opens_whole_and_its_seed_gives_its_rolls(run):
    pack = shutil.copy(FROZEN.with_name("format-5") / "pack.zip", ".")
    assert [(one.id, str(one.person), one.faces[0]) for one in load_sheets(pack)] == [
        ("BSQK-VVVM-FCEM", "Sam, Table 1", "6"),
        ("FQYF-7WB0-88DX", "Sam, Table 1", "2d6=4 bandits"),
        ("AWT3-PTKG-6J2S", "Sam, Table 2", "7"),
        ("9VYB-EYPZ-86Z7", "Bo, Table 2", "7"),
        ("GPDX-HPNR-09QP", "Bo, Table 2", "4"),
    ]
    run("verify pack.zip --seed", "frozen in format five")
    run("regenerate pack.zip --count 1 --source secrets -o next")
    assert [one.label or str(one.dice) for one in load_sheets("next")] == [
        *("d20", "Road", "d20", "d8")
    ]


@pytest.mark.parametrize(
    ("rolls", "is_blind"),
    [
        *((rolls, False) for rolls in ("5", "[]", "[[1,2]]", "[1,[2]]")),
        *((rolls, True) for rolls in ("[[1,2,3],[4]]", "[[1,2],3,4]", "[1,2]", '"12"', "[[]]")),
        *((rolls, True) for rolls in ("[[1],[2]]", "[[[1,2]]]", "[]", "[[1,2,3,4,5,6,1]]")),
    ],
)
def test_rolls_in_a_form_that_is_never_written_are_refused(rolls, is_blind):
    with pytest.raises(msgspec.ValidationError):
        stored_rolls.read_rolls([msgspec.Raw(rolls.encode())], parse_dice("d6"), is_blind)
