"""The tables in lines of text: runs of numbered lines, lists with bullets, and plain lines.

The Old Road            the title
01-15 A caravan that    an entry, with its numbers
seeks guards            more of that entry
16-00 2d6 bandits       the next
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from ..dice.face_lists import WEIGHT_BEHIND
from ..errors import quoted
from .blocks import Line
from .numbering import (
    DASH,
    FIRST_NUMBERS,
    IF_TEXT,
    NAMED_DIE,
    PLAIN_HEADING,
    Fault,
    Listing,
    TableEntry,
    dice_named,
    has_results,
    split_off_numbers,
)

LONGEST_TITLE = 80  # characters, with its markup
BOLD = re.compile(r"(\*\*|__)[^*_]+\1:?( \(.*\))?:?")
_WITH_DIE = re.compile(rf"[dD][0-9%]+\b.*|.*[(\[]{NAMED_DIE.pattern}[)\]]")
_CHANCE = r"[0-9][0-9.,]{0,6} ?%|[0-9]{1,5} ?(?:in|/) ?[0-9]{1,5}"
_CHANCE_AT_AN_END = re.compile(
    rf"^\(?(?:{_CHANCE})(?!\w)|(?<!\w)(?:{_CHANCE})\)?$|\^[0-9.]{{1,9}}$"
)
_FIGURE_BEHIND = re.compile(r"(:|[^0-9],) ?[0-9]+$")
_NUMBERS_INSIDE = re.compile(rf"\b([0-9]{{1,5}})(?:{DASH}([0-9]{{1,5}}))?\b")
_LARGEST_STEP = 5  # from one result of a usual die to the next, as from 16 to 21 on d66


def listings(lines: Sequence[Line]) -> list[Listing]:
    """Numbered lines have the first claim, then lists with bullets, and then what is left."""
    found: list[Listing] = []
    for find in _numbered_runs, _bullet_lists, _plain_lists:
        taken = {number for one in found for number in range(one.start, one.end + 1)}
        for is_taken, free in groupby(lines, lambda line: line.number in taken):  # noqa: B023
            found += [] if is_taken else find(list(free))
    return found


def looks_like_title(line: Line) -> bool:
    """It is bold, ends in a colon, or reads like `d6 Names` or `Names (2d6)`."""
    text = line.text
    if len(text) > LONGEST_TITLE or line.has_bullet:
        return False
    return bool(BOLD.fullmatch(text) or text.endswith(":") or _WITH_DIE.fullmatch(text))


def _numbered_runs(lines: Sequence[Line]) -> Iterator[Listing]:
    split = _with_numbers(lines)
    runs: list[list[int]] = []  # the indexes of their numbered lines
    for index, entry in enumerate(split):
        if not entry.numbers:
            continue
        if runs and _goes_on(runs[-1], index, lines, split):
            runs[-1].append(index)
        else:
            runs.append([index])
    runs = [run for run in runs if _is_table(run, lines, split)]
    for run, next_run in pairwise([*runs, [len(lines) + 1]]):
        top, *others = (split[index] for index in run)
        if not top.mark and top.first > others[0].first and top.first == others[-1].last:
            del run[0]  # It is a title, as in "20 Rumours".
        end = _end_of_entry(lines, run[-1], next_run[0], needs_text=not split[run[-1]].text)
        above = _paragraph_above(lines, split, run[0])
        yield _numbered(lines[run[0] : end], split[run[0] : end], above)


def _with_numbers(lines: Sequence[Line]) -> list[TableEntry]:
    """Each line as an entry. It has numbers only if they may be a die's results."""
    texts = [line.text for line in lines]
    # Beside `5 - a dagger`, `6 - 10 coins` is an entry for 6, and no range.
    if any(re.match(rf"[0-9]+ {DASH} [^0-9]", text) for text in texts):
        separator = rf"^([0-9]+) {DASH} (?![0-9]+ {DASH} )"
        texts = [re.sub(separator, r"\1: ", text) for text in texts]
    split = [split_off_numbers(line.number, text) for line, text in zip(lines, texts, strict=True)]
    are_text = {index for index, line in enumerate(lines) if line.is_nested}
    for bullets in _bullet_runs(lines):
        firsts = [split[index].first for index in bullets if split[index].numbers]
        count_up = len(firsts) == len(bullets) and firsts[0] in FIRST_NUMBERS
        if not (count_up and all(after >= one or not after for one, after in pairwise(firsts))):
            are_text.update(n for n in bullets if not (split[n].is_range or split[n].mark))
    for index in are_text:
        split[index] = TableEntry(lines[index].number, (lines[index].text,))
    return split


