"""The steps that `add` and `remove` share: opening a pack, and drawing its changed files."""

import itertools
from collections import defaultdict
from dataclasses import replace
from pathlib import PurePath

from ...dice.notation import RollKey
from ...errors import InputError, quoted
from ...printing.pdf.sheets import check_faces, missing_letters, warn_of_missing_letters
from ...reading.loading.files import Pack
from ...saving.formats import Format
from ...saving.pack import PRINT_ALL, SheetsByFile, is_unchanged, print_order, render_files, zipped
from ...sheets.members import Members
from ...sheets.person import Person
from ...sheets.records.record import Record
from ...sheets.styles.style import FontFiles, restyler
from ..output import Result
from .contents import PackContents, load_contents
from .table_rules import tables_page_of


def load_with_fonts(pack: Pack, font: FontFiles) -> PackContents:
    """Return a pack's sheets and people, set in these fonts, since the pack records none."""
    contents = load_contents(pack)
    return contents.restyled(restyler({"font": font})) if font else contents


def with_new_members(contents: PackContents, members: Members) -> Record:
    """Return the pack's record with these members, and with its sheets marked to match them.

    The sheets of someone who is no longer present are marked as left, and those of a table or
    extra dice that a person no longer gets are marked as stopped.
    """
    before = contents.members
    leavers = {one.person for one in before.named} - {one.person for one in members.named}
    tables_page = tables_page_of(before)
    has_page_gone = tables_page and not tables_page_of(members)
    stopped = _stopped_rolls(before, members)

    sheets = []
    left = set(contents.record.left)
    for index, sheet in enumerate(contents.record.sheets):
        is_on_tables_page = (
            tables_page
            and not sheet.holder
            and sheet.is_random_table
            and sheet.gm == tables_page.defaults.is_gm
        )
        if sheet.person in leavers or (has_page_gone and is_on_tables_page):
            left.add(index)
        elif sheet.labelled_dice.key in stopped.get(sheet.person, ()):
            sheet = sheet.stopped()
        sheets.append(sheet)
    return replace(contents.record, sheets=sheets, left=frozenset(left), members=members)


def _stopped_rolls(before: Members, after: Members) -> dict[Person, set[RollKey]]:
    """Return, for each person, the tables and extra dice that they got and no longer get."""
    stopped: dict[Person, set[RollKey]] = defaultdict(set)
    for member in before.present:
        defaults = member.defaults
        # A table of the game's own is not among the optional rolls, but it can be replaced.
        games_tables = [order.labelled_dice for order in defaults.orders if order.dice.words]
        stopped[member.person] |= {roll.key for roll in (*defaults.optional_rolls, *games_tables)}
    for member in after.present:
        if stopped[member.person]:
            stopped[member.person] -= {roll.key for roll in member.defaults.rolls}
    return stopped


def check_letters(record: Record) -> None:
    """Refuse to draw print-all.pdf again if it would lose letters for want of a font it had."""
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


def render_update(pack: Pack, record: Record, new_files: SheetsByFile) -> Result:
    """Draw the new files, print-all.pdf and the manifest of a pack that has changed.

    `record` is the pack as it is to be, except that it does not list the `new_files` yet. For a
    zip, the result is the whole new zip. For a folder, it is only the files that were drawn.
    """
    listing = dict(new_files)
    obsolete = []
    if present := [index for index in range(len(record.sheets)) if index not in record.left]:
        listing[PRINT_ALL] = [present[place] for place in print_order(record.present)]
    else:
        obsolete = [PRINT_ALL]
        record = record.without_file(PRINT_ALL)
    files = render_files(record, listing)

    summary = []
    if PRINT_ALL in pack.files and not is_unchanged(pack, PRINT_ALL):
        names = (f"print-all-changed-{number}.pdf" for number in itertools.count(1))
        set_aside = next(name for name in names if name not in pack.files and name not in files)
        files[set_aside] = pack.files[PRINT_ALL]()
        summary = [f"{PRINT_ALL} had been changed, so that copy is now called {set_aside}."]

    name = PurePath(pack.name).name
    if not pack.is_zip:
        return Result(Format.FOLDER, name, files, [], 0, summary, obsolete=obsolete)
    kept = {path: read() for path, read in pack.files.items() if path not in obsolete}
    in_zip = {pack.member_name(path): content for path, content in (kept | files).items()}
    return Result(Format.ZIP, name, {name: zipped(in_zip)}, [], 0, summary)
