"""Finding what was done to a page. A pen only adds ink, so a printed letter is changed only if:

- its ink has become nearly as light as the paper,
- a picture hides its ink, or
- a number or a face is typed on it or against it. On the name, any word counts.

Anything else that was added is a *mark*. Marks accuse nobody, but they are measured.

Both pages are rendered in the kept page's frame. A *mask* has a byte for each pixel, which is 1 or
0. It is held as one integer, so that `&` and `|` work on whole pages at once.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property
from math import cos, sin, sqrt, tau

from pypdfium2 import PdfMatrix

from ..dice.distribution import Dice
from ..printing.pictures import Picture, picture_of
from .alignment import Alignment
from .annotations import NEARLY_WHITE
from .letters import Box, Letter, grown, letters_touching
from .page import Frame, Page

SCALE = 3  # pixels to a point; the stem of a digit is then three wide
MAX_PIXELS = 16_000_000  # Paper larger than A3 gets a smaller scale.

# Levels of brightness, of 255.
PAPER = 250  # Anything darker than this, in any colour, has been drawn.
DARK = 140  # Print that lies under a highlight is still darker than this.
SOLID = 60  # The edges of print are lighter, and vary from one rendering to the next.

LEAST_CHANGE = 1 / 16  # of a letter's ink
STRAY_PIXELS = 12  # Saving a page anew may add a few. To close a 3 into an 8 takes far more.
REACH = 0.4  # of a typed letter's height: it is "against" a letter that is no further off
WIDER_THAN_A_PEN = 4  # points round a letter. A picture that covers as much is no stroke.
_ANY_WORD_BUT_X = r"(?!x+\b)[^\W\d]+"  # An X is a crossing-out.

# A pixel of the picture is the sum of the layers that it is in, and has the colour of the highest.
_PALE_INK, _DARK_INK, _KEPT_PRINT, _LOST_PRINT = 1, 2, 4, 8
_COLOURS = {_PALE_INK: "bfe0ff", _DARK_INK: "0066e0", _KEPT_PRINT: "000000", _LOST_PRINT: "e00000"}
_PALETTE = bytes.fromhex("ffffff" + "".join(colour * layer for layer, colour in _COLOURS.items()))
LEGEND = "black is the kept print, blue was added, and red is lost; each difference has a ring"


class Overlay:
    """A returned page, laid over the kept one."""

    def __init__(self, returned: Page, kept: Page, alignment: Alignment) -> None:
        width, height = kept.size
        scale = min(SCALE, sqrt(MAX_PIXELS / (width * height)))
        rows = round(height * scale)
        to_pixels = PdfMatrix(scale, 0, 0, -scale, 0, rows)
        self._kept = kept
        self._returned = returned
        self._alignment = alignment
        self._frame = Frame(to_pixels, width=4 * round(width * scale / 4), height=rows)
        self._returned_frame = self._frame._replace(to_pixels=alignment.matrix.multiply(to_pixels))
        # The print is black, so any one colour will do. A grey rendering would have other edges.
        self._kept_greys = kept.colours(self._frame)[0]
        self._returned_colours = returned.colours(self._returned_frame)
        self._print = _darker_than(self._kept_greys, SOLID)

    def changes(self, dice: Iterable[Dice], name: Sequence[Letter]) -> dict[str, list[Letter]]:
        """Return the kept letters that are changed, by words for what was done to them.

        `dice` are those of the page's rolls, and `name` has the letters of its person's name.
        """
        whited_out = self._letters_that_lost(self._whited_out)
        lost = {*whited_out, *self._hidden_letters}
        found = {
            "whited out or replaced": whited_out,
            "hidden by a picture": self._hidden_letters,
            "typed on, or against": [one for one in self._typed_on(dice, name) if one not in lost],
        }
        return {how: letters for how, letters in found.items() if letters}

    def has_disputed_mark_on_print(self) -> bool:
        """Return whether a mark that viewers draw in different ways lies on any kept letter."""
        boxes = self._on_kept_page(self._returned.undrawn.disputed_boxes)
        return any(letters_touching(box, self._kept.letters) for box in boxes)

    def share_marked(self) -> Fraction | None:
        """Return the share of the kept letters that marks cover or touch, or None with no marks."""
        undrawn = self._on_kept_page(self._returned.undrawn.boxes)
        if self._marks.bit_count() <= STRAY_PIXELS and not undrawn:
            return None
        pixels = self._as_bytes(self._marks)
        letters = self._kept.letters
        touched = {letter for letter in letters if self._count(pixels, grown(letter.box, 0.5))}
        for box in undrawn:
            touched.update(letters_touching(box, letters))
        return Fraction(len(touched), len(letters))

    def picture(self, changed: Iterable[Letter]) -> Picture:
        """Return the kept page with what was added and lost in colour, and these letters ringed."""
        lost = self._whited_out
        if self._hidden_letters:
            lost |= self._under_pictures
        total = (
            _PALE_INK * self._added
            + _DARK_INK * (self._added & self._dark_in_every_colour)
            + _KEPT_PRINT * _darker_than(self._kept_greys, DARK)
            + _LOST_PRINT * self._widened(lost)
        )
        pixels = bytearray(self._as_bytes(total))
        for box in self._on_kept_page(self._returned.undrawn.boxes):
            self._draw_pale_box(pixels, box)
        for letter in changed:
            self._draw_ring(pixels, letter.box)
        picture = picture_of(bytes(pixels), self._frame.width, _PALETTE)
        return picture._replace(paper=self._kept.size)

    def _on_kept_page(self, boxes: Iterable[Box]) -> list[Box]:
        """Return where some boxes of the returned page lie on the kept one."""
        return [self._alignment.matrix.on_rect(*box) for box in boxes]

    # Masks

    def _darker_in_any_colour(self, level: int) -> int:
        blue, green, red = (_darker_than(colour, level) for colour in self._returned_colours)
        return blue | green | red

    @cached_property
    def _dark_in_every_colour(self) -> int:
        blue, green, red = (_darker_than(colour, DARK) for colour in self._returned_colours)
        return blue & green & red

    @cached_property
    def _added(self) -> int:
        """Ink on the returned page, where the kept one is blank."""
        kept_ink = self._widened(_darker_than(self._kept_greys, PAPER))
        return self._darker_in_any_colour(PAPER) & ~kept_ink

    @cached_property
    def _marks(self) -> int:
        """All that looks otherwise: added ink, and print that is no longer dark."""
        return self._added | self._print & ~self._widened(self._dark_in_every_colour)

    @cached_property
    def _whited_out(self) -> int:
        """Print that has become nearly as light as the paper."""
        return self._print & ~self._widened(self._darker_in_any_colour(NEARLY_WHITE))

    @cached_property
    def _under_pictures(self) -> int:
        """Print that is no longer dark, where the page looks otherwise without its pictures."""
        without = self._returned.colours(self._returned_frame, with_pictures=False)
        difference = 0
        for colour, colour_without in zip(self._returned_colours, without, strict=True):
            difference |= int.from_bytes(colour) ^ int.from_bytes(colour_without)
        unchanged = _darker_than(self._as_bytes(difference), 1)
        still_dark = self._widened(self._dark_in_every_colour)
        return self._print & ~unchanged & ~still_dark & ~self._whited_out

    def _widened(self, mask: int) -> int:
        """Return a mask with one pixel more on each side, since renderings round differently."""
        for step in 8, 8 * self._frame.width:
            mask |= mask << step | mask >> step
        return mask

    def _as_bytes(self, mask: int) -> bytes:
        return mask.to_bytes(len(self._kept_greys))

    def _count(self, mask: bytes, box: Box) -> int:
        """Return how many pixels of a mask are set within a box of the kept page."""
        left, top, right, bottom = self._frame.pixel_box(box)
        width = self._frame.width
        row_starts = range(top * width, bottom * width, width)
        return sum(mask.count(1, start + left, start + right) for start in row_starts)

    # Letters

    def _letters_that_lost(self, mask: int) -> list[Letter]:
        """Return the kept letters of which more than a trace is in a mask."""
        if not mask:
            return []
        lost, printed = self._as_bytes(mask), self._as_bytes(self._print)
        return [
            letter
            for letter in self._kept.letters
            if self._count(lost, letter.box) > 1 + LEAST_CHANGE * self._count(printed, letter.box)
        ]

    @cached_property
    def _hidden_letters(self) -> list[Letter]:
        """The kept letters that a picture hides.

        A tablet may save its pen's strokes as a picture that is transparent between them, and those
        hide nothing. A picture hides a letter if it is opaque well round it, or if it is a pale
        patch that is opaque over the whole letter.
        """
        if not self._returned.has_pictures:
            return []
        opacity = self._returned.opacity_of_pictures(self._returned_frame)
        see_through = self._as_bytes(_darker_than(opacity, 128))
        pale = self._under_pictures & ~self._widened(self._darker_in_any_colour(DARK))
        under_pale = set(self._letters_that_lost(pale))
        hidden = []
        for letter in self._letters_that_lost(self._under_pictures):
            margin = -0.5 if letter in under_pale else WIDER_THAN_A_PEN
            if self._count(see_through, grown(letter.box, margin)) == 0:
                hidden.append(letter)
        return hidden

    def _typed_on(self, dice: Iterable[Dice], name: Sequence[Letter]) -> list[Letter]:
        """Return the kept letters with a roll typed on them, and those of the name with a word."""
        if not self._alignment.added:
            return []
        touched = {
            *self._touched_by_typing(_pattern_for_rolls(dice), self._kept.letters),
            *self._touched_by_typing(_ANY_WORD_BUT_X, name),
        }
        return [letter for letter in self._kept.letters if letter in touched]

    def _touched_by_typing(self, pattern: str, targets: Sequence[Letter]) -> Iterator[Letter]:
        """Yield the `targets` on or against which something was typed that matches a pattern."""
        marks = self._as_bytes(self._marks)
        undrawn_letters = set(self._returned.undrawn.letters)
        for typed in _letters_matching(pattern, self._alignment.added):
            left, bottom, right, top = box = self._alignment.matrix.on_rect(*typed.box)
            # A letter must change the look, since some programs only rename our own letters.
            if self._count(marks, grown(box, 0.5)) or typed in undrawn_letters:
                reach = REACH * (top - bottom)
                yield from letters_touching((left - reach, bottom, right + reach, top), targets)

    # Drawing in the picture

    def _draw_pale_box(self, pixels: bytearray, box: Box) -> None:
        """Tint the blank paper within a box, where a mark is known only by its place."""
        left, top, right, bottom = self._frame.pixel_box(box)
        for row in range(top, bottom):
            part = slice(row * self._frame.width + left, row * self._frame.width + right)
            pixels[part] = pixels[part].replace(b"\0", bytes([_PALE_INK]))

    def _draw_ring(self, pixels: bytearray, box: Box) -> None:
        """Draw a ring, three pixels thick, round a box of the kept page."""
        left, top, right, bottom = self._frame.to_pixels.on_rect(*box)
        radius = max(right - left, bottom - top) / 2 + 7 * SCALE
        steps = round(tau * radius)
        for step in range(steps):
            x = round((left + right) / 2 + radius * cos(tau * step / steps))
            y = round((top + bottom) / 2 + radius * sin(tau * step / steps))
            for row in range(y - 1, y + 2):
                if 0 < x < self._frame.width - 1 and 0 <= row < self._frame.height:
                    middle = row * self._frame.width + x
                    pixels[middle - 1 : middle + 2] = [_LOST_PRINT] * 3


def _darker_than(pixels: bytes, level: int) -> int:
    """Return the mask of those pixels whose value is below a level."""
    return int.from_bytes(pixels.translate(bytes(value < level for value in range(256))))


def _pattern_for_rolls(dice: Iterable[Dice]) -> str:
    """Return a pattern for any text that could pass for a roll of these dice, or change one.

    That is a digit, a face, or a part of a short face, such as the A of A♠ or the but of "no, but".
    """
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


def _letters_matching(pattern: str, letters: Sequence[Letter]) -> Iterator[Letter]:
    """Yield those of the letters that are part of a match, when they are read as one text."""
    text = ""
    by_index: dict[int, Letter] = {}
    previous = None
    for letter in letters:
        # Words end at a space, and where letters that were kept stood between.
        if letter.begins_word or previous is None or not _are_neighbours(previous, letter):
            text += " "
        by_index[len(text)] = letter
        text += letter.text
        previous = letter
    for match in re.finditer(pattern, text, re.IGNORECASE):
        yield from (by_index[index] for index in range(*match.span()) if index in by_index)


def _are_neighbours(before: Letter, letter: Letter) -> bool:
    left, bottom, right, top = before.box
    distance = abs(letter.x - before.x) + abs(letter.y - before.y)
    return distance < 2 * max(right - left, top - bottom)
