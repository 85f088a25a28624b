"""Reads files of notes, and returns the dice of their tables with a sentence on each."""

from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from .. import limits
from ..dice.notation import LabelledDice, table_dice
from ..errors import Doubt, Doubts, Field, InputError, WayOut, quoted
from ..figures import first_few
from ..inputs import File, read_file
from . import MOST_NAMED, BlockName, Notes, RandomTable, all_of, file_and_title
from .block import Block, TableError
from .faces import Face, face_of, headings_to_print
from .finding import FoundBlock, find_blocks
from .lists import check_equal_odds
from .modifiers import Modifier, check_nothing_is_picked, modifier_of, totals_of
from .odds import is_usual_die, weigh
from .sections import sections_of
from .titles import title_of_file

FIELD: Field = "random_table"
_TOO_FEW_ENTRIES = "a table needs two different entries or more; put each on a line of its own"
_MOST_ENTRIES_NAMED = 3  # of those that never come up


class Contents(NamedTuple):
    """What a file holds, before any odds are worked out. `title` heads its tables' page."""

    name: str
    title: str
    blocks: list[FoundBlock]

    def read(self, found: FoundBlock) -> RandomTable:
        """Return a block as a table. Raises InputError if it cannot be printed as it stands."""
        where = f"{self.name}, {quoted(found.label)}"
        try:
            return _as_table(found, self.title)
        except TableError as error:
            line = f", line {error.line}" if error.line else ""
            raise InputError(f"{where}{line}: {error.problem}.", FIELD) from None
        except InputError as error:
            raise InputError(f"{where}: {error}", FIELD) from None

    def key(self, found: FoundBlock) -> str:
        """Return what asks for this block alone, such as `notes.md#Weather`."""
        return f"{self.name}#{found.label}"

    def names_of(self, blocks: Iterable[FoundBlock]) -> tuple[BlockName, ...]:
        return tuple(BlockName(self.name, found.label) for found in blocks)


class _Faces(NamedTuple):
    """A table's faces with their weights, and the words for its summary.

    Attributes:
        odds_from: Where the odds come from, such as " on 2d6" or " by weight".
        remark: A sentence or two to end the summary with, if any.
    """

    weighted: list[tuple[Face, int]]
    odds_from: str
    remark: str = ""


def notes_at(paths: Iterable[Path]) -> Notes:
    """Read the tables of each `FILE`, or those that `FILE#Title` names."""
    notes = []
    doubts = Doubts()
    for path in paths:
        with doubts.gathering():
            file, title = file_and_title(path)
            notes.append(read_notes(read_file(file, limits.ROSTER_BYTES), title))
    doubts.refuse_if_any()
    return all_of(notes)


def read_notes(file: File, title: str = "") -> Notes:
    """Read all the tables of a file, or only the blocks that have this title."""
    contents = contents_of(file)
    if title:
        return read_chosen(contents, _blocks_called(title, contents))
    tables = [found for found in contents.blocks if found.is_table]
    left_out = [found for found in contents.blocks if not found.is_table]
    if not tables:
        labels = first_few([quoted(found.label) for found in left_out], MOST_NAMED)
        raise InputError(
            f"{file.name} has no random table: nothing says that you roll on {labels}. If you do, "
            f'write the die in the title, or give the table by its title, as "{file.name}#TITLE".',
            FIELD,
        )
    return read_chosen(contents, tables)._replace(left_out=contents.names_of(left_out))


def contents_of(file: File) -> Contents:
    """Find the blocks of a file. Raises InputError if it has none, or cannot be read at all."""
    try:
        sections = sections_of(file)
        blocks = find_blocks(sections, file.name)
    except TableError as error:
        raise InputError(f"{file.name}, line {error.line}: {error.problem}.", FIELD) from None
    except InputError as error:
        raise InputError(str(error), FIELD) from None
    if not blocks:
        raise InputError(f"{file.name}: {_TOO_FEW_ENTRIES}.", FIELD)
    title = title_of_file(sections, file.name) if len(blocks) > 1 else blocks[0].label
    return Contents(file.name, title, blocks)


def read_chosen(contents: Contents, chosen: Sequence[FoundBlock]) -> Notes:
    """Read these blocks as tables. If some are refused, the error offers the others alone."""
    if len(chosen) > limits.TABLES:
        raise InputError(
            f"{contents.name} has more than {limits.TABLES} tables; choose those that you need, "
            f'each by its title, as "{contents.name}#TITLE".',
            FIELD,
        )
    tables = []
    readable = []
    doubts = Doubts()
    for found in chosen:
        with doubts.gathering():
            tables.append(contents.read(found))
            readable.append(found)
    if doubts and readable:
        del doubts[MOST_NAMED:]
        message = f"Until that is mended, you can choose just the other tables of {contents.name}."
        doubts.append(Doubt(message, FIELD, [WayOut(FIELD, tuple(map(contents.key, readable)))]))
    doubts.refuse_if_any()
    return Notes(tuple(tables), taken=contents.names_of(chosen))


