"""Decides which blocks are random tables. The others are left out, and named in the summary."""

from collections.abc import Sequence

from .. import limits
from .block import Block, Shape
from .modifiers import modifier_of
from .odds import first_that_fits
from .surroundings import Surroundings
from .vocabulary import may_head_results, names_a_roll

_MOST_STEPS = 3  # A list that is numbered no further is more often the steps of a rule.


def which_are_tables(places: Sequence[Surroundings]) -> list[bool]:
    """Return for each of a file's blocks whether it is a random table.

    A block is one only if something says so. One that is asked for by its title is printed
    whatever is decided here.
    """
    blocks = [place.block for place in places]
    is_only_block = len({block.start for block in blocks}) == 1

    def says_so_itself(place: Surroundings) -> bool:
        block = place.block
        # | d6 | Omen |     A table that is still to be written is left out.
        # | 1  |      |
        if block.entries and not any(entry.text for entry in block.entries):
            return False
        # Weight,Catch
        # 5,Perch
        if block.has_weights:
            return True
        # | d6 | Weather |     or     | Total | Find |  below "Roll 1d6 and add the depth."
        if names_a_roll(block.number_heading) or modifier_of(place):
            return True
        # **Coins (d2)**       or     Roll 1d2.
        # - gold
        # - tin
        if first_that_fits(place.own_dice + place.dice_to_roll, block.entries):
            return True
        # 1. Rain              or     | No. | Weather |      but not     | Level | Pay |
        # ...
        # 4. Fog
        if block.is_numbered and may_head_results(block.number_heading):
            return bool(place.own_dice) or not _could_be_steps(block)
        # | Road | Forest | Meeting |
        # | 1-4  | 1      | Carters |
        # | 5-6  | 2-6    | Boar    |
        if block.is_one_of_several_dice:
            return True
        # | Names |            or     a CSV file that has nothing else
        # | Ash   |
        return block.shape is Shape.ONE_COLUMN or (
            block.shape is Shape.SPREADSHEET and is_only_block
        )

    are_tables = list(map(says_so_itself, places))
    if any(are_tables) or any(block.is_grid for block in blocks):
        return are_tables
    # The file has nothing but lists, so it was given for those. Beside a list with bullets or
    # numbers, plain lines are only text.
    has_only_plain_lines = all(block.shape is Shape.PLAIN_LINES for block in blocks)
    return [
        len(block.entries) > 1 and (has_only_plain_lines or block.shape is not Shape.PLAIN_LINES)
        for block in blocks
    ]


def _could_be_steps(block: Block) -> bool:
    """Return whether a block is a list that is numbered only to 2 or 3."""
    return not block.is_grid and all(
        not entry.is_range and entry.first <= _MOST_STEPS for entry in block.entries
    )


def without_prose(places: Sequence[Surroundings]) -> list[Surroundings]:
    """Return a file's blocks without the plain lines that are plainly text, and need no mention."""
    has_only_plain_lines = all(place.block.shape is Shape.PLAIN_LINES for place in places)
    kept: list[Surroundings] = []
    for place in places:
        entries = place.block.entries
        if place.block.shape is not Shape.PLAIN_LINES:
            could_be_list = True
        elif has_only_plain_lines:  # One line is an introduction, unless it comes after a list.
            could_be_list = len(entries) > 1 or bool(kept)
        else:
            are_short = all(
                len(entry.text) <= limits.LABEL_LENGTH and entry.text[-1].isalnum()
                for entry in entries
            )
            could_be_list = len(entries) > 1 and (are_short or bool(place.own_dice))
        if could_be_list:
            kept.append(place)
    return kept
