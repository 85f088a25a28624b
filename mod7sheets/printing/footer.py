"""The bottom of a page: the frequency table, then the source and the stamp.

The stamp (ID and page number) always ends the page or card at the lower right. That is how
`reading.panels` tells cards apart.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ..dice.dice import Dice
from ..figures import decimal, percent
from ..sheets.kind import Kind
from ..sheets.style import Style
from . import wording
from .fonts import Fonts
from .frequencies import MAX_RANGES, Range, ranges
from .marks import LEADING, STRONG_LINE, Mark, NoRoom, Rule, Slots, Text, baseline

GAP = 0.5  # between the table's columns, in type sizes


class Footer:
    def __init__(
        self, style: Style, dice: Dice, kind: Kind, fonts: Fonts, width: float, bottom: float
    ) -> None:
        self._fonts, self._width = fonts, width
        self._words, self._size = style.template.words, style.template.sizes.small
        self._pitch = LEADING * self._size
        self._place_last_lines(bottom)

        self.ranges: Sequence[Range] = ()
        # The cells of blind lines are mostly never used, so a tally of them would say nothing.
        self.has_tally = style.frequencies and kind.has_tally
        words = self._words
        labels = [words.times, words.expected] if self.has_tally else []
        self._labels = [words.roll, *labels, words.chance] if style.frequencies else []
        self._table_top = self._source_top - (len(self._labels) + 0.3) * self._pitch
        self._rule_y = self._table_top - (0.25 * self._size if self._labels else 0)
        self.top = self._rule_y - 0.6 * self._size
        if self._labels:
            self._fit_table(dice, style.template.plain.columns * style.template.plain.rows)

    def _place_last_lines(self, bottom: float) -> None:
        """Keep room for the longest source, so that a fallback cannot change the layout."""
        fonts, size, width = self._fonts, self._size, self._width
        sources = [
            wording.provenance(self._words, source, "0000-00-00")
            for source in ("secrets", "seed", "file", "random.org")
        ]
        stamp = fonts.width(wording.stamp(self._words, "WWWW-WWWW-WWWW", 99, 99), size)
        if stamp > width:
            raise NoRoom("the sheet's ID is wider than the page; lower sizes.small")
        shared = max(fonts.width(source, size) for source in sources) + size + stamp <= width
        self._stamp_width = stamp if shared else width
        self._source_width = width - stamp - size if shared else width
        self._source_lines = max(len(fonts.wrap(source, size, width)) for source in sources)
        self._source_top = bottom - (self._source_lines + (not shared)) * self._pitch
        self._stamp_y = baseline(bottom - self._pitch, size)

    def _fit_table(self, dice: Dice, most_rolls: int) -> None:
        """Choose the most detailed table that the width allows."""
        size = self._size
        start = max(self._fonts.width(label, size, bold=True) for label in self._labels)
        for self.ranges, self._places in _tables(dice):
            counts = [str(most_rolls)] * len(self.ranges)
            columns = zip(counts, *self._rows(most_rolls), strict=True)
            widths = [
                max(self._fonts.width(cell, size, bold=True) for cell in column) + GAP * size
                for column in columns
            ]
            spare = self._width - start - sum(widths)
            if spare >= 0:
                self._rights = [
                    start + x for x in accumulate(w + spare / len(widths) for w in widths)
                ]
                return
        raise NoRoom("the footer is wider than the page; lower sizes.small or shorten words.chance")

    def _rows(self, rolls: int) -> list[list[str]]:
        """The table's cells, with an empty row where the page's own counts go."""
        rows = [[group.label for group in self.ranges]]
        if self.has_tally:
            rows.append([""] * len(self.ranges))
            rows.append([decimal(rolls * group.chance, self._places) for group in self.ranges])
        return [*rows, [percent(group.chance_at_least, self._places) for group in self.ranges]]

    def marks(self, rolls: int) -> list[Mark]:
        """What all pages with this many rolls have in common."""
        marks: list[Mark] = [Rule(0, self._rule_y, self._width, self._rule_y, STRONG_LINE)]
        for row, (label, cells) in enumerate(zip(self._labels, self._rows(rolls), strict=False)):
            y, bold = self._row_y(row), row == 0
            marks.append(Text(0, y, label, self._size, bold))
            marks += [
                Text(x, y, cell, self._size, bold, "right")
                for x, cell in zip(self._rights, cells, strict=True)
                if cell
            ]
        return marks

    def tally_slots(self) -> Slots:
        rights = self._rights if self.has_tally else []
        return Slots(tuple((x, self._row_y(1)) for x in rights), self._size)

    def source(self, source: str, date: str) -> list[Mark]:
        text, size = wording.provenance(self._words, source, date), self._size
        # Only the name of a stand-in server can be too long for the room that was kept.
        while len(lines := self._fonts.wrap(text, size, self._source_width)) > self._source_lines:
            size *= 0.95
        top = baseline(self._source_top, self._size)
        return [Text(0, top + n * self._pitch, line, size) for n, line in enumerate(lines)]

    def stamp(self, sheet_id: str, page: int, pages: int) -> Text:
        text, size = wording.stamp(self._words, sheet_id, page, pages), self._size
        if pages > 99:
            size = min(size, self._stamp_width / self._fonts.width(text, 1))
        return Text(self._width, self._stamp_y, text, size, align="right")

    def _row_y(self, row: int) -> float:
        return baseline(self._table_top + row * self._pitch, self._size)


def _tables(dice: Dice) -> Iterator[tuple[Sequence[Range], int]]:
    """Ranges and decimal places, from the most detailed to the least."""
    yield ranges(dice), 1
    if len(ranges(dice)) == len(dice.results):  # Rather lose the decimals than merge results.
        yield ranges(dice), 0
    for most in range(MAX_RANGES, 1, -1):
        yield ranges(dice, most), 1