def _blocks_called(title: str, contents: Contents) -> list[FoundBlock]:
    """Return the block that has this label, or else those that stand under such a heading."""
    wanted = " ".join(title.casefold().replace("\\", "/").split())  # Windows turns a / round.
    if labelled := [found for found in contents.blocks if found.label.casefold() == wanted]:
        return labelled
    called = [
        found for found in contents.blocks if wanted in map(str.casefold, found.title.other_names)
    ]
    if not called:
        labels = first_few([quoted(found.label) for found in contents.blocks], MOST_NAMED)
        raise InputError(f"{contents.name} has no table {quoted(title)}; it has {labels}.", FIELD)
    return [found for found in called if found.is_table] or called


def _as_table(found: FoundBlock, file_title: str) -> RandomTable:
    block = found.place.block
    _check_entries(block)
    modifier = modifier_of(found.place)
    faces = _faces_with_totals(found, modifier) if modifier else _faces_of_entries(found)

    weights: Counter[str] = Counter()  # Entries that have the same words are one face.
    for face, weight in faces.weighted:
        weights[face.text] += weight
    if weights.total() > limits.SIDES:
        raise TableError(0, f"its weights add up to more than {limits.SIDES:,}; use smaller ones")

    texts = [face.text for face, _ in faces.weighted]
    summary = (
        f"{found.label}: {len(block.entries):,} entries{faces.odds_from}, "
        f"from {quoted(texts[0])} to {quoted(texts[-1])}.{faces.remark}"
    )
    if cut_short := sum(face.is_cut for face, _ in faces.weighted):
        summary += f" {cut_short:,} cut short, to look up by number."
    return RandomTable(LabelledDice(table_dice(weights), found.label, file_title), summary)


def _check_entries(block: Block) -> None:
    if block.error:
        raise block.error
    if len(block.entries) > limits.DIFFERENT_FACES:
        problem = f"it has more than {limits.DIFFERENT_FACES:,} entries"
        raise TableError(0, f"{problem}; split it into smaller tables")
    if len({entry.cells for entry in block.entries if entry.text}) < 2:
        raise TableError(block.start, _TOO_FEW_ENTRIES)


def _faces_of_entries(found: FoundBlock) -> _Faces:
    """Return a face for each entry of a table that has no modifier."""
    place = found.place
    block = place.block
    if block.has_weights:
        entries, die = block.entries, ""
        odds_from = " by weight"
    else:
        if not block.is_numbered:
            check_equal_odds(block)
        nearby_dice = [*place.nearby_dice, *found.dice_in_file_name]
        entries, die = weigh(block.entries, place.own_dice, nearby_dice)
        _check_die_is_no_mere_guess(found, die, nearby_dice)
        odds_from = f" on {die}" if die else ", equally likely"
    check_nothing_is_picked(place, die)
    headings = headings_to_print(block.word_headings, found.title.plain)
    weighted = [
        (face_of(entry, headings, in_front_if_cut=f"{entry.numbers or position}. "), entry.weight)
        for position, entry in enumerate(entries, 1)
    ]
    return _Faces(weighted, odds_from)


def _check_die_is_no_mere_guess(found: FoundBlock, die: str, nearby_dice: Sequence[str]) -> None:
    """Refuse a table of 1 to 18 that would become a d18, beside text that speaks of other rolls.

    Such a table is mostly rolled with several dice or with a modifier, and is not evenly spread.
    """
    place = found.place
    if not die or is_usual_die(die) or die in (*place.own_dice, *nearby_dice):
        return
    if place.section_names_dice or any(one.says_to_roll for one in place.sentences_above):
        raise TableError(
            place.block.start,
            f"no usual die has just these numbers, so it is unclear how they are rolled; write the "
            f"dice in the title, with any modifier, or write {die} there for equal odds",
        )


def _faces_with_totals(found: FoundBlock, modifier: Modifier) -> _Faces:
    """Return a face for each result of the die, such as `7: Unsure`, for a table with a
    modifier.
    """
    block = found.place.block
    check_nothing_is_picked(found.place, modifier.die)
    headings = headings_to_print(block.word_headings, found.title.plain)
    totals = totals_of(block.entries, modifier)
    weighted = []
    for total in totals:
        in_front = f"{total.number}: "
        if total.entry:
            face = face_of(total.entry, headings, in_front=in_front, in_front_if_cut=in_front)
            weighted.append((face, total.throws))
        else:
            weighted.append((Face(str(total.number), is_cut=False), total.throws))

    remark = " Apply the modifier to the number, and look in your notes if that changes the entry."
    on_the_page = {total.entry for total in totals}
    never = [entry for entry in block.entries if entry not in on_the_page]
    if never:
        names = [quoted(face_of(entry, headings).text) for entry in never]
        remark += f" Never on the page: {first_few(names, _MOST_ENTRIES_NAMED)}."
    return _Faces(weighted, f" on {modifier.die} with a modifier", remark)
