import datetime
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from mod7sheets import (
    InputError,
    Order,
    Source,
    Style,
    deal_sheets,
    game_orders,
    load_sheets,
    parse_dice,
    save_sheets,
    verify_file,
)

import reader
import tamper


def places(verdict):
    return [(d.sheet, d.page, d.column, d.row) for d in verdict.differences if d.column]


def problems(path, **against):
    return " | ".join(map(str, verify_file(path, **against).differences))


def test_one_changed_digit_is_reported_by_sheet_page_column_and_row(run, ann):
    old = ann.rolls[1046]
    tamper.set_digits("ann.pdf", {46: (old + 1) % 7}, page=1)
    lines = run("verify ann.pdf", code=1).stdout.splitlines()
    assert lines[0] == (
        f"ann.pdf, Ann, sheet {ann.id}, page 2, column B, row 7: "
        f"the page shows {(old + 1) % 7}, but the record has {old}"
    )
    assert lines[1].startswith("Found 1 difference")


def test_a_digit_that_is_edited_in_place_is_caught(ann):
    before = Path("ann.pdf").read_bytes()
    tamper.set_first_digit_in_place("ann.pdf", (ann.rolls[0] + 1) % 7)
    after = Path("ann.pdf").read_bytes()
    assert len(after) == len(before) and after[-400:] == before[-400:]  # the same trailer
    assert places(verify_file("ann.pdf")) == [(ann.id, 1, "A", 1)]


def test_two_swapped_digits_are_caught_though_the_footer_agrees(ann):
    other = next(n for n in range(40) if ann.rolls[n] != ann.rolls[999])
    tamper.set_digits("ann.pdf", {other: ann.rolls[999], 999: ann.rolls[other]})
    verdict = verify_file("ann.pdf")
    assert places(verdict) == [(ann.id, 1, "A", other + 1), (ann.id, 1, "Y", 40)]
    assert len(verdict.differences) == 2


@pytest.mark.slow
@pytest.mark.parametrize("blind", [False, True], ids=["plain", "blind"])
@pytest.mark.parametrize("template", ["standard", "dense", "large-print", "pocket"])
def test_every_layout_verifies_and_shows_a_change_in_its_last_cell(template, blind):
    style = Style(template, paper="letter")
    orders = [
        Order(dice, blind=blind, rolls=rolls, style=style)
        for dice, rolls in (("4dF", 45), ("d100", 45), ("major", None))
    ]
    sheets = deal_sheets(orders, Source(seed="s"))
    save_sheets(sheets, "out.pdf")
    assert verify_file("out.pdf", seed="s").differences == ()

    pages = len(reader.document("out.pdf").pages)
    (page,) = reader.pages("out.pdf", only=[pages - 1])
    last = sum(len(panel.roll_words) for panel in page.panels) - 1
    tamper.set_digits("out.pdf", {last: 9}, page=pages - 1)
    kind = style.template.grid(sheets[0].kind)
    column = {25: "Y", 35: "AI", 15: "O", 10: "J"}.get(kind.columns, "G")
    row = kind.rows * (kind.columns if blind else 1)
    assert places(verify_file("out.pdf")) == [(sheets[2].id, pages, column, row)]


@pytest.mark.slow
@pytest.mark.parametrize("place", [0, 50, 99])
def test_a_rubbed_out_digit_is_caught(ann, place):
    tamper.set_digits("ann.pdf", {place: ""}, page=1)
    assert problems("ann.pdf").count("the page shows nothing") == 1


def test_a_digit_typed_over_another_is_caught(ann):
    cell = reader.pages("ann.pdf")[0].roll_words[45]
    font = re.search(
        r"BT(/\w+) 12 Tf",
        reader.document("ann.pdf").pages[0].get_contents().get_data().decode("latin-1"),
    )[1]
    typed = f" BT {font} 12 Tf {cell.left + 1} {841.89 - cell.y + 2} Td (9)Tj ET".encode()
    tamper.rewrite_page("ann.pdf", 0, lambda content: content + typed)
    assert places(verify_file("ann.pdf")) == [(ann.id, 1, "B", 6)]


@pytest.mark.parametrize("page", [0, 1])
def test_a_missing_page_is_caught(run, ann, page):
    tamper.drop_page("ann.pdf", page)
    assert "a page of it is missing" in run("verify ann.pdf", code=1).stdout
    lines = run("verify ann.pdf --manifest table", code=1).stdout.splitlines()
    assert lines[:-1] == [f"ann.pdf, Ann, sheet {ann.id}: its page {page + 1} of 2 is missing"]


