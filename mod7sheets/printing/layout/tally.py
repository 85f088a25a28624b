"""A footer's tally: how often each result of a panel's first kind of roll stands on it.

    Expected 250  ------------#-------#--------------
                      #       #       #       #          a chart, if there is room
    Roll              1       2       3       4
    Times on this page      243     261     255     241
    Chance of this or more  100%     75%     50%     25%

Where the width is short, results are merged into ranges. Words cannot be, so they lose their tally.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import accumulate
from math import sqrt
from typing import Literal, NamedTuple

from ...dice.distribution import Dice
from ...figures import decimal, percent
from ...sheets.kind import PLAIN
from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import Fonts, load_fonts
from ..frequencies import MAX_RANGES, Range, ranges
from .look import Look
from .marks import (
    HAIRLINE,
    LEADING,
    BandSpec,
    Bars,
    Mark,
    NoRoom,
    Polyline,
    Slots,
    Text,
    are_tables,
    baseline,
)

# In sizes of the small type.
COLUMN_GAP = 0.5
CHART_HEIGHT = 3.4
LOW_CHART_HEIGHT = 2.7  # on a page that has no room for the odds either
BAR_WIDTH = 0.55
# The chart has room for a count this many standard deviations above the highest expected one.
# About one count in ten thousand is higher still, and its bar stops at the top.
HEADROOM = 4

Row = Literal["roll", "times", "expected", "chance"]


class Tally(NamedTuple):
    """The measures of a tally, which are the same on every panel of one layout.

    Attributes:
        captions: The words before each row of figures, from the top down.
        places: The decimal places of the odds.
        chart_height: The height of the chart above the figures, or 0 if there is none.
        left, right: Where the columns begin, after the captions, and where they end.
        middles: The middle of each column.
    """

    style: Style
    ranges: Sequence[Range]
    captions: dict[Row, str]
    places: int
    chart_height: float
    left: float = 0
    right: float = 0
    middles: Sequence[float] = ()
    top: float = 0

    @property
    def height(self) -> float:
        return self.chart_height + len(self.captions) * LEADING * self._size

    @property
    def _size(self) -> float:
        return self.style.template.sizes.small

    def texts(self, row: Row, rolls: int) -> list[str]:
        """Return a row's figures for so many rolls. The counts vary, so that row has none here."""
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

    def marks(self, rolls: int) -> Iterator[Mark]:
        """Yield all that is the same on each panel with so many rolls: not the counts or bars."""
        if self.chart_height:
            yield from self._chart_lines(rolls)
        for index, (row, caption) in enumerate(self.captions.items()):
            y = self._row_y(index)
            yield Text(0, y, caption, self._size, bold=row == "roll")
            for x, text in zip(self.middles, self.texts(row, rolls), strict=False):
                yield Text(x, y, text, self._size, bold=row == "roll", align="centre")

    def slots(self) -> Slots:
        """Return the places of the counts."""
        return Slots(tuple((x, self._row_y(1)) for x in self.middles), self._size, "centre")

    def chart_scale(self, rolls: int) -> float:
        """Return the height in points that stands for one roll in a bar."""
        highest = float(rolls * max(group.chance for group in self.ranges))
        return (self.chart_height - 1) / (highest + HEADROOM * sqrt(highest))

    def bars(self, counts: Sequence[int], scale: float) -> Bars:
        heights = [min(count * scale, self.chart_height) for count in counts]
        return Bars(self.middles, self._floor, BAR_WIDTH * self._size, heights)

    @property
    def _floor(self) -> float:
        """The line that the bars stand on."""
        return self.top + self.chart_height - 1

    def _chart_lines(self, rolls: int) -> Iterator[Mark]:
        """Yield the chart's floor, and the line of the expected counts with its label."""
        scale = self.chart_scale(rolls)
        expected = [rolls * group.chance for group in self.ranges]
        levels = [self._floor - scale * float(count) for count in expected]
        label = self._expected_label(expected)
        label_end = load_fonts(self.style.font).width(label, self._size) + self._size / 2
        line = [
            (label_end, levels[0]),
            *zip(self.middles, levels, strict=True),
            (self.right, levels[-1]),
        ]
        yield Polyline([(self.left, self._floor), (self.right, self._floor)], HAIRLINE)
        yield Polyline(line, HAIRLINE)
        yield Text(0, min(levels[0] + 0.3 * self._size, self._floor - 1), label, self._size)

    def _expected_label(self, expected: Sequence[Fraction]) -> str:
        """Return 'Expected 22' or 'Expected 139–144'. A steep line gets no figures."""
        words = self.style.words
        label = words["words.expected"]
        if max(expected) > 2 * min(expected):
            return label
        places = 1 if max(expected) < 10 else 0
        ends = dict.fromkeys(decimal(end, places) for end in (min(expected), max(expected)))
        with_figures = f"{label} {wording.figure(words, '–'.join(ends))}"
        width = load_fonts(self.style.font).width(with_figures, self._size)
        return with_figures if width + 1.5 * self._size < self.middles[0] else label

    def _row_y(self, index: int) -> float:
        return baseline(self.top + self.chart_height + index * LEADING * self._size, self._size)


