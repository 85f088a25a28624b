"""Finds the blocks in lines of text: numbered lines, lists with bullets, and plain lines.

The Old Road            a title, which is no part of the block
01-15 A caravan that    an entry, with its numbers
seeks guards            more of that entry
16-00 2d6 bandits       the next entry
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..dice.face_lists import WEIGHT_BEHIND
from ..errors import quoted
from .block import Block, Entry, Shape, TableError
from .numbering import DASH, FIRST_RESULTS, IF_NUMBERS_ARE_TEXT, split_off_numbers
from .odds import first_that_fits
from .sections import Line
from .vocabulary import DIE, dice_named, is_usual_word

LONGEST_TITLE = 80  # characters, with its markup
BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?( \(.*\))?:?")  # **Names**, **Names** (d6):
_TITLE_WITH_DIE = re.compile(rf"[dD][0-9%]+\b.*|.*[(\[]{DIE.pattern}[)\]]")  # d6 Names, Names (d6)
_CHANCE = r"[0-9][0-9.,]{0,6}[ ]?% | [0-9]{1,5}[ ]?(?:in|/)[ ]?[0-9]{1,5}"
_CHANCE_AT_AN_END = re.compile(
    rf"""^ \(? (?:{_CHANCE}) (?!\w)     # 30% rain
    | (?<!\w) (?:{_CHANCE}) (?:[ ]chance)? \)? $  # rain (1 in 6)
    | \^ [0-9.]{{1,9}} $                # hare^9
    """,
    re.VERBOSE,
)
_FIGURE_BEHIND = re.compile(r"(:|[^0-9],) ?[0-9]+$")  # rain: 3
_NUMBERS_INSIDE = re.compile(rf"\b(?P<first>[0-9]{{1,5}})(?:{DASH}(?P<last>[0-9]{{1,5}}))?\b")
_LARGEST_STEP = 5  # from one result of a usual die to the next, as from 16 to 21 on d66
_SHORTEST_WRAPPED_LINE = 40  # characters; a shorter line had room for its next word
_LAST = 10**6  # sorts after any result

Run = list[int]  # the indexes of the lines with which a list's entries begin


def blocks_in(lines: Sequence[Line]) -> list[Block]:
    """Return the blocks in some lines.

    Numbered lines have the first claim, then lists with bullets, and then the lines that are left.
    """
    blocks = list(_numbered_blocks(lines))
    for free_lines in _outside(blocks, lines):
        blocks += _bullet_blocks(free_lines)
    for free_lines in _outside(blocks, lines):
        blocks += _plain_blocks(free_lines)
    return blocks


def _outside(blocks: Sequence[Block], lines: Sequence[Line]) -> list[list[Line]]:
    """Return each stretch of lines that none of the blocks has."""
    taken = {number for block in blocks for number in range(block.start, block.end + 1)}
    stretches = groupby(lines, lambda line: line.number in taken)
    return [list(stretch) for is_taken, stretch in stretches if not is_taken]


def _looks_like_title(line: Line) -> bool:
    """Return whether a line is bold, ends in a colon, or reads like `d6 Names` or `Names (2d6)`."""
    text = line.text
    if len(text) > LONGEST_TITLE or line.has_bullet:
        return False
    return bool(BOLD.fullmatch(text) or text.endswith(":") or _TITLE_WITH_DIE.fullmatch(text))


# Numbered lines


def _numbered_blocks(lines: Sequence[Line]) -> Iterator[Block]:
    entries = _line_entries(lines)
    runs: list[Run] = []
    for index, entry in enumerate(entries):
        if not entry.numbers:
            continue
        if runs and _continues_run(runs[-1], index, lines, entries):
            runs[-1].append(index)
        else:
            runs.append([index])
    runs = [run for run in runs if _is_a_list(run, lines, entries)]
    for run, next_start in _with_next_start(runs, lines):
        top, *others = (entries[index] for index in run)
        counts_the_others = top.first > others[0].first and top.first == others[-1].last
        if counts_the_others and not top.mark:
            del run[0]  # It is a title, as in "20 Rumours".
        end = _end_of_list(lines, run[-1], next_start, needs_text=not entries[run[-1]].text)
        above = _paragraph_above(lines, entries, run[0])
        yield _numbered_block(lines[run[0] : end], entries[run[0] : end], above)


def _with_next_start(runs: Sequence[Run], lines: Sequence[Line]) -> list[tuple[Run, int]]:
    """Return each run with the index where the next begins, or one beyond the end for the last."""
    starts = [run[0] for run in runs] + [len(lines) + 1]
    return list(zip(runs, starts[1:], strict=True))


def _line_entries(lines: Sequence[Line]) -> list[Entry]:
    """Return each line as an entry, which has numbers only if they could be a die's results."""
    texts = [line.text for line in lines]
    # Beside `5 - a dagger`, `6 - 10 coins` is the entry for 6, and no range.
    if any(re.match(rf"[0-9]+ {DASH} [^0-9]", text) for text in texts):
        dash_after_number = rf"^([0-9]+) {DASH} (?![0-9]+ {DASH} )"
        texts = [re.sub(dash_after_number, r"\1: ", text) for text in texts]
    entries = [split_off_numbers(one.number, text) for one, text in zip(lines, texts, strict=True)]

    numbers_are_text = {index for index, line in enumerate(lines) if line.is_nested}
    for run in _bullet_runs(lines):
        if not _count_up([entries[index] for index in run]):  # as in `- 3 candles`
            numbers_are_text.update(
                index for index in run if not (entries[index].is_range or entries[index].mark)
            )
    for index in numbers_are_text:
        entries[index] = Entry(lines[index].number, (lines[index].text,))
    return entries


