"""Reading statuses, roles, games and languages, with what the user has said that they mean."""

from collections.abc import Iterator
from typing import NamedTuple

from ..errors import Doubt, WayOut, quoted
from ..figures import first_few
from .answers import WORDS, fits, known, likely
from .headings import normalized
from .roster import USES, Roster

_MAX_ASKED = 50  # cells of one column. With more, it is hardly what it was taken for.
_ADVICE = {
    "status": "in or out",
    "role": "gm, player or out",
    "game": 'a game that "mod7sheets games" lists, or out',
    "lang": ", ".join(WORDS["lang"]),
}


class Meant(NamedTuple):
    """What a cell is taken for, if not for its own words. Until it `is_said`, that is a guess."""

    value: str
    is_said: bool


class Meanings:
    """Keeps in `met`, by use and text, each cell that it could not read by its own words."""

    def __init__(self, roster: Roster) -> None:
        self._said: dict[str, list[str]] = {}
        for text, value in *roster.remembered.meanings, *roster.meanings:
            is_word = any(value.strip().lower() in values for values in WORDS.values())
            value = value.strip().lower() if is_word else value.strip()
            self._said.setdefault(normalized(text), []).append(value)
        self.met: dict[tuple[str, str], Meant] = {}
        self._spellings: dict[str, str] = {}

    def value(self, use: str, cell: str) -> str:
        said = [value for value in self._said.get(normalized(cell), ()) if fits(use, value)]
        if not said and known(use, cell):
            return known(use, cell)
        key = use, self._spellings.setdefault(normalized(cell), cell)
        if key not in self.met:
            is_offered = len(self.met) < len(_ADVICE) * _MAX_ASKED  # A guess at a game takes time.
            guess = likely(use, cell) if is_offered and not said else ""
            self.met[key] = Meant(said[-1] if said else guess, bool(said))
        return self.met[key].value

    def doubts(self, file: str) -> Iterator[Doubt]:
        for use, advice in _ADVICE.items():
            guesses = {
                text: meant.value
                for (own_use, text), meant in self.met.items()
                if own_use == use and not meant.is_said
            }
            if guesses:
                cells = first_few(list(map(quoted, guesses)), _MAX_ASKED)
                message = (
                    f"{file}: the column of {USES[use]} has answers that are not understood "
                    f"({cells}); say what each means: {advice}."
                )
                flags = tuple(f"{text}={value}" for text, value in guesses.items())[:_MAX_ASKED]
                ways_out = [WayOut("means", flags), WayOut("columns", (f"{use}=",))]
                yield Doubt(message, "means", ways_out)
