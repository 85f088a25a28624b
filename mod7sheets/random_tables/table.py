"""From a file of notes to the dice of its tables, each with a sentence on how it was read."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..dice.notation import LabelledDice, table_dice
from ..errors import Doubt, Doubts, Field, InputError, WayOut, quoted
from ..figures import first_few
from ..inputs import File, hidden_character, read_file
from . import Notes, RandomTable, all_of, file_and_title
from .blocks import sections_of
from .finding import Found, cut, tables_in, title_of_file
from .lists import check_equal_odds
from .markup import words_of
from .numbering import Fault, Listing, TableEntry, weighed

FIELD: Field = "random_table"
MOST_NAMED = 20  # tables, in one message
_DITTO = re.compile(r"""["“”„〃]+|''|ditto\.?|(same )?as above\.?""", re.IGNORECASE)


class Contents(NamedTuple):
    """What a file has, before any odds are worked out."""

    name: str
    title: str
    found: list[Found]

    def read(self, found: Found) -> RandomTable:
        try:
            return _table(found, self.title)
        except Fault as fault:
            place = f"{self.name}, {quoted(found.label)}"
            place += f", line {fault.line}" if fault.line else ""
            raise InputError(f"{place}: {fault.problem}.", FIELD) from None
        except InputError as error:
            raise InputError(f"{self.name}, {quoted(found.label)}: {error}", FIELD) from None

    def key(self, found: Found) -> str:
        """What asks for this table alone."""
        return f"{self.name}#{found.label}"


def notes_at(paths: Iterable[Path]) -> Notes:
    """The tables of each `FILE`, or those that `FILE#Title` names."""
    notes = []
    doubts = Doubts()
    for path in paths:
        with doubts.gathering():
            file, title = file_and_title(path)
            notes.append(read_notes(read_file(file, limits.ROSTER_BYTES), title))
    doubts.refuse_if_any()
    return all_of(notes)


def contents_of(file: File) -> Contents:
    try:
        sections = sections_of(file)
        found = tables_in(sections, file.name)
    except Fault as fault:
        raise InputError(f"{file.name}, line {fault.line}: {fault.problem}.", FIELD) from None
    except InputError as error:
        raise InputError(str(error), FIELD) from None
    if not found:
        problem = "a table needs two different entries or more"
        raise InputError(f"{file.name}: {problem}; put each on a line of its own.", FIELD)
    title = title_of_file(sections, file.name) if len(found) > 1 else found[0].label
    return Contents(file.name, title, found)


def read_notes(file: File, title: str = "") -> Notes:
    contents = contents_of(file)
    if title:
        return read_chosen(contents, _called(contents, title))
    notes = read_chosen(contents, [one for one in contents.found if not one.is_prose])
    left_out = [one for one in contents.found if one.is_prose]
    if not left_out:
        return notes
    labels = first_few([quoted(one.label) for one in left_out], MOST_NAMED)
    sentence = (
        f"Left out, for want of numbers or a die that fits: {labels}. "
        f'To print one, number it, or give it as "{contents.key(left_out[0])}".'
    )
    return notes._replace(left_out=(sentence,))


def read_chosen(contents: Contents, chosen: Sequence[Found]) -> Notes:
    """If any has a fault, the others are offered by themselves."""
    if len(chosen) > limits.TABLES:
        message = f"{contents.name} has more than {limits.TABLES} tables; choose those you need."
        raise InputError(message, FIELD, [WayOut(FIELD, (contents.key(chosen[0]),))])
    tables = []
    sound = []
    doubts = Doubts()
    for one in chosen:
        with doubts.gathering():
            tables.append(contents.read(one))
            sound.append(one)
    if doubts and sound:
        message = f"Until that is mended, you can choose just the other tables of {contents.name}."
        way_out = WayOut(FIELD, tuple(map(contents.key, sound)))
        doubts[MOST_NAMED:] = [Doubt(message, FIELD, [way_out])]
    doubts.refuse_if_any()
    return Notes(tuple(tables))


