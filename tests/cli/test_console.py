import errno
import os
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

import mod7sheets
from mod7sheets import load_sheets
from mod7sheets.cli import console

PROGRAM = [sys.executable, "-m", "mod7sheets"]


@pytest.mark.slow
def test_it_runs_piped_in_an_ascii_locale_in_a_folder_with_accents():
    folder = Path("Mes dés à jouer")
    folder.mkdir()
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    (folder / "names.txt").write_text("Щука\n", "utf-8")
    for words in "pack names.txt --gm Zoë --seed é -o p", "verify p --seed é", "sheet --game 李":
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
    os.set_blocking(screen, False)  # With no bar there is nothing to read, and that must fail.
    assert b"Rolling" in os.read(screen, 1000)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="It needs a shell.")
@pytest.mark.parametrize("stderr", ["2>&-", "2</dev/null"])
def test_a_warning_that_cannot_be_shown_does_not_stop_the_run(stderr):
    command = f"{shlex.join(PROGRAM)} sheet --rolls 5 -o out.pdf {stderr}"
    assert subprocess.run(command, shell=True, stdout=subprocess.DEVNULL).returncode == 0
    assert load_sheets("out.pdf")[0].source == "secrets"


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "code"), [("s", 0), ("other", 1)])
def test_a_closed_pipe_does_not_change_what_verify_exits_with(run, seed, code):
    run("sheet --seed s --rolls 5 -o out.pdf")
    reading, writing = os.pipe()
    os.close(reading)
    done = subprocess.run(
        [*PROGRAM, "verify", "out.pdf", "--seed", seed], stdout=writing, stderr=subprocess.PIPE
    )
    assert done.returncode == code
    assert done.stderr == b""


def test_a_closed_pipe_is_no_error_as_windows_reports_it(monkeypatch):
    def closed(*_):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(click, "echo", closed)
    with Path("out").open("w") as stream:
        monkeypatch.setattr(sys, "stdout", stream)
        console.say("lost")
        stream.write("and so is this")
    assert Path("out").read_text() == ""


def test_redirected_output_is_utf_8_whatever_the_code_page():
    legacy = os.environ | {"PYTHONIOENCODING": "cp1252"}
    said = subprocess.check_output([*PROGRAM, "odds", "d{A♠,王}"], env=legacy).decode()
    assert "A♠" in said
    assert "王" in said


def test_a_files_text_never_reaches_the_terminal_as_control_codes(refused):
    Path("r.csv").write_text("who\x1b[2J,where\nAnn\x1b[31m,x\n")
    for arguments in [], ["--name-column", "1"], ["--name-column", "no\x1b"]:
        said = refused("pack r.csv --template", "\x1b[2J.toml", *arguments)
        assert "\x1b" not in said
        assert "\\x1b" in said
