"""Workbooks (.xlsx, .xls and .ods) as rows of cells."""

import io
import re
import struct
import zipfile
import zlib
from collections.abc import Iterator

import python_calamine

from .. import limits
from ..errors import InputError
from ..inputs import File
from .cells import MAX_COLUMNS, MAX_ROWS, Row, Worksheet, tidy, too_large

# The reader makes room for every cell up to the last that is used, and aborts if it cannot.
MAX_AREA = 1_000_000
MAX_UNPACKED_BYTES = 16 * limits.MIB
MAX_PARTS = 2000

_XLSX_CELL = re.compile(
    rb"""<(?:\w+:)?c\s[^<>]{0,200}?\br=["']([A-Za-z]+)([0-9]{1,12})[^<>]*(?<!/)>"""
)
_ODS_TAG = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)(?=[\s/>])([^<>]*)>")
_ODS_REPEAT = re.compile(rb"""-repeated=["']([0-9]{1,12})""")
_XLS_DIMENSIONS = re.compile(rb"\x00\x02\x0e\x00(.{12})\x00\x00", re.DOTALL)


def read_workbook(file: File) -> list[Worksheet]:
    """The visible sheets that have anything on them."""
    try:
        if any(rows > MAX_ROWS or rows * columns > MAX_AREA for rows, columns in _extents(file)):
            raise too_large(file.name)
        book = python_calamine.load_workbook(io.BytesIO(file.content))
        visible = python_calamine.SheetVisibleEnum.Visible
        names = [sheet.name for sheet in book.sheets_metadata if sheet.visible == visible]
        tables, area = [], 0
        for sheet in map(book.get_sheet_by_name, names):
            if (area := area + sheet.height * sheet.width) > MAX_AREA:
                raise too_large(file.name)
            cells = enumerate(sheet.to_python(skip_empty_area=False), 1)
            rows = (Row(n, [_text(value) for value in row[:MAX_COLUMNS]]) for n, row in cells)
            tables.append(Worksheet([row for row in rows if any(row.cells)], sheet.name))
    except BaseException as error:
        faults = (
            python_calamine.CalamineError,
            zipfile.BadZipFile,
            zlib.error,
            EOFError,
            OSError,
            RuntimeError,
            ValueError,
        )
        if not isinstance(error, faults) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            f"{file.name} is damaged, locked with a password, or not a workbook; open it in the "
            "spreadsheet, and save it again as .xlsx with no password.",
            "roster",
        ) from None
    return [table for table in tables if table.rows]


def _text(value: object) -> str:
    return tidy(str(int(value) if isinstance(value, float) and value.is_integer() else value))


def _extents(file: File) -> Iterator[tuple[int, int]]:
    """Rows and columns that the workbook reaches, found without making room for them."""
    if not file.content.startswith(b"PK"):
        for record in _XLS_DIMENSIONS.findall(file.content):
            yield struct.unpack("<4xI2xH", record)
        return
    if file.content.count(b"PK\x01\x02") > MAX_PARTS:
        raise too_large(file.name)
    with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
        parts = [
            part for part in archive.infolist() if not re.search(r"\.(png|jpe?g)$", part.filename)
        ]
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise too_large(file.name)
        for part in parts:
            if part.filename.endswith("workbook.bin") or part.compress_type not in (
                0,
                zipfile.ZIP_DEFLATED,
            ):
                raise zipfile.BadZipFile
            content = archive.read(part)
            yield _ods_extent(content) if part.filename == "content.xml" else _xlsx_extent(content)


def _xlsx_extent(content: bytes) -> tuple[int, int]:
    cells = _XLSX_CELL.findall(content) or [(b"A", b"1")]
    last = max({letters.upper() for letters, _ in cells}, key=lambda text: (len(text), text))
    column = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(last[:8])))
    return max(int(row) for _, row in cells), column


def _ods_extent(content: bytes) -> tuple[int, int]:
    """Rows and cells carry counts of repeats, and the empty ones at the end cost nothing."""
    row = column = rows = columns = earlier = 0
    for tag, attributes in _ODS_TAG.findall(content):
        repeats = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            row = earlier = rows
        elif tag == b"table-row":
            row, column = row + repeats, 0
        else:
            column += repeats
            if b"value" in attributes or b"formula" in attributes:
                rows, columns = max(row, earlier), max(columns, column)
    return rows, columns
