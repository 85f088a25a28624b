"""A style as a record stores it (docs/formats.md)."""

from functools import cache
from typing import Any

import msgspec

from ..styles import game, toml_files
from ..styles.language import (
    LANGUAGES,
    Language,
    built_in_language,
    claims_a_source,
    language_schema,
    text_schema,
)
from ..styles.style import Style
from ..styles.template import TEMPLATES, Template, from_values, template_schema
from ..styles.toml_files import Origin

_ORIGIN = Origin("template", "")  # A stored style has no file for an error to name.


class _StoredStyle(msgspec.Struct):
    paper: str
    frequencies: bool
    template: dict[str, Any]
    together: bool = False
    game: dict[str, Any] | None = None
    game_cut_short: bool = False  # It lacks the game master's part.
    # The code of a built-in language, or all the words of another.
    lang: str | dict[str, str] = "en"


def write_style(style: Style) -> bytes:
    """Return a style as JSON, with its whole template, game and language. A reprint needs no file.

    No path is stored: it could reveal a user's name, and is of no use on another computer.
    """
    template = style.template
    toml: dict[str, Any] = {"name": template.name, "based_on": template.base}
    toml["own_words"] = [key for key, _ in template.texts]
    for key, value in (template.layout() | style.words).items():
        section, name = key.split(".")
        toml.setdefault(section, {})[name] = value
    stored = _StoredStyle(
        paper=style.paper,
        frequencies=style.frequencies,
        template=toml,
        together=style.together,
        game=style.game.as_toml() if style.game else None,
        game_cut_short=bool(style.game and not style.game.gm),
        lang=style.lang.code or dict(style.lang.texts),
    )
    return msgspec.json.encode(stored)


def read_style(data: bytes) -> Style:
    """Read a stored style. Raises ValidationError, DecodeError or InputError if it is damaged."""
    stored = msgspec.json.decode(data, type=_StoredStyle)
    return Style(
        _read_template(stored.template),
        paper=stored.paper,
        frequencies=stored.frequencies,
        together=stored.together,
        game=_read_game(stored.game, stored.game_cut_short) if stored.game else None,
        lang=_read_language(stored.lang),
    )


def _read_game(toml: dict[str, Any], is_cut_short: bool) -> game.Game:
    """Read a stored game. Restore its game master's part, or upgrade it from an older format."""
    found = game.from_toml(toml, _ORIGIN)
    if is_cut_short:
        return game.with_gm_part_restored(found._replace(gm=()))
    if "totals" in toml:  # format 5 or later
        return found
    return game.upgraded_to_format_5(found, has_per_line="per_line" in toml["players"][0])


def _read_template(toml: dict[str, Any]) -> Template:
    """Read a stored template.

    It is stored with every word that was printed, but only some are the template's own. The others
    came from the language. They are dropped here, so that the language gives them again.
    """
    name = toml.get("name")
    if not isinstance(name, str) or not name.isprintable():
        raise msgspec.ValidationError("The template has no printable name.")
    values = _usable_values(toml, template_schema())
    values.setdefault("card.cover", False)  # Up to format 2, rolls filled all eight pages.
    texts = {}
    for key in text_schema():
        if key in values:
            texts[key] = values.pop(key)
    if "own_words" in toml:
        own_keys = msgspec.convert(toml["own_words"], list[str])
    else:  # Format 1 stored neither the base nor which words were the template's own.
        values["based_on"] = _closest_base(name, texts)
        own_keys = _changed_keys(texts, values["based_on"])
    for key in own_keys:
        if key in texts:
            values[key] = texts[key]
    return from_values(name, values)


def _read_language(stored: str | dict[str, str]) -> Language:
    if isinstance(stored, str):
        # A later release may have written the code of a language that this one lacks.
        return built_in_language(stored if stored in LANGUAGES else "en")
    texts = _usable_values(stored, language_schema())
    return Language("", tuple(texts.items()))


def _usable_values(toml: dict[str, Any], schema: toml_files.Schema) -> dict[str, Any]:
    """Return the checked values, by keys such as 'plain.rows'.

    Two kinds are dropped: keys that a later release has added, and words that would make a false
    claim about where the rolls came from.
    """
    known = {key: value for key, value in toml_files.flattened(toml) if key in schema}
    usable = {}
    for key, value in toml_files.checked(known, schema, _ORIGIN).items():
        is_false_claim = isinstance(value, str) and claims_a_source(key, value)
        if not is_false_claim:
            usable[key] = value
    return usable


def _closest_base(name: str, texts: dict[str, str]) -> str:
    """Return the built-in template whose words differ least from these.

    A tie goes to `name`.
    """
    candidates = ["standard", "large-print", "pocket"]
    if name in TEMPLATES:
        candidates.insert(0, name)
    return min(candidates, key=lambda base: len(_changed_keys(texts, base)))


def _changed_keys(texts: dict[str, str], base: str) -> list[str]:
    """Return the keys of the texts that are not the English of `base`, or of the standard
    layout.
    """
    built_in = _english(base), _english("standard")
    return [key for key, text in texts.items() if all(text != one[key] for one in built_in)]


@cache
def _english(base: str) -> dict[str, str]:
    return built_in_language("en").words(base)
