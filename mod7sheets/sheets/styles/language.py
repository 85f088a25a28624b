"""Languages: every word on a sheet, as data."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ...inputs import File
from . import toml_files
from .toml_files import Origin, Schema

LANGUAGES = {"en": "English", "de": "Deutsch", "fr": "Français", "es": "Español"}
# A language may word things more briefly for these templates, in tables such as [pocket.words].
BRIEF_TEMPLATES = ("large-print", "pocket", "booklet")

Texts = tuple[tuple[str, str], ...]

# Letters and digits that can pass for those of "random.org".
_LOOKALIKES = str.maketrans("аαоο0гԁɡмηп", "aaooordgmnn")  # noqa: RUF001
_NO_NUMBER = toml_files.text(
    pattern=r"^(?!(.* )?[0-9]+( |$))", what="a word and not a number, as page numbers are beside it"
)


class Language(NamedTuple):
    """The words of a sheet in one language.

    `code` is a key of LANGUAGES, or empty for a user's own file. `texts` are pairs of a key, such
    as 'words.page', and its text.
    """

    code: str
    texts: Texts

    def words(self, template: str) -> dict[str, str]:
        """Return the texts for a built-in template. English stands in for any that are missing."""
        words: dict[str, str] = {}
        brief = f"{template}."
        # Later texts win: English, its brief forms, this language, and then its brief forms.
        for texts in built_in_language("en").texts, self.texts:
            for key, text in texts:
                if key in text_schema():
                    words[key] = text
            for key, text in texts:
                if key.startswith(brief):
                    words[key.removeprefix(brief)] = text
        return words


@cache
def built_in_language(code: str) -> Language:
    texts = toml_files.flattened(toml_files.built_in(f"languages/{code}"))
    return Language(code, tuple((key, " ".join(text.split())) for key, text in texts))


@cache
def text_schema() -> Schema:
    """Return the keys that a language has, and that a template may reword."""
    keys = (key for key, _ in built_in_language("en").texts if not key.startswith(BRIEF_TEMPLATES))
    tag = r"^[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*$"
    return dict.fromkeys(keys, toml_files.text()) | {
        "words.page": _NO_NUMBER,
        "words.of": _NO_NUMBER,
        "words.decimal": toml_files.text(1, "[.,]", '"." or ","'),
        "words.language": toml_files.text(100, tag, 'a language tag such as "de" or "pt-BR"'),
    }


def language_schema() -> Schema:
    """Return the keys that a language file may have, with those for the briefer templates."""
    prefixes = "", *(f"{template}." for template in BRIEF_TEMPLATES)
    return {prefix + key: kind for prefix in prefixes for key, kind in text_schema().items()}


def _find_built_in(plain_name: str) -> Language | None:
    """Find a built-in language by a name such as 'de', 'de-at' or 'deutsch'."""
    for code, native in LANGUAGES.items():
        if plain_name == native.lower() or re.fullmatch(f"{code}(-[a-z]{{2}})?", plain_name):
            return built_in_language(code)
    return None


def load_language(name: str | Path | File) -> Language:
    """Load a built-in language by its code or name, or a user's own file."""
    return toml_files.load(
        "lang",
        name,
        advice=lambda _: f"use {', '.join(LANGUAGES)}",
        find_built_in=_find_built_in,
        read_own=_own_language,
    )


def _own_language(file: File, origin: Origin) -> Language:
    texts = toml_files.checked(toml_files.parse_toml(file, origin), language_schema(), origin)
    check_truthful(texts, origin)
    return Language("", tuple(texts.items()))


def claims_a_source(key: str, text: str) -> bool:
    """Return whether these words could make a sheet seem to come from another source."""
    plain = unicodedata.normalize("NFKD", text).casefold().translate(_LOOKALIKES)
    letters = "".join(c if c.isalnum() else " " for c in plain if not unicodedata.combining(c))
    # Spaces between the letters are no disguise, and nor is "rn" for "m".
    if re.search(" *".join("randomorg") + r"\b", letters.replace("rn", "m")):
        return True
    # The word for "Source" must not name one, as "Source: a true generator · also" would.
    return key.endswith("words.source") and bool(re.search(r"[:·].*\w", text))


def check_truthful(texts: Mapping[str, object], origin: Origin) -> None:
    """Refuse a user's words if they claim a source for the rolls, such as random.org."""
    for key, text in texts.items():
        if isinstance(text, str) and claims_a_source(key, text):
            raise origin.error(
                f"{key} names a source, which only the program may do; leave that out"
            )
