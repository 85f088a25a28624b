"""Reading users' files, within a bound and in the encodings that editors really save."""

import codecs
from pathlib import Path
from typing import NamedTuple

from .errors import InputError, reason
from .limits import MIB


class File(NamedTuple):
    """Named bytes. `name` is for messages, and need not be a path."""

    name: str
    content: bytes


def read_file(path: Path, limit: int) -> File:
    return File(str(path), read_bytes(path, limit))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file.")
        check_size(str(path), path.stat().st_size, limit)
        data = bytearray()
        with path.open("rb") as file:
            while block := file.read(MIB):  # A pipe or a device has no size to ask for.
                data += block
                check_size(str(path), len(data), limit)
    except OSError as error:
        raise InputError(f"Cannot read {path} ({reason(error)}); check the path.") from None
    return bytes(data)


def check_size(name: str, size: int, limit: int) -> None:
    if size > limit:
        most = f"{limit // MIB:,} MiB" if limit >= MIB else f"{limit // 1024} KiB"
        raise InputError(f"{name} is too large (the limit is {most}); check that it is the file.")


def decode(data: bytes) -> str:
    """Text in UTF-8 or UTF-16, or else in Windows-1252, which Notepad calls ANSI.

    A byte that the encoding lacks becomes U+FFFD, for the caller to refuse where it matters.
    """
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("utf-8-sig" if data.startswith(codecs.BOM_UTF8) else "cp1252", "replace")