def _count_up(entries: Sequence[Entry]) -> bool:
    """Return whether all the entries have numbers that rise as a die's results do, 00 included."""
    if not all(entry.numbers for entry in entries):
        return False
    firsts = [entry.first for entry in entries]
    rise = all(after >= before or after == 0 for before, after in pairwise(firsts))
    return firsts[0] in FIRST_RESULTS and rise


def _continues_run(run: Run, index: int, lines: Sequence[Line], entries: Sequence[Entry]) -> bool:
    """Return whether the numbered line at `index` belongs to the list before it.

    Numbered lines that touch are one list. After a break, the numbers may begin anew.
    """
    top, previous, entry = entries[run[0]], entries[run[-1]], entries[index]
    # A number that stands alone has its words on the next line.
    after_previous = run[-1] + 1 if previous.text else run[-1] + 2
    between = [line for line in lines[after_previous:index] if not line.is_nested]
    is_highest_result = entry.first == 0 and top.first > 0  # as 00 is
    if any(line.after_gap for line in between):
        return is_highest_result or previous.first < entry.first <= previous.last + _LARGEST_STEP
    repeats_only_entry = len(run) == 1 and entry.first == top.first
    if not between and (not lines[index].after_gap or repeats_only_entry):
        return True
    return is_highest_result or entry.first > top.first


def _is_a_list(run: Run, lines: Sequence[Line], entries: Sequence[Entry]) -> bool:
    """Return whether numbered lines are a list, since a line of prose may begin with a number."""
    if len(run) < 2:
        return False
    own = [entries[index] for index in run]
    ends_paragraph = run[-1] + 1 == len(lines) or lines[run[-1] + 1].after_gap
    has_no_other_lines = ends_paragraph and run[-1] - run[0] + 1 == len(run)
    looks_like_results = own[0].first in FIRST_RESULTS or any(entry.is_range for entry in own)
    return has_no_other_lines or looks_like_results or all(entry.mark for entry in own)


