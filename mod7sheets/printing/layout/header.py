"""The top of a panel: what the dice are, whose they are, and the instruction.

The name stands beside the title if there is room, and else on lines of its own:

    d20 Dice rolls     Table 3  Sheet 2  Ann        d20 Dice rolls
    Start at the upper left...                      Wilhelmina Marguerite  Table 3  Sheet 2
                                                    Start at the upper left...
"""

from collections.abc import Sequence
from typing import NamedTuple

from ...dice.distribution import NAMED
from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import load_fonts
from ..shapes import Shape, shapes_of
from ..wording import Paragraph, Phrase
from .marks import (
    LEADING,
    BandSpec,
    Mark,
    Owner,
    Rule,
    Text,
    are_tables,
    baseline,
    shape_marks,
    width_of_shapes,
)
from .paragraphs import line_marks, lines_of

SECOND_SIZE = 0.66  # of the title's size, for what follows it and for the name
SHORT_TITLE_SIZE = 1.3  # A short title still fits its line at this size, and tells pages apart.
MOST_FOR_SHAPES = 1 / 4  # of the width
SHORTEST_BLANK = 64  # for writing a name by hand
LONGEST_BLANK = 150


class Title(NamedTuple):
    """The title line: the shapes of the dice, if the panel has one kind, and then some phrases."""

    shapes: Sequence[Shape]
    phrases: Sequence[Phrase]


class PlacedOwner(NamedTuple):
    """The marks for a name or for the blank in its place, and for the tags that go with it."""

    name: list[Mark]
    tags: list[Mark]
    lines: int  # how many they take below the title


def titles(style: Style, specs: Sequence[BandSpec]) -> Title:
    """Return the title of a panel with these rolls."""
    game = wording.game_words(style, style.game.title) if style.game else ""
    if are_tables(specs):
        files = {spec.file_title for spec in specs}
        title = files.pop() if len(files) == 1 else style.words["plain.tables_title"]
        first = title if len(specs) > 1 else specs[0].label
        phrases = [Phrase(first, bold=True), Phrase("" if title == first else title, bold=False)]
    elif len(specs) > 1:
        usual = style.words[f"{specs[0].kind.name}.title"]
        phrases = [Phrase(game or usual, bold=True)]
        if game and specs[0].kind.is_blind:
            phrases.append(Phrase(usual, bold=False))
    else:
        phrases = _titles_for_one_die(style, specs[0], game)
    has_shapes = len(specs) == 1 and not specs[0].kind.is_blind
    shapes = shapes_of(specs[0].dice) if has_shapes else ()
    return Title(shapes, [phrase for phrase in phrases if phrase.text])


def _titles_for_one_die(style: Style, spec: BandSpec, game: str) -> list[Phrase]:
    """Return a title's phrases. The label and the dice come first, since they tell pages apart.

    A game that has only one kind of roll goes by its own title.
    """
    title = wording.title(style.words, spec)
    if spec.dice.name in NAMED:
        dice = wording.dice_label(style.words, spec.dice)
        label = wording.game_words(style, spec.label)
        return [Phrase(title, bold=True), Phrase(dice, bold=False), Phrase(label, bold=True)]
    phrases = [Phrase(name, bold=True) for name in wording.names(style, spec)]
    has_own_title = "plain.title" in dict(style.template.texts)
    is_whole_game = style.game and [entry.dice for entry in style.game.players] == [spec.dice]
    if spec.kind.is_blind or has_own_title:
        phrases.append(Phrase(title, bold=False))
    elif is_whole_game:
        phrases = [Phrase(game, bold=True), *(phrase._replace(bold=False) for phrase in phrases)]
    elif not spec.label or (style.game and len(style.game.players) == 1):
        phrases.append(Phrase(game or ("" if spec.dice.deck_size else title), bold=False))
    return phrases


