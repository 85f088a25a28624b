import random
from pathlib import Path

import pytest

from mod7sheets import load_sheets

SOURCES = [("--source-file a", "--source-file b"), ("--seed a", "--seed b")]


@pytest.fixture(autouse=True)
def files(sandbox):
    for name in "abc":
        Path(name).write_bytes(random.Random(name).randbytes(20_000))


def test_add_refuses_a_file_that_was_used(run, refused):
    run("pack --game mod7 --player Ann --source-file a -o table")
    assert "would give the same rolls" in refused("add table --player Di --source-file a")
    run("add table --player Di --source-file b")
    assert "would give the same rolls" in refused("add table --player Ed --dice d4 --source-file b")


@pytest.mark.parametrize(("used", "new"), SOURCES)
@pytest.mark.parametrize("more", ["", "--template strips", "--count 2"])
def test_regenerate_refuses_what_made_the_pack_also_when_its_first_person_has_left(
    run, refused, used, new, more
):
    run(f"pack --game mod7 --player Ann --player Bo {used} -o table")
    run("remove table Ann")
    assert "would give the same rolls" in refused(f"regenerate table {used} {more}")
    run(f"regenerate table {new} {more} -o next")
    old = {sheet.rolls[:30] for sheet in load_sheets("table")}
    assert not old & {sheet.rolls[:30] for sheet in load_sheets("next")}


@pytest.mark.parametrize(("first", "later"), SOURCES)
def test_regenerate_refuses_what_made_only_a_later_sheet(run, refused, first, later):
    run(f"pack --player Ann --rolls 30 {first} -o table")
    run(f"add table --player Di {later}")
    run("remove table Di")
    assert "would give the same rolls" in refused(f"regenerate table {later}")


@pytest.mark.parametrize("used", ["--source-file a", "--seed a"])
def test_even_very_short_sheets_are_not_dealt_again(run, refused, used):
    run(f"pack --player Ann --player Bo --dice d6 --rolls 3 {used} -o table")
    assert "would give the same rolls" in refused(f"regenerate table {used}")


def test_sheets_from_the_middle_of_a_file_are_not_dealt_again(run, refused):
    run("pack --player Ann --player Bo --rolls 30 --source-file a -o table")
    assert "same rolls" in refused("regenerate table/Bo.pdf --count 2 --source-file a")
