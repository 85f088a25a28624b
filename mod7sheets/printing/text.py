"""Sheets as plain text, for screen readers and phones: short lines, read from left to right."""

from collections.abc import Iterator, Sequence

from ..figures import decimal, percent
from ..sheets.sheet import Sheet
from . import wording
from .frequencies import ranges, tally

ROLLS_PER_LINE = 10


def render_text(sheets: Sequence[Sheet]) -> bytes:
    return "\n\n".join("\n".join(_lines(sheet)) + "\n" for sheet in sheets).encode()


def _lines(sheet: Sheet) -> Iterator[str]:
    kind, words = sheet.style.template.kind(sheet.kind), sheet.style.template.words
    yield f"{wording.title(kind, sheet.dice)}, {wording.dice_label(sheet.dice)}"
    if sheet.holder:
        yield f"{words.name}: {sheet.holder}"
    yield kind.text_instruction
    yield ""
    yield from _blind_lines(sheet) if sheet.blind else _rolls(sheet)
    yield ""
    if sheet.style.frequencies:
        yield from _frequencies(sheet)
        yield ""
    yield wording.provenance(words, sheet.source, sheet.date.isoformat())
    yield f"{words.sheet} {sheet.id}"


def _rolls(sheet: Sheet) -> Iterator[str]:
    for number, start in enumerate(range(0, sheet.length, ROLLS_PER_LINE), 1):
        yield f"{number}: " + " ".join(map(str, sheet.rolls[start : start + ROLLS_PER_LINE]))


def _blind_lines(sheet: Sheet) -> Iterator[str]:
    for number, line in enumerate(sheet.lines, 1):
        cells = (f"{wording.letters(index)} {cell}" for index, cell in enumerate(line))
        yield f"{number}: " + ", ".join(cells)


def _frequencies(sheet: Sheet) -> Iterator[str]:
    """A sentence for each result, since a table is hard to follow by ear."""
    words, groups = sheet.style.template.words, ranges(sheet.dice)
    for group, count in zip(groups, tally(sheet.rolls, groups), strict=True):
        facts = [f"{words.roll} {group.label}"]
        if not sheet.blind:
            facts.append(f"{words.times_in_text}: {count}")
            facts.append(f"{words.expected}: {decimal(sheet.length * group.chance)}")
        yield ". ".join([*facts, f"{words.chance}: {percent(group.chance_at_least)}."])
