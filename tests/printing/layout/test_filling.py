"""Pages with several dice, read back from real PDFs."""

import re
from pathlib import Path

import pytest

from mod7sheets import Order, Source, deal_sheets, list_games, load_sheets, verify_file

import reader

LONG_NAME = "Wilhelmina Marguerite Wolfeschlegelsteinhausen of Mörkwälder"
TABLE = "--player A --player B --player C --player D --player E --gm F --source secrets"


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("game", "rolls", "size"), [("mod7", 900, 11.5), ("polyhedral", 650, 11)])
def test_a_table_of_six_takes_six_full_pages(run, paper, game, rolls, size):
    run(f"pack --game {game} {TABLE} --paper {paper} -o table")
    pages = reader.pages("table/print-all.pdf")
    assert len(pages) == 6
    for page in pages:
        assert len(page.roll_words) >= rolls
        assert page.faults() == []
        assert min(word.size for word in page.roll_words) >= size


def test_each_band_is_the_start_of_the_plain_sheet(run):
    run("sheet --game polyhedral --name Ann --seed s -o out.pdf")
    (page,) = reader.pages("out.pdf")
    assert [letter.text for letter in page.letters] == list("ABCDEFGHIJKLMNOPQRSTU")
    assert [dice for dice, _ in page.bands] == ["d20", "d4", "d6", "d8", "d10", "d12", "d100"]
    for dice, rolls in page.bands:
        (plain,) = deal_sheets(Order(dice, holder="Ann"), Source(seed="s"))
        assert rolls == list(plain.rolls[: len(rolls)])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "template", "blind"),
    [
        ("mod7", "standard", "--blind"),
        ("mod7", "dense", ""),
        ("dnd", "large-print", "--blind"),
        ("dnd", "pocket", ""),
        ("fate", "booklet", "--blind"),
        ("fate", "standard", ""),
        ("gurps", "dense", ""),
        ("gurps", "large-print", ""),
        ("swade", "pocket", ""),
        ("swade", "booklet", ""),
        ("genesys", "standard", ""),
        ("genesys", "dense", "--blind"),
        ("solo", "large-print", ""),
        ("solo", "pocket", ""),
    ],
)
def test_a_game_prints_cleanly_in_a_template(run, game, template, blind):
    run(f"sheet --game {game} --template {template} {blind} --seed s -o out.pdf --name", LONG_NAME)
    dealt = [list(one.rolls if one.dice.is_number else one.faces) for one in load_sheets("out.pdf")]
    assert sorted(reader.rolls_of_sheets("out.pdf"), key=str) == sorted(dealt, key=str)
    pages = reader.pages("out.pdf")
    assert [fault for page in pages for fault in page.faults()] == []
    assert template != "large-print" or min(w.size for page in pages for w in page.words) >= 16


def test_each_band_names_its_source_where_they_differ(service, run):
    service.quota = 2200
    run("sheet --game mod7 -o out.pdf")
    assert f"Source: {service.host} (Major rolls), secrets (Damage)" in reader.text("out.pdf")


@pytest.mark.slow
def test_reprint_regenerate_and_text_keep_shared_pages(run):
    run("sheet major --together --name Ann --seed s -o old.pdf", "8d6 [Fireball]")
    for command in (
        "reprint old.pdf -o same.pdf",
        "regenerate old.pdf --seed t -o new.pdf",
        "reprint old.pdf -o a.txt",
    ):
        run(command)
    assert reader.text("same.pdf") == reader.text("old.pdf")
    assert [band[0] for band in reader.pages("new.pdf")[0].bands] == [
        "Major rolls 3D6 MOD7",
        "Fireball 8d6",
    ]
    assert reader.text_rolls("a.txt") == reader.rolls("old.pdf")


