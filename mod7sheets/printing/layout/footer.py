"""The bottom of a panel: the tally, the source, and the stamp.

    (the tally)
    Source: random.org · 2026-03-01        Sheet 7K2M-9QXD-4TWA · page 1 of 2

The *stamp* has the ID of the panel's first sheet. It stands beside the source if there is room, and
else below it. A booklet has all this once, on its cover, and its other pages have a `PageNumber`.
"""

from collections.abc import Sequence

from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import load_fonts
from .look import Look
from .marks import LEADING, STRONG_LINE, BandSpec, Mark, NoRoom, Rule, Text, baseline
from .tally import Tally, tally_for

WIDEST_ID = "WWWW-WWWW-WWWW"


class Footer:
    """A footer that ends at the `bottom` of its panel. The grid may reach down to `top`."""

    def __init__(
        self, style: Style, specs: Sequence[BandSpec], width: float, bottom: float, look: Look
    ) -> None:
        self._style = style
        self._specs = specs
        self._fonts = load_fonts(style.font)
        self._width = width
        self._size = style.template.sizes.small
        self._pitch = LEADING * self._size
        self._plan_source_and_stamp(bottom)

        top = self._source_top - 0.25 * self._pitch
        self.tally: Tally | None = None
        # On a strip, a tally would hint at what is hidden.
        if not style.is_strips and (tally := tally_for(style, specs, width, look)):
            self.tally = tally._replace(top=top - tally.height)
            top -= tally.height + (0 if tally.chart_height else 0.25 * self._size)
        self._rule_y = top
        self.top = top - 0.55 * self._size

    def _plan_source_and_stamp(self, bottom: float) -> None:
        """Keep room for the longest source, so that a fallback cannot change the layout."""
        fonts, size, words = self._fonts, self._size, self._style.words
        parts = wording.stamp(words, WIDEST_ID, 99, 99)
        if fonts.width(parts[0], size) > self._width:
            raise NoRoom("the sheet's ID is wider than the page; lower sizes.small")
        room_beside = self._width - fonts.width(" · ".join(parts), size)
        self._is_stamp_one_line = room_beside >= 0
        sources = [
            wording.provenance(words, source, "0000-00-00")
            for source in ("secrets", "seed", "file", "random.org")
        ]
        self._is_stamp_beside = all(fonts.width(one, size) <= room_beside - size for one in sources)
        if self._is_stamp_beside:
            self._source_width = room_beside - size
            self._source_lines = lines = 1
        else:
            self._source_width = self._width
            self._source_lines = max(len(fonts.wrap(one, size, self._width)) for one in sources)
            lines = self._source_lines + (1 if self._is_stamp_one_line else 2)
        self._source_top = bottom - lines * self._pitch

    def marks(self, first_length: int) -> list[Mark]:
        """Return what all panels have in common whose first band has so many rolls."""
        marks = list(self.tally.marks(first_length)) if self.tally else []
        if self._specs[0].kind.is_blind:  # Blind lines have no frame to close them off.
            marks.append(Rule(0, self._rule_y, self._width, self._rule_y, STRONG_LINE))
        return marks

    def source(self, sources: Sequence[str], date: str) -> list[Mark]:
        """Return the lines on where the rolls came from. `sources` has that of each band."""
        source = wording.sources_of_bands(self._style, self._specs, sources)
        text = wording.provenance(self._style.words, source, date)
        size = self._size
        # Only a stand-in server or several sources can be too long for the room that was kept.
        while len(lines := self._fonts.wrap(text, size, self._source_width)) > self._source_lines:
            size *= 0.95
        first = self._source_lines - len(lines)  # A short source stays next to the stamp.
        return [Text(0, self._line_y(index), line, size) for index, line in enumerate(lines, first)]

    def stamp(self, sheet_id: str, page: int, pages: int) -> list[Text]:
        parts = wording.stamp(self._style.words, sheet_id, page, pages)
        lines = [" · ".join(parts)] if self._is_stamp_one_line else parts
        if self._is_stamp_beside:
            return [Text(self._width, self._line_y(0), lines[0], self._size, align="right")]
        numbered = enumerate(lines, self._source_lines)
        return [Text(0, self._line_y(index), line, self._size) for index, line in numbered]

    def _line_y(self, index: int) -> float:
        return baseline(self._source_top + index * self._pitch, self._size)


class PageNumber:
    """The footer of a page inside a booklet: only 'page 3 of 7'. Its methods are a Footer's."""

    tally = None

    def __init__(self, style: Style, width: float, bottom: float) -> None:
        self._style = style
        self._width = width
        self._size = style.template.sizes.small
        self._y = baseline(bottom - LEADING * self._size, self._size)
        self.top = bottom - 2 * self._size

    def marks(self, first_length: int) -> list[Mark]:
        return []

    def source(self, sources: Sequence[str], date: str) -> list[Mark]:
        return []

    def stamp(self, sheet_id: str, page: int, pages: int) -> list[Text]:
        text = wording.page_number(self._style.words, page, pages)
        return [Text(self._width, self._y, text, self._size, align="right")]
