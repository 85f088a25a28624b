"""The forms that a run's output can take."""

from enum import Enum
from pathlib import Path

from ..errors import InputError


class Format(Enum):
    """Each value is the suffix of the output's name."""

    PDF = ".pdf"
    TEXT = ".txt"
    SCREEN = ".html"
    ZIP = ".zip"
    FOLDER = ""

    @property
    def is_pack(self) -> bool:
        return self in (Format.ZIP, Format.FOLDER)


def format_of(path: Path) -> Format:
    return next((form for form in Format if form.value == path.suffix.lower()), Format.FOLDER)


def single_format(path: Path | None) -> Format:
    form = format_of(path) if path else Format.PDF
    if form.is_pack:
        raise InputError(
            f"Cannot tell what to write to {path}; end the name in .pdf, .txt or .html."
        )
    return form


def pack_format(path: Path | None) -> Format:
    form = format_of(path) if path else Format.FOLDER
    if not form.is_pack:
        raise InputError(f"A pack is many files, so it cannot be {path}; name a folder or a .zip.")
    return form
