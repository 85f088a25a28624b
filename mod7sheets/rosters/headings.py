"""Says what the heading of a column means.

A heading is normalized, and then matched against one pattern for each meaning:

    "What is your first name?"  ->  "what is your first name"  ->  Meaning.FIRST_NAME
    "Prénom :"                  ->  "prenom"                   ->  Meaning.FIRST_NAME
    "Favourite snack"           ->  "favourite snack"          ->  None
"""

import re
import unicodedata
from enum import Enum
from functools import cache, lru_cache

from . import words
from .words import any_of


class Meaning(Enum):
    """What a known heading stands for.

    The COMMON kinds are the everyday English headings, which are trusted over the rarer ones.
    """

    NAME = "name"  # "Name", "Nom" or "Nombre" alone: a whole name, or either half of one
    COMMON_FULL_NAME = "common full name"  # "Your name", "Full name"
    COMMON_PERSON = "common person"  # "Player", "Attendees"
    FULL_NAME = "full name"  # "Student name", "Nom complet"
    FIRST_NAME = "first name"
    LAST_NAME = "last name"
    PERSON = "person"  # "Guest", "Spieler"
    NICKNAME = "nickname"
    # The optional columns. Each value is one of `roster.USES`.
    DICE = "dice"
    COUNT = "count"
    TEMPLATE = "template"
    ROLE = "role"
    GAME = "game"
    LANG = "lang"
    BLIND = "blind"
    STATUS = "status"
    GROUP = "group"
    # "Scenario": read only to tell one person's two sign-ups from a repeat.
    EVENT = "event"
    # "Email", "Timestamp": not used, but a sign that the row is a header.
    IGNORED = "ignored"


# These words can also be a title ("Players") or an answer ("Player").
PERSON_MEANINGS = {Meaning.COMMON_PERSON, Meaning.PERSON}
# Headings under which there may be names.
NAME_MEANINGS = {
    Meaning.NAME,
    Meaning.COMMON_FULL_NAME,
    Meaning.FULL_NAME,
    Meaning.FIRST_NAME,
    Meaning.LAST_NAME,
    Meaning.NICKNAME,
    *PERSON_MEANINGS,
}

_LONGEST_HEADING = 200  # characters; the rest of a longer cell is not looked at

_YOUR = f"((.* )?{any_of(words.YOUR)} )?"  # "what is your ", or nothing
_PERSON = f"{any_of(words.PERSON)}(s|e|es|in|innen|n)?"
_OF_PERSON = f"( (des|der|du|de|del) (l'|la )?{_PERSON})?"  # " du joueur", or nothing
_GM = any_of(words.GAME_MASTER)

