"""Templates: the TOML files that say how many rolls a page holds, how large, and in what words."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..errors import InputError, quoted
from ..inputs import decode, read_bytes
from .kind import Kind

FORMAT = 1
BUILT_IN = ("standard", "dense", "large-print", "pocket")


class KindSettings(NamedTuple):
    """The grid and the heading of plain sheets, or of blind ones."""

    columns: int
    rows: int
    group: int
    pages: int
    title: str
    major_title: str
    minor_title: str
    instruction: str
    text_instruction: str

    @property
    def length(self) -> int:
        """The rolls on a sheet when the order does not say."""
        return self.columns * self.rows * self.pages


class Sizes(NamedTuple):
    digits: float
    shrink: float
    title: float
    text: float
    small: float


class CardSize(NamedTuple):
    width: float
    height: float


class Words(NamedTuple):
    language: str
    name: str
    roll: str
    times: str
    times_in_text: str
    expected: str
    chance: str
    source: str
    secrets: str
    seed: str
    file: str
    sheet: str
    page: str
    of: str


@dataclass(frozen=True)
class Template:
    name: str
    plain: KindSettings
    blind: KindSettings
    sizes: Sizes
    card: CardSize
    words: Words
    # The user's file that this was read from. It is for messages, and is never stored.
    path: Path | None = field(default=None, compare=False)

    def kind(self, kind: Kind) -> KindSettings:
        return self.blind if kind.is_blind else self.plain

    def tables(self) -> dict[str, dict[str, Any]]:
        return {table: getattr(self, table)._asdict() for table in _TABLES}

    def refusal(self, problem: str) -> InputError:
        return _refusal(self.path or self.name, problem)


_TABLES: dict[str, Any] = {
    "plain": KindSettings,
    "blind": KindSettings,
    "sizes": Sizes,
    "card": CardSize,
    "words": Words,
}
_WHOLE_NUMBERS = {"columns": (1, 100), "rows": (1, 200), "group": (1, 200), "pages": (1, 100)}
_NUMBERS = {"shrink": (0.5, 1), "width": (0, 1000), "height": (0, 1000)}
_TYPE_SIZES = (5, 72)
_LONGEST_TEXT = 500
_NAMED_TITLES = ("major_title", "minor_title")


def _refusal(where: object, problem: str) -> InputError:
    return InputError(f"Template {where}: {problem}.", "template")


def load_template(name_or_file: str | Path, folder: Path = Path()) -> Template:
    """A built-in template by its name, or a user's own by its path from `folder`."""
    name = re.sub(r"[\s_]+", "-", str(name_or_file).strip().lower())
    if isinstance(name_or_file, str) and name in BUILT_IN:
        return _built_in(name)
    path = folder / name_or_file
    if not re.search(r"[./\\]", name) and not os.path.isfile(path):  # noqa: PTH113
        raise InputError(
            f"There is no template {quoted(name_or_file)}; use {', '.join(BUILT_IN)}, "
            "or the path of a .toml file.",
            "template",
        )
    return _read(path, path)


@cache
def _built_in(name: str) -> Template:
    # A wheel has the folder inside the package, and a checkout has it beside the package.
    inside, beside = (parent / "templates" for parent in Path(__file__).parents[1:3])
    return _read((inside if inside.is_dir() else beside) / f"{name}.toml", None)


def _read(file: Path, path: Path | None) -> Template:
    try:
        data = tomllib.loads(decode(read_bytes(file, limits.TEMPLATE_BYTES)))
    except (ValueError, RecursionError) as error:
        raise _refusal(file, f"this is not valid TOML ({error}); correct it in an editor") from None
    version = data.pop("format", None)
    if type(version) is int and version > FORMAT:
        raise _refusal(file, f"format {version} is newer than this program; upgrade mod7sheets")
    if type(version) is not int or version != FORMAT:
        raise _refusal(file, f"the key format is missing or wrong; begin with format = {FORMAT}")
    base = data.pop("based_on", "standard")
    if base not in BUILT_IN:
        raise _refusal(file, f"based_on must be one of {', '.join(BUILT_IN)}")
    is_root = path is None and file.stem == base
    name = "".join(filter(str.isprintable, file.stem))  # It goes into records.
    return from_tables(name, data, None if is_root else _built_in(base), path)


def from_tables(
    name: str, data: Mapping[str, Any], base: Template | None = None, path: Path | None = None
) -> Template:
    """A template from its tables, with every key checked and missing ones taken from `base`."""
    where = path or name
    tables = base.tables() if base else {table: {} for table in _TABLES}
    for table, values in data.items():
        if table not in _TABLES:
            raise _unknown(where, table, [*_TABLES, "format", "based_on"])
        if not isinstance(values, dict):
            raise _refusal(where, f"{table} must be a table, written [{table}]")
        if "title" in values and _TABLES[table] is KindSettings:  # One title stands for all three.
            values = values | {k: values.get(k, values["title"]) for k in _NAMED_TITLES}
        for key, value in values.items():
            if key not in _TABLES[table]._fields:
                raise _unknown(where, f"{table}.{key}", [])
            if problem := _problem(table, key, value):
                raise _refusal(where, f"{table}.{key} must be {problem}")
            tables[table][key] = _tidy(value) if isinstance(value, str) else value
    parts = {table: kind(**tables[table]) for table, kind in _TABLES.items()}
    if bool(parts["card"].width) != bool(parts["card"].height):
        raise _refusal(where, "card.width and card.height go together; set both, or both to 0")
    return Template(name, path=path, **parts)


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _problem(table: str, key: str, value: object) -> str | None:
    """What the value ought to be, if it is not."""
    if key in _WHOLE_NUMBERS:
        low, high = _WHOLE_NUMBERS[key]
        fits = type(value) is int and low <= value <= high
        return None if fits else f"a whole number from {low} to {high}"
    if table in ("sizes", "card"):
        least, most = _NUMBERS.get(key, _TYPE_SIZES)
        fits = (type(value) is int or type(value) is float) and least <= value <= most
        return None if fits else f"a number from {least} to {most}"
    if not isinstance(value, str) or not 0 < len(_tidy(value)) <= _LONGEST_TEXT:
        return f"text in quotes, of 1 to {_LONGEST_TEXT} characters"
    if not _tidy(value).isprintable() or "\ufffd" in value:
        return "free of control characters, and saved as UTF-8"
    if key in ("page", "of") and any(word.isdigit() for word in value.split()):
        return "a word and not a number, since it stands beside the page numbers"
    if key == "language" and not re.fullmatch(r"[A-Za-z]{2,8}(-[A-Za-z0-9]{1,8})*", value):
        return 'a language tag such as "de" or "pt-BR"'
    return None


def _unknown(where: object, key: str, others: Iterable[str]) -> InputError:
    from difflib import get_close_matches

    keys = [f"{table}.{name}" for table, kind in _TABLES.items() for name in kind._fields]
    misplaced = [known for known in keys if known.split(".")[1] == key.split(".")[-1]]
    nearest = (misplaced or get_close_matches(key, [*keys, *others], 1, 0))[0]
    table, _, name = nearest.rpartition(".")
    hint = f"{nearest} ({name} under [{table}])" if table else nearest
    return _refusal(where, f"there is no key {quoted(key)}; the nearest is {hint}")
