"""Sheets as plain text, for screen readers and phones: short lines, read from left to right."""

from collections.abc import Iterator, Sequence

from ..figures import decimal, percent
from ..sheets.sheet import Sheet
from . import wording
from .frequencies import LONGEST_WORDS, ranges, tally
from .layout.marks import Owner
from .layout.panel import band_spec

ROLLS_PER_LINE = 10


def render_text(sheets: Sequence[Sheet]) -> bytes:
    return "\n\n".join("\n".join(_lines(sheet)) + "\n" for sheet in sheets).encode()


def _lines(sheet: Sheet) -> Iterator[str]:
    style = sheet.style
    words = style.words
    spec = band_spec(sheet)
    yield wording.heading(style, spec)
    if sheet.holder:
        yield f"{words['words.name']}: {sheet.holder}"
    if sheet.group or sheet.printed_number > 1:
        yield ", ".join(wording.tags(style, Owner(sheet.person, sheet.printed_number)))
    yield wording.instruction(style, [spec], key="text_instruction")
    if rule := wording.rule(style, [spec], is_on_paper=False):
        yield rule
    yield ""
    yield from _blind_lines(sheet) if sheet.blind else _rolls(sheet)
    yield ""
    if style.frequencies and ranges(sheet.dice):
        yield from _frequencies(sheet)
        yield ""
    yield wording.provenance(words, sheet.source, sheet.date.isoformat())
    yield f"{words['words.sheet']} {sheet.id}"


def _rolls(sheet: Sheet) -> Iterator[str]:
    """Yield the rolls in numbered lines. Each shuffle of a deck begins a new one, and says so."""
    faces = _faces(sheet)
    gap = " " if sheet.dice.is_number else " | "  # A face may have spaces and commas of its own.
    per_line = 1 if sheet.dice.longest_face > LONGEST_WORDS else ROLLS_PER_LINE
    stretch = sheet.dice.deck_size or sheet.length
    number = 0
    for first in range(0, sheet.length, stretch):
        if sheet.dice.deck_size:
            yield sheet.style.words["words.new_shuffle"]
        end = min(first + stretch, sheet.length)
        for start in range(first, end, per_line):
            number += 1
            yield f"{number}: " + gap.join(faces[start : min(start + per_line, end)])


def _blind_lines(sheet: Sheet) -> Iterator[str]:
    faces = _faces(sheet)
    gap = ", " if sheet.dice.is_number else " | "
    for number, start in enumerate(range(0, len(faces), sheet.cells), 1):
        line = faces[start : start + sheet.cells]
        cells = (f"{wording.letters(index)} {face}" for index, face in enumerate(line))
        yield f"{number}: " + gap.join(cells)


def _faces(sheet: Sheet) -> list[str]:
    """Return a sheet's faces with a hyphen for the minus sign, which not every screen reader
    speaks.
    """
    return [face.replace("−", "-") for face in sheet.faces]


def _frequencies(sheet: Sheet) -> Iterator[str]:
    """Yield a sentence for each result, since a table is hard to follow by ear."""
    words = sheet.style.words
    groups = ranges(sheet.dice)
    for group, count in zip(groups, tally(sheet.numbers, groups), strict=True):
        figures = {}
        if sheet.kind.has_tally:
            figures["words.times_in_text"] = str(count)
            figures["words.expected"] = decimal(sheet.length * group.chance)
        if sheet.dice.is_number:
            figures["words.chance"] = percent(group.chance_at_least)
        label = group.label(f" {words['words.or_more']}").replace("−", "-")
        sentences = [f"{words['words.roll']} {label}."]
        for key, figure in figures.items():
            sentences.append(f"{words[key]}: {wording.figure(words, figure)}.")
        yield " ".join(sentences)
