"""A loose check that bytes are not plainly broken. It is no test of randomness.

It catches two accidents: a device that is stuck on a few values, and a text file given in place of
raw bytes. Short patterns are searched for everywhere, and then the byte values are counted in each
window of 256 bytes.

Good bytes fail it less than once in 10**20 tries at any one place, or once in 10**10 when all
that there is to see is 24 bytes.
"""

import re

WINDOW = 256
# One to four bytes, sixteen times in a row.
_REPEATED = re.compile(rb"(.{1,4}?)\1{15}", re.DOTALL)
# 64 printable characters in a row, or a whole block of 24 or more that has nothing else.
_ASCII = re.compile(rb"[\t\n\r -~]{64}|\A[\t\n\r -~]{24,}\Z")
_FEWEST_DISTINCT_VALUES = WINDOW // 4  # A random window has about 162.
_MOST_ZEROS = WINDOW // 3  # A random window has about 1.
_FEWEST_UTF8_ERRORS = 8  # A random window has about 100.


def fault(block: bytes) -> str | None:
    """Return what is plainly wrong with some bytes, 'stuck' or 'text', or else None."""
    if _REPEATED.search(block):
        return "stuck"
    if _ASCII.search(block):
        return "text"
    for start in range(0, len(block) - WINDOW + 1, WINDOW):
        window = block[start : start + WINDOW]
        if _looks_like_unicode_text(window):
            return "text"
        if len(set(window)) < _FEWEST_DISTINCT_VALUES:
            return "stuck"
    return None


def _looks_like_unicode_text(window: bytes) -> bool:
    """Return whether bytes are full of zeros, as Latin text is in UTF-16, or nearly valid UTF-8."""
    if window.count(0) > _MOST_ZEROS:
        return True
    errors = window.decode(errors="replace").count("\N{REPLACEMENT CHARACTER}")
    return errors < _FEWEST_UTF8_ERRORS
