"""The figures of the D6 MOD7 game: its target numbers, traits and sizes.

The facts come from the blog Sycarion Diversions, whose system adapts the Action! System.
"""

import math
import re
from fractions import Fraction

from ..dice.distribution import Dice
from ..errors import InputError, quoted

TARGET_NUMBERS = {
    9: "Average or Easy",
    10: "Tricky",
    11: "Challenging",
    12: "Difficult",
    13: "Demanding",
    14: "Extreme",
    15: "Legendary",
}

# name, bonus to a skill, bonus to initiative
TRAITS = (("Convenience", 1, 2), ("Edge", 2, 4), ("Gift", 3, 6))

# name, size, modifier
SIZES = (
    ("Gargantuan", "32 m or more", 4),
    ("Huge", "16 m or more", 3),
    ("Very large", "8 m or more", 2),
    ("Large", "4 m or more", 1),
    ("Medium", "2 m", 0),
    ("Small", "1 m or less", -1),
    ("Very small", "1/2 m or less", -2),
    ("Tiny", "1/4 m or less", -3),
)


def parse_target(text: str) -> int:
    """Read a target number from its figure or its name."""
    word = text.strip().lower()
    if re.fullmatch(r"[-+]?[0-9]{1,9}", word):
        return int(word)
    numbers_by_name = {}
    for number, label in TARGET_NUMBERS.items():
        for name in label.lower().split(" or "):  # "Average or Easy" is two names.
            numbers_by_name[name] = number
    if word not in numbers_by_name:
        raise InputError(
            f"{quoted(text)} is not a target number; give a whole number or one of "
            f"{', '.join(numbers_by_name)}."
        )
    return numbers_by_name[word]


def chance_of_success(dice: Dice, bonus: int, target: int) -> Fraction:
    """Return the chance that bonus + roll meets or beats the target number."""
    return dice.chance_at_least(target - bonus)


def converted_modifier(modifier: int) -> int:
    """Convert a skill modifier of the Action! System: a third of it, rounded away from zero."""
    size = math.ceil(Fraction(abs(modifier), 3))
    return size if modifier > 0 else -size
