"""Reprise's own planner, and the schedules that it is compared with."""

from abc import ABC, abstractmethod

from app.schedule.forecast.beliefs import Ability, Cohort
from app.schedule.forecast.chances import Forecast
from app.schedule.forecast.learning import Evidence, Rated, fold, learn
from app.schedule.memory import Memory, due_day, recall, review
from app.schedule.pace import Effort, Pace
from app.schedule.plan import plan_day
from benchmarks.schedule.course import date_of
from benchmarks.schedule.term import COURSE, DAILY_CAP, EXAM_DAY

LEITNER_GAPS = (1, 2, 4, 8, 16, 32)
REVISION_DAYS = 14


class Classroom:
    """What the app keeps for a class: its beliefs, and the evidence that is not yet folded into them."""

    def __init__(self) -> None:
        self.cohort, self.day = Cohort(), 0
        self.pending: list[Evidence] = []
        self.chances: list[float] = []  # as forecast before each review
        self.outcomes: list[bool] = []

    def cohort_on(self, day: int) -> Cohort:
        if day > self.day:
            self.cohort, self.day, self.pending = fold(self.cohort, self.pending), day, []
        return self.cohort


class Reprise:
    """The product's `plan_day`, `learn` and `review`, called as the app calls them."""

    def __init__(self, classroom: Classroom, pace: Pace | Effort = "normal", share: int = DAILY_CAP) -> None:
        self.classroom, self.pace, self.share = classroom, pace, share
        self.ability = Ability()
        self.memories: dict[str, Memory] = {}

    def ask(self, day: int) -> list[int]:
        forecast = Forecast(self.classroom.cohort_on(day), self.ability)
        plan = plan_day(COURSE.syllabus(day), self.memories, date_of(day), self.share, forecast, self.pace)
        return [int(question_id) for question_id in plan.due]

    def record(self, question: int, day: int, right: bool) -> None:
        room, answer = self.classroom, Rated(None, str(question), date_of(day), right)
        memory = self.memories.get(answer.question)
        self.ability, evidence = learn(room.cohort_on(day), self.ability, memory, answer)
        self.memories[answer.question] = review(memory, right, answer.day)
        room.pending.append(evidence)
        if memory:
            room.chances.append(evidence.chance)
            room.outcomes.append(right)


class _ByDueDay(ABC):
    """New questions first, then those that are due, most urgent first. `stretch` scales every gap."""

    def __init__(self, stretch: float = 1) -> None:
        self.stretch = stretch
        self.gaps: dict[int, int] = {}
        self.due_days: dict[int, int] = {}

    def ask(self, day: int) -> list[int]:
        new = [question for question in range(COURSE.open_count(day)) if question not in self.due_days]
        return new + sorted(self.due(day), key=lambda question: -self.urgency(question, day))

    def record(self, question: int, day: int, right: bool) -> None:
        self.gaps[question] = self.next_gap(question, day, right)
        self.due_days[question] = day + max(round(self.stretch * self.gaps[question]), 1)

    def due(self, day: int) -> list[int]:
        return [question for question, due in self.due_days.items() if due <= day]

    def urgency(self, question: int, day: int) -> float:
        # Lateness relative to the gap: plain oldest-first costs SM-2 up to 8 points when days are full.
        return (day + 1 - self.due_days[question]) / self.gaps[question]

    @abstractmethod
    def next_gap(self, question: int, day: int, right: bool) -> int: ...


class Leitner(_ByDueDay):
    """A right answer moves a question up one box; a wrong one sends it back to the first."""

    def __init__(self, stretch: float = 1) -> None:
        super().__init__(stretch)
        self.boxes: dict[int, int] = {}

    def next_gap(self, question: int, day: int, right: bool) -> int:
        self.boxes[question] = min(self.boxes.get(question, 0) + 1, len(LEITNER_GAPS) - 1) if right else 0
        return LEITNER_GAPS[self.boxes[question]]


class Sm2(_ByDueDay):
    """Gaps of 1 and 6 days, then times the ease. A wrong answer restarts them and costs 0.2 of ease."""

    def __init__(self, stretch: float = 1) -> None:
        super().__init__(stretch)
        self.states: dict[int, tuple[int, int, float]] = {}

    def next_gap(self, question: int, day: int, right: bool) -> int:
        streak, gap, ease = self.states.get(question, (0, 0, 2.5))
        if right:
            streak, gap = streak + 1, (1, 6)[streak] if streak < 2 else round(gap * ease)
        else:
            streak, gap, ease = 0, 1, max(ease - 0.2, 1.3)
        self.states[question] = streak, gap, ease
        return gap


class Fsrs(_ByDueDay):
    """Due when predicted recall falls to 90%, the weakest first."""

    def __init__(self, stretch: float = 1) -> None:
        super().__init__(stretch)
        self.memories: dict[int, Memory] = {}

    def next_gap(self, question: int, day: int, right: bool) -> int:
        memory = self.memories[question] = review(self.memories.get(question), right, date_of(day))
        return (due_day(memory) - memory.last_day).days

    def urgency(self, question: int, day: int) -> float:
        memory = self.memories[question]
        return -recall(memory.stability, (date_of(day) - memory.last_day).days)


class FsrsWithRevision(Fsrs):
    """FSRS, except that every day of the last two weeks is filled with the weakest questions."""

    def due(self, day: int) -> list[int]:
        return list(self.memories) if day >= EXAM_DAY - REVISION_DAYS else super().due(day)
