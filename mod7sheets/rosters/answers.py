"""What people's answers mean, in English, German, French or Spanish.

A status, a role, a game or a language is read in two steps. `known` has the words for them. For
any other cell the user says what it means, and `likely` is what to offer them.
"""

import re
from functools import lru_cache

from .. import limits
from ..errors import InputError, quoted
from ..sheets.order import check_amount
from ..sheets.styles.game import GAME_FOR_UNKNOWN, find_game
from .headings import normalized

OUT = "out"  # no sheets, whether a status, a role or a game says so
_YES = "yes|y|x|1|true|ja|wahr|oui|vrai|si|verdadero"
_NO = "no|n|0|false|nein|falsch|non|faux|falso"
_GM = (
    r"gm|dm|mc|sl|mj|dj|(game|dungeon)[ -]?master|master|keeper|referee|narra[td]or|storyteller"
    r"|judge|spielleit\w*|meister\w*|maitre\w*|meneu\w*|director\w*"
)
_PLAYER = r"player|pc|spieler\w*|joueu\w*|jugador\w*|participant\w*|teilnehmer\w*"
_DROPPED = r"cancel|refunded|declin|withdr|wait.*list|storn|abgesagt|wartelist|annul|liste? d"
_HEDGED = r"\b(not|maybe|if|backup|nicht|vielleicht|ersatz\w*|pas|peut|quizas)\b|\(no\)"
_NOT = r"(\b(no|never|ex|former|non|kein\w*)|n't)\b"
# A cell with a role's word, such as "I will GM". Not so "Not a GM", nor "GM (cancelled)".
_SURELY = rf"(?!.*({_DROPPED}|{_HEDGED}))((?!{_NOT}).)*\b({{}})\b.*"
# By use and value, a pattern for the whole of a normalized cell. One that fits two is not known.
WORDS = {
    "status": {
        "in": (
            f"{_YES}|in|ok|confirmed|attending|going|paid|registered|checked[ -]in|approved"
            "|accepted|booked|completed?|active|valid|bestatigt|bezahlt|angemeldet|zugesagt"
            "|(confirme|paye|inscrit)e?|(confirmad|pagad|inscrit)[oa]"
        ),
        OUT: (
            f"{_NO}|out|cancell?ed|refunded|declined|not (attending|going)|withdrawn"
            "|(on )?(the )?wait(ing)?([ -]?list(ed)?)?|storniert|abgesagt|erstattet|warteliste"
            "|(annule|rembourse|refuse)e?|liste d'attente|(cancelad|reembolsad|rechazad)[oa]"
            "|lista de espera"
        ),
    },
    "role": {"gm": _SURELY.format(_GM), "player": _SURELY.format(_PLAYER)},
    "lang": {
        "en": "en([ -][a-z]{2})?|english|englisch|anglais|ingles",
        "de": "de([ -][a-z]{2})?|german|deutsch|allemand|aleman",
        "fr": "fr([ -][a-z]{2})?|french|franzosisch|francais|frances",
        "es": "es([ -][a-z]{2})?|spanish|spanisch|espagnol|espanol",
    },
}
# By use: words in a heading, and what a yes and a no under it stand for.
_TICKS = {
    "role": (rf"^((are|can|will|would|do) you\b.*)?\b({_GM}|run|running)\b", "gm", "player"),
    "status": (_DROPPED, OUT, "in"),
}
_GROUP = (
    r"(\w+ )?[0-9]{1,3}|.*\b(\w+day|sat|sun|\w+tag|mittwoch|vendredi|samedi|dimanche|viernes"
    r"|sabado|domingo|morning|afternoon|evening)\b.*"
)
# 2.0 and 2,00 are 2. Exactly three zeros are refused: 2.000 is two thousand in much of the world.
_WHOLE_NUMBER = re.compile(r"\+?(?P<digits>[0-9]{1,9})([.,](0{1,2}|0{4,}))?")
_MOST_WORDS = 12  # of a cell, among which a game's name is looked for


@lru_cache(maxsize=1024)  # Hundreds give the same answer.
def known(use: str, cell: str) -> str:
    """The value of a status, role, game or language, or '' if the cell is not understood."""
    if use == "game":
        match = find_game(cell)
        return cell if (match and match.suits) or cell.lower().endswith(".toml") else ""
    values = [value for value, words in WORDS[use].items() if re.fullmatch(words, normalized(cell))]
    return values[0] if len(values) == 1 else ""


def fits(use: str, value: str) -> bool:
    """Whether a value is one for this use: 'Other' may be both a role and a game in one file."""
    if value == "" or (value == OUT and use != "lang"):
        return True
    if use == "game":
        return not any(value in values for values in WORDS.values())
    return value in WORDS[use]


def likely(use: str, cell: str) -> str:
    """What to offer for a cell that is not understood. '' is as good as an empty cell."""
    text = normalized(cell)
    if use in ("status", "role") and re.search(f"{_DROPPED}|not (coming|attending|going)", text):
        return OUT
    if use == "status":
        return OUT if re.search(r"\bnot?\b", text) else "in"
    if use == "role":
        return "gm" if re.search(r"\b(host|run|organi|facilitat|lead|leit)", text) else "player"
    if use == "lang" or re.fullmatch(r"\W*|any|none|n/a|tb[acd]", text):
        return ""
    if find_game(cell):  # It is an edition with other dice.
        return GAME_FOR_UNKNOWN
    words = re.findall(r"[\w&']+", cell)[:_MOST_WORDS]
    for length in range(len(words), 0, -1):  # "Sun PM - Call of Cthulhu"
        for start in range(len(words) - length + 1):
            if match := find_game(" ".join(words[start : start + length])):
                return match.name if match.suits else GAME_FOR_UNKNOWN
    return GAME_FOR_UNKNOWN


def is_understood(use: str, cell: str) -> bool:
    """Whether a cell could be one of a column with this use."""
    if use == "group":
        return bool(re.fullmatch(_GROUP, normalized(cell)))
    if use == "count":
        return bool(_WHOLE_NUMBER.fullmatch(cell))
    return bool(known(use, cell))


def is_yes_or_no(use: str, heading: str) -> bool:
    """Whether a heading is like "GM?" or "Cancelled", under which a yes is a role or a status."""
    return use in _TICKS and bool(re.search(_TICKS[use][0], normalized(heading)))


def lists_absentees(heading: str) -> bool:
    """Whether the whole heading is such as "Cancelled?" or "Waiting list"."""
    return is_yes_or_no("status", heading) and known("status", heading) == OUT


def answer_under(use: str, heading: str, cell: str) -> str:
    """The cell or, for a yes or a no under such a heading, what that stands for."""
    if is_yes_or_no(use, heading) and re.fullmatch(f"{_YES}|{_NO}", normalized(cell)):
        _, if_yes, if_no = _TICKS[use]
        return if_yes if re.fullmatch(_YES, normalized(cell)) else if_no
    return cell


def parse_blind(answer: str) -> bool:
    if not re.fullmatch(f"{_YES}|blind|{_NO}|plain", normalized(answer)):
        raise InputError(f"{quoted(answer)} does not say if the sheet is blind; write yes or no.")
    return bool(re.fullmatch(f"{_YES}|blind", normalized(answer)))


def parse_count(answer: str) -> int:
    match = _WHOLE_NUMBER.fullmatch(answer)
    if not match:
        raise InputError(
            f"The count {quoted(answer)} is not clearly a whole number; use only digits, such as 2."
        )
    count = int(match["digits"])
    check_amount("count", "count of sheets", count, 1, limits.PAGES)
    return count
