"""What it costs to refuse the worst files: python benchmarks/refusals.py"""

import subprocess
import sys
import tempfile
import zipfile
import zlib
from collections.abc import Callable
from pathlib import Path

from run import PROGRAM, Cost, Target, measure, report  # type: ignore[import-not-found]

MB = 1_000_000
HEAD = b'{"format": 2, "program": "mod7sheets", "duplex": false, '
STYLE = b'"styles": [{"paper": "a4", "frequencies": true, "template": {"name": "x"}}], '
SHEET = (
    b'{"id": "0000-0000-0000", "dice": "d6", "kind": "%s", "holder": "", "number": 1, '
    b'"source": "seed", "date": "2026-01-01", "rolls": [%s]}'
)


def manifest(sheets: bytes, styles: bytes = STYLE) -> bytes:
    return HEAD + styles + b'"sheets": [%s]}' % sheets


def pdf(stream: bytes) -> bytes:
    return b"%%PDF-1.4\n1 0 obj<<>>stream\n%s\nendstream\n%%%%EOF" % stream


def archive(members: dict[str, bytes]) -> bytes:
    with tempfile.TemporaryFile() as file:
        with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as packed:
            for name, content in members.items():
                packed.writestr(name, content)
        file.seek(0)
        return file.read()


def notes(tables: int, entries: int, entry: bytes, head: bytes = b"") -> bytes:
    """Return a file of sound tables, and one more with a gap, which is refused after all
    are read.
    """
    sound = (
        b"# T%d (d%d)\n%s" % (table, entries, head)
        + b"".join(entry % (n, table * entries + n) for n in range(1, entries + 1))
        for table in range(tables)
    )
    return b"".join(sound) + b"# Last (d6)\n1-2 a\n5-6 b"


TABLES = "sheet --random-table"
WORDS = b"a pedlar with a map of the hills and two jugs of syrup "

# For each case: the command that is given the file, and a function that makes the file.
FILES: dict[str, tuple[str, Callable[[], bytes]]] = {
    "template: one long key": ("sheet --template", lambda: b"a." * 30_000 + b"a = 1"),
    "game: deep lists": ("sheet --game", lambda: b"players = " + b"[" * 60_000),
    "font: zeros": ("sheet --font", lambda: bytes(60 * MB)),
    "roster: too many names": ("pack", lambda: b"a\n" * 4 * MB),
    "roster: the last of 20,000 is wrong": (
        "pack",
        lambda: b"name,count\n" + b"".join(b"P%d,1\n" % n for n in range(19_999)) + b"Z,x",
    ),
    "roster: many cells": ("pack", lambda: b"name,b\n" + (b"a," * 900 + b"\n") * 4000),
    "roster: many empty cells": ("pack", lambda: b"name,b\n" + (b"," * 900 + b"a\n") * 8000),
    "roster: large dice": (
        "pack",
        lambda: b"name,dice\n" + b"".join(b"P%d,100d100kh20+%d\n" % (n, n) for n in range(900)),
    ),
    "workbook: many cells": (
        "pack",
        lambda: archive({"sheet1.xml": b'<c r="A1"></c>' * 1_500_000}),
    ),
    "tables: open brackets": (TABLES, lambda: b"1. a\n3. " + b"[" * 19_000),
    "tables: stars": (TABLES, lambda: notes(20, 330, b"%d. *a **b%d\n")),
    "tables: one long list of numbers": (TABLES, lambda: b"1-2 a\n5-6 b\n" + b"7," * 500_000),
    "tables: deep lists": (TABLES, lambda: (b"- " * 48 + b"a\n") * 9900),
    "tables: most lines": (TABLES, lambda: notes(199, 49, b"%d. " + WORDS + b"%d\n")),
    "tables: most dice": (TABLES, lambda: notes(5, 1990, b"%d. 3d6+%d gp and 2d8 rats\n")),
    "tables: most cells": (
        TABLES,
        lambda: notes(5, 1950, b"|%d|a%d|b|c|d|\n", head=b"|Roll|A|B|C|D|\n|-|-|-|-|-|\n"),
    ),
    "tables: too many": (TABLES, lambda: notes(3300, 2, b"%d. a%d\n")),
    "manifest: empty objects": ("verify", lambda: b'{"a": [' + b"{}," * 30 * MB + b"{}]}"),
    "manifest: empty sheets": ("verify", lambda: manifest(b"{}," * 30 * MB + b"{}")),
    "manifest: empty styles": (
        "verify",
        lambda: manifest(SHEET % (b"plain", b"1"), b'"styles": [' + b"{}," * 2 * MB + b"{}], "),
    ),
    "manifest: one wrong roll": (
        "verify",
        lambda: manifest(SHEET % (b"plain", b"1," * 34 * MB + b"7")),
    ),
    "manifest: short lines": (
        "verify",
        lambda: manifest(SHEET % (b"blind", b"[1]," * 20 * MB + b"[1]")),
    ),
    "manifest: the last sheet is wrong": (
        "verify",
        lambda: manifest(
            b",".join(
                [SHEET % (b"plain", b"1," * 1749 + b"1")] * 19_999 + [SHEET % (b"plain", b"7")]
            )
        ),
    ),
    "manifest: the last of two-digit rolls is wrong": (
        "verify",
        lambda: manifest(SHEET.replace(b"d6", b"d20") % (b"plain", b"11," * 34 * MB + b"21")),
    ),
    "PDF: a bomb": ("verify", lambda: pdf(zlib.compress(b"{" + bytes(300 * MB), 1))),
    "PDF: many streams": ("verify", lambda: pdf(b"stream\n" * 10 * MB)),
    "zip: a bomb": ("verify", lambda: archive({"manifest.json": b"{" + b" " * 250 * MB})),
    "zip: many members": ("verify", lambda: archive({f"{n}": b"" for n in range(300_000)})),
}


def cost_of_refusing(case: str, folder: Path) -> Cost:
    """Return the middle one of three runs, by time."""
    # Another process makes the file. If this one did, its memory would count in the peak of every
    # command that it starts afterwards.
    subprocess.run([sys.executable, Path(__file__).resolve(), case], cwd=folder, check=True)
    words, _ = FILES[case]
    command = [*PROGRAM, *words.split(), "file.bin"]
    if words != "verify":
        command += ["--source", "secrets"]
    return sorted(measure(command, folder, code=2) for _ in range(3))[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        costs = {case: cost_of_refusing(case, Path(scratch)) for case in FILES}
    slowest = max(cost.seconds for cost in costs.values())
    largest = max(cost.mib for cost in costs.values())
    worst = [
        Target("slowest refusal: seconds", slowest, must=2, aim=2),
        Target("largest refusal: MiB", largest, must=300, aim=300),
    ]
    sys.exit(not report({case: [cost] for case, cost in costs.items()}, worst))


if __name__ == "__main__":
    if len(sys.argv) > 1:  # Started by `cost_of_refusing`, to make the file of one case.
        _, make_file = FILES[sys.argv[1]]
        Path("file.bin").write_bytes(make_file())
    else:
        main()
