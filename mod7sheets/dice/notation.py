"""From what a user types to `Dice`: one expression, a list of them, or a command line's words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from .. import limits
from ..errors import Doubt, Doubts, InputError, check_type, quoted
from . import face_lists, unclear
from .distribution import NAMED, Dice, check_work, single_dice
from .entries import DiceInText, RandomTableDice, dice_in
from .face_lists import FaceList
from .joined import MAX_PARTS, JoinedDice
from .parser import EXAMPLES, LISTS, Parser
from .tokens import Token, tokenize
from .tree import Die, Pool, Sum

_LONGEST_TEXT = limits.EXPRESSION_LENGTH + len(" []") + limits.LABEL_LENGTH

# An & joins dice where it can. After a label it cannot, and there it separates two rolls.
_SEPARATORS = "separator", ",", "&"
# Kinds of token that continue the dice before them, and kinds that need something after them.
_JOINS_LEFT = "mod", "+", "-", "*", "x", "&", "digits", "label", "[", "adv", "dis"
_JOINS_RIGHT = "mod", "+", "-", "*", "x", "&"


RollKey = tuple[Dice, str]  # Two rolls are of one kind if they have the same dice and label.


class LabelledDice(NamedTuple):
    """A kind of roll: its dice, and the label for their heading, which is no part of the dice.

    Only a random table has a `file_title`. It is the title of the notes that the table came from,
    and heads the page that their tables share.
    """

    dice: Dice
    label: str = ""
    file_title: str = ""

    @property
    def key(self) -> RollKey:
        return self.dice, self.label

    @property
    def name(self) -> str:
        """What a user calls this roll: its label, or else its dice."""
        return self.label or self.dice.name

    @property
    def is_random_table(self) -> bool:
        return bool(self.file_title)


class _Parsed(NamedTuple):
    rolls: tuple[LabelledDice, ...]
    doubts: tuple[Doubt, ...]  # about forms that many people mean otherwise


def parse_dice(text: str) -> Dice:
    """Read dice notation.

    Args:
        text: Such as 'major', 'd20+5', '4d6kh3', 'd6!', 'd{yes,no}', 'd6 & d10' or 'cards'.

    Example:
        >>> parse_dice("4d6dl1").spelling
        '4d6kh3'
    """
    return parse_labelled(text).dice


def parse_labelled(text: str) -> LabelledDice:
    """Read one roll and its label, if it has one, as in '8d6 [Fireball]'."""
    return _if_clear(_parse_one(text))[0]


def parse_stored(text: str) -> LabelledDice:
    """Read a roll from a record or a saved game, where even a form such as d666 has one meaning."""
    return _parse_one(text).rolls[0]


def table_dice(weights: Mapping[str, int]) -> Dice:
    """Return the dice for a table's entries: a plain die of words, wherever that will do."""

    def found_by(keyword: str) -> list[list[DiceInText]]:
        return [list(dice_in(text, keyword, parse_dice)) for text in weights]

    found = found_by("table2")
    if not any(found) and all(len(text) <= limits.FACE_LENGTH for text in weights):
        keyword = "d"
    else:
        keyword = "table" if found == found_by("table") else "table2"
    return parse_stored(keyword + face_lists.spelling(weights)).dice


def parse_dice_list(text: str) -> tuple[LabelledDice, ...]:
    """Read the dice in a list, such as 'major, d6' or '3d6 mod 7 d20'."""
    return _if_clear(_parse(text, is_list=True))


def _parse_one(text: str) -> _Parsed:
    check_type("dice", text, str, "text, such as 'd20'")
    if not text.strip():
        raise InputError(f"No dice are given; {EXAMPLES}.", "dice")
    return _parse(text, is_list=False)


def _if_clear(parsed: _Parsed) -> tuple[LabelledDice, ...]:
    """Return the rolls, or refuse them if any could be meant in two ways."""
    Doubts(parsed.doubts).refuse_if_any()
    return parsed.rolls


def parse_dice_arguments(arguments: Iterable[str]) -> list[LabelledDice]:
    """Read dice from a command line, where an unquoted `3d6 mod 7` arrives in three pieces."""
    texts: list[str] = []
    for argument in arguments:
        if texts and _continues(texts[-1], argument):
            texts[-1] += " " + argument
        else:
            texts.append(argument)
    found: list[LabelledDice] = []
    doubts = Doubts()
    for text in texts:
        with doubts.gathering():
            # If the text lists no dice, `parse_labelled` refuses it and says why.
            found += parse_dice_list(text) or [parse_labelled(text)]
    doubts.refuse_if_any()
    check_work(one.dice for one in found)
    return found


def _continues(text: str, argument: str) -> bool:
    """Return whether an argument belongs to the text before it, as '7' does to '3d6 mod'."""
    kinds = [token.kind for token in tokenize(text) if token.kind != "end"]
    if "[" in kinds:  # A label is still open. A closed one would be a 'label' token.
        return True
    if kinds and kinds[-1] in _JOINS_RIGHT:
        return True
    return tokenize(argument)[0].kind in _JOINS_LEFT