def _goes_on(
    run: Sequence[int], index: int, lines: Sequence[Line], split: Sequence[TableEntry]
) -> bool:
    """Numbered lines that touch are one table. After a break, the numbers may begin anew."""
    top, previous, entry = split[run[0]], split[run[-1]], split[index]
    # A number that stands alone has its entry on the next line.
    between = lines[run[-1] + 1 + (not previous.text) : index]
    between = [line for line in between if not line.is_nested]
    is_top_result = entry.first == 0 and top.first > 0
    if any(line.after_gap for line in between):
        return is_top_result or previous.first < entry.first <= previous.last + _LARGEST_STEP
    if not between and (not lines[index].after_gap or (len(run), entry.first) == (1, top.first)):
        return True
    return is_top_result or entry.first > top.first


def _is_table(run: Sequence[int], lines: Sequence[Line], split: Sequence[TableEntry]) -> bool:
    """In prose, a line may begin with a number by chance."""
    entries = [split[index] for index in run]
    if len(entries) < 2:
        return False
    ends_paragraph = run[-1] + 1 == len(lines) or lines[run[-1] + 1].after_gap
    are_all_lines = ends_paragraph and run[-1] - run[0] + 1 == len(run)
    has_dice_numbers = entries[0].first in FIRST_NUMBERS or any(one.is_range for one in entries)
    return are_all_lines or has_dice_numbers or all(one.mark for one in entries)


def _end_of_entry(lines: Sequence[Line], last: int, next_start: int, needs_text: bool) -> int:
    """The index after a table's last entry, with the lines that touch it, short of a title."""
    end = min(last + 1 + needs_text, next_start, len(lines))
    while end < min(next_start, len(lines)):
        line = lines[end]
        is_title = looks_like_title(line) or (end + 1 == next_start and not line.text[0].islower())
        if not line.is_nested and (line.after_gap or is_title):
            break
        end += 1
    return end


def _paragraph_above(lines: Sequence[Line], split: Sequence[TableEntry], index: int) -> list[Line]:
    """Up to three lines with no numbers that touch this one from above."""
    start = index
    while start > max(0, index - 3) and not (lines[start].after_gap or split[start - 1].numbers):
        start -= 1
    return list(lines[start:index])


def _numbered(lines: Sequence[Line], split: Sequence[TableEntry], above: Sequence[Line]) -> Listing:
    """`1 troll` and `2 ogres` may be entries of a plain list, so such numbers prove little."""
    numbered = [entry for entry in split if entry.numbers]
    is_plainly_a_die = any(NAMED_DIE.search(line.text) for line in above) or any(
        entry.is_range or entry.mark or not entry.text for entry in numbered
    )
    listing = _joined(lines, split, [bool(entry.numbers) for entry in split], is_plainly_a_die)
    listing.has_odds = True
    is_list_above = len(above) > 1 and not any(line.text[-1] in ".:*" for line in above)
    if is_list_above and not is_plainly_a_die:
        problem = "it is unclear whether this is a title or an entry"
        listing.fault = Fault(above[-1].number, f"{problem}; end a title with a colon; {IF_TEXT}")
    _part_halves(listing, [line.source for line in lines])
    return listing


