"""What the rules card says.

The card is a list of `Section`s, each made by one function here. Every chance in it is computed
from the dice, so the card cannot disagree with the sheets. Nothing here knows of fonts or sizes.
"""

from fractions import Fraction
from typing import NamedTuple

from ..dice.distribution import Dice
from ..dice.notation import parse_dice
from ..figures import decimal, percent
from .mod7 import SIZES, TARGET_NUMBERS, TRAITS, chance_of_success, converted_modifier

TITLE = "D6 MOD7"
SUBTITLE = "Rules card"
CREDITS = (
    "D6 MOD7 comes from the blog Sycarion Diversions. It adapts the Action! System, whose names "
    "for difficulty it uses under the Open Game License."
)


class Section(NamedTuple):
    """A heading, a table whose first row names the columns, and text. Each may be empty."""

    heading: str
    text: str = ""
    table: tuple[tuple[str, ...], ...] = ()
    labels: int = 1  # how many of the table's columns are words and not figures


def sections() -> list[list[list[Section]]]:
    """Return the card's sections, as they are arranged from the top down.

    Each line below is a band across the page. A band is a list of columns, from left to right, and
    a column is a list of sections, from top to bottom.
    """
    major = parse_dice("major")
    minor = parse_dice("minor")
    return [
        [[_how_to_roll()], [_success(major)]],
        [[_totals()]],
        [[_chances(major)], [_chances(minor)]],
        [[_targets(), _defence()], [_sizes(), _modifiers()], [_traits(), _damage(major)]],
    ]


def _how_to_roll() -> Section:
    return Section(
        "How to roll",
        "A major roll is the total of three d6, modulo 7: the remainder after taking away sevens. "
        "A minor roll uses two d6. Players make major rolls, and the game master's characters "
        "usually make minor ones. On a dice sheet, take the next number down the column.",
    )


def _success(major: Dice) -> Section:
    strength = 3
    skill = 3
    target = 9
    chance = percent(chance_of_success(major, strength + skill, target))
    return Section(
        "Success",
        "You succeed when attribute + skill + roll meets or beats the target number (TN). A zero "
        f"is bad luck, not an automatic failure. Your bonus is attribute + skill. With strength "
        f"{strength} and skill {skill} against TN {target}, you need a {target - strength - skill} "
        f"or better: {chance} on a major roll.",
    )


def _totals() -> Section:
    totals = range(2, 19)  # all that two or three d6 can add up to
    total_row = ("Total", *(str(total) for total in totals))
    roll_row = ("Roll", *(str(total % 7) for total in totals))
    return Section("From total to roll", table=(total_row, roll_row))


def _chances(dice: Dice) -> Section:
    """Return the chance of each bonus to meet each TN.

    The rows go from the first bonus that can meet the lowest TN to one that cannot miss the
    highest.
    """
    rows = [("Bonus", *map(str, TARGET_NUMBERS))]
    lowest_bonus = min(TARGET_NUMBERS) - max(dice.results)
    highest_bonus = max(TARGET_NUMBERS)
    for bonus in range(lowest_bonus, highest_bonus + 1):
        chances = (chance_of_success(dice, bonus, target) for target in TARGET_NUMBERS)
        rows.append((f"{bonus:+}", *map(_chance_cell, chances)))
    return Section(f"{dice.name.title()} roll: % chance to meet each TN", table=tuple(rows))


def _chance_cell(chance: Fraction) -> str:
    if chance == 0:
        return "–"
    if chance == 1:
        return "100"
    return decimal(100 * chance)


def _targets() -> Section:
    rows = ((str(number), name) for number, name in TARGET_NUMBERS.items())
    return Section("Target numbers", table=(("TN", "Difficulty"), *rows), labels=2)


def _defence() -> Section:
    return Section("Defence", "DEF = 3 + REF")


def _sizes() -> Section:
    rows = ((name, size, f"{modifier:+}" if modifier else "0") for name, size, modifier in SIZES)
    return Section("Size of the target", table=(("Size", "", "Modifier"), *rows), labels=2)


def _traits() -> Section:
    rows = ((name, f"{skill:+}", f"{initiative:+}") for name, skill, initiative in TRAITS)
    return Section(
        "Traits",
        "Traits for health or damage are as in the Action! System.",
        (("Trait", "Skill", "Initiative"), *rows),
    )


def _modifiers() -> Section:
    examples = (3, 6, 9)
    before = ", ".join(f"{modifier:+}" for modifier in examples)
    after = ", ".join(f"{converted_modifier(modifier):+}" for modifier in examples)
    return Section(
        "Action! System modifiers",
        f"Divide attack and other skill modifiers by 3, rounding away from zero: {before} become "
        f"{after}. Initiative modifiers stay as they are.",
    )


def _damage(major: Dice) -> Section:
    four_major = decimal(4 * _mean(major))
    four_d6 = decimal(4 * _mean(parse_dice("d6")))
    return Section(
        "Damage",
        "Damage stays plain d6: a 4D6 weapon does 4D6, so use a d6 sheet. Adding MOD7 rolls down "
        f"a column is optional, and weaker: four major rolls average {four_major}, "
        f"and 4D6 {four_d6}.",
    )


def _mean(dice: Dice) -> Fraction:
    return sum((result * dice.chance(result) for result in dice.results), Fraction())
