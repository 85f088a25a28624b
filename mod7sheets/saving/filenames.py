"""File names that are safe on Windows, macOS and Linux."""

import os
import re
import unicodedata
from collections.abc import Iterable, Sequence

from ..sheets.sheet import Sheet

_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_LONGEST = 48  # characters, of up to four bytes each


def safe_stem(text: str) -> str:
    """The letters and digits of `text`, with hyphens between the words."""
    words = "".join(letter if _is_safe(letter) else " " for letter in text).split()
    stem = "-".join(words)[:_LONGEST].rstrip("-") or "sheets"
    return f"{stem}-sheets" if _DEVICES.fullmatch(stem) else stem


def _is_safe(letter: str) -> bool:
    try:
        os.fsencode(letter)
    except UnicodeEncodeError:
        return False
    return letter == "+" or unicodedata.category(letter)[0] in "LMN"


def distinct_stems(texts: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """A stem for each text, no two alike even where letter case does not count."""
    taken, stems = {folded(stem) for stem in reserved}, []
    for text in texts:
        stem = base = safe_stem(text)
        copy = 1
        while folded(stem) in taken:
            copy += 1
            stem = f"{base}-{copy}"
        taken.add(folded(stem))
        stems.append(stem)
    return stems


def folded(name: str) -> str:
    """The name with all that some file system ignores taken out."""
    return unicodedata.normalize("NFKC", name).upper().casefold()


def default_stem(sheets: Sequence[Sheet]) -> str:
    """Holder, dice and the first sheet's ID, so that new rolls never land on an old file."""
    holders = {sheet.holder for sheet in sheets}
    dice = list(dict.fromkeys(sheet.dice.name for sheet in sheets))
    words = [*holders] if len(holders) == 1 else []
    words += ["blind"] if all(sheet.blind for sheet in sheets) else []
    words += dice if len(dice) <= 3 else ["dice"]
    return f"{safe_stem(' '.join(words))}-{sheets[0].id}"
