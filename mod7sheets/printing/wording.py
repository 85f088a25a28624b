"""The phrases that pages, plain text and screen sheets share."""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

from ..dice.distribution import NAMED, Dice, advantage, is_one_die
from ..sheets.styles.language import LANGUAGES, built_in_language
from ..sheets.styles.style import Style
from .layout.marks import BandSpec, Owner, are_tables

MAX_HEADINGS = 4

Words = Mapping[str, str]  # a language's texts, by dotted key


def title(words: Words, spec: BandSpec) -> str:
    prefix = f"{spec.dice.name}_" if spec.dice.name in NAMED else ""
    return words[f"{spec.kind.name}.{prefix}title"]


def dice_label(words: Words, dice: Dice) -> str:
    """The dice as players write them: '3D6 MOD7', 'd20 with advantage', or in German 'W20'."""
    if dice.name in NAMED or not all(part.is_number for part in dice.parts):
        return plain_dice_label(dice)
    label = dice.name
    keep, die = advantage(dice)
    if keep and len(die) < len(label):
        label = words["words.advantage" if keep > 0 else "words.disadvantage"].replace("{die}", die)
    return re.sub("d(?=[0-9F{])", lambda _: words["words.die"], label)


def plain_dice_label(dice: Dice) -> str:
    """The spelling, or for the game's own two rolls, the way that the game writes them."""
    return {"major": "3D6 MOD7", "minor": "2D6 MOD7"}.get(dice.name, dice.name)


def names(style: Style, spec: BandSpec) -> list[str]:
    """What a sheet is called, with what tells most first: its label, and then its dice.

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
    return found


def band_heading(style: Style, spec: BandSpec) -> tuple[str, str]:
    """On a shared page, the large words above a band, and the small ones that go with them."""
    phrases = names(style, spec)
    if spec.dice.name in NAMED and not spec.label:
        phrases.insert(0, style.words[f"plain.{spec.dice.name}_title"])
    if spec.kind.is_blind:
        phrases.append(f"A–{letters(spec.kind.cells(spec.dice) - 1)}")
    return phrases[0], " · ".join(phrases[1:])


@lru_cache(maxsize=256)
def game_words(style: Style, text: str) -> str:
    """A game's title, instruction or label, translated by the game or else by the language file."""
    if style.game:
        language = style.words["words.language"].split("-")[0].lower()
        if own := style.game.translated(text, language):
            return own
        for key, english in built_in_language("en").texts:
            if key.startswith("games.") and english == text:
                return style.words[key]
    return text


def document_title(headings: Sequence[str]) -> str:
    """'Ann; Bo; Cy; Di; …'."""
    if len(headings) > MAX_HEADINGS:
        headings = [*headings[:MAX_HEADINGS], "…"]
    return "; ".join(headings)


def heading(style: Style, spec: BandSpec) -> str:
    """What a sheet is, in one line."""
    dice = dice_label(style.words, spec.dice) if spec.dice.is_number or not spec.label else ""
    parts = title(style.words, spec), dice, game_words(style, spec.label)
    return ", ".join(filter(None, parts))


def instruction(
    style: Style,
    specs: Sequence[BandSpec],
    key: str = "",
    is_folded: bool = False,
    has_rule: bool = True,
) -> str:
    """How to use a panel and, on a line of its own, the game's rule.

    `key` chooses other words than the usual ones, as plain text needs.
    """
    words = style.words
    if style.is_strips and not key:
        return _strip_instruction(style, specs)
    if not key:
        key = "shared_instruction" if len(specs) > 1 else "instruction"
        if len(specs) > 1 and are_tables(specs) and not specs[0].kind.is_blind:
            key = "tables_instruction"
    key = f"{specs[0].kind.name}.{key}"
    sentences = [words[key]]
    # Whoever calls a letter cannot see the sheet, so must be told which letters there are. On a
    # shared page, each band's heading says that.
    if key == "blind.instruction":
        sentences.append(_letters_to_call(style, specs[0]))
    rule = "" if are_tables(specs) else rule_line(style)
    if len(specs) == 1 and is_one_die(specs[0].dice) and not rule:
        sentences += _sum_sentence(style, key)
    if is_folded and specs[0].kind.is_blind:
        sentences.append(words["words.folded"])
    if any(spec.dice.explodes for spec in specs):
        sentences.append(words["words.explodes"])
    if any(spec.dice.deck_size for spec in specs) and key != "plain.text_instruction":
        sentences.append(words["words.shuffles"])
    return "\n".join(filter(None, [" ".join(sentences), rule if has_rule else ""]))