def test_a_missing_page_is_caught_when_the_others_are_renumbered(ann):
    tamper.drop_page("ann.pdf", 1)
    old, new = b"1 of 2", b"1 of 1"
    tamper.rewrite_page("ann.pdf", 0, lambda content: content.replace(old, new))
    assert "more rolls than are printed" in problems("ann.pdf", manifest="table")


def test_a_missing_sheet_and_an_added_page_are_caught(run):
    run("sheet --seed s --rolls 40 --name Ann -o out.pdf")
    major, _ = load_sheets("out.pdf")
    with tamper.editing("out.pdf") as writer:
        writer.remove_page(1)
        writer.add_page(reader.document("out.pdf").pages[0])
    assert [(d.sheet, d.problem) for d in verify_file("out.pdf").differences] == [
        (major.id, "it has a page that does not belong in this file"),
        ("", "1 of Ann's 2 pages that were made together is missing"),
    ]


def test_a_change_to_both_page_and_record_no_longer_gives_the_id(ann, refused):
    new = (ann.rolls[0] + 1) % 7
    tamper.set_digits("ann.pdf", {0: new})
    rolls = [new, *ann.rolls[1:1000]]
    tamper.set_record("ann.pdf", lambda record: record["sheets"][0].update(rolls=rolls))
    assert "do not give this ID" in problems("ann.pdf")
    assert "has been changed" in refused("reprint ann.pdf")


@pytest.mark.slow
def test_a_whole_forgery_agrees_with_itself_but_not_with_the_manifest_or_the_seed(run, ann):
    forged = replace(ann, rolls=((ann.rolls[0] + 1) % 7, *ann.rolls[1:]))
    save_sheets([forged], "ann.pdf", force=True)
    run("verify ann.pdf")
    said = run("verify ann.pdf --manifest table/manifest.json", code=1).stdout
    assert f"the manifest has sheet {ann.id} in its place" in said
    for against in {"manifest": "table"}, {"seed": "s"}:
        assert places(verify_file("ann.pdf", **against)) == [(forged.id, 1, "A", 1)]
    shutil.copy("ann.pdf", "table/Ann.pdf")
    assert places(verify_file("table")) == [(forged.id, 1, "A", 1)]


@pytest.mark.slow
def test_a_false_source_or_name_is_caught(ann):
    save_sheets([replace(ann, source="random.org")], "ann.pdf", force=True)
    assert "its record is not the one in the manifest" in problems("ann.pdf", manifest="table")
    tamper.lose_records("ann.pdf")
    assert "source on the page is not seed" in problems("ann.pdf", manifest="table")
    tamper.rewrite_page("table/Bo.pdf", 0, lambda page: page.replace(b"(Bo)", b"(Cy)"))
    assert "name on the page is not Bo" in problems("table")


@pytest.mark.parametrize(
    "change", [{"date": datetime.date(2001, 1, 1)}, {"label": "Fireball"}, {"group": "Table 3"}]
)
def test_a_false_fact_that_leaves_the_id_as_it_was_is_caught(ann, change):
    save_sheets(replace(ann, **change), "ann.pdf", force=True)
    assert verify_file("ann.pdf")
    verdict = verify_file("ann.pdf", manifest="table")
    assert {difference.sheet for difference in verdict.differences} == {ann.id}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"holder": "Annabel"}, "name on the page"),
        ({"dice": parse_dice("minor")}, "dice on the"),
        ({"date": datetime.date(2001, 1, 1)}, "date on the page"),
    ],
)
def test_true_rolls_under_another_heading_are_caught(ann, change, words):
    forged = replace(ann, **change)
    vars(forged)["id"] = ann.id
    save_sheets(forged, "ann.pdf", force=True)
    tamper.lose_records("ann.pdf")
    assert words in problems("ann.pdf", manifest="table")


def test_sheets_that_share_a_page_may_not_swap_their_sources():
    first, second, third, *_ = deal_sheets(game_orders("dnd"), Source(seed="s"))
    save_sheets([first, replace(second, source="secrets"), third], "mine.pdf")
    save_sheets([first, second, replace(third, source="secrets")], "ann.pdf")
    tamper.lose_records("ann.pdf")
    assert "source on the page is not" in problems("ann.pdf", manifest="mine.pdf")


