import re
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

import pytest
import reportlab
from font_source_sans_pro import font_directory
from fontTools.ttLib import TTFont

from mod7sheets import InputError, Order, Source, Style, deal_sheets, save_sheets, verify_file

import reader

TEMPLATES = ["standard", "dense", "large-print", "pocket", "booklet"]
PAPERS = {"a4": (595, 842), "letter": (612, 792), "a5": (420, 595), "legal": (612, 1008)}
LONG_NAME = "Wilhelmina Marguerite Wolfeschlegelsteinhausen of Mörkwälder"
VERA = Path(reportlab.__file__).parent / "fonts/Vera.ttf"


def make(dice="major", template="standard", paper="a4", **order):
    order = Order(dice, style=Style(template, paper=paper), **order)
    (sheet,) = deal_sheets(order, Source(seed="printing"))
    return sheet, save_sheets(sheet, "out.pdf", force=True)


def assert_footer_is_a_tally(panel, rolls, label="Times on this page"):
    bounds = [
        [int(n.replace("−", "-")) for n in re.split("[–…]", head)] for head in panel.footer("Roll")
    ]
    counts = [sum(ends[0] <= roll <= ends[-1] for roll in rolls) for ends in bounds]
    assert list(map(int, panel.footer(label))) == counts
    assert sum(counts) == len(rolls)


@pytest.mark.slow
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
        place = f" · page {number} of {len(pages)}" if len(pages) > 1 else ""
        assert page.text.endswith(f"Sheet {sheet.id}{place}")
        assert page.faults() == []


@pytest.mark.slow
@pytest.mark.parametrize("blind", [False, True], ids=["plain", "blind"])
@pytest.mark.parametrize(
    ("template", "case"),
    [
        ("standard", "major letter"),
        ("dense", "d100 a4"),
        ("large-print", "4dF legal"),
        ("pocket", "100d6 a5"),
        ("booklet", "major letter"),
    ],
)
def test_every_layout_is_clean_and_holds_the_rolls(template, case, blind):
    dice, paper = case.split()
    sheet, path = make(
        dice, template, "a4" if (template, paper) == ("booklet", "a5") else paper, blind=blind
    )
    (page,) = reader.pages(path, only=[0])
    assert page.faults() == []
    assert min(rule.weight for rule in page.paths("line", "frame")) >= 0.3
    assert reader.rolls(path) == list(sheet.rolls)
    labels = {"large-print": "Times", "pocket": "On this card"}
    if not blind and template != "booklet":  # Its one tally is on its cover.
        for panel in page.panels:
            label = labels.get(template, "Times on this page")
            assert_footer_is_a_tally(panel, panel.rolls(), label)
    if template == "large-print":
        assert min(word.size for word in page.roll_words) >= 18
        assert min(word.size for word in page.words) >= 16


@pytest.mark.slow
@pytest.mark.parametrize(("template", "paper"), list(product(TEMPLATES, ["a4", "letter"])))
def test_one_seed_gives_the_same_rolls_in_every_layout_and_as_text(run, template, paper):
    command = "sheet d20 --seed same --rolls 330 --name"
    run(command, LONG_NAME, "-o", "out.txt")
    run(command, LONG_NAME, "-o", "out.pdf", "--template", template, "--paper", paper)
    pages = reader.pages("out.pdf")
    rolls = reader.rolls("out.pdf")
    assert len(rolls) == 330
    assert rolls == reader.text_rolls("out.txt")
    assert len(LONG_NAME) == 60
    assert LONG_NAME in (pages[0] if template == "booklet" else pages[0].panels[0]).prose
    assert [fault for page in pages for fault in page.faults()] == []
    assert template != "large-print" or min(word.size for word in pages[0].words) >= 16
    assert verify_file("out.pdf", seed="same")


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_widest_name_overlaps_nothing(template):
    _, path = make(template=template, holder="W" * 80, rolls=20)
    (page,) = reader.pages(path)
    assert page.faults() == []
    assert page.text.count("W") >= 80


