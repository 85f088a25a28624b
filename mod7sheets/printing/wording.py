"""The phrases that pages, plain text and screen sheets share."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

from ..dice.distribution import NAMED, Dice, advantage, is_one_die
from ..sheets.styles.language import LANGUAGES, built_in_language
from ..sheets.styles.style import Style
from .layout.marks import BandSpec, Owner, are_tables

MAX_HEADINGS = 4
_IN_WORDS = {"coin": "words.coin", "cards": "words.cards", "cards54": "words.cards"}

Words = Mapping[str, str]  # a language's texts, by dotted key

# A few words and a colon at the start of a sentence, such as "Damage:". French has a space there.
_LEAD = r"(?:[^\s.:;]+ ){0,3}[^\s.:;]+ ?:(?= )"
_WORDS_OF_A_LEAD = 3  # among which a roll's name may stand, if a rule has no colon


class Phrase(NamedTuple):
    text: str
    bold: bool = False


Paragraph = Sequence[Phrase]


class _GameRule(NamedTuple):
    """A rule of a game, and the name of the roll that it is about, unless it is about all."""

    text: str
    roll_name: str | None


def title(words: Words, spec: BandSpec) -> str:
    prefix = f"{spec.dice.name}_" if spec.dice.name in NAMED else ""
    return words[f"{spec.kind.name}.{prefix}title"]


def dice_label(words: Words, dice: Dice) -> str:
    """Return the dice as players write them: '3D6 MOD7', 'd20 with advantage', or in
    German 'W20'.
    """
    if dice.name in _IN_WORDS:
        return words[_IN_WORDS[dice.name]]
    if len(dice.parts) > 1:  # 'd6, 2 × d10'
        runs = [(dice_label(words, part), len(list(same))) for part, same in groupby(dice.parts)]
        return ", ".join(f"{count} × {name}" if count > 1 else name for name, count in runs)
    if dice.name in NAMED or not dice.is_number:
        return plain_dice_label(dice)
    label = dice.name
    keep, die = advantage(dice)
    if keep and len(die) < len(label):
        label = words["words.advantage" if keep > 0 else "words.disadvantage"].replace("{die}", die)
    return re.sub("d(?=[0-9F{])", lambda _: words["words.die"], label)


def plain_dice_label(dice: Dice) -> str:
    """Return the spelling, or for the game's own two rolls, the way that the game writes them."""
    return {"major": "3D6 MOD7", "minor": "2D6 MOD7"}.get(dice.name, dice.name)


def names(style: Style, spec: BandSpec) -> list[str]:
    """Return what a sheet is called, with what tells most first: its label, and then its dice.

    Words and cards speak for themselves, so where they have a label, their list is left out. So is
    a spelling such as {d8!,d6!}kh1, where a game's label says it better: "d8 + Wild".
    """
    found = []
    if spec.label:
        found.append(game_words(style, spec.label))
    is_said_better = style.game and spec.dice.explodes and re.search(r"\bd\d", spec.label)
    is_numbers = all(part.is_number for part in spec.dice.parts)
    if not spec.label or (is_numbers and not is_said_better):
        found.append(dice_label(style.words, spec.dice))
    if spec.dice.name == "cards54" and not spec.label:
        found.append(style.words["words.jokers"])
    return found


def band_heading(style: Style, spec: BandSpec) -> tuple[str, str]:
    """Return the large words above a band of a shared page, and the small ones that go
    with them.
    """
    phrases = names(style, spec)
    if spec.dice.name in NAMED and not spec.label:
        phrases.insert(0, style.words[f"plain.{spec.dice.name}_title"])
    if spec.kind.is_blind:
        phrases.append(f"A–{letters(spec.kind.cells - 1)}")
    return phrases[0], " · ".join(phrases[1:])


@lru_cache(maxsize=256)
def game_words(style: Style, text: str) -> str:
    """Translate a game's title, instruction or label, by the game or else by the language file."""
    if style.game:
        language = style.words["words.language"].split("-")[0].lower()
        if own := style.game.translated(text, language):
            return own
        for key, english in built_in_language("en").texts:
            if key.startswith("games.") and english == text:
                return style.words[key]
    return text


def document_title(headings: Sequence[str]) -> str:
    """Join a document's headings into its title: 'Ann; Bo; Cy; Di; …'."""
    if len(headings) > MAX_HEADINGS:
        headings = [*headings[:MAX_HEADINGS], "…"]
    return "; ".join(headings)


