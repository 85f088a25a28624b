"""The time to print and to stamp."""

import os
from datetime import UTC, datetime

from ..errors import InputError, quoted


def now() -> datetime:
    """Return the local time, or SOURCE_DATE_EPOCH in UTC, which makes seeded files repeatable."""
    epoch = os.environ.get("SOURCE_DATE_EPOCH", "").strip()
    if not epoch:
        return datetime.now().astimezone()
    try:
        return datetime.fromtimestamp(int(epoch), UTC)
    except (ValueError, OverflowError, OSError):
        raise InputError(
            f"SOURCE_DATE_EPOCH is {quoted(epoch)}; set it to whole seconds since 1970, "
            "or unset it."
        ) from None
