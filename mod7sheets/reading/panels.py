"""Finding the panels and their grids among a page's words, by position, as a player does.

The landmarks are the page number, the IDs, the column letters and the first row number. No
geometry is taken from `printing`, so a sheet stays readable when layouts change.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

from ..printing.wording import letters
from ..sheets.sheet import ID_PATTERN
from .words import ANNOTATION, BUILT_IN_FONTS, SHAPED_FONT, Word

NEAR = 0.12  # in type sizes: how far apart two things can be and still line up

_ID = re.compile(ID_PATTERN)
_PAGE_NUMBER = re.compile(r" ([1-9][0-9]{0,8}) \D.* ([1-9][0-9]{0,8})$")
_NUMBER = re.compile(r"[-−+(]?[0-9]+\)?")

Line = list[Word]
Cell = list[Word]  # A number typed over another shows as both.


class Column(NamedTuple):
    letter: Word
    cells: list[Cell]


@dataclass
class Panel:
    """A page or a card, as printed. `added` is text in it that is not ours."""

    stamp: Word
    ids: list[str]
    number: int
    of: int
    header: list[Word] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)
    footer: list[Word] = field(default_factory=list)
    added: list[Word] = field(default_factory=list)


def read_panels(words: Sequence[Word]) -> tuple[list[Panel], list[Word]]:
    """The panels, and the words that are in none."""
    with_ids = [word for word in words if "-" in word.text and _ID.search(word.text)]
    fonts = {*BUILT_IN_FONTS, SHAPED_FONT, *(word.font for word in with_ids)} - {ANNOTATION}
    ours = {word for word in words if word.font in fonts or word.font.startswith("Own-")}
    panels = list(_stamped([word for word in words if word in ours], with_ids))
    inside: dict[Word, list[Word]] = {panel.stamp: [] for panel in panels}
    outside = []
    for word in words:
        stamps = [s for s in inside if s.turn == word.turn and _is_before(word, s)]
        if stamps:
            inside[min(stamps, key=lambda stamp: stamp.y + stamp.right)].append(word)
        else:
            outside.append(word)
    for panel in panels:
        panel.added = [word for word in inside[panel.stamp] if word not in ours]
        panel.added += [word for word in outside if word.turn == panel.stamp.turn]
        _divide(panel, _lines([word for word in inside[panel.stamp] if word in ours], NEAR))
    return sorted(panels, key=lambda panel: panel.number), outside


def _is_before(word: Word, stamp: Word) -> bool:
    return word.y <= stamp.y + NEAR * stamp.size and word.left <= stamp.right


def _stamped(words: Sequence[Word], with_ids: Sequence[Word]) -> Iterator[Panel]:
    """A panel ends in 'page n of m', with its one ID before that or its several IDs above."""
    for word in words:
        if " " in word.text and (numbers := _PAGE_NUMBER.search(word.text)):
            ids, y = _ID.findall(word.text), word.y
            above = [w for w in with_ids if w.turn == word.turn and w.y < y and not ids]
            for other in sorted(above, key=lambda other: -other.y):
                is_next = y - other.y < 6 * word.size and abs(other.right - word.right) < word.size
                if is_next and _ID.fullmatch(other.text):
                    ids, y = [other.text, *ids], other.y
            if ids:
                yield Panel(word, ids, int(numbers[1]), int(numbers[2]))


def _lines(words: Sequence[Word], tolerance: float) -> list[Line]:
    """Words that share a baseline: from the top down, and from left to right."""
    lines: list[Line] = []
    for word in sorted(words, key=lambda word: word.y):
        if not lines or word.y - lines[-1][0].y > tolerance * word.size:
            lines.append([])
        lines[-1].append(word)
    return [sorted(line, key=lambda word: word.left) for line in lines]


def _divide(panel: Panel, lines: Sequence[Line]) -> None:
    """Sort the lines into header, grid and footer."""
    top = next((n for n in range(len(lines)) if _starts_grid(lines[n:])), None)
    if top is None:
        return
    heads, first_row = lines[top], next(line for line in lines[top:] if not _is_letters(line))
    margin = first_row[0]
    ends = (n for n in range(top + 1, len(lines)) if _starts_footer(lines[n][0], margin))
    end = next(ends, len(lines))
    panel.header = [word for line in lines[:top] for word in line]
    panel.footer = [word for line in lines[end:] for word in line]
    # A block's line numbers end where its first one does, just before its first cell.
    margins: list[float] = []
    for head in (head for head in heads if head.text == "A"):
        cell = min(first_row, key=lambda word: abs(word.centre - head.centre))
        before = [word.right for word in first_row if word.right < cell.left]
        margins += before[-1:] if margins else [margin.right]
    numbers = []
    for word in (word for line in lines[top + 1 : end] for word in line):
        is_like_heads = word.font == heads[0].font and abs(word.size / heads[0].size - 1) < 0.02
        if _NUMBER.fullmatch(word.text) and word.right > margin.right - margin.size:
            if all(abs(word.right - x) > NEAR * word.size for x in margins):
                numbers.append(word)
        elif not (is_like_heads and word.text.isupper()):
            panel.added.append(word)
    rows = _lines(numbers, 0.55)
    panel.columns = [Column(head, [[] for _ in rows]) for head in heads]
    borders = [(one.centre + other.centre) / 2 for one, other in pairwise(heads)]
    for row, line in enumerate(rows):
        for word in line:
            panel.columns[bisect_left(borders, word.centre)].cells[row].append(word)


def _is_letters(line: Line) -> bool:
    return all(word.text.isupper() and word.text.isalpha() and len(word.text) < 3 for word in line)


def _starts_grid(lines: Sequence[Line]) -> bool:
    """A, B, C and so on, once or once for each block, and then the row numbered 1."""
    index = 0
    for word in lines[0]:
        index = 0 if word.text == "A" else index
        if word.text != letters(index):
            return False
        index += 1
    if (
        len(lines) > 1 and lines[1][0].text == "A"
    ):  # Then this line has labels, and the next letters.
        return False
    below = next((line[0] for line in lines if not _is_letters(line)), None)
    return below is not None and below.text in ("1", "(1)") and below.right < lines[0][0].left


def _starts_footer(word: Word, margin: Word) -> bool:
    is_at_edge = margin.right - 4 * margin.size < word.left < margin.right
    return is_at_edge and not _NUMBER.fullmatch(word.text)
