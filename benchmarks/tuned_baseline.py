"""What an expert would write with ReportLab's public Canvas: python tuned_baseline.py PAGES FILE

It takes its bytes in bulk, draws the grid once as a form, and writes each column as one text.
"""

import os
import sys

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

COLUMNS, ROWS = 25, 40
LEFT, TOP, CELL, PITCH = 48, 740, 20, 14.3
# A byte below 216 is one throw of three d6. Larger ones are thrown away.
MAJOR = bytes((byte % 6 + byte // 6 % 6 + byte // 36 + 3) % 7 + ord("0") for byte in range(256))
TOO_LARGE = bytes(range(216, 256))


def rolls() -> str:
    digits = b""
    while len(digits) < COLUMNS * ROWS:
        digits += os.urandom(1300).translate(MAJOR, TOO_LARGE)
    return digits[: COLUMNS * ROWS].decode()


def draw_grid(canvas: Canvas) -> None:
    canvas.beginForm("grid")
    canvas.drawString(LEFT, TOP + 40, "Major rolls")
    xs = [LEFT + column * CELL for column in range(COLUMNS + 1)]
    canvas.lines([(x, TOP + PITCH, x, TOP - ROWS * PITCH) for x in xs])
    canvas.endForm()


def draw_page(canvas: Canvas) -> None:
    digits = rolls()
    canvas.doForm("grid")
    text = canvas.beginText()
    text.setFont("Helvetica", 12, PITCH)
    for column in range(COLUMNS):
        text.setTextOrigin(LEFT + column * CELL + 7, TOP)
        text.textLines(list(digits[column * ROWS :][:ROWS]), trim=0)
    text.setTextOrigin(LEFT, 100)
    text.textLine("   ".join(f"{roll}: {digits.count(roll)}" for roll in "0123456"))
    canvas.drawText(text)
    canvas.showPage()


if __name__ == "__main__":
    rl_config.useA85 = 0
    document = Canvas(sys.argv[2], pageCompression=1)
    draw_grid(document)
    for _ in range(int(sys.argv[1])):
        draw_page(document)
    document.save()
