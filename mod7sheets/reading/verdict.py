"""What a check of a file found: a `Verdict`, which lists each `Difference` with its place."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ..errors import quoted
from ..figures import counted
from ..printing.pictures import Picture
from ..sheets.sheet import Sheet
from ..sheets.styles.paper import MM

if TYPE_CHECKING:
    from .page import Letter  # It loads PDFium.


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
        within = f"page {self.page}" if self.page else self.sheet and f"sheet {self.sheet}"
        return f"{', '.join(filter(None, [self.file, self.holder, within]))}: {self.problem}"


def changed_letters(letters: Sequence["Letter"], how: str, page_height: float) -> str:
    """Such as "the '7' that is 45 mm from the left and 80 mm from the top is typed on"."""
    first = letters[0]
    place = f"{first.x / MM:.0f} mm from the left and {(page_height - first.y) / MM:.0f} mm"
    others = f", with {counted(len(letters) - 1, 'more character')}" if len(letters) > 1 else ""
    return f"the {quoted(first.text)} that is {place} from the top is {how}{others}"


@dataclass(frozen=True)
class Verdict:
    """What `verify_file` found. It is true if there are no differences.

    Attributes:
        sheets, pages: How many were checked.
        differences: What is changed, whited out, foreign, missing or doubled.
        notes: What is no difference but worth knowing.
        shown: The sheets that the file shows.
        unchecked: The pages that could not be compared, in a file where others differ.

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
    pictures: tuple[Picture, ...] = field(default=(), repr=False)  # Not public.

    def __bool__(self) -> bool:
        return not self.differences
