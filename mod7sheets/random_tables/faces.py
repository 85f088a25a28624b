"""Writes a table's entries as they are printed, each as one face of a die of words."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .. import limits
from ..inputs import hidden_character
from .block import Entry, TableError
from .markup import words_of

_DITTO = re.compile(r"""["“”„〃]+|''|ditto\.?|(same )?as above\.?""", re.IGNORECASE)


class Face(NamedTuple):
    text: str
    is_cut: bool


def face_of(
    entry: Entry, headings: Sequence[str], *, in_front: str = "", in_front_if_cut: str = ""
) -> Face:
    """Return what is printed for an entry.

    Args:
        headings: What to put before each of its cells, if it has several. "" puts nothing.
        in_front: What the face begins with, such as "7: ".
        in_front_if_cut: What it begins with if it is too long, and so is cut short. That should
            find the rest in the notes.
    """
    cells = [words_of(cell[: 3 * limits.ROW_LENGTH]) for cell in entry.cells]
    _check_words(entry.line, cells)
    if len(cells) == 1:
        text = cells[0]
        longest = limits.FACE_LENGTH
    else:
        text = "; ".join(
            _after_heading(heading, cut(cell, limits.FACE_LENGTH))
            for heading, cell in zip(headings, cells, strict=True)
            if cell
        )
        longest = limits.ROW_LENGTH
    if max(map(len, cells)) > limits.FACE_LENGTH or len(in_front + text) > longest:
        return Face(cut(in_front_if_cut + text, longest), is_cut=True)
    return Face(in_front + text, is_cut=False)


def headings_to_print(headings: Sequence[str], title: str) -> list[str]:
    """Return the headings of a table's columns, with "" for one that only repeats its title."""
    printed = []
    for heading in headings:
        words = cut(words_of(heading[: limits.FACE_LENGTH]), limits.LABEL_LENGTH).rstrip(":")
        repeats_title = words.casefold().removesuffix("s") == title.casefold().removesuffix("s")
        printed.append("" if repeats_title or hidden_character(words) else words)
    return printed


def cut(text: str, longest: int) -> str:
    """Shorten a text after a whole word, unless that would lose more than half of what fits.

    Faces feed the seed and the ID, so changing this would change the rolls that a seed gives.
    """
    if len(text) <= longest:
        return text
    whole_words = text[:longest].rpartition(" ")[0]
    return (whole_words if 2 * len(whole_words) > longest else text[: longest - 1]) + "…"


def _check_words(line: int, cells: Sequence[str]) -> None:
    """Refuse an entry that would mean nothing by itself on a page."""
    if not any(cells):
        raise TableError(line, 'the entry is empty; write a dash or the word "nothing"')
    if any(map(_DITTO.fullmatch, cells)):
        raise TableError(line, "this is a ditto mark; write the entry out again")
    if hidden := hidden_character(" ".join(cells)):
        raise TableError(line, f"there is a hidden or damaged character ({hidden}); retype it")


def _after_heading(heading: str, cell: str) -> str:
    return f"{heading}: {cell}" if heading else cell
