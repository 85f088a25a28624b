import hashlib
import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
import reportlab
from fontTools.ttLib import TTFont

from mod7sheets import add_to_pack, load_sheets, verify_file

import reader
import tamper
from packing import OFFLINE, add_player, dice_of, holdings, make_pack, names, newest, people, roster


def test_a_campaign_keeps_one_manifest(run):
    run(f"pack --game mod7 --player Ann --player Bo --gm Cy {OFFLINE} -o table")
    first = {name: Path("table", name).read_bytes() for name in ("Ann.pdf", "Bo.pdf", "Cy.pdf")}
    shutil.copy("table/print-all.pdf", "print-all.pdf")

    run("reprint table --only Ann --template large-print -o lost.pdf")
    assert "print-new-1.pdf" in run(f"add table --player Di {OFFLINE}").stdout
    for _ in range(3):
        run(f"add table --player bo {OFFLINE}")
    run(f"add table --gm Ed --player Flo {OFFLINE}")

    assert holdings("table/print-new-1.pdf") == [("Di", "major", 1), ("Di", "d6", 1)]
    assert holdings("table/print-new-4.pdf") == [("Bo", "major", 4), ("Bo", "d6", 4)]
    assert [dice for _, dice, _ in holdings("table/print-new-5.pdf")] == [
        "major",
        "d6",
        "minor",
        "d6",
    ]
    assert reader.text("table/print-new-4.pdf").startswith("D6 MOD7 Sheet 4 Bo")
    assert len(reader.document("table/print-all.pdf").pages) == 9
    assert first == {name: Path("table", name).read_bytes() for name in first}
    assert len({sheet.rolls for sheet in load_sheets("table")}) == 18
    for path in "table", "lost.pdf", "print-all.pdf", *Path("table").glob("*.pdf"):
        assert verify_file(path, manifest="table/manifest.json"), path
    said = run("verify table/Bo-4.pdf --manifest table").stdout
    assert "1 page for Bo, as dealt" in said
    assert "Bo also had sheets" in said


@pytest.mark.parametrize("pack", ["table", "table.zip"])
def test_a_pack_of_format_1_can_grow(run, pack):
    shutil.copytree(Path(__file__).parents[2] / "data/format-1/pack", "table")
    Path("table/notes.txt").write_text("mine")
    shutil.make_archive("table", "zip", ".", "table")
    old, ann = load_sheets(pack), Path("table/Ann.pdf").read_bytes()
    run(f"add {pack} --player Ann --player Di --gm Ed --seed", "format 1")
    assert load_sheets(pack)[:3] == old
    assert {sheet.length for sheet in load_sheets(pack)} == {60}
    assert holdings(pack)[3:] == [("Ann", "major", 2), ("Di", "major", 1), ("Ed", "minor", 1)]
    assert verify_file(pack, seed="format 1")
    read = (
        zipfile.ZipFile(pack).read if pack.endswith("zip") else lambda name: Path(name).read_bytes()
    )
    assert read("table/Ann.pdf") == ann
    assert read("table/notes.txt") == b"mine"


def test_sheets_that_are_added_to_a_two_sided_pack_are_two_sided(run):
    run(f"pack --player Ann --rolls 5 --duplex {OFFLINE} -o table")
    said = run(f"add table --player Bo --player Cy {OFFLINE}").stdout
    assert len(reader.document("table/print-new-1.pdf").pages) == 3  # The back of Bo's is blank.
    assert "3 pages" in said


def test_the_manifest_keeps_the_digests_of_the_earlier_files():
    make_pack(("Ann", "d20"))
    add_player("Bo")
    digests = {
        path.name: hashlib.sha256(path.read_bytes()).hexdigest()
        for path in Path("table").glob("*.pdf")
    }
    assert json.loads(Path("table/manifest.json").read_bytes())["sha256"] == digests


def test_add_does_not_overwrite_a_manifest_that_changed_while_it_rolled(service, run):
    make_pack(("Ann", "d20"))

    def touch_the_manifest(call):
        os.utime("table/manifest.json", (1e9, 1e9))
        return False  # The stand-in for random.org then answers as usual.

    service.fault = touch_the_manifest
    run("add table --player Bo", code=2)
    assert service.calls
    assert holdings("table") == [("Ann", "d20", 1)]


def test_a_roster_adds_people_and_a_long_name_still_gets_one_page(run):
    run(f"pack --game polyhedral --template booklet --player Ann {OFFLINE} -o table")
    Path("late.csv").write_text(f"name,table\n{'Wilhelmina ' * 7},7\n")
    assert "1 page for Wilhelmina" in run(f"add table late.csv --group-by table {OFFLINE}").stdout
    assert load_sheets("table")[-1].group == "table 7"


def test_add_replaces_no_file_that_someone_has_changed_or_put_there(run):
    run(f"pack --player Ann --rolls 9 {OFFLINE} -o table")
    tamper.annotate("table/print-all.pdf", (5, 5, 30, 30), "mine")
    Path("table/di.pdf").write_text("a character sheet")
    before = Path("table/print-all.pdf").read_bytes()
    assert "now called print-all-changed-1.pdf" in run(f"add table --player Di {OFFLINE}").stdout
    assert Path("table/print-all-changed-1.pdf").read_bytes() == before
    assert names("table/print-all.pdf") == ["Ann", "Di"]
    assert Path("table/Di-2.pdf").exists()
    assert verify_file("table")


