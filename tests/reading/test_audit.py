import datetime
import json
import re
import shutil
import subprocess
import unicodedata
import zipfile
from dataclasses import replace
from hashlib import sha256
from pathlib import Path

import pytest

from mod7sheets import (
    InputError,
    load_sheets,
    parse_dice,
    save_sheets,
    verify_file,
)

import reader
import tamper


def places(verdict):
    return {(one.sheet, one.page) for one in verdict.differences if one.page}


def problems(path, **against):
    return " | ".join(map(str, verify_file(path, **against).differences))


def test_one_changed_digit_is_reported_with_its_page_and_place(run, ann):
    old = ann.rolls[1046]
    tamper.set_digits("ann.pdf", {46: (old + 1) % 7}, page=1)
    lines = run("verify ann.pdf", code=1).stdout.splitlines()
    assert lines[0].startswith(f"ann.pdf, Ann, page 2: the '{old}' that is 2")
    assert lines[-1].startswith("Found ")
    assert lines[-1].endswith(" in 2 pages for Ann.")


def test_a_digit_that_is_edited_in_place_is_caught(ann):
    before = Path("ann.pdf").read_bytes()
    tamper.set_first_digit_in_place("ann.pdf", (ann.rolls[0] + 1) % 7)
    after = Path("ann.pdf").read_bytes()
    assert len(after) == len(before)
    assert after[-400:] == before[-400:]
    assert places(verify_file("ann.pdf")) == {(ann.id, 1)}


def test_any_digit_that_is_replaced_by_any_other_is_caught(run):
    run("sheet d10-1 --seed s --rolls 200 -o ann.pdf")
    rolls = load_sheets("ann.pdf")[0].rolls
    places = {old: [n for n, roll in enumerate(rolls) if roll == old] for old in range(10)}
    changes = {places[old][n]: (old + n + 1) % 10 for old in range(10) for n in range(9)}
    tamper.set_digits("ann.pdf", changes)
    others = re.findall(r"with (\d+) more", problems("ann.pdf"))
    assert sum(map(int, others)) + len(verify_file("ann.pdf").differences) == 90


@pytest.mark.slow
@pytest.mark.parametrize("place", [0, 50, 99])
def test_a_rubbed_out_digit_is_caught(ann, place):
    tamper.set_digits("ann.pdf", {place: ""}, page=1)
    assert problems("ann.pdf").endswith("is whited out or replaced")


def test_a_digit_typed_over_another_is_caught(ann):
    cell = reader.pages("ann.pdf")[0].roll_words[45]
    font = re.search(
        r"BT(/\w+) 12 Tf",
        reader.document("ann.pdf").pages[0].get_contents().get_data().decode("latin-1"),
    )[1]
    typed = f" BT {font} 12 Tf {cell.left + 1} {841.89 - cell.y + 2} Td (9)Tj ET".encode()
    tamper.rewrite_page("ann.pdf", 0, lambda content: content + typed)
    assert places(verify_file("ann.pdf")) == {(ann.id, 1)}


@pytest.mark.parametrize("page", [0, 1])
def test_a_missing_page_is_caught(run, ann, page):
    tamper.drop_page("ann.pdf", page)
    assert "a page of it is missing" in run("verify ann.pdf", code=1).stdout
    said = problems("ann.pdf", manifest="table")
    assert said == f"ann.pdf, Ann, sheet {ann.id}: a page of it is missing"


def test_a_missing_page_is_caught_when_the_others_are_renumbered(ann):
    tamper.drop_page("ann.pdf", 1)
    old, new = b"1 of 2", b"1 of 1"
    tamper.rewrite_page("ann.pdf", 0, lambda content: content.replace(old, new))
    assert "a page of it is missing" in problems("ann.pdf", manifest="table")


def test_a_missing_sheet_and_an_added_page_are_caught(run):
    run("sheet --seed s --rolls 40 --name Ann -o out.pdf")
    major, _ = load_sheets("out.pdf")
    with tamper.editing("out.pdf") as writer:
        writer.remove_page(1)
        writer.add_page(reader.document("out.pdf").pages[0])
    assert [(d.sheet, d.problem) for d in verify_file("out.pdf").differences] == [
        (major.id, "this page is in the file twice"),
        ("", "it lacks 1 of Ann's 2 pages"),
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
    assert "this sheet is not in your copy" in said
    assert "this seed does not give its rolls" in problems("ann.pdf", seed="s")
    shutil.copy("ann.pdf", "table/Ann.pdf")
    assert places(verify_file("table")) == {(forged.id, 1), (forged.id, 2)}


@pytest.mark.slow
def test_a_false_source_or_name_is_caught(ann):
    save_sheets([replace(ann, source="random.org")], "ann.pdf", force=True)
    assert "its record is not the one in your copy" in problems("ann.pdf", manifest="table")
    tamper.rewrite_page("table/Bo.pdf", 0, lambda page: page.replace(b"(Bo)", b"(Cy)"))
    assert "Bo.pdf, Bo, page 1: the 'B'" in problems("table")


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
    "change", [{"holder": "Annabel"}, {"dice": parse_dice("minor")}, {"date": datetime.date.min}]
)
def test_true_rolls_under_another_heading_are_caught(ann, change):
    forged = replace(ann, **change)
    vars(forged)["id"] = ann.id
    save_sheets(forged, "ann.pdf", force=True)
    tamper.lose_records("ann.pdf")
    assert (ann.id, 1) in places(verify_file("ann.pdf", manifest="table"))


