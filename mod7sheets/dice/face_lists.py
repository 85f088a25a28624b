"""The list in braces of `d{yes:3,no}` or `deck{ambush,calm:3}`: reading it, and spelling it.

    list  = "{" entry {("," | line break) entry} "}"
    entry = (text | '"' text '"') [":" weight]

Quotes protect commas, colons and brackets. Inside quotes, a quote is written twice.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, NoReturn

from .. import limits
from ..inputs import hidden_character
from .tokens import QUOTED, Token

SUITS = "♠♥♦♣"
_RANKS = "A", *map(str, range(2, 11)), "J", "Q", "K"
_CARDS = {rank + suit: 1 for suit in SUITS for rank in _RANKS}
# The order of the faces numbers their results, so it must never change.
BUILT_IN = {
    "coin": {"heads": 1, "tails": 1},
    "cards": _CARDS,
    "cards54": _CARDS | {"Joker": 2},
}

_ENTRY = re.compile(
    rf"""\s* (?: (?P<quoted>{QUOTED}) [ ]* | (?P<bare>[^,:{{}}\n]*) )
    (?: : (?P<weight>[^,{{}}\n]*) )?""",
    re.VERBOSE,
)
_END = re.compile(r"\s*}\s*")
_WHOLE_NUMBER = re.compile("[-+−]?[0-9]+")
_NEEDS_QUOTES = re.compile(r'[,:{}\[\]"“”„]')
# How other tools and books write odds: 1-17 quiet; yes x3, yes=3, yes (3) and hare^9.
_NUMBERS_IN_FRONT = re.compile(
    r"(?P<low>[0-9]{1,9})( ?[-–—] ?(?P<high>[0-9]{1,9}))?[.:)]? (?P<face>.+)"
)
WEIGHT_BEHIND = re.compile(r"(?P<face>.+?)( [x×*] ?| ?[=^] ?| \((?=[0-9]+\)))(?P<weight>[0-9]+)\)?")
_EXAMPLE = "write it like d{yes,no,maybe}"

Refuse = Callable[[str, str, Token], NoReturn]  # takes the problem, the advice and the place


class FaceList(NamedTuple):
    """The faces in a list, each once and in the order of typing, with their weights.

    If the list could be meant in two ways, `readings` has a way to write each, by its meaning.
    """

    weights: Mapping[str, int]
    is_numbers: bool
    readings: Mapping[str, str] = {}  # by meaning, if the faces look like something else

    def numbers(self) -> tuple[int, ...]:
        """Return the sides of a die with whole numbers, from the lowest: (0, 0, 1) for d{1,0:2}."""
        sides = Counter(self.weights).elements()
        return tuple(sorted(int(side.replace("−", "-")) for side in sides))


def read_list(token: Token, refuse: Refuse) -> FaceList:
    """Read the faces in a token such as 'd{yes:3,no}'."""
    weights: Counter[str] = Counter()
    is_numbers = token.kind == "faces"
    as_faces: list[str] = []
    as_odds: list[str] = []
    is_unclear = False
    longest = limits.ROW_LENGTH if token.kind == "table" else limits.FACE_LENGTH
    for entry, place in _entries(token, refuse):
        face = _face(entry, place, refuse)
        if len(face) > longest:
            refuse(f"has a face of more than {longest} characters", "shorten it", place)
        is_unclear |= not entry["quoted"] and _is_unclear(entry, face, is_repeat=face in weights)
        as_faces.append(_as_face(entry))
        as_odds.append(_as_odds(entry, face))
        weights[face] += _weight(entry, place, refuse)
        if entry["quoted"] or not _WHOLE_NUMBER.fullmatch(face):
            is_numbers = False
        if len(weights) > limits.DIFFERENT_FACES:
            refuse(f"has more than {limits.DIFFERENT_FACES:,} different faces", "use fewer", place)
    if weights.total() > limits.SIDES:
        refuse(f"has weights that add up to more than {limits.SIDES:,}", "lower them", token)
    if weights.total() < 2:
        refuse("needs at least two faces", _EXAMPLE, token)
    if not is_unclear:
        return FaceList(weights, is_numbers)
    opening = token.text[: token.text.index("{") + 1]
    readings = {
        "numbers that give the odds": opening + ",".join(as_odds) + "}",
        "numbers that are part of the faces": opening + ",".join(as_faces) + "}",
    }
    return FaceList(weights, is_numbers, readings)


def _is_unclear(entry: re.Match[str], face: str, is_repeat: bool) -> bool:
    """Return whether a bare face may be meant otherwise: 1-17 quiet, yes x3, or Ruth:2 again."""
    numbered = _NUMBERS_IN_FRONT.fullmatch(face)
    if (numbered and numbered["high"]) or WEIGHT_BEHIND.fullmatch(face):
        return True
    return is_repeat and bool(entry["weight"]) and not _WHOLE_NUMBER.fullmatch(face)


def _as_face(entry: re.Match[str]) -> str:
    """Respell an entry so that its numbers are plainly part of the face: in quotes."""
    typed = entry[0].strip()
    return typed if entry["quoted"] else '"' + typed.replace('"', '""') + '"'


def _as_odds(entry: re.Match[str], face: str) -> str:
    """Respell an entry so that its numbers are plainly odds: quiet:17 for 1-17 quiet."""
    if entry["quoted"]:
        return entry[0].strip()
    if entry["weight"]:
        return '"' + face.replace('"', '""') + f'":{entry["weight"].strip()}'
    if numbered := _NUMBERS_IN_FRONT.fullmatch(face):
        low = int(numbered["low"])
        high = int(numbered["high"] or low) or 100  # 96-00 ends at 100.
        return f"{numbered['face']}:{high - low + 1}"
    if weighted := WEIGHT_BEHIND.fullmatch(face):
        return f"{weighted['face']}:{weighted['weight']}"
    return face


def _entries(token: Token, refuse: Refuse) -> Iterator[tuple[re.Match[str], Token]]:
    """Yield each entry, with its place in the whole text. The last may be followed by a comma."""
    text = token.text

    def place(start: int, end: int) -> Token:
        shown = text[start:end].strip() or text[end : end + 1]
        return Token("face", shown, token.start + text.find(shown, start), after_space=False)

    position = text.index("{") + 1
    while not _END.fullmatch(text, position):
        entry = _ENTRY.match(text, position)
        assert entry  # Every part of the pattern may be empty.
        end = entry.end()
        if end == len(text):
            refuse("has a { that is never closed", "add a } after the last face", token)
        if text[end] not in ",\n}":
            advice = 'put the whole face in quotes, as in d{"yes, and",no}'
            refuse("has a face that cannot be read", advice, place(position, end + 1))
        yield entry, place(position, end)
        position = end if text[end] == "}" else end + 1


def _face(entry: re.Match[str], place: Token, refuse: Refuse) -> str:
    """Check an entry's face, and return it without its quotes."""
    if entry["quoted"]:
        typed = entry["quoted"][1:-1].replace('""', '"')
    else:
        typed = entry["bare"]
        if typed.startswith(('"', "“", "„")):
            refuse("has a quote that is never closed", "add one after the face", place)
    face = unicodedata.normalize("NFC", " ".join(typed.split()))
    for suit in SUITS:  # A phone adds an invisible sign that asks for a coloured suit.
        face = face.replace(suit + "\ufe0f", suit)
    if not face:
        refuse("has an empty face", 'for a blank one, write a dash or the word "blank"', place)
    if hidden := hidden_character(face):
        problem = f"has a hidden or damaged character ({hidden})"
        refuse(problem, "type it again instead of pasting it", place)
    return face


def _weight(entry: re.Match[str], place: Token, refuse: Refuse) -> int:
    if entry["weight"] is None:
        return 1
    weight = entry["weight"].strip()
    if not re.fullmatch("[0-9]{1,9}", weight):
        advice = 'write a weight like yes:3, or put the face in quotes, like "no: never"'
        refuse("has a colon with no whole number after it", advice, place)
    if int(weight) == 0:
        refuse("has a weight of 0", "give it 1 or more, or leave that face out", place)
    return int(weight)


def spelling(weights: Mapping[str, int]) -> str:
    """Spell a list of words: '{yes:3,no}'.

    If all of them look like numbers, quotes on the first keep them words.
    """
    entries: list[str] = []
    looks_like_numbers = all(map(_WHOLE_NUMBER.fullmatch, weights))
    for face, weight in weights.items():
        entry = face
        if _NEEDS_QUOTES.search(face) or (looks_like_numbers and not entries):
            entry = '"' + face.replace('"', '""') + '"'
        entries.append(f"{entry}:{weight}" if weight > 1 else entry)
    return "{" + ",".join(entries) + "}"