def test_a_refused_add_spends_and_changes_nothing(service, run, refused):
    run(f"pack --player Ann --rolls 9 {OFFLINE} -o table")
    assert "(--player or --gm)" in refused("add table")
    assert "is not a pack" in refused("add table/Ann.pdf --player Bo")
    for name in "print-all.pdf", "manifest.json":
        Path("table", name).chmod(0o444)
        assert f"{name} is read-only" in refused("add table --player Bo")
    assert service.calls == []


def test_a_zip_keeps_its_folder_and_the_files_outside_it(run):
    Path("all").mkdir()
    run(f"pack --player Ann --rolls 5 {OFFLINE} -o all/table")
    Path("all/notes.txt").write_text("mine")
    run(f"add {shutil.make_archive('all', 'zip', 'all')} --player Di {OFFLINE}")
    assert {"notes.txt", "table/Ann.pdf", "table/Di.pdf"} <= {
        *zipfile.ZipFile("all.zip").namelist()
    }


def test_the_library_warns_of_a_fallback_when_it_adds(run):
    run(f"pack --player Ann --rolls 5 {OFFLINE} -o table")
    with pytest.warns(UserWarning, match="secrets"):
        add_to_pack("table", players="Di")


@pytest.mark.slow
@pytest.mark.parametrize("version", [2, 3])
def test_a_later_released_pack_can_grow_and_does_not_pass_on_its_top_ups(run, version):
    shutil.unpack_archive(Path(__file__).parents[2] / f"data/format-{version}/pack.zip", "table")
    old = load_sheets("table")
    assert verify_file("table", seed=f"format {version}")
    run("reprint table -o again")
    for pack in "table", "again":
        run(f"add {pack} --player Ann --player Di --seed", f"format {version}")
        assert dice_of(newest(pack)) == ["d20", "d20"]
        assert load_sheets(pack)[: len(old)] == old
        assert verify_file(pack, seed=f"format {version}")


def test_print_all_and_a_reprint_go_by_table_with_top_ups_beside_the_first_page(run):
    run(f"pack {roster('Name,Table / Ann,1 / Bo,1 / Cy,10')} --game mod7 {OFFLINE} -o fair")
    run(f"add fair --player Di {OFFLINE} --group", "Table 2")
    run(f"add fair --player Ann --dice d6 {OFFLINE}")
    run(f"add fair --player Ann {OFFLINE}")
    run("reprint fair -o again.pdf")
    files = "Ann", "Ann-2", "Ann-3", "Bo", "Di", "Cy"
    handed_out = [reader.ids(f"fair/{name}.pdf") for name in files]
    for stack in "fair/print-all.pdf", "again.pdf":
        pages = [[page["sheets"][0]["id"]] for page in reader.records(stack)]
        assert pages == handed_out


def test_a_namesakes_files_have_their_table_in_their_names(run):
    run(f"pack {roster('Name,Table / Sam,1 / Sam,2 / Ann,1')} --rolls 5 {OFFLINE} -o fair")
    run(f"add fair {OFFLINE} --player", "Sam, Table 1", "--player", "Ann, Table 2")
    assert {path.stem: people(path) for path in Path("fair").glob("[AS]*.pdf")} == {
        "Ann": ["Ann, Table 1"],
        "Ann-Table-2": ["Ann, Table 2"],
        "Sam-Table-1": ["Sam, Table 1"],
        "Sam-Table-1-2": ["Sam, Table 1"],
        "Sam-Table-2": ["Sam, Table 2"],
    }


def test_a_top_up_is_not_named_like_another_persons_file(run):
    run(f"pack --rolls 5 {OFFLINE} -o table --player Sam --player Bo --player", "Sam 2")
    run(f"add table --player Sam --player Bo {OFFLINE}")
    run(f"add table {OFFLINE} --player", "Sam 2", "--player", "Bo 2")
    owners = {path.name: names(path) for path in Path("table").glob("[SB]*.pdf")}
    assert owners == {
        **{f"{stem}.pdf": ["Sam"] for stem in ("Sam", "Sam-more")},
        **{f"{stem}.pdf": ["Sam 2"] for stem in ("Sam-2", "Sam-2-2")},
        **{f"{stem}.pdf": ["Bo"] for stem in ("Bo", "Bo-2")},
        "Bo-2-new.pdf": ["Bo 2"],
    }


def test_a_name_is_not_lost_for_want_of_its_font(run, refused):
    font = TTFont(Path(reportlab.__file__).parent / "fonts/Vera.ttf")
    for table in font["cmap"].tables[1:]:
        table.cmap[0xE123] = "section"
    font.save("own.ttf")
    run(f"pack --rolls 5 {OFFLINE} --font own.ttf -o table --player Bo --player", "A\ue123")
    for command in f"add table --player Di {OFFLINE}", "remove table Bo":
        assert "give that font again (--font)" in refused(command)
    assert run(f"add table --player Di {OFFLINE} --font own.ttf").stderr == ""
