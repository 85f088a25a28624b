"""Make the gallery's files again: python sample_output/build.py [FOLDER]"""

import os
import sys
from pathlib import Path

from mod7sheets import Order, Source, Style, deal_sheets, save_pack, save_sheets
from mod7sheets.inputs import File
from mod7sheets.printing.reference import render_card
from mod7sheets.reading.pdfium import open_pdf

DATE = "1798200000"  # Fixed, so that building again changes a file only if the program has changed.
SEED = "mod7sheets gallery"
THUMBNAIL_WIDTH = 900


def build(folder: Path) -> None:
    (folder / "thumbnails").mkdir(parents=True, exist_ok=True)

    def picture(pdf: Path, name: str) -> None:
        with open_pdf(File(pdf.name, pdf.read_bytes())) as document:
            (folder / "thumbnails" / f"{name}.png").write_bytes(document.png(0, THUMBNAIL_WIDTH))

    def sample(name: str, order: Order) -> Path:
        # A seed for each name, or the examples would all begin like the first major sheet.
        sheets = deal_sheets(order, Source(seed=f"{SEED}: {name}"))
        return save_sheets(sheets, folder / f"{name}-{order.style.paper}.pdf", force=True)

    for dice in "major", "minor", "d6":
        for paper in "a4", "letter":
            pdf = sample(dice, Order(dice, count=10, style=Style(paper=paper)))
        picture(pdf, dice)

    letter = Style(paper="letter")
    picture(sample("blind", Order(blind=True, style=letter)), "blind")
    for template in "large-print", "dense", "pocket":
        picture(sample(template, Order(style=Style(template, paper="letter"))), template)
    (folder / "rules-card-letter.pdf").write_bytes(render_card(letter))
    picture(folder / "rules-card-letter.pdf", "rules-card")

    table = {"Player 1": "major", "Player 2": "major", "Game master": "minor"}
    orders = [Order(dice, holder=holder, style=letter) for holder, dice in table.items()]
    pack = save_pack(deal_sheets(orders, Source(seed=SEED)), folder / "pack", force=True)
    picture(pack / "print-all.pdf", "pack")


if __name__ == "__main__":
    os.environ["SOURCE_DATE_EPOCH"] = DATE
    build(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent)
