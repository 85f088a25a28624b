"""Ctrl-C and SIGTERM. Each test has the program signal itself at a chosen point, so none races."""

import os
import subprocess
import sys
from pathlib import Path

import pytest
from font_source_sans_pro import font_files_ttf

from mod7sheets import verify_file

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

def stop_dropped():
    try:
        stop()
    except BaseException:
        pass

def stop_in_a_finaliser():
    type("Garbage", (), {"__del__": lambda self: stop()})()

def before(target, act, once=True):
    home, _, name = target.rpartition(".")
    home = pkgutil.resolve_name(home)
    real = getattr(home, name)

    def patched(*args, **options):
        if once:
            setattr(home, name, real)
        act()
        return real(*args, **options)

    setattr(home, name, patched)

signal.signal(signal.SIGINT, signal.default_int_handler)
"""


def run_with(setup, words, *more):
    command = [sys.executable, "-c", f"{SCRIPT}{setup}\nmain()", *words.split(), *more]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    return done.returncode, done.stderr


@pytest.mark.parametrize("act", ["stop", "terminate", "stop_as_another_error"])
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
    assert run_with(setup, PACK, "--font", font_files_ttf["SourceSansPro"]) == STOPPED


@pytest.mark.parametrize("step", ["os.close", "os.unlink"])
def test_a_stop_while_the_folder_is_tried_leaves_nothing(tmp_path, step):
    assert run_with(f"before({step!r}, stop)", PACK) == STOPPED
    assert list(tmp_path.iterdir()) == []


def test_a_stop_between_opening_a_file_and_its_with_block_leaves_nothing(tmp_path):
    setup = """
from mod7sheets.saving import atomic
def half_entered(*args, real=atomic.new_file):
    (manager := real(*args)).__enter__()
    stop()
atomic.new_file = half_entered
"""
    assert run_with(setup, "sheet --rolls 5 --source secrets") == STOPPED
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("act", ["stop", "stop_as_another_error"])
def test_more_stops_do_not_cut_the_clearing_up_short(tmp_path, act):
    setup = f"before({DRAWING!r}, {act}); before('shutil.rmtree', stop, once=False)"
    assert run_with(setup, PACK) == STOPPED
    assert list(tmp_path.iterdir()) == []


def test_a_stop_while_the_replaced_pack_is_deleted_leaves_the_new_one_alone(run):
    run(PACK)
    names = sorted(Path("table").iterdir())
    assert run_with("before('shutil.rmtree', stop)", PACK, "--force") == STOPPED
    assert sorted(Path("table").iterdir()) == names
    assert verify_file("table")


def test_a_background_job_goes_on_ignoring_ctrl_c():
    setup = f"signal.signal(signal.SIGINT, signal.SIG_IGN); before({DRAWING!r}, stop)"
    assert run_with(setup, PACK) == (0, "")
    assert verify_file("table")


def test_ctrl_c_is_the_ordinary_end_of_serve():
    assert run_with("before('waitress.wasyncore.loop', stop)", "serve --port 0") == (0, "")
