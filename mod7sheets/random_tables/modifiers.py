"""Deals with what changes a table's odds at the moment of rolling.

No page can know the modifier in "2d6 + CHA". So such a table prints the number that was rolled in
front of each entry, as in `7: Unsure`. The game master adds the modifier, and looks in the notes if
that changes the entry. Rolling twice and picking one is refused, since the odds would be wrong.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ..errors import quoted
from .block import Entry, TableError
from .markup import words_of
from .numbering import lowest_number, spans_of
from .odds import TableDie, claim, closed, dice_called, gap_error
from .surroundings import Sentence, Surroundings
from .vocabulary import DIE, dice_named, is_same_die, may_head_results

_MOST_TOTALS = 10_000  # from a table's lowest number to its highest
_LONGEST_SENTENCE = 400  # characters that are searched
# What is added, up to the end of its phrase: "the level as a modifier" gives "level".
_WORDS = r"""(?: (?:the|your|their|a|an) [ ] )?
    (?P<words> .*? ) (?= [.,;:()\[\]|] | [ ] (?:as|to|from|on|if|for|when|and) \b | $ )"""
# d20+, d6 + Depth, 1d6 plus the depth. A hyphen is no minus here, because of "d6 - Weather".
_AFTER_THE_DIE = re.compile(
    rf"[ ]? (?P<sign> [+−] (?![ ]?[0-9]) | plus \b | minus \b ) [ ]? {_WORDS}",
    re.VERBOSE | re.IGNORECASE,
)
_ADD_OR_SUBTRACT = re.compile(  # "add the level", but not "add them up" or "add it to your pack"
    rf"""\b (?P<verb> add | subtract ) (?:ing)? [ ]
    (?! (?:them|up|together|both) \b | the [ ] (?:two|three|dice|results|rolls|numbers) \b )
    (?! [^.]* [ ] (?:to|from) [ ] (?! it \b | (?:\w+[ ])? (?:roll|result|total|die|dice|number) ) )
    {_WORDS}""",
    re.VERBOSE | re.IGNORECASE,
)
_ADVANTAGE = re.compile(r"advantage\b", re.IGNORECASE)
_PICKING = re.compile(
    r"""\b (tak|keep|us|choos|pick|drop|discard) \w* [ ] (the[ ])?             # take the
        ((one|two|three|[0-9]+)[ ])?                                          # two
        (high(er|est) | low(er|est) | best | better | wors[te]) \b            # highest
    | \b keep [ ] one \b
    | d[0-9]+ k[hl]                                                           # 2d20kh1
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Modifier(NamedTuple):
    """What is done to a table's die: "2d6", "+" and "CHA". The words may be missing."""

    die: str
    sign: str
    words: str


class Total(NamedTuple):
    """One result of the die alone: its number, how many throws give it, and its entry, if any."""

    number: int
    throws: int
    entry: Entry | None


def modifier_of(place: Surroundings) -> Modifier | None:
    """Return the modifier of a numbered block, or None if it has none."""
    if not place.block.is_numbered:
        return None
    for text in place.own_texts:
        for modifier in _modifiers_after_dice(text):
            if _is_own_die(modifier.die, place):
                return modifier
    for modifier in _modifiers_in_prose(place.sentences_above):
        is_own = _is_own_die(modifier.die, place)
        needs_a_die = not place.own_dice and may_head_results(place.block.number_heading)
        if is_own or (needs_a_die and _reaches_top_of(modifier.die, place.block.entries)):
            return modifier
    return None


def _is_own_die(die: str, place: Surroundings) -> bool:
    return any(is_same_die(die, own) for own in place.own_dice)


def _modifiers_after_dice(text: str) -> Iterator[Modifier]:
    """Yield a modifier for each die that is followed by a sign, "plus" or "minus"."""
    if not DIE.search(text):
        return
    text = words_of(text[:_LONGEST_SENTENCE])
    for die in DIE.finditer(text):
        if after := _AFTER_THE_DIE.match(text, die.end()):
            sign = "+" if after["sign"].lower() in ("+", "plus") else "−"
            yield Modifier(die[0], sign, after["words"].strip())


