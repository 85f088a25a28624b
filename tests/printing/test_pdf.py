import re
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
import reportlab
from fontTools.ttLib import TTFont

from mod7sheets import InputError, Order, Source, Style, deal_sheets, save_sheets, verify_file

import reader

TEMPLATES = ["standard", "dense", "large-print", "pocket"]
PAPERS = {"a4": (595, 842), "letter": (612, 792), "a5": (420, 595), "legal": (612, 1008)}
LONG_NAME = "Wilhelmina Marguerite Wolfeschlegelsteinhausen of Mörkwälder"
VERA = Path(reportlab.__file__).parent / "fonts/Vera.ttf"


def make(dice="major", template="standard", paper="a4", **order):
    order = Order(dice, style=Style(template, paper=paper), **order)
    (sheet,) = deal_sheets(order, Source(seed="printing"))
    return sheet, save_sheets(sheet, "out.pdf", force=True)


def assert_footer_is_a_tally(panel, rolls, label="Times on this page"):
    bounds = [[int(n) for n in re.split("[–…]", head)] for head in panel.footer("Roll")]
    counts = [sum(ends[0] <= roll <= ends[-1] for roll in rolls) for ends in bounds]
    assert list(map(int, panel.footer(label))) == counts
    assert sum(counts) == len(rolls)


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("rolls", [1, 999, 1000, 1001, 2500])
def test_rolls_run_down_the_columns_and_each_footer_tallies_its_page(paper, rolls):
    sheet, path = make(paper=paper, rolls=rolls)
    pages = reader.pages(path)
    assert [roll for page in pages for roll in page.rolls()] == list(sheet.rolls)
    assert len(pages) == -(-rolls // (500 if paper == "a5" else 1000))
    for number, page in enumerate(pages, 1):
        assert (round(page.width), round(page.height)) == PAPERS[paper]
        assert_footer_is_a_tally(page, page.rolls())
        assert f"Sheet {sheet.id} · page {number} of {len(pages)}" in page.text
        assert page.faults() == []


@pytest.mark.parametrize("blind", [False, True], ids=["plain", "blind"])
@pytest.mark.parametrize("dice", ["major", "d100", "4dF", "100d6"])
@pytest.mark.parametrize(("template", "paper"), list(product(TEMPLATES, PAPERS)))
def test_every_layout_is_clean_and_holds_the_rolls(template, paper, dice, blind):
    if (template, paper, blind) == ("large-print", "a5", True) and dice in ("d100", "100d6"):
        with pytest.raises(InputError, match=f"a line of {dice} is wider than the page"):
            make(dice, template, paper, blind=True)
        return
    sheet, path = make(dice, template, paper, blind=blind)
    (page,) = reader.pages(path, only=[0])
    assert page.faults() == []
    printed = [roll for panel in page.panels for roll in panel.rolls(sheet.cells)]
    assert len(printed) >= 35 and printed == list(sheet.rolls[: len(printed)])
    if not blind:
        label = {"large-print": "Times", "pocket": "On this card"}.get(template)
        for panel in page.panels:
            assert_footer_is_a_tally(panel, panel.rolls(), label or "Times on this page")
    if template == "large-print":
        assert min(word.size for word in page.roll_words) >= 18
        assert min(word.size for word in page.words) >= 16


@pytest.mark.parametrize(("template", "paper"), list(product(TEMPLATES, PAPERS)))
def test_one_seed_gives_the_same_rolls_in_every_layout_and_as_text(run, template, paper):
    command = "sheet d20 --seed same --rolls 330 --name"
    run(command, LONG_NAME, "-o", "out.txt")
    run(command, LONG_NAME, "-o", "out.pdf", "--template", template, "--paper", paper)
    pages = reader.pages("out.pdf")
    rolls = [roll for page in pages for panel in page.panels for roll in panel.rolls()]
    assert len(rolls) == 330 and rolls == reader.text_rolls("out.txt")
    assert len(LONG_NAME) == 60 and LONG_NAME in " ".join(pages[0].panels[0].text.split())
    assert [fault for page in pages for fault in page.faults()] == []
    assert template != "large-print" or min(word.size for word in pages[0].words) >= 16
    assert verify_file("out.pdf", seed="same")


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_widest_name_overlaps_nothing(template):
    _, path = make(template=template, holder="W" * 80, rolls=20)
    (page,) = reader.pages(path)
    assert page.faults() == [] and page.text.count("W") >= 80


def test_the_standard_page_says_all_that_a_player_needs(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    sheet, path = make()
    (page,) = reader.pages(path)
    lines = page.text.splitlines()
    assert lines[0] == "Major rolls 3D6 MOD7 Name"
    assert "upper left and go down each column. Cross out" in lines[1]
    assert lines[2] == " ".join("ABCDEFGHIJKLMNOPQRSTUVWXY")
    assert [line.split()[0] for line in lines[3:43]] == [str(row) for row in range(1, 41)]
    assert page.footer("Expected") == ["138.9"] + ["143.5"] * 6
    assert page.footer("Chance of this or more")[:4] == ["100.0%", "86.1%", "71.8%", "57.4%"]
    assert lines[-1].startswith("Source: seed (repeatable, not true random) · 2023-11-14")
    assert {word.size for word in page.roll_words} == {12}
    # Copying and screen readers follow the order of drawing.
    assert [int(word.text) for word in page.roll_words] == list(sheet.rolls)


def test_a_blind_page_has_160_lines_its_own_instruction_and_no_tally():
    sheet, path = make(blind=True)
    (page,) = reader.pages(path)
    assert sheet.length == 160 and page.rolls(7) == list(sheet.rolls)
    assert "calls any letter" in page.text and page.text.count("A B C D E F G") == 16
    assert page.footer("Times") is None and page.footer("Chance of this or more")


@pytest.mark.parametrize(
    ("dice", "pages"), [("d100", 1), ("100d6", 1), ("2d8-30", 1), ("d1000", 2)]
)
def test_results_of_three_characters_fit_1000_to_a_page(dice, pages):
    assert len(reader.document(make(dice)[1]).pages) == pages


def test_many_results_are_grouped_into_ranges():
    (page,) = reader.pages(make("d100")[1])
    assert page.footer("Roll") == [f"{low}–{low + 9}" for low in range(1, 100, 10)]


def test_a_file_for_a4_or_letter_prints_on_the_other():
    for paper in "a4", "letter":
        (page,) = reader.pages(make(paper=paper)[1])
        assert max(w.right for w in page.words) - min(w.left for w in page.words) <= 595.2 - 72
        assert max(w.y for w in page.words) - min(w.y - w.size for w in page.words) <= 792 - 72


def test_each_pocket_card_stands_on_its_own():
    sheet, path = make(template="pocket", holder="Ann")
    cards = reader.panels(path)
    assert len(cards) == 4
    for card in cards:
        assert all(part in card.text for part in ("Major rolls", "Ann", "Source: seed", sheet.id))


@pytest.mark.parametrize(
    "name", ["D&D <night>", "{0} %s \\n (x", "Zoë Łukasz", "Nguyễn Thị", "Ωμέγα", "Щука"]
)
def test_names_are_printed_as_they_are(name):
    _, path = make(holder=name, rolls=5)
    assert name in reader.text(path)
    assert verify_file(path)


def test_a_font_of_ones_own_prints_what_the_built_in_one_lacks(run, refused):
    name, font = "Ann 李", TTFont(VERA)
    for table in font["cmap"].tables[1:]:
        table.cmap[ord("李")] = "section"
    font.save("mine.ttf")
    assert "--font" in refused("sheet --seed s --name", name)
    run("sheet major --seed s -o out.pdf --font mine.ttf --name", name)
    (page,) = reader.pages("out.pdf")
    assert name in page.text and page.faults() == []
    assert page.rolls() == reader.record("out.pdf")["sheets"][0]["rolls"]
    assert verify_file("out.pdf")


def test_frequencies_can_be_left_out(run):
    run("sheet major --seed s --no-frequencies -o out.pdf")
    (page,) = reader.pages("out.pdf")
    assert page.footer("Roll") is None and page.footer("Source:")
    assert verify_file("out.pdf")


def test_the_pdf_has_a_title_a_language_embedded_fonts_and_no_print_scaling():
    document = reader.document(make(holder="Zoë")[1])
    root = document.root_object
    assert document.metadata.title == "Dice sheets: Zoë"
    assert (root["/Lang"], root["/ViewerPreferences"]["/PrintScaling"]) == ("en", "/None")
    fonts = document.pages[0]["/Resources"]["/Font"].values()
    assert len(fonts) == 2 and all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


def test_reportlabs_global_settings_are_left_alone():
    """In a new process, since a setting changed on import would already be changed in this one."""
    code = """
from reportlab import rl_config
before = dict(vars(rl_config))
import mod7sheets as m
m.save_sheets(m.deal_sheets(m.Order(), m.Source("secrets")), "out.pdf")
print([key for key, value in before.items() if getattr(rl_config, key) != value])
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"
    assert b"ASCII85" not in Path("out.pdf").read_bytes()


def test_a_seed_and_a_date_give_the_same_file_byte_for_byte(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    first, other, again = (make(holder=name)[1].read_bytes() for name in ("Zoë", "Щ", "Zoë"))
    assert first == again
    assert reader.document(first).trailer["/ID"] != reader.document(other).trailer["/ID"]


def test_plain_text_has_the_facts_of_the_page(run):
    run("sheet minor --seed s --name Zoë -o out.pdf")
    run("sheet minor --seed s --name Zoë -o out.txt")
    text, counts = Path("out.txt").read_text("utf-8"), Counter(reader.rolls("out.pdf"))
    assert text.startswith("Minor rolls, 2D6 MOD7\nName: Zoë\n")
    assert f"Roll 0. Times on this sheet: {counts[0]}. Expected: 166.7." in text
    assert "Source: seed" in text and reader.ids("out.pdf")[0] in text


def test_blind_text_has_the_lines_of_the_page(run):
    for name in "out.pdf", "out.txt":
        run("sheet major --seed s --blind --rolls 45 -o", name)
    assert reader.text_rolls("out.txt") == reader.rolls("out.pdf", cells=7)
    assert re.search(r"^45: A \d, B \d, C", Path("out.txt").read_text("utf-8"), re.MULTILINE)