def _joined(
    lines: Sequence[Line], split: Sequence[TableEntry], begins: Sequence[bool], may_wrap: bool
) -> Listing:
    """The entries, each with the lines that go on with it."""
    listing = Listing(lines[0].number, lines[-1].number, [])
    pieces: list[list[str]] = []
    for line, entry, is_start in zip(lines, split, begins, strict=True):
        if is_start:
            listing.entries.append(entry)
            pieces.append([entry.text] if entry.text else [])
            indent = line.indent
            continue
        is_sub_bullet = line.has_bullet and not split_off_numbers(0, line.text).numbers
        is_wrapped = line.text[0].islower() or line.text[0] == "(" or line.indent > indent
        if pieces[-1] and not (line.is_nested or is_sub_bullet or (is_wrapped and may_wrap)):
            listing.fault = listing.fault or Fault(
                line.number,
                f"{quoted(line.text)} stands among the entries; mark it like them, join it to the "
                f"line above, or set it below the table after an empty line; {IF_TEXT}",
            )
        if line.is_nested and line.has_bullet and pieces[-1] and pieces[-1][-1][-1].isalnum():
            pieces[-1][-1] += ";"
        pieces[-1].append(line.text)
    listing.entries = [
        entry._replace(cells=(" ".join(own),))
        for entry, own in zip(listing.entries, pieces, strict=True)
    ]
    return listing


def _part_halves(listing: Listing, sources: Sequence[str]) -> None:
    """In `1 Ash   4 Oak` over `2 Elm   5 Pine`, the numbers go on inside the first two entries."""
    following = listing.entries[-1].last + 1
    for entry in listing.entries[:2]:
        inside = re.search(
            rf"(?<=\S) 0*{following}(?: ?{DASH} ?([0-9]{{1,5}}))?[.:);]* ", entry.text
        )
        if not inside:
            return
        following = int(inside[1] or following) + 1
    cuts = [re.split(r"(?<=[^\s0-9.:)])\s\s++(?=[0-9])", source.strip()) for source in sources]
    if len(sources) == len(listing.entries) and len(cuts[0]) > 1 and len(cuts[1]) > 1:
        halves = [
            split_off_numbers(entry.line, " ".join(half.split()))
            for entry, cut in zip(listing.entries, cuts, strict=True)
            for half in cut
        ]
        if all(half.numbers for half in halves):
            listing.entries = sorted(halves, key=lambda half: half.first or 10**6)
            return
    listing.fault = Fault(
        listing.start,
        "this looks like two halves of a table side by side; put the second half under the first",
    )


def _bullet_runs(lines: Sequence[Line]) -> list[list[int]]:
    """The indexes of each list's bullets. A list ends at a new paragraph, or at a title."""
    runs: list[list[int]] = [[]]
    for index, line in enumerate(lines):
        if line.is_nested:
            continue
        if line.has_bullet:
            runs[-1].append(index)
        elif line.after_gap or looks_like_title(line):
            runs.append([])
    return list(filter(None, runs))


def _bullet_lists(lines: Sequence[Line]) -> Iterator[Listing]:
    runs = [run for run in _bullet_runs(lines) if len(run) > 1]
    for run, next_run in pairwise([*runs, [len(lines) + 1]]):
        own = lines[run[0] : _end_of_entry(lines, run[-1], next_run[0], needs_text=False)]
        split = [TableEntry(line.number, (line.text,)) for line in own]
        begins = [line.has_bullet and not line.is_nested for line in own]
        yield _joined(own, split, begins, may_wrap=True)


def _plain_lists(lines: Sequence[Line]) -> Iterator[Listing]:
    """Each line is an entry, but for the titles."""
    titles = _titles_of_plain_lists(lines)
    for is_title, group in groupby(lines, lambda line: line.number in titles):
        own = list(group)
        if not is_title:
            entries = [TableEntry(line.number, (line.text,)) for line in own]
            listing = Listing(own[0].number, own[-1].number, entries, is_paragraph=True)
            listing.fault = _several_lists(own)
            yield listing


