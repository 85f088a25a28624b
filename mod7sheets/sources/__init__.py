"""Where the random bytes for rolls come from.

`Source` is the user's choice, as a checked value. `open_supply` turns it into a `Supply`, which
hands over bytes and knows nothing of dice. `offline` and `randomorg` have the supplies, and
`health` checks the bytes that come from a file or the network.
"""

from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path

from ..errors import InputError, check_type, quoted
from .offline import FileSupply, SecretsSupply, SeedSupply
from .randomorg import connect
from .supply import Supply, Transport

NAMES = ("auto", "random.org", "secrets", "seed", "file")
DEFAULT_TIMEOUT = 120.0  # random.org asks its clients to allow two minutes for a reply.
LONGEST_TIMEOUT = 3600  # seconds


@dataclass(frozen=True, init=False)
class Source:
    """Where the bytes for rolls come from.

    Args:
        name: 'auto' (random.org, then secrets), 'random.org', 'secrets', 'seed' or 'file'.
        seed: A phrase that gives repeatable rolls. It is enough to choose the source 'seed'.
        file: A file or device of random bytes. It is enough to choose the source 'file'.
        timeout: The seconds allowed for each whole reply from random.org.

    Example:
        >>> Source(seed="a long phrase that nobody will guess").name
        'seed'
    """

    name: str
    seed: str | None = field(repr=False)
    file: Path | None
    timeout: float

    def __init__(
        self,
        name: str | None = None,
        *,
        seed: str | None = None,
        file: str | Path | None = None,
        timeout: float = DEFAULT_TIMEOUT,
    ) -> None:
        check_type("seed", seed, str | None, "text")
        check_type("file", file, str | PathLike | None, "text or a Path")
        check_type("timeout", timeout, int | float, "a number")
        name = _chosen_name(name, seed, file)
        if name == "seed" and not (seed and seed.strip()):
            raise InputError("The seed is empty; give a long phrase of your own.", "seed")
        if name == "file" and file is None:
            raise InputError("The source 'file' needs a file; name one.", "file")
        if not 0 < timeout <= LONGEST_TIMEOUT:
            raise InputError(f"The time-out must be above 0 and at most {LONGEST_TIMEOUT} seconds.")
        path = None if file is None else Path(file)
        # A frozen dataclass refuses ordinary assignments, even here.
        vars(self).update(name=name, seed=seed, file=path, timeout=timeout)


def _chosen_name(name: str | None, seed: str | None, file: str | Path | None) -> str:
    """Return the name of the source that the arguments choose. They must not choose two."""
    if name is not None and name not in NAMES:
        raise InputError(f"{quoted(name)} is not a source; use {', '.join(NAMES)}.", "source")
    if seed is not None and file is not None:
        raise InputError("A seed and a source file are two sources; give only one.", "seed")
    if seed is not None:
        implied = "seed"
    elif file is not None:
        implied = "file"
    else:
        return name or "auto"
    if name is not None and name != implied:
        raise InputError(
            f"A {implied} and the source {name} are two ways to roll; keep one of them.", "seed"
        )
    return implied


def open_supply(source: Source, transport: Transport | None = None) -> Supply:
    """Open a source. For 'auto' that is random.org, and the caller falls back to 'secrets'."""
    if source.seed is not None:
        return SeedSupply(source.seed)
    if source.file is not None:
        return FileSupply(source.file)
    if source.name == "secrets":
        return SecretsSupply()
    return connect(source.timeout, transport)
