from pathlib import Path

import pytest

from mod7sheets import Style, verify_file

import reader

GERMAN = """format = 1
[plain]
columns = 10
rows = 20
title = "Würfe {0} %s <b>"
instruction = "Oben links beginnen & durchstreichen."
[words]
language = "de"
times = "Häufigkeit"
source = "Quelle"
sheet = "Blatt"
page = "Seite"
of = "von"
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_template_saved_by_notepad_rewords_the_page_as_plain_text(run, encoding):
    Path("de.toml").write_text(GERMAN, encoding, newline="\r\n")
    run("sheet major --seed s --template de.toml -o out.pdf")
    (page,) = reader.pages("out.pdf")
    for words in (
        "Würfe {0} %s <b>",
        "beginnen & durch",
        "Häufigkeit",
        "Quelle: repeatable",
    ):
        assert words in page.text
    assert len(page.rolls()) == 200
    assert page.faults() == []
    assert reader.document("out.pdf").root_object["/Lang"] == "de"
    assert verify_file("out.pdf")
    run("sheet major --seed s --template de.toml --rolls 2000 -o long.pdf")
    assert "Seite 1 von" in reader.pages("long.pdf")[0].text


def test_a_sheet_reprints_when_its_template_is_gone(run):
    template = Path("auf\xa0Deutsch.toml")
    template.write_text(GERMAN, "utf-8")
    run("sheet major --seed s -o out.pdf --template", template)
    template.unlink()
    run("reprint out.pdf -o again.pdf")
    assert reader.text("again.pdf") == reader.text("out.pdf")


def test_a_template_can_start_from_any_built_in_one():
    Path("mine.toml").write_text('format = 1\nbased_on = "pocket"\n[plain]\npages = 1')
    mine, pocket = Style("mine.toml").template, Style("pocket").template
    assert mine.card == pocket.card
    assert mine.plain.length == 200


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("[plain]\nrows = 5", "format = 1"),
        ("format = 99", "newer"),
        ("format = '1'", "format"),
        ("format = 1\n[plain\n", "not valid TOML"),
        ("format = 1\n[plain]\ncolums = 5", "nearest is plain.columns"),
        ("format = 1\ndigits = 5", "nearest is sizes.digits"),
        ("format = 1\nplain = 5", "plain must be a table"),
        ("format = 1\nbased_on = ['x']", "based_on"),
        ("format = 1\n[plain]\nrows = 'ten'", "plain.rows must be a whole number"),
        ("format = 1\n[plain]\nrows = 0", "plain.rows"),
        ("format = 1\n[sizes]\ndigits = nan", "sizes.digits"),
        ("format = 1\n[words]\nroll = 7", "words.roll must be text"),
        ("format = 1\n[words]\nof = 'of 3'", "a word and not a number"),
        ("format = 1\n" + "a." * 30_000 + "a = 1", "far too many dots"),
        ("format = 1\nx = {" + "'a'." * 15_000 + "a = 1}", "far too many dots"),
        ("format = 1\n[plain]\ncolumns = 90", "plain.columns is 90, but only"),
        ("format = 1\n[plain]\nrows = 150", "plain.rows is 150, but only"),
        ("format = 1\n[sizes]\nsmall = 70", "sizes.small"),
        ("format = 1\n[card]\nwidth = 900\nheight = 300", "card.width"),
        ("format = 1\n[card]\nwidth = 200", "card.height"),
    ],
    ids=lambda text: text[:40],
)
def test_a_wrong_template_is_refused_by_file_and_key(refused, content, words):
    Path("mine.toml").write_text(content, "utf-8")
    message = refused("sheet --seed s --template mine.toml")
    assert "mine.toml" in message
    assert words in message


def test_an_unknown_template_gets_the_list(refused):
    assert "standard, dense, large-print, pocket" in refused("sheet --template huge")


@pytest.mark.parametrize(
    ("settings", "paper"),
    [
        ({"LANG": "en_US.UTF-8"}, "letter"),
        ({"LANG": "fr_CA"}, "letter"),
        ({"LANG": "en_GB.UTF-8"}, "a4"),
        ({"LANG": "en_US.UTF-8", "LC_PAPER": "de_DE.UTF-8"}, "a4"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "C"}, "a4"),
        ({"LANG": "en_US.UTF-8", "MOD7SHEETS_PAPER": "A5"}, "a5"),
    ],
)
def test_the_default_paper_is_the_settings_or_the_locales(monkeypatch, settings, paper):
    for name in "LC_ALL", "LC_PAPER", "MOD7SHEETS_PAPER":
        monkeypatch.delenv(name, raising=False)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    assert Style().paper == paper


@pytest.mark.parametrize(
    "content",
    [
        (Path(__file__).parents[2] / "data/cases/false-source.toml").read_text("utf-8"),
        "format = 1\n[words]\nseed = 'from RANDOM . \u043erg'",
        "format = 1\n[plain]\ninstruction = 'Source: random.org'",
        "format = 1\n[words]\nsource = 'Source: random noise. Layout'",
    ],
)
def test_words_that_claim_a_source_are_left_out(run, content):
    Path("mine.toml").write_text(content, "utf-8")
    assert "names a source" in run("sheet major --seed x --template mine.toml -o out.pdf").stderr
    (page,) = reader.pages("out.pdf")
    assert page.footer("Source:")[0] in ("seed", "repeatable,")
    assert "rg" not in page.text.lower()


def test_words_that_only_resemble_a_claim_are_kept(run):
    Path("mine.toml").write_text(
        "format = 1\nplain.title = 'Random Organ'\nwords.source = 'From (RNG)'"
    )
    assert run("sheet major --seed x --template mine.toml -o out.pdf").stderr == ""
    assert all(words in reader.text("out.pdf") for words in ("Random Organ", "From (RNG):"))


def test_a_templates_own_note_never_stands_before_the_sources_name(run):
    Path("mine.toml").write_text("format = 1\n[words]\nseed = 'atmospheric noise'")
    run("sheet major --seed s --template mine.toml -o out.pdf")
    assert "Source: seed (atmospheric noise)" in reader.text("out.pdf")
