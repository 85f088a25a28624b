"""A loose check that bytes are not plainly broken. It is no test of randomness.

Good bytes fail it less than once in 10**20 tries at any one place, or once in 10**10 when all
that there is to see is 24 bytes.
"""

import re
from collections import Counter

WINDOW = 256
_REPEATED = re.compile(rb"(.{1,4}?)\1{15}", re.DOTALL)
_ASCII = re.compile(rb"[\t\n\r -~]{64}|\A[\t\n\r -~]{24,}\Z")


def fault(block: bytes) -> str | None:
    """'stuck' or 'text', or None if nothing is plainly wrong."""
    if _REPEATED.search(block):
        return "stuck"
    if _ASCII.search(block):
        return "text"
    for start in range(0, len(block) - WINDOW + 1, WINDOW):
        window = block[start : start + WINDOW]
        counts = Counter(window)
        if counts[0] > WINDOW // 3 or window.decode(errors="replace").count("\ufffd") < 8:
            return "text"  # in UTF-16 or UTF-8
        if len(counts) < WINDOW // 4:
            return "stuck"
    return None
