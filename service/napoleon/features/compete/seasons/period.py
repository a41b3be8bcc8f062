"""The days that a season covers: an ISO week, or a month."""

import re
from calendar import monthrange
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from napoleon.runtime.errors import Refusal

_FIRST_YEAR = 2000


class Period(NamedTuple):
    id: str
    first: date
    last: date

    def before(self) -> "Period | None":
        earlier = self._alike(self.first - timedelta(days=1))
        return earlier if earlier.last.year >= _FIRST_YEAR else None

    def after(self, today: date) -> "Period | None":
        return self._alike(self.last + timedelta(days=1)) if self.last < today else None

    def _alike(self, day: date) -> "Period":
        return week_of(day) if "W" in self.id else month_of(day)


def week_of(day: date) -> Period:
    year, week, weekday = day.isocalendar()
    monday = day - timedelta(days=weekday - 1)
    return Period(f"{year}-W{week:02}", monday, monday + timedelta(days=6))


def month_of(day: date) -> Period:
    return Period(f"{day:%Y-%m}", day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))


def parse_period(text: str, today: date) -> Period:
    """The present season or an earlier one."""
    period = _named(text.strip().upper(), today)
    if period is None:
        raise Refusal("bad_request", "a season is `week`, `month`, or one such as 2026-W52 or 2026-12")
    if period.first > today or period.last.year < _FIRST_YEAR:
        raise Refusal("not_found", f"there is no season {period.id}; today is {today}")
    return period


def _named(text: str, today: date) -> Period | None:
    if text in ("WEEK", "MONTH"):
        return week_of(today) if text == "WEEK" else month_of(today)
    if match := re.fullmatch(r"([0-9]{4})-(W?)([0-9]{1,2})", text):
        year, number = int(match[1]), int(match[3])
        with suppress(ValueError, OverflowError):
            if match[2]:
                return week_of(date.fromisocalendar(year, number, 1))
            return month_of(date(year, number, 1))
    return None
