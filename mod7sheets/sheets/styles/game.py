"""Games: the dice that players and the game master need, and the share of the page for each.

Each file in `templates/games` is a built-in game. docs/templates.md has the keys.
"""

import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from pathlib import Path, PurePath
from typing import Annotated, Any, NamedTuple

import msgspec

from ... import limits
from ...dice.distribution import Dice, check_work
from ...dice.notation import LabelledDice, parse_stored
from ...errors import InputError, WayOut, quoted
from ...figures import first_few
from ...inputs import File, read_text
from . import toml_files
from .language import Texts, check_truthful
from .toml_files import Origin

DEFAULT_GAME = "mod7"
_MOST_GAMES_NAMED = 4  # in the summary
GAME_FOR_UNKNOWN = "polyhedral"  # It serves for most.
MAX_DICE = 30

_NAME_AND_EDITION = re.compile(
    r"(?P<name>.+?)(rpg|roleplayinggame)?"
    r"((?P<edition>[0-9]{1,4})(\.[0-9])?(st|nd|rd|th)?(anniversary)?(e|ed\.?|edition)?)?"
)
_LIST = Annotated[
    list[dict[str, Any] | str],
    msgspec.Meta(
        min_length=1,
        max_length=MAX_DICE,
        description=f'a list of 1 to {MAX_DICE} dice, such as ["d20", {{dice = "d6", share = 2}}]',
    ),
]
_TEXTS = {
    "title": toml_files.text(80),
    "instruction": toml_files.text(),
    "strip_instruction": toml_files.text(),
}
_SCHEMA = {
    **_TEXTS,
    "totals": toml_files.YES_OR_NO,
    "players": _LIST,
    "gm": _LIST,
    # These two say how a built-in game is found. A user's copy of its file may keep them.
    "aliases": Annotated[list[str], msgspec.Meta(description="a list of names in quotes")],
    "editions": Annotated[list[int], msgspec.Meta(description="a list of whole numbers")],
    "successor": toml_files.text(80),  # Saved games may have it. It means nothing.
}
_ENTRY_SCHEMA = {
    "dice": toml_files.text(limits.EXPRESSION_LENGTH),
    "table": toml_files.text(limits.EXPRESSION_LENGTH),
    "label": toml_files.text(limits.LABEL_LENGTH),
    "share": toml_files.number(float, 0.01, 1000),
    "per_line": toml_files.number(int, 1, 30),
}


class GameDice(NamedTuple):
    """One kind of roll in a game.

    Its room on a page is in proportion to its `share`. A line of a strip has `per_line` of it.
    """

    dice: Dice
    label: str
    share: float
    per_line: int

    @property
    def name(self) -> str:
        """What the game's rules call it."""
        return self.label or self.dice.name

    def as_toml(self) -> dict[str, Any]:
        """Return this entry as a game's file has it."""
        toml = {"dice": str(self.dice), "share": self.share, "per_line": self.per_line}
        if self.label:
            toml["label"] = self.label
        return toml


class Game(NamedTuple):
    """A game's words, and the dice for each role.

    A player's page stores the game without the game master's part. Then `gm` is empty.

    Attributes:
        translations: By keys such as 'de.title', 'de.labels.Damage' and 'de.rules.d20'.
        rules: Each is about one kind of roll, by its name. `instruction` is about any.
        totals: Whether several of one die are added up, and not counted or chosen from.
    """

    title: str
    instruction: str
    players: tuple[GameDice, ...]
    gm: tuple[GameDice, ...]
    translations: Texts = ()
    strip_instruction: str = ""
    rules: Texts = ()
    totals: bool = True

    def translated(self, text: str, language: str) -> str | None:
        """Return one of the game's texts or labels in a language, or None if it has no
        translation.
        """
        key = next((key for key, own in self._texts().items() if own == text), f"labels.{text}")
        return dict(self.translations).get(f"{language}.{key}")

    def _texts(self) -> dict[str, str]:
        """Return the game's own title and rules by their keys, such as 'title' and 'rules.d20'."""
        texts = {key: getattr(self, key) for key in _TEXTS if getattr(self, key)}
        return texts | {f"rules.{name}": rule for name, rule in self.rules}

    def dice(self, gm: bool) -> tuple[GameDice, ...]:
        """Return the game master's kinds of roll, or else the players'."""
        return self.gm if gm else self.players

    def entry(self, dice: Dice, label: str, gm: bool) -> GameDice:
        """Return the game's entry for a roll.

        A roll that it lacks has a share of 1, and 1 on a line.
        """
        for entry in self.dice(gm):
            if entry.dice == dice and entry.label == label:
                return entry
        return GameDice(dice, label, share=1, per_line=1)

    def for_players(self) -> "Game":
        """Return the game without what is only the game master's, which may be a secret table."""
        if self.gm == self.players:
            return self
        secret = {entry.name for entry in self.gm} - {entry.name for entry in self.players}
        keys = {f"{section}.{name}" for section in ("labels", "rules") for name in secret}
        translations = [pair for pair in self.translations if pair[0].partition(".")[2] not in keys]
        rules = tuple((name, rule) for name, rule in self.rules if name not in secret)
        return self._replace(gm=(), translations=tuple(translations), rules=rules)

    def as_toml(self) -> dict[str, Any]:
        """Return the whole game as its file has it."""
        toml: dict[str, Any] = {"title": self.title, **self._texts(), "totals": self.totals}
        toml["players"] = [entry.as_toml() for entry in self.players]
        if self.gm:
            toml["gm"] = [entry.as_toml() for entry in self.gm]
        for dotted_key, text in self.translations:
            language, key = dotted_key.split(".", 1)
            toml.setdefault(language, {})[key] = text
        return toml


