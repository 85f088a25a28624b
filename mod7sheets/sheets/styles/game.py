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
from ...inputs import File, read_text
from . import toml_files
from .language import Texts, check_truthful
from .toml_files import Origin

DEFAULT_GAME = "mod7"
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

    def table(self) -> dict[str, Any]:
        """As in a game's file."""
        table = {"dice": str(self.dice), "share": self.share, "per_line": self.per_line}
        if self.label:
            table["label"] = self.label
        return table


class Game(NamedTuple):
    """A game's words, and the dice for each role.

    In a game that is cut short, as on a player's page, `gm` is empty.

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

    def translated(self, text: str, language: str) -> str:
        """One of its texts or labels in a language, or '' if the game lacks that."""
        key = next((key for key, own in self._texts().items() if own == text), f"labels.{text}")
        return dict(self.translations).get(f"{language}.{key}", "")

    def _texts(self) -> dict[str, str]:
        texts = {key: getattr(self, key) for key in _TEXTS if getattr(self, key)}
        return texts | {f"rules.{name}": rule for name, rule in self.rules}

    def dice(self, gm: bool) -> tuple[GameDice, ...]:
        return self.gm if gm else self.players

    def entry(self, dice: Dice, label: str, gm: bool) -> GameDice:
        """What the game says of a roll. One that it lacks has a share of 1, and 1 on a line."""
        for entry in self.dice(gm):
            if entry.dice == dice and entry.label == label:
                return entry
        return GameDice(dice, label, share=1, per_line=1)

    def for_players(self) -> "Game":
        """The game without what is only the game master's, which may be a secret table."""
        if self.gm == self.players:
            return self
        secret = {entry.name for entry in self.gm} - {entry.name for entry in self.players}
        keys = {f"{table}.{name}" for table in ("labels", "rules") for name in secret}
        translations = [pair for pair in self.translations if pair[0].partition(".")[2] not in keys]
        rules = tuple((name, rule) for name, rule in self.rules if name not in secret)
        return self._replace(gm=(), translations=tuple(translations), rules=rules)

    def tables(self) -> dict[str, Any]:
        """As in a game's file."""
        tables: dict[str, Any] = {"title": self.title, **self._texts(), "totals": self.totals}
        tables["players"] = [entry.table() for entry in self.players]
        if self.gm:
            tables["gm"] = [entry.table() for entry in self.gm]
        for dotted_key, text in self.translations:
            language, key = dotted_key.split(".", 1)
            tables.setdefault(language, {})[key] = text
        return tables


class GameFile(NamedTuple):
    """A built-in game: the name to ask for it by, its title, and the TOML text of its file."""

    name: str
    title: str
    text: str


def listed_games() -> list[GameFile]:
    """The default game, and then the others by title."""
    files = map(game_file, _catalogue())
    return sorted(files, key=lambda file: (file.name != DEFAULT_GAME, file.title.casefold()))


def game_file(typed: str) -> GameFile:
    name = built_in_name(typed)
    if not name:
        raise InputError(f"There is no game {quoted(typed)}; {_advice(typed)}.", "game")
    text = (toml_files.DATA / f"games/{name}.toml").read_text("utf-8")
    return GameFile(name, _catalogue()[name]["title"], text)


class Match(NamedTuple):
    """A built-in game that was found. It `suits` unless an edition with other dice was named."""

    name: str
    title: str
    is_exact: bool
    suits: bool


def find_game(typed: str) -> Match | None:
    """By its name, a title or an alias. 'RPG' or an edition may follow, as in 'Pathfinder 2e'."""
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
    return Match(name, data["title"], is_exact, suits)


def built_in_name(typed: str) -> str:
    match = find_game(typed)
    return match.name if match else ""


def pages_given(names: Iterable[str]) -> list[str]:
    """For the summary: which page each name got, where that is not plain from the name."""
    return [
        f"{quoted(typed)} gets the page for {match.title}."
        for typed in dict.fromkeys(names)
        if (match := find_game(typed)) and match.suits and not match.is_exact
    ]


def made_whole(cut_short: Game) -> Game:
    """The built-in game that this is the players' part of. Any other game stays cut short."""
    name = built_in_name(cut_short.title)
    if name and _built_in(name).for_players() == cut_short:
        return _built_in(name)
    return cut_short


