import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import mod7sheets
from mod7sheets import load_sheets
from mod7sheets.cli.program import program

import reader

PROGRAM = [sys.executable, "-m", "mod7sheets"]


def test_sheet_makes_a_major_and_a_minor_sheet_named_after_the_id(service, run, tmp_path):
    result = run("sheet")
    (path,) = tmp_path.iterdir()
    assert [page.text.split("\n")[0] for page in reader.pages(path)] == [
        "Major rolls 3D6 MOD7 Name",
        "Minor rolls 2D6 MOD7 Name",
    ]
    assert reader.ids(path)[0] in path.name
    assert str(path) in result.stdout and service.host in result.stdout


def test_count_gives_that_many_different_sheets_of_each_dice(run):
    run("sheet major d6 major --count 2 --rolls 30 --seed s -o out.pdf")
    sheets = load_sheets("out.pdf")
    assert [(sheet.dice.name, sheet.number) for sheet in sheets] == [
        *(("major", 1), ("major", 2), ("d6", 1), ("d6", 2), ("major", 3), ("major", 4))
    ]
    assert reader.ids("out.pdf") == [sheet.id for sheet in sheets]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--count", "0"], "from 1 to 20,000"),
        (["--count", "-3"], "from 1 to 20,000"),
        (["--count", "9" * 30], "from 1 to 20,000"),
        (["--count", "10001"], "at most 20,000 pages"),
        (["--rolls", "0"], "number of rolls"),
        (["--rolls", "9" * 12], "number of rolls"),
        (["--rolls", "11000000"], "22,000 pages"),
        (["--rolls", "30000000", "-o", "x.txt"], "35,000,000 numbers"),
        (["3d"], "try major"),
        (["-o", "nowhere/out.pdf"], "no folder nowhere"),
        (["-o", "taken.pdf"], "--force"),
        (["-o", "folder.pdf", "--force"], "is a folder"),
        (["-o", "out.docx"], ".pdf or .txt"),
        (["-o", "x" * 300 + ".pdf"], "too long"),
        (["--seed", "s", "--source", "secrets"], "leave out"),
        (["--seed", "s", "--source-file", "taken.pdf"], "only one"),
        (["--source", "seed"], "--seed"),
        (["--source", "file"], "--source-file"),
        (["--seed", ""], "seed is empty"),
        (["--source-file", "nothing"], "Cannot open the source file"),
        (["--timeout", "0"], "time-out"),
        (["--timeout", "nan"], "time-out"),
        (["--name", "A\nnn"], "U+000A"),
        (["--name", "A\u202enn"], "U+202E"),
        (["--name", "x" * 81], "80 characters"),
        (["--name", "李"], "'李' (U+674E), which the font lacks"),
        (["--name", "שרה"], "right-to-left"),
        (["--font", "taken.pdf"], "not a TrueType font"),
        (["--font", "nothing.ttf"], "Cannot read nothing.ttf"),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_bad_input_gets_one_sentence_and_spends_no_quota(service, refused, arguments, words):
    Path("taken.pdf").write_text("precious")
    Path("folder.pdf").mkdir()
    assert words in refused("sheet", *arguments)
    assert service.calls == []


@pytest.mark.parametrize("name", ["MOD7SHEETS_PAPER", "SOURCE_DATE_EPOCH", "MOD7SHEETS_CONTACT"])
def test_a_bad_setting_is_named(service, refused, monkeypatch, name):
    monkeypatch.setenv(name, "né")
    assert name in refused("sheet")
    assert service.calls == []


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


@pytest.mark.parametrize("command", ["sheet", "sheet -o out.pdf", "pack", "pack -o out.zip"])
def test_a_read_only_folder_is_found_before_quota_is_spent(service, refused, monkeypatch, command):
    monkeypatch.setattr(Path, "touch", failing(errno.EACCES))  # Permissions do not stop root.
    assert "Cannot write in the folder" in refused(command)
    assert service.calls == []


def test_force_replaces_a_file(run):
    Path("out.pdf").write_text("old")
    run("sheet --seed s --rolls 5 -o out.pdf --force")
    assert len(load_sheets("out.pdf")) == 2 and os.listdir() == ["out.pdf"]  # noqa: PTH208


def test_a_full_disk_leaves_the_old_file(refused, monkeypatch):
    Path("out.pdf").write_text("old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    assert "no space left" in refused("sheet --seed s -o out.pdf --force")


def test_a_file_that_a_viewer_holds_gets_advice(refused, monkeypatch):
    Path("out.pdf").write_text("old")
    monkeypatch.setattr(Path, "replace", failing(errno.EACCES))
    assert "open in a viewer" in refused("sheet --seed s -o out.pdf --force")


def test_a_file_that_appears_during_the_run_is_not_replaced(service, run):
    service.fault = lambda call: not Path("out.pdf").write_text("new here")
    run("sheet -o out.pdf", code=2)
    assert Path("out.pdf").read_text() == "new here"


def test_a_file_system_without_links_works(run, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    run("sheet --seed s --rolls 5 -o out.pdf")
    assert len(load_sheets("out.pdf")) == 2


@pytest.mark.parametrize("command", ["", *program.commands])
def test_help_gives_examples(run, command):
    assert f"  mod7sheets {command}" in run(f"{command} --help").stdout.partition("Example")[2]


def test_version(run):
    assert run("--version").stdout == f"mod7sheets {mod7sheets.__version__}\n"


def test_odds_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", "-m", "mod7sheets", "odds"]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "click" in imports
    assert [n for n in ("reportlab", "requests", "pypdfium2", "flask") if n in imports] == []


def test_it_runs_piped_in_an_ascii_locale_in_a_folder_with_accents():
    folder = Path("Mes dés à jouer")
    folder.mkdir()
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (folder / "names.txt").write_text("Щука\n", "utf-8")
    for words in "pack names.txt --gm Zoë --seed é -o p", "verify p --seed é", "sheet --name 李":
        done = subprocess.run(
            PROGRAM + words.split(), cwd=folder, env=os.environ | ascii_only, capture_output=True
        )
        assert done.returncode == (2 if "李" in words else 0), done.stderr
        assert b"Traceback" not in done.stderr
    assert [sheet.holder for sheet in load_sheets(folder / "p")] == ["Щука", "Zoë"]
    assert mod7sheets.verify_file(folder / "p", seed="é")


@pytest.mark.skipif(os.name != "posix", reason="It needs a pseudo-terminal.")
def test_long_work_has_a_progress_bar_on_a_terminal_only(run):
    words = "pack --count 60 --rolls 5 --source secrets"
    assert run(words).stderr == ""
    screen, terminal = os.openpty()
    subprocess.run(PROGRAM + words.replace("60", "50").split(), stderr=terminal, check=False)
    assert b"Rolling" in os.read(screen, 1000)


@pytest.mark.skipif(sys.platform != "linux", reason="It needs a cap on memory.")
@pytest.mark.parametrize(
    "words",
    [
        "sheet --count 20000 --rolls 35000000",
        "sheet 999999d999999",
        "pack --count 20000 --player A --player B",
        "pack /dev/zero",
        "verify huge.pdf",
    ],
)
def test_work_past_the_limits_is_refused_within_a_cap_on_memory(words):
    import resource

    with Path("huge.pdf").open("wb") as file:
        file.truncate(2**32)
    done = subprocess.run(
        PROGRAM + words.split(),
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20)),
    )
    assert done.returncode == 2
    assert "limit" in done.stderr or "at most" in done.stderr
