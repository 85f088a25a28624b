"""The four card suits, which the built-in font lacks, as PDF path operators.

The red suits are hollow and the black ones solid, so that they differ in a photocopy. Lengths are
in thousandths of the type size.
"""

from typing import NamedTuple

WIDTH = 700


class Suit(NamedTuple):
    """The drawing of a suit. `name` is the glyph's standard name, by which viewers know it."""

    name: str
    box: str  # left, bottom, right and top
    drawing: str


def _disc(x: int, y: int, radius: int) -> str:
    """Return the operators for two curves, which at this size pass for a filled circle."""
    bulge = 4 * radius // 3
    left = x - radius
    right = x + radius
    return (
        f"{left} {y} m {left} {y + bulge} {right} {y + bulge} {right} {y} c "
        f"{right} {y - bulge} {left} {y - bulge} {left} {y} c f "
    )


SUITS = {
    "♠": Suit(
        "spade",
        "70 -10 650 690",
        "360 690 m 280 530 70 420 70 260 c 70 110 250 70 332 200 c 325 110 300 50 240 -10 c "
        "480 -10 l 420 50 395 110 388 200 c 470 70 650 110 650 260 c 650 420 440 530 360 690 c f",
    ),
    "♥": Suit(
        "heart",
        "60 -10 660 660",
        "66 w 1 j 360 25 m 270 165 95 300 95 465 c 95 645 310 675 360 495 c "
        "410 675 625 645 625 465 c 625 300 450 165 360 25 c s",
    ),
    # Its sides bend inwards, and it is wider and thinner than a digit, so that 10♦ is not 100.
    "♦": Suit(
        "diamond",
        "60 -90 700 750",
        "50 w 0 j 20 M 385 0 m 435 140 515 250 640 330 c 515 410 435 520 385 660 c "
        "335 520 255 410 130 330 c 255 250 335 140 385 0 c s",
    ),
    "♣": Suit(
        "club",
        "40 -10 680 675",
        _disc(360, 535, 140)
        + _disc(180, 265, 140)
        + _disc(540, 265, 140)
        + _disc(360, 330, 75)
        + "340 330 m 335 130 310 50 250 -10 c 470 -10 l 410 50 385 130 380 330 c f",
    ),
}
