import errno
import os
from pathlib import Path

import pytest

from mod7sheets import load_sheets, verify_file
from mod7sheets.saving import atomic

from packing import OFFLINE

TABLE = "pack --player Ann --player Bo --gm Cy --source secrets --rolls 60"
FILES = ["Ann.pdf", "Bo.pdf", "Cy.pdf", "manifest.json", "print-all.pdf"]


def names(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def fail_on_call(monkeypatch, home, name, number, code):
    real, calls = getattr(home, name), iter(range(1, 99))

    def flaky(*arguments):
        if next(calls) == number:
            raise OSError(code, os.strerror(code))
        return real(*arguments)

    monkeypatch.setattr(home, name, flaky)


@pytest.mark.parametrize("number", [1, 3, 5])
def test_a_full_disk_halfway_leaves_the_old_pack_whole(run, refused, monkeypatch, number):
    run(f"{TABLE} -o table")
    fail_on_call(monkeypatch, os, "fsync", number, errno.ENOSPC)
    assert "no space left" in refused(f"{TABLE} -o table --force")


@pytest.fixture(autouse=True)
def little_patience(monkeypatch):
    monkeypatch.setattr(atomic, "_PATIENCE_SECONDS", 0.3)


def test_a_file_that_a_viewer_holds_is_replaced_by_the_next_command(run, monkeypatch):
    run(f"{TABLE} -o table")
    old = load_sheets("table")
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", failing(errno.EACCES))
        assert "is saved, but" in run(f"{TABLE} -o table --force").stderr
    assert verify_file("table")
    assert load_sheets("table") != old
    assert names("table") == FILES


@pytest.mark.parametrize("step", ["rename", "replace"])
@pytest.mark.parametrize("output", ["table", "table.zip"])
def test_a_rename_that_a_virus_scanner_holds_up_is_tried_again(run, monkeypatch, output, step):
    monkeypatch.setattr(atomic, "_PATIENCE_SECONDS", 60)
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    fail_on_call(monkeypatch, Path, step, 1, errno.EACCES)
    for _ in "new", "replaced":
        assert run(f"{TABLE} -o {output} --force").stderr == ""
    assert verify_file(output)


def test_what_a_killed_run_left_for_another_name_goes_once_it_is_old(run):
    old, recent = Path(".mod7sheets-1-2.tmp"), Path(".mod7sheets-3-4.tmp")
    old.mkdir()
    recent.touch()
    os.utime(old, (1e9, 1e9))
    run("sheet --seed s --rolls 5 -o out.pdf")
    assert names(".") == [recent.name, "out.pdf"]


def test_a_viewer_that_holds_print_all_does_not_make_add_fail(run, refused, monkeypatch):
    run(f"pack --player Ann --rolls 5 {OFFLINE} -o table")
    replace = Path.replace

    def held(self, target):
        if Path(target).name == "print-all.pdf":
            raise PermissionError(13, "Permission denied")
        return replace(self, target)

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", held)
        assert (
            "print-all.pdf is still the old one" in run(f"add table --player Di {OFFLINE}").stderr
        )
        assert "close it" in refused(f"add table --player Di {OFFLINE}")
    assert verify_file("table")
    assert len(load_sheets("table/print-all.pdf")) == 2


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def test_force_replaces_a_file(run):
    Path("out.pdf").write_text("old")
    run("sheet --seed s --rolls 5 -o out.pdf --force")
    assert len(load_sheets("out.pdf")) == 2
    assert [path.name for path in Path().iterdir()] == ["out.pdf"]


def test_a_full_disk_leaves_the_old_file(refused, monkeypatch):
    Path("out.pdf").write_text("old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    message = refused("sheet --seed s -o out.pdf --force")
    assert "free some space" in message
    assert "viewer" not in message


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


@pytest.mark.parametrize("is_macos", [True, False])
def test_the_twin_that_macos_gives_each_file_is_not_taken_for_a_held_one(monkeypatch, is_macos):
    pending = Path("table", atomic.PENDING)
    pending.mkdir(parents=True)
    for name in "Ann.pdf", "._Ann.pdf":
        (pending / name).write_bytes(b"new")
    replace = Path.replace

    def with_its_twin(file, target):
        replace(file, target)
        if is_macos:
            replace(file.with_name(f"._{file.name}"), target.with_name(f"._{file.name}"))

    monkeypatch.setattr(Path, "replace", with_its_twin)
    atomic.finish_pending(Path("table"))
    assert Path("table/Ann.pdf").read_bytes() == b"new"
    assert not pending.exists()
