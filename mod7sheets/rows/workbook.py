"""Workbooks (.xlsx, .xls and .ods) as rows of cells.

python_calamine does the reading, once `workbook_size` has seen that the sheets will fit in memory.
Every value becomes text, and every way in which a file can be broken becomes one message.
"""

import io
import zipfile
import zlib
from collections.abc import Sequence

import python_calamine

from ..errors import InputError
from ..inputs import File
from .row import MAX_COLUMNS, Row, Worksheet, tidy, too_large
from .workbook_size import MAX_CELLS, check_workbook_size

_Range = tuple[tuple[int, int], tuple[int, int]]  # the row and column of two corners, from 0
_DAMAGE_ERRORS = (
    python_calamine.CalamineError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    RuntimeError,
    ValueError,
)


def read_workbook(file: File) -> list[Worksheet]:
    """The visible sheets that have anything on them."""
    try:
        check_workbook_size(file)
        return _visible_sheets(file)
    except BaseException as error:
        # python_calamine is written in Rust. A panic there is a BaseException whose class cannot
        # be imported, so it is known by its name.
        is_panic = type(error).__name__ == "PanicException"
        if not is_panic and not isinstance(error, _DAMAGE_ERRORS):
            raise
        raise InputError(
            f"{file.name} is damaged, locked with a password, or not a workbook; open it in your "
            "spreadsheet program, and save it again as .xlsx with no password.",
            "roster",
        ) from None


def _visible_sheets(file: File) -> list[Worksheet]:
    book = python_calamine.load_workbook(io.BytesIO(file.content))
    tells_merged_cells = b"opendocument" not in file.content[:100]  # An .ods begins with its type.
    tables = []
    total_cells = 0
    for metadata in book.sheets_metadata:
        if metadata.visible != python_calamine.SheetVisibleEnum.Visible:
            continue
        sheet = book.get_sheet_by_name(metadata.name, load_merged_cells=tells_merged_cells)
        total_cells += sheet.height * sheet.width
        if total_cells > MAX_CELLS:
            raise too_large(file.name)
        rows = _filled_rows(sheet)
        if rows:
            merged = (tells_merged_cells and sheet.merged_cell_ranges) or []
            spans = {(top + 1, left): right - left + 1 for (top, left), (_, right) in merged}
            tables.append(Worksheet(_filled_down(file, rows, merged), sheet.name, spans=spans))
    return tables


def _filled_down(file: File, rows: list[Row], merged: Sequence[_Range]) -> list[Row]:
    """A cell that is merged down several rows, such as a table's number, belongs to them all."""
    if sum(bottom - top for (top, _), (bottom, _) in merged) > MAX_CELLS:
        raise too_large(file.name)
    cells = {row.number - 1: list(row.cells) for row in rows}
    for (top, left), (bottom, _) in merged:
        if top in cells and left < len(cells[top]):
            for below in range(top + 1, bottom + 1):
                if below in cells:
                    cells[below][left] = cells[top][left]
    return [Row(index + 1, own) for index, own in cells.items()]


def _filled_rows(sheet: python_calamine.CalamineSheet) -> list[Row]:
    rows = []
    # The empty margin is read too, so that rows and columns keep the numbers that the user sees.
    for number, values in enumerate(sheet.to_python(skip_empty_area=False), 1):
        cells = [_cell_text(value) for value in values[:MAX_COLUMNS]]
        if any(cells):
            rows.append(Row(number, cells))
    return rows


def _cell_text(value: object) -> str:
    if isinstance(value, float):
        # A workbook stores 2 as 2.0, and may store a 0.3 that it added up as 0.30000000000000004.
        value = int(value) if value.is_integer() else round(value, 12)
    return tidy(str(value))
