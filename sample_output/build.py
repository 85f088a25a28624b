"""Make the gallery's files again: python sample_output/build.py [FOLDER]"""

import io
import os
import sys
from dataclasses import replace
from pathlib import Path

from PIL import Image

from mod7sheets import (
    Order,
    Source,
    Style,
    deal_sheets,
    game_orders,
    list_games,
    parse_dice,
    read_random_tables,
    save_pack,
    save_sheets,
)
from mod7sheets.inputs import File
from mod7sheets.printing.pdf.rules_card import render_card
from mod7sheets.reading.pdfium import open_pdf

DATE = "1798200000"  # Fixed, so that building again changes a file only if the program has changed.
SEED = "mod7sheets gallery"
THUMBNAIL_WIDTH = 640
GAME_THUMBNAIL_WIDTH = 480
THUMBNAIL_GREYS = 16


def build(folder: Path) -> None:
    (folder / "thumbnails" / "games").mkdir(parents=True, exist_ok=True)
    (folder / "games").mkdir(exist_ok=True)

    def picture(pdf: Path, name: str, width: int = THUMBNAIL_WIDTH) -> None:
        # PDFium draws no line thinner than a pixel, so the page is drawn large and scaled down.
        with open_pdf(File(pdf.name, pdf.read_bytes())) as document:
            large = Image.open(io.BytesIO(document.png(0, 4 * width)))
        small = large.convert("L").reduce(4).quantize(THUMBNAIL_GREYS)
        small.save(folder / "thumbnails" / f"{name}.png", optimize=True)

    def sample(name: str, orders: list[Order]) -> Path:
        # A seed for each name, or the examples would all begin like the first major sheet.
        sheets = deal_sheets(orders, Source(seed=f"{SEED}: {name}"))
        return save_sheets(sheets, folder / f"{name}-{orders[0].style.paper}.pdf", force=True)

    for paper in "a4", "letter":
        ten, booklet = (
            Order(count=10, style=Style(paper=paper)),
            Order(style=Style("booklet", paper=paper)),
        )
        strips = Order(count=5, style=Style("strips", paper=paper))
        gms_strips = replace(strips, count=1, gm=True)
        for dice in "major", "minor", "d6":
            sample(dice, [replace(ten, dice=parse_dice(dice))])
        games = {
            "mod7-player": game_orders("mod7", ten),
            "mod7-gm": game_orders("mod7", replace(ten, gm=True)),
            "polyhedral": game_orders("polyhedral", ten),
            "strips-mod7": game_orders("mod7", strips) + game_orders("mod7", gms_strips),
            "strips-dnd": game_orders("dnd", strips) + game_orders("dnd", gms_strips),
            "booklet": game_orders("polyhedral", booklet),
        }
        for name, orders in games.items():
            picture(sample(name, orders), name)

    letter = Style(paper="letter")
    for game in list_games():
        name = f"games/{game.name}"
        orders = game_orders(game.name, Order(count=5, style=letter))
        orders += game_orders(game.name, Order(gm=True, style=letter))
        picture(sample(name, orders), name, GAME_THUMBNAIL_WIDTH)
    picture(sample("blind", [Order(blind=True, style=letter)]), "blind")
    for template in "large-print", "dense", "pocket":
        picture(sample(template, [Order(style=Style(template, paper="letter"))]), template)
    tables = read_random_tables(Path(__file__).with_name("marches.md"), Order(style=letter))
    picture(sample("tables", tables), "tables")
    (folder / "rules-card-letter.pdf").write_bytes(render_card(letter))
    picture(folder / "rules-card-letter.pdf", "rules-card")

    table = {"Player 1": False, "Player 2": False, "Game master": True}
    orders = [
        o
        for name, gm in table.items()
        for o in game_orders("mod7", Order(holder=name, gm=gm, style=letter))
    ]
    save_pack(deal_sheets(orders, Source(seed=SEED)), folder / "pack", force=True)


if __name__ == "__main__":
    os.environ["SOURCE_DATE_EPOCH"] = DATE
    build(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