class Header:
    """A panel's title and paragraphs, which are the same for everyone. `owner` places a name."""

    def __init__(
        self,
        style: Style,
        title: Title,
        paragraphs: Sequence[Paragraph],
        width: float,
        shows_owner: bool = True,
    ) -> None:
        fonts = load_fonts(style.font)
        sizes = style.template.sizes
        self._shows_owner = shows_owner
        self._fonts = fonts
        self._width = width
        self._style = style
        self._sizes = sizes
        self._second_size = max(SECOND_SIZE * sizes.title, sizes.text)
        self._place_title(title)
        self._name_word = fonts.wrap(style.words["words.name"], sizes.text, width / 2)[0]
        self._name_word_width = fonts.width(self._name_word, sizes.text) + sizes.text / 2
        self._instruction = [
            line for one in paragraphs for line in lines_of(one, fonts, sizes.text, width)
        ]

    def _place_title(self, title: Title) -> None:
        """Set the phrases one after another, and go on to a new line where one is full."""
        self._title: list[Mark] = []
        self._title_bottom = 0.0
        x = line_size = 0.0
        indent = self._place_shapes(title)
        for index, (text, bold) in enumerate(title.phrases):
            size = self._sizes.title if index == 0 else self._second_size
            drawn_size = size
            enlarged = SHORT_TITLE_SIZE * size
            if index == 0 and self._fonts.width(text, enlarged, bold) < self._width / 4:
                drawn_size = enlarged
            for piece in self._fonts.wrap(text, size, self._width, bold):
                piece_width = self._fonts.width(piece, drawn_size, bold)
                if x + piece_width > self._width or size > line_size:
                    self._title_y = baseline(self._title_bottom, size)
                    self._title_bottom += LEADING * size
                    x, indent = indent, 0
                    line_size = size
                self._title.append(Text(x, self._title_y, piece, drawn_size, bold))
                x += piece_width + 0.45 * self._sizes.title
        self._room_beside_title = self._width - x - self._second_size / 2

    def _place_shapes(self, title: Title) -> float:
        """Set the shapes before the title, if they leave it room, and return where it begins."""
        size = self._sizes.title
        height = 0.86 * size
        width = width_of_shapes(len(title.shapes), height) + 0.35 * size
        if not title.shapes or width > MOST_FOR_SHAPES * self._width:
            return 0
        text, bold = title.phrases[0]
        if width + self._fonts.width(text, size, bold) > self._width:
            return 0
        self._title += shape_marks(title.shapes, 0.5, baseline(0, size) - 0.9 * height, height)
        return width

    def owner(self, owner: Owner) -> PlacedOwner:
        """Place a person's name and tags: beside the title if there is room, and else below it."""
        if not self._shows_owner:
            return PlacedOwner([], [], lines=0)
        size = self._sizes.text
        tags = wording.tags(self._style, owner)
        tags_width = sum(self._fonts.width(tag, size) + size for tag in tags)
        room = self._room_beside_title - tags_width
        if owner.person.name:
            needed = self._fonts.width(owner.person.name, size, bold=True)
        else:
            needed = self._name_word_width + SHORTEST_BLANK
        if needed <= room:
            return self._beside_title(owner.person.name, tags, tags_width)
        return self._below_title(owner.person.name, tags)

    def _beside_title(self, name: str, tags: list[str], tags_width: float) -> PlacedOwner:
        """Place a name at the right edge, as large as the room allows, with the tags before it."""
        room = self._room_beside_title - tags_width
        marks: list[Mark]
        if name:
            size = min(self._second_size, room / (self._fonts.width(name, 1, bold=True) or 1))
            marks = [Text(self._width, self._title_y, name, size, bold=True, align="right")]
            length = self._fonts.width(name, size, bold=True)
        else:
            length = min(self._name_word_width + LONGEST_BLANK, room)
            marks = self._blank(self._width - length, self._title_y, length)
        return self._with_tags(marks, tags, self._width - length - tags_width, lines=0)

    def _below_title(self, name: str, tags: list[str]) -> PlacedOwner:
        """Place a name at the left edge, on as many lines as it needs, with the tags after it."""
        size = self._sizes.text
        if not name:
            length = min(self._name_word_width + LONGEST_BLANK, 0.7 * self._width)
            blank = self._blank(0, self._line_y(0), length)
            return self._with_tags(blank, tags, length + size, lines=1)
        lines = self._fonts.wrap(name, size, self._width, bold=True)
        marks: list[Mark] = [
            Text(0, self._line_y(index), line, size, bold=True) for index, line in enumerate(lines)
        ]
        end = self._fonts.width(lines[-1], size, bold=True)
        return self._with_tags(marks, tags, end + size, len(lines))

    def _blank(self, x: float, y: float, length: float) -> list[Mark]:
        word = Text(x, y, self._name_word, self._sizes.text)
        return [word, Rule(x + self._name_word_width, y + 1, x + length, y + 1)]

    def _with_tags(self, name: list[Mark], tags: list[str], x: float, lines: int) -> PlacedOwner:
        """Set the tags from `x` on, in the last of the `lines` so far, or else in new ones."""
        size = self._sizes.text
        marks: list[Mark] = []
        for tag in tags:
            for piece in self._fonts.wrap(tag, size, self._width):
                if x + self._fonts.width(piece, size) > self._width:
                    x = 0
                    lines += 1
                y = self._line_y(lines - 1) if lines else self._title_y
                marks.append(Text(x, y, piece, size))
                x += self._fonts.width(piece, size) + size
        return PlacedOwner(name, marks, lines)

    def marks(self, owner_lines: int) -> list[Mark]:
        """Return the marks of all but the owner, who takes so many lines."""
        marks = list(self._title)
        for index, line in enumerate(self._instruction, owner_lines):
            marks += line_marks(line, self._fonts, self._sizes.text, self._line_y(index))
        return marks

    def bottom(self, owner_lines: int) -> float:
        lines = owner_lines + len(self._instruction)
        return self._title_bottom + (lines * LEADING + 0.4) * self._sizes.text

    def _line_y(self, index: int) -> float:
        """Return the baseline of a line of text below the title, counted from 0."""
        return baseline(self._title_bottom + index * LEADING * self._sizes.text, self._sizes.text)
