"""What a check of a file found: a `Verdict`, which lists each `Difference` with its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..errors import quoted
from ..figures import counted
from ..printing.pictures import Picture
from ..sheets.sheet import Sheet
from ..sheets.styles.paper import MM
from .letters import Letter


@dataclass(frozen=True)
class Difference:
    """One thing that is not as it ought to be, and where, as far as that applies.

    Attributes:
        problem: What is wrong, in words.
        file, sheet, page: The file's name, the sheet's ID, and the page, counted from 1.
        holder: Whose sheet it is.

    Example:
        >>> str(Difference("it is changed", "Ann.pdf", page=2))
        'Ann.pdf, page 2: it is changed'
    """

    problem: str
    file: str = ""
    sheet: str = ""
    page: int | None = None
    holder: str = ""

    def __str__(self) -> str:
        place = [self.file, self.holder]
        if self.page:
            place.append(f"page {self.page}")
        elif self.sheet:
            place.append(f"sheet {self.sheet}")
        return f"{', '.join(filter(None, place))}: {self.problem}"


def changed_letters(letters: Sequence[Letter], how: str, page_height: float) -> str:
    """Say where the first of some changed letters is, and `how` they are changed.

    For example: "the '7' that is 45 mm from the left and 80 mm from the top is typed on".
    """
    first = letters[0]
    place = f"{first.x / MM:.0f} mm from the left and {(page_height - first.y) / MM:.0f} mm"
    others = f", with {counted(len(letters) - 1, 'more character')}" if len(letters) > 1 else ""
    return f"the {quoted(first.text)} that is {place} from the top is {how}{others}"


class MarkedPage(NamedTuple):
    """A page to which something was added that accuses nobody, such as the strokes of a pen.

    Attributes:
        file, page: The file's name, and the page, counted from 1.
        share: How many of its printed characters the marks cover or touch, from 0 to 1.
    """

    file: str
    page: int
    share: Fraction


@dataclass(frozen=True)
class Verdict:
    """What `verify_file` found. It is true if there are no differences.

    Attributes:
        sheets, pages: How many were checked.
        differences: What is changed, whited out, foreign, missing or doubled.
        notes: What is no difference but worth knowing.
        shown: The sheets that the file shows.
        unchecked: The pages that could not be compared, in a file where others differ.
        marked: The pages that have marks, each with its `file`, its `page` and the `share` of its
            print that they cover. A mark can make a roll look like another, so look at these.

    Example:
        >>> verdict = verify_file("table/Ann.pdf")
        >>> verdict.sheets, verdict.differences
        (1, ())
    """

    sheets: int
    pages: int
    differences: tuple[Difference, ...]
    notes: tuple[str, ...] = ()
    shown: tuple[Sheet, ...] = field(default=(), repr=False)
    unchecked: tuple[str, ...] = ()
    marked: tuple[MarkedPage, ...] = ()
    pictures: tuple[Picture, ...] = field(default=(), repr=False)  # Not public.

    def __bool__(self) -> bool:
        return not self.differences
