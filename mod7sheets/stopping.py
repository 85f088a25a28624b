"""Ending the program cleanly on Ctrl-C or SIGTERM, wherever in the work the signal lands.

An exception alone is not enough. ReportLab has bare `except:` clauses that turn it into another
error or drop it, and Python drops one that is raised in a finaliser. So the stop is also
remembered, and `check` raises it again.
"""

import os
import signal
import sys
from collections.abc import Callable

STOPPED = 130

_asked = False


def check() -> None:
    """Stop, if that was asked for. click and waitress both let a SystemExit through."""
    if _asked:
        raise SystemExit(STOPPED)


def run_stoppably(work: Callable[[], object]) -> None:
    """Do `work` as the whole of the process. After a stop, any failure is put down to the stop."""
    # A shell starts a background job with SIGINT ignored, and so it stays.
    signals = [s for s in (signal.SIGINT, signal.SIGTERM) if signal.getsignal(s) != signal.SIG_IGN]
    sys.unraisablehook = _report_unless_stopping
    try:
        for number in signals:
            signal.signal(number, _on_signal)
        work()
    except BaseException as error:
        for number in signals:  # The process is ending either way.
            signal.signal(number, signal.SIG_IGN)
        if not _asked or (isinstance(error, SystemExit) and error.code == 0):
            raise
    if _asked:  # Outside the `except`, so that what the traceback held open has been closed.
        _end()


def _end() -> None:
    try:
        print("\nStopped. Nothing was left half written.", file=sys.stderr, flush=True)
    finally:
        os._exit(STOPPED)  # Our files are cleared up; PDFium's exit hook would only complain.


def _on_signal(number: int, frame: object) -> None:
    global _asked
    _asked = True
    if not _is_leaving():  # A second Ctrl-C must not cut the clearing up short.
        check()


def _is_leaving() -> bool:
    error = sys.exception()
    while error and not isinstance(error, SystemExit):
        error = error.__context__
    return error is not None


def _report_unless_stopping(unraisable: "sys.UnraisableHookArgs") -> None:
    if not _asked:
        sys.__unraisablehook__(unraisable)