def test_a_pack_cannot_hide_a_file_from_the_makers_manifest(ann):
    shutil.copytree("table", "theirs")
    manifest = json.loads(Path("table/manifest.json").read_bytes())
    del manifest["files"]["Ann.pdf"]
    Path("theirs/manifest.json").write_text(json.dumps(manifest))
    tamper.set_digits("theirs/Ann.pdf", {0: 9})
    assert places(verify_file("theirs", manifest="table")) == {(ann.id, 1)}


@pytest.mark.slow
def test_the_manifest_stands_in_for_a_lost_attachment(run, refused, ann):
    run("reprint ann.pdf --template pocket -o cards.pdf")
    for name in "ann.pdf", "cards.pdf":
        tamper.lose_records(name)
        assert "--manifest" in refused("verify", name)
        run("verify --manifest table/manifest.json --seed s", name)
    tamper.set_digits("ann.pdf", {0: 9})
    assert places(verify_file("ann.pdf", manifest="table")) == {(ann.id, 1)}


def test_a_stranger_is_not_in_the_manifest(run, ann):
    run("sheet major --seed s --name Cy -o cy.pdf")
    assert "not in your copy" in run("verify cy.pdf --manifest table", code=1).stdout
    run("sheet major --seed other --name Ann --rolls 1100 -o new.pdf")
    differences = verify_file("new.pdf", manifest="table").differences
    assert {one.problem for one in differences} == {"this sheet is not in your copy"}


def test_the_seed_is_checked(run, refused, ann):
    assert "Compared with the seed" in run("verify table --seed s").stdout
    wrong = run("verify ann.pdf --seed t", code=1).stdout
    assert "this seed does not give its rolls" in wrong
    assert len(wrong.splitlines()) < 6
    run("sheet --source secrets --rolls 9 -o out.pdf")
    assert "come from secrets, not from a seed" in problems("out.pdf", seed="s")
    assert "seed is empty" in refused("verify ann.pdf --seed", "")


def test_a_pack_with_a_missing_or_swapped_file_is_caught(ann):
    Path("table/Bo.pdf").replace("table/Ann.pdf")
    said = problems("table")
    assert "Bo.pdf: this file is missing" in said
    assert f"{ann.id}: its pages are missing" in said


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
    assert run("verify out.pdf --seed s").stdout.startswith("OK: 6 pages")
    tamper.drop_page("out.pdf", 2)
    assert "lacks 1 of the 6 pages" in problems("out.pdf")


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
    monkeypatch.setattr("mod7sheets.reading.audit.open_page", None)
    assert verify_file("table")


def sh(command):
    subprocess.run(command.split(), check=True)


def test_bos_page_that_comes_back_as_anns_is_said_to_be_bos(run, ann):
    shutil.copy("table/Bo.pdf", "Ann.pdf")
    said = run("verify Ann.pdf --manifest table", code=1).stdout
    assert "Ann.pdf: these are the pages of Bo, not of Ann." in said


MERGES = [
    "pdfunite table/Ann.pdf table/Bo.pdf a.pdf",
    "pdftocairo -pdf -f 3 -l 4 table/print-all.pdf a.pdf",
    "qpdf --empty --pages table/print-all.pdf 2,1 -- a.pdf",
]
COPIES = "table", "table/manifest.json", "table/print-all.pdf", "m.json"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kept", "command"),
    [
        ("table", "pdfunite table/Ann.pdf table/Bo.pdf a.pdf"),
        ("table/manifest.json", "pdftocairo -pdf -f 3 -l 4 table/print-all.pdf a.pdf"),
        ("table/print-all.pdf", "qpdf --empty --pages table/print-all.pdf 2,1 -- a.pdf"),
        ("m.json", "pdfunite table/Ann.pdf table/Bo.pdf a.pdf"),
    ],
)
def test_merged_and_split_files_pass_against_any_copy(ann, tools, command, kept):
    shutil.copy("table/manifest.json", "m.json")
    sh(command)
    assert verify_file("a.pdf", manifest=kept).differences == ()


