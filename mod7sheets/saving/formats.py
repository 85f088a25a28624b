"""The forms that a run's output can take.

The end of the output's name decides: `ann.pdf` is one PDF, `table.zip` is a zipped pack, and any
name with an ending that is not listed here is a pack in a folder.
"""

from enum import Enum
from pathlib import Path

from ..errors import InputError

# Whoever ends a name in one of these expects a file, and no folder.
_NOT_WRITTEN = ".csv .tsv .xls .xlsx .ods .json .doc .docx .odt .rtf .md .htm .png .jpg .svg .epub"


class Format(Enum):
    """A form of output. Each value is the suffix of its name."""

    PDF = ".pdf"
    TEXT = ".txt"
    SCREEN = ".html"
    ZIP = ".zip"
    FOLDER = ""

    @property
    def is_pack(self) -> bool:
        return self in (Format.ZIP, Format.FOLDER)


def format_of(path: Path) -> Format:
    for file_format in Format:
        if file_format.value == path.suffix.lower():
            return file_format
    return Format.FOLDER


def check_folder_name(path: Path) -> None:
    """Refuse a name for a new folder that ends like a kind of file that we cannot make."""
    if path.suffix.lower() in _NOT_WRITTEN.split() and not path.exists():
        raise InputError(
            f"{path.suffix} files cannot be made; end the name in .pdf, .txt, .html or .zip, or "
            "leave the ending off for a folder.",
            "path",
        )


def single_format(path: Path | None) -> Format:
    """Return the format for a command that writes one file."""
    file_format = format_of(path) if path else Format.PDF
    if file_format.is_pack:
        raise InputError(
            f"Cannot tell what to write to {path}; end the name in .pdf, .txt or .html."
        )
    return file_format


def pack_format(path: Path | None) -> Format:
    """Return the format for a command that writes a pack."""
    file_format = format_of(path) if path else Format.FOLDER
    if not file_format.is_pack:
        raise InputError(f"A pack is many files, so it cannot be {path}; name a folder or a .zip.")
    return file_format
