"""What the heading of a column means, in English, German, French or Spanish.

A heading is normalized, and then matched against one pattern for each meaning:

    "What is your first name?"  ->  "what is your first name"  ->  Meaning.FIRST_NAME
    "Prénom :"                  ->  "prenom"                   ->  Meaning.FIRST_NAME
    "Favourite snack"           ->  "favourite snack"          ->  None
"""

import re
import unicodedata
from enum import Enum
from functools import lru_cache


class Meaning(Enum):
    """The COMMON kinds are the everyday English headings, which are trusted over the rarer ones."""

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
    # "Email", "Timestamp": never read, but a sign that the row is a header.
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

_YOUR = "((.* )?(your|deine?|ihre?|votre|ton|tu|su) )?"  # "what is your ", or nothing
_PERSON = (
    "(player|holder|attendee|participant|student|pupil|member|guest|spieler|teilnehmer|joueur"
    "|jugador|alumno|estudiante|eleve)(s|e|es|in|innen|n)?"
)
_GM = "(gm|dm|game master)"
_OF_PERSON = f"( (des|der|du|de|del) (l'|la )?{_PERSON})?"  # " du joueur", or nothing

_ROLE = "role|rolle|rol"
_GAME = "game|system|spiel|spielsystem|jeu|juego"
_LANGUAGE = "lang|language|sprache|langue|idioma"
_STATUS = "status|rsvp|statut|etat|estado"
# In the order in which they are joined: "Sunday, Room 2, Table 4".
_GROUPS = (
    "day|jour|dia",
    "session|sesion|(time ?)?slot|runde|creneau|turno",
    "room|raum|salle|sala",
    "group|gruppe|groupe|grupo",
    "table|tisch|mesa",
)
# A heading that only contains one of these is a question. "Tag" is a day in German alone.
_QUESTION_WORDS = {
    "group": "|".join([*_GROUPS, "tag"]),
    "status": f"{_STATUS}|attending",
    "role": _ROLE,
    "game": _GAME,
    "count": "count|copies|sheets",
    "lang": _LANGUAGE,
}

# Each pattern must match the whole of a normalized heading. The first that does so counts.
_PATTERNS = {
    Meaning.NAME: "name|nom|nombre",
    Meaning.COMMON_FULL_NAME: (
        r"names|(.* )?(your|full|player) name|name \((?!first\)|last\)).*\)"
    ),
    Meaning.COMMON_PERSON: "(player|holder|attendee|participant)s?",
    Meaning.FULL_NAME: (
        f"namen|noms|nombres|{_PERSON}('?s)? ?(full )?name|{_YOUR}(name|nom|nombre){_OF_PERSON}"
        f"|name of (the )?{_PERSON}"
        f"|{_YOUR}(first (name )?(and|&) last name|vor-? ?(name )?und nachname|vollstandiger name"
        "|nom complet|nombre completo|nom et prenom|prenom et nom|nombre y apellidos?)"
    ),
    Meaning.FIRST_NAME: (
        f"({_PERSON} )?{_YOUR}((first|given|fore) ?names?|first|name \\(first\\)|vorname"
        f"|prenoms?|nombre de pila){_OF_PERSON}"
    ),
    Meaning.LAST_NAME: (
        f"({_PERSON} )?{_YOUR}((last|family|sur) ?name|last|name \\(last\\)|nachname"
        f"|familienname|nom de famille|((primer|segundo) )?apellidos?){_OF_PERSON}"
    ),
    Meaning.PERSON: _PERSON,
    Meaning.NICKNAME: f"{_YOUR}(badge|display|preferred|nick) ?name",
    Meaning.DICE: "dice",
    Meaning.COUNT: "count",
    Meaning.TEMPLATE: "template",
    Meaning.ROLE: (f"{_YOUR}({_ROLE})|.*\\b({_PERSON} or (a )?{_GM}|{_GM} or (a )?{_PERSON})\\b.*"),
    Meaning.GAME: f"(your )?({_GAME}|(game|rpg) system)",
    Meaning.LANG: _LANGUAGE,
    Meaning.BLIND: "blind",
    Meaning.STATUS: (
        f"({_PERSON}|order|ticket|booking|registration|rsvp|teilnahme|anmelde|buchungs)?[ -]?"
        f"({_STATUS})"
    ),
    Meaning.GROUP: f"(n\\w* de )?({'|'.join(_GROUPS)})[ -]?(number|nummer|n[or]\\.?|#|name)?",
    Meaning.IGNORED: (
        ".*(e-?mail|phone|timestamp|zeitstempel|horodateur|marca temporal).*"
        "|time|table( .*)?|notes?|id"
    ),
}


@lru_cache(maxsize=4096)
def normalized(cell: str) -> str:
    """A cell without its letter case, its accents or the punctuation at its ends."""
    decomposed = unicodedata.normalize("NFKD", cell[:_LONGEST_HEADING])
    text = "".join(letter for letter in decomposed if not unicodedata.combining(letter))
    text = text.casefold().replace("_", " ").replace("\N{RIGHT SINGLE QUOTATION MARK}", "'")
    return " ".join(text.split()).strip(" :?*¿")


@lru_cache(maxsize=4096)
def meaning_of(cell: str) -> Meaning | None:
    """What a cell means as a heading. A remark in brackets, as in "Dice (optional)", may follow."""
    heading = normalized(cell)
    if not heading:
        return None
    without_remark = re.sub(r" ?\(.*\)$", "", heading)
    for text in (heading, without_remark):
        for meaning, pattern in _PATTERNS.items():
            if re.fullmatch(pattern, text):
                return meaning
    return None


def mentions(heading: str, use: str) -> bool:
    """Whether a heading has a word for this use, as "Which game will you play?" has."""
    words = _QUESTION_WORDS.get(use)
    return bool(words and re.search(rf"\b({words})\b", normalized(heading)))


def group_rank(heading: str) -> int:
    """A day goes before a room, and a room before a table."""
    ranks = (rank for rank, words in enumerate(_GROUPS) if re.search(words, normalized(heading)))
    return next(ranks, 0)


def is_bare_first_or_last(cell: str) -> bool:
    """Without the word "name", "First" and "Last" may head anything, such as a year."""
    return normalized(cell) in ("first", "last")
