"""Finds the blocks in rows with columns: Markdown, tabs, a CSV file or a workbook.

The odds come from a column of results, or from one of weights or chances, or are equal. A grid may
hold two halves of a table side by side, or several tables:

    d4  Hat   d4  Hat         Road  Forest  Meeting
    1   Cowl  3   Beret       1-4   1       Carters
    2   Helm  4   Veil        5-6   2-6     Boar
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from math import lcm

from ..errors import quoted
from . import lists
from .block import Block, Entry, Shape, TableError
from .numbering import DASH, FIRST_RESULTS, split_off_numbers
from .odds import fits_a_usual_die
from .sections import Line
from .vocabulary import (
    CHANCE_HEADING,
    DIE,
    dice_named,
    is_heading_row,
    is_usual_heading,
    is_usual_word,
    names_a_roll,
    names_weights,
)

# A cell with no words, such as 5, 0.5, 30%, 1-3;4, 1 in 6 or a spreadsheet's 5E+00.
_FIGURE = re.compile(r"\W*+[0-9][\W0-9]*+([eE][-+]?[0-9]+)?|[0-9]+ in [0-9]+")
_AMOUNT = re.compile(r"\W*+(?P<amount>[0-9]{1,5}(?:[.,][0-9]{1,4})?) ?%?[*_]*")  # 5, 12,5 or 30%
_TOTAL = re.compile(r"\W*+(totals?|sum|summe|gesamt)\W*", re.IGNORECASE)
_FROM_AND_TO = {("from", "to"), ("min", "max"), ("low", "high")}
_FUDGE_DICE = re.compile(r"\b[0-9]*dF\b", re.IGNORECASE)
_NOTHING = re.compile(f"{DASH}*")
_MOST_COLUMNS = 60
_MOST_TITLE_ROWS = 5  # above the headings From and To


def blocks_in(rows: Sequence[Line]) -> Iterator[Block]:
    """Yield the blocks in rows that touch each other."""
    for part in _separate_grids(rows):
        used = sorted({index for row in part for index, cell in enumerate(row.cells) if cell})
        if len(used) == 1:
            yield from _one_column(part)
            continue
        if len(used) > _MOST_COLUMNS:
            problem = f"it has more than {_MOST_COLUMNS} columns; use fewer"
            raise TableError(part[0].number, problem)
        for columns in _grids_side_by_side(part[0], used):
            trimmed = [replace(row, cells=_cells_at(row, columns)) for row in part]
            filled = [row for row in trimmed if any(row.cells)]
            yield from _Grid(_upright(_with_ranges_joined(filled))).blocks()


def _grids_side_by_side(top: Line, used: list[int]) -> list[list[int]]:
    """Return the columns of each grid, where an empty column parts grids with other headings."""
    runs = [[used[0]]]
    for before, column in pairwise(used):
        if column > before + 1:
            runs.append([])
        runs[-1].append(column)
    headings = {_cells_at(top, run) for run in runs}
    are_grids = all(len(run) > 1 for run in runs) and all(map(all, headings))
    is_headed = not any(_as_results(cell) for cell in top.cells)
    return runs if are_grids and is_headed and len(headings) == len(runs) else [used]


def _upright(rows: Sequence[Line]) -> Sequence[Line]:
    """Return a table that has its numbers in one row and its words in the next as two columns."""
    if len(rows) != 2 or len(rows[0].cells) < 3:
        return rows
    numbers, words = rows
    if not all(map(_as_results, numbers.cells[1:])) or any(map(_is_figure, words.cells)):
        return rows
    pairs = zip(numbers.cells, words.cells, strict=True)
    top, *others = (replace(words, cells=pair, is_underlined=False) for pair in pairs)
    return [replace(top, number=numbers.number), *others]  # The block begins at the numbers.


def _one_column(rows: Sequence[Line]) -> Iterator[Block]:
    """Yield a grid of one column as the list that it is. Its heading is left to be the title."""
    has_heading = rows[0].is_underlined and not rows[0].text[0].isdigit()
    body = rows[1:] if has_heading else rows
    for block in lists.blocks_in([replace(row, has_bullet=True) for row in body]):
        yield replace(block, shape=Shape.ONE_COLUMN)


def _cells_at(row: Line, columns: Sequence[int]) -> tuple[str, ...]:
    return tuple(row.cells[index] if index < len(row.cells) else "" for index in columns)


def _filled_cells(row: Line) -> list[str]:
    return [cell for cell in row.cells if cell]


def _as_results(cell: str) -> Entry | None:
    """Return a cell's numbers, if it has nothing but what could be a die's results."""
    entry = split_off_numbers(0, cell)
    return entry if entry.numbers and not entry.text else None


def _is_figure(cell: str) -> bool:
    return bool(_FIGURE.fullmatch(cell) or _as_results(cell))


def _separate_grids(rows: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Cut the rows wherever new headings begin another grid, which takes any titles above them."""
    start = 0
    for index in range(2, len(rows) - 1):
        if _is_new_header(*rows[index - 1 : index + 2]):
            end = index
            while end > start and _is_title(rows[end - 1]):
                end -= 1
            if end > start + 1:
                yield rows[start:end]
                start = end
    yield rows[start:]


