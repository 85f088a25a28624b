"""The first and last steps of adding to a pack or removing from it."""

import itertools
from dataclasses import replace
from pathlib import PurePath

from ...errors import InputError, quoted
from ...printing.pdf.sheets import check_faces, missing_letters, warn_of_missing_letters
from ...reading.loading.files import Pack
from ...reading.loading.load import load_record
from ...saving.formats import Format
from ...saving.pack import PRINT_ALL, Listing, is_unchanged, render_files, stack_order, zipped
from ...sheets.members import Members
from ...sheets.records.record import Record
from ...sheets.styles.style import FontFiles, restyler
from ..output import Result
from .migration import members_of


def opened(pack: Pack, font: FontFiles) -> tuple[Record, Members]:
    record = load_record(pack)
    restyle = restyler({"font": font} if font else {})
    sheets = [sheet.with_style(restyle(sheet.style)) for sheet in record.sheets]
    return replace(record, sheets=sheets), members_of(record).restyled(restyle)


def check_letters(record: Record) -> None:
    """print-all.pdf is drawn again, and must not lose letters for want of the font that it had."""
    check_faces(record.present)
    if record.unprinted is not None:
        lost = missing_letters(record.present) - set(record.unprinted)
        if lost:
            raise InputError(
                f"This pack's {quoted(min(lost))} was printed with a font that is not here; give "
                "that font again.",
                "font",
            )
    warn_of_missing_letters(record.present)


def updated(pack: Pack, record: Record, new_files: Listing) -> Result:
    """A zip gives the whole new zip, and a folder just the files that are new or changed.

    `record` is the pack as it is to be, but for the `new_files` and print-all.pdf.
    """
    listing = dict(new_files)
    obsolete = []
    if present := [index for index in range(len(record.sheets)) if index not in record.left]:
        listing[PRINT_ALL] = [present[place] for place in stack_order(record.present)]
    else:
        obsolete = [PRINT_ALL]
        record = record.without_file(PRINT_ALL)
    files = render_files(record, listing)

    summary = []
    if PRINT_ALL in pack.files and not is_unchanged(pack, PRINT_ALL):
        names = (f"print-all-changed-{number}.pdf" for number in itertools.count(1))
        aside = next(name for name in names if name not in pack.files and name not in files)
        files[aside] = pack.files[PRINT_ALL]()
        summary = [f"{PRINT_ALL} had been changed, so that copy is now called {aside}."]

    name = PurePath(pack.name).name
    if not pack.is_zip:
        return Result(Format.FOLDER, name, files, [], 0, summary, obsolete=obsolete)
    kept = {path: read() for path, read in pack.files.items() if path not in obsolete}
    members = {pack.member_name(path): content for path, content in (kept | files).items()}
    return Result(Format.ZIP, name, {name: zipped(members)}, [], 0, summary)