def _end_of_list(lines: Sequence[Line], last: int, next_start: int, needs_text: bool) -> int:
    """Return the index after a list, whose last entry begins at `last`.

    That entry takes the lines that touch it, short of a title. One that is only a number
    `needs_text`, and so takes the next line in any case.
    """
    limit = min(next_start, len(lines))
    end = min(last + 2 if needs_text else last + 1, limit)
    while end < limit:
        line = lines[end]
        heads_next_list = end + 1 == next_start and not line.text[0].islower()
        if not line.is_nested and (line.after_gap or _looks_like_title(line) or heads_next_list):
            break
        end += 1
    return end


def _paragraph_above(lines: Sequence[Line], entries: Sequence[Entry], index: int) -> list[Line]:
    """Return up to three lines with no numbers that touch the line at `index` from above."""
    start = index
    while start > max(0, index - 3) and not (lines[start].after_gap or entries[start - 1].numbers):
        start -= 1
    return list(lines[start:index])


def _numbered_block(
    lines: Sequence[Line], entries: Sequence[Entry], above: Sequence[Line]
) -> Block:
    # `1 troll` and `2 ogres` may be entries of a plain list, so such numbers prove little.
    numbered = [entry for entry in entries if entry.numbers]
    are_surely_results = any(DIE.search(line.text) for line in above) or any(
        entry.is_range or entry.mark or not entry.text for entry in numbered
    )
    if are_surely_results:
        end = _start_of_remark(lines, entries)
        lines, entries = lines[:end], entries[:end]
    begins_entry = [bool(entry.numbers) for entry in entries]
    block = _block_of(Shape.NUMBERED_LINES, lines, entries, begins_entry, are_surely_results)
    may_be_entries_above = len(above) > 1 and not any(line.text[-1] in ".:*" for line in above)
    if may_be_entries_above and not are_surely_results:
        block.error = TableError(
            above[-1].number,
            "it is unclear whether this is a title or an entry; end a title with a colon; "
            + IF_NUMBERS_ARE_TEXT,
        )
    _unfold_halves(block, [line.source for line in lines])
    return block


def _start_of_remark(lines: Sequence[Line], entries: Sequence[Entry]) -> int:
    """Return the index of a sentence right under the last entry, or else the number of lines."""
    last = max(index for index, entry in enumerate(entries) if entry.numbers)
    first_possible = last + 1 if entries[last].text else last + 2
    for index in range(first_possible, len(lines)):
        line, before = lines[index], lines[index - 1]
        entry_is_over = before.text[-1] in ".!?" or len(before.text) < _SHORTEST_WRAPPED_LINE
        words = line.text.strip("*_")
        is_sentence = words[:1].isupper() and words.endswith((".", "!", "?"))
        is_set_in = line.is_nested or line.has_bullet or line.indent > lines[last].indent
        if entry_is_over and is_sentence and not is_set_in:
            return index
    return len(lines)


def _block_of(
    shape: Shape,
    lines: Sequence[Line],
    entries: Sequence[Entry],
    begins_entry: Sequence[bool],
    may_wrap: bool,
) -> Block:
    """Return a list as a block, with each further line joined to the entry that it goes on with.

    `entries` and `begins_entry` have an item for each line. Unless entries `may_wrap`, only a
    nested line or a bullet can go on with one.
    """
    block = Block(shape, lines[0].number, lines[-1].number)
    pieces_of_entries: list[list[str]] = []
    indent = 0
    for line, entry, is_start in zip(lines, entries, begins_entry, strict=True):
        if is_start:
            block.entries.append(entry)
            pieces_of_entries.append([entry.text] if entry.text else [])
            indent = line.indent
            continue
        pieces = pieces_of_entries[-1]
        is_sub_point = line.has_bullet and not split_off_numbers(0, line.text).numbers
        is_wrapped = line.text[0].islower() or line.text[0] == "(" or line.indent > indent
        if pieces and not (line.is_nested or is_sub_point or (is_wrapped and may_wrap)):
            block.note_error(
                line.number,
                f"{quoted(line.text)} stands among the entries; mark it like them, join it to the "
                f"line above, or set it below the table after an empty line; {IF_NUMBERS_ARE_TEXT}",
            )
        if line.is_nested and line.has_bullet and pieces and _ends_in_a_word(pieces[-1]):
            pieces[-1] += ";"
        pieces.append(line.text)
    block.entries = [
        entry._replace(cells=(" ".join(pieces),))
        for entry, pieces in zip(block.entries, pieces_of_entries, strict=True)
    ]
    return block