@pytest.mark.slow
def test_two_pages_that_a_program_has_put_on_one_are_both_compared(ann):
    first, second = reader.document("ann.pdf").pages
    with tamper.editing("ann.pdf") as writer:
        both = writer.add_blank_page(1200, 842)
        both.merge_page(first)
        both.merge_translated_page(second, 600, 0)
        del writer.pages[:2]
    assert verify_file("ann.pdf", manifest="table").differences == ()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "game"),
    [
        ("--template large-print", "mod7"),
        ("--template booklet --lang fr", "dnd"),
        ("--lang de --paper letter", "mod7"),
    ],
)
def test_a_reprint_that_has_lost_its_record_is_compared(run, tools, game, words):
    run(f"pack --game {game} --player Ann --seed s -o table")
    run(f"reprint table --only Ann {words} -o b.pdf")
    sh("pdftocairo -pdf b.pdf ann.pdf")
    assert reader.records("ann.pdf") == []
    assert verify_file("ann.pdf", manifest="table")
    tamper.overlay("ann.pdf", lambda pen: (pen.setFillGray(1), pen.rect(0, 400, 900, 30, 0, 1)))
    assert "whited out" in problems("ann.pdf", manifest="table")


@pytest.mark.slow
def test_a_scan_is_not_compared_and_not_accused(run, refused, ann, tools):
    sh("gs -q -sDEVICE=pdfimage8 -r50 -dLastPage=1 -o scan.pdf ann.pdf")
    sh("qpdf --empty --pages scan.pdf ann.pdf 2 -- both.pdf")
    for name in "scan.pdf", "both.pdf":
        said = refused(f"verify {name} --manifest table")
        assert f"Page 1 of {name} was not compared" in said
        assert "ask for the PDF" in said
    tamper.set_digits("both.pdf", {0: ""}, page=1)
    verdict = verify_file("both.pdf", manifest="table")
    assert len(verdict.differences) == len(verdict.unchecked) == 1


@pytest.mark.slow
def test_an_older_releases_page_is_accused_only_against_the_copy_that_was_kept(run, refused):
    shutil.copytree(Path(__file__).parents[1] / "data/format-1/d20", "table")
    shutil.copy("table/manifest.json", "alone.json")
    run("reprint table -o renewed")
    shutil.copy("table/Ann.pdf", "ann.pdf")
    tamper.annotate("ann.pdf", (100, 600, 140, 680), "", "ffffff")
    for kept in "alone.json", "renewed":
        assert "the PDF that was handed out" in refused("verify ann.pdf --manifest", kept)
    assert "whited out" in problems("ann.pdf", manifest="table/manifest.json")


def test_the_back_of_a_two_sided_page_is_the_players_own(run, tools):
    run("pack --player Ann --player Bo --duplex --rolls 9 --seed s -o table")
    tamper.overlay("table/print-all.pdf", lambda canvas: canvas.drawString(99, 99, "HP 7"), page=1)
    assert verify_file("table").differences == ()


def test_a_pack_may_hold_a_copy_or_a_reprint_of_its_own_files_but_no_other_sheet(run, ann):
    shutil.copy("table/Ann.pdf", "table/Ann copy.pdf")
    run("reprint table --only Bo --template large-print -o table/large.pdf")
    assert verify_file("table").differences == ()
    run("sheet --name Ann --seed t --rolls 20 -o table/Ann-spare.pdf")
    assert "this sheet is not in your copy" in problems("table")


def test_a_zip_with_a_doubled_name_is_caught(run):
    run("pack --player Ann --seed s --rolls 20 -o table.zip")
    with zipfile.ZipFile("table.zip", "a") as archive, pytest.warns(UserWarning, match="Duplicate"):
        archive.writestr("Ann.pdf", archive.read("Ann.pdf"))
    assert "two files of this name" in problems("table.zip")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_pack_that_is_zipped_again_verifies(run, tools, form):
    run("pack --player Zoë --seed s --rolls 20 -o table")
    Path("table/Zoë.pdf").rename(unicodedata.normalize(form, "table/Zoë.pdf"))
    subprocess.run(["zip", "-qr", "again.zip", "table"], check=True, env={"LC_ALL": "C"})
    assert verify_file("again.zip", manifest="table")
    assert verify_file("table")


def test_a_forged_digest_fools_neither_the_makers_copy_nor_the_seed(run):
    run("pack --player Ann --rolls 9 --seed s -o table")
    shutil.copytree("table", "theirs")
    tamper.set_digits("theirs/Ann.pdf", {0: 9})
    old, new = (sha256(Path(p, "Ann.pdf").read_bytes()).hexdigest() for p in ("table", "theirs"))
    manifest = Path("theirs/manifest.json")
    manifest.write_text(manifest.read_text().replace(old, new))
    assert not verify_file("theirs", manifest="table")
    assert not verify_file("theirs", seed="s")