def test_a_pack_cannot_hide_a_file_from_the_makers_manifest(ann):
    shutil.copytree("table", "theirs")
    manifest = json.loads(Path("table/manifest.json").read_bytes())
    del manifest["files"]["Ann.pdf"]
    Path("theirs/manifest.json").write_text(json.dumps(manifest))
    tamper.set_digits("theirs/Ann.pdf", {0: 9})
    assert places(verify_file("theirs", manifest="table")) == [(ann.id, 1, "A", 1)]


@pytest.mark.slow
def test_the_manifest_stands_in_for_a_lost_attachment(run, refused, ann):
    run("reprint ann.pdf --template pocket -o cards.pdf")
    for name in "ann.pdf", "cards.pdf":
        tamper.lose_records(name)
        assert "--manifest" in refused("verify", name)
        run("verify --manifest table/manifest.json --seed s", name)
    tamper.set_digits("ann.pdf", {0: 9})
    assert places(verify_file("ann.pdf", manifest="table")) == [(ann.id, 1, "A", 1)]


def test_a_stranger_is_not_in_the_manifest(run, ann):
    run("sheet major --seed s --name Cy -o cy.pdf")
    assert "not in the manifest" in run("verify cy.pdf --manifest table", code=1).stdout
    run("sheet major --seed other --name Ann --rolls 1100 -o new.pdf")
    assert [d.problem for d in verify_file("new.pdf", manifest="table").differences] == [
        "this sheet is not in the manifest"
    ]


def test_the_seed_is_checked(run, refused, ann):
    assert "agrees with the seed" in run("verify table --seed s").stdout
    wrong = run("verify ann.pdf --seed t", code=1).stdout
    assert "this seed does not give its rolls" in wrong and len(wrong.splitlines()) < 6
    run("sheet --source secrets --rolls 9 -o out.pdf")
    assert "come from the computer's secure generator, not from a seed" in problems(
        "out.pdf", seed="s"
    )
    assert "seed is empty" in refused("verify ann.pdf --seed", "")


def test_a_pack_with_a_missing_or_swapped_file_is_caught(ann):
    Path("table/Bo.pdf").replace("table/Ann.pdf")
    said = problems("table")
    assert "Bo.pdf: this file is missing" in said and f"{ann.id}: its pages are missing" in said


def test_a_file_in_a_pack_may_not_show_another_players_sheet_as_well(ann):
    (bo,) = load_sheets("table/Bo.pdf")
    save_sheets([ann, bo], "both.pdf").replace("table/Ann.pdf")
    assert [(d.file, d.sheet) for d in verify_file("table").differences] == [("Ann.pdf", bo.id)]


def test_a_sheet_that_lacks_a_page_is_not_left_out_in_silence(ann):
    tamper.drop_page("table/print-all.pdf", 1)  # Bo's sheet is still whole.
    with pytest.raises(InputError, match=ann.id):
        load_sheets("table/print-all.pdf")


def test_a_manifest_alone_says_that_no_page_was_read(run, ann):
    assert "a manifest has no pages" in run("verify table/manifest.json --seed s").stdout


def test_a_zipped_pack_folder_is_a_pack(ann):
    assert load_sheets(shutil.make_archive("sent", "zip", ".", "table")) == load_sheets("table")


def test_short_sheets_that_come_out_alike_verify(run):
    run("sheet d2 --rolls 1 --count 6 --seed s -o out.pdf")
    assert run("verify out.pdf --seed s").stdout.startswith("OK: checked 6 pages")
    tamper.drop_page("out.pdf", 2)
    assert "missing" in problems("out.pdf")


@pytest.mark.parametrize(
    "words",
    [
        "--count 2 --duplex",
        "--game polyhedral --template booklet --lang de",
        "--dice d20 --blind --cells 20 --template pocket --no-frequencies",
        "--game game.toml --template template.toml --lang fr.toml --paper 6x9in",
    ],
)
def test_a_file_just_as_it_was_drawn_needs_no_rendering(run, monkeypatch, words):
    root = Path(__file__).parents[2]
    for name in "format-2/game.toml", "format-1/template.toml", "../../templates/languages/fr.toml":
        shutil.copy(root / "tests/data" / name, ".")
    run(f"pack --player Ann --gm Zoë --source secrets {words} -o table")
    monkeypatch.setattr("mod7sheets.reading.pages.comparing.PageView", None)
    assert verify_file("table")
