"""The sources that need no network: secrets, a seed and a file."""

import hashlib
import secrets
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from ..errors import InputError, SourceError, reason
from . import health
from .supply import BlockSupply, Identity, Supply


class SecretsSupply(BlockSupply):
    name = "secrets"

    def read(self, size: int) -> bytes:
        return secrets.token_bytes(size)


class SeedSupply(Supply):
    """Each sheet has a stream of its own, so adding a player changes nobody else's rolls."""

    name = "seed"

    def __init__(self, seed: str) -> None:
        self._seed = seed

    def stream(self, sheet: Identity) -> Iterator[int]:
        shake = hashlib.shake_256()
        for text in ("mod7sheets/1", self._seed, *map(str, sheet)):
            data = unicodedata.normalize("NFC", text).encode("utf-8", "surrogateescape")
            shake.update(len(data).to_bytes(4, "big") + data)
        # hashlib cannot go on from where it stopped, so ask for twice as much each time.
        given, size = 0, 512
        while True:
            yield from shake.digest(size)[given:]
            given, size = size, 2 * size


class FileSupply(BlockSupply):
    name = "file"

    def __init__(self, path: Path) -> None:
        super().__init__()
        self._path = path
        self._given = 0
        try:
            self._file = path.open("rb")
        except OSError as error:
            raise InputError(
                f"Cannot open the source file {path} ({reason(error)}); check the path."
            ) from None

    def read(self, size: int) -> bytes:
        try:
            block = self._file.read(max(size, health.WINDOW))
        except OSError as error:
            raise SourceError(
                f"Cannot read the source file {self._path} ({reason(error)}); check the device."
            ) from None
        if not block:
            raise SourceError(
                f"The source file {self._path} ran out after {self._given:,} bytes; "
                "give a longer one, or ask for fewer rolls."
            )
        if fault := health.fault(block):
            raise SourceError(
                f"The source file {self._path} is not random (it looks {_LOOKS[fault]}); "
                "give a file of raw random bytes."
            )
        self._given += len(block)
        return block

    def close(self) -> None:
        self._file.close()


_LOOKS = {"stuck": "stuck on a few values", "text": "like text"}
