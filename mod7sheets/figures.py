"""Numbers written for people. Rounding happens here and nowhere else."""

from collections.abc import Sequence
from fractions import Fraction


def decimal(value: Fraction, places: int = 1) -> str:
    """Write a value that is not negative as a decimal, with halves rounded up as on paper."""
    whole, part = divmod(int(value * 10**places + Fraction(1, 2)), 10**places)
    return f"{whole}.{part:0{places}}" if places else str(whole)


def percent(chance: Fraction, places: int = 1) -> str:
    """Write a chance as a percentage, never rounded to look impossible or certain when it
    is not.
    """
    text = decimal(chance * 100, places)
    step = Fraction(1, 10**places)
    if chance > 0 and float(text) == 0:
        return f"<{decimal(step, places)}%"
    if chance < 1 and float(text) == 100:
        return f">{decimal(100 - step, places)}%"
    return f"{text}%"


def aligned_columns(rows: Sequence[Sequence[str]]) -> str:
    """Write rows of cells as lines of text, in right-aligned columns."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.rjust, row, widths)).rstrip() for row in rows)


def counted(number: int, noun: str) -> str:
    """Write a number with its noun: '1 sheet', '1,000 sheets'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def first_few(names: list[str], most: int) -> str:
    """List at most `most` names, and count the rest: 'Ann, Bo and 3 more'."""
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
