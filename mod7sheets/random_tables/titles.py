"""Decides what each block is called. A title comes from a heading, and never from a sentence."""

import re
from collections import Counter
from collections.abc import Sequence
from pathlib import PurePath
from typing import NamedTuple

from .. import limits
from .faces import cut
from .markup import words_of
from .modifiers import modifier_of
from .odds import first_that_fits
from .sections import Line, Section
from .surroundings import Surroundings
from .vocabulary import DIE, dice_named, is_no_title, is_same_die, is_usual_heading

_PUNCTUATION = " :|-–—,."  # that is taken off the ends of a title
_LONGEST_ADDITION = 22  # characters in the brackets behind a title
_DIE_IN_TITLE = [  # in the order in which they are looked for; a die in the middle is a word
    re.compile(rf"[(\[] ?(?:[rR]oll )?(?P<die>{DIE.pattern}) ?[)\]]"),  # Weather (d6)
    re.compile(rf"^(?P<die>{DIE.pattern})(?! ?\+| plus)"),  # d6 Weather
    re.compile(rf"(?:[rR]oll )?(?P<die>{DIE.pattern})[:.]?$"),  # Weather d6
]


class Title(NamedTuple):
    """What a block is called.

    Attributes:
        label: What is printed. No other block of the file has it.
        plain: The label without what was put behind it in brackets.
        other_names: What else the block may be asked for by, such as the heading above it.
    """

    label: str
    plain: str
    other_names: list[str]


def _choose_title(place: Surroundings, shares_heading: bool, file_has_headings: bool) -> str:
    """Return a block's title as it stands in the notes, or "" if it has none."""
    block = place.block
    headings = [line.text for line in _useful_headings(place)]
    short_lines = [line.text for line in place.short_lines]
    # | Road | Forest | Meeting |     One grid holds two tables, which are Road and Forest.
    candidates = [block.own_title]
    # **Weather**     or     d6 Weather     among the two lines above
    candidates += [line.text for line in place.marked_lines]
    # ## Weather     if no other table stands under that
    if not shares_heading:
        candidates += headings[:1]
    # Weather     as a short line above, in a file with no headings
    if not file_has_headings:
        candidates += short_lines
    # | d6 | Weather |     but not Result or Effect
    if len(block.word_headings) == 1 and not is_usual_heading(block.word_headings[0]):
        candidates += block.word_headings
    # Weather:     right above it, which tells it from the other tables under its heading
    candidates += [line.text for line in place.short_lines[:1] if line is place.above[0]]
    # ## On the road     after all
    candidates += headings
    return next((text for text in map(_words, candidates) if not is_no_title(text)), "")


def titles_of(
    places: Sequence[Surroundings], are_tables: Sequence[bool], file_name: str
) -> list[Title]:
    """Return a title for each of a file's blocks.

    Tables are named first, so that a block which is left out never changes a table's title.
    """
    file_has_headings = any(place.headings for place in places)
    tables = [index for index, is_table in enumerate(are_tables) if is_table]
    others = [index for index, is_table in enumerate(are_tables) if not is_table]
    titles: dict[int, Title] = {}
    blocks_under: Counter[int] = Counter()
    labels_used: Counter[str] = Counter()
    for group in tables, others:
        blocks_under.update(_heading_id(places[index]) for index in group)
        written = {}
        for index in group:
            shares_heading = blocks_under[_heading_id(places[index])] > 1
            written[index] = _choose_title(places[index], shares_heading, file_has_headings)
        plain = {
            index: _without_rolled_die(written[index], places[index]) or _name_of_file(file_name)
            for index in group
        }
        parents = _parents_that_tell_apart(plain, places)
        for index in group:
            place = places[index]
            label = _label(plain[index], [parents[index], _modifier_to_add(place, plain[index])])
            labels_used[label.casefold()] += 1
            if (count := labels_used[label.casefold()]) > 1:
                label = _label(label, [str(count)])
            titles[index] = Title(
                label, plain[index], _other_names(place, written[index], plain[index])
            )
    return [titles[index] for index in range(len(places))]


