import json
import os
import shutil
from pathlib import Path

import pytest

from mod7sheets import verify_file

import tamper
from packing import OFFLINE


def test_a_folder_with_only_a_file_managers_clutter_is_empty(run):
    Path("table").mkdir()
    Path("table/.DS_Store").write_bytes(b"\0")
    run(f"pack --player Ann --rolls 5 {OFFLINE} -o table")
    assert verify_file("table")


TABLE = "pack --player Ann --player Bo --gm Cy --source secrets --rolls 60"


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_force_replaces_a_pack_and_keeps_every_other_file(run, refused):
    run(f"{TABLE} -o table")
    assert "--force" in refused(f"{TABLE} -o table")
    Path("table/notes.txt").write_text("mine")
    Path("table/Bo.pdf").write_text("a character sheet, saved over Bo's")
    manifest = json.loads(Path("table/manifest.json").read_bytes())
    Path("table/map.pdf").write_text("mine, though the manifest claims it")
    manifest["files"]["map.pdf"] = [0]
    Path("table/manifest.json").write_text(json.dumps(manifest))
    assert "Bo.pdf is not part of an earlier pack" in refused(f"{TABLE} -o table --force")
    run("pack --player Di --seed s -o table --force")
    assert names("table") == [
        *("Bo.pdf", "Di.pdf", "manifest.json", "map.pdf", "notes.txt", "print-all.pdf")
    ]
    assert verify_file("table")


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-o", "other", "--force"], "manifest.json is not part of an earlier pack"),
        (["-o", "other/manifest.json", "--force"], "is a file"),
        (["-o", "out.pdf"], "a folder or a .zip"),
        (["-o", "no/such"], "no folder"),
        (["--player", " "], "empty"),
        (["--player", "Mary", "Jane"], "put quotes"),
        (["--name-column", "1"], "there is no roster"),
        (["nothing.csv"], "Cannot read nothing.csv"),
    ],
)
def test_a_pack_is_checked_before_quota_is_spent(service, refused, arguments, words):
    Path("other").mkdir()
    Path("other/manifest.json").write_text('{"of": "another program"}')
    assert words in refused("pack", *arguments)
    assert service.calls == []


@pytest.mark.parametrize("pack", ["table", "table.zip"])
def test_pack_into_a_pack_offers_add_and_says_whose_sheets_would_go(run, refused, pack):
    run(f"{TABLE} -o {pack}")
    said = refused(f"pack --player Di -o {pack}")
    assert said.index("mod7sheets add") < said.index("--force")
    assert "of Ann, Bo, Cy" in said


@pytest.fixture(params=[1, 2], ids=["format 1", "format 2"])
def table(request, run):
    """A pack for Ann, Bo and Cy in the folder `table`."""
    if request.param == 2:
        return run(f"{TABLE} -o table")
    return shutil.copytree(Path(__file__).parents[1] / "data/format-1/pack", "table")


@pytest.mark.parametrize("change", ["crossed out", "another sheet"])
def test_force_never_takes_a_file_that_was_changed(run, refused, table, change):
    if change == "crossed out":
        tamper.annotate("table/Bo.pdf", (100, 600, 120, 620), "X")
    else:
        run("sheet --seed s --name Bo -o bo.pdf")
        Path("bo.pdf").replace("table/Bo.pdf")
    kept = Path("table/Bo.pdf").read_bytes()
    assert "has been changed since" in refused(f"{TABLE} -o table --force")
    run("pack --player Di --seed s -o table --force")
    assert names("table") == ["Bo.pdf", "Di.pdf", "manifest.json", "print-all.pdf"]
    assert Path("table/Bo.pdf").read_bytes() == kept


@pytest.mark.skipif(os.name != "posix", reason="It needs permissions.")
def test_force_leaves_read_only_files_and_keeps_private_ones_private(run, refused, table):
    Path("table/manifest.json").chmod(0o600)
    Path("table/Ann.pdf").chmod(0o444)
    assert "Ann.pdf is read-only" in refused(f"{TABLE} -o table --force")
    Path("table/Ann.pdf").chmod(0o644)
    for command in f"{TABLE} -o table --force", "add table --player Di --source secrets":
        run(command)
        assert Path("table/manifest.json").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    "command", ["regenerate --source secrets", "reprint --only Ann", "reprint"]
)
def test_nothing_overwrites_a_part_of_its_own_source(refused, table, command):
    assert "would lose" in refused(command, "table", "-o", "table/print-all.pdf", "--force")


@pytest.mark.parametrize("flag", ["--random-table", "--source-file"])
def test_even_force_replaces_no_input(refused, flag):
    Path("t.txt").write_text("rain\nsun")
    assert "is read by this run" in refused(f"sheet {flag} t.txt -o t.txt --force")


@pytest.mark.parametrize("command", ["regenerate table/Ann.pdf", "sheet"])
def test_even_force_replaces_no_single_file_of_a_pack(run, refused, command):
    run(f"pack --player Ann --player Bo --rolls 5 {OFFLINE} -o table")
    assert "part of a pack" in refused(f"{command} {OFFLINE} -o table/Bo.pdf --force")
