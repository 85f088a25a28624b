"""Templates: the TOML files that say how many rolls a page holds, and how large."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from math import ceil
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from ... import feedback
from ...errors import InputError
from ...inputs import File
from ..kind import SheetKind
from . import toml_files
from .language import Texts, claims_a_source, text_schema
from .toml_files import Origin, Schema, number

TEMPLATES = ("standard", "dense", "large-print", "pocket", "booklet", "strips")
BOOKLET_PAGES = 8


class GridSettings(NamedTuple):
    """How many rolls a page holds, and in how many pages. A gap follows each `group` of rows."""

    columns: int
    rows: int
    group: int
    pages: int

    @property
    def length(self) -> int:
        return self.columns * self.rows * self.pages


class Sizes(NamedTuple):
    """Type sizes in points. `shrink` is the fraction of its size that `digits` may shrink to."""

    digits: float
    shrink: float
    title: float
    text: float
    small: float

    @property
    def is_all_large(self) -> bool:
        """Whether even the small type is nearly as large as the rolls, as in large print."""
        return self.small > 0.75 * self.digits


class Card(NamedTuple):
    """How a page is divided: into cards of this size to cut out, a booklet, or strips.

    With all its values 0 or False, the page is whole.
    """

    width: float
    height: float
    booklet: bool
    cover: bool
    strips: int

    @property
    def has_cover(self) -> bool:
        return self.booklet and self.cover

    @property
    def is_cut_out(self) -> bool:
        return bool(self.width) and not self.booklet


_SECTIONS: dict[str, Any] = {
    "plain": GridSettings,
    "blind": GridSettings,
    "sizes": Sizes,
    "card": Card,
}
_KINDS = "plain", "blind"
_LAYOUT_SCHEMA = {
    **{f"{kind}.{key}": number(int, 1, 100) for kind in _KINDS for key in ("columns", "pages")},
    **{f"{kind}.{key}": number(int, 1, 200) for kind in _KINDS for key in ("rows", "group")},
    **{f"sizes.{key}": number(float, 5, 72) for key in Sizes._fields},
    **{f"card.{key}": number(float, 0, 1000) for key in ("width", "height")},
    "sizes.shrink": number(float, 0.5, 1),
    "card.booklet": toml_files.YES_OR_NO,
    "card.cover": toml_files.YES_OR_NO,
    "card.strips": number(int, 0, 2),
}


@dataclass(frozen=True)
class Template:
    """A layout. `base` is the built-in template that it starts from, and `texts` its own words."""

    name: str
    base: str
    plain: GridSettings
    blind: GridSettings
    sizes: Sizes
    card: Card
    texts: Texts
    # The user's file that this was read from. It is for messages, and is never stored.
    file: str = field(default="", compare=False)

    def length(self, kind: SheetKind) -> int:
        """Return the rolls on a sheet when the order does not say."""
        return (self.blind if kind.is_blind else self.plain).length

    def grid(self, kind: SheetKind) -> GridSettings:
        """Return the grid for a kind of sheet.

        A booklet's cover has no rolls, so each of its other seven pages takes a few more.
        """
        grid = self.blind if kind.is_blind else self.plain
        if not self.card.has_cover or grid.pages % BOOKLET_PAGES:
            return grid
        pages = grid.pages - grid.pages // BOOKLET_PAGES
        if kind.is_blind:
            rows = ceil(grid.rows * grid.pages / pages)
            group = rows if grid.group >= grid.rows else grid.group
            return grid._replace(rows=rows, group=group, pages=pages)
        return grid._replace(columns=ceil(grid.columns * grid.pages / pages), pages=pages)

    def layout(self) -> dict[str, Any]:
        """Return all the settings but the words, by keys such as 'plain.rows'."""
        sections = {section: getattr(self, section)._asdict() for section in _SECTIONS}
        return dict(toml_files.flattened(sections))

    def error(self, problem: str) -> InputError:
        return Origin("template", self.file or self.name).error(problem)


@cache
def template_schema() -> Schema:
    """Return the keys that a template file may have."""
    base = toml_files.text(20, f"^({'|'.join(TEMPLATES)})$", f"one of {', '.join(TEMPLATES)}")
    return _LAYOUT_SCHEMA | {"based_on": base, **text_schema()}


def load_template(name: str | Path | File, folder: Path = Path()) -> Template:
    """Load a built-in template by its name, or a user's own by its path from `folder`."""
    return toml_files.load(
        "template",
        name,
        advice=lambda _: f"use {', '.join(TEMPLATES)}",
        find_built_in=lambda plain: _built_in(plain) if plain in TEMPLATES else None,
        read_own=_own_template,
        folder=folder,
    )


def _own_template(file: File, origin: Origin) -> Template:
    """Read a user's template file. Words that claim a source are dropped, with a warning."""
    data = toml_files.parse_toml(file, origin, needs_format=True)
    values = toml_files.checked(data, template_schema(), origin)
    for key in text_schema():
        if key in values and claims_a_source(key, values[key]):
            del values[key]
            problem = f"{key} names a source, which only the program may do, so it is not used"
            feedback.warn("template", str(origin.error(problem)))
    for kind in _KINDS:
        if f"{kind}.title" in values:  # One title stands for all three.
            values.setdefault(f"{kind}.major_title", values[f"{kind}.title"])
            values.setdefault(f"{kind}.minor_title", values[f"{kind}.title"])
    stem = "".join(filter(str.isprintable, PurePath(file.name).stem))  # It goes into records.
    return from_values(stem, values, file.name)


@cache
def _built_in(name: str) -> Template:
    values = toml_files.checked(toml_files.built_in(name), _LAYOUT_SCHEMA, Origin("template", name))
    inherited = {} if name == "standard" else _built_in("standard").layout()
    return _template(name, name, inherited | values, "")


def from_values(name: str, values: Mapping[str, Any], file: str = "") -> Template:
    """Make a template from checked values, with the missing ones taken from its base."""
    base = values.get("based_on", "standard")
    template = _template(name, base, _built_in(base).layout() | dict(values), file)
    if bool(template.card.width) != bool(template.card.height):
        raise template.error("card.width and card.height go together; set both, or both to 0")
    if template.card.strips and (template.card.width or template.card.booklet):
        raise template.error("strips cannot be cards or a booklet too; set card.strips to 0")
    return template


def _template(name: str, base: str, values: Mapping[str, Any], file: str) -> Template:
    sections = {}
    for section, kind in _SECTIONS.items():
        sections[section] = kind(*(values[f"{section}.{key}"] for key in kind._fields))
    texts = tuple(sorted(item for item in values.items() if item[0] in text_schema()))
    return Template(name, base, texts=texts, file=file, **sections)
