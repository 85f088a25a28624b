import random
import subprocess
from pathlib import Path

import pypdfium2
import pytest
from bidi import get_display

from mod7sheets import verify_file
from mod7sheets.printing.fonts import bidi, shaping
from mod7sheets.printing.fonts.loading import Fonts

import reader

NAMES = [
    *("ليلى (GM) 12", "علی\u200cرضا", "שרה כהן", "क्षितिज", "தமிழரசன்", "শ্রীময়ী"),
    *("น้ำทิพย์", "T1 · 王伟", "さくら 山田", "김민준"),
]


@pytest.fixture
def system_fonts(require):
    require(not any(map(Fonts().missing, NAMES)), "the Noto fonts")


@pytest.fixture
def no_system_fonts(monkeypatch):
    monkeypatch.setattr(shaping, "_system_fonts", lambda bold: [])
    shaping.shape.cache_clear()
    yield
    shaping.shape.cache_clear()


def test_mixed_directions_are_ordered_as_by_an_independent_engine():
    rng = random.Random(13)
    for _ in range(3000):
        text = "".join(rng.choices("abאבعل12٣ ()[].,-+%", k=rng.randint(1, 12))).strip()
        unmirrored = str.maketrans(")]", "([")
        assert bidi.visual(text).translate(unmirrored) == get_display(text).translate(unmirrored), (
            text
        )


def test_arabic_letters_join(system_fonts):
    width = Fonts().width
    assert width("ليلى", 1) < 0.8 * sum(width(letter, 1) for letter in "ليلى")


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_any_name_prints_as_text_and_verifies(run, system_fonts, tools, name):
    assert run("sheet d6 --seed s --rolls 9 -o out.pdf --name", name).stderr == ""
    text = pypdfium2.PdfDocument("out.pdf")[0].get_textpage().get_text_range()
    assert {letter for letter in name if letter.isalnum()} <= set(text)
    subprocess.run(["gs", "-q", "-sDEVICE=pdfwrite", "-o", "saved.pdf", "out.pdf"], check=True)
    assert verify_file("saved.pdf", manifest="out.pdf")


def test_a_letter_that_no_font_has_leaves_a_line_and_one_warning(run, no_system_fonts):
    result = run(
        "pack --source secrets --rolls 9 -o table --player Ann --player", "Bo 王", "--gm", "李 Cy"
    )
    (warning,) = result.stderr.splitlines()
    assert "'Bo 王' and 1 more name" in warning
    assert "--font" in warning
    shaped = Fonts().shaped("Bo 王", True)
    assert shaped.missing == "王"
    assert " c " in shaped.outline
    assert shaped.outline.endswith(" re ")
    assert verify_file("table")


def system_font(name, require):
    # Wine gives the kernel's form of a path, which no user would type.
    paths = [Path(file.removeprefix("\\??\\")) for file in shaping._system_font_files()]
    return require([path for path in paths if path.name == name], name)[0]


def test_a_collection_of_cff_fonts_can_be_given(run, require, no_system_fonts):
    font = system_font("NotoSansCJK-Regular.ttc", require)
    assert run("sheet d6 --seed s --rolls 9 -o out.pdf --name 王伟 --font", font).stderr == ""
    assert len(reader.recorded_sheets("out.pdf")) == 1


def test_several_fonts_print_several_scripts(run, require, no_system_fonts):
    fonts = []
    for name in "NotoSansCJK-Regular.ttc", "NotoSansArabic-Regular.ttf":
        fonts += ["--font", system_font(name, require)]
    command = "pack --player 李娜 --player ليلى --rolls 9 --source secrets -o"
    assert "No font here" in run(command, "one", *fonts[:2]).stderr
    assert run(command, "both", *fonts).stderr == ""
    assert run("add both --player Ann --source secrets", *fonts).stderr == ""
