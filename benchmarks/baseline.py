"""What a ReportLab user would write first: python baseline.py PAGES FILE.pdf"""

import secrets
import sys
from collections import Counter

from reportlab.platypus import Flowable, PageBreak, SimpleDocTemplate, Table

COLUMNS, ROWS = 25, 40


def page() -> list[Flowable]:
    rolls = [sum(secrets.randbelow(6) + 1 for _ in range(3)) % 7 for _ in range(COLUMNS * ROWS)]
    grid = Table([rolls[row::ROWS] for row in range(ROWS)], colWidths=20, rowHeights=14.3)
    grid.setStyle([("FONTSIZE", (0, 0), (-1, -1), 12), ("ALIGN", (0, 0), (-1, -1), "CENTER")])
    counts = Counter(rolls)
    return [grid, Table([list(range(7)), [counts[roll] for roll in range(7)]]), PageBreak()]


if __name__ == "__main__":
    document = SimpleDocTemplate(sys.argv[2], topMargin=36, bottomMargin=36)
    document.build([part for _ in range(int(sys.argv[1])) for part in page()])
