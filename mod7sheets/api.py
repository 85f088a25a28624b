"""The public functions: the jobs, with paths in place of named bytes.

Each imports its part of the package when it is called, so that a program loads only what it uses.
"""

from collections.abc import Iterable
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from . import limits
from .errors import check_type
from .inputs import read_file
from .saving.formats import Format, pack_format, single_format
from .sheets.deal import deal
from .sheets.order import Order
from .sheets.sheet import Sheet
from .sheets.style import Style
from .sheets.template import load_template
from .sources import Source

if TYPE_CHECKING:
    from .reading.verify import Verdict

T = TypeVar("T")


def deal_sheets(orders: Order | Iterable[Order], source: Source | None = None) -> list[Sheet]:
    """Roll the sheets that some orders ask for.

    Args:
        orders: One order, or several.
        source: Where the bytes come from. The default is random.org and, if that fails,
            `secrets`, with one warning. A source that is named raises SourceError instead.

    Example:
        >>> sheets = deal_sheets(Order("d6", count=2), Source("secrets"))
        >>> [sheet.number for sheet in sheets]
        [1, 2]
    """
    check_type("source", source, Source | None, "a Source")
    return deal(_listed("orders", orders, Order), source or Source())


def save_sheets(
    sheets: Sheet | Iterable[Sheet],
    path: str | Path | None = None,
    *,
    style: Style | None = None,
    duplex: bool = False,
    force: bool = False,
) -> Path:
    """Write sheets to one file, whole or not at all, and return its path.

    Args:
        sheets: One sheet, or several.
        path: A .pdf or .txt file. The default is a PDF named after the first sheet's ID.
        style: Replaces the whole of each sheet's own style.
        duplex: Keep holders on separate leaves, for two-sided printing.
        force: Replace a file that is already there.

    Example:
        >>> save_sheets(deal_sheets(Order(), Source("secrets")), "major.pdf").name
        'major.pdf'
    """
    target = _path(path) if path else None
    return _save(sheets, target, single_format(target), style, duplex, force)


def save_pack(
    sheets: Sheet | Iterable[Sheet],
    path: str | Path | None = None,
    *,
    style: Style | None = None,
    duplex: bool = False,
    force: bool = False,
) -> Path:
    """Write sheets as a pack, whole or not at all, and return its path.

    Args:
        sheets, style, duplex: As for `save_sheets`.
        path: A folder or a .zip file. The default is a folder named after the first sheet's ID.
        force: Replace an earlier pack. In a folder, all other files are left alone.

    Example:
        >>> orders = [Order(holder="Ann"), Order("minor", holder="Cy")]
        >>> save_pack(deal_sheets(orders, Source("secrets")), "friday").name
        'friday'
    """
    target = _path(path) if path else None
    return _save(sheets, target, pack_format(target), style, duplex, force)


def read_roster(path: str | Path, default: Order | Iterable[Order] | None = None) -> list[Order]:
    """Read the orders in a list of names or a table.

    Args:
        path: A text, CSV or TSV file.
        default: What each holder gets where the row does not say: one major sheet, if left out.

    Example:
        >>> [order.holder for order in read_roster("names.txt", Order("d20"))]
        ['Ann', 'Bo']
    """
    from .rosters.roster import roster_orders

    path = _path(path)
    return roster_orders(
        read_file(path, limits.ROSTER_BYTES),
        _listed("default", default or Order(), Order),
        lambda name: load_template(name, path.parent),
    )


def load_sheets(path: str | Path) -> list[Sheet]:
    """Read sheets back from their record.

    Args:
        path: A PDF, a manifest, a pack folder or a pack zip.

    Example:
        >>> [sheet.holder for sheet in load_sheets("table")]
        ['Ann', 'Bo']
    """
    from .reading.load import load_record, open_path

    return load_record(open_path(_path(path))).sheets


def verify_file(
    path: str | Path, *, manifest: str | Path | None = None, seed: str | None = None
) -> "Verdict":
    """Check that a file shows the rolls that were dealt. One that is unreadable raises InputError.

    Args:
        path: A PDF, a manifest, a pack folder or a pack zip.
        manifest: The maker's copy to compare with: a manifest, a pack or a PDF.
        seed: The maker's seed. The rolls are computed again from it.

    Example:
        >>> bool(verify_file("table/Ann.pdf", manifest="table"))
        True
    """
    from .jobs.verify import verify
    from .reading.load import open_path

    makers = None if manifest is None else open_path(_path(manifest))
    return verify(open_path(_path(path)), makers, seed)


def _save(
    sheets: Sheet | Iterable[Sheet],
    path: Path | None,
    form: Format,
    style: Style | None,
    duplex: bool,
    force: bool,
) -> Path:
    from .jobs.output import Output, render
    from .saving.destination import Destination

    check_type("style", style, Style | None, "a Style")
    sheets = [replace(s, style=style) if style else s for s in _listed("sheets", sheets, Sheet)]
    destination = Destination(path, force)
    result = render(sheets, Output(form, bool(duplex), destination.check))
    return destination.write(form, result.name, result.files)


def _listed(field: str, values: Any, kind: type[T]) -> list[T]:
    items = list(values) if isinstance(values, Iterable) else [values]
    for item in items:
        check_type(field, item, kind, f"one {kind.__name__} or several")
    return items


def _path(path: str | Path) -> Path:
    check_type("path", path, str | PathLike, "text or a Path")
    return Path(path)
