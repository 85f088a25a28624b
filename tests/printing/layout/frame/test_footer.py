"""One ID and one tally on each page."""

import re
from collections import Counter

import pytest

from mod7sheets import load_sheets

import reader
from packing import OFFLINE, roster


def test_a_page_has_one_id_which_reprints_all_its_sheets(run):
    run(f"pack --game dnd --player Ann --player Bo --count 2 {OFFLINE} -o table")
    page = reader.pages("table/Bo.pdf")[1]
    (printed,) = re.findall(reader.ID, page.text)
    run("reprint table -o lost.pdf --only", f"Sheet {printed}")
    assert reader.text("lost.pdf") == page.text
    assert len(load_sheets("lost.pdf")) == 7


@pytest.mark.parametrize(("game", "first"), [("dnd", "d20"), ("mod7", "Major rolls")])
def test_the_one_tally_is_that_of_the_first_kind_of_roll(run, game, first):
    run(f"sheet --game {game} --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    counts = Counter(page.bands[0][1])
    times = map(int, page.footer("Times on this page"))
    assert dict(zip(map(int, page.footer(first)), times, strict=True)) == counts
    assert page.text.count("Times") == 1


def test_a_persons_pages_count_on_and_a_namesake_starts_at_one(run):
    run(f"pack {roster('Name,Table / Sam,1')} --game dnd {OFFLINE} -o fair")
    run(f"add fair --player Sam --dice d20 {OFFLINE}")
    run(f"add fair --player Sam --dice d7 {OFFLINE}")
    run(f"add fair {OFFLINE} --player", "Sam, Table 2")
    pages = reader.pages("fair/print-all.pdf")
    numbers = [re.search(r"Table (\d) Sheet (\d)", page.text).groups() for page in pages]
    assert numbers == [("1", "1"), ("1", "2"), ("1", "3"), ("2", "1")]
    d20s = [sheet for sheet in load_sheets("fair") if str(sheet.dice) == "d20"]
    assert sorted(sheet.number for sheet in d20s) == [1, 2, 3]
