"""Frames, lines and the dice's shapes, read back from real PDFs."""

import pytest

from mod7sheets import parse_dice
from mod7sheets.printing.shapes import shapes_of

import reader


@pytest.fixture
def page(run):
    run("sheet --game dnd --seed s -o out.pdf")
    return reader.pages("out.pdf")[0]


def test_firm_lines_part_different_dice_and_hairlines_their_columns(page):
    upright = [rule for rule in page.paths("line") if rule.left == rule.right]
    assert [heading for heading, _ in page.bands] == ["d20", "d4", "d6", "d8", "d10", "d12", "d100"]
    assert sum(rule.weight == 0.3 for rule in upright) == len(page.letters) - len(page.bands)


def test_narrow_neighbours_share_a_frame(page):
    assert len(page.paths("frame")) < len(page.bands)


def test_each_die_has_its_shape_over_its_name(page):
    for name in (word for word in page.words if word.text in ("d4", "d8", "d12", "d100")):
        above = [one for one in page.paths("drawing") if 0 < name.y - one.bottom < 15]
        assert any(abs(one.left - name.centre) < 9 for one in above)


@pytest.mark.parametrize(
    ("dice", "corners"),
    [
        ("d4", [3]),
        ("d20+5", [6]),
        ("major", [4, 4, 4]),
        ("d12 & d12", [10, 10]),
        ("d100", [6, 6]),
        ("d7", []),
        ("8d6", []),
        ("4dF", []),
        ("d{a,b,c,d}", []),
    ],
)
def test_only_a_few_of_the_usual_dice_have_shapes(dice, corners):
    assert [len(shape.outline) for shape in shapes_of(parse_dice(dice))] == corners


def test_a_screen_sheets_buttons_have_the_shapes(run, tmp_path):
    run("sheet d20 d7 --seed s -o out.html")
    _, d20, d7 = (tmp_path / "out.html").read_text("utf-8").split("<button class=next")
    assert "<svg" in d20.partition("</button>")[0]
    assert "<svg" not in d7.partition("</button>")[0]
