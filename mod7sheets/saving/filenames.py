"""File names that are safe on Windows, macOS and Linux.

A stem is a file's name without its suffix. It keeps the letters and digits of any script, and
little else: "Smith, Jo" becomes `Smith-Jo`, and a second "smith jo" becomes `smith-jo-2`.
"""

import os
import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..dice.distribution import roll_name
from ..errors import InputError, quoted
from ..sheets.person import Person
from ..sheets.sheet import Sheet

# Windows takes these names for devices, whatever suffix they have.
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)[0-9¹²³]", re.IGNORECASE)
_LONGEST_NAME = 255  # characters
_LONGEST_STEM = 48  # characters of up to four bytes each, where a whole name may have 255 bytes
_MAX_DICE_IN_NAME = 3


def check_name(path: Path) -> None:
    """Refuse what Windows would take for a device, or would report only as not found."""
    if len(path.name) > _LONGEST_NAME:
        raise InputError(f"The name {quoted(path.name)} is too long; choose a shorter one.", "path")
    stem = path.name.partition(".")[0].rstrip()
    if sys.platform == "win32" and _WINDOWS_DEVICES.fullmatch(stem):
        raise InputError(
            f"Windows keeps the name {stem} for a device; choose another, such as "
            f"{safe_stem(stem)}{path.suffix}.",
            "path",
        )


def safe_stem(text: str) -> str:
    """Return the letters and digits of `text`, with hyphens between the words."""
    words = "".join(letter if _is_safe(letter) else " " for letter in text).split()
    stem = "-".join(words)[:_LONGEST_STEM].rstrip("-") or "sheets"
    return f"{stem}-sheets" if _WINDOWS_DEVICES.fullmatch(stem) else stem


def name_and_group(person: Person) -> str:
    """Join a name and a group, cut to fit a stem.

    The end of the group tells most, so that stays.
    """
    group = person.group[-_LONGEST_STEM // 2 :]
    return f"{person.name[: _LONGEST_STEM - len(group) - 1]} {group}"


def _is_safe(letter: str) -> bool:
    """Return whether this is a letter, accent, digit or plus sign that a file name can
    have here.
    """
    try:
        os.fsencode(letter)
    except UnicodeEncodeError:
        return False
    return letter == "+" or unicodedata.category(letter)[0] in "LMN"


def distinct_stems(texts: Iterable[str], reserved: Iterable[str] = ()) -> list[str]:
    """Return a stem for each text, no two alike even where letter case does not count."""
    taken = {name_key(stem) for stem in reserved}
    stems = []
    for text in texts:
        base = safe_stem(text)
        stem = base
        copy = 1
        while name_key(stem) in taken:
            copy += 1
            stem = f"{base}-{copy}"
        taken.add(name_key(stem))
        stems.append(stem)
    return stems


def name_key(name: str) -> str:
    """Return a key that is the same for all names that some file system takes for one file."""
    return unicodedata.normalize("NFKC", name).upper().casefold()


def default_stem(sheets: Sequence[Sheet]) -> str:
    """Return a stem made of the person, the dice and the first sheet's ID.

    With the ID in it, new rolls never land on an old file.
    """
    words = []
    people = {sheet.person for sheet in sheets}
    if len(people) == 1:
        words.append(sheets[0].holder)
    if all(sheet.blind for sheet in sheets):
        words.append("blind")
    dice_names = list(dict.fromkeys(roll_name(sheet.dice, sheet.label) for sheet in sheets))
    if len(dice_names) <= _MAX_DICE_IN_NAME:
        words += dice_names
    else:
        words.append("dice")
    return f"{safe_stem(' '.join(words))}-{sheets[0].id}"
