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
    numbers = [re.search(r"Table (\d)(?: Sheet (\d))?", page.text).groups() for page in pages]
    assert numbers == [("1", None), ("1", "2"), ("1", "3"), ("2", None)]
    d20s = [sheet for sheet in load_sheets("fair") if str(sheet.dice) == "d20"]
    assert sorted(sheet.number for sheet in d20s) == [1, 2, 3]


@pytest.mark.parametrize("dice", ["major", "d20", "3d6", "--game dnd"])
def test_the_bars_stand_on_one_line_in_proportion_to_the_counts(run, dice):
    run(f"sheet {dice} --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    counts = list(map(int, page.footer("Times on this page")))
    bars = page.paths("bar")
    heights = [bar.bottom - bar.top for bar in bars]
    scale = max(heights) / max(counts)
    assert heights == pytest.approx([scale * count for count in counts], abs=0.11)
    assert len({round(bar.bottom, 1) for bar in bars}) == 1


def test_the_charts_line_is_at_the_expected_count(run):
    run("sheet d20 --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    bar, count = page.paths("bar")[0], int(page.footer("Times on this page")[0])
    line = min(
        (one for one in page.paths("drawing") if one.top > page.footer_top), key=lambda one: one.top
    )
    assert page.footer("Expected") == ["50"]
    assert count * (bar.bottom - line.top) / (bar.bottom - bar.top) == pytest.approx(50, abs=0.5)


def test_in_large_print_the_source_and_the_id_begin_one_below_the_other(run):
    run("sheet major --template large-print --seed s -o out.pdf")
    source, stamp = reader.pages("out.pdf")[0].lines[-2:]
    assert source[0].left == stamp[0].left


def test_of_a_games_cards_only_those_of_its_first_die_have_a_tally(run):
    run("sheet --game dnd --template pocket --seed s -o out.pdf")
    tallied = [card.text.split()[0] for card in reader.panels("out.pdf") if card.footer("On this")]
    assert set(tallied) == {"d20"}


def test_a_booklet_has_its_contents_source_and_tally_once_on_the_cover(run):
    run("sheet --game dnd --template booklet --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    counts = re.search(r"times ([\d ]+) Source", page.prose)[1].split()
    assert sum(map(int, counts)) == load_sheets("out.pdf")[0].length
    assert "d20 d4 d6 d8 d10 d12 d100 p. 1–3" in page.prose
    assert [word.text for word in page.words].count("Source:") == 1


def test_a_booklets_id_reprints_all_of_it(run):
    run("pack --game dnd --template booklet --player Ann --player Bo --seed s -o table")
    (printed,) = re.findall(reader.ID, reader.pages("table/Bo.pdf")[0].prose)
    run("reprint table -o lost.pdf --only", printed)
    assert len(load_sheets("lost.pdf")) == 7
