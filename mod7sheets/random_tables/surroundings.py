"""Finds the blocks in a section, and gathers what the lines around each one say about it."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from . import grids, lists
from .block import Block, Shape
from .markup import words_of
from .sections import Line, Section
from .vocabulary import DIE, MOST_NAMED_DICE, dice_named, is_same_die

_MOST_LINES_AROUND = 20  # above a block and below it, in which its title and die are looked for
_MOST_WORDS_BEFORE_COLON = 6  # A line with more that leads on to the table is a sentence.
_ADDRESS = re.compile(r"://|\bwww\.|\]\(")  # also a Markdown link
_FILING_LINE = re.compile(r"\W*+(category|categories|tags?|source|author)[*_ ]*:", re.IGNORECASE)
_ROLL = re.compile(r"\b(roll|throw)", re.IGNORECASE)


class Sentence(NamedTuple):
    line: int
    text: str

    @property
    def says_to_roll(self) -> bool:
        return bool(_ROLL.search(self.text))


@dataclass(frozen=True)
class Surroundings:
    """A block, and the text around it.

    Attributes:
        headings: The headings that it stands under, the nearest first.
        above: The lines between it and the block or heading before it, the nearest first.
        below: The lines after it, if it is the last block of its section.
        has_section_alone: Whether its section has no other block like it, so that a die in the
            heading can only be meant for this one.
        section_names_dice: Whether any other line of its section names a die.
    """

    block: Block
    headings: Sequence[Line]
    above: Sequence[Line]
    below: Sequence[Line]
    has_section_alone: bool
    section_names_dice: bool

    @cached_property
    def short_lines(self) -> list[Line]:
        """The lines above that could be a title, the nearest first."""
        wrapped = _lines_of_wrapped_sentences(self.above)
        return [
            line for line in self.above if line.number not in wrapped and _could_be_title(line.text)
        ]

    @cached_property
    def marked_lines(self) -> list[Line]:
        """The short lines, among the two above, that are bold or name a die."""
        return [
            line
            for line in self.short_lines
            if line in self.above[:2] and (lists.BOLD.fullmatch(line.text) or DIE.search(line.text))
        ]

    @property
    def own_texts(self) -> list[str]:
        """The texts that speak of this block alone, the nearest first."""
        texts = [self.block.number_heading, *(line.text for line in self.marked_lines)]
        if self.headings and self.has_section_alone:
            texts.append(self.headings[0].text)
        return texts

    @cached_property
    def own_dice(self) -> list[str]:
        """The dice in the nearest of its own texts that names any. One of them must fit."""
        return next(filter(None, map(dice_named, self.own_texts)), [])

    @cached_property
    def nearby_dice(self) -> list[str]:
        """The dice that any line or heading above names. They may be meant for something else."""
        lines = [*self.above, *self.headings]
        return [die for line in lines for die in dice_named(line.text)][:MOST_NAMED_DICE]

    @cached_property
    def sentences_above(self) -> list[Sentence]:
        """The sentences of its heading and of the lines above, in the order of reading."""
        return _sentences([*self.headings[:1], *reversed(self.above)])

    @property
    def sentences_around(self) -> list[Sentence]:
        return self.sentences_above + _sentences(self.below)

    @property
    def dice_to_roll(self) -> list[str]:
        """The dice that a sentence above says to roll."""
        orders = " ".join(one.text for one in self.sentences_above if one.says_to_roll)
        return dice_named(orders)


def blocks_in(section: Section) -> Iterator[Surroundings]:
    """Yield each block of a section, in order, with its surroundings.

    Plain lines count twice: as a block of their own, and as text around the other blocks.
    """
    blocks = _joined_blocks(section)
    firm_blocks = [block for block in blocks if block.shape is not Shape.PLAIN_LINES]
    in_blocks = {number for one in firm_blocks for number in range(one.start, one.end + 1)}
    prose = [line for line in section.lines if line.number not in in_blocks]
    prose_numbers = [line.number for line in prose]
    starts = sorted({block.start for block in firm_blocks})
    starts_with_odds = {block.start for block in firm_blocks if block.has_odds}
    headings = [line for line in reversed(section.headings) if not _FILING_LINE.match(line.text)]
    with_dice = [line.number for line in section.lines if DIE.search(line.text)]

    for block in blocks:
        blocks_before = bisect_left(starts, block.start)
        top = bisect_left(prose_numbers, starts[blocks_before - 1]) if blocks_before else 0
        here = bisect_left(prose_numbers, block.start)
        above = prose[max(top, here - _MOST_LINES_AROUND) : here]
        is_last = block.shape is not Shape.PLAIN_LINES and block.start == starts[-1]
        below = prose[here : here + _MOST_LINES_AROUND] if is_last else []
        rivals = len(starts_with_odds) if block.has_odds else len(firm_blocks or blocks)
        names_dice = bool(with_dice) and (with_dice[0] < block.start or with_dice[-1] > block.end)
        place = Surroundings(block, headings, above[::-1], below, rivals == 1, names_dice)
        yield from _by_column(place)


def _joined_blocks(section: Section) -> list[Block]:
    """Return a section's blocks in order, with the parts of one numbered table joined."""
    blocks: list[Block] = []
    for is_grid, stretch in groupby(section.lines, lambda line: bool(line.cells)):
        lines = list(stretch)
        blocks += grids.blocks_in(lines) if is_grid else lists.blocks_in(lines)
    joined: list[Block] = []
    last_numbered = None
    for block in sorted(blocks, key=lambda one: one.start):
        if last_numbered and _continues(last_numbered, block):
            last_numbered.entries += block.entries
            last_numbered.end = block.end
            last_numbered.error = last_numbered.error or block.error
        elif block.shape is not Shape.BULLETS or len(block.entries) > 1:
            joined.append(block)
            if block.has_odds:
                last_numbered = block
    return joined


