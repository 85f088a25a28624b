"""Pagination, on plain values: no die is rolled and no PDF is drawn."""

import datetime
from dataclasses import replace
from itertools import pairwise, product

import pytest

from mod7sheets import (
    Order,
    Source,
    Style,
    deal_sheets,
    game_orders,
    list_games,
    save_sheets,
)
from mod7sheets.printing.layout.filling import with_lengths
from mod7sheets.printing.layout.imposition import impose
from mod7sheets.printing.layout.pagination import paginate
from mod7sheets.sheets.sheet import plan_sheets

import reader

# They have cards, or several dice in a cell.
NEVER_BLIND = (
    "star-trek",
    "dark-eye",
    "blades",
    "board-games",
    "daggerheart",
    "fallout",
    "solo",
    "starforged",
)
LONG_NAME = "Wilhelmina Marguerite Wolfeschlegelsteinhausen of Mörkwälder"


def pages_of(orders):
    return paginate(plan_sheets(with_lengths(orders)))


def shape(orders):
    return [
        [[(b.sheet.dice.name, b.sheet.number) for b in p.bands] for p in page.panels]
        for page in pages_of(orders)
    ]


GAMES_AND_LAYOUTS = [
    ("mod7", "standard"),
    ("blades", "dense"),
    ("board-games", "large-print"),
    ("cthulhu", "pocket"),
    ("cyberpunk-red", "booklet"),
    ("cypher", "standard"),
    ("daggerheart", "dense"),
    ("delta-green", "large-print"),
    ("dragonbane", "pocket"),
    ("dcc", "booklet"),
    ("dungeon-world", "standard"),
    ("dnd", "dense"),
    ("fallout", "large-print"),
    ("fate", "pocket"),
    ("genesys", "booklet"),
    ("gurps", "standard"),
    ("starforged", "dense"),
    ("lancer", "large-print"),
    ("mothership", "pocket"),
    ("mork-borg", "booklet"),
    ("osr", "standard"),
    ("pathfinder", "dense"),
    ("polyhedral", "large-print"),
    ("apocalypse", "pocket"),
    ("swade", "booklet"),
    ("shadowrun", "standard"),
    ("solo", "dense"),
    ("star-trek", "large-print"),
    ("dark-eye", "pocket"),
    ("one-ring", "booklet"),
    ("traveller", "standard"),
    ("vampire", "dense"),
    ("warhammer", "large-print"),
    ("world-of-darkness", "pocket"),
    ("year-zero", "booklet"),
]


def test_the_cases_have_every_game():
    assert {game for game, _ in GAMES_AND_LAYOUTS} == {game.name for game in list_games()}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "template"), GAMES_AND_LAYOUTS)
def test_every_game_fills_its_panels_with_every_roll_once(game, template):
    for blind, (paper, lang, holder) in product(
        [False, True], [("a4", "en", ""), ("letter", "de", LONG_NAME)]
    ):
        if blind and game in NEVER_BLIND:
            continue
        style = Style(template, paper=paper, lang=lang)
        sheets = plan_sheets(
            with_lengths(game_orders(game, Order(holder=holder, blind=blind, style=style)))
        )
        pages, room = paginate(sheets), impose(style.template.card, paper)
        panels = [panel for page in pages for panel in page.panels]
        assert blind or template == "large-print" or len(pages) == 1
        for sheet in sheets:
            bands = [band for panel in panels for band in panel.bands if band.sheet == sheet]
            assert [band.start for band in bands] == [0, *(b.start + b.length for b in bands[:-1])]
            assert sum(band.length for band in bands) == sheet.length
        for panel in panels:
            boxes = panel.layout.grid.bands
            # Blind sheets take many pages, and a gap that saves one is welcome.
            assert blind or sum(band.length for band in panel.bands) == panel.layout.capacity
            assert boxes[-1].right <= room.width + 0.01
            assert all(right.left - left.right > -0.01 for left, right in pairwise(boxes))


def test_a_holders_second_sheets_share_the_second_page():
    orders = [Order(dice, count=2, style=Style(together=True)) for dice in ("major", "d6")]
    assert shape(orders) == [[[("major", 1), ("d6", 1)]], [[("major", 2), ("d6", 2)]]]


@pytest.mark.parametrize(("template", "pages"), [("pocket", 1), ("booklet", 2), ("standard", 2)])
def test_two_people_share_a_page_only_if_it_is_cut_apart(template, pages):
    style = Style(template, together=True)
    assert len(pages_of([Order(holder=name, rolls=10, style=style) for name in "AB"])) == pages


def test_eight_dice_on_pocket_cards_take_two_pages():
    dice = "d4", "d6", "d8", "d10", "d12", "d20", "d100", "major"
    for together in True, False:
        style = Style("pocket", together=together)
        assert len(pages_of([Order(one, rolls=200, style=style) for one in dice])) == 2


def test_what_cannot_fit_goes_on_to_further_pages():
    orders = [
        Order(dice, rolls=rolls, style=Style(together=True))
        for dice, rolls in (("d6", 1200), ("d8", 400), ("d4", 900))
    ]
    assert shape(orders) == [[[("d6", 1)]], [[("d6", 1), ("d8", 1)]], [[("d4", 1)]]]


@pytest.mark.slow
def test_many_dice_all_get_a_place():
    pages = pages_of([Order(f"d{sides}", style=Style(together=True)) for sides in range(2, 42)])
    assert sum(len(panel.bands) for page in pages for panel in page.panels) == 40
    assert len(pages) < 6


def test_polyhedral_dice_give_most_room_to_d20_and_d6():
    orders = sorted(with_lengths(game_orders("polyhedral")), key=lambda order: -order.length)
    assert [order.dice.name for order in orders[:2]] == ["d20", "d6"]


def test_the_largest_paper_is_allowed():
    assert pages_of([Order(style=Style(paper="1100x1500mm"))])


def test_sheets_from_different_days_do_not_share_a_page():
    """A page has one date in its footer, which must be true of every sheet on it."""
    orders = [Order(dice, rolls=40, style=Style(together=True)) for dice in ("d6", "d8")]
    d6, d8 = deal_sheets(orders, Source("secrets"))
    assert len(reader.pages(save_sheets([d6, d8], "one-day.pdf"))) == 1

    older_d8 = replace(d8, date=datetime.date(2001, 2, 3))
    pages = reader.pages(save_sheets([d6, older_d8], "two-days.pdf"))
    assert ["2001-02-03" in page.text for page in pages] == [False, True]


def test_on_two_sided_paper_a_booklets_back_is_blank(run):
    run("pack --player Ann --player Bo --template booklet --duplex --count 2 --seed s -o table")
    is_printed = [bool(page.words) for page in reader.pages("table/print-all.pdf")]
    assert is_printed == [True, False, True, False, True, False, True]
