"""A simulated course: how many questions it has, when they open, and its exam."""

from dataclasses import dataclass
from datetime import date, timedelta

from app.schedule.plan import Item, Syllabus
from benchmarks.schedule.policies import FIRST_DAY


@dataclass(frozen=True)
class Course:
    questions: int
    days: int
    exam_day: int | None = None
    opening_weekly: int | None = None  # None if all are open from the start
    share: int = 20

    @property
    def exam_days(self) -> tuple[date, ...]:
        return () if self.exam_day is None else (FIRST_DAY + timedelta(self.exam_day),)

    def open_count(self, day: int) -> int:
        return min((day // 7 + 1) * (self.opening_weekly or self.questions), self.questions)

    def next_opening(self, day: int) -> date | None:
        return FIRST_DAY + timedelta(weeks=day // 7 + 1) if self.open_count(day) < self.questions else None

    def syllabus(self, day: int) -> Syllabus:
        count = self.open_count(day)
        return Syllabus.of(Item(str(at), f"topic {at // 10}", self.exam_days) for at in range(count))
