"""What users give: files as named bytes, read within a bound, and text that is fit to print."""

import unicodedata
from pathlib import Path
from typing import NamedTuple

from .errors import InputError, reason
from .limits import MIB

JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and Indic scripts.


class File(NamedTuple):
    """The content of a file, with a name for messages. The name need not be a path."""

    name: str
    content: bytes


def read_file(path: Path, limit: int) -> File:
    """Read a whole file, or refuse it if it has more than `limit` bytes."""
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file.")
        size = path.stat().st_size
        check_size(str(path), size, limit)
        with path.open("rb") as file:
            content = file.read((size or limit) + 1)  # A pipe or a device has no size.
    except OSError as error:
        raise InputError(f"Cannot read {path} ({reason(error)}); check the path.") from None
    check_size(str(path), len(content), limit)
    return File(str(path), content)


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        most = f"{limit // MIB:,} MiB" if limit >= MIB else f"{limit // 1024} KiB"
        raise InputError(f"{name} is too large (the limit is {most}); is it the right file?")


class Decoded(NamedTuple):
    text: str
    is_unicode: bool  # If not, letters outside Western Europe were lost when the file was saved.


def read_text(file: File) -> Decoded:
    """Decode a file that is in UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes  # Not at the top: most runs read no text file.

    # charset_normalizer guesses badly on a short list of names. So it is asked only which of these
    # encodings can decode the file, and Unicode wins if there are several.
    encodings = ["utf_8", "utf_16", "cp1252"]
    matches = from_bytes(
        file.content, cp_isolation=encodings, threshold=100, preemptive_behaviour=False
    )
    found = min(matches, key=lambda match: match.encoding == "cp1252", default=None)
    if found is None:
        raise InputError(f"{file.name} is not text that can be read; save it as UTF-8.")
    if str(found).startswith("{\\rtf"):
        raise InputError(f"{file.name} is rich text; save it as plain text.")
    return Decoded(str(found), is_unicode=found.encoding.startswith("utf"))


def hidden_character(text: str) -> str | None:
    """Name the first control or damaged character in a text, as in 'U+200B', or return None."""
    if text.isascii() and text.isprintable():
        return None
    for letter in text:
        is_hidden = unicodedata.category(letter) in ("Cc", "Cf", "Cs", "Zl", "Zp")
        if (is_hidden and letter not in JOINERS) or letter == "\ufffd":
            return f"U+{ord(letter):04X}"
    return None