def _modifiers_in_prose(sentences: list[Sentence]) -> Iterator[Modifier]:
    """Yield a modifier wherever a line says to roll a die, and then to add or subtract."""
    for index, sentence in enumerate(sentences):
        die = DIE.search(sentence.text)
        if not (die and sentence.says_to_roll):
            continue
        yield from _modifiers_after_dice(sentence.text)
        next_ones = [one.text for one in sentences[index + 1 : index + 2]]
        rest = " ".join([sentence.text[die.end() :], *next_ones])
        if order := _ADD_OR_SUBTRACT.search(words_of(rest[:_LONGEST_SENTENCE])):
            sign = "+" if order["verb"].lower() == "add" else "−"
            yield Modifier(die[0], sign, order["words"].strip())


def _reaches_top_of(die_name: str, entries: list[Entry]) -> bool:
    """Return whether the entries go as high as the die, as they must if it is their die.

    "Roll d20 and add your Perception" above a list of six is about another roll.
    """
    die = _die_of(die_name, entries)
    begins_at_zero = _from_zero(entries)
    with suppress(TableError):
        spans = [span for entry in entries for span in spans_of(entry, begins_at_zero)]
        return bool(die and max(closed(span, die)[1] for span in spans) >= max(die.throws))
    return False


def _from_zero(entries: list[Entry]) -> bool:
    return lowest_number(entries) == 0


def _die_of(name: str, entries: list[Entry]) -> TableDie | None:
    # With a modifier, a table that begins at 0 does not mean that its die does.
    return next(dice_called([name], lowest=max(1, lowest_number(entries))), None)


def totals_of(entries: list[Entry], modifier: Modifier) -> list[Total]:
    """Return each result of the die alone, with the entry that it gives.

    The entries may go beyond the die at either end, but may have no gap or overlap.
    """
    die = _die_of(modifier.die, entries)
    if not die:
        raise TableError(entries[0].line, f"{modifier.die} is too large a die; name a smaller one")
    begins_at_zero = _from_zero(entries)
    line_of_number: dict[int, int] = {}
    entry_of_number: dict[int, Entry] = {}
    for entry in entries:
        for span in spans_of(entry, begins_at_zero):
            first, last = closed(span, die)
            if not 0 <= last - first <= _MOST_TOTALS - len(line_of_number):
                problem = f"{quoted(entry.numbers)} is no range that {die.name} could give"
                raise TableError(entry.line, f"{problem}; correct it")
            claim(range(first, last + 1), entry, line_of_number)
            entry_of_number |= dict.fromkeys(range(first, last + 1), entry)
    lowest, highest = min(line_of_number), max(line_of_number)
    needed = [number for number in die.throws if lowest < number < highest]
    if any(number not in line_of_number for number in needed):
        raise gap_error(die.name, needed, line_of_number, are_surely_results=True)
    return [Total(one, throws, entry_of_number.get(one)) for one, throws in die.throws.items()]


def check_nothing_is_picked(place: Surroundings, die: str) -> None:
    """Refuse a table that is rolled twice to pick one result. `die` is its die, or "" if none.

    "Advantage" counts only beside that die, since it is mostly said of some other roll.
    """
    heading = Sentence(place.block.start, place.block.number_heading)
    was_about_this_roll = False
    for sentence in [*place.sentences_around, heading]:
        named = dice_named(sentence.text)
        # "2d20, keep the highest" is said of a table for d20.
        names_its_die = any(_same_sides(one, die) for one in named)
        is_about_this_roll = names_its_die or (not named and sentence.says_to_roll)
        # "Roll twice. Keep the highest."
        could_mean_this_roll = is_about_this_roll or (was_about_this_roll and not named)
        was_about_this_roll = is_about_this_roll
        has_advantage = names_its_die and _ADVANTAGE.search(sentence.text)
        if has_advantage or (could_mean_this_roll and _PICKING.search(sentence.text)):
            raise TableError(
                sentence.line,
                f"{quoted(sentence.text)} changes the odds; delete that, and take two results "
                "from the page where it applies",
            )


def _same_sides(one: str, other: str) -> bool:
    return is_same_die(one.lstrip("0123456789"), other.lstrip("0123456789"))