def _is_new_header(before: Line, row: Line, after: Line) -> bool:
    first_cell = _filled_cells(row)[0]
    is_die = DIE.search(first_cell) and is_usual_heading(first_cell)
    is_an_entry = any(map(_as_results, row.cells))  # as `1d6,Boars,10-11` is
    if is_die and not is_an_entry and _as_results(_filled_cells(after)[0]):
        return True
    # Some grids have a line under every row.
    is_only_underlined_row = not before.is_underlined and not _as_results(first_cell)
    return row.is_underlined and (row.after_gap or is_only_underlined_row)


def _is_title(row: Line) -> bool:
    return len(_filled_cells(row)) == 1 and not (row.text[0].islower() or row.text[0].isdigit())


def _with_ranges_joined(rows: Sequence[Line]) -> Sequence[Line]:
    """Return the rows with two columns such as From and To made into one column of ranges."""
    for top, header in enumerate(rows[:_MOST_TITLE_ROWS]):
        headings = [cell.strip("*_ ").lower() for cell in header.cells]
        for column, pair in enumerate(pairwise(headings)):
            if pair not in _FROM_AND_TO:
                continue
            joined = []
            for index, row in enumerate(rows):
                ends = [cell for cell in row.cells[column : column + 2] if cell]
                both = "From" if index == top else "-".join(dict.fromkeys(ends))
                cells = (*row.cells[:column], both, *row.cells[column + 2 :])
                joined.append(replace(row, cells=cells))
            return joined
    return rows


def _is_second_half(block: Block, earlier: Block) -> bool:
    """Return whether a block is more of the table that stands to its left."""
    if not (block.entries and earlier.entries):
        return False
    own, other = block.entries[0], earlier.entries[0]
    return own.first > other.first and len(own.cells) == len(other.cells)


