"""The sources that need no network.

'secrets' asks this computer's secure generator. A seed is hashed into as many bytes as are needed,
so the same seed always gives the same rolls. A file or device is read from its start, and checked.
"""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError, SourceError, reason
from . import health
from .supply import BlockSupply, SheetIdentity, Supply

_FAULT_WORDS = {"stuck": "stuck on a few values", "text": "like text"}


class SecretsSupply(BlockSupply):
    name = "secrets"

    def read(self, size: int) -> bytes:
        return secrets.token_bytes(size)


class SeedSupply(Supply):
    """Bytes from a seed. Each sheet has its own stream, so a new player changes nobody's rolls."""

    name = "seed"

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def stream(self, sheet: SheetIdentity) -> Iterator[int]:
        """Yield the SHAKE-256 of the seed and the sheet's identity.

        Any change here changes old rolls.
        """
        shake = hashlib.shake_256()
        for text in ("mod7sheets/1", self._seed, *map(str, sheet)):
            data = unicodedata.normalize("NFC", text).encode("utf-8", "surrogateescape")
            # Each part follows its length, so that "ab" + "c" differs from "a" + "bc".
            shake.update(len(data).to_bytes(4, "big") + data)
        # hashlib cannot go on from where it stopped, so ask for twice as much each time.
        already_given = 0
        size = 512
        while True:
            yield from shake.digest(size)[already_given:]
            already_given = size
            size *= 2


class FileSupply(BlockSupply):
    """Bytes from a file or a device, each block of which must pass the health check."""

    name = "file"

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._bytes_read = 0
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise InputError(
                f"Cannot open the source file {path} ({reason(error)}); check the path."
            ) from None

    def read(self, size: int) -> bytes:
        try:
            # Read at least a whole window, so that the health check has enough to judge.
            block = self._file.read(max(size, health.WINDOW))
        except OSError as error:
            raise SourceError(
                f"Cannot read the source file {self._path} ({reason(error)}); check the device."
            ) from None
        if not block:
            raise SourceError(
                f"The source file {self._path} ran out after {self._bytes_read:,} bytes; "
                "give a longer one, or ask for fewer rolls."
            )
        fault = health.fault(block)
        if fault:
            raise SourceError(
                f"The source file {self._path} is not random (it looks {_FAULT_WORDS[fault]}); "
                "give a file of raw random bytes."
            )
        self._bytes_read += len(block)
        return block

    def close(self) -> None:
        self._file.close()
