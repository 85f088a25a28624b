"""The second step: which blocks are tables, what each is called, and where its die is named."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from pathlib import PurePath

from .. import limits
from ..errors import quoted
from . import grids, lists
from .blocks import Line, Section
from .markup import words_of
from .numbering import (
    NAMED_DIE,
    Fault,
    Listing,
    dice_named,
    has_results,
    is_plain_heading,
    split_off_numbers,
)

_MOST_PROSE = 20  # lines above a table, in which its title and its die are looked for
_ROLLING = re.compile(rf"(?i:\broll)|{NAMED_DIE.pattern}")
_PICKING = re.compile(
    r"advantage\b|\b(tak|keep|us|choos|pick|drop|discard)\w* (the )?(\w+ )?"
    r"(high(er|est)|low(er|est)|best|better|wors[te])\b|\bkeep one\b|d[0-9]+k[hl]",
    re.IGNORECASE,
)


@dataclass
class Found:
    """A table, or a list that may be asked for as one.

    Attributes:
        titles: All that it may be asked for by. The first is its label.
        in_title, nearby: The dice that are named, as `weighed` takes them.
        is_prose: Whether it is read only if it is asked for.
    """

    listing: Listing
    titles: list[str]
    in_title: list[str]
    nearby: list[str]
    heading: Line | None
    is_prose: bool = False

    @property
    def label(self) -> str:
        return self.titles[0]

    @property
    def has_die(self) -> bool:
        """Whether it has odds of its own, or as many entries as its title's die has results."""
        return self.listing.has_odds or has_results(self.in_title, len(self.listing.entries))


def tables_in(sections: Sequence[Section], file_name: str) -> list[Found]:
    """In the file's order, each with a label of its own."""
    found = [one for section in sections for one in _in_section(section)]
    has_odds = any(one.listing.has_odds for one in found)
    has_blocks = any(not one.listing.is_paragraph for one in found)
    kept: list[Found] = []
    for one in found:
        one.is_prose = has_odds and not one.has_die
        if one.listing.is_paragraph and has_blocks:
            one.is_prose = not one.has_die
            is_kept = len(one.listing.entries) > 1 and (bool(one.in_title) or _is_list(one.listing))
        else:  # A line by itself is an introduction, unless it comes after a list.
            is_kept = len(one.listing.entries) > 1 or one.listing.has_odds or bool(kept)
        if is_kept:
            kept.append(one)
    _refuse_counting_headings([one for one in kept if not one.is_prose])

    stem = PurePath(file_name).stem
    labels: Counter[str] = Counter()
    has_one_table = sum(not one.is_prose for one in kept) == 1
    for one in kept:
        if has_one_table:
            one.nearby += dice_named(re.sub("[-_]", " ", stem))
        label = one.titles[0] if one.titles else name_of_file(file_name)
        labels[label.casefold()] += 1
        suffix = f" ({labels[label.casefold()]})" if labels[label.casefold()] > 1 else ""
        one.titles.insert(0, as_label(label, limits.LABEL_LENGTH - len(suffix)) + suffix)
    return kept


def _is_list(paragraph: Listing) -> bool:
    """Short lines that are no sentences may be a table, so they are not passed over in silence."""
    texts = [entry.text for entry in paragraph.entries]
    return all(len(text) <= limits.LABEL_LENGTH and text[-1].isalnum() for text in texts)


def title_of_file(sections: Sequence[Section], file_name: str) -> str:
    """The heading that encloses all the others, or else the file's name."""
    tops = {section.headings[0].text for section in sections if section.headings}
    title = _without_its_die(words_of(tops.pop()[: limits.ROW_LENGTH])) if len(tops) == 1 else ""
    return as_label(title or name_of_file(file_name), limits.NAME_LENGTH)


def name_of_file(file_name: str) -> str:
    name = _without_its_die(re.sub("[-_]", " ", PurePath(file_name).stem))
    return name[:1].upper() + name[1:]


def as_label(text: str, longest: int) -> str:
    # In dice notation, square brackets would end a label.
    printable = "".join(filter(str.isprintable, text)).replace("[", "(").replace("]", ")")
    return cut(" ".join(printable.split()), longest) or "Table"


def cut(text: str, longest: int) -> str:
    """After a whole word, unless that would lose more than half. Faces feed the seed and the ID."""
    if len(text) <= longest:
        return text
    whole_words = text[:longest].rpartition(" ")[0]
    return (whole_words if 2 * len(whole_words) > longest else text[: longest - 1]) + "…"


def _in_section(section: Section) -> Iterator[Found]:
    listings = _listings(section)
    blocks = [one for one in listings if not one.is_paragraph]
    taken = {number for one in blocks for number in range(one.start, one.end + 1)}
    prose = [line for line in section.lines if line.number not in taken]
    numbers = [line.number for line in prose]
    starts = sorted({one.start for one in blocks})
    with_odds = {one.start for one in blocks if one.has_odds}
    for listing in listings:
        earlier = bisect_left(starts, listing.start)
        top = bisect_left(numbers, starts[earlier - 1]) if earlier else 0
        end = bisect_left(numbers, listing.start)
        above = prose[max(top, end - _MOST_PROSE) : end]
        is_last = not listing.is_paragraph and listing.start == starts[-1]
        below = prose[end : end + _MOST_PROSE] if is_last else []
        is_alone = len(with_odds if listing.has_odds else blocks or listings) == 1
        yield from _titled(listing, section, above, below, is_alone)


