"""Finding the rolls and the footer among a page's words, by position, as a player does.

The landmarks are the stamp, the column letters and the row numbers. Nothing is taken from
`printing.layout`, so a sheet stays readable when a later release lays pages out differently.
"""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from ..printing.wording import letters
from ..sheets.sheet import ID_PATTERN
from .pdfium import Word

NEAR = 1.0  # in points: how far apart two things can be and still line up

_ID = re.compile(ID_PATTERN)
_NUMBER = re.compile(r"[1-9][0-9]{0,8}")
_PERCENT = re.compile(r"[<>]?[0-9.]+%")

Line = list[Word]


class Stamp(NamedTuple):
    """'Sheet ID · page n of m', which ends a panel at its lower right."""

    id: str
    number: int
    of: int
    right: float
    y: float


@dataclass(frozen=True)
class Panel:
    """A page or a card, as printed."""

    stamp: Stamp
    header: str
    # The grid's text by block, row and letter. A plain sheet is one block.
    blocks: list[list[list[str]]]
    footer: list[list[str]]

    def cells(self, blind: bool) -> list[str]:
        """The text in each cell in order of use, with "" for an empty one."""
        runs = (block if blind else zip(*block, strict=True) for block in self.blocks)
        return list(chain.from_iterable(chain.from_iterable(runs)))

    def place(self, index: int, blind: bool) -> tuple[str, int]:
        """The column letter and the row number of one of the `cells`."""
        rows, width = len(self.blocks[0]), len(self.blocks[0][0])
        column, row = (index % width, index // width) if blind else divmod(index, rows)
        return letters(column), row + 1

    def tally(self) -> list[tuple[str, str]]:
        """Each heading of a plain sheet's frequency table, with the count below it."""
        for line in self.footer[2:4]:
            if width := len(list(takewhile(_PERCENT.fullmatch, reversed(line)))):
                return list(zip(self.footer[0][-width:], self.footer[1][-width:], strict=False))
        return []


def read_panels(words: Sequence[Word]) -> list[Panel]:
    stamps = sorted(_stamps(words), key=lambda stamp: (round(stamp.y), stamp.right))
    if len(stamps) == 1:
        return [_panel(stamps[0], words)]
    cards: dict[Stamp, list[Word]] = {stamp: [] for stamp in stamps}
    for word in words:
        for stamp in stamps:
            if word.y <= stamp.y + NEAR and word.left <= stamp.right:
                cards[stamp].append(word)
                break
    return [_panel(stamp, card) for stamp, card in cards.items()]


def _stamps(words: Sequence[Word]) -> Iterator[Stamp]:
    for word in words:
        if "-" in word.text and _ID.fullmatch(word.text):
            low, high = word.y - NEAR, word.y + NEAR
            rest = sorted([w for w in words if low < w.y < high and w.left > word.left])
            numbers = [w for w in rest if _NUMBER.fullmatch(w.text)]
            if len(numbers) >= 2 and rest[0].text == "·":
                number, of = numbers[:2]
                yield Stamp(word.text, int(number.text), int(of.text), of.right, word.y)


def _panel(stamp: Stamp, words: Sequence[Word]) -> Panel:
    lines = _lines(words)
    top = next((n for n, pair in enumerate(pairwise(lines)) if _starts_grid(*pair)), None)
    if top is None:
        return Panel(stamp, "", [], [])
    rows = _rows(lines[top + 1 :])
    bottom = rows[-1] + (rows[0] - lines[top][0].y) / 3
    inside = [line for line in lines[top + 1 :] if line[0].y <= bottom and not _is_letters(line)]
    return Panel(
        stamp,
        header=" ".join(word.text for line in lines[:top] for word in line),
        blocks=_blocks(lines[top], rows, inside),
        footer=[[word.text for word in line] for line in lines if line[0].y > bottom],
    )


def _lines(words: Sequence[Word]) -> list[Line]:
    """Words that share a baseline: from the top down, and from left to right."""
    by_height = defaultdict(list)
    for word in words:
        by_height[word.y].append(word)
    lines: list[Line] = []
    for y in sorted(by_height):
        if not lines or y - lines[-1][0].y > NEAR:
            lines.append([])
        lines[-1] += by_height[y]
    return [sorted(line) for line in lines]


def _is_letters(line: Line) -> bool:
    """Whether the line is A, B, C and so on, once or once for each block."""
    index = 0
    for word in line:
        index = 0 if word.text == "A" else index
        if word.text != letters(index):
            return False
        index += 1
    return True


def _starts_grid(line: Line, below: Line) -> bool:
    return _is_letters(line) and below[0].text == "1" and below[0].right < line[0].left


def _rows(lines: Sequence[Line]) -> list[float]:
    """The baselines of the lines that are numbered 1, 2, 3 and so on in the margin."""
    margin = lines[0][0].right
    rows: list[float] = []
    for first, *_ in lines:
        if abs(first.right - margin) < NEAR and first.text == str(len(rows) + 1):
            rows.append(first.y)
    return rows


def _blocks(heads: Line, rows: Sequence[float], lines: Sequence[Line]) -> list[list[list[str]]]:
    """Put each word in the nearest cell, so that a number typed over another shows as both."""
    centres = [(head.left + head.right) / 2 for head in heads]
    starts = [index for index, head in enumerate(heads) if head.text == "A"]
    margins = [lines[0][0].right + centres[start] - centres[0] for start in starts]
    across, down = _borders(centres), _borders(rows)
    table = [[""] * len(heads) for _ in rows]
    for line in lines:
        cells = table[bisect_left(down, line[0].y)]
        for left, right, _, text in line:
            if abs(right - margins[bisect_left(margins, right + NEAR) - 1]) < NEAR:
                continue  # a row number
            column = bisect_left(across, (left + right) / 2)
            cells[column] = f"{cells[column]} {text}" if cells[column] else text
    return [[cells[a:b] for cells in table] for a, b in pairwise([*starts, len(heads)])]


def _borders(centres: Sequence[float]) -> list[float]:
    return [(one + other) / 2 for one, other in pairwise(centres)]
