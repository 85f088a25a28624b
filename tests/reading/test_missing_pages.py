import shutil
from pathlib import Path

import pytest

from mod7sheets import verify_file

import tamper
from packing import OFFLINE, roster


@pytest.mark.parametrize("page", [0, 1])
@pytest.mark.parametrize("is_released", [False, True])
def test_one_sams_page_is_whole_without_the_others(run, page, is_released):
    if is_released:
        shutil.unpack_archive(Path(__file__).parents[1] / "data/format-3/pack.zip", "fair")
    else:
        run(f"pack {roster('Name,Table / Sam,1 / Sam,2')} --rolls 30 {OFFLINE} -o fair")
    shutil.copy("fair/print-all.pdf", "sam.pdf")
    tamper.drop_page("sam.pdf", page)
    verdict = verify_file("sam.pdf", manifest="fair")
    assert verdict.differences == ()
    assert verdict.notes == ()


def test_one_sams_page_does_not_hide_that_the_others_is_missing(run):
    rows = roster("Name,Table / Sam,1 / Ann,1 / Sam,2")
    run(f"pack {rows} --count 2 --rolls 30 {OFFLINE} -o fair")
    shutil.copy("fair/print-all.pdf", "cut.pdf")
    tamper.drop_page("cut.pdf", 1)
    (difference,) = verify_file("cut.pdf", manifest="fair").differences
    assert "1 of Sam (Table 1)'s 2 pages" in difference.problem