def _ends_in_a_word(text: str) -> bool:
    return text[-1].isalnum()


def _unfold_halves(block: Block, source_lines: Sequence[str]) -> None:
    """Put the halves of a table below each other, if they stand side by side.

        1 Ash   3 Oak
        2 Elm   4 Pine

    Where no wide space shows the cut between them, the block gets an error.
    """
    if not _numbers_go_on_inside(block.entries):
        return
    wide_space_before_number = r"(?<=[^\s0-9.:)])\s\s++(?=[0-9])"
    rows = [re.split(wide_space_before_number, line.strip()) for line in source_lines]
    if len(rows) == len(block.entries) and len(rows[0]) > 1 and len(rows[1]) > 1:
        entries = [
            split_off_numbers(entry.line, " ".join(part.split()))
            for entry, row in zip(block.entries, rows, strict=True)
            for part in row
        ]
        if all(entry.numbers for entry in entries):
            block.entries = sorted(entries, key=lambda entry: entry.first or _LAST)
            return
    block.error = TableError(
        block.start,
        "this looks like two halves of a table side by side; put the second half under the first",
    )


def _numbers_go_on_inside(entries: Sequence[Entry]) -> bool:
    """Return whether the numbers after the last entry's stand inside the first two entries."""
    expected = entries[-1].last + 1
    for entry in entries[:2]:
        pattern = rf"(?<=\S) 0*{expected}(?: ?{DASH} ?(?P<last>[0-9]{{1,5}}))?[.:);]* "
        inside = re.search(pattern, entry.text)
        if not inside:
            return False
        expected = int(inside["last"] or expected) + 1
    return True


# Bullets


def _bullet_runs(lines: Sequence[Line]) -> list[Run]:
    """Return the bullets of each list. A list ends at a new paragraph, or at a title."""
    runs: list[Run] = [[]]
    for index, line in enumerate(lines):
        if line.is_nested:
            continue
        if line.has_bullet:
            runs[-1].append(index)
        elif line.after_gap or _looks_like_title(line):
            runs.append([])
    return [run for run in runs if run]


def _bullet_blocks(lines: Sequence[Line]) -> Iterator[Block]:
    runs = [run for run in _bullet_runs(lines) if len(run) > 1]
    for run, next_start in _with_next_start(runs, lines):
        own = lines[run[0] : _end_of_list(lines, run[-1], next_start, needs_text=False)]
        entries = [Entry(line.number, (line.text,)) for line in own]
        begins_entry = [line.has_bullet and not line.is_nested for line in own]
        yield _block_of(Shape.BULLETS, own, entries, begins_entry, may_wrap=True)


# Plain lines


def _plain_blocks(lines: Sequence[Line]) -> Iterator[Block]:
    """Yield the lines between titles as blocks, with an entry for each line."""
    titles = _titles_among(lines)
    for is_title, stretch in groupby(lines, lambda line: line.number in titles):
        if is_title:
            continue
        own = list(stretch)
        entries = [Entry(line.number, (line.text,)) for line in own]
        block = Block(Shape.PLAIN_LINES, own[0].number, own[-1].number, entries)
        # Paragraphs that could each be a title and two entries may be one table, or several.
        long_paragraphs = [paragraph for paragraph in _paragraphs(own) if len(paragraph) > 2]
        if len(long_paragraphs) > 1:
            line = long_paragraphs[1][0]
            block.note_error(
                line.number,
                f"it is unclear whether {quoted(line.text)} begins another table; end each title "
                "with a colon, or take the empty lines out",
            )
        yield block


