"""The TOML files behind templates, games and languages: finding them, and checking their keys."""

import os
import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterator, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, NamedTuple, TypeVar, get_args

import msgspec

from ... import limits
from ...errors import Field, InputError, check_type, quoted
from ...inputs import File, check_size, read_file, read_text

T = TypeVar("T")

FORMAT = 6  # of records too, and the newest that this release can read
# A wheel has the folder inside the package, and a checkout has it beside the package.
_PACKAGE = Path(__file__).parents[2]
_INSIDE = _PACKAGE / "templates"
_BESIDE = _PACKAGE.parent / "templates"
DATA = _INSIDE if _INSIDE.is_dir() else _BESIDE
# tomllib's time and memory grow with the square of the parts in a dotted key, so a key with
# 20 dots is refused before parsing. Each part is bare, in double quotes or in single quotes.
_LONG_KEY = r"""(?m)(^|[{,])[ \t\[]*+(([\w-]++|"([^"\\\n]|\\.)*+"|'[^'\n]*+')\s*+\.\s*+){20}"""

# For each dotted key, its type. The description in the type's Meta finishes "KEY must be".
Schema = Mapping[str, Any]
YES_OR_NO = Annotated[bool, msgspec.Meta(description="true or false")]


def number(kind: type, least: float, most: float) -> Any:
    """Return the type, for a schema, of a number within bounds."""
    what = f"{'a whole number' if kind is int else 'a number'} from {least} to {most}"
    return Annotated[kind, msgspec.Meta(ge=least, le=most, description=what)]


def text(longest: int = 500, pattern: str | None = None, what: str = "") -> Any:
    """Return the type, for a schema, of a text. `what` describes the `pattern` in an error."""
    what = what or f"text in quotes, of 1 to {longest} characters"
    meta = msgspec.Meta(min_length=1, max_length=longest, pattern=pattern, description=what)
    return Annotated[str, meta]


class Origin(NamedTuple):
    """The file that is being read, to name it in errors. `field` says which of the three it is."""

    field: Field
    name: str

    def error(self, problem: str) -> InputError:
        return InputError(f"{_noun(self.field).title()} {self.name}: {problem}.", self.field)


def _noun(field: Field) -> str:
    return "language" if field == "lang" else field


def plain_name(name: str) -> str:
    """Return a typed name as built-in ones are spelt: 'large-print' for 'Large Print'."""
    return re.sub(r"[\s_]+", "-", name.strip().lower())


def load(
    field: Field,
    name: str | Path | File,
    *,
    advice: Callable[[str], str],
    find_built_in: Callable[[str], T | None],
    read_own: Callable[[File, Origin], T],
    folder: Path = Path(),
) -> T:
    """Load a template, game or language: the built-in one of this name, or else the user's file.

    Args:
        field: Which of the three is wanted, as in Origin.
        name: A built-in name, a path from `folder`, or a file that is already read.
        advice: Is given a `name` that is neither built in nor a file, and says what to use.
        find_built_in: Is given the `plain_name`, and returns None if nothing is called that.
        read_own: Makes the value from the user's file.
    """
    check_type(field, name, str | os.PathLike | File, "a name or a path")
    if isinstance(name, File):
        return read_own(name, Origin(field, name.name))
    if isinstance(name, str):
        found = find_built_in(plain_name(name))
        if found is not None:
            return found
    looks_like_a_path = re.search(r"[./\\]", str(name))
    if not (looks_like_a_path or os.path.isfile(folder / name)):  # noqa: PTH113 (is_file can raise.)
        raise InputError(
            f"There is no {_noun(field)} {quoted(name)}; {advice(str(name))}, "
            "or give the path of a .toml file.",
            field,
        )
    file = read_file(folder / name, limits.SETTINGS_BYTES)
    return read_own(file, Origin(field, file.name))


def built_in(name: str) -> dict[str, Any]:
    """Parse one of the files that come with the program, such as 'games/dnd'."""
    return _without_format(tomllib.loads((DATA / f"{name}.toml").read_text("utf-8")))


def parse_toml(file: File, origin: Origin, needs_format: bool = False) -> dict[str, Any]:
    """Parse a user's file, and check its key `format`, which is left out of the result."""
    check_size(file.name, len(file.content), limits.SETTINGS_BYTES)
    content = re.sub("\r\n?", "\n", read_text(file).text).replace("\xa0", " ")
    if re.search(_LONG_KEY, content):
        raise origin.error("a key has far too many dots; correct it in an editor")
    try:
        data = tomllib.loads(content)
    except (ValueError, RecursionError) as error:
        advice = 'use straight quotes (")' if re.search("[“”„]", content) else "correct it"
        raise origin.error(f"this is not valid TOML ({error}); {advice} in an editor") from None
    version = data.get("format", None if needs_format else FORMAT)
    if type(version) is int and version > FORMAT:
        raise origin.error(f"format {version} is newer than this program; upgrade mod7sheets")
    if type(version) is not int or version < 1:
        raise origin.error("the key format is missing or wrong; begin with format = 1")
    return _without_format(data)


def _without_format(data: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in data.items() if key != "format"}


def flattened(data: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield each value of nested dicts under a key such as 'plain.rows', of at most three parts."""
    for key, value in data.items():
        if isinstance(value, dict) and prefix.count(".") < 2:
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def checked(data: Mapping[str, Any], schema: Schema, origin: Origin) -> dict[str, Any]:
    """Return the values by dotted key, with text tidied.

    A wrong key or value is refused by name.
    """
    values = {}
    for key, value in flattened(data):
        if key not in schema:
            raise origin.error(_unknown_key(key, schema))
        if isinstance(value, str):
            value = unicodedata.normalize("NFC", " ".join(value.split()))
            if not re.sub("[\u200c\u200d]", "", value).isprintable() or "\ufffd" in value:
                raise origin.error(f"{key} must be free of control characters, and saved as UTF-8")
        try:
            values[key] = msgspec.convert(value, schema[key], strict=False)
        except msgspec.ValidationError:
            raise origin.error(f"{key} must be {get_args(schema[key])[1].description}") from None
    return values


def _unknown_key(key: str, schema: Schema) -> str:
    """Say what is wrong with a key, and name the nearest right one."""
    if any(known.startswith(f"{key}.") for known in schema):
        return f"{key} must be a table, written [{key}]"
    known = [*schema, "format"]
    typed = key.lower()[:100]
    misplaced = [one for one in known if one.split(".")[-1] == typed.split(".")[-1]]
    nearest = get_close_matches(typed, misplaced or known, n=1, cutoff=0)[0]
    table, _, name = nearest.rpartition(".")
    hint = f"{nearest} ({name} under [{table}])" if table else nearest
    return f"there is no key {quoted(key)}; the nearest is {hint}"