def _paragraphs(lines: Sequence[Line]) -> list[Sequence[Line]]:
    starts = [index for index, line in enumerate(lines) if line.after_gap or not index]
    return [lines[start:end] for start, end in pairwise([*starts, len(lines)])]


def _several_lists(lines: Sequence[Line]) -> Fault | None:
    """Paragraphs that could each be a title and two entries may be one table, or several."""
    long = [paragraph for paragraph in _paragraphs(lines) if len(paragraph) > 2]
    if len(long) < 2:
        return None
    return Fault(
        long[1][0].number,
        f"it is unclear whether {quoted(long[1][0].text)} begins another table; end each title "
        "with a colon, or take the empty lines out",
    )


def _titles_of_plain_lists(lines: Sequence[Line]) -> set[int]:
    paragraphs = _paragraphs(lines)
    sizes = list(map(len, paragraphs))
    if len(sizes) % 2 == 0 and set(sizes[::2]) == {1} and min(sizes[1::2]) > 1:
        return {paragraph[0].number for paragraph in paragraphs[::2]}  # Each stands apart.
    titles = set()
    # In a list of weapons, `Rapier (d8)` is no title, since the next line looks just the same.
    for index, (line, after) in enumerate(pairwise(lines)):
        begins_paragraph = not index or (line.after_gap and not after.after_gap)
        is_placed = begins_paragraph or line.text.endswith(":")
        if is_placed and looks_like_title(line) and not looks_like_title(after):
            titles.add(line.number)
    first = lines[0].text
    names_their_die = re.search(rf"\b[dD]{len(lines) - 1}\b", first)
    is_heading = first[0].isalpha() and PLAIN_HEADING.fullmatch(first)
    if len(lines) > 2 and (names_their_die or is_heading):
        titles.add(lines[0].number)
    return titles


def check_equal_odds(listing: Listing) -> None:
    """Refuse entries that have no numbers, but seem to say their odds in some other way."""
    entries = listing.entries
    texts = [entry.text[: 2 * LONGEST_TITLE] for entry in entries]
    split = [split_off_numbers(0, text) for text in texts]
    chances = [text for text in texts if _CHANCE_AT_AN_END.search(text)]
    weights = [WEIGHT_BEHIND.fullmatch(text) or _FIGURE_BEHIND.search(text) for text in texts]
    labels = [one.numbers for one in split if one.numbers and not one.text]
    has_ranges = 2 * sum(one.is_range for one in split) >= len(texts) or _ranges_follow_on(texts)
    is_in_front = listing.headings and all(one.numbers for one in split)

    if 2 * len(chances) >= len(texts) or all(weights) or has_ranges or is_in_front:
        raise Fault(
            entries[texts.index(chances[0]) if chances else 0].line,
            f"{quoted((chances or texts)[0])} seems to give its odds; give each entry a line with "
            f"rising numbers in front, as in 1-3 rain, or use a column headed weight; {IF_TEXT}",
        )
    if listing.is_paragraph and labels and len(labels) < len(texts):
        problem = f"it is unclear whether {labels[0]} is a title or an entry"
        raise Fault(listing.start, f"{problem}; end a title with a colon, or number the entries")
    if listing.is_paragraph and has_results(dice_named(texts[0])[:1], len(texts) - 1):
        problem = f"it is unclear whether {quoted(texts[0])} is a title or an entry"
        raise Fault(listing.start, f"{problem}; end a title with a colon, or number the entries")


def _ranges_follow_on(texts: Sequence[str]) -> bool:
    """As in `On a 1-3 sun` and `On a 4-6 rain`."""
    found = [match for text in texts if (match := _NUMBERS_INSIDE.search(text))]
    if len(found) < len(texts) or not any(match[2] for match in found):
        return False
    return all(int(after[1]) == int(one[2] or one[1]) + 1 for one, after in pairwise(found))
