"""The bottom of a panel: a rule, the tally, the source, and the stamp.

    ------------------------------------------------------------------------
    (the tally or, on a strip, the game's rule)
    Source: random.org · 2026-03-01        Sheet 7K2M-9QXD-4TWA · page 1 of 2

The *stamp* has the ID of the panel's first sheet. It stands beside the source if there is room, and
else below it.
"""

from collections.abc import Sequence

from ....sheets.styles.style import Style
from ... import wording
from ...fonts.loading import load_fonts
from ..marks import LEADING, STRONG_LINE, BandSpec, Mark, NoRoom, Rule, Text, baseline
from .tally import tally_for

WIDEST_ID = "WWWW-WWWW-WWWW"


class Footer:
    """Laid out from the `bottom` of the panel upwards. The grid may reach down to `top`."""

    def __init__(
        self, style: Style, specs: Sequence[BandSpec], width: float, bottom: float, has_odds: bool
    ) -> None:
        self._style = style
        self._specs = specs
        self._fonts = fonts = load_fonts(style.font)
        self._width = width
        self._bottom = bottom
        self._size = style.template.sizes.small
        self._pitch = LEADING * self._size
        self._plan_source_and_stamp()

        top = self._source_top - 0.3 * self._pitch
        self.tally = None
        self._game_rule: list[Mark] = []
        if style.is_strips:  # A tally would hint at what is hidden.
            size = style.template.sizes.text
            for line in filter(None, reversed(fonts.wrap(wording.rule(style, specs), size, width))):
                top -= LEADING * size
                self._game_rule.insert(0, Text(0, baseline(top, size), line, size))
        elif tally := tally_for(style, specs, width, has_odds):
            top -= tally.height
            self.tally = tally._replace(top=top)
        self._rule_y = top - 0.25 * self._size if self.tally or self._game_rule else top
        self.top = self._rule_y - 0.6 * self._size

    def _plan_source_and_stamp(self) -> None:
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
        if all(fonts.width(source, size) <= room_beside - size for source in sources):
            self._source_width = room_beside - size
            self._source_lines = lines = 1
        else:
            self._source_width = self._width
            self._source_lines = max(len(fonts.wrap(one, size, self._width)) for one in sources)
            lines = self._source_lines + (1 if self._is_stamp_one_line else 2)
        self._source_top = self._bottom - lines * self._pitch

    def marks(self, first_length: int) -> list[Mark]:
        """What all panels have in common whose first band has so many rolls."""
        rule = Rule(0, self._rule_y, self._width, self._rule_y, STRONG_LINE)
        return [rule, *self._game_rule, *(self.tally.marks(first_length) if self.tally else ())]

    def source(self, sources: Sequence[str], date: str) -> list[Mark]:
        """`sources` has that of each band."""
        source = wording.sources_of_bands(self._style, self._specs, sources)
        text = wording.provenance(self._style.words, source, date)
        size = self._size
        # Only a stand-in server or several sources can be too long for the room that was kept.
        while len(lines := self._fonts.wrap(text, size, self._source_width)) > self._source_lines:
            size *= 0.95
        top = baseline(self._source_top, self._size)
        return [Text(0, top + index * self._pitch, line, size) for index, line in enumerate(lines)]

    def stamp(self, sheet_id: str, page: int, pages: int) -> list[Text]:
        parts = wording.stamp(self._style.words, sheet_id, page, pages)
        lines = [" · ".join(parts)] if self._is_stamp_one_line else parts
        marks = []
        for index, line in enumerate(lines, -len(lines)):
            y = baseline(self._bottom + index * self._pitch, self._size)
            marks.append(Text(self._width, y, line, self._size, align="right"))
        return marks
