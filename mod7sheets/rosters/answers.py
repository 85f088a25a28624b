"""Says what people's answers mean.

A status, a role, a game or a language is read in two steps. `known_value` reads the answers that
leave no doubt. For any other, the user says what it means, and `likely_value` is what to offer.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from .. import limits
from ..errors import InputError, quoted
from ..sheets.order import check_amount
from ..sheets.styles.game import GAME_FOR_UNKNOWN, closest_game, find_game
from . import words
from .headings import has_any_of, is_one_of, normalized, text_before_any_of, without_remark

OUT = "out"  # no sheets, whether a status, a role or a game says so
LIKE_EMPTY = ""  # as if the cell had been left empty
# What an answer can be said to mean. One about games can also mean any game.
VALUES = {
    "status": ("in", OUT),
    "role": ("gm", "player", OUT),
    "lang": tuple(words.LANGUAGES),
}
ADDRESS = re.compile(r"[^\s@]{1,64}@[^\s@]{1,255}\.\w+")

ABSENT_WORDS = words.NOT_COMING, words.NOT_COMING_IF_ALONE
_GM_WORDS = words.GAME_MASTER, words.GAME_MASTER_AS_A_ROLE
_ABSENCE_WORDS = words.NOT_COMING, words.MAY_NOT_BE_COMING
# 2.0 and 2,00 are 2. Exactly three zeros are refused: 2.000 is two thousand in much of the world.
_WHOLE_NUMBER = re.compile(r"\+?(?P<digits>[0-9]{1,9})([.,](0{1,2}|0{4,}))?")
_DATE = re.compile(r"[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}")
_NUMBERED = re.compile(r"(\w+ )?[0-9]{1,3}")  # 4, or Table 4
_MOST_WORDS = 12  # of an answer, among which a game's name is looked for
_SIMILAR_ENOUGH = 0.85  # to offer a game for a misspelt name


class YesOrNo(NamedTuple):
    """A kind of question that is answered with yes or no.

    Attributes:
        use: What such a column is used for.
        whole_headings: The headings that surely ask this.
        words_in_heading: A heading that has one of these may ask it.
        yes, no: What each answer stands for.
    """

    use: str
    whole_headings: str
    words_in_heading: str
    yes: str
    no: str

    def is_surely_asked_by(self, heading: str) -> bool:
        return is_one_of(without_remark(heading), self.whole_headings)


IS_ABSENT = YesOrNo("status", words.ASKS_IF_NOT_COMING, words.ABOUT_NOT_COMING, OUT, "in")
IS_GAME_MASTER = YesOrNo("role", words.ASKS_IF_GAME_MASTER, words.ABOUT_GAME_MASTER, "gm", "player")
_YES_OR_NO_QUESTIONS = [
    IS_ABSENT,  # It comes first, since "Not coming" has the word "coming" too.
    YesOrNo("status", words.ASKS_IF_COMING, words.ABOUT_COMING, "in", OUT),
    IS_GAME_MASTER,
    YesOrNo("template", words.ASKS_FOR_LARGE_PRINT, words.ABOUT_LARGE_PRINT, "large-print", ""),
]


@lru_cache(maxsize=1024)
def yes_or_no_question(use: str, heading: str) -> YesOrNo | None:
    """Return the question about this use that a heading may ask, or None."""
    for question in _YES_OR_NO_QUESTIONS:
        may_ask = question.is_surely_asked_by(heading) or has_any_of(
            heading, question.words_in_heading
        )
        if question.use == use and may_ask:
            return question
    return None


@lru_cache(maxsize=1024)
def as_yes_or_no(answer: str) -> bool | None:
    """Return True for a yes, False for a no, and None for anything else. "Yes, please" is a yes."""
    first_part = re.split(r"[,!(]| - | (?=please|thank)", answer)[0]
    if has_any_of(answer, words.UNSURE, "but"):
        return None
    if is_one_of(first_part, words.YES) and has_any_of(answer, *_ABSENCE_WORDS):
        return None  # "Yes (waiting list)"
    if is_one_of(first_part, words.YES, words.NO):
        return is_one_of(first_part, words.YES)
    return None


def answer_under(use: str, heading: str, answer: str) -> str:
    """Return what a yes or a no stands for under this heading. Other answers stay as they are."""
    question = yes_or_no_question(use, heading)
    if question is IS_ABSENT and _DATE.match(answer):  # It is the day on which they cancelled.
        return OUT
    if question is None or as_yes_or_no(answer) is None:
        return answer
    return question.yes if as_yes_or_no(answer) else question.no


@lru_cache(maxsize=1024)  # Hundreds give the same answer.
def known_value(use: str, answer: str) -> str | None:
    """Return the status, role, game or language that an answer surely means, or None."""
    if use == "status":
        if is_one_of(answer, words.YES, words.COMING):
            return "in"
        return OUT if is_one_of(answer, words.NO, *ABSENT_WORDS, OUT) else None
    if use == "role":
        return _known_role(answer)
    if use == "game":
        match = find_game(answer)
        return answer if (match and match.suits) or answer.lower().endswith(".toml") else None
    for code, names in words.LANGUAGES.items():
        if is_one_of(answer, names) or re.fullmatch(f"{code}([ -][a-z]{{2}})?", normalized(answer)):
            return code
    return None


def _known_role(answer: str) -> str | None:
    """Return the one role that an answer names: "I will GM", but not "GM (cancelled)"."""
    is_hedged = has_any_of(answer, words.UNSURE, "not, nicht, pas") or "(no)" in normalized(answer)
    if is_hedged or has_any_of(answer, *_ABSENCE_WORDS):
        return None
    roles = []
    for role, lists in ("gm", _GM_WORDS), ("player", (words.PLAYER,)):
        # A "no" after the role is about something else, as in "Player (no experience)".
        if has_any_of(answer, *lists) and not _is_negative(text_before_any_of(answer, *lists)):
            roles.append(role)
    return roles[0] if len(roles) == 1 else None


def _is_negative(text: str) -> bool:
    return has_any_of(text, words.NOT) or "n't" in normalized(text)


def likely_value(use: str, answer: str) -> str | None:
    """Return what to offer for an answer that is not known, or None if nothing speaks for any.

    People paste what they are offered without reading it, so a mere guess is worse than nothing.
    """
    if use in ("status", "role") and says_not_coming(answer):
        return OUT
    if use == "game":
        return _likely_game(answer)
    if has_any_of(answer, words.UNSURE):
        return None
    if use == "status":
        if as_yes_or_no(answer) is not None:
            return "in" if as_yes_or_no(answer) else OUT
        # Not "in" itself, which is in "in doubt" too.
        first_word = re.split(r"\W", normalized(answer))[0]
        begins_well = is_one_of(first_word, words.COMING) and first_word != "in"
        is_doubtful = _is_negative(answer) or has_any_of(answer, *_ABSENCE_WORDS)
        return "in" if begins_well and not is_doubtful else None
    if use == "role":
        if _is_negative(answer):  # "Not a GM"
            return "player" if has_any_of(answer, *_GM_WORDS) else None
        return "gm" if has_any_of(answer, words.MAY_BE_GAME_MASTER) else None
    return None


def _likely_game(answer: str) -> str | None:
    """Return the one game that an answer names among other words, or misspells."""
    if is_one_of(answer, words.ANY_GAME) or not re.search(r"\w", answer):
        return LIKE_EMPTY
    if find_game(answer):  # It is an edition with other dice.
        return GAME_FOR_UNKNOWN
    if _is_negative(answer) or has_any_of(answer, words.UNSURE):
        return None
    parts = re.findall(r"[\w&']+", answer)[:_MOST_WORDS]
    games = set()
    start = 0
    while start < len(parts):  # "Sun PM - Call of Cthulhu": the longest name at each place counts.
        for end in range(len(parts), start, -1):
            if match := find_game(" ".join(parts[start:end])):
                games.add(match.name if match.suits else GAME_FOR_UNKNOWN)
                start = end - 1
                break
        start += 1
    if not games:
        return closest_game(answer, _SIMILAR_ENOUGH)
    return games.pop() if len(games) == 1 else None


def says_not_coming(answer: str) -> bool:
    """Return whether an answer has words such as "cancelled", and does not deny them."""
    if is_one_of(answer, *ABSENT_WORDS):
        return True
    before = text_before_any_of(answer, *_ABSENCE_WORDS)
    is_denied = _is_negative(before) or has_any_of(before, words.NO_LONGER, words.COMING, "yes")
    return has_any_of(answer, *_ABSENCE_WORDS) and not is_denied


def says_game_master(answer: str) -> bool:
    """Return whether an answer would mean a game master in any column."""
    if ADDRESS.search(answer):
        return False
    return has_any_of(answer, words.GAME_MASTER) or is_one_of(answer, *_GM_WORDS)


def is_value_for(use: str, value: str) -> bool:
    """Return whether the user may give this value for an answer in a column of this use.

    One answer, such as "Other", may be said to mean both a role and a game in the same file.
    """
    if value == LIKE_EMPTY:
        return True
    if use == "game":
        return value == OUT or not any(value in values for values in VALUES.values())
    return value in VALUES[use]


def is_understood(use: str, answer: str) -> bool:
    """Return whether an answer would make sense in a column of this use."""
    if use == "group":
        return bool(_NUMBERED.fullmatch(answer)) or has_any_of(answer, words.TIMES_OF_PLAY)
    if use == "count":
        return bool(_WHOLE_NUMBER.fullmatch(answer))
    return use in (*VALUES, "game") and known_value(use, answer) is not None


def parse_blind(answer: str) -> bool:
    if not is_one_of(answer, words.YES, words.NO, "blind, plain"):
        raise InputError(f"{quoted(answer)} does not say if the sheet is blind; write yes or no.")
    return is_one_of(answer, words.YES, "blind")


def parse_count(answer: str) -> int:
    match = _WHOLE_NUMBER.fullmatch(answer)
    if not match:
        raise InputError(
            f"The count {quoted(answer)} is not clearly a whole number; use only digits, such as 2."
        )
    count = int(match["digits"])
    check_amount("count", "count of sheets", count, 1, limits.PAGES)
    return count
