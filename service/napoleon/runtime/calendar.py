"""The days of the daily challenge, in the host's time zone."""

import re
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from napoleon.runtime.errors import Refusal

from .clock import HOUR, Clock

GRACE_MS = HOUR
_FIRST_DAY = date(2000, 1, 1)


class Calendar:
    def __init__(self, zone: ZoneInfo, clock: Clock) -> None:
        self.zone = zone
        self.clock = clock

    def day_at(self, at: int) -> date:
        day = datetime.fromtimestamp(at // 1000, self.zone).date()
        # Where clocks go back across midnight, the date on the wall does too; the daily's does not.
        return day + timedelta(days=1) if at >= self.ends_at(day) else day

    def today(self) -> date:
        return self.day_at(self.clock())

    def ends_at(self, day: date) -> int:
        """The first instant of the next day, even where a clock change skips or repeats midnight."""
        return int(datetime.combine(day + timedelta(days=1), time(), self.zone).timestamp()) * 1000

    def closes_at(self, day: date) -> int:
        return self.ends_at(day) + GRACE_MS

    def parse(self, text: str | None) -> date:
        """Today or an earlier day. This is the one gate that keeps tomorrow's deal from every route."""
        today = self.today()
        if text is None or text == "today":
            return today
        try:
            if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):
                raise ValueError
            day = date.fromisoformat(text)
        except ValueError:
            raise Refusal("bad_request", "a date is `today` or YYYY-MM-DD") from None
        if not _FIRST_DAY <= day <= today:
            raise Refusal("not_found", f"there is no daily for {day}; today is {today}")
        return day