def test_separate_sheets_can_be_reprinted_together(run):
    run("sheet d6 d20 --rolls 200 --seed s -o apart.pdf")
    run("reprint apart.pdf --together -o shared.pdf")
    assert len(reader.pages("shared.pdf")) == 1
    assert verify_file("shared.pdf", manifest="apart.pdf")


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_folded_booklet_has_its_pages_upright_and_in_order(run, paper):
    run(f"sheet --game polyhedral --template booklet --paper {paper} --seed s -o out.pdf")
    (leaf,) = reader.pages("out.pdf")
    quarter, middle = leaf.width / 4, leaf.height / 2
    cut = max((r for r in leaf.rules if abs(r.top - middle) < 0.1), key=lambda rule: rule.weight)
    assert (cut.left, cut.right) == pytest.approx((quarter, 3 * quarter), abs=0.01)
    folds = {round(r.left / quarter, 2) for r in leaf.rules if r.bottom - r.top > middle}
    assert folds == {1, 2, 3}

    # Fold along the middle, print outside. The lower half is in front, and the upper half hangs
    # behind it, turned over: seen from behind, it is the leaf turned by half a circle. With the
    # cut opened and the ends pushed together, these eight faces make a ring round four leaves.
    ring = []
    for side in leaf, leaf.turned():
        below = [word for word in side.words if word.y > middle]
        assert not any(word.upside_down for word in below)
        for column in range(4):
            words = [
                w for w in below if column * quarter < w.left and w.right < (column + 1) * quarter
            ]
            text = reader.Area(0, 0, words, []).text
            is_cover = "To make the booklet" in text
            ring.append(1 if is_cover else int(re.search(r"page (\d) of 7", text)[1]) + 1)
    # Reading goes round the ring from left to right. Each leaf is two faces that are joined at
    # their outer edge: at an end of the strip, or at the middle, where the cut lets them stand out.
    start = ring.index(1)
    assert ring[start:] + ring[:start] == [1, 2, 3, 4, 5, 6, 7, 8]
    assert {(ring[n], ring[(n + 1) % 8]) for n in (1, 3, 5, 7)} == {(1, 2), (3, 4), (5, 6), (7, 8)}


EIGHTH = 720 / 8


GAMES_AND_COUNTRIES = [
    ("mod7", "en a4"),
    ("blades", "de letter"),
    ("board-games", "fr a4"),
    ("cthulhu", "es letter"),
    ("cyberpunk-red", "en a4"),
    ("cypher", "de letter"),
    ("daggerheart", "fr a4"),
    ("delta-green", "es letter"),
    ("dragonbane", "en a4"),
    ("dcc", "de letter"),
    ("dungeon-world", "fr a4"),
    ("dnd", "es letter"),
    ("fallout", "en a4"),
    ("fate", "de letter"),
    ("genesys", "fr a4"),
    ("gurps", "es letter"),
    ("starforged", "en a4"),
    ("lancer", "de letter"),
    ("mothership", "fr a4"),
    ("mork-borg", "es letter"),
    ("osr", "en a4"),
    ("pathfinder", "de letter"),
    ("polyhedral", "fr a4"),
    ("apocalypse", "es letter"),
    ("swade", "en a4"),
    ("shadowrun", "de letter"),
    ("solo", "fr a4"),
    ("star-trek", "es letter"),
    ("dark-eye", "en a4"),
    ("one-ring", "de letter"),
    ("traveller", "fr a4"),
    ("vampire", "es letter"),
    ("warhammer", "en a4"),
    ("world-of-darkness", "de letter"),
    ("year-zero", "fr a4"),
]


def test_the_cases_have_every_game():
    assert {game for game, _ in GAMES_AND_COUNTRIES} == {game.name for game in list_games()}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "country"), GAMES_AND_COUNTRIES)
