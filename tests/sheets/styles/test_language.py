import re
from pathlib import Path

import pytest

from mod7sheets.sheets.styles.language import built_in_language, language_schema, text_schema

import reader

ENGLISH = r"(?i)\b(rolls?|the|and|of|sheet|times|expected|damage|letters|card|more|line|you)\b"


@pytest.mark.parametrize("code", ["de", "fr", "es"])
def test_a_language_has_every_key_and_no_other(code):
    assert (
        text_schema().keys()
        <= dict(built_in_language(code).texts).keys()
        <= language_schema().keys()
    )


@pytest.mark.slow
@pytest.mark.parametrize("code", ["de", "fr", "es"])
@pytest.mark.parametrize(
    "words",
    [
        "--game mod7 --template booklet",
        "--game polyhedral --blind --template large-print --rolls 5",
        "major d6! --template pocket --rolls 30",
        "minor --blind",
    ],
)
def test_no_english_is_left_on_a_sheet(run, code, words):
    for name in "out.pdf", "out.txt":
        run(f"sheet {words} --lang {code} --source secrets -o {name}")
    assert re.findall(ENGLISH, reader.text("out.pdf") + Path("out.txt").read_text("utf-8")) == []
    assert not re.search(r"\d\.\d", reader.text("out.pdf") + Path("out.txt").read_text("utf-8"))
    assert reader.pages("out.pdf")[0].faults() == []
    assert reader.document("out.pdf").root_object["/Lang"] == code


def test_a_large_print_reprint_stays_german(run):
    run("sheet major --lang de --seed s --rolls 40 -o out.pdf")
    run("reprint out.pdf --template large-print -o large.pdf")
    assert reader.pages("large.pdf")[0].footer("Mindestens")[1] == "86,1%"


def test_a_language_of_ones_own_is_recorded_and_a_templates_words_win(run):
    Path("nl.toml").write_text('[words]\nlanguage = "nl"\nroll = "Worp"\ntimes = "Aantal"')
    Path("mine.toml").write_text('format = 1\n[words]\nroll = "Mine"')
    run("sheet major --lang nl.toml --template mine.toml --seed s --rolls 9 -o out.pdf")
    Path("nl.toml").unlink()
    run("reprint out.pdf --template pocket -o card.pdf")
    (page,), (card,) = reader.pages("out.pdf"), reader.pages("card.pdf")
    assert page.footer("Mine") == card.footer("Worp") == list("0123456")
    assert page.footer("Aantal") == card.footer("Aantal") != None  # noqa: E711