def test_the_standard_page_says_all_that_a_player_needs(monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1700000000")
    sheet, path = make()
    (page,) = reader.pages(path)
    lines = page.text.splitlines()
    assert lines[0] == "Major rolls 3D6 MOD7 Name"
    assert "upper left and go down each column. Cross out" in lines[1]
    assert lines[2] == " ".join("ABCDEFGHIJKLMNOPQRSTUVWXY")
    assert [line.split()[0] for line in lines[3:43]] == [str(row) for row in range(1, 41)]
    assert page.footer("Expected") == ["139–144"]
    assert page.footer("Chance of this or more")[:4] == ["100.0%", "86.1%", "71.8%", "57.4%"]
    assert lines[-1].startswith("Source: repeatable, not true random (seed) · 2023-11-14")
    assert {word.size for word in page.roll_words} == {12}
    # Copying and screen readers follow the order of drawing.
    assert [word.number for word in page.roll_words] == list(sheet.rolls)


def test_a_blind_page_has_160_lines_its_own_instruction_and_no_tally():
    sheet, path = make(blind=True)
    (page,) = reader.pages(path)
    assert sheet.length == 160
    assert page.rolls() == list(sheet.rolls)
    assert "calls any letter" in page.text
    assert "Letters: A to G." in page.text
    assert page.text.count("A B C D E F G") == 16
    assert page.footer("Times") is None
    assert page.footer("Chance of this or more")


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
        assert (
            max(w.y for w in page.words) - min(w.y - 0.73 * w.size for w in page.words) <= 792 - 72
        )


def test_each_pocket_card_stands_on_its_own():
    sheet, path = make(template="pocket", holder="Ann")
    cards = reader.panels(path)
    assert len(cards) == 4
    for card in cards:
        assert all(part in card.text for part in ("Major rolls", "Ann", "(seed)", sheet.id))


@pytest.mark.parametrize(
    "name", ["D&D <night>", "{0} %s \\n (x", "Zoë Łukasz", "Nguyễn Thị", "Ωμέγα", "Щука"]
)
def test_names_are_printed_as_they_are(name):
    _, path = make(holder=name, rolls=5)
    assert name in reader.text(path)
    assert verify_file(path)


def test_a_font_of_ones_own_prints_what_the_built_in_one_lacks(run):
    name, font = "Ann 李", TTFont(VERA)
    for table in font["cmap"].tables[1:]:
        table.cmap[ord("李")] = "section"
    font.save("mine.ttf")
    run("sheet major --seed s -o out.pdf --font mine.ttf --name", name)
    (page,) = reader.pages("out.pdf")
    assert name in page.text
    assert page.faults() == []
    assert page.rolls() == reader.recorded_sheets("out.pdf")[0]["rolls"]
    assert verify_file("out.pdf", manifest="out.pdf")
    with pytest.raises(InputError, match="with a font or layout of its own"):
        verify_file("out.pdf")


def test_a_font_with_the_name_of_ours_does_not_clash(run):
    for font in (
        f"{font_directory}/SourceSansPro-Regular.ttf",
        f"{font_directory}/SourceSansPro-Semibold.ttf",
    ):
        run("sheet major --seed s --rolls 9 -o out.pdf --force --name 王Ann --font", font)
        assert reader.rolls("out.pdf") == reader.recorded_sheets("out.pdf")[0]["rolls"]


def test_frequencies_can_be_left_out(run):
    run("sheet major --seed s --no-frequencies -o out.pdf")
    (page,) = reader.pages("out.pdf")
    assert page.footer("Roll") is None
    assert page.footer("Source:")
    assert verify_file("out.pdf")
    run("reprint out.pdf --frequencies -o again.pdf")
    assert reader.pages("again.pdf")[0].footer("Roll") == list("0123456")


def test_the_pdf_has_a_title_a_language_embedded_fonts_and_no_print_scaling():
    document = reader.document(make(holder="Zoë")[1])
    root = document.root_object
    assert document.metadata.title == "Dice sheets: Zoë"
    assert root["/Lang"] == "en"
    assert root["/ViewerPreferences"]["/PrintScaling"] == "/None"
    fonts = document.pages[0]["/Resources"]["/Font"].values()
    assert len(fonts) == 2
    assert all("/FontFile2" in font["/FontDescriptor"] for font in fonts)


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
    assert "(seed)" in text
    assert reader.ids("out.pdf")[0] in text


def test_blind_text_has_the_lines_of_the_page(run):
    for name in "out.pdf", "out.txt":
        run("sheet major --seed s --blind --rolls 45 -o", name)
    assert reader.text_rolls("out.txt") == reader.rolls("out.pdf")
    assert re.search(r"^45: A \d, B \d, C", Path("out.txt").read_text("utf-8"), re.MULTILINE)


def test_a_page_leads_with_its_dice_and_label_and_says_which_sheet_it_is(run):
    run("sheet d20 --count 2 --name Ann --seed s -o out.pdf", "8d6 [Fireball]")
    pages = reader.pages("out.pdf")
    assert [page.text.splitlines()[0] for page in pages[:3]] == [
        *("d20 Dice rolls Ann", "d20 Dice rolls Sheet 2 Ann", "Fireball 8d6 Ann")
    ]
    assert max(pages[0].words, key=lambda word: word.size).text == "d20"


def test_signs_are_true_and_fate_dice_have_a_plus():
    fate, minus = (
        {w.text for w in reader.pages(make(d)[1])[0].roll_words} for d in ("2dF", "d4-2")
    )
    assert fate == {"−2", "−1", "0", "+1", "+2"}
    assert minus == {"−1", "0", "1", "2"}


@pytest.mark.parametrize(
    ("dice", "template"), [("d20", "standard"), ("d100", "standard"), ("d20", "pocket")]
)
def test_two_digits_stand_clear_of_the_rules(dice, template):
    (page,) = reader.pages(make(dice, template)[1], only=[0])
    rules = {rule.left for rule in page.paths("line") if rule.left == rule.right}
    rolls = [word for word in page.panels[0].roll_words if len(word.text) == 2]
    assert min(abs(x - end) / w.size for w in rolls for end in w[:2] for x in rules) > 0.38


def test_in_large_print_no_row_number_looks_like_a_roll():
    (page,) = reader.pages(make(template="large-print")[1])
    margin = [
        w.text
        for w in page.words
        if w.right < page.letters[0].left - 9 and page.letters[0].y < w.y < page.footer_top
    ]
    assert margin == ["(1)", "(5)", "(10)", "(15)", "(20)"]


def test_only_a_file_with_several_headings_opens_the_sidebar(run):
    run("sheet --seed s --rolls 5 -o two.pdf")
    one, two = reader.document(make(holder="Ann")[1]), reader.document("two.pdf")
    assert one.page_mode == "/UseNone"
    assert two.page_mode == "/UseOutlines"
    assert one.pdf_header == "%PDF-1.7"


def test_exploding_dice_say_so_and_their_footer_ends_in_or_more():
    sheet, path = make("d6!")
    (page,) = reader.pages(path)
    assert "at most 9 more times" in " ".join(page.text.split())
    assert page.footer("Roll")[-3:] == ["13", "or", "more"]
    assert int(page.footer("Times on this page")[-1]) == sum(roll >= 13 for roll in sheet.rolls)


@pytest.mark.slow
@pytest.mark.parametrize("template", TEMPLATES)
def test_a_whole_d20_line_fits_every_template(template):
    sheet, path = make("d20", template, blind=True, cells=20, rolls=25)
    assert reader.rolls(path) == list(sheet.rolls)
    assert reader.pages(path)[0].faults() == []
    assert "A to T" in (reader.pages if template == "booklet" else reader.panels)(path)[0].prose


def test_paper_of_any_size(run):
    run("sheet --game mod7 --seed s -o out.pdf --paper", "157 × 210 mm")
    (page,) = reader.pages("out.pdf")
    assert round(page.width / 72 * 25.4) == 157
    assert round(page.height / 72 * 25.4) == 210
    assert page.faults() == []


@pytest.mark.parametrize("template", TEMPLATES)
def test_paper_that_is_too_small_is_refused(refused, template):
    assert "larger paper" in refused(f"sheet major --seed s --template {template} --paper 30x40mm")


def test_only_a_two_sided_pack_asks_for_two_sided_printing(run):
    for pack, flag in ("one", ""), ("two", "--duplex"):
        run(f"pack --player Ann --rolls 5 --seed s {flag} -o {pack}")
        preferences = reader.document(f"{pack}/print-all.pdf").root_object["/ViewerPreferences"]
        assert preferences.get("/Duplex") == ("/DuplexFlipLongEdge" if flag else None)