def how_read(kinds: Iterable[Dice]) -> list[str]:
    """Return lines for a summary on each die that some dice tools would read otherwise."""
    lines = []
    for die in (die for dice in dict.fromkeys(kinds) for die in single_dice(dice)):
        if die.rerolled and not die.rerolls_once:
            lines.append(
                f"{die} is rolled again for as long as it takes; to roll again only once, write "
                f"{replace(die, rerolls_once=True)}."
            )
        if die.is_ordinary and unclear.digit_readings(len(die.faces)):
            lines.append(f"d{len(die.faces)} is one die with {len(die.faces)} sides.")
    return list(dict.fromkeys(lines))


@lru_cache(maxsize=1024)
def _parse(typed: str, is_list: bool) -> _Parsed:
    # Line breaks stay, since they separate the rolls of a list, and faces.
    text = "\n".join(" ".join(line.split()) for line in typed.strip().split("\n"))
    if len(text) > _LONGEST_TEXT:
        raise _too_long(text, limits.EXPRESSION_LENGTH)
    tokens = tokenize(text)
    if sum(len(token.text) for token in tokens if token.kind not in LISTS) > limits.LIST_LENGTH:
        raise _too_long(text, limits.LIST_LENGTH)
    if not is_list:
        tokens = [token for token in tokens if token.text != "\n"]
    parser = Parser(text, tokens)
    rolls = tuple(_expressions(parser, is_list))
    return _Parsed(rolls, tuple(parser.doubts))


def _too_long(text: str, limit: int) -> InputError:
    return InputError(
        f"{quoted(text)} is far too long for a dice roll; keep it within {limit:,} characters.",
        "dice",
    )


def _expressions(parser: Parser, is_list: bool) -> Iterator[LabelledDice]:
    """list = {separator | labelled}

    Unless `is_list`, the text must be one `labelled` and nothing more.
    """
    while True:
        if is_list and parser.take(*_SEPARATORS):
            continue
        if parser.next.kind == "end":
            return
        yield _labelled(parser)
        list_goes_on = is_list and _begins_next_item(parser.next)
        if parser.next.kind != "end" and not list_goes_on:
            parser.unknown()


def _labelled(parser: Parser) -> LabelledDice:
    """labelled = part {"&" part} [label]"""
    parts = [_part(parser)]
    while sign := parser.take("&"):
        parts.append(_part(parser))
        advice = "for a sheet of each, put commas between them"
        if any(part._is_deck for part in parts):
            parser.refuse("joins a deck to other dice, but a deck is shuffled alone", advice, sign)
        if any(isinstance(part, RandomTableDice) for part in parts):
            parser.refuse("joins a table to other dice", advice, sign)
        if len(parts) > MAX_PARTS:
            parser.refuse(f"has more than {MAX_PARTS} dice side by side", advice, sign)
    dice = parts[0]
    if len(parts) > 1:
        spelling = " & ".join(part.spelling for part in parts)
        dice = _shared(JoinedDice(spelling, Sum(), 0, _parts=tuple(parts)))
    if len(dice.spelling) > limits.EXPRESSION_LENGTH:
        raise _too_long(dice.spelling, limits.EXPRESSION_LENGTH)
    if label := parser.take("label"):
        inside_brackets = label.text[1:-1]
        return LabelledDice(dice, " ".join(inside_brackets.split()))
    return LabelledDice(dice)


def _part(parser: Parser) -> Dice:
    """part = "major" | "minor" | words | dice"""
    if name := parser.take(*NAMED):
        return parse_dice(NAMED[name.kind])
    token = parser.next
    if faces := parser.words():
        return _shared(_dice_of_words(token, faces))
    tree, mod = parser.dice()
    spelling = f"{tree} mod {mod}" if mod else str(tree)
    return _shared(Dice(spelling, tree, mod))


def _dice_of_words(token: Token, faces: FaceList) -> Dice:
    """Make a die of words, a deck or a table, as its token says.

    Its odds are those of a die that shows each word's place in the list.
    """
    kind = token.kind
    if kind in face_lists.BUILT_IN:
        spelling = kind
    else:
        spelling = ("deck" if kind == "deck" else "d") + face_lists.spelling(faces.weights)
    sides = Counter(dict(enumerate(faces.weights.values()))).elements()
    tree = Sum(terms=((1, Pool(1, Die(tuple(sides)))),))
    words = tuple(faces.weights)
    dice = Dice(spelling, tree, 0, _words=words, _is_deck=kind in ("deck", "cards", "cards54"))
    if kind != "table":
        return dice
    spelling = token.text.partition("{")[0].lower() + spelling.removeprefix("d")
    return RandomTableDice(spelling, tree, 0, _words=words, _entries=dice, _parse=parse_dice)


def _begins_next_item(token: Token) -> bool:
    """Return whether a token ends one roll of a list: a separator, or a new roll after a space."""
    if token.kind in _SEPARATORS:
        return True
    return token.after_space and token.kind in ("number", "d", "(", "{", *NAMED, *LISTS)


@lru_cache(maxsize=1024)
def _shared(dice: Dice) -> Dice:
    """Return the first object that was made for these dice, so that their odds are counted once."""
    return dice