def test_a_game_is_one_clean_page_a_person(run, name, country):
    lang, paper = country.split()
    people = "--player", LONG_NAME, "--gm", LONG_NAME[::-1]
    run(f"pack --game {name} --lang {lang} --paper {paper} --seed s -o table", *people)
    pages = reader.pages("table/print-all.pdf")
    assert len(pages) == 2
    for page in pages:
        assert page.faults() == []
        assert min(word.size for word in page.roll_words) >= 11
        assert (page.height + 720) / 2 - page.footer_top <= EIGHTH


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("mod7", "standard"),
        ("dnd", "booklet"),
        ("fate", "standard"),
        ("gurps", "booklet"),
        ("swade", "standard"),
        ("genesys", "booklet"),
        ("solo", "standard"),
    ],
)
def test_a_games_pages_verify_when_they_have_to_be_read(run, name, template):
    run(f"sheet --game {name} --template {template} --name Ann --seed s -o out.pdf")
    with Path("out.pdf").open("ab") as file:
        file.write(b"\n")
    verdict = verify_file("out.pdf", seed="s")
    assert verdict.differences == ()
    assert verdict.notes == ()


@pytest.mark.parametrize("name", ["cthulhu", "osr", "daggerheart"])
def test_large_print_does_not_starve_the_core_roll(run, name):
    run(f"sheet --game {name} --template large-print --seed s -o out.pdf")
    assert load_sheets("out.pdf")[0].length >= 45


@pytest.mark.slow
def test_a_dnd_page_is_mostly_d20_and_has_d6_for_many_fireballs(run):
    run("pack --game dnd --player Ann --gm Cy --seed s -o table")
    for page, share in zip(reader.pages("table/print-all.pdf"), (0.4, 0.4), strict=True):
        rolls = {dice: len(rolls) for dice, rolls in page.bands}
        assert list(rolls) == ["d20", "d4", "d6", "d8", "d10", "d12", "d100"]
        assert sum(rolls.values()) >= 750
        assert rolls["d6"] >= 200
        assert rolls["d20"] >= share * sum(rolls.values())


@pytest.mark.slow
def test_a_class_shares_pages_of_cards_but_not_files(run):
    Path("class.txt").write_text("".join(f"Pupil {chr(65 + n // 6)}{n}\n" for n in range(30)))
    order = "--template pocket --rolls 60 --seed s"
    run(f"pack class.txt --dice d6 {order} -o class")
    assert len(reader.pages("class/print-all.pdf")) == 8
    assert reader.rolls_of_sheets("class/print-all.pdf") == [
        list(sheet.rolls) for sheet in load_sheets("class")
    ]
    assert set(re.findall(rb"Pupil \w+", reader.everything("class/Pupil-A1.pdf"))) == {b"Pupil A1"}
    with Path("class/print-all.pdf").open("ab") as file:
        file.write(b"\n")
    assert verify_file("class")
    assert verify_file("class/print-all.pdf")

    run(f"sheet d6 --count 9 {order} -o nine.pdf")
    assert len(reader.pages("nine.pdf")) == 3
    run(f"pack --player Ann --player Bo --duplex {order} -o two-sided")
    assert [len(page.panels) for page in reader.pages("two-sided/print-all.pdf")] == [1, 0, 1]


def test_blind_sheets_follow_a_games_shares(run):
    run("pack --game dnd --gm Cy --blind --seed s -o table")
    assert [sheet.length for sheet in load_sheets("table")] == [120, 40, 80, 40, 40, 40, 40]


def test_a_long_rule_does_not_crowd_out_the_rolls_of_large_print(run):
    run("sheet --game swade --template large-print --paper a5 --seed s -o out.pdf")
    pages = reader.pages("out.pdf")
    assert min(len(page.roll_words) for page in pages[:-1]) >= 45
    assert "Critical Failure" in pages[0].prose


@pytest.mark.parametrize("words", ["--game solo", "cards54 --paper a5", "deck{a:500,b}"])
def test_a_deck_has_at_least_one_whole_shuffle(run, words):
    run(f"sheet {words} --template large-print --seed s -o out.pdf")
    (deck,) = [sheet for sheet in load_sheets("out.pdf") if sheet.dice.deck_size]
    assert deck.length >= deck.dice.deck_size
