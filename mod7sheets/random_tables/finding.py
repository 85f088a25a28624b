"""Finds what a file of notes holds: its blocks, which of them are tables, and their titles."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from .choosing import which_are_tables, without_prose
from .numbering import split_off_numbers
from .sections import Section
from .surroundings import Surroundings, blocks_in
from .titles import Title, titles_of, words_in_file_name
from .vocabulary import dice_named


class FoundBlock(NamedTuple):
    """A block of a file, with all that is known before its odds are worked out.

    Attributes:
        is_table: Whether it is printed unasked. Any other block can be asked for by its title.
        dice_in_file_name: Those in a name such as `marsh-2d4.txt`, if the file has only one table.
    """

    place: Surroundings
    title: Title
    is_table: bool
    dice_in_file_name: Sequence[str]

    @property
    def label(self) -> str:
        return self.title.label


def find_blocks(sections: Sequence[Section], file_name: str) -> list[FoundBlock]:
    """Return a file's blocks in their order."""
    places = without_prose([place for section in sections for place in blocks_in(section)])
    are_tables = which_are_tables(places)
    titles = titles_of(places, are_tables, file_name)
    dice = dice_named(words_in_file_name(file_name)) if sum(are_tables) == 1 else []
    found = [FoundBlock(*known, dice) for known in zip(places, titles, are_tables, strict=True)]
    _note_headings_that_count_up([one.place for one in found if one.is_table])
    return found


def _note_headings_that_count_up(places: Sequence[Surroundings]) -> None:
    """Give an error to lists under headings such as `## 1-3 Goblins` and `## 4-6 Wolves`.

    There the headings are the table's entries, and the lists only describe them.
    """
    numbered = []
    for place in places:
        if place.headings and not place.own_dice:
            heading = split_off_numbers(place.headings[0].number, place.headings[0].text)
            is_chapter = heading.text and not heading.is_range and place.block.has_odds
            if heading.numbers and not is_chapter:
                numbered.append((place.block, heading))
    for (block, heading), (next_block, next_heading) in pairwise(numbered):
        if next_heading.first == heading.last + 1:
            problem = (
                "the headings count up as a die's results do; if they are the entries, make them "
                "one numbered list, and if they are only chapters, take their numbers away"
            )
            block.note_error(heading.line, problem)
            next_block.note_error(next_heading.line, problem)
