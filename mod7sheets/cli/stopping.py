"""Ending the program cleanly when it is told to stop."""

import io
import signal
import sys
from collections.abc import Callable

STOPPED = 130  # the exit code that shells give for Ctrl-C
_SIGNALS = [getattr(signal, n) for n in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, n)]


def run_stoppably(work: Callable[[], object]) -> None:
    """Call `work`. On Ctrl-C or a like signal, let its `finally` blocks run, and exit with 130."""
    received: list[int] = []

    def stop(number: int, frame: object) -> None:
        received.append(number)
        # Hide the errors that the interruption itself causes while the work unwinds.
        sys.stderr = io.StringIO()
        raise SystemExit(STOPPED)  # Unlike KeyboardInterrupt, click does not catch this.

    for number in _SIGNALS:
        # A job started in the background or under nohup inherits "ignore", and must keep it.
        if signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)
    try:
        work()
    except BaseException as error:
        # After a signal, any error counts as the stop, because ReportLab has bare `except:`
        # clauses that turn our SystemExit into some other error. But `serve` ends well on Ctrl-C.
        ended_well = isinstance(error, SystemExit) and error.code == 0
        if not received or ended_well:
            raise
        print("\nStopped. Nothing was left half written.", file=sys.__stderr__)
        sys.exit(STOPPED)