def title_of_file(sections: Sequence[Section], file_name: str) -> str:
    """Return the heading that encloses all the others, or else the file's name."""
    top_headings = {section.headings[0].text for section in sections if section.headings}
    title = _without_any_die(_words(top_headings.pop())) if len(top_headings) == 1 else ""
    return _printable(title or _name_of_file(file_name), limits.NAME_LENGTH)


def _words(text: str) -> str:
    return words_of(text[: limits.ROW_LENGTH]).lstrip("# ")  # as in #Weather, with no space


def _useful_headings(place: Surroundings) -> list[Line]:
    """Return the headings above a block, the nearest first, without those such as `## d6`."""
    return [line for line in place.headings if not is_no_title(_words(line.text))]


def _heading_id(place: Surroundings) -> int:
    """Return a number that is the same for blocks which would take their title from one heading."""
    headings = _useful_headings(place)
    return id(headings[0]) if headings else 0


def _parents_that_tell_apart(
    titles: dict[int, str], places: Sequence[Surroundings]
) -> dict[int, str]:
    """Return the heading to put behind each title that is not alone: Weather (Peaks).

    It is "" where a title is unique, or where its namesakes all stand under the same heading.
    """
    parents = {}
    parents_of_title: dict[str, set[str]] = {}
    for index, title in titles.items():
        headings = (_without_any_die(_words(line.text)) for line in _useful_headings(places[index]))
        parents[index] = next((one for one in headings if one.casefold() != title.casefold()), "")
        parents_of_title.setdefault(title.casefold(), set()).add(parents[index])
    return {
        index: parents[index] if len(parents_of_title[title.casefold()]) > 1 else ""
        for index, title in titles.items()
    }


def _modifier_to_add(place: Surroundings, title: str) -> str:
    """Return the table's die and modifier, as in "2d6 + CHA", unless the title has them."""
    modifier = modifier_of(place)
    if not modifier or re.search(rf"{DIE.pattern}( ?[+−]|.* (plus|minus|add|subtract))", title):
        return ""
    whole = f"{modifier.die} {modifier.sign} {modifier.words}".strip()
    return whole if len(whole) <= _LONGEST_ADDITION else f"{modifier.die} {modifier.sign} modifier"


def _label(title: str, additions: Sequence[str]) -> str:
    """Return a title with these words in brackets behind it, cut so that the brackets stay."""
    inside = ", ".join(filter(None, additions))
    ending = f" ({_printable(inside, _LONGEST_ADDITION)})" if inside else ""
    return _printable(title, limits.LABEL_LENGTH - len(ending)) + ending


def _printable(text: str, longest: int) -> str:
    # In dice notation, square brackets would end a label.
    text = "".join(filter(str.isprintable, text)).replace("[", "(").replace("]", ")")
    return cut(" ".join(text.split()), longest) or "Table"


def _other_names(place: Surroundings, written: str, plain: str) -> list[str]:
    names = [plain, written, re.sub(r" ?\(.*\)$", "", plain)]
    for line in place.headings[:1]:
        names += [_words(line.text), _without_any_die(_words(line.text))]
    return names


def _without_rolled_die(title: str, place: Surroundings) -> str:
    """Return a title without the die that its table is rolled on. Other dice are part of it."""
    named = place.own_dice or dice_named(title)
    rolled = first_that_fits(named, place.block.entries) or next(iter(place.own_dice), "")
    return _without_die(title, [rolled])


def _without_any_die(title: str) -> str:
    return _without_die(title, dice_named(title))


def _without_die(title: str, dice: Sequence[str]) -> str:
    """Return a title without one mention of one of these dice, and without a colon at its end."""
    for pattern in _DIE_IN_TITLE:
        for match in pattern.finditer(title):
            if any(is_same_die(match["die"], die) for die in dice):
                return (title[: match.start()] + title[match.end() :]).strip(_PUNCTUATION)
    return title.strip(_PUNCTUATION)


def words_in_file_name(file_name: str) -> str:
    return re.sub("[-_]", " ", PurePath(file_name).stem)


def _name_of_file(file_name: str) -> str:
    name = _without_any_die(words_in_file_name(file_name))
    return name[:1].upper() + name[1:]
