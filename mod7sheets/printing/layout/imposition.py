"""Where the panels are on a page: one that fills it, cards, strips, or a booklet's eight.

A booklet is printed on one side of a sheet of paper that lies on its side. The upper row of its
pages is upside down, and the paper is cut along the middle of the two inner columns:

    +---+---+---+---+
    | 4 | 3 | 2 | 1 |
    +---+===+===+---+
    | 5 | 6 | 7 | C |    C is the cover
    +---+---+---+---+
"""

from functools import lru_cache
from typing import NamedTuple

from ...sheets.styles.paper import PAPERS, paper_size
from ...sheets.styles.template import Card
from .marks import STRONG_LINE, Box, Mark, NoRoom, Point, Rule

MARGIN = 36
CARD_PADDING = 12
CUT_MARK = 7
FOLD_PADDING = 8
FOLD_MARGIN = 12  # on each side of the fold
SMALLEST_PANEL = 72
# The column and row of each booklet page, from the front. The upper row is upside down.
_BOOKLET = (3, 1), (3, 0), (2, 0), (1, 0), (0, 0), (0, 1), (1, 1), (2, 1)


class Place(NamedTuple):
    """Where a panel's own upper left corner is on the page."""

    origin: Point
    upside_down: bool = False


class Imposition(NamedTuple):
    """How a page is divided: its size, and the places and the size of its panels."""

    size: Point  # of the page
    places: tuple[Place, ...]
    width: float  # of each panel
    height: float
    page_marks: tuple[Mark, ...] = ()  # folds
    panel_marks: tuple[Mark, ...] = ()  # the edges of each card
    cover: Place | None = None


def printable(paper: str) -> Box:
    """Return the part of the paper that is drawn on, centred and at least half an inch from each
    edge.

    A4 and Letter get the same block, so that a file made for either prints on the other.
    """
    width, height = paper_size(paper)
    block_width = int(width) - 2 * MARGIN - 1
    if paper in PAPERS:
        block_width = min(522, block_width)
    block_height = 720 if paper in ("a4", "letter") else int(height) - 2 * MARGIN
    return Box((width - block_width) / 2, (height - block_height) / 2, block_width, block_height)


@lru_cache(maxsize=64)
def impose(card: Card, paper: str) -> Imposition:
    """Divide a page as a template's `card` says. Raises NoRoom if too little is left."""
    block = printable(paper)
    if card.booklet:
        found = _booklet(paper)
        if card.cover:
            found = found._replace(cover=found.places[0], places=found.places[1:])
    elif card.width:
        found = _cards(card, block, paper_size(paper))
    elif card.strips > 1:
        found = _strips(card.strips, block, paper_size(paper))
    else:
        whole = Place((block.x, block.y))
        found = Imposition(paper_size(paper), (whole,), block.width, block.height)
    if min(found.width, found.height) < SMALLEST_PANEL:
        problem = "less than an inch is left to print on"
        if card.width:
            least = SMALLEST_PANEL + 2 * CARD_PADDING
            problem += f"; card.width and card.height must be at least {least}"
        raise NoRoom(problem)
    return found


def _cards(card: Card, block: Box, size: Point) -> Imposition:
    across = int(block.width // card.width)
    down = int(block.height // card.height)
    if min(across, down) < 1:
        raise NoRoom(
            f"a card of card.width {card.width:g} and card.height {card.height:g} is too large"
        )
    left = block.x + (block.width - across * card.width) / 2 + CARD_PADDING
    top = block.y + (block.height - down * card.height) / 2 + CARD_PADDING
    places = tuple(
        Place((left + column * card.width, top + row * card.height))
        for row in range(down)
        for column in range(across)
    )
    width = card.width - 2 * CARD_PADDING
    height = card.height - 2 * CARD_PADDING
    return Imposition(size, places, width, height, panel_marks=_cut_marks(width, height))


def _cut_marks(width: float, height: float) -> tuple[Mark, ...]:
    """Return a dotted edge round a card, with solid corners."""
    left = top = -CARD_PADDING
    right = width + CARD_PADDING
    bottom = height + CARD_PADDING
    marks = [Rule(x, top, x, bottom, dotted=True) for x in (left, right)]
    marks += [Rule(left, y, right, y, dotted=True) for y in (top, bottom)]
    for x, across in (left, CUT_MARK), (right, -CUT_MARK):
        for y, down in (top, CUT_MARK), (bottom, -CUT_MARK):
            marks += [Rule(x, y, x + across, y, STRONG_LINE), Rule(x, y, x, y + down, STRONG_LINE)]
    return tuple(marks)


def _strips(count: int, block: Box, size: Point) -> Imposition:
    """Divide a page into strips. Their count is even, so one fold is at the paper's own middle."""
    step = (block.width + 2 * FOLD_MARGIN) / count
    places = tuple(Place((block.x + n * step, block.y)) for n in range(count))
    folds = tuple(
        Rule(x, block.y, x, block.y + block.height, STRONG_LINE, dotted=True)
        for x in (block.x - FOLD_MARGIN + n * step for n in range(1, count))
    )
    return Imposition(size, places, step - 2 * FOLD_MARGIN, block.height, page_marks=folds)


def _booklet(paper: str) -> Imposition:
    """Divide a page into a booklet's eight. The top of each is at the paper's middle."""
    down, across = sorted(paper_size(paper))
    quarter = across / 4
    middle = down / 2
    edge = MARGIN + 0.5
    width = int(quarter - edge - FOLD_PADDING)
    height = int(middle - edge - FOLD_PADDING)
    # The outer pages keep clear of the paper's edge, and the inner ones are centred between folds.
    inset = (quarter - width) / 2
    lefts = [edge, quarter + inset, 2 * quarter + inset, across - edge - width]
    places = []
    for column, row in _BOOKLET:
        if row == 0:
            places.append(Place((lefts[column] + width, middle - FOLD_PADDING), upside_down=True))
        else:
            places.append(Place((lefts[column], middle + FOLD_PADDING)))

    marks = [Rule(n * quarter, edge, n * quarter, down - edge, dotted=True) for n in (1, 2, 3)]
    marks.append(Rule(edge, middle, quarter, middle, dotted=True))
    marks.append(Rule(3 * quarter, middle, across - edge, middle, dotted=True))
    marks.append(Rule(quarter, middle, 3 * quarter, middle, STRONG_LINE))  # the cut
    for end in quarter, 3 * quarter:
        marks.append(Rule(end, middle - CUT_MARK, end, middle + CUT_MARK, STRONG_LINE))
    return Imposition((across, down), tuple(places), width, height, page_marks=tuple(marks))