# Each pattern must match the whole of a normalized heading. The first that does so counts.
_PATTERNS = {
    Meaning.NAME: any_of(words.NAME),
    Meaning.COMMON_FULL_NAME: "|".join(
        [
            "names",
            "(.* )?(your|full|player) name",  # what is your name
            r"name \((?!first\)|last\)).*\)",  # name (as on your badge)
        ]
    ),
    Meaning.COMMON_PERSON: f"{any_of(words.COMMON_PERSON)}s?",
    Meaning.FULL_NAME: "|".join(
        [
            any_of(words.NAMES),
            f"{_PERSON}('?s)? ?(full )?name",  # student's name
            f"{_YOUR}{any_of(words.NAME)}{_OF_PERSON}",  # nom du joueur
            f"name of (the )?{_PERSON}",
            f"{_YOUR}{any_of(words.FULL_NAME)}",
        ]
    ),
    Meaning.FIRST_NAME: f"({_PERSON} )?{_YOUR}{any_of(words.FIRST_NAME)}{_OF_PERSON}",
    Meaning.LAST_NAME: f"({_PERSON} )?{_YOUR}{any_of(words.LAST_NAME)}{_OF_PERSON}",
    Meaning.PERSON: _PERSON,
    Meaning.NICKNAME: f"{_YOUR}{any_of(words.NICKNAME)}",
    Meaning.DICE: "dice",
    Meaning.COUNT: "count",
    Meaning.TEMPLATE: "template",
    Meaning.ROLE: "|".join(
        [
            f"{_YOUR}{any_of(words.ROLE)}",
            rf".*\b({_PERSON} or (a )?{_GM}|{_GM} or (a )?{_PERSON})\b.*",  # are you a player or gm
        ]
    ),
    Meaning.GAME: f"(your )?{any_of(words.GAME)}",
    Meaning.LANG: any_of(words.LANGUAGE),
    Meaning.BLIND: "blind",
    Meaning.STATUS: f"({_PERSON}|{any_of(words.BEFORE_STATUS)})?[ -]?{any_of(words.STATUS)}",
    # table, table no., numero de table
    Meaning.GROUP: rf"(n\w* de )?{any_of(*words.GROUPS)}[ -]?(number|nummer|n[or]\.?|#|name)?",
    Meaning.EVENT: f"{any_of(words.EVENT)}( name| title)?",
    Meaning.IGNORED: f".*{any_of(words.CONTACT)}.*|time|table( .*)?|notes?|id",
}
# By use, the words that make a heading worth a question: "Which game will you play?"
_WORDS_OF_USES = {
    "group": ", ".join([*words.GROUPS, "tag"]),  # "Tag" is a day in German alone.
    "status": words.STATUS,
    "role": words.ROLE,
    "game": words.GAME,
    "count": words.COUNT,
    "lang": words.LANGUAGE,
}


@lru_cache(maxsize=4096)
def normalized(cell: str) -> str:
    """Return a cell without its letter case, its accents or the punctuation at its ends."""
    decomposed = unicodedata.normalize("NFKD", cell[:_LONGEST_HEADING])
    text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    text = text.casefold().replace("_", " ").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(text.split()).strip(" :?*¿")


@cache
def _whole_words(lists: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){any_of(*lists)}(?!\w)")


def is_one_of(cell: str, *lists: str) -> bool:
    """Return whether the whole of a cell is a word in one of these lists of `words`."""
    return bool(_whole_words(lists).fullmatch(normalized(cell)))


def has_any_of(cell: str, *lists: str) -> bool:
    """Return whether a cell has, anywhere in it, a word in one of these lists of `words`."""
    return bool(_whole_words(lists).search(normalized(cell)))


def text_before_any_of(cell: str, *lists: str) -> str:
    """Return what a normalized cell says before the first word that is in these lists."""
    return _whole_words(lists).split(normalized(cell))[0]


@lru_cache(maxsize=4096)
def meaning_of(cell: str) -> Meaning | None:
    """Return what a cell means as a heading, or None if it is no known one.

    A remark in brackets may follow the heading, as in "Dice (optional)".
    """
    heading = normalized(cell)
    if not heading:
        return None
    for text in heading, without_remark(heading):
        for meaning, pattern in _PATTERNS.items():
            if re.fullmatch(pattern, text):
                return meaning
    return None


def without_remark(heading: str) -> str:
    return re.sub(r" ?\(.*\)$", "", normalized(heading))


def mentions(heading: str, use: str) -> bool:
    """Return whether a heading has a word for this use, as "Which game will you play?" has."""
    return use in _WORDS_OF_USES and has_any_of(heading, _WORDS_OF_USES[use])


def group_rank(heading: str) -> int:
    """Return a key that sorts a day's heading before a room's, and a room's before a table's."""
    ranks = (rank for rank, known in enumerate(words.GROUPS) if has_any_of(heading, known))
    return next(ranks, 0)


def is_bare_first_or_last(cell: str) -> bool:
    """Return whether a heading is only "First" or "Last", which could head anything."""
    return normalized(cell) in ("first", "last")


def is_numbered_person(cell: str) -> bool:
    """Return whether a heading is such as "Player 2", on a sheet with a row for each table."""
    return bool(re.fullmatch(rf"({_PERSON}|seat) ?#?[0-9]+( name)?", normalized(cell)))