def _continues(earlier: Block, block: Block) -> bool:
    """Return whether a block's numbers go on from an earlier one's, as 11-20 does from 1-10."""
    if not (earlier.is_numbered and block.is_numbered) or block.start == earlier.start:
        return False
    before, after = earlier.entries[-1], block.entries[0]
    return (
        len(before.cells) == len(after.cells)
        and block.number_heading in ("", earlier.number_heading)
        and 0 < before.last < after.first
    )


def _by_column(place: Surroundings) -> Iterator[Surroundings]:
    """Yield a block for each column if the text says to roll for each, or else the block itself."""
    block = place.block
    if len(block.word_headings) < 2 or not _is_rolled_by_column(place):
        yield place
        return
    for index, heading in enumerate(block.word_headings):
        entries = [entry._replace(cells=(entry.cells[index],)) for entry in block.entries]
        entries = [entry for entry in entries if entry.text or entry.numbers]
        column = replace(block, entries=entries, word_headings=[heading], own_title=heading)
        yield replace(place, block=column)


def _is_rolled_by_column(place: Surroundings) -> bool:
    """Return whether the text says "roll for each column", or "3d12" of three columns on a d12."""
    columns = len(place.block.word_headings)
    single_dice = [
        re.sub("^1(?=[dDwW])", "", die) for die in dice_named(place.block.number_heading)
    ]
    one_for_each = [f"{columns}{die}" for die in single_dice if not die[0].isdigit()]
    return any(
        (sentence.says_to_roll and "each column" in sentence.text.lower())
        or any(is_same_die(one, die) for one in dice_named(sentence.text) for die in one_for_each)
        for sentence in place.sentences_around
    )


def _sentences(lines: Sequence[Line]) -> list[Sentence]:
    return [
        Sentence(line.number, text)
        for line in lines
        for text in re.split(r"(?<=[.!?]) ", line.text)
    ]


def _could_be_title(text: str) -> bool:
    """Return whether a line is short, and is no sentence, address or `Tags:` line."""
    if len(text) > lists.LONGEST_TITLE or _ADDRESS.search(text) or _FILING_LINE.match(text):
        return False
    words = words_of(text)
    if re.search(r"(?<!\.\.)[.,]$", words):  # "The inn is known for..." is a title.
        return False
    is_long = len(words.split()) > _MOST_WORDS_BEFORE_COLON
    # "Here is what you find:" and "The weather is found with 3d12", but not "d6 Things in a box:"
    leads_on = words.endswith(":") or re.search(rf"[a-z] {DIE.pattern}", words)
    introduces = leads_on and is_long and not DIE.match(words)
    is_an_order = bool(_ROLL.match(words)) and len(DIE.sub("", words).split()) > 2
    return not (introduces or is_an_order)


def _lines_of_wrapped_sentences(lines: Sequence[Line]) -> set[int]:
    """Return the numbers of the lines that share a sentence, which goes on in lower case.

    `lines` run upwards, from the nearest.
    """
    numbers = set()
    for line, before in pairwise(lines):
        goes_on = line.text[0].islower() and not DIE.match(line.text) and not line.after_gap
        if goes_on and len(before.text.split()) > _MOST_WORDS_BEFORE_COLON:
            numbers |= {line.number, before.number}
    return numbers
