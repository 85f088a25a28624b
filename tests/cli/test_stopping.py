"""Ctrl-C and SIGTERM. Each test has the program signal itself at a chosen point, so none races."""

import os
import subprocess
import sys

import pytest
from font_source_sans_pro import font_directory

from mod7sheets import load_sheets, verify_file

pytestmark = pytest.mark.skipif(os.name != "posix", reason="It needs signals.")

STOPPED = (130, "\nStopped. Nothing was left half written.\n")
PACK = "pack --player Ann --player Bo --rolls 5 --source secrets -o table"
DRAWING = "reportlab.pdfbase.pdfdoc:PDFObjectReference.format"
SCRIPT = """
import pkgutil, signal
from mod7sheets.__main__ import main

def stop():
    signal.raise_signal(signal.SIGINT)

def terminate():
    signal.raise_signal(signal.SIGTERM)

def stop_as_another_error():
    try:
        stop()
    except BaseException:
        raise KeyError("forward reference")

def hang_up():
    signal.raise_signal(signal.SIGHUP)

def kill():
    signal.raise_signal(signal.SIGKILL)

def before(target, act, calls=1):
    home, _, name = target.rpartition(".")
    home = pkgutil.resolve_name(home)
    real = getattr(home, name)

    def patched(*args, **options):
        nonlocal calls
        calls -= 1
        if calls == 0:
            act()
        return real(*args, **options)

    setattr(home, name, patched)

signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # The tests may run under nohup.
"""


def run_with(setup, words, *more):
    command = [sys.executable, "-c", f"{SCRIPT}{setup}\nmain()", *words.split(), *more]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("act", ["stop", "terminate", "hang_up", "stop_as_another_error"])
def test_a_run_stopped_while_drawing_leaves_nothing(tmp_path, act):
    assert run_with(f"before({DRAWING!r}, {act})", PACK) == STOPPED
    assert list(tmp_path.iterdir()) == []


def test_a_stop_while_the_program_loads_shows_no_traceback():
    setup = (
        "import sys; sys.addaudithook(lambda e, a: e == 'import' and a[0] == 'click' and stop())"
    )
    assert run_with(setup, "odds") == STOPPED


def test_a_stop_while_a_font_is_read_does_not_blame_the_font():
    setup = "before('reportlab.pdfbase.ttfonts:TTFontParser.read_tag', stop)"
    assert run_with(setup, PACK, "--font", f"{font_directory}/SourceSansPro-Regular.ttf") == STOPPED


def test_a_background_job_goes_on_ignoring_ctrl_c():
    setup = f"signal.signal(signal.SIGINT, signal.SIG_IGN); before({DRAWING!r}, stop)"
    assert run_with(setup, PACK) == (0, "")
    assert verify_file("table")


@pytest.mark.slow
def test_ctrl_c_is_the_ordinary_end_of_serve():
    assert run_with("before('waitress.wasyncore.loop', stop)", "serve --port 0") == (0, "")


@pytest.mark.slow
@pytest.mark.parametrize("act", ["kill", "hang_up"])
@pytest.mark.parametrize(
    ("step", "calls", "holder"),
    [
        ("os.fsync", 2, "Ann"),
        ("os.rename", 1, "Ann"),
        ("os.replace", 1, "Di"),
        ("os.replace", 3, "Di"),
    ],
)
def test_after_any_kill_the_old_pack_or_the_new_one_is_whole(run, act, step, calls, holder):
    run(PACK)
    again = "pack --player Di --rolls 5 --source secrets -o table --force"
    assert run_with(f"before({step!r}, {act}, {calls})", again)[0] == (-9 if act == "kill" else 130)
    assert verify_file("table")
    assert load_sheets("table")[0].holder == holder
    run(again)
    assert sorted(os.listdir("table")) == ["Di.pdf", "manifest.json", "print-all.pdf"]  # noqa: PTH208


@pytest.mark.slow
@pytest.mark.parametrize("command", [PACK, "sheet --rolls 5 --source secrets -o table.pdf"])
def test_the_next_run_clears_what_a_killed_one_left(run, tmp_path, command):
    assert run_with("before('os.rename', kill); before('os.link', kill)", command)[0] == -9
    run(command)
    assert [path.stem for path in tmp_path.iterdir()] == ["table"]
