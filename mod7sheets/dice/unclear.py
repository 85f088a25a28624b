"""What to say about notation that is no roll, or that well-known dice tools read differently.

The parser asks here, and then refuses. Each answer spells out a form that works.
"""

import re
from collections.abc import Mapping

from ..errors import Doubt, WayOut, quoted
from .tokens import COMPARISON_SIGNS, Token
from .tree import Pool, Sum

# Rules that people write in words, and the notation for each. "4d6 drop lowest" is 4d6dl1.
_RULE_IN_WORDS = re.compile(
    r"""(?:and[ ]|,[ ]?)? (?P<verb> drop | keep | take ) (?:ping|ing)? [ ] (?:the[ ])?
    (?: (?P<count> [0-9]{1,2} | one | two | three ) [ ] )?
    (?P<end> high(?:est|er) | best | low(?:est|er) | worst )
    (?: [ ] (?P<count_behind> [0-9]{1,2} | one | two | three ) )? (?: [ ] (?:die|dice|roll) )?""",
    re.VERBOSE | re.IGNORECASE,
)
_ADVANTAGE = re.compile(
    r"(?i)\b(?:with |mit )?(?:(?P<worse>dis)?adv(?:antage)?|vorteil|(?P<nachteil>nachteil))\b"
)
_EXPLODING = re.compile(r"(?i)explod(ing|es?|ierend)|acing|aces")
# A label would print plain dice under these words, and so hide that their rule was not followed.
_WORDS_OF_RULES = re.compile(
    r"""\b (drop|keep|tak|explod|re-?roll|high|low|best|worst|plus|minus|times|twice|add|subtract
    |doubl|halv|half|divid|round|success|count|sum|total|max|min|above|below|under|over|open
    |(?:dis)?advantage|bonus|penalty|difficulty|wild|die|dice|vorteil|nachteil|höchst|niedrigst)
    (?: e | s | es | ed | er | est | ing | ping | imum )? \b""",
    re.VERBOSE | re.IGNORECASE,
)
_NUMBER_WORDS = {"one": "1", "two": "2", "three": "3"}


def likely_meaning(text: str, at: Token) -> str:
    """Return advice for a roll that was written in words, or '' if its form is not known."""
    if match := re.fullmatch(r"(?i)(?:([0-9]) )?coins?", text):
        return f"write {' & '.join(['coin'] * max(1, int(match[1] or 1)))}"
    if match := re.fullmatch(r"(?i)([2-9]) dice", text):
        apart = " & ".join(["d6"] * int(match[1]))
        return f'write {match[1]}d6 for their sum, or "{apart}" to see each die'
    if notation := _rule_in_notation(text):
        return f"write {notation} for that"
    # The d of "d20 dagger" and the w of "d20 with" were taken for dice: go back before them.
    before = re.sub(r" [^\W\d]+$", "", text[: at.start]).strip()
    rest = text[len(before) :].strip()
    if match := re.fullmatch(r"(?i)(max|min) ?\(([^()]{1,60})\)([-+ 0-9]{0,9})", text):
        keep = "kh1" if match[1].lower() == "max" else "kl1"
        return f"write {{{match[2]}}}{keep}{match[3]}".replace(", ", ",")
    if re.search(r"(?i)\bdeck\b", text):
        return "write cards for playing cards, or list your own, as in deck{ambush,calm:3}"
    is_a_word_apart = before and text[len(before) :].startswith(" ")
    if _WORDS_OF_RULES.search(rest):
        return (
            "write its rule in signs, as in 2d6+3, d20adv, 4d6dl1 (drop the lowest), d6r1 (reroll "
            "ones) or d6! (explode)"
        )
    names_dice = re.search(r"(?i)[dw][0-9%f{]|major|minor|coin|cards", before)
    if is_a_word_apart and names_dice and re.fullmatch(r"[^\W\d]{3}[\w '-]{0,37}", rest):
        labelled = f"{before[-60:]} [{rest}]"
        return f'if the words are only a heading, put them in square brackets, as in "{labelled}"'
    return ""


def _rule_in_notation(text: str) -> str:
    """Return the notation for a roll such as "2d20 keep highest", or "" if it is none of those."""
    if advantage := _ADVANTAGE.search(text):
        rest = _ADVANTAGE.sub("", text).replace(" ", "")
        roll = re.fullmatch(r"(?P<die>1?[dDwW][0-9]{1,5})?(?P<bonus>[-+][0-9]{1,5})?", rest)
        suffix = "dis" if advantage["worse"] or advantage["nachteil"] else "adv"
        return f"{roll['die'] or 'd20'}{suffix}{roll['bonus'] or ''}" if roll else ""
    match = re.fullmatch(r"(?P<dice>[0-9]{0,3}[dDwW][0-9]{1,5}) ?(?P<words>.{1,60})", text)
    if not match:
        return ""
    if _EXPLODING.fullmatch(match["words"]):
        return f"{match['dice']}!"
    rule = _RULE_IN_WORDS.fullmatch(match["words"])
    if not rule:
        return ""
    verb = "d" if rule["verb"].lower() == "drop" else "k"
    end = "h" if rule["end"].lower().startswith(("high", "best")) else "l"
    count = (rule["count"] or rule["count_behind"] or "1").lower()
    return f"{match['dice']}{verb}{end}{_NUMBER_WORDS.get(count, count)}"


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
    """Return the doubt about the tokens from `first` to `last`, with a form for each meaning."""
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
