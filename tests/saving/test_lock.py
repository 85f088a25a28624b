import json
import os
import random
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from mod7sheets import load_sheets, verify_file
from mod7sheets.saving import lock

from packing import OFFLINE, names

# Runs a command, and dies with no clean-up at its nth change to the disk.
DYING = """
import os, sys
from mod7sheets.cli.program import program
left = int(sys.argv[1])
def count(event, arguments):
    global left
    if event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir", "os.chmod"):
        left -= 1
        if left == 0:
            os._exit(9)
sys.addaudithook(count)
program(sys.argv[2:])
"""


@pytest.mark.slow
@pytest.mark.parametrize("pack", ["table", "table.zip"])
def test_jobs_that_run_at_once_or_are_killed_lose_and_double_nothing(run, pack):
    choose = random.Random(pack)
    run(f"pack --player P0 --player P1 --rolls 20 {OFFLINE} -o {pack}")
    added, removed, codes = {"P0", "P1"}, set(), []
    for step in range(6):
        before = {sheet.id for sheet in load_sheets(pack)}
        name, leaver = f"N{step}", choose.choice(sorted(added - removed - {"P0"}) or ["nobody"])
        other = choose.choice(
            [
                f"add {pack} --player M{step} {OFFLINE}",
                f"add {pack} --player M{step} {OFFLINE}",
                f"remove {pack} {leaver}",
                f"reprint {pack} --paper letter --force -o {pack}",
                f"regenerate {pack} {OFFLINE} -o next-{step}",
            ]
        )
        jobs = [f"add {pack} --player {name} {OFFLINE}".split(), other.split()]
        lives = [choose.choice([0, choose.randint(1, 10)]) for _ in jobs]
        running = [
            subprocess.Popen([sys.executable, "-c", DYING, str(life), *job], stdout=subprocess.PIPE)
            for life, job in zip(lives, jobs, strict=True)
        ]
        for process, job in zip(running, jobs, strict=True):
            process.communicate()
            codes.append(process.returncode)
            if process.returncode == 0 and job[0] in ("add", "remove"):
                (added if job[0] == "add" else removed).add(job[3 if job[0] == "add" else 2])

        assert verify_file(pack).differences == ()
        sheets = load_sheets(pack)
        present = [sheet.holder for sheet in load_sheets(pack, with_left=False)]
        removed |= {leaver} - set(present)  # A killed run may have got as far as its commit.
        assert sorted(set(present)) == sorted(present)
        assert not removed & set(present)
        assert added - removed <= set(present)
        if pack == "table":
            manifest = json.loads(Path("table/manifest.json").read_bytes())
            assert before <= {sheet["id"] for sheet in manifest["sheets"]}
            assert names("table/print-all.pdf") == present
            assert len(sheets) >= len(present)
    assert {0, 9} <= set(codes)


@pytest.mark.slow
@pytest.mark.parametrize("pack", ["table", "table.zip"])
def test_many_adds_at_once_all_arrive_whatever_their_temporary_folders(run, pack):
    run(f"pack --player Ann --rolls 20 {OFFLINE} -o {pack}")
    command = [sys.executable, "-m", "mod7sheets", "add", pack, *OFFLINE.split(), "--player"]
    running = []
    for name in "BCDE":
        Path(name).mkdir()
        own = dict.fromkeys(["TMPDIR", "TEMP"], str(Path(name).absolute()))
        running.append(subprocess.Popen([*command, name], env=os.environ | own))
    assert [process.wait() for process in running] == [0] * 4
    assert sorted(names(pack)) == ["Ann", *"BCDE"]
    assert verify_file(pack)
    assert not list(Path().rglob("*lock*"))


@pytest.mark.parametrize(("denials", "is_locked"), [(3, True), (1000, False)])
def test_a_denied_lock_is_tried_again_before_the_folder_counts_as_read_only(
    monkeypatch, denials, is_locked
):
    errors, held = [PermissionError()] * denials, []

    @contextmanager
    def locked(folder):
        if errors:
            raise errors.pop()
        held.append(folder)
        yield

    monkeypatch.setattr(lock, "_locked", locked)
    monkeypatch.setattr(lock, "_PAUSE_SECONDS", 0)
    with lock.pack_lock(Path("table")):
        assert bool(held) == is_locked
