"""How a sheet is to be printed, as one value."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from ...dice.distribution import Dice
from ...errors import check_type
from ...inputs import File
from .game import Game, load_game
from .language import LANGUAGES, Language, load_language
from .paper import default_paper, parse_paper
from .template import Template, load_template

FontFiles = tuple[Path | File, ...]


def font_files(given: Any) -> FontFiles:
    """Return one font, several or None as the tuple that a Style holds."""
    is_several = isinstance(given, list | tuple) and not isinstance(given, File)
    files = []
    for font in given if is_several else [given]:
        check_type("font", font, str | PathLike | File | None, "a path, or a list of them")
        if font is not None:
            files.append(font if isinstance(font, File) else Path(font))
    return tuple(files)


@dataclass(frozen=True, init=False)
class Style:
    """How sheets are printed. It never changes their rolls.

    Args:
        template: 'standard', 'dense', 'large-print', 'pocket', 'booklet', 'strips', or a TOML file.
        paper: 'a4', 'letter', 'a5', 'legal', or a size such as '157x210mm'. Without it,
            MOD7SHEETS_PAPER or the locale decides.
        font: A font file, used for every letter that it has; or a list of them, to try in turn.
        frequencies: Whether each page has its table of frequencies.
        together: Whether a person's dice share pages. The default is yes with a game, else no.
            On strips they always do.
        game: A game's name or TOML file. It gives shared pages their title and proportions.
        lang: 'en', 'de', 'fr', 'es', or a TOML file.

    Example:
        >>> Style("large-print", paper="Letter", lang="de").paper
        'letter'
    """

    template: Template
    paper: str
    font: FontFiles
    frequencies: bool
    together: bool
    game: Game | None
    lang: Language

    def __init__(
        self,
        template: str | Path | Template = "standard",
        *,
        paper: str | None = None,
        font: str | Path | File | Sequence[str | Path | File] | None = None,
        frequencies: bool = True,
        together: bool | None = None,
        game: str | Path | Game | None = None,
        lang: str | Path | Language = "en",
    ) -> None:
        if not isinstance(template, Template):
            template = load_template(template)
        if together is None:
            together = game is not None
        # A frozen dataclass refuses ordinary assignments, even here.
        vars(self).update(
            template=template,
            paper=default_paper() if paper is None else parse_paper(paper),
            font=font_files(font),
            frequencies=bool(frequencies),
            together=bool(together or template.card.strips),
            game=game if isinstance(game, Game | None) else load_game(game),
            lang=lang if isinstance(lang, Language) else load_language(lang),
        )

    def __hash__(self) -> int:
        return hash((self.template.name, self.paper, self.lang.code))  # Quick, for the caches.

    @property
    def is_strips(self) -> bool:
        return self.template.card.strips > 0

    def for_players(self) -> "Style":
        """Return the style without the game master's part of its game, which may be a secret."""
        return replace(self, game=self.game.for_players()) if self.game else self

    def per_line(self, dice: Dice, label: str, gm: bool) -> int:
        """Return how many of a roll stand on one line of a strip. In any other layout, it is 1."""
        return self.game.entry(dice, label, gm).per_line if self.game and self.is_strips else 1

    @cached_property
    def words(self) -> dict[str, str]:
        """Every text by its dotted key: the language's, unless the template has its own."""
        return self.lang.words(self.template.base) | dict(self.template.texts)


def restyler(changes: Mapping[str, Any]) -> Callable[[Style], Style]:
    """Return a function that gives any style these arguments of Style."""

    @cache
    def restyle(style: Style) -> Style:
        # If the old template set the language, a new template must not reset it to English.
        code = style.words["words.language"].partition("-")[0]
        if "template" in changes and style.lang.code == "en" and code in LANGUAGES:
            return replace(style, **{"lang": code, **changes})
        return replace(style, **changes)

    return restyle if changes else lambda style: style