def brought_up_to_date(old: Game, has_per_line: bool) -> Game:
    """A built-in game from before format 5, with what screens and strips now need."""
    match = find_game(old.title)
    today = _built_in(match.name) if match and match.is_exact else None
    if not today or today.players[0].dice != old.players[0].dice:
        return old
    old = old._replace(totals=today.totals)
    if has_per_line:
        return old

    def counted(is_gm: bool) -> tuple[GameDice, ...]:
        return tuple(
            entry._replace(per_line=today.entry(entry.dice, entry.label, is_gm).per_line)
            for entry in old.dice(is_gm)
        )

    rules = [(key, text) for key, text in today.translations if key.endswith("strip_instruction")]
    return old._replace(
        players=counted(is_gm=False),
        gm=counted(is_gm=True),
        translations=tuple(sorted((dict(old.translations) | dict(rules)).items())),
        strip_instruction=today.strip_instruction,
    )


def load_game(name: str | Path | File, folder: Path = Path()) -> Game:
    """A built-in game by its name, or a user's own by its path from `folder`."""
    return toml_files.load(
        "game",
        name,
        advice=_advice,
        find_built_in=_find_built_in,
        read_own=_own_game,
        folder=folder,
    )


def _advice(typed: str) -> str:
    close = get_close_matches(_simplified(typed[:80]), _names(), n=1, cutoff=0.7)
    guess = f"try {_names()[close[0]]}, or " if close else ""
    return f'{guess}choose one that "mod7sheets games" lists'


def _simplified(name: str) -> str:
    """'Dungeons & Dragons' and 'dungeons-and-dragons' are the same. A path stays a path."""
    return re.sub(r"[^\w./\\]|_", "", name.casefold().replace("&", "and"))


@cache
def _catalogue() -> dict[str, dict[str, Any]]:
    paths = sorted(path for path in (toml_files.DATA / "games").iterdir() if path.suffix == ".toml")
    return {path.stem: toml_files.built_in(f"games/{path.stem}") for path in paths}


@cache
def _names() -> dict[str, str]:
    """Each game's name, by all that it may be called. A file's own name goes before any title."""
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
        if re.search(r"(?m)^[\w. \t]+=|^\[", read_text(file)[0]):
            raise
        raise InputError(
            f"{file.name} is not a game, which has lines such as players = [...]; if it is a "
            "random table, give it as one.",
            "random_table",
        ) from None
    default_title = PurePath(file.name).stem[:80] or "?"
    return from_tables({"title": default_title} | data, origin)


@cache
def _built_in(name: str) -> Game:
    return from_tables(_catalogue()[name], Origin("game", name))


def from_tables(data: Mapping[str, Any], origin: Origin) -> Game:
    languages = {key: table for key, table in data.items() if _is_language(key, table)}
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


def _named_keys(tables: Mapping[str, Any]) -> toml_files.Schema:
    """Those of rules and of translated labels, which end in a roll's name.

    It may be one that the game lacks, so that a user can delete dice from a copy of a game without
    also editing each language.
    """
    schema = {}
    for key, _ in toml_files.flattened(tables):
        if re.match(r"(\w+\.)?rules\.", key):
            schema[key] = _TEXTS["instruction"]
        elif re.match(r"\w+\.labels\.", key):
            schema[key] = _ENTRY_SCHEMA["label"]
    return schema


def _translations(languages: Mapping[str, Any], origin: Origin) -> Texts:
    """The checked texts of tables such as [de]."""
    schema = {f"{code}.{key}": kind for code in languages for key, kind in _TEXTS.items()}
    texts = toml_files.checked(languages, {**schema, **_named_keys(languages)}, origin)
    check_truthful(texts, origin)
    return tuple(sorted(texts.items()))


def _entry(entry: dict[str, Any] | str, origin: Origin) -> GameDice:
    table = {"dice": entry} if isinstance(entry, str) else entry
    values = toml_files.checked(table, _ENTRY_SCHEMA, origin)
    if ("dice" in values) == ("table" in values):
        raise origin.error('an entry needs the key dice or the key table, as in dice = "d6"')
    try:
        # From `table`, since `values` has lost the line breaks that separate faces and entries.
        if "dice" in values:
            dice, label, _ = parse_stored(table["dice"])
        else:
            dice, label, _ = _table(File(values.get("label", "Table"), table["table"].encode()))
    except InputError as error:
        raise origin.error(str(error).removesuffix(".")) from None
    label = values.get("label", label)
    if label:
        check_truthful(toml_files.checked({"label": label}, _ENTRY_SCHEMA, origin), origin)
    if dice.deck_size and values.get("per_line", 1) > 1:
        raise origin.error("a deck has one card on each line of a strip; leave out its per_line")
    return GameDice(dice, label, values.get("share", 1.0), values.get("per_line", 1))


def _table(text: File) -> LabelledDice:
    from ...random_tables.table import read_notes  # Few games need it.

    roll, *others = read_notes(text).rolls
    if others:
        raise InputError(f"{text.name} has several tables; give each an entry of its own")
    return roll