def _strip_instruction(style: Style, specs: Sequence[BandSpec]) -> str:
    words = style.words
    cover = words["strip.fold" if style.template.card.strips == 2 else "strip.cover"]
    if specs[0].dice.deck_size:  # The game's rule is about its dice, which are on other strips.
        return f"{cover} {words['strip.cards']}"
    sentences = [cover, words["strip.read"], words["strip.new_line"]]
    if any(spec.dice.explodes for spec in specs):
        sentences.append(words["words.explodes"])
    rule = game_words(style, style.game.strip_instruction) if style.game else ""
    return "\n".join(filter(None, [" ".join(sentences), rule or rule_line(style)]))


def rule_line(style: Style) -> str:
    return game_words(style, style.game.instruction) if style.game else ""


def _sum_sentence(style: Style, key: str) -> list[str]:
    """The sentence on how to add up several dice, or none.

    A user's own instruction may be in any language, so it is followed by this sentence only if
    they have worded that as well.
    """
    own_texts = dict(style.template.texts)
    if not style.lang.code:
        own_texts |= dict(style.lang.texts)
    is_in_other_words = key in own_texts and "words.sum" not in own_texts
    if key.startswith("blind.") or is_in_other_words or style.template.card.booklet:
        return []
    return [style.words["words.sum"]]


def _letters_to_call(style: Style, spec: BandSpec) -> str:
    last = letters(spec.kind.cells(spec.dice) - 1)
    sentence = style.words["words.letters"]
    # A template's own instruction may be in any language, so no English goes after it.
    has_own_instruction = "blind.instruction" in dict(style.template.texts)
    if has_own_instruction and sentence == dict(built_in_language("en").texts)["words.letters"]:
        return f"(A–{last})"
    return sentence.replace("{last}", last)


def folding_steps(words: Words) -> list[str]:
    return [words[f"cover.{step}"] for step in ("crease", "cut", "fold", "close")]


def tags(words: Words, owner: Owner) -> list[str]:
    """What stands beside the name: the group, and which of the person's sheets this is."""
    found = [owner.person.group] if owner.person.group else []
    if owner.person.name or owner.number > 1:
        found.append(f"{words['words.sheet']} {owner.number}")
    return found


def provenance(words: Words, sources: Sequence[str], date: str, name_first: bool = False) -> str:
    """Where and when the rolls were made. No template can change the source's own name.

    The built-in words for a source lead, as in "the computer's secure generator (secrets)". Words
    from a user's file might mislead, so they go in the brackets and the source's name leads.
    """
    text = ", ".join(dict.fromkeys(sources))
    if text in ("secrets", "seed", "file"):
        note = words[f"words.{text}"]
        is_ours = _is_built_in(text, note) and not name_first
        text = f"{note} ({text})" if is_ours else f"{text} ({note})"
    return f"{words['words.source']}: {text} · {date}"


@cache
def _is_built_in(word: str, text: str) -> bool:
    texts = (pair for code in LANGUAGES for pair in built_in_language(code).texts)
    return any(own == text and key.endswith(f"words.{word}") for key, own in texts)


def page_number(words: Words, page: int, pages: int) -> str:
    return f"{words['words.page']} {page} {words['words.of']} {pages}"


def id_with_source(sheet_id: str, source: str) -> str:
    return f"{sheet_id} ({source})"


def figure(words: Words, text: str) -> str:
    """A number with the language's decimal mark."""
    return text.replace(".", words["words.decimal"])


def letters(index: int) -> str:
    """A column's name, as in a spreadsheet: A to Z, then AA."""
    rounds, place = divmod(index, 26)
    last = chr(ord("A") + place)
    return letters(rounds - 1) + last if rounds else last
