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
    """A heading, a table whose first row names the columns, and text. It has one of the two."""

    heading: str
    text: str = ""
    table: tuple[tuple[str, ...], ...] = ()
    labels: int = 1  # how many of the table's columns are words and not figures


def sections() -> list[list[Section]]:
    """Return the card's sections, in rows from the top down."""
    major = parse_dice("major")
    minor = parse_dice("minor")
    return [
        [_how_to_roll(), _success(major)],
        [_totals()],
        [_chances(major, minor)],
        [_targets(), _sizes()],
        [_traits(), _defence()],
        [_damage(major), _modifiers()],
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


def _chances(major: Dice, minor: Dice) -> Section:
    """Return the chance of each roll that can be needed."""
    needed = major.results[1:]
    rows = [("Roll needed", "0 or less", *map(str, needed), f"{needed[-1] + 1}+")]
    for dice in major, minor:
        chances = (percent(dice.chance_at_least(roll)) for roll in needed)
        rows.append((f"{dice.name.title()} roll", "always", *chances, "never"))
    return Section("Your chances: take your bonus from the TN", table=tuple(rows))


def _targets() -> Section:
    rows = ((str(number), name) for number, name in TARGET_NUMBERS.items())
    return Section("Target numbers", table=(("TN", "Difficulty"), *rows), labels=2)


def _defence() -> Section:
    return Section(
        "Defence and health",
        "Your defence is DEF = 3 + REF. Traits for health or damage are as in the Action! System.",
    )


def _sizes() -> Section:
    rows = ((name, size, _signed(modifier)) for name, size, modifier in SIZES)
    return Section("Size of the target", table=(("Size", "", "Modifier"), *rows), labels=2)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−") if number else "0"


def _traits() -> Section:
    rows = ((name, f"{skill:+}", f"{initiative:+}") for name, skill, initiative in TRAITS)
    return Section("Traits", table=(("Trait", "Skill", "Initiative"), *rows))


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
        "Damage stays plain d6: a 4d6 weapon does 4d6, so use a d6 sheet. Adding MOD7 rolls down "
        f"a column is optional, and weaker: four major rolls average {four_major}, "
        f"and 4d6 {four_d6}.",
    )


def _mean(dice: Dice) -> Fraction:
    return sum((result * dice.chance(result) for result in dice.results), Fraction())
