"""The words that the reader knows: the names of dice, and the usual headings of columns."""

import re
from collections.abc import Sequence

_ONE_DIE = "[0-9]{0,2}[dDwW](?:[0-9]{1,5}|%)"  # d6, 2D6, 3W20, d%
# A die as a word of its own, with any dice or numbers that are added: 2d6, d8 + d12, d10-1.
DIE = re.compile(rf"(?<![^\W_]){_ONE_DIE}(?: ?[-+] ?(?:{_ONE_DIE}|[0-9]{{1,3}})){{0,3}}(?![^\W_])")
MOST_NAMED_DICE = 5  # that are tried for one table

# Headings that could stand in any table, and so say nothing about this one.
_ROLL_WORDS = ["roll", "rolls", "die", "dice", "percentile", "wurf", "tirada", "jet"]
_COUNTING_WORDS = ["no", "nr", "number", "result", "results", "from", "range", "total"]
_ENTRY_WORDS = [
    "entry",
    "entries",
    "result",
    "results",
    "effect",
    "effects",
    "outcome",
    "outcomes",
    "text",
]
_THING_WORDS = ["name", "names", "item", "items", "description"]

_WEIGHT_HEADING = re.compile(r"\W*+weights?\W*", re.IGNORECASE)
CHANCE_HEADING = re.compile(
    r"%|\W*+(chances?|prob\w*|odds|percent(age)?|likelihood|frequency)\W*", re.IGNORECASE
)


def dice_named(text: str) -> list[str]:
    """Return the first few different dice that a text names, as they are written."""
    return list(dict.fromkeys(DIE.findall(text)))[:MOST_NAMED_DICE]


def is_same_die(one: str, other: str) -> bool:
    """Return whether two names are those of one die, as 1D6 and d6 are."""
    return _usual_spelling(one) == _usual_spelling(other)


def _usual_spelling(die: str) -> str:
    spelling = die.lower().replace("w", "d").replace("%", "100").replace(" ", "")
    return re.sub(r"\b1d", "d", spelling)


def _has_only(text: str, known_words: Sequence[str]) -> bool:
    """Return whether a text has no words but these, apart from dice and punctuation."""
    words = re.findall(r"[^\W_]+", DIE.sub("", text).lower())
    return all(word in known_words for word in words)


def names_a_roll(heading: str) -> bool:
    """Return whether a column's heading says that it is rolled: d6, Roll or Total roll."""
    return bool(DIE.search(heading)) or (
        may_head_results(heading) and not _has_only(heading, _COUNTING_WORDS)
    )


def may_head_results(heading: str) -> bool:
    """Return whether a heading suits a die's results: Roll, No., #, Result, From, or none."""
    return _has_only(heading, _ROLL_WORDS + _COUNTING_WORDS)


def is_no_title(text: str) -> bool:
    """Return whether a line or a heading says only what any table has: d6, The Roll, Result."""
    return _has_only(text, [*_ROLL_WORDS, *_ENTRY_WORDS, "the", "table"])


def is_usual_heading(text: str) -> bool:
    """Return whether a column's heading is one that any table might have: d6, Result, Name."""
    return _has_only(text, _ROLL_WORDS + _ENTRY_WORDS + _THING_WORDS)


def is_usual_word(text: str) -> bool:
    """Return whether a text is a single word such as Result or Name, and so is no entry."""
    return text.strip("*_`:. ").lower() in _ROLL_WORDS + _ENTRY_WORDS + _THING_WORDS


def names_weights(cells: Sequence[str]) -> bool:
    """Return whether any of these cells is a heading such as Weight, Chance or %."""
    return any(_WEIGHT_HEADING.fullmatch(cell) or CHANCE_HEADING.fullmatch(cell) for cell in cells)


def is_heading_row(cells: Sequence[str]) -> bool:
    """Return whether a row's cells are headings: one is weight or chance, or all are usual."""
    if names_weights(cells):
        return True
    return all(map(is_usual_heading, cells)) and not all(map(DIE.fullmatch, cells))
