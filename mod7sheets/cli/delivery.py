"""The steps that end every command that writes sheets: check, deal, save, and say so."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Self

from ..deal import deal_sheets
from ..filenames import default_stem, safe_stem
from ..order import Order, check_run
from ..pack import by_holder, check_pack, is_zip, pack_stem, save_pack
from ..printing.pdf import count_pages
from ..record import Record
from ..save import SUFFIXES, check_save, is_text, save_sheets
from ..sheet import Sheet
from ..sources import Source
from .console import report
from .options import Output


@dataclass(frozen=True)
class Delivery:
    output: Output
    as_pack: bool = False
    duplex: bool = False

    @classmethod
    def like(cls, record: Record, output: Output, whole: bool = True) -> Self:
        """A whole pack gives a pack again, and all else one file, unless -o says otherwise."""
        path, was_pack = output.path, bool(record.files)
        if path is None:
            return cls(output, was_pack and whole, record.duplex)
        as_pack = is_zip(path) or (was_pack and path.suffix.lower() not in SUFFIXES)
        return cls(output, as_pack, record.duplex)

    def for_reprint(self, sheets: Sequence[Sheet]) -> Self:
        """A reprint has the IDs of the original, so its default name needs the layout as well."""
        if self.output.path:
            return self
        stem = pack_stem(sheets) if self.as_pack else default_stem(sheets)
        layout = safe_stem(f"{sheets[0].style.template.name} {sheets[0].style.paper}")
        path = Path(f"{stem}-{layout}{'' if self.as_pack else '.pdf'}")
        return replace(self, output=self.output._replace(path=path))

    def deal(self, orders: Sequence[Order], source: Source) -> list[Sheet]:
        """All that can be checked is checked before any quota is spent."""
        check_run(orders)
        check = check_pack if self.as_pack else check_save
        check(orders, self.output.path, self.duplex, self.output.force)
        return deal_sheets(orders, source)

    def save(self, sheets: Sequence[Sheet]) -> None:
        save = save_pack if self.as_pack else save_sheets
        path = save(sheets, self.output.path, duplex=self.duplex, force=self.output.force)
        in_order = by_holder(sheets) if self.as_pack else sheets
        pages = None if is_text(path) else count_pages(in_order, self.duplex)
        report(path, sheets, pages, holders=self.as_pack)
