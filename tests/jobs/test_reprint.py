from pathlib import Path

import pytest

from mod7sheets import Order, Source, deal_sheets, load_sheets, save_pack, verify_file

import reader
from packing import OFFLINE, people, roster


def test_a_reprint_of_a_two_sided_file_keeps_its_blank_backs(run):
    run("pack --player Ann --player Bo --rolls 5 --duplex --source secrets -o table")
    run("reprint table/print-all.pdf -o again.pdf")
    is_printed = [bool(page.text.strip()) for page in reader.pages("again.pdf")]
    assert is_printed == [True, False, True]


@pytest.mark.parametrize(
    ("only", "who"),
    [
        ("Sam, Table 2", ["Sam, Table 2"]),
        ("sam (table 4)", ["Sam, Table 4"]),
        ("table 4", ["Sam, Table 4", "Ann, Table 4"]),
        ("Bo", ["Bo, Table 4"]),
    ],
)
def test_only_takes_a_person_or_those_who_are_still_at_a_table(run, only, who):
    run(f"pack {roster('Name,Table / Sam,2 / Sam,4 / Ann,4 / Bo,4')} --rolls 5 {OFFLINE} -o fair")
    run("remove fair Bo")
    run("reprint fair -o out.pdf --only", only)
    assert people("out.pdf") == who


TABLE = "pack --player Ann --player Bo --gm Cy --source secrets --rolls 60"
FILES = ["Ann.pdf", "Bo.pdf", "Cy.pdf", "manifest.json", "print-all.pdf"]


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_a_reprint_to_large_print_and_back_keeps_rolls_ids_source_and_date(run, monkeypatch):
    run("sheet minor --source secrets --name Ann -o first.pdf")
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "0")
    run("reprint first.pdf --template large-print -o large.pdf")
    run("reprint large.pdf --template standard -o back.pdf")
    run("reprint large.pdf -o text.txt")
    assert len(reader.document("large.pdf").pages) == 4
    assert reader.rolls("large.pdf") == reader.rolls("first.pdf") == reader.text_rolls("text.txt")
    assert reader.ids("large.pdf") == reader.ids("first.pdf")
    assert reader.text("back.pdf") == reader.text("first.pdf")


def test_a_reprint_needs_no_name_and_uses_no_source(service, run):
    run("sheet --seed s --rolls 9")
    (first,) = names(".")
    run("reprint", first)
    assert len(names(".")) == 2
    assert service.calls == []


def test_a_pack_reprints_as_a_pack(run):
    run(f"{TABLE} -o table")
    run("reprint table --paper a5 -o small")
    assert names("small") == FILES
    assert verify_file("small", manifest="table")


def test_only_picks_a_holder_or_an_id_however_it_is_typed(run, refused):
    orders = [Order(holder=name, count=2, rolls=20) for name in ("Ann", "Bo", "ann", "Cy")]
    save_pack(deal_sheets(orders, Source("secrets")), "table")
    sheets = load_sheets("table")

    def picked(*wanted):
        run("reprint table -o one.pdf --force", *(f"--only={text}" for text in wanted))
        return load_sheets("one.pdf")

    assert picked("BO") == sheets[2:4]
    assert picked("Ann") == sheets[:2]
    assert picked("ann") == sheets[4:6]
    assert picked(sheets[3].id.lower().replace("-", "")) == [sheets[3]]
    assert picked("Cy", sheets[0].id) == [sheets[0], *sheets[6:]]
    for file in "table", "table/manifest.json":
        assert "would lose" in refused("reprint --only Bo -o table --force", file)
        assert "would lose" in refused("regenerate --seed s -o table --force", file)
    assert "this has Ann, Bo" in refused("reprint table --only Bob")


def test_a_reprint_for_a_name_that_several_have_is_refused_and_lists_them(run, refused):
    Path("a.csv").write_text("Name,Table\nSam,1\nSam,2\n")
    run("pack a.csv --group-by Table --rolls 5 --source secrets -o fair")
    ways_out = refused("reprint fair --only Sam -o sam.pdf").splitlines()[1:]
    assert ways_out == ['  Try: --only "<Sam, Table 1 or Sam, Table 2>"']


@pytest.mark.parametrize(
    "change", ["--template dense -o a.pdf", "-o a.txt", "-o a.html", "--paper 210x170mm -o a.pdf"]
)
def test_strips_are_not_reprinted_in_another_order(run, refused, change):
    run(f"sheet --game dnd --template strips {OFFLINE} -o strips.pdf")
    assert "the used ones would come again" in refused(f"reprint strips.pdf {change}")


def test_strips_are_reprinted_where_their_order_stays(run):
    run(f"sheet --game dnd --template strips {OFFLINE} -o dnd.pdf")
    run("reprint dnd.pdf --paper letter --lang de -o letter.pdf")
    assert load_sheets("letter.pdf")[0].rolls == load_sheets("dnd.pdf")[0].rolls
    run(f"sheet d20 --template strips --rolls 12 {OFFLINE} -o d20.pdf")
    run("reprint d20.pdf -o d20.txt")
    assert reader.text_rolls("d20.txt") == [
        line[column].number
        for strip in reader.panels("d20.pdf")
        for column in range(len(strip.strip_lines[0]))
        for line in strip.strip_lines
    ]


def test_a_sheets_number_is_answered_with_the_way_to_its_id(run, refused):
    run("pack --player Ann --count 4 --rolls 5 --source secrets -o own")
    assert "the ID at the foot of that page" in refused("reprint own --only", "Sheet 4")