def _listings(section: Section) -> list[Listing]:
    """In order. One whose numbers go on from the last is its second part."""
    listings: list[Listing] = []
    for is_grid, group in groupby(section.lines, lambda line: bool(line.cells)):
        listings += (grids if is_grid else lists).listings(list(group))
    joined: list[Listing] = []
    last = None
    for listing in sorted(listings, key=lambda one: one.start):
        if last and _goes_on(last, listing):
            last.entries += listing.entries
            last.end = listing.end
            last.fault = last.fault or listing.fault
        elif len(listing.entries) > 1 or listing.has_odds or listing.is_paragraph:
            joined.append(listing)
            last = listing if listing.has_odds else last
    return joined


def _goes_on(last: Listing, listing: Listing) -> bool:
    if not (last.entries and listing.entries) or listing.start == last.start:
        return False
    before, after = last.entries[-1], listing.entries[0]
    if not (before.numbers and after.numbers) or len(before.cells) != len(after.cells):
        return False
    return listing.die_heading in ("", last.die_heading) and 0 < before.last < after.first


def _titled(
    listing: Listing, section: Section, above: Sequence[Line], below: Sequence[Line], is_alone: bool
) -> Iterator[Found]:
    """One table, or one for each column. `is_alone` says that its section has no other."""
    headings = [line.text for line in reversed(section.headings)]
    short = [line for line in reversed(above) if _may_be_title(line.text)]
    nearest = [line.text for line in short if line in above[-2:] and _is_marked(line)]
    columns = listing.headings if len(listing.headings) == 1 else []
    candidates = [*nearest, *headings[:is_alone], *(line.text for line in short), *columns]
    titles = [text for text in candidates + headings if not is_plain_heading(text[:200])][:1]

    sources = [listing.die_heading, *nearest, *titles, *headings[:is_alone]]
    in_title = next(filter(None, map(dice_named, sources)), [])
    prose = [*(line.text for line in reversed(above)), *headings]
    nearby = [die for text in prose for die in dice_named(text)]
    words = [words_of(text[: limits.ROW_LENGTH]) for text in titles + headings[:1]]
    names = list(filter(None, [*map(_without_its_die, words), *words]))
    heading = section.headings[-1] if section.headings else None

    sentences = [
        (line.number, sentence)
        for line in [*section.headings[-1:], *above, *below]
        for sentence in re.split(r"(?<=[.!?]) ", line.text)
    ]
    on_rolling = [(number, text) for number, text in sentences if _ROLLING.search(text)]
    for number, text in [*on_rolling, (listing.start, listing.die_heading)]:
        if _PICKING.search(text):
            problem = f"{quoted(text)} changes the odds"
            advice = "delete that, and take two results from the page where it applies"
            listing.fault = listing.fault or Fault(number, f"{problem}; {advice}")
    is_apart = any("each column" in text.lower() for _, text in on_rolling)
    for one in _by_column(listing) if is_apart and len(listing.headings) > 1 else [listing]:
        own_name = _without_its_die(words_of(one.own_name[: limits.ROW_LENGTH]))
        yield Found(one, [own_name, *names] if own_name else names[:], in_title, nearby[:], heading)


def _may_be_title(text: str) -> bool:
    return len(text) <= lists.LONGEST_TITLE and not text.rstrip("*_").endswith((".", ","))


def _is_marked(line: Line) -> bool:
    """A line that is bold or names a die is a title even under a heading. A sentence is not."""
    text = line.text.strip("*_: ")
    is_die_title = _without_its_die(text) != text or is_plain_heading(text)
    return bool(lists.BOLD.fullmatch(line.text)) or (is_die_title and bool(dice_named(text)))


def _without_its_die(title: str) -> str:
    """As in 'd6 Weather' and 'Weather (d6)'. Dice in the middle are a part of the words."""
    die = NAMED_DIE.pattern
    pattern = rf"^{die}|[(\[] ?(?:[rR]oll )?{die} ?[)\]]|{die}[:.]?$"
    return re.sub(pattern, "", title).strip(" :|-–—,.")


def _by_column(listing: Listing) -> Iterator[Listing]:
    for index, heading in enumerate(listing.headings):
        entries = [entry._replace(cells=(entry.cells[index],)) for entry in listing.entries]
        entries = [entry for entry in entries if entry.text or entry.numbers]
        yield replace(listing, entries=entries, headings=[heading], own_name=heading)


def _refuse_counting_headings(found: Sequence[Found]) -> None:
    """Under `## 1-3 Goblins` and `## 4-6 Wolves`, the headings are the table, and not the lists."""
    under = [
        (one, split_off_numbers(one.heading.number, one.heading.text))
        for one in found
        if one.heading and not one.in_title
    ]
    counted = [
        (one, heading)
        for one, heading in under
        if heading.numbers and (heading.is_range or not heading.text or not one.listing.has_odds)
    ]
    for pair in pairwise(counted):
        if pair[1][1].first == pair[0][1].last + 1:
            for one, heading in pair:
                one.listing.fault = Fault(
                    heading.line,
                    "the headings count up as a die's results do; make them one numbered list, or "
                    "take their numbers away",
                )
