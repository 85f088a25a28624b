"""Breaking text into lines where some of its words are bold."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from ..fonts.loading import Fonts
from ..wording import Paragraph, Phrase
from .marks import Text


def lines_of(paragraph: Paragraph, fonts: Fonts, size: float, width: float) -> list[Paragraph]:
    """Break a paragraph into lines no wider than `width`."""
    text = " ".join(phrase.text for phrase in paragraph)
    # A text that must be shaped stays in one weight, since it may not run from left to right.
    if not any(phrase.bold for phrase in paragraph) or not fonts.face(text, True):
        return [[Phrase(line)] for line in fonts.wrap(text, size, width)]
    space = fonts.width(" ", size)
    lines: list[list[Phrase]] = []
    used = width  # of the last line
    for phrase in paragraph:
        for word in phrase.text.split():
            for piece in fonts.wrap(word, size, width, phrase.bold):
                piece_width = fonts.width(piece, size, phrase.bold)
                if used + space + piece_width > width:
                    lines.append([])
                    used = -space
                lines[-1].append(Phrase(piece, phrase.bold))
                used += space + piece_width
    return [_joined_by_weight(words) for words in lines]


def _joined_by_weight(words: Sequence[Phrase]) -> Paragraph:
    runs = groupby(words, lambda word: word.bold)
    return [Phrase(" ".join(word.text for word in run), bold) for bold, run in runs]


def line_marks(line: Paragraph, fonts: Fonts, size: float, y: float) -> Iterator[Text]:
    """Yield the texts of one line, from the panel's left edge."""
    x = 0.0
    for text, bold in line:
        yield Text(x, y, text, size, bold)
        x += fonts.width(text, size, bold) + fonts.width(" ", size)