class _Grid:
    """Rows of equal width, parted into a header, if there is one, and the body below it.

    Columns are known by their indexes. A *column of results* has the numbers of a die, or what
    looks like them; `choosing` decides later whether they really are rolled.
    """

    def __init__(self, rows: Sequence[Line]) -> None:
        below_titles = (index for index, row in enumerate(rows) if len(_filled_cells(row)) > 1)
        self._rows = rows[next(below_titles, 0) :]
        self._columns = range(len(rows[0].cells))
        self._header: Line | None = None
        self._body = self._rows

    def blocks(self) -> list[Block]:
        """Return the grid's block, or several if it holds tables side by side."""
        self._begin_body_at(self._first_row_of_entries())
        result_columns = self._result_columns()
        if not result_columns:
            self._begin_body_at(1 if self._top_row_is_header() else 0)
        self._drop_total()
        if not self._body:
            return []
        weight_columns = [column for column in self._columns if self._has_weights(column)]
        if result_columns:
            blocks = self._numbered_blocks(result_columns)
            self._note_other_odds(blocks[0], result_columns[0], weight_columns)
            return blocks
        if weight_columns:
            return [self._weighted_block(weight_columns[0])]
        return [self._block_of_rows()]

    # The header and the body

    def _begin_body_at(self, index: int) -> None:
        """Take the row above `index` as the header, and the rest as the body."""
        self._header = self._rows[index - 1] if index else None
        self._body = self._rows[index:]

    def _first_row_of_entries(self) -> int:
        """Return the index of the first row with a figure, or of a mistyped one just above it.

        Under the heading Weight, a row that begins with n/a is an entry, and no second header.
        """
        index = self._first_row_with_a_figure()
        if index >= 2:
            upper, lower = self._rows[index - 2 : index]
            if names_weights(upper.cells) and not names_weights(lower.cells):
                return index - 1
        return index

    def _first_row_with_a_figure(self) -> int:
        """Return the index of the first row that has a figure in a column of figures, or else 0.

        The top row counts only by the first such column, since the others may be headed by numbers.
        """
        columns = [column for column in self._columns if self._has_figures(column)]
        for index, row in enumerate(self._rows):
            if any(map(_is_figure, _cells_at(row, columns if index else columns[:1]))):
                return index
        return 0

    def _top_row_is_header(self) -> bool:
        """Return whether a grid that has no column of results begins with headings."""
        top = self._rows[0]
        return (
            top.is_underlined
            or is_heading_row(top.cells)
            or any(map(is_usual_word, top.cells))
            or self._first_row_with_a_figure() == 1
        )

    def _drop_total(self) -> None:
        """Drop a last row that only adds up the others."""
        if not self._body:
            return
        cells = _filled_cells(self._body[-1])
        has_weights = any(map(self._has_weights, self._columns))
        if any(map(_TOTAL.fullmatch, cells if has_weights else cells[:1])):
            self._body = self._body[:-1]

    # What each column holds

    def _heading(self, column: int) -> str:
        return self._header.cells[column] if self._header else ""

    def _cells(self, column: int) -> list[str]:
        """Return a column's cells in the body, without those that are empty or only a dash."""
        cells = (row.cells[column] for row in self._body)
        return [cell for cell in cells if not _NOTHING.fullmatch(cell)]

    def _results(self, column: int) -> list[Entry]:
        return [entry for entry in map(_as_results, self._cells(column)) if entry]

    def _amounts(self, column: int) -> dict[int, Fraction]:
        """Return a column's weights or chances, by the index of their row in the body."""
        amounts = {}
        for index, row in enumerate(self._body):
            if match := _AMOUNT.fullmatch(row.cells[column]):
                amounts[index] = Fraction(match["amount"].replace(",", "."))
        return amounts

    def _has_figures(self, column: int) -> bool:
        """Return whether at least half of a column's cells are figures."""
        cells = self._cells(column)
        return 2 * sum(map(_is_figure, cells)) >= len(cells) > 0

    def _has_weights(self, column: int) -> bool:
        if not names_weights([self._heading(column)]):
            return False
        has_ranges = any(re.search(f"[0-9]{DASH}[0-9]", cell) for cell in self._cells(column))
        return self._has_figures(column) and not has_ranges

    def _is_headed_as_results(self, column: int) -> bool:
        heading = self._heading(column)
        if heading == "%":
            return column == 0 or any(re.search(DASH, cell) for cell in self._cells(column))
        return names_a_roll(heading) or heading == "From"

    def _has_chances(self, column: int) -> bool:
        """Return whether a column headed % has each entry's chance, and not a d100's results."""
        return self._has_weights(column) and sum(self._amounts(column).values()) == 100

    def _result_columns(self) -> list[int]:
        """Return the columns that are headed as results.

        If none is, return the first that looks like results, and any that go with it.
        """
        candidates = [column for column in self._columns if self._has_figures(column)]
        headed = [column for column in candidates if self._is_headed_as_results(column)]
        if headed and not all(map(self._has_chances, headed)):
            return headed
        found: list[int] = []
        for column in candidates:
            if self._has_weights(column):
                continue
            if self._goes_with(found[-1], column) if found else self._looks_like_results(column):
                found.append(column)
        return found

    def _looks_like_results(self, column: int) -> bool:
        """Return whether a column's figures could be a die's results.

        In the first column, odd figures are more likely a slip than something else. Further right,
        they must count up exactly, since they could be prices or head counts.
        """
        results = self._results(column)
        firsts = [entry.first for entry in results]
        if column == 0:
            has_signs = any(re.search(f"[;<>≤≥]|{DASH}", cell) for cell in self._cells(column))
            return has_signs or min(firsts, default=-1) in FIRST_RESULTS
        if any(entry.is_range for entry in results):
            follow_on = [after.first == before.last + 1 for before, after in pairwise(results)]
            return firsts[0] in FIRST_RESULTS and 2 * sum(follow_on) >= len(follow_on) > 0
        return firsts == list(range(1, len(self._body) + 1))

    def _goes_with(self, earlier: int, column: int) -> bool:
        """Return whether a column is the earlier one's second half, or another die beside it."""
        before, own = self._results(earlier), self._results(column)
        if not (before and own):
            return False
        if column == earlier + 1:
            return own[0].first == before[0].first and any(one.is_range for one in before + own)
        if self._heading(column):
            return self._heading(column) == self._heading(earlier)
        seam = [before[-1], *own[:2]]
        counts_on = all(after.first == one.last + 1 for one, after in pairwise(seam))
        return counts_on and column < self._columns[-1]

    # Blocks

    def _empty_block(self, word_columns: Sequence[int]) -> Block:
        top = self._header or self._body[0]
        shape = Shape.GRID if "|" in top.source else Shape.SPREADSHEET
        headings = [self._heading(column) for column in word_columns]
        return Block(shape, top.number, self._rows[-1].number, word_headings=headings)

    def _numbered_blocks(self, result_columns: Sequence[int]) -> list[Block]:
        """Return a block for each column of results, with second halves joined to their first."""
        blocks: list[Block] = []
        sharing_words = []
        for column in result_columns:
            word_columns = self._word_columns_for(column, result_columns)
            shares_words = column - 1 in result_columns or column + 1 in result_columns
            block = self._numbered_block(column, word_columns, shares_words)
            is_named_by_words = word_columns and not shares_words
            block.own_title = self._heading(word_columns[0] if is_named_by_words else column)
            if shares_words:
                sharing_words.append(block)
            if blocks and not shares_words and _is_second_half(block, blocks[-1]):
                blocks[-1].entries += block.entries
                blocks[-1].error = blocks[-1].error or block.error
            else:
                blocks.append(block)
        if len(blocks) == 1:
            blocks[0].own_title = ""
        if all(fits_a_usual_die(block.entries) for block in sharing_words):
            for block in sharing_words:
                block.is_one_of_several_dice = True
        return blocks

    def _word_columns_for(self, column: int, result_columns: Sequence[int]) -> list[int]:
        """Return the columns whose words belong to a column of results.

        If the columns of results stand together, that is all the others. Otherwise it is those up
        to the next results: on the right, or on the left if the grid ends with results.
        """
        all_words = [
            other
            for other in self._columns
            if other not in result_columns and self._heading(other) != "#"
        ]
        stand_together = result_columns[-1] - result_columns[0] < len(result_columns)
        if stand_together:
            return all_words
        step = -1 if result_columns[-1] == self._columns[-1] else 1
        while column in result_columns:
            column += step
        own = set()
        while column in self._columns and column not in result_columns:
            own.add(column)
            column += step
        return [other for other in all_words if other in own]

    def _numbered_block(
        self, column: int, word_columns: Sequence[int], shares_words: bool
    ) -> Block:
        """Return the block of one column of results. If it `shares_words`, it may skip rows."""
        block = self._empty_block(word_columns)
        block.number_heading = self._heading(column)
        entries = block.entries
        for row in self._body:
            cell, words = row.cells[column], _cells_at(row, word_columns)
            entry = split_off_numbers(row.number, cell)
            is_only_cell = _filled_cells(row) == [cell]
            has_no_words = all(map(_NOTHING.fullmatch, words))
            is_wrapped = not cell or (is_only_cell and cell[0].islower())
            if entry.numbers and not entry.text:
                entries.append(entry._replace(cells=words))
            elif entry.numbers and is_only_cell:  # The tab after its number is missing.
                entries.append(entry._replace(cells=entry.cells + words[1:]))
            elif _NOTHING.fullmatch(cell) and (shares_words or has_no_words):
                continue
            elif entries and word_columns and is_wrapped:
                more = (cell, *words[1:]) if cell else words
                pairs = zip(entries[-1].cells, more, strict=True)
                entries[-1] = entries[-1]._replace(cells=tuple(" ".join(p).strip() for p in pairs))
            else:
                block.note_error(
                    row.number,
                    f"{quoted(cell)} is no number or range; write it like 3-5, and if a "
                    "spreadsheet has made a date of it, set the column to text",
                )
        return block

    def _note_other_odds(self, block: Block, column: int, weight_columns: Sequence[int]) -> None:
        """Give a block an error if its grid has odds that its column of results does not show."""
        if self._is_rolled_across(column):
            block.error = TableError(
                block.start,
                "one die seems to choose the row, and another the column; put the entries in one "
                "column, with their numbers in front",
            )
        elif _FUDGE_DICE.search(self._heading(column)):
            block.number_heading = ""  # So it counts as a table, and is refused and not left out.
            block.error = TableError(
                block.start,
                "a table cannot be read by Fudge dice; use a column headed weight, with the number "
                "of throws that give each entry",
            )
        elif weight_columns and not self._is_headed_as_results(column):
            block.has_weights = True
            heading = quoted(self._heading(weight_columns[0]))
            block.error = TableError(
                block.start,
                f"both a column of numbers and the column {heading} could give the odds; delete "
                "one, or name the die",
            )

    def _is_rolled_across(self, column: int) -> bool:
        """Return whether the headings are the results of a second die.

        Other numbers in the headings, such as levels, end elsewhere than the rows' numbers do.
        """
        others = [other for other in self._columns if other != column]
        across = [entry for other in others if (entry := _as_results(self._heading(other)))]
        down = self._results(column)
        if not down or len(across) < max(2, len(others)):
            return False
        return across[-1].last == down[-1].last or len(dice_named(self._heading(column))) > 1

    def _weighted_block(self, column: int) -> Block:
        """Return the block of a grid whose odds are in a column of weights or chances."""
        word_columns = [other for other in self._columns if other != column]
        block = self._empty_block(word_columns)
        block.has_weights = True
        amounts = self._amounts(column)
        to_whole_numbers = lcm(*(amount.denominator for amount in amounts.values()))
        are_chances = CHANCE_HEADING.fullmatch(self._heading(column))
        for index, row in enumerate(self._body):
            amount = amounts.get(index)
            if amount is None or not (are_chances or amount.denominator == 1):
                block.note_error(
                    row.number,
                    f"the weight {quoted(row.cells[column])} is not a whole number; write one, or "
                    "rename the column if it is not the odds",
                )
            elif weight := int(amount * to_whole_numbers):
                block.entries.append(Entry(row.number, _cells_at(row, word_columns), weight=weight))
        total = sum(amounts.values())
        # A workbook stores a cell that shows 7% as 0.07, so its chances add up to 1.
        if are_chances and total not in (1, 100):
            block.error = TableError(
                block.start,
                f"the column {quoted(self._heading(column))} adds up to {float(total):g}, and not "
                "to 100; correct it, or head it weight, with whole numbers",
            )
        return block

    def _block_of_rows(self) -> Block:
        """Return the block of a grid that has no odds, with an entry for each row."""
        block = self._empty_block(self._columns)
        block.entries = [Entry(row.number, tuple(row.cells)) for row in self._body]
        if DIE.fullmatch(self._heading(0).strip("*_` ")):
            block.number_heading = self._heading(0)
            block.note_error(
                block.start,
                f"the column {quoted(self._heading(0))} has other things than that die's results; "
                "give each row a number or a range, such as 3-5",
            )
        elif short_rows := [row for row in self._body if not row.cells[0]]:
            block.note_error(
                short_rows[0].number,
                "the first column is empty here, so each column may be a table; put the tables "
                "below each other, or a column headed Roll in front that numbers the rows",
            )
        elif not self._header and all(all(row.cells) for row in self._body[:2]):
            block.note_error(
                block.start,
                "it is unclear whether this row has headings or an entry; put a column in front "
                "that numbers the entries 1, 2, 3 and so on",
            )
        return block
