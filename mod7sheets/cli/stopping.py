"""Ending the program cleanly when it is told to stop."""

import io
import signal
import sys
from collections.abc import Callable

STOPPED = 130
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def run_stoppably(work: Callable[[], object]) -> None:
    """Do `work` as the whole of the process. A stop unwinds it through its `finally` blocks."""
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        sys.stderr = io.StringIO()  # Whatever fails from here on is no news.
        raise SystemExit(STOPPED)  # click and waitress both let this through.

    for number in _SIGNALS:
        if signal.getsignal(number) != signal.SIG_IGN:  # A background job goes on ignoring it.
            signal.signal(number, stop)
    try:
        work()
    except BaseException as error:
        # ReportLab has bare `except:` clauses that turn a stop into some other error.
        if not received or (isinstance(error, SystemExit) and error.code == 0):
            raise
        print("\nStopped. Nothing was left half written.", file=sys.__stderr__)
        sys.exit(STOPPED)
