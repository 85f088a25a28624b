"""The last step of every job that prints: from sheets to named bytes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from ..errors import InputError
from ..feedback import Notice
from ..printing.pdf import count_pages, render_pdf
from ..printing.text import render_text
from ..saving.filenames import default_stem
from ..saving.formats import Format
from ..saving.pack import by_holder, file_names, render_pack, zipped
from ..sheets.order import Order
from ..sheets.sheet import Sheet


@dataclass(frozen=True)
class Output:
    """What a job is to make.

    `approve` is called with the format and a folder's file names before anything is rolled. It
    may raise, as when the place for the files is taken.
    """

    format: Format = Format.PDF
    duplex: bool = False
    approve: Callable[[Format, Collection[str]], None] | None = None

    def check(self, items: Sequence[Order | Sheet]) -> int:
        """Raise whatever would stop the printing of these orders or sheets, and count the pages."""
        if self.approve:
            self.approve(self.format, file_names(items) if self.format is Format.FOLDER else ())
        if self.format is Format.TEXT:
            return 0
        return count_pages(by_holder(items) if self.format.is_pack else items, self.duplex)


@dataclass(frozen=True)
class Result:
    """What a job made. `files` has one entry, called `name`, unless the format is a folder."""

    format: Format
    name: str
    files: dict[str, bytes] = field(repr=False)
    sheets: Sequence[Sheet]
    pages: int
    warnings: Sequence[Notice] = ()


def render(sheets: Sequence[Sheet], output: Output, suffix: str = "") -> Result:
    """`suffix` is added to the stem of the default name."""
    if not sheets:
        raise InputError("There are no sheets to save; deal some first.")
    form, pages = output.format, output.check(sheets)
    stem = f"pack-{sheets[0].id}" if form.is_pack else default_stem(sheets)
    name = stem + suffix + form.value
    if form.is_pack:
        files = render_pack(by_holder(sheets), output.duplex)
        files = {name: zipped(files)} if form is Format.ZIP else files
    elif form is Format.TEXT:
        files = {name: render_text(sheets)}
    else:
        files = {name: render_pdf(sheets, output.duplex)}
    return Result(form, name, files, sheets, pages)
