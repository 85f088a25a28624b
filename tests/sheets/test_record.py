"""The files in data/format-1 were made by the first release. Never make them again."""

import json
from pathlib import Path

import pytest

from mod7sheets import Order, Source, Style, deal_sheets, load_sheets, read_roster, verify_file

import reader

FROZEN = Path(__file__).parents[1] / "data/format-1"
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
    assert verify_file(FROZEN / name, manifest=FROZEN / "manifest.json", seed=SEED)
    run("reprint -o again.pdf", FROZEN / name)
    assert reader.rolls("again.pdf") == reader.rolls(FROZEN / "sheets.pdf")
    assert "Würfe" in reader.text("again.pdf")


def test_a_frozen_blind_sheet_opens_and_verifies():
    (sheet,) = load_sheets(FROZEN / "blind.pdf")
    assert (sheet.id, sheet.blind, sheet.length) == ("7PN1-DK3A-16QX", True, 45)
    assert list(sheet.rolls) == reader.rolls(FROZEN / "blind.pdf", cells=7)
    assert verify_file(FROZEN / "blind.pdf", seed=SEED)


def test_the_frozen_roster_and_seed_give_the_same_sheets_for_ever():
    orders = read_roster(FROZEN / "roster.csv", Order(rolls=30))
    assert facts(deal_sheets(orders, Source(seed=SEED))) == SHEETS


def test_the_frozen_template_means_what_it_did():
    now = Style(FROZEN / "template.toml").template
    then = load_sheets(FROZEN / "manifest.json")[2].style.template
    assert (now.plain, now.sizes, now.card, now.words) == (
        *(then.plain, then.sizes, then.card, then.words),
    )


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
    assert [style.keys() for style in now.pop("styles")] == [s.keys() for s in then.pop("styles")]
    assert now == then
    assert str(FROZEN) not in Path("now/manifest.json").read_text("utf-8")
