"""Reads statuses, roles, games and languages, with what the user has said that they mean."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import Doubt, WayOut, blank, quoted
from ..figures import first_few
from ..sheets.styles.game import GAME_FOR_UNKNOWN
from .answers import ADDRESS, LIKE_EMPTY, VALUES, is_value_for, known_value, likely_value
from .headings import normalized
from .roster import NOTHING, USES, Roster

USES_WITH_MEANINGS = "status", "role", "game", "lang"
_MOST_ASKED = 50  # answers of one column. With more, it is hardly what it was taken for.
_MOST_NAMED = 5  # in a message, since its way out lists them all


class UnknownAnswer(NamedTuple):
    """An answer that could not be read by its own words.

    Attributes:
        said: What the user has said that it means, or None if they have not.
        likely: What to offer them, or None if nothing speaks for any value.
    """

    use: str
    text: str
    said: str | None
    likely: str | None


class Meanings:
    """Turns answers into values, and notes each answer that it does not know."""

    def __init__(self, roster: Roster) -> None:
        self._said: dict[str, list[str]] = {}  # by normalized answer; the last is the newest
        for text, typed in *roster.remembered.meanings, *roster.meanings:
            value = LIKE_EMPTY if typed.strip() == NOTHING else typed.strip()
            if any(value.lower() in values for values in VALUES.values()):
                value = value.lower()
            self._said.setdefault(normalized(_without_addresses(text)), []).append(value)
        self._unknown: dict[tuple[str, str], UnknownAnswer] = {}

    @property
    def unknown_answers(self) -> list[UnknownAnswer]:
        return list(self._unknown.values())

    def value(self, use: str, answer: str) -> str:
        """Return what an answer means. Until the user has said, it is the likely value, if any."""
        answer = _without_addresses(answer)
        key = use, normalized(answer)
        if key not in self._unknown:
            said = [one for one in self._said.get(key[1], ()) if is_value_for(use, one)]
            if not said and (known := known_value(use, answer)):
                return known
            # Looking for a game takes time, and so many answers are not all asked about.
            is_asked = not said and len(self._unknown) < len(USES_WITH_MEANINGS) * _MOST_ASKED
            likely = likely_value(use, answer) if is_asked else None
            self._unknown[key] = UnknownAnswer(use, answer, said[-1] if said else None, likely)
        unknown = self._unknown[key]
        return unknown.said or unknown.likely or LIKE_EMPTY

    def doubts(self, file: str) -> Iterator[Doubt]:
        """Yield, for each use, a question on the answers that have a likely value, and on
        the rest.
        """
        for use in USES_WITH_MEANINGS:
            asked = [one for one in self.unknown_answers if one.use == use and one.said is None]
            not_this_column = WayOut("columns", (f"{use}=",))
            if with_likely := [one for one in asked if one.likely is not None][:_MOST_ASKED]:
                offers = tuple(f"{one.text}={one.likely}" for one in with_likely)
                message = (
                    f"{_not_understood(file, with_likely)}; say if they mean what they seem to."
                )
                yield Doubt(message, "means", [WayOut("means", offers), not_this_column])
            if others := [one for one in asked if one.likely is None][:_MOST_ASKED]:
                choices = VALUES.get(use, ("a game", NOTHING))
                blanks = tuple(f"{one.text}={blank(choices)}" for one in others)
                message = f"{_not_understood(file, others)}; say what each means."
                if use == "game":
                    message += (
                        f" The game {GAME_FOR_UNKNOWN} has all the usual dice, and those with no "
                        "game get their table's."
                    )
                yield Doubt(message, "means", [WayOut("means", blanks, choices), not_this_column])


def _without_addresses(answer: str) -> str:
    """Return an answer with any e-mail address taken out, since a pack remembers answers."""
    return ADDRESS.sub("(address)", answer) if "@" in answer else answer


def _not_understood(file: str, answers: list[UnknownAnswer]) -> str:
    texts = first_few([quoted(one.text) for one in answers], _MOST_NAMED)
    column = USES[answers[0].use]
    return f"{file}: the column of {column} has answers that are not understood ({texts})"