def tally_for(style: Style, specs: Sequence[BandSpec], width: float, look: Look) -> Tally | None:
    """Return the most detailed tally that fits the width, if a panel of these dice has one."""
    spec = specs[0]
    has_chart = look.bars and spec.kind.has_tally
    has_odds = look.odds or not style.game
    captions = _captions(style, specs, has_chart, has_odds)
    if not _is_wanted(style, specs) or len(captions) < 2:
        return None
    fonts = load_fonts(style.font)
    size = style.template.sizes.small
    labels = [*captions.values(), style.words["words.expected"]] if has_chart else captions.values()
    left = max(fonts.width(label, size, bold=True) for label in labels)
    grid = style.template.grid(PLAIN)
    chart_height = size * (CHART_HEIGHT if has_odds else LOW_CHART_HEIGHT)
    for groups, places in _details(spec.dice):
        tally = Tally(style, groups, captions, places, chart_height if has_chart else 0)
        widths = _column_widths(tally, fonts, grid.columns * grid.rows)
        if sum(widths) <= width - left:
            return tally._replace(left=left, right=width, middles=_middles(widths, left, width))
    if spec.dice.is_number and len(specs) == 1:
        raise NoRoom("the footer is wider than the page; lower sizes.small or shorten words.chance")
    return None


def _is_wanted(style: Style, specs: Sequence[BandSpec]) -> bool:
    """Return whether a panel is worth a tally. One that has only a game's lesser dice is not."""
    first = specs[0]
    if style.game and (len(specs) > 1 or style.template.card.is_cut_out):
        lesser = {(entry.dice, entry.label) for entry in style.game.dice(first.gm)[1:]}
        if (first.dice, first.label) in lesser:
            return False
    return style.frequencies and not are_tables(specs) and bool(ranges(first.dice))


def _captions(
    style: Style, specs: Sequence[BandSpec], has_chart: bool, has_odds: bool
) -> dict[Row, str]:
    words = style.words
    spec = specs[0]
    is_booklet = style.template.card.booklet
    name = wording.band_heading(style, spec)[0] if len(specs) > 1 else words["words.roll"]
    captions: dict[Row, str] = {"roll": name}
    if spec.kind.has_tally:
        captions["times"] = words["words.times_short" if is_booklet else "words.times"]
        if is_booklet or not has_odds:
            return captions
        if not has_chart:
            captions["expected"] = words["words.expected"]
    if spec.dice.is_number:
        captions["chance"] = words["words.chance"]
    return captions


def _details(dice: Dice) -> Iterator[tuple[Sequence[Range], int]]:
    """Yield ranges and decimal places, from the most detailed to the least."""
    if len(ranges(dice)) <= MAX_RANGES:  # A longer row of decimals is only clutter.
        yield ranges(dice), 1
    yield ranges(dice), 0  # Rather lose the decimals than merge results.
    for most in range(MAX_RANGES, 1, -1):
        yield ranges(dice, most), 1


def _column_widths(tally: Tally, fonts: Fonts, most_rolls: int) -> list[float]:
    """Return the least width of each column."""
    size = tally.style.template.sizes.small
    rows = [tally.texts(row, most_rolls) for row in tally.captions if row != "times"]
    if "times" in tally.captions:
        rows.append([str(most_rolls // 2)] * len(tally.ranges))
    return [
        max(fonts.width(text, size, bold=True) for text in column) + COLUMN_GAP * size
        for column in zip(*rows, strict=True)
    ]


def _middles(widths: Sequence[float], left: float, right: float) -> list[float]:
    """Spread columns from `left` to `right`, at equal steps if the widest allows that."""
    if max(widths) * len(widths) <= right - left:
        widths = [max(widths)] * len(widths)
    spare = (right - left - sum(widths)) / len(widths)
    ends = accumulate(width + spare for width in widths)
    return [left + end - (width + spare) / 2 for end, width in zip(ends, widths, strict=True)]
