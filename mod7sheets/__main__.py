"""The start of the program, and what it sets for the whole process."""

import atexit
import gc
import io
import sys
from types import SimpleNamespace

from .cli.stopping import run_stoppably


def main() -> None:
    """Set up the process for a quick start and for safe output, and run the command line."""
    # Nearly all that a run makes stays in use until its end, so looking for garbage while
    # importing and again at exit would add a sixth to the time of one sheet.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A name must not crash a plain ASCII terminal. A file or a pipe gets UTF-8, where
            # Windows would choose a code page with no ♠ in it.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")
    # Keep ReportLab from importing Pillow and HarfBuzz, which takes a tenth of the time of one
    # sheet. We draw no pictures, and `printing.fonts.shaping` imports HarfBuzz if a name needs it.
    sys.modules.setdefault("PIL", SimpleNamespace(Image=None))  # type: ignore[arg-type]
    sys.modules.setdefault("uharfbuzz", None)  # type: ignore[arg-type]
    run_stoppably(_load_and_run)


def _load_and_run() -> None:
    # Not at the top: the signal handlers must be set first, so that a Ctrl-C during this import
    # shows no traceback.
    from .cli.program import program

    program(prog_name="mod7sheets", windows_expand_args=False)


if __name__ == "__main__":
    main()
