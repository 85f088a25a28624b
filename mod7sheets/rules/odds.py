"""The odds of dice, as text for a terminal.

Every figure is exact: it comes from counting the equally likely throws that give each roll, and is
rounded only as it is written.
"""

from ..dice.distribution import NAMED, Dice
from ..dice.notation import parse_dice
from ..dice.tree import MAX_EXPLOSIONS
from ..figures import decimal, percent, text_table
from .tables import TARGET_NUMBERS, chance_of_success


def describe(dice: Dice) -> str:
    """The dice by name and spelling, as in "major (3d6 mod 7)", or once if those are the same."""
    return f"{dice.name} ({dice})" if dice.name in NAMED else dice.name


def odds_table(dice: Dice) -> str:
    """One row for each roll that the dice can give. Dice side by side get a table each."""
    if len(dice.parts) > 1:
        tables = "\n\n".join(map(odds_table, dict.fromkeys(dice.parts)))
        return f"{describe(dice)}: each is rolled by itself, so multiply their chances\n\n{tables}"
    if not dice.is_number:
        return _table_of_words(dice.entries)
    rows = [("Roll", "Chance", "This or more", "Ways")]
    for roll, ways in zip(dice.results, dice.ways, strict=True):
        chance = percent(dice.chance(roll))
        chance_at_least = percent(dice.chance_at_least(roll))
        rows.append((str(roll), chance, chance_at_least, str(ways)))
    note = f", with a die thrown again at most {MAX_EXPLOSIONS} times" if dice.explodes else ""
    return f"{describe(dice)}: {dice.throws} equally likely throws{note}\n\n{text_table(rows)}"


def _table_of_words(dice: Dice) -> str:
    rows = [("Roll", "Chance", "Ways")]
    for result, ways in zip(dice.results, dice.ways, strict=True):
        rows.append((dice.face(result), percent(dice.chance(result)), str(ways)))
    what = "cards, with the chances for the first" if dice.deck_size else "equally likely throws"
    return f"{describe(dice)}: {dice.throws} {what}\n\n{text_table(rows)}"


def chances(table: Dice) -> str:
    """A line for each entry, which comes last since it may be long: ' 25.0%  9 in 36  Rude'."""
    dice = table.entries
    rows = [
        (percent(dice.chance(result)), f"{ways} in {dice.throws}")
        for result, ways in zip(dice.results, dice.ways, strict=True)
    ]
    lines = zip(text_table(rows).splitlines(), map(dice.face, dice.results), strict=True)
    return "\n".join(f"{figures}  {face}" for figures, face in lines)


def edge_table() -> str:
    """Major beside minor, with the players' edge."""
    major = parse_dice("major")
    minor = parse_dice("minor")
    rows = [
        ["", "Major", "", "", "Minor", "", "", "Players'"],
        ["Roll", "ways", "chance", "or more", "ways", "chance", "or more", "edge"],
    ]
    for index, roll in enumerate(major.results):
        row = [str(roll)]
        for dice in major, minor:
            row.append(f"{dice.ways[index]}/{dice.throws}")
            row += [percent(dice.chance(roll)), percent(dice.chance_at_least(roll))]
        edge = major.chance_at_least(roll) - minor.chance_at_least(roll)
        row.append(f"+{decimal(100 * edge)}")
        rows.append(row)
    return (
        f"{describe(major)} beside {describe(minor)}\n\n{text_table(rows)}\n\n"
        "The edge is in percentage points: how much more often a major roll gives this or more."
    )


def success_lines(dice: Dice, bonus: int, target: int | None) -> str:
    """The chance against one target number, or against each named one."""
    targets = list(TARGET_NUMBERS) if target is None else [target]
    is_mod7 = dice.spelling.endswith("d6 mod 7")  # Names such as "Tricky" belong to that game.
    lines = []
    for number in targets:
        name = f" ({TARGET_NUMBERS[number]})" if is_mod7 and number in TARGET_NUMBERS else ""
        chance = chance_of_success(dice, bonus, number)
        if chance == 1:
            needs = "cannot fail"
        elif chance == 0:
            needs = "cannot succeed"
        else:
            needs = f"needs {number - bonus} or more"
        lines.append(
            f"{describe(dice)} {bonus:+} against TN {number}{name}: {percent(chance)}, {needs}"
        )
    return "\n".join(lines)
