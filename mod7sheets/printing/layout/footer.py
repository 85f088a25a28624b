"""The bottom of a panel: a rule, the frequency tables, the source, and the stamp.

    ------------------------------------------------------------
    (the tables)
    Source: random.org · 2026-03-01
                 7K2M-9QXD-4TWA · 0B5R-HC1N-ZE8V · page 1 of 2

The *stamp* is the IDs, in the order of the bands, and then the page number. It always ends the
panel at the lower right. It stands beside the
source if there is room, and runs over several lines if it has many IDs.
"""

from collections.abc import Sequence
from math import ceil

from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import Fonts
from .marks import LEADING, STRONG_LINE, BandSpec, Mark, NoRoom, Rule, Text, are_tables, baseline
from .tables import SHARED_LINE, FrequencyTable, shared_tables, solo_tables

WIDEST_ID = "WWWW-WWWW-WWWW"
USUAL_ID = "0ABC-1DEG-2HKN"  # A line of wider ones is set a little smaller.
SHARED_FOOTER = 1 / 8  # of the panel: the most that it takes, unless one line of tables needs more


class Footer:
    """Laid out from the `bottom` of the panel upwards. The grid may reach down to `top`."""

    def __init__(
        self, style: Style, specs: Sequence[BandSpec], fonts: Fonts, width: float, bottom: float
    ) -> None:
        self._fonts = fonts
        self._width = width
        self._bottom = bottom
        self._words = style.words
        self._size = style.template.sizes.small
        self._pitch = LEADING * self._size
        self._plan_stamp(len(specs))
        self._plan_source(len(specs))

        tables = self._choose_tables(style, specs)
        height = max((table.bottom for table in tables), default=0)
        tables_top = self._source_top - 0.3 * self._pitch - height
        self.tables = [table._replace(top=tables_top + table.top) for table in tables]
        self._rule_y = tables_top - 0.25 * self._size if tables else tables_top
        self.top = self._rule_y - 0.6 * self._size

    def _plan_stamp(self, id_count: int) -> None:
        """Choose the fewest lines over which the stamp fits."""
        for lines in range(1, id_count + 2):
            self._per_line = ceil((id_count + 1) / lines)  # The page number counts as one more.
            texts = self._stamp_lines([WIDEST_ID if id_count == 1 else USUAL_ID] * id_count, 99, 99)
            self._stamp_width = max(self._fonts.width(text, self._size) for text in texts)
            self._stamp_line_count = len(texts)
            if self._stamp_width <= self._width:
                return
        raise NoRoom("the sheet's ID is wider than the page; lower sizes.small")

    def _plan_source(self, id_count: int) -> None:
        """Keep room for the longest source, so that a fallback cannot change the layout."""
        sources = [
            wording.provenance(self._words, [source], "0000-00-00")
            for source in ("secrets", "seed", "file", "random.org")
        ]
        longest = max(self._fonts.width(source, self._size) for source in sources)
        room_beside = self._width - self._stamp_width - self._size
        if self._stamp_line_count == 1 and longest <= room_beside:
            self._source_width = longest if id_count > 1 else room_beside
            self._stamp_width = self._width - self._source_width - self._size
            self._source_lines = 1
            self._source_top = self._bottom - self._pitch
        else:
            self._source_width = self._stamp_width = self._width
            wrapped = (self._fonts.wrap(source, self._size, self._width) for source in sources)
            self._source_lines = max(map(len, wrapped))
            lines = self._source_lines + self._stamp_line_count
            self._source_top = self._bottom - lines * self._pitch

    def _choose_tables(self, style: Style, specs: Sequence[BandSpec]) -> list[FrequencyTable]:
        # On a strip, they would hint at what is hidden.
        if not style.frequencies or style.is_strips or are_tables(specs):
            return []
        if len(specs) == 1:
            return solo_tables(style, specs[0], self._fonts, self._width)
        room = self._source_top - (1 - SHARED_FOOTER) * self._bottom - self._size
        lines = max(1, int(room / (SHARED_LINE * self._size)))
        return shared_tables(style, specs, self._fonts, self._width, lines)

    def marks(self, lengths: Sequence[int]) -> list[Mark]:
        """What all panels with bands of these lengths have in common."""
        marks: list[Mark] = [Rule(0, self._rule_y, self._width, self._rule_y, STRONG_LINE)]
        for table in self.tables:
            marks += table.marks(lengths[table.band])
        return marks

    def source(self, sources: Sequence[str], date: str) -> list[Mark]:
        text = wording.provenance(self._words, sources, date)
        size = self._size
        # Only the name of a stand-in server can be too long for the room that was kept.
        while len(lines := self._fonts.wrap(text, size, self._source_width)) > self._source_lines:
            size *= 0.95
        top = baseline(self._source_top, self._size)
        return [Text(0, top + index * self._pitch, line, size) for index, line in enumerate(lines)]

    def stamp(
        self, ids: Sequence[str], sources: Sequence[str], page: int, pages: int
    ) -> list[Text]:
        """If the sheets come from different sources, each ID is followed by its own."""
        if len(set(sources)) > 1:
            ids = list(map(wording.id_with_source, ids, sources))
        lines = self._stamp_lines(ids, page, pages)
        marks = []
        for index, line in enumerate(lines, -len(lines)):
            y = baseline(self._bottom + index * self._pitch, self._size)
            size = min(self._size, self._stamp_width / self._fonts.width(line, 1))
            marks.append(Text(self._width, y, line, size, align="right"))
        return marks

    def _stamp_lines(self, ids: Sequence[str], page: int, pages: int) -> list[str]:
        items = [*ids, wording.page_number(self._words, page, pages)]
        if len(ids) == 1:
            items[0] = f"{self._words['words.sheet']} {ids[0]}"
        starts = range(0, len(items), self._per_line)
        return [" · ".join(items[start : start + self._per_line]) for start in starts]