class GameFile(NamedTuple):
    """A built-in game: the name to ask for it by, its title, and the TOML text of its file."""

    name: str
    title: str
    text: str


def listed_games() -> list[GameFile]:
    """Return the built-in games: the default one, and then the others by title."""
    files = map(game_file, _catalogue())
    return sorted(files, key=lambda file: (file.name != DEFAULT_GAME, file.title.casefold()))


def game_file(typed: str) -> GameFile:
    """Return the built-in game that a name means, or refuse the name."""
    name = built_in_name(typed)
    if not name:
        raise InputError(f"There is no game {quoted(typed)}; {_advice(typed)}.", "game")
    text = (toml_files.DATA / f"games/{name}.toml").read_text("utf-8")
    return GameFile(name, _catalogue()[name]["title"], text)


class GameMatch(NamedTuple):
    """A built-in game that a typed name means.

    It `is_exact` if its own name or title was typed, and no alias or edition. It `suits` unless an
    edition with other dice was named.
    """

    name: str
    title: str
    is_exact: bool
    suits: bool


def find_game(typed: str) -> GameMatch | None:
    """Find a built-in game by its name, a title or an alias.

    'RPG' or an edition may follow, as in 'Pathfinder 2e'.
    """
    simple = _simplified(typed[:200].rstrip("."))
    parts = _NAME_AND_EDITION.fullmatch(simple)
    if simple in _names():
        name, edition = _names()[simple], None
    elif parts and parts["name"] in _names():
        name, edition = _names()[parts["name"]], parts["edition"]
    else:
        return None
    data = _catalogue()[name]
    suits = not edition or "editions" not in data or int(edition) in data["editions"]
    is_exact = simple in map(_simplified, [name, *_titles(data)])
    return GameMatch(name, data["title"], is_exact, suits)


def built_in_name(typed: str) -> str | None:
    """Return the name of the built-in game that a text means, or None."""
    match = find_game(typed)
    return match.name if match else None


def closest_game(typed: str, similarity: float) -> str | None:
    """Return the name of the built-in game that a text misspells, or None.

    `similarity` is how alike the two must be, from 0 to 1.
    """
    close = get_close_matches(_simplified(typed[:80]), _names(), n=1, cutoff=similarity)
    return _names()[close[0]] if close else None


def describe_game_names(names: Iterable[str]) -> list[str]:
    """Return a line for the summary, if any names do not make plain which game they got."""
    typed_for_title: dict[str, str] = {}  # One example is enough for each game.
    for typed in dict.fromkeys(names):
        match = find_game(typed)
        if match and match.suits and not match.is_exact:
            typed_for_title.setdefault(match.title, typed)
    parts = [
        f"{quoted(typed)} gets the page for {title}" for title, typed in typed_for_title.items()
    ]
    return [f"{first_few(parts, _MOST_GAMES_NAMED)}."] if parts else []