def heading(style: Style, spec: BandSpec) -> str:
    """Return what a sheet is, in one line."""
    dice = dice_label(style.words, spec.dice) if spec.dice.is_number or not spec.label else ""
    parts = title(style.words, spec), dice, game_words(style, spec.label)
    return ", ".join(filter(None, parts))


def instruction(
    style: Style, specs: Sequence[BandSpec], is_folded: bool = False, key: str = ""
) -> str:
    """Return how to use a panel.

    `key` chooses other words than the usual ones, as plain text needs.
    """
    words = style.words
    spec = specs[0]
    if style.is_strips and not key:
        return _strip_instruction(style, specs)
    if not key:
        key = "shared_instruction" if len(specs) > 1 else "instruction"
        if len(specs) > 1 and are_tables(specs) and not spec.kind.is_blind:
            key = "tables_instruction"
    key = f"{spec.kind.name}.{key}"
    sentences = [words[key]]
    # Whoever calls a letter cannot see the sheet, so must be told which letters there are. On a
    # shared page, each band's heading says that.
    if key == "blind.instruction":
        sentences.append(_letters_to_call(style, spec))
    if is_folded and spec.kind.is_blind:
        sentences.append(words["words.folded"])
    is_for_sums = len(specs) == 1 and is_one_die(spec.dice) and not spec.kind.is_blind
    has_room = not (style.game or style.template.card.booklet)
    if is_for_sums and has_room and _may_go_with(style, "words.sum", key):
        sentences.append(words["words.sum"])
    return " ".join(sentences)


def _strip_instruction(style: Style, specs: Sequence[BandSpec]) -> str:
    words = style.words
    strips = style.template.card.strips
    if strips > 2 and _may_go_with(style, "strip.narrow", "strip.read"):
        return words["strip.narrow"]
    sentences = [words["strip.fold" if strips > 1 else "strip.cover"]]
    if not specs[0].dice.deck_size:
        sentences += [words["strip.read"], words["strip.new_line"]]
    return " ".join(sentences)


def _may_go_with(style: Style, key: str, other_key: str) -> bool:
    """Return whether the text under `key` may follow that under `other_key`.

    A user's own text may be in any language, so only their own words go with it.
    """
    own_texts = dict(style.template.texts)
    if not style.lang.code:
        own_texts |= dict(style.lang.texts)
    return key in own_texts or other_key not in own_texts


def rule(style: Style, specs: Sequence[BandSpec], is_on_paper: bool = True) -> str:
    """Return all that there is to know about just these dice, as one text."""
    rules = _game_rules(style, specs, is_on_strip=style.is_strips and is_on_paper)
    return " ".join([*(one.text for one in rules), *_notes_on_dice(style, specs, is_on_paper)])


def paragraphs(
    style: Style, specs: Sequence[BandSpec], are_rules_apart: bool, is_folded: bool = False
) -> list[Paragraph]:
    """Return what stands under a panel's title: the instruction, and then the rules.

    Each rule has a few bold words in front. They are a paragraph each, or else all one.
    """
    rules: list[Paragraph] = []
    for text, roll_name in _game_rules(style, specs, style.is_strips):
        first, *others = re.split(rf"(?<=[.!?]) (?={_LEAD})", text)
        rules.append(_with_bold_lead(first, roll_name, may_add_name=are_rules_apart))
        rules += [_with_bold_lead(other) for other in others]
    if notes := _notes_on_dice(style, specs, is_on_paper=True):
        rules.append([Phrase(" ".join(notes))])
    if rules and not are_rules_apart:
        rules = [[phrase for one in rules for phrase in one]]
    return [[Phrase(instruction(style, specs, is_folded))], *rules]


def _with_bold_lead(
    text: str, roll_name: str | None = None, may_add_name: bool = False
) -> Paragraph:
    """Return a rule with its first words in bold. Those are the first of these that it has:

    - a few words before a colon: "Damage: add up one roll for each die."
    - its first words, as far as the name of its roll: "A move is one roll."
    - that name, which is put in front: "d20: An action is one roll."
    """
    lead = re.match(_LEAD, text)
    if not lead and roll_name:
        words_before = rf"(?:\S+ ){{0,{_WORDS_OF_A_LEAD - 1}}}?"
        lead = re.match(rf"{words_before}{re.escape(roll_name)}\S*(?= )", text, re.IGNORECASE)
    if lead:
        return [Phrase(lead[0], bold=True), Phrase(text[lead.end() + 1 :])]
    if roll_name and may_add_name:
        return [Phrase(f"{roll_name}:", bold=True), Phrase(text)]
    return [Phrase(text)]


