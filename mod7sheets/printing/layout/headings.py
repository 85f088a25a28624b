"""What stands above a band of a shared panel: its dice's shapes, its name, and any details.

The shapes and the details are beside the name where there is room, and else above and below it:

    [] [] [] Major rolls  3D6 MOD7           /\\
                                           Panic
                                            d20
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...sheets.styles.style import Style
from .. import wording
from ..fonts.loading import Fonts
from ..shapes import Shape, shapes_of
from .marks import LEADING, BandSpec, Box, Mark, Text, shape_marks, width_of_shapes

# In sizes of the heading's type.
SHAPE_HEIGHT = 1.1
SHAPE_ROW = 1.22  # what shapes above the names add to the height
SPACE = 0.4  # between the name and what is beside it


class Heading(NamedTuple):
    """The texts of one heading: the lines of its name in bold, and the details in small type."""

    lines: Sequence[str]
    beside: str
    below: Sequence[str]
    shapes: Sequence[Shape]
    has_room_for_shapes: bool  # beside the name


class HeadingRow(NamedTuple):
    """The headings of some bands that stand side by side. All have one size."""

    headings: Sequence[Heading]
    size: float
    small: float
    has_shapes_above: bool
    padding: float = 0  # above them and below

    @property
    def height(self) -> float:
        depths = (
            len(heading.lines) * self.size + len(heading.below) * self.small
            for heading in self.headings
        )
        shapes = SHAPE_ROW * self.size if self.has_shapes_above else 0
        return LEADING * max(depths) + shapes + 1 + 2 * self.padding

    @property
    def height_of_names(self) -> float:
        return LEADING * self.size * max(len(heading.lines) for heading in self.headings)

    def names_only(self) -> "HeadingRow":
        """Return the headings without their shapes and details, as a strip repeats them."""
        names = [Heading(heading.lines, "", (), (), False) for heading in self.headings]
        return HeadingRow(names, self.size, self.small, has_shapes_above=False)


def narrowest_heading(style: Style, fonts: Fonts, spec: BandSpec, smallest_size: float) -> float:
    """Return the least width for a heading, which is that of its longest word.

    The name of a die is at least of the `smallest_size`. A label may shrink to the small type.
    """
    name, details = wording.band_heading(style, spec)
    small = style.template.sizes.small
    name_size = small if spec.label else smallest_size
    widths = [fonts.width(word, name_size, bold=True) for word in name.split()]
    widths += [fonts.width(word, small) for word in details.split()]
    return max(widths)


def plan_headings(
    style: Style,
    fonts: Fonts,
    widths: Sequence[tuple[BandSpec, float]],
    sizes: tuple[float, float],
    allows_shapes_above: bool,
) -> HeadingRow:
    """Fit a heading into the width of each band.

    `sizes` are the smallest at which a name stays on one line, and the largest that it may have.
    """
    size = min(_largest_size(style, fonts, spec, width, sizes) for spec, width in widths)
    headings = [_heading(style, fonts, spec, width, size) for spec, width in widths]
    is_crowded = any(one.shapes and not one.has_room_for_shapes for one in headings)
    has_shapes_above = is_crowded and allows_shapes_above
    if is_crowded and not has_shapes_above:  # Shapes for only some of the dice look like a slip.
        headings = [heading._replace(shapes=()) for heading in headings]
    return HeadingRow(headings, size, style.template.sizes.small, has_shapes_above)


def _largest_size(
    style: Style, fonts: Fonts, spec: BandSpec, width: float, sizes: tuple[float, float]
) -> float:
    """Return the size for a name on one line or, if that is too small, for its longest word."""
    smallest, largest = sizes
    name, _ = wording.band_heading(style, spec)
    # A label of invisible joiners has no width.
    on_one_line = min(largest, width / (fonts.width(name, 1, bold=True) or 1))
    longest_word = max(fonts.width(word, 1, bold=True) for word in name.split()) or 1
    return max(on_one_line, min(smallest, width / longest_word))


def _heading(style: Style, fonts: Fonts, spec: BandSpec, width: float, size: float) -> Heading:
    name, details = wording.band_heading(style, spec)
    small = style.template.sizes.small
    lines = fonts.wrap(name, size, width + 1, bold=True)
    shapes = () if spec.kind.is_blind else shapes_of(spec.dice)
    spare = width - fonts.width(name, size, bold=True)
    details_width = SPACE * size + fonts.width(details, small) if details else 0
    shapes_width = SPACE * size + width_of_shapes(len(shapes), SHAPE_HEIGHT * size)
    if not details or details_width <= spare:
        return Heading(lines, details, (), shapes, details_width + shapes_width <= spare)
    return Heading(lines, "", fonts.wrap(details, small, width + 1), shapes, shapes_width <= spare)


def heading_marks(
    row: HeadingRow, index: int, box: Box, fonts: Fonts, indent: float | None = None
) -> Iterator[Mark]:
    """Yield the marks of one heading in its box: centred, or else flush left at an `indent`."""
    heading = row.headings[index]
    size = row.size

    def left_for(width: float) -> float:
        centred = box.x + (box.width - width) / 2
        return centred if indent is None else min(box.x + indent, centred)

    top = box.y + 1 + row.padding
    if row.has_shapes_above:
        # Several shapes shrink to fit a narrow band, as the two of a d100 do.
        room = (box.width - 4) / (width_of_shapes(len(heading.shapes), 1) or 1)
        height = min(SHAPE_HEIGHT * size, room)
        left = left_for(width_of_shapes(len(heading.shapes), height))
        middle = top + (SHAPE_ROW + 0.2) * size / 2
        yield from shape_marks(heading.shapes, left, middle - height / 2, height)
        top += SHAPE_ROW * size

    y = top + 0.92 * size
    first, *other_lines = heading.lines
    has_shapes_beside = heading.shapes and not row.has_shapes_above
    before = after = 0.0
    if has_shapes_beside:
        before = width_of_shapes(len(heading.shapes), size) + SPACE * size
    if heading.beside:
        after = SPACE * size + fonts.width(heading.beside, row.small)
    name_width = fonts.width(first, size, bold=True)
    x = left_for(before + name_width + after)
    if has_shapes_beside:
        yield from shape_marks(heading.shapes, x, y - 0.83 * size, size)
    yield Text(x + before, y, first, size, bold=True)
    if heading.beside:
        yield Text(x + before + name_width + SPACE * size, y, heading.beside, row.small)
    for line in other_lines:
        y += LEADING * size
        yield Text(left_for(fonts.width(line, size, bold=True)), y, line, size, bold=True)
    for line in heading.below:
        y += LEADING * row.small
        yield Text(left_for(fonts.width(line, row.small)), y, line, row.small)
