"""The odds of dice, as text for a terminal.

Every figure is exact: it comes from counting the equally likely throws that give each roll, and is
rounded only as it is written.
"""

from collections.abc import Sequence

from ..dice.distribution import NAMED, Dice
from ..dice.notation import parse_dice
from ..dice.tree import MAX_EXPLOSIONS
from ..figures import aligned_columns, decimal, percent
from .mod7 import TARGET_NUMBERS, chance_of_success

LONGEST_BAR = 30  # characters
SHORT_BAR = 10  # where other columns follow it


def describe(dice: Dice) -> str:
    """Name the dice, with their spelling if that differs: "major (3d6 mod 7)"."""
    return f"{dice.name} ({dice})" if dice.name in NAMED else dice.name


def odds_text(dice: Dice, bar: str | None = None) -> str:
    """Write out the odds, with a row for each roll. Dice side by side are shown one by one."""
    if len(dice.parts) > 1:
        tables = "\n\n".join(odds_text(part, bar) for part in dict.fromkeys(dice.parts))
        return f"{describe(dice)}: each is rolled by itself, so multiply their chances\n\n{tables}"
    if not dice.is_number:
        return _odds_of_words(dice.entries, bar)
    rows = [("Roll", "Chance", "This or more", "Ways")]
    for roll, ways in zip(dice.results, dice.ways, strict=True):
        chance = percent(dice.chance(roll))
        chance_at_least = percent(dice.chance_at_least(roll))
        rows.append((str(roll), chance, chance_at_least, str(ways)))
    note = f", with a die thrown again at most {MAX_EXPLOSIONS} times" if dice.explodes else ""
    title = f"{describe(dice)}: {dice.throws} equally likely throws{note}"
    return f"{title}\n\n{_with_bars(rows, dice, bar)}"


def _odds_of_words(dice: Dice, bar: str | None) -> str:
    rows = [("Roll", "Chance", "Ways")]
    for result, ways in zip(dice.results, dice.ways, strict=True):
        rows.append((dice.face(result), percent(dice.chance(result)), str(ways)))
    what = "cards, with the chances for the first" if dice.deck_size else "equally likely throws"
    return f"{describe(dice)}: {dice.throws} {what}\n\n{_with_bars(rows, dice, bar)}"


def _with_bars(rows: Sequence[Sequence[str]], dice: Dice, bar: str | None) -> str:
    """Write a row of headings and one for each result, with a bar for its chance if one
    is given.
    """
    heading, *lines = aligned_columns(rows).splitlines()
    if bar:
        bars = _bars(dice, bar, LONGEST_BAR)
        lines = [f"{line}  {own}".rstrip() for line, own in zip(lines, bars, strict=True)]
    return "\n".join([heading, *lines])


def _bars(dice: Dice, bar: str, longest: int) -> list[str]:
    """Return a bar for each result, made of the character `bar`. The likeliest has the longest."""
    most = max(dice.ways)
    return [bar * round(longest * ways / most) for ways in dice.ways]


def chances(table: Dice, bar: str | None = None) -> str:
    """Write a line for each entry of a random table: ' 25.0%  9 in 36  Rude'."""
    dice = table.entries
    rows: list[tuple[str, ...]] = [
        (percent(dice.chance(result)), f"{ways} in {dice.throws}")
        for result, ways in zip(dice.results, dice.ways, strict=True)
    ]
    if bar:
        bars = _bars(dice, bar, SHORT_BAR)
        rows = [(*row, own.ljust(SHORT_BAR)) for row, own in zip(rows, bars, strict=True)]
    faces = map(dice.face, dice.results)
    figures = aligned_columns(rows).splitlines()
    width = max(map(len, figures))
    return "\n".join(f"{own:{width}}  {face}" for own, face in zip(figures, faces, strict=True))


def major_and_minor_text(bar: str | None = None) -> str:
    """Write out the odds of major and minor rolls side by side, with the players' edge."""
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
    if bar:  # Each goes after its column of chances, the second first so that the first stays put.
        for column, dice in (6, minor), (3, major):
            for row, own in zip(rows, ["", "", *_bars(dice, bar, SHORT_BAR)], strict=True):
                row.insert(column, own.ljust(SHORT_BAR))
    return (
        f"{describe(major)} beside {describe(minor)}\n\n{aligned_columns(rows)}\n\n"
        "The edge is in percentage points: how much more often a major roll gives this or more."
    )


def success_lines(dice: Dice, bonus: int, target: int | None) -> str:
    """Write the chance against one target number or, if that is None, against each named one."""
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
