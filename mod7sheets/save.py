"""Saving sheets, or the rules card, as one file: a PDF or plain text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from . import atomic
from .errors import InputError
from .filenames import default_stem
from .order import Order
from .printing.card import render_card, render_card_text
from .printing.pdf import count_pages, render_pdf
from .printing.text import render_text
from .sheet import Sheet
from .style import Style

SUFFIXES = (".pdf", ".txt")
CARD_FILE = "mod7-rules-card.pdf"


def save_sheets(
    sheets: Sheet | Iterable[Sheet],
    path: str | Path | None = None,
    *,
    style: Style | None = None,
    duplex: bool = False,
    force: bool = False,
) -> Path:
    """Write sheets to a .pdf or .txt file, whole or not at all, and return its path.

    Without `path`, the file is named after the first sheet's ID. `style` replaces the sheets' own.
    With `duplex`, no two holders share a leaf. An existing file is replaced only with `force`.
    """
    sheets = restyled(sheets, style)
    path = Path(path or f"{default_stem(sheets)}.pdf")
    check_save(sheets, path, duplex, force)
    content = render_text(sheets) if is_text(path) else render_pdf(sheets, duplex)
    with atomic.new_file(path, force) as file:
        file.write(content)
    return path


def save_card(style: Style, path: Path | None, force: bool) -> Path:
    path = path or Path(CARD_FILE)
    _check_suffix(path)
    content = render_card_text() if is_text(path) else render_card(style)
    with atomic.new_file(path, force) as file:
        file.write(content)
    return path


def check_save(
    wanted: Sequence[Order | Sheet], path: Path | None, duplex: bool, force: bool
) -> None:
    """Raise now whatever would stop `save_sheets`, so that no quota is spent in vain."""
    if path is None:
        atomic.check_folder(Path())
    else:
        _check_suffix(path)
        atomic.check_file(path, force)
    if not is_text(path):
        count_pages(wanted, duplex)


def _check_suffix(path: Path) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"Cannot tell what to write to {path}; end the name in .pdf or .txt.")


def is_text(path: Path | None) -> bool:
    return path is not None and path.suffix.lower() == ".txt"


def restyled(sheets: Sheet | Iterable[Sheet], style: Style | None) -> list[Sheet]:
    sheets = [sheets] if isinstance(sheets, Sheet) else sheets
    sheets = [replace(sheet, style=style) if style else sheet for sheet in sheets]
    if not sheets:
        raise InputError("There are no sheets to save; deal some first.")
    return sheets
