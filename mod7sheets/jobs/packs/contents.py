"""Opening a pack, or a PDF, for a job that needs to know its people."""

from dataclasses import replace
from typing import NamedTuple

from ...errors import InputError
from ...reading.loading.files import PdfOrPack
from ...reading.loading.load import load_record
from ...sheets.members import Members, Restyle
from ...sheets.records.record import Record
from ...sheets.sheet import Sheet
from .inference import infer_members
from .migration import migrated_members

_FIRST_FORMAT_WITH_TODAYS_MEMBERS = 6


class PackContents(NamedTuple):
    """The sheets that a pack or a PDF holds, and the people whose sheets they are."""

    record: Record
    members: Members

    def present_sheets(self) -> list[Sheet]:
        """Return the sheets of those who have not left. Raises InputError if there are none."""
        if not self.record.present:
            raise InputError("Everyone has left this pack; add someone first, or make a new one.")
        return self.record.present

    def restyled(self, restyle: Restyle) -> "PackContents":
        sheets = [sheet.with_style(restyle(sheet.style)) for sheet in self.record.sheets]
        return PackContents(replace(self.record, sheets=sheets), self.members.restyled(restyle))


def load_contents(stored: PdfOrPack) -> PackContents:
    """Read the sheets of a pack or a PDF, and work out its people if it does not list them."""
    record = load_record(stored)
    if record.format < _FIRST_FORMAT_WITH_TODAYS_MEMBERS:
        return PackContents(record, migrated_members(record))
    return PackContents(record, record.members or infer_members(record.present, record.departed))
