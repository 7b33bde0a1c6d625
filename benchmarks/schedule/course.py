"""A simulated course: how many questions it has, when they open, and its exam."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache, lru_cache

from app.schedule.plan import Item, Syllabus

_FIRST_DAY = date(2027, 1, 4)


@cache
def date_of(day: int) -> date:
    return _FIRST_DAY + timedelta(day)


@dataclass(frozen=True)
class Course:
    questions: int
    days: int
    exam_day: int | None = None
    opening_weekly: int | None = None  # None if all are open from the start
    share: int = 20

    @property
    def exam_days(self) -> tuple[date, ...]:
        return () if self.exam_day is None else (date_of(self.exam_day),)

    def open_count(self, day: int) -> int:
        return min((day // 7 + 1) * (self.opening_weekly or self.questions), self.questions)

    def next_opening(self, day: int) -> date | None:
        return date_of(7 * (day // 7 + 1)) if self.open_count(day) < self.questions else None

    def syllabus(self, day: int) -> Syllabus:
        return _syllabus(self.open_count(day), self.exam_days)


@lru_cache
def _syllabus(count: int, exam_days: tuple[date, ...]) -> Syllabus:
    return Syllabus.of(Item(str(at), f"topic {at // 10}", exam_days) for at in range(count))
