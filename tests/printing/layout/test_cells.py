"""Words, cards and `&` on the page, read back from real PDFs."""

import subprocess
from collections import Counter
from pathlib import Path

import pytest

from mod7sheets import game_orders, load_sheets, verify_file
from mod7sheets.printing.fonts.loading import load_fonts
from mod7sheets.printing.layout.cells import pieces

import reader
import tamper

ACTION = "d6 & d10 & d10"
# They look like a column letter, an ID, HTML, PDF syntax, a page number and a row number.
TRICKY = r'd{A,B,7K2M-9QXD-4TWA,<b>x</b>,"a) Tj (\",page 1 of 2,1,Ärger}'
ENCOUNTERS = [
    *("wolves", "a lost pedlar", "bandits, 2d6", "owlbear", "toll bridge", "fog", "pilgrims"),
    *("a wounded knight", "goblin scouts", "old shrine", "rockfall", "hunters", "a hungry ogre"),
    *("deserters", "stray horse", "will-o'-wisp", "tax collector", "storm", "hermit", "dragon"),
]


def printed_faces(pdf):
    return [str(roll).replace("−", "-") for roll in reader.rolls(pdf)]


def dealt_faces(pdf):
    return [face.replace("−", "-") for sheet in load_sheets(pdf) for face in sheet.faces]


@pytest.mark.slow
def test_an_action_roll_is_one_cell_with_its_parts_in_line(run):
    run("sheet --together --seed s -o out.pdf", f"{ACTION} [Action]", "d100")
    (page,) = reader.pages("out.pdf")
    (heading, actions), _ = page.bands
    assert heading == "Action d6, 2 × d10"
    assert actions == list(load_sheets("out.pdf")[0].faces)
    assert len(actions) >= 250
    assert min(word.size for word in page.roll_words) >= 11
    assert page.faults() == []

    dots = [dot for dot in page.paths("dot") if dot.top > page.letters[0].y]
    assert len(dots) == 2 * len(actions)
    first, second, third = page.roll_words[:3]
    assert first.right < dots[0].left < second.left < dots[1].left < third.left
    assert sum(abs(word.centre - first.centre) < 0.1 for word in page.roll_words) == 40


def test_a_deck_is_whole_shuffles_with_a_line_before_each(run):
    run("sheet cards54 --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    cards = page.faces()
    deck = Counter(rank + suit for suit in "♠♥♦♣" for rank in [*"A23456789JQK", "10"])
    shuffles = [cards[start : start + 54] for start in range(0, len(cards), 54)]
    assert len(shuffles) > 5
    assert len(set(map(tuple, shuffles))) == len(shuffles)
    assert all(Counter(shuffle) == deck + Counter(Joker=2) for shuffle in shuffles)

    in_order = sorted(page.roll_words, key=lambda word: (round(word.centre / 3), word.y))
    under_lines = [
        next(
            index
            for index, word in enumerate(in_order)
            if line.left < word.centre < line.right and word.y > line.top
        )
        for line in page.shuffle_lines
    ]
    assert under_lines == list(range(0, len(cards), 54))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("template", "dice"),
    [
        ("standard", "coin"),
        ("dense", "cards"),
        ("large-print", "d6 & d10 & d10"),
        ("pocket", "4dF & coin"),
        ("booklet", "coin"),
        ("strips", "cards"),
    ],
)
def test_every_template_prints_and_verifies_them(run, template, dice):
    run(f"sheet --template {template} --seed s -o out.pdf", dice)
    assert printed_faces("out.pdf") == dealt_faces("out.pdf")
    assert [fault for page in reader.pages("out.pdf") for fault in page.faults()] == []
    with Path("out.pdf").open("ab") as file:
        file.write(b"\n")  # so that its pages are read
    assert verify_file("out.pdf", seed="s").differences == ()


def test_words_are_tallied_and_work_blind(run):
    run("sheet d{yes:3,no} --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    counts = Counter(page.faces())
    assert page.footer("Roll") == ["yes", "no"]
    assert page.footer("Times on this page") == [str(counts["yes"]), str(counts["no"])]
    run("sheet d{yes,no,maybe} --blind --seed s -o blind.pdf")
    assert reader.rolls("blind.pdf") == dealt_faces("blind.pdf")


@pytest.mark.slow
@pytest.mark.parametrize("dice", [TRICKY, "cards54", ACTION])
@pytest.mark.parametrize(
    "program",
    ["gs -q -sDEVICE=pdfwrite -o copy.pdf out.pdf", "pdftocairo -pdf out.pdf copy.pdf"],
    ids=["ghostscript", "cairo"],
)
def test_a_copy_that_another_program_saved_verifies(run, tools, dice, program):
    run("sheet --together --name Ann --seed s -o out.pdf", dice, "d20adv")
    subprocess.run(program.split(), check=True)
    assert verify_file("copy.pdf", manifest="out.pdf").differences == ()


def test_a_face_stays_text_in_every_format(run):
    run("sheet --rolls 60 --seed s -o out.pdf", TRICKY)
    faces = load_sheets("out.pdf")[0].faces
    assert len(set(faces)) == 8
    assert reader.pages("out.pdf")[0].faces() == list(faces)
    run("reprint out.pdf -o out.txt")
    assert f"1: {' | '.join(faces[:10])}\n" in Path("out.txt").read_text("utf-8")
    run("reprint out.pdf -o out.html")
    assert "<b>" not in Path("out.html").read_text("utf-8")


def test_an_encounter_table_shares_a_page_and_a_changed_word_is_caught(run, tools):
    table = "\n".join(f'"{entry}"' for entry in ENCOUNTERS)
    Path("road.toml").write_text(
        'title = "The Old Road"\n'
        f"players = [{{dice = 'd20'}}, {{label = 'Encounter', dice = '''d{{\n{table}\n}}'''}}]"
    )
    run("sheet --game road.toml --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    assert set(page.bands[1][1]) == set(ENCOUNTERS)
    assert page.faults() == []
    tamper.rewrite_page("out.pdf", 0, lambda page: page.replace(b"(dragon)", b"(hermit)", 1))
    assert "is whited out or replaced" in run("verify out.pdf", code=1).stdout


def test_they_go_through_a_packs_life(run):
    Path("roster.csv").write_text(f'name,dice\nAnn,"{ACTION}, cards"\nBo,"d{{yes,no}} coin"\n')
    run("pack roster.csv --rolls 54 --seed s -o table")
    run("add table --player Bo --seed s")
    run("regenerate table --seed t -o new")
    run("reprint new --template dense -o dense")
    assert verify_file("table", seed="s")
    assert verify_file("dense", seed="t")
    assert {sheet.dice.spelling for sheet in load_sheets("dense")} == {
        *(ACTION, "cards", "d{yes,no}", "coin")
    }


def test_a_long_list_is_cut_short_in_the_files_name(run):
    run("sheet --seed s", "d{" + ",".join(f'"../a":{n}' for n in range(1, 60)) + ",<b>}")
    (path,) = Path().iterdir()
    assert len(path.name) < 60
    assert path.suffix == ".pdf"


@pytest.mark.parametrize(("name", "bold"), [("fallout", False), ("starforged", True)])
def test_a_first_die_is_bold_only_if_it_is_unlike_the_others(name, bold):
    dice = game_orders(name)[0].dice
    assert pieces(dice, dice.results[0], load_fonts(None))[0].bold == bold
