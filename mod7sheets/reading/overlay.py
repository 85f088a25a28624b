"""What was done to a page. A pen only adds ink, so a printed letter is changed only if:

- its ink has become white,
- a picture hides its ink, or
- a number or a face is typed on it or against it. For the name, any word counts.

Both pages are rendered in the kept page's frame. A *mask* has a byte for each pixel, which is 1 or
0. It is held as one integer, so that `&` and `|` work on whole pages at once.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import cos, sin, sqrt, tau

from pypdfium2 import PdfMatrix

from ..dice.distribution import Dice
from ..printing.pictures import Picture, picture_of
from .alignment import Alignment
from .page import WHITE, Box, Letter, Page

SCALE = 3  # pixels to a point; the stem of a digit is then three wide
MAX_PIXELS = 16_000_000  # Paper larger than A3 gets a smaller scale.
DARK = 140  # of 255. Print that lies under a highlight is still darker than this.
SOLID = 60  # The edges of print are lighter, and vary from one rendering to the next.
LEAST_CHANGE = 1 / 16  # of a letter's ink
REACH = 0.4  # of a typed letter's height: it is "against" a letter that is no further off
_WORD = r"(?!x+\b)[^\W\d]+"  # X is a cross-out.

# A pixel of a picture is the sum of these, and has the colour of the highest.
_LAYERS = {1: "bfe0ff", 2: "0066e0", 4: "000000", 8: "e00000"}  # pale, added, kept, lost
_PALETTE = bytes.fromhex("ffffff" + "".join(colour * bit for bit, colour in _LAYERS.items()))
_RING = 8  # drawn in the colour of what was lost
LEGEND = "black is the kept print, blue was added, and red is lost; each difference has a ring"


class Overlay:
    """A returned page, laid over the kept one."""

    def __init__(self, returned: Page, kept: Page, alignment: Alignment) -> None:
        width, height = kept.size
        scale = min(SCALE, sqrt(MAX_PIXELS / (width * height)))
        self._kept = kept
        self._returned = returned
        self._alignment = alignment
        self._width = 4 * round(width * scale / 4)
        self._size = self._width, round(height * scale)
        self._to_pixels = PdfMatrix(scale, 0, 0, -scale, 0, self._size[1])
        self._from_returned = alignment.matrix.multiply(self._to_pixels)
        self._greys = kept.greys(self._to_pixels, self._size)
        self._channels = returned.channels(self._from_returned, self._size)
        self._print = _darker(self._greys, SOLID)
        blue, green, red = (_darker(channel, WHITE) for channel in self._channels)
        self._inked = blue | green | red

    def changes(self, dice: Iterable[Dice], name: Sequence[Letter]) -> dict[str, list[Letter]]:
        """The kept letters that are changed, by what was done to them."""
        whited_out = self._having_lost(self._whited_out)
        hidden = self._having_lost(self._hidden)
        lost = {*whited_out, *hidden}
        found = {
            "whited out or replaced": whited_out,
            "hidden by a picture": hidden,
            "typed on, or against": [one for one in self._typed_on(dice, name) if one not in lost],
        }
        return {how: letters for how, letters in found.items() if letters}

    def picture(self, changed: Iterable[Letter]) -> Picture:
        layers = [self._added, self._added & self._dark, _darker(self._greys, DARK)]
        layers.append(self._widened(self._whited_out | self._hidden))
        total = sum(bit * mask for bit, mask in zip(_LAYERS, layers, strict=True))
        pixels = bytearray(self._as_bytes(total))
        for letter in changed:
            self._draw_ring(pixels, self._to_pixels.on_rect(*letter.box))
        return picture_of(bytes(pixels), self._width, _PALETTE)._replace(paper=self._kept.size)

    @cached_property
    def _dark(self) -> int:
        blue, green, red = (_darker(channel, DARK) for channel in self._channels)
        return blue & green & red

    @cached_property
    def _added(self) -> int:
        return self._inked & ~self._widened(_darker(self._greys, WHITE))

    @cached_property
    def _whited_out(self) -> int:
        return self._print & ~self._widened(self._inked)

    @cached_property
    def _hidden(self) -> int:
        """Print that is no longer dark, where the page looks otherwise without its pictures."""
        if not self._returned.has_pictures:
            return 0
        without = self._returned.channels(self._from_returned, self._size, with_pictures=False)
        difference = 0
        for one, other in zip(self._channels, without, strict=True):
            difference |= int.from_bytes(one) ^ int.from_bytes(other)
        is_the_same = _darker(self._as_bytes(difference), 1)
        return self._print & ~is_the_same & ~self._widened(self._dark) & ~self._whited_out

    def _widened(self, mask: int) -> int:
        """One pixel more on each side, since two renderings round differently."""
        for step in 8, 8 * self._width:
            mask |= mask << step | mask >> step
        return mask

    def _as_bytes(self, mask: int) -> bytes:
        return mask.to_bytes(len(self._greys))

    def _count(self, mask: bytes, box: Box) -> int:
        left, top, right, bottom = (max(0, round(side)) for side in self._to_pixels.on_rect(*box))
        rows = range(top * self._width, min(bottom, self._size[1]) * self._width, self._width)
        return sum(mask.count(1, row + left, row + min(right, self._width)) for row in rows)

    def _having_lost(self, mask: int) -> list[Letter]:
        if not mask:
            return []
        lost, printed = self._as_bytes(mask), self._as_bytes(self._print)
        return [
            letter
            for letter in self._kept.letters
            if self._count(lost, letter.box) > 1 + LEAST_CHANGE * self._count(printed, letter.box)
        ]

    def _typed_on(self, dice: Iterable[Dice], name: Sequence[Letter]) -> list[Letter]:
        typed = self._alignment.added
        if not typed:
            return []
        touched: set[Letter] = set()
        for pattern, targets in (_rolls_pattern(dice), self._kept.letters), (_WORD, name):
            for left, bottom, right, top in self._shown(_matching(pattern, typed)):
                reach = REACH * (top - bottom)
                touched.update(_in_box((left - reach, bottom, right + reach, top), targets))
        return [letter for letter in self._kept.letters if letter in touched]

    def _shown(self, typed: Iterable[Letter]) -> Iterator[Box]:
        """The boxes of those that bring new ink. Some programs only rename our own letters."""
        added = self._as_bytes(self._added)
        for letter in typed:
            box = self._alignment.matrix.on_rect(*letter.box)
            if self._count(added, box) or letter in self._returned.undrawn_letters:
                yield box

    def _draw_ring(self, pixels: bytearray, box: Box) -> None:
        left, top, right, bottom = box
        radius = max(right - left, bottom - top) / 2 + 7 * SCALE
        steps = round(tau * radius)
        for step in range(steps):
            x = round((left + right) / 2 + radius * cos(tau * step / steps))
            y = round((top + bottom) / 2 + radius * sin(tau * step / steps))
            for row in range(y - 1, y + 2):
                if 0 < x < self._width - 1 and 0 <= row < self._size[1]:
                    at = row * self._width + x
                    pixels[at - 1 : at + 2] = [_RING] * 3


def _darker(channel: bytes, than: int) -> int:
    return int.from_bytes(channel.translate(bytes(level < than for level in range(256))))


def _in_box(box: Box, letters: Iterable[Letter]) -> Iterator[Letter]:
    left, bottom, right, top = box
    for letter in letters:
        its_left, its_bottom, its_right, its_top = letter.box
        if its_left < right and left < its_right and its_bottom < top and bottom < its_top:
            yield letter


def _rolls_pattern(dice: Iterable[Dice]) -> str:
    """A digit, or a face, or such a part of a short face as the A of A♠ or the but of no, but."""
    faces: set[str] = set()
    signs = ""
    for part in {part for one in dice for part in one.parts}:
        faces.update(part.words)
        if not part.has_long_faces:
            faces.update(re.findall(r"\w+|[♠♥♦♣]", " ".join(part.words)))
        if part.results[0] < 0:
            signs = "+"  # It turns a minus into a plus.
    words = [rf"(?<!\w){re.escape(face)}(?!\w)" for face in faces]
    return "|".join([rf"[\d{signs}]", *words])


def _matching(pattern: str, letters: Sequence[Letter]) -> Iterator[Letter]:
    text = ""
    at: dict[int, Letter] = {}  # by their index in the text
    for letter in letters:
        # Words end at a space, and where letters that were kept stood between.
        is_apart = letter.begins_word or not _is_next(at.get(len(text) - 1), letter)
        text += " " if is_apart else ""
        at[len(text)] = letter
        text += letter.text
    for match in re.finditer(pattern, text, re.IGNORECASE):
        yield from (at[index] for index in range(*match.span()) if index in at)


def _is_next(before: Letter | None, letter: Letter) -> bool:
    if before is None:
        return False
    left, bottom, right, top = before.box
    return abs(letter.x - before.x) + abs(letter.y - before.y) < 2 * max(right - left, top - bottom)
