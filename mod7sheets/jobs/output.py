"""The last step of every job that prints: from sheets to named bytes."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field

from ..errors import InputError
from ..printing.layout.pagination import paginate
from ..printing.pdf.sheets import check_faces, render_pdf, warn_of_missing_letters
from ..printing.plain_text import render_text
from ..printing.screen import render_screen
from ..saving.filenames import default_stem
from ..saving.formats import Format
from ..saving.pack import PRINT_ALL, in_print_order, name_personal_pdfs, render_pack, zipped
from ..sheets.members import Members
from ..sheets.order import check_totals
from ..sheets.records.record import MANIFEST
from ..sheets.sheet import PlannedSheet, Sheet
from .packs.inference import infer_members


@dataclass(frozen=True)
class Output:
    """What a job is to make.

    `approve` is called with the format and a folder's file names before anything is rolled. It
    may raise, as when the place for the files is taken. `max_pages` is an interface's own limit.
    """

    format: Format = Format.PDF
    duplex: bool = False
    approve: Callable[[Format, Collection[str]], object] | None = None
    max_pages: int | None = None
    # For a pack's manifest alone: the sheets of people who have left, and all the people.
    departed: Sequence[Sheet] = ()
    members: Members | None = None

    def check(self, sheets: Sequence[PlannedSheet], names: Collection[str] | None = None) -> int:
        """Raise whatever would stop these sheets from being printed, and return their pages.

        `names` are the files that a folder will get. By default they are those of a new pack.
        """
        if self.approve:
            if names is None and self.format is Format.FOLDER:
                names = [*name_personal_pdfs(sheets), PRINT_ALL, MANIFEST]
            self.approve(self.format, names or ())
        pages = self.count_pages(sheets)
        if pages:
            check_faces(sheets)
            warn_of_missing_letters(sheets)
        if self.max_pages and (pages or len(sheets)) > self.max_pages:
            raise too_many_pages(self.max_pages)
        return pages

    def count_pages(self, sheets: Sequence[PlannedSheet]) -> int:
        """Return how many pages the sheets take. Text and screen files have none."""
        if self.format in (Format.TEXT, Format.SCREEN):
            return 0
        return len(paginate(in_print_order(sheets) if self.format.is_pack else sheets, self.duplex))


def too_many_pages(most: int) -> InputError:
    """Return the error for a job that is past an interface's own limit on pages."""
    message = (
        f"That is more than {most:,} pages, the most that can be made here at once; ask for fewer."
    )
    return InputError(message, "count")


@dataclass(frozen=True)
class Result:
    """What a job made. `files` has one entry, called `name`, unless the format is a folder."""

    format: Format
    name: str
    files: dict[str, bytes] = field(repr=False)
    sheets: Sequence[Sheet]
    pages: int
    summary: Sequence[str] = ()  # sentences, such as what was read from a roster
    to_print: str = ""  # in a pack, the file that has these sheets
    obsolete: Sequence[str] = ()  # files to delete from a pack's folder


def print_sheets(sheets: Sequence[Sheet], output: Output, name_suffix: str = "") -> Result:
    """Check and print sheets that are already dealt."""
    if not sheets:
        raise InputError("There are no sheets to save; deal some first.")
    check_totals(len(sheets), sum(len(sheet.numbers) for sheet in sheets))
    if output.format in (Format.TEXT, Format.SCREEN) and any(map(_has_several_on_a_line, sheets)):
        raise _lines_error()
    return render(sheets, output, output.check(sheets), name_suffix)


def check_keeps_lines(old: Sequence[Sheet], restyled: Sequence[Sheet]) -> None:
    """Refuse a new style that would put the rolls of strips in another order.

    A strip is used a line at a time, and a page a column at a time, so used rolls would come again.
    """
    indexes = [index for index, sheet in enumerate(old) if _has_several_on_a_line(sheet)]
    if not all(restyled[index].style.is_strips for index in indexes):
        raise _lines_error()
    if indexes and _strips(old) != _strips(restyled):  # Small paper cuts a strip in two.
        raise _lines_error()


def _has_several_on_a_line(sheet: Sheet) -> bool:
    return sheet.style.per_line(sheet.dice, sheet.label, sheet.gm) > 1


def _strips(sheets: Sequence[Sheet]) -> set[tuple[str, int]]:
    """Return where each strip begins, as a sheet's ID and the index of a roll.

    Only sheets that have several rolls on a line count.
    """
    bands = (band for page in paginate(sheets) for panel in page.panels for band in panel.bands)
    return {(band.sheet.id, band.start) for band in bands if _has_several_on_a_line(band.sheet)}


def _lines_error() -> InputError:
    return InputError(
        "These rolls were dealt for the lines of their strips, and in another order the used ones "
        "would come again; reprint them as they were, or make new rolls in the other layout.",
        "regenerate",
    )


def render(sheets: Sequence[Sheet], output: Output, pages: int, name_suffix: str = "") -> Result:
    """Draw the sheets in the output's format, with no checks.

    `pages` is what `Output.check` returned. `name_suffix` is added to the stem of the default name.
    """
    file_format = output.format
    stem = f"pack-{sheets[0].id}" if file_format.is_pack else default_stem(sheets)
    name = stem + name_suffix + file_format.value
    if file_format.is_pack:
        members = output.members or infer_members(sheets)
        files = render_pack(in_print_order(sheets), output.duplex, output.departed, members)
        if file_format is Format.ZIP:
            files = {name: zipped(files)}
    elif file_format is Format.TEXT:
        files = {name: render_text(sheets)}
    elif file_format is Format.SCREEN:
        files = {name: render_screen(sheets)}
    else:
        files = {name: render_pdf(sheets, output.duplex)}
    return Result(
        file_format, name, files, sheets, pages, to_print=PRINT_ALL if file_format.is_pack else ""
    )