def with_gm_part_restored(cut_short: Game) -> Game:
    """Give a built-in game back the game master's part, which a player's page does not store.

    Any other game is returned as it is.
    """
    today = _built_in_titled(cut_short.title)
    # Only the dice are compared, since a game's words and shares change between releases.
    if not today or [one.dice for one in today.players] != [one.dice for one in cut_short.players]:
        return cut_short
    if today.gm == today.players:  # Such a game is never cut short, so this one is a user's own.
        return cut_short
    players = today.for_players()
    return cut_short._replace(
        gm=today.gm,
        rules=_with_gms_texts(today.rules, players.rules, cut_short.rules),
        translations=_with_gms_texts(
            today.translations, players.translations, cut_short.translations
        ),
    )


def _built_in_titled(title: str) -> Game | None:
    """Return the built-in game that has just this title, or None."""
    match = find_game(title)
    return _built_in(match.name) if match and match.is_exact else None


def _with_gms_texts(whole: Texts, players_part: Texts, stored: Texts) -> Texts:
    """Return the `stored` texts, with those of a whole game that its players' part lacks."""
    return tuple(sorted({*stored, *(set(whole) - set(players_part))}))


def upgraded_to_format_5(old: Game, has_per_line: bool) -> Game:
    """Upgrade a built-in game that was stored in format 4 or earlier, for screens and strips.

    It gets today's `totals` and, unless it `has_per_line` already, its rolls on a strip's line.
    """
    today = _built_in_titled(old.title)
    if not today or today.players[0].dice != old.players[0].dice:
        return old
    old = old._replace(totals=today.totals)
    if has_per_line:
        return old

    def with_per_line(is_gm: bool) -> tuple[GameDice, ...]:
        return tuple(
            entry._replace(per_line=today.entry(entry.dice, entry.label, is_gm).per_line)
            for entry in old.dice(is_gm)
        )

    strip_translations = {
        key: text for key, text in today.translations if key.endswith("strip_instruction")
    }
    return old._replace(
        players=with_per_line(is_gm=False),
        gm=with_per_line(is_gm=True),
        translations=tuple(sorted((dict(old.translations) | strip_translations).items())),
        strip_instruction=today.strip_instruction,
    )


def load_game(name: str | Path | File, folder: Path = Path()) -> Game:
    """Load a built-in game by its name, or a user's own by its path from `folder`."""
    return toml_files.load(
        "game",
        name,
        advice=_advice,
        find_built_in=_find_built_in,
        read_own=_own_game,
        folder=folder,
    )


def _advice(typed: str) -> str:
    """Say what to try in place of a name that is no game."""
    close = closest_game(typed, similarity=0.8)
    guess = f"try {close}, or " if close else ""
    return (
        f'{guess}choose one that "mod7sheets games" lists, such as {GAME_FOR_UNKNOWN} for all '
        "the usual dice"
    )


def _simplified(name: str) -> str:
    """Return a key that is the same for 'Dungeons & Dragons' and 'dungeons-and-dragons'.

    Dots and slashes stay, so that a path is never taken for a game's name.
    """
    return re.sub(r"[^\w./\\]|_", "", name.casefold().replace("&", "and"))


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    """Return the parsed file of each built-in game, by its name."""
    paths = sorted(path for path in (toml_files.DATA / "games").iterdir() if path.suffix == ".toml")
    return {path.stem: toml_files.built_in(f"games/{path.stem}") for path in paths}


@cache
def _names() -> dict[str, str]:
    """Return each game's name, by all that it may be called. File names win over titles."""
    names = {_simplified(name): name for name in _catalogue()}
    for name, data in _catalogue().items():
        for other in *_titles(data), *data.get("aliases", ()):
            names.setdefault(_simplified(other), name)
    return names


def _titles(data: Mapping[str, Any]) -> list[str]:
    return [text for key, text in toml_files.flattened(data) if key.endswith("title")]


def _find_built_in(typed: str) -> Game | None:
    match = find_game(typed)
    if match and not match.suits:
        raise InputError(
            f"That edition has other dice or rules than the page for {match.title}; choose the "
            f"game {GAME_FOR_UNKNOWN}, or {match.name} if that page will do.",
            "game",
            [WayOut("game", (name,)) for name in (GAME_FOR_UNKNOWN, match.name)],
        )
    return _built_in(match.name) if match else None


