"""Reads a starting time as people type it."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta

EXAMPLES = 'a time such as 20:00 or "2030-01-15 20:00"'


def typed_time(text: str, now: datetime) -> datetime | None:
    """A time of day is the next such time. Without an offset, a time is in this machine's zone."""
    text = re.sub(r"(?<![\d:+-])(?=\d:\d\d)", "0", text.strip())
    with suppress(ValueError, OverflowError):
        if re.match(r"\d\d:", text):
            of_day = time.fromisoformat(text)
            today = now.astimezone(of_day.tzinfo).date()
            starts = (datetime.combine(today + timedelta(days), of_day).astimezone() for days in (0, 1))
            return next(start for start in starts if start > now)
        if ":" in text:
            return datetime.fromisoformat(text).astimezone()
    return None