def _paragraphs(lines: Sequence[Line]) -> list[Sequence[Line]]:
    starts = [index for index, line in enumerate(lines) if line.after_gap or index == 0]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _titles_among(lines: Sequence[Line]) -> set[int]:
    """Return the numbers of the plain lines that are titles, and so no entries."""
    paragraphs = _paragraphs(lines)
    sizes = [len(paragraph) for paragraph in paragraphs]
    single_lines_and_lists_alternate = (
        len(sizes) % 2 == 0 and set(sizes[::2]) == {1} and min(sizes[1::2]) > 1
    )
    if single_lines_and_lists_alternate:
        return {paragraph[0].number for paragraph in paragraphs[::2]}
    titles = set()
    for index, (line, after) in enumerate(pairwise(lines)):
        begins_paragraph = index == 0 or (line.after_gap and not after.after_gap)
        stands_out = begins_paragraph or line.text.endswith(":") or BOLD.fullmatch(line.text)
        # In a list of weapons, `Rapier (d8)` is no title, since the next line looks just the same.
        if stands_out and _looks_like_title(line) and not _looks_like_title(after):
            titles.add(line.number)
    first = lines[0].text
    names_die_of_the_rest = re.search(rf"\b[dD]{len(lines) - 1}\b", first)
    if len(lines) > 2 and (names_die_of_the_rest or is_usual_word(first)):
        titles.add(lines[0].number)
    return titles


# Entries with no numbers


def check_equal_odds(block: Block) -> None:
    """Refuse entries that have no numbers, but seem to give their odds in some other way."""
    texts = [entry.text[: 2 * LONGEST_TITLE] for entry in block.entries]
    numbered = [split_off_numbers(0, text) for text in texts]
    with_chances = [text for text in texts if _CHANCE_AT_AN_END.search(text)]
    seem_to_give_odds = (
        2 * len(with_chances) >= len(texts)
        or all(WEIGHT_BEHIND.fullmatch(text) or _FIGURE_BEHIND.search(text) for text in texts)
        or 2 * sum(entry.is_range for entry in numbered) >= len(texts)
        or _ranges_follow_on(texts)
        or (block.word_headings and all(entry.numbers for entry in numbered))
    )
    if seem_to_give_odds:
        example = (with_chances or texts)[0]
        raise TableError(
            block.entries[texts.index(example)].line,
            f"{quoted(example)} seems to give its odds; give each entry a line with rising numbers "
            f"in front, as in 1-3 rain, or use a column headed weight; {IF_NUMBERS_ARE_TEXT}",
        )
    if block.shape is not Shape.PLAIN_LINES:
        return
    bare_numbers = [entry.numbers for entry in numbered if entry.numbers and not entry.text]
    if 0 < len(bare_numbers) < len(texts):
        doubtful = bare_numbers[0]
    elif first_that_fits(dice_named(texts[0])[:1], block.entries[1:]):
        doubtful = quoted(texts[0])  # `2d2 bandits` above three lines
    else:
        return
    problem = f"it is unclear whether {doubtful} is a title or an entry"
    raise TableError(block.start, f"{problem}; end a title with a colon, or number the entries")


def _ranges_follow_on(texts: Sequence[str]) -> bool:
    """Return whether the texts have ranges inside, as in `On a 1-3 sun` and `On a 4-6 rain`."""
    ranges = [match for text in texts if (match := _NUMBERS_INSIDE.search(text))]
    if len(ranges) < len(texts) or not any(match["last"] for match in ranges):
        return False
    return all(
        int(after["first"]) == int(before["last"] or before["first"]) + 1
        for before, after in pairwise(ranges)
    )