def _own_game(file: File, origin: Origin) -> Game:
    try:
        data = toml_files.parse_toml(file, origin)
    except InputError:
        if re.search(r"(?m)^[\w. \t]+=|^\[", read_text(file).text):
            raise
        raise InputError(
            f"{file.name} is not a game, which has lines such as players = [...]; if it is a "
            "random table, give it as one.",
            "random_table",
        ) from None
    default_title = PurePath(file.name).stem[:80] or "?"
    return from_toml({"title": default_title} | data, origin)


@cache
def _built_in(name: str) -> Game:
    return from_toml(_catalogue()[name], Origin("game", name))


def from_toml(data: Mapping[str, Any], origin: Origin) -> Game:
    """Check the parsed TOML of a game, and return the game."""
    languages = {key: value for key, value in data.items() if _is_language(key, value)}
    own = {key: value for key, value in data.items() if key not in languages}
    values = toml_files.checked(own, {**_SCHEMA, **_named_keys(own)}, origin)
    check_truthful(values, origin)
    if "players" not in values:
        raise origin.error('the key players is missing; add a line such as players = ["d20", "d6"]')
    players = tuple(_entry(entry, origin) for entry in values["players"])
    gm = tuple(_entry(entry, origin) for entry in values.get("gm", values["players"]))
    for role in players, gm:
        if len({(entry.dice, entry.label) for entry in role}) < len(role):
            raise origin.error("the same dice are listed twice; give them different labels")
    check_work(entry.dice for entry in players + gm)
    rules = [(key.removeprefix("rules."), values[key]) for key in values if key not in _SCHEMA]
    return Game(
        title=values.get("title", ""),
        instruction=values.get("instruction", ""),
        players=players,
        gm=gm,
        translations=_translations(languages, origin),
        strip_instruction=values.get("strip_instruction", ""),
        rules=tuple(sorted(rules)),
        totals=values.get("totals", True),
    )


def _is_language(key: str, value: object) -> bool:
    return key not in _SCHEMA and isinstance(value, dict) and bool(re.fullmatch("[a-z]{2,3}", key))


def _named_keys(data: Mapping[str, Any]) -> toml_files.Schema:
    """Return the schema for the keys that end in a roll's name: rules, and translated labels.

    It may be one that the game lacks, so that a user can delete dice from a copy of a game without
    also editing each language.
    """
    schema = {}
    for key, _ in toml_files.flattened(data):
        if re.match(r"(\w+\.)?rules\.", key):
            schema[key] = _TEXTS["instruction"]
        elif re.match(r"\w+\.labels\.", key):
            schema[key] = _ENTRY_SCHEMA["label"]
    return schema


def _translations(languages: Mapping[str, Any], origin: Origin) -> Texts:
    """Return the checked texts of sections such as [de]."""
    schema = {f"{code}.{key}": kind for code in languages for key, kind in _TEXTS.items()}
    texts = toml_files.checked(languages, {**schema, **_named_keys(languages)}, origin)
    check_truthful(texts, origin)
    return tuple(sorted(texts.items()))


def _entry(entry: dict[str, Any] | str, origin: Origin) -> GameDice:
    """Check one entry of `players` or `gm`, and return it."""
    typed = {"dice": entry} if isinstance(entry, str) else entry
    values = toml_files.checked(typed, _ENTRY_SCHEMA, origin)
    if ("dice" in values) == ("table" in values):
        raise origin.error('an entry needs the key dice or the key table, as in dice = "d6"')
    try:
        # From `typed`, since `values` has lost the line breaks that separate faces and entries.
        if "dice" in values:
            roll = parse_stored(typed["dice"])
        else:
            roll = _random_table(File(values.get("label", "Table"), typed["table"].encode()))
    except InputError as error:
        raise origin.error(str(error).removesuffix(".")) from None
    dice = roll.dice
    label = values.get("label", roll.label)
    if label:
        check_truthful(toml_files.checked({"label": label}, _ENTRY_SCHEMA, origin), origin)
    if dice.deck_size and values.get("per_line", 1) > 1:
        raise origin.error("a deck has one card on each line of a strip; leave out its per_line")
    return GameDice(dice, label, values.get("share", 1.0), values.get("per_line", 1))


def _random_table(text: File) -> LabelledDice:
    """Read the one random table that an entry of a game has as its text."""
    from ...random_tables.table import read_notes  # Few games need it.

    roll, *others = read_notes(text).rolls
    if others:
        raise InputError(f"{text.name} has several tables; give each an entry of its own")
    return roll
