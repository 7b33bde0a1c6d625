"""The study day: the student's local date, turning at 04:00 so that a late night counts as one day."""

from datetime import date, datetime, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

TURN_HOUR = 4


def study_day(now: datetime, zone: ZoneInfo, not_before: date | None) -> date:
    """The day that `now` belongs to.

    `not_before` is the day of the student's last answer: neither a flight west nor a clock
    that is set back may reopen an earlier day.
    """
    local = now.astimezone(zone)
    day = local.date() - timedelta(days=local.hour < TURN_HOUR)
    return max(day, not_before) if not_before else day


def find_zone(name: str) -> ZoneInfo | None:
    """The time zone of that name, or None. Unknown text is neither kept nor used as a path."""
    return _zone(name) if name in _zone_names() else None


@cache
def _zone_names() -> frozenset[str]:
    return frozenset(available_timezones())


@cache
def _zone(name: str) -> ZoneInfo:
    # ZoneInfo itself holds on to only eight zones, and a class can span more.
    return ZoneInfo(name)
