"""The small language of dice: from what a user types to `Dice` in canonical spelling."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ..errors import InputError, quoted
from .dice import NAMED, Dice, ways_to_keep_highest, ways_to_sum

# Within these bounds the odds of any dice take about a second at most.
MAX_DICE = 100
MAX_FACES = 10_000  # dice times sides
MAX_KEPT_FACES = 2_000  # kept dice times sides
MAX_MODIFIER = 1_000

EXAMPLES = 'major, minor, d6, d20, d%, 2d6+1, 4dF, d66, 4d6kh3, 2d20kl1 or "4d6 mod 7"'

_DICE = re.compile(
    r"""(?P<count>[0-9]{1,9})? \s* d \s* (?P<sides>[0-9]{1,9}|%|f)
    (?: \s* k \s* (?P<end>[hl]) \s* (?P<keep>[0-9]{1,9})? )?
    (?: \s* (?P<sign>[-+]) \s* (?P<modifier>[0-9]{1,9}) )?
    (?: \s* mod \s* (?P<mod>[0-9]{1,9}) )?""",
    re.VERBOSE,
)
_JOINTS = "mod", "+", "-"
_SEPARATOR = re.compile(r"[,;\n]| and | & ")
_SPACE_BEFORE_DICE = re.compile(r" (?=[0-9]*d[0-9%f]|major|minor)", re.IGNORECASE)


class _Refused(Exception):
    """Why these dice cannot be thrown."""


@lru_cache(maxsize=256)
def parse_dice(text: str) -> Dice:
    """The dice that `text` names, such as 'major', 'd20', '4d6kh3' or '3D6 MOD7'."""
    try:
        return _parse(text)
    except _Refused as why:
        raise InputError(f"{quoted(text)} {why}; try {EXAMPLES}.", "dice") from None


def split_dice(text: str) -> list[str]:
    """The spellings in a list, such as 'major, d6' or '3d6 mod 7 d20'."""
    words: list[str] = []
    for part in _SEPARATOR.split(text):
        part = " ".join(part.split())
        if part:
            words += [part] if _DICE.fullmatch(part.lower()) else _SPACE_BEFORE_DICE.split(part)
    return words


def parse_dice_list(text: str) -> list[Dice]:
    return [parse_dice(word) for word in split_dice(text)]


def parse_dice_arguments(arguments: Iterable[str]) -> list[Dice]:
    """Dice from a command line, where an unquoted `3d6 mod 7` arrives in three pieces."""
    texts: list[str] = []
    for argument in arguments:
        if texts and (argument.lower().startswith(_JOINTS) or texts[-1].lower().endswith(_JOINTS)):
            texts[-1] += " " + argument
        else:
            texts.append(argument)
    return [dice for text in texts for dice in parse_dice_list(text) or [parse_dice(text)]]


def _parse(text: str) -> Dice:
    text = " ".join(text.lower().replace("−", "-").split())
    match = _DICE.fullmatch(NAMED.get(text, text))
    if not match:
        raise _Refused("is not dice that this program knows")
    spelling, totals = _throw(match)

    modifier = int(match["sign"] + match["modifier"]) if match["sign"] else 0
    if abs(modifier) > MAX_MODIFIER:
        raise _Refused(f"adds or takes away more than {MAX_MODIFIER:,}")
    if modifier:
        spelling += f"{modifier:+}"
    mod = int(match["mod"]) if match["mod"] else None
    if mod is not None:
        if not 2 <= mod <= MAX_FACES:
            raise _Refused(f"needs a mod from 2 to {MAX_FACES:,}")
        spelling += f" mod {mod}"

    ways: Counter[int] = Counter()
    for total, count in totals.items():
        ways[(total + modifier) % mod if mod else total + modifier] += count
    results = tuple(sorted(ways))
    return Dice(spelling, results, tuple(ways[result] for result in results))


def _throw(match: re.Match[str]) -> tuple[str, dict[int, int]]:
    """The spelling of the part before any modifier, and the ways to each of its totals."""
    count = int(match["count"] or 1)
    keep = int(match["keep"] or 1) if match["end"] else count
    fudge = match["sides"] == "f"
    sides = 3 if fudge else 100 if match["sides"] == "%" else int(match["sides"])

    if count < 1 or sides < 2:
        raise _Refused("needs at least one die, with at least two sides")
    if not 1 <= keep <= count:
        raise _Refused("must keep at least one die and no more than it throws")
    if count > MAX_DICE or count * sides > MAX_FACES:
        raise _Refused(f"is past the limit of {MAX_DICE} dice and {MAX_FACES:,} faces in all")
    if keep < count and keep * sides > MAX_KEPT_FACES:
        raise _Refused(f"is past the limit of {MAX_KEPT_FACES:,} faces on the kept dice")
    if sides == 66:
        if count > 1:
            raise _Refused("is unclear, since d66 is itself two dice read as tens and units")
        return "d66", {10 * tens + units: 1 for tens in range(1, 7) for units in range(1, 7)}

    spelling = f"{count if count > 1 else ''}d{'F' if fudge else sides}"
    if keep == count:
        ways = ways_to_sum(count, sides)
    else:
        spelling += f"k{match['end']}{keep}"
        ways = ways_to_keep_highest(count, sides, keep)
        if match["end"] == "l":  # Keeping the lowest is keeping the highest, upside down.
            ways.reverse()
    return spelling, dict(enumerate(ways, -keep if fudge else keep))
