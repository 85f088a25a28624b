"""What to say about notation that is no roll, or that well-known dice tools read differently.

The parser asks here, and then refuses. Each answer spells out a form that works.
"""

import re
from collections.abc import Mapping

from ..errors import Doubt, WayOut, quoted
from .tokens import COMPARISON_SIGNS, Token
from .tree import Pool, Sum


def likely_meaning(text: str, at: Token) -> str:
    """Return advice for a roll that was written in words, or '' if it is in no form that
    we know.
    """
    # The d of "d20 dagger" and the w of "d20 with" were taken for dice: go back before them.
    before = re.sub(r" [^\W\d]+$", "", text[: at.start]).strip()
    rest = text[len(before) :].strip()
    if match := re.search(r"\b(dis)?adv(antage)?\b", rest, re.IGNORECASE):
        suffix = "dis" if match[1] else "adv"
        roll = before[:60] or "d20"
        return "write " + re.sub("[dDwW][0-9]+", rf"\g<0>{suffix}", roll, count=1)
    if match := re.search(r"\b(max|min) ?\((.{1,60})\)", text, re.IGNORECASE):
        keep = "kh1" if match[1].lower() == "max" else "kl1"
        return f"write {{{match[2].replace(' ', '')}}}{keep}"
    if re.search(r"(?i)\bdeck\b", text):
        return "write cards for playing cards, or list your own, as in deck{ambush,calm:3}"
    is_a_word_apart = before and text[len(before) :].startswith(" ")
    if is_a_word_apart and re.fullmatch(r"[^\W\d]{3}[\w '-]{0,37}", rest):
        return f'put a label in square brackets, as in "{before[-60:]} [{rest}]"'
    return ""


def respelt(text: str, first: Token, last: Token, *readings: str) -> str:
    """Return advice to write `text` with each of `readings` in place of `first` to `last`.

    For example, "write d10*10 or d10!". At most 100 characters are shown on either side.
    """
    before = text[: first.start][-100:]
    after = text[last.end :][:100]
    return "write " + " or ".join(before + reading + after for reading in readings)


def comparison_beside_arithmetic(tokens: list[Token]) -> Token | None:
    """Return the comparison in a sum that has both that and arithmetic outside all brackets.

    d20+d4>=3 might count the d4 as a hit, or test the total. The comparison of a reroll, as in
    d6r<=2+1, is never in doubt.
    """
    depth = 0
    comparison = None
    has_arithmetic = False
    follows_reroll = False
    for token in tokens:
        if token.kind in ("(", "{"):
            depth += 1
        elif token.kind in (")", "}"):
            depth -= 1
        elif depth == 0 and token.kind in COMPARISON_SIGNS and not follows_reroll:
            comparison = token
        elif depth == 0 and token.kind in ("+", "-", "*", "x"):
            has_arithmetic = True
        follows_reroll = token.kind in ("r", "ro")
    return comparison if has_arithmetic else None


def doubt(text: str, first: Token, last: Token, readings: Mapping[str, str]) -> Doubt:
    """Return the doubt about the tokens from `first` to `last`, with a way to write each
    meaning.
    """
    choices = ", or ".join(
        f"{quoted(spelt, 60)} for {meaning}" for meaning, spelt in readings.items()
    )
    typed = quoted(text[first.start : last.end])
    whole_texts = [text[: first.start] + spelt + text[last.end :] for spelt in readings.values()]
    ways_out = [WayOut("dice", (whole,)) for whole in whole_texts]
    return Doubt(f"{typed} can be read in two ways; write {choices}.", "dice", ways_out)


def game_or_one_die(typed: str) -> Doubt:
    """Return the doubt about 'd6 mod 7', which is both a roll and the name of a game."""
    return Doubt(
        f"{quoted(typed)} is the name of a game, which has other rolls than one d6; choose the "
        "game mod7, or write '1d6 mod 7' for the one die.",
        "dice",
        [WayOut("game", ("mod7",)), WayOut("dice", ("1d6 mod 7",))],
    )


def digit_readings(sides: int) -> dict[str, str]:
    """Return the two meanings of a die such as d666, and how to write each. Other dice have none.

    To most game tables d666 is three d6, as d66 is two.
    """
    digits = str(sides)
    if not re.fullmatch(r"([468])\1+", digits) or sides == 66:
        return {}
    return {
        "dice read as digits": f"{len(digits)}d{digits[0]} digits",
        f"one die with {sides} sides": f"1d{sides}",
    }


def leading_sign_readings(signs: str, tree: Sum) -> dict[str, str]:
    """Return the two meanings of +d20 or -d20 at the start of a roll, and how to write each."""
    if len(signs) != 1 or not re.fullmatch("d[0-9]+", str(tree)):
        return {}
    better, worse = f"{tree}adv", f"{tree}dis"
    if str(tree) == "d100":  # Percentile games roll under, so the lower roll is the better.
        better, worse = "2d100kl1", "2d100kh1"
    if signs == "+":
        return {"advantage": better, "a plain roll": f"1{tree}"}
    return {"disadvantage": worse, "a roll below zero": f"0-{tree}"}


def doubled_sign_readings(signs: str, tree: Sum, before: Sum) -> dict[str, str]:
    """Return the two meanings of the ++2 in 4d6++2, and how to write each.

    To some tools, it changes each of the dice `before` it.
    """
    if signs not in ("++", "--") or tree.terms:
        return {}
    pools = (term for _, term in before.terms if isinstance(term, Pool))
    dice = sum(abs(pool.keep) or pool.count for pool in pools) or 1
    return {
        "a change to each die": f"{signs[0]}{dice * tree.constant}",
        "adding to the total": f"+{tree.constant}",
    }