def _called(contents: Contents, title: str) -> list[Found]:
    """The table that has this label, or else all that stand under such a title."""
    wanted = " ".join(title.casefold().replace("\\", "/").split())
    found = contents.found
    labelled = [one for one in found if one.label.casefold() == wanted]
    called = labelled or [one for one in found if wanted in map(str.casefold, one.titles)]
    if not called:
        labels = first_few([quoted(one.label) for one in found], MOST_NAMED)
        message = f"{contents.name} has no table {quoted(title)}; it has {labels}."
        raise InputError(message, FIELD)
    return called


def _table(found: Found, file_title: str) -> RandomTable:
    listing = found.listing
    if listing.fault:
        raise listing.fault
    if len(listing.entries) > limits.DIFFERENT_FACES:
        problem = f"it has more than {limits.DIFFERENT_FACES:,} entries"
        raise Fault(0, f"{problem}; split it into smaller tables")
    if len({entry.cells for entry in listing.entries if entry.text}) < 2:
        problem = "a table needs two different entries or more"
        raise Fault(listing.start, f"{problem}; put each on a line of its own")

    entries, how = _with_odds(found)
    weights: Counter[str] = Counter()  # Entries with the same words are one face.
    faces = []
    cuts = 0
    for place, entry in enumerate(entries, 1):
        face, is_cut = _face(listing, entry, place)
        weights[face] += entry.weight
        faces.append(face)
        cuts += is_cut
    if weights.total() > limits.SIDES:
        raise Fault(0, f"its weights add up to more than {limits.SIDES:,}; use smaller ones")
    ends = f"from {quoted(faces[0])} to {quoted(faces[-1])}"
    summary = f"{found.label}: {len(entries):,} entries{how}, {ends}."
    if cuts:
        summary += f" {cuts:,} cut short, to look up by number."
    return RandomTable(LabelledDice(table_dice(weights), found.label, file_title), summary)


def _with_odds(found: Found) -> tuple[list[TableEntry], str]:
    """The entries with their weights, and words for where those come from."""
    listing = found.listing
    if listing.has_odds and not listing.entries[0].numbers:
        return listing.entries, " by weight"
    if not listing.has_odds:
        check_equal_odds(listing)
    entries, die = weighed(listing.entries, found.in_title, found.nearby)
    return entries, f" on {die}" if die else ", equally likely"


def _face(listing: Listing, entry: TableEntry, place: int) -> tuple[str, bool]:
    """What is printed, and whether it is cut. Then its number finds the rest in the notes."""
    cells = [words_of(cell[: 3 * limits.ROW_LENGTH]) for cell in entry.cells]
    text = "; ".join(filter(None, cells))
    if not text:
        raise Fault(entry.line, 'the entry is empty; write a dash or the word "nothing"')
    if any(map(_DITTO.fullmatch, cells)):
        raise Fault(entry.line, "this is a ditto mark; write the entry out again")
    if hidden := hidden_character(text):
        raise Fault(entry.line, f"there is a hidden or damaged character ({hidden}); retype it")

    is_cut = max(map(len, cells)) > limits.FACE_LENGTH
    longest = limits.FACE_LENGTH
    if len(cells) > 1:
        longest = limits.ROW_LENGTH
        text = "; ".join(
            _after_heading(heading, cut(cell, limits.FACE_LENGTH))
            for heading, cell in zip(listing.headings, cells, strict=True)
            if cell
        )
    if is_cut or len(text) > longest:
        return cut(f"{entry.numbers or place}. {text}", longest), True
    return text, False


def _after_heading(heading: str, cell: str) -> str:
    words = cut(words_of(heading[: limits.FACE_LENGTH]), limits.LABEL_LENGTH).rstrip(":")
    return f"{words}: {cell}" if words and not hidden_character(words) else cell
