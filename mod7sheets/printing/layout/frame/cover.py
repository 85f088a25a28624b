"""A booklet's cover: what it holds, whose it is, how to use it, and how to fold it."""

from collections.abc import Sequence
from dataclasses import replace

from ....sheets.styles.style import Style
from ....sheets.styles.template import Sizes
from ... import wording
from ...fonts.loading import load_fonts
from ..imposition import impose
from ..marks import LEADING, BandSpec, Mark, Owner, Rule, Text, baseline
from .header import Header, titles

STEP_INDENT = 1.3  # in type sizes
SHRINKING = 0.95  # at each try, where long words do not fit on small paper


def cover(style: Style, specs: Sequence[BandSpec], owner: Owner, is_folded: bool) -> list[Mark]:
    """The header stands at the top, and the folding steps at the bottom."""
    panel = impose(style.template.card, style.paper)
    instruction = wording.instruction(style, specs, is_folded), wording.rule(style, specs)
    while True:
        header = Header(style, titles(style, specs), instruction, panel.width)
        placed = header.owner(owner)
        steps, steps_top = _folding_steps(style, panel.width, bottom=panel.height)
        if header.bottom(placed.lines) <= steps_top:
            return [*header.marks(placed.lines), *placed.name, *placed.tags, *steps]
        smaller = Sizes(*(size * SHRINKING for size in style.template.sizes))
        style = replace(style, template=replace(style.template, sizes=smaller))


def _folding_steps(style: Style, width: float, bottom: float) -> tuple[list[Mark], float]:
    """A rule, a title and the numbered steps, and where they begin."""
    fonts = load_fonts(style.font)
    size = style.template.sizes.text
    indent = STEP_INDENT * size
    title = fonts.wrap(style.words["cover.title"], size, width, bold=True)
    steps = [fonts.wrap(step, size, width - indent) for step in wording.folding_steps(style.words)]
    top = bottom - (len(title) + sum(map(len, steps)) + 0.5) * LEADING * size

    marks: list[Mark] = [Rule(0, top, width, top)]
    y = baseline(top + 0.5 * LEADING * size, size)
    for line in title:
        marks.append(Text(0, y, line, size, bold=True))
        y += LEADING * size
    for number, lines in enumerate(steps, 1):
        marks.append(Text(0, y, f"{number}.", size))
        for line in lines:
            marks.append(Text(indent, y, line, size))
            y += LEADING * size
    return marks, top
