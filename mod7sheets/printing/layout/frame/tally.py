"""A footer's tally: how often each result of the panel's first kind of roll stands on it.

    Roll                       1       2       3       4
    Times on this page       243     261     255     241
    Expected               250.0   250.0   250.0   250.0
    Chance of this or more  100%     75%     50%     25%

Where room is short, results are merged into ranges. Words cannot be, so they lose their tally.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from ....dice.distribution import Dice
from ....figures import decimal, percent
from ....sheets.kind import PLAIN
from ....sheets.styles.style import Style
from ... import wording
from ...fonts.loading import Fonts, load_fonts
from ...frequencies import MAX_RANGES, Range, ranges
from ..marks import LEADING, BandSpec, NoRoom, Slots, Text, are_tables, baseline

COLUMN_GAP = 0.5  # in type sizes


class Tally(NamedTuple):
    """
    Attributes:
        captions: For each row, by its name: 'roll', 'times', 'expected' or 'chance'.
        places: The decimal places of the odds.
        rights: Where each column ends.
    """

    style: Style
    ranges: Sequence[Range]
    captions: dict[str, str]
    places: int
    rights: Sequence[float] = ()
    top: float = 0

    def texts(self, row: str, rolls: int) -> list[str]:
        """A row's figures on a panel with so many rolls. The counts are drawn by `slots`."""
        words = self.style.words
        if row == "roll":
            return [group.label(f" {words['words.or_more']}") for group in self.ranges]
        figures = []
        for group in self.ranges:
            if row == "expected":
                expected = rolls * group.chance
                figures.append(decimal(expected, 1 if expected < 10 else self.places))
            elif row == "chance":
                figures.append(percent(group.chance_at_least, self.places))
        return [wording.figure(words, figure) for figure in figures]

    def marks(self, rolls: int) -> Iterator[Text]:
        size = self.style.template.sizes.small
        for index, (row, caption) in enumerate(self.captions.items()):
            y = self._row_y(index)
            yield Text(0, y, caption, size, bold=index == 0)
            for right, text in zip(self.rights, self.texts(row, rolls), strict=False):
                yield Text(right, y, text, size, bold=index == 0, align="right")

    def slots(self) -> Slots:
        points = tuple((right, self._row_y(1)) for right in self.rights)
        return Slots(points, self.style.template.sizes.small, "right")

    @property
    def height(self) -> float:
        return len(self.captions) * LEADING * self.style.template.sizes.small

    def _row_y(self, index: int) -> float:
        size = self.style.template.sizes.small
        return baseline(self.top + index * LEADING * size, size)


def tally_for(
    style: Style, specs: Sequence[BandSpec], width: float, has_odds: bool
) -> Tally | None:
    """The most detailed one that fits, if the first of these dice have one."""
    dice = specs[0].dice
    captions = _captions(style, specs, has_odds)
    if not style.frequencies or are_tables(specs) or len(captions) < 2 or not ranges(dice):
        return None
    fonts = load_fonts(style.font)
    size = style.template.sizes.small
    left = max(fonts.width(caption, size, bold=True) for caption in captions.values())
    grid = style.template.grid(PLAIN)
    for groups, places in _details(dice):
        tally = Tally(style, groups, captions, places)
        widths = _column_widths(tally, fonts, grid.columns * grid.rows)
        spare = (width - left - sum(widths)) / len(widths)
        if spare >= 0:
            rights = accumulate(column + spare for column in widths)
            return tally._replace(rights=[left + right for right in rights])
    if dice.is_number and len(specs) == 1:
        raise NoRoom("the footer is wider than the page; lower sizes.small or shorten words.chance")
    return None


def _captions(style: Style, specs: Sequence[BandSpec], has_odds: bool) -> dict[str, str]:
    words = style.words
    spec = specs[0]
    name = wording.band_heading(style, spec)[0] if len(specs) > 1 else words["words.roll"]
    captions = {"roll": name}
    if spec.kind.has_tally:
        captions["times"] = words[
            "words.times_short" if style.template.card.booklet else "words.times"
        ]
        if not has_odds:
            return captions
        captions["expected"] = words["words.expected"]
    if spec.dice.is_number:
        captions["chance"] = words["words.chance"]
    return captions


def _details(dice: Dice) -> Iterator[tuple[Sequence[Range], int]]:
    """Ranges and decimal places, from the most detailed to the least."""
    yield ranges(dice), 1
    if len(ranges(dice)) == dice.result_count:  # Rather lose the decimals than merge results.
        yield ranges(dice), 0
    for most in range(MAX_RANGES, 1, -1):
        yield ranges(dice, most), 1


def _column_widths(tally: Tally, fonts: Fonts, most_rolls: int) -> list[float]:
    size = tally.style.template.sizes.small
    rows = [tally.texts(row, most_rolls) for row in tally.captions if row != "times"]
    if "times" in tally.captions:
        rows.append([str(most_rolls // 2)] * len(tally.ranges))
    return [
        max(fonts.width(text, size, bold=True) for text in column) + COLUMN_GAP * size
        for column in zip(*rows, strict=True)
    ]