def _notes_on_dice(style: Style, specs: Sequence[BandSpec], is_on_paper: bool) -> list[str]:
    """Return the sentences that exploding dice and decks need, in any game."""
    sentences = []
    if any(spec.dice.explodes for spec in specs):
        sentences.append(style.words["words.explodes"])
    if is_on_paper and any(spec.dice.deck_size for spec in specs):
        sentences.append(style.words["strip.cards" if style.is_strips else "words.shuffles"])
    return sentences


def _game_rules(style: Style, specs: Sequence[BandSpec], is_on_strip: bool) -> list[_GameRule]:
    """Return the rule of each of the game's own rolls that is here, and then its general one."""
    game = style.game
    if not game:
        return []
    own = [
        spec
        for spec in specs
        if any((one.dice, one.label) == (spec.dice, spec.label) for one in game.dice(spec.gm))
    ]
    names: dict[str, str | None] = {}  # by the rule's text, so that none is given twice
    for spec in specs:
        # A deck has its rule wherever it is, also if it was added beside the game's dice.
        if spec in own or spec.dice.deck_size:
            text = dict(game.rules).get(spec.label or spec.dice.name, "")
            names.setdefault(text, band_heading(style, spec)[0])
    if not all(spec.dice.deck_size for spec in own):
        names.setdefault((is_on_strip and game.strip_instruction) or game.instruction, None)
    return [_GameRule(game_words(style, text), name) for text, name in names.items() if text]


def _letters_to_call(style: Style, spec: BandSpec) -> str:
    last = letters(spec.kind.cells - 1)
    sentence = style.words["words.letters"]
    # A template's own instruction may be in any language, so no English goes after it.
    has_own_instruction = "blind.instruction" in dict(style.template.texts)
    if has_own_instruction and sentence == dict(built_in_language("en").texts)["words.letters"]:
        return f"(A–{last})"
    return sentence.replace("{last}", last)


def folding_steps(words: Words) -> list[str]:
    return [words[f"cover.{step}"] for step in ("crease", "cut", "fold", "close")]


def tags(style: Style, owner: Owner) -> list[str]:
    """Return what stands beside the name: the group, and which of the person's sheets this is.

    A first sheet needs no number, unless it is a strip, which has the second beside it.
    """
    found = [owner.person.group] if owner.person.group else []
    if owner.number > 1 or style.is_strips:
        found.append(f"{style.words['words.sheet']} {owner.number}")
    return found


def sources_of_bands(style: Style, specs: Sequence[BandSpec], sources: Sequence[str]) -> str:
    """Name the source of some bands or, after a fallback, each: 'random.org (d20),
    secrets (d6)'.
    """
    if len(set(sources)) == 1:
        return sources[0]
    parts = []
    for source, run in groupby(zip(sources, specs, strict=True), lambda pair: pair[0]):
        headings = [band_heading(style, spec)[0] for _, spec in run]
        parts.append(f"{source} ({' … '.join(dict.fromkeys([headings[0], headings[-1]]))})")
    return ", ".join(parts)


def provenance(words: Words, source: str, date: str) -> str:
    """Return where and when the rolls were made. No template can change the source's own name.

    The built-in words for a source lead, as in "the computer's secure generator (secrets)". Words
    from a user's file might mislead, so they go in the brackets and the source's name leads.
    """
    if source in ("secrets", "seed", "file"):
        note = words[f"words.{source}"]
        source = f"{note} ({source})" if _is_built_in(source, note) else f"{source} ({note})"
    return f"{words['words.source']}: {source} · {date}"


@cache
def _is_built_in(word: str, text: str) -> bool:
    texts = (pair for code in LANGUAGES for pair in built_in_language(code).texts)
    return any(own == text and key.endswith(f"words.{word}") for key, own in texts)


def stamp(words: Words, sheet_id: str, page: int, pages: int) -> list[str]:
    """Return the sheet's ID and, if it has several pages, which of them this is."""
    parts = [f"{words['words.sheet']} {sheet_id}"]
    if pages > 1:
        parts.append(page_number(words, page, pages))
    return parts


def page_number(words: Words, page: int, pages: int) -> str:
    return f"{words['words.page']} {page} {words['words.of']} {pages}"


def figure(words: Words, text: str) -> str:
    """Return a number with the language's decimal mark."""
    return text.replace(".", words["words.decimal"])


def letters(index: int) -> str:
    """Return a column's name, as in a spreadsheet: A to Z, then AA."""
    rounds, place = divmod(index, 26)
    last = chr(ord("A") + place)
    return letters(rounds - 1) + last if rounds else last
