"""A simulated class's term under one policy."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import numpy as np

from app.schedule.memory import Floats
from benchmarks.schedule.course import Course
from benchmarks.schedule.memories import Model, Trace, first_chance

QUESTIONS = 120
EXAM_DAY = 83
LATER_DAY = EXAM_DAY + 30
SKIP_CHANCE = 0.3
DAILY_CAP = 20
COURSE = Course(QUESTIONS, EXAM_DAY, EXAM_DAY, opening_weekly=10)


class Policy(Protocol):
    """A schedule for one student. It sees only whether each answer was right."""

    def ask(self, day: int) -> list[int]: ...

    def record(self, question: int, day: int, right: bool) -> None: ...


@dataclass(frozen=True)
class Student:
    """All of a student's random numbers, drawn once so that every policy meets the same ones."""

    abilities: list[float]
    quirks: Floats
    practises: list[bool]
    luck: Floats  # by question and attempt: an answer is right if this is below its chance


class Outcome(NamedTuple):
    """Attempts, then true recall in %."""

    attempts: float
    exam: float
    later: float
    term: float  # of the questions met so far, each morning


def draw_student(seed: int, number: int, shared_difficulty: bool = False) -> Student:
    """With `shared_difficulty`, every student of a seed finds the same questions hard."""
    rng = np.random.default_rng([seed, number])
    level, eases = rng.normal(0, 0.6), rng.normal(0, 0.8, QUESTIONS)
    if shared_difficulty:
        eases = np.random.default_rng([seed, 0, 1]).normal(0, 0.8, QUESTIONS)
    return Student(
        abilities=(level + eases).tolist(),
        quirks=rng.normal(size=21),
        practises=(rng.random(EXAM_DAY) >= SKIP_CHANCE).tolist(),
        luck=rng.random((QUESTIONS, EXAM_DAY)),
    )


class _Term:
    """One student's true memories, as the term goes on."""

    def __init__(self, student: Student, model: Model) -> None:
        self.student, self.model = student, model
        self.traces: dict[int, Trace] = {}
        self.attempts = [0] * QUESTIONS
        self.mornings: list[float] = []

    def live(self, day: int, policy: Policy) -> None:
        student, traces = self.student, self.traces
        chances = {question: trace.chance(day) for question, trace in traces.items()}
        if chances:
            self.mornings.append(sum(chances.values()) / len(chances))
        for question in policy.ask(day)[:DAILY_CAP] if student.practises[day] else []:
            if question not in traces:
                traces[question] = self.model(student.abilities[question], student.quirks)
                chances[question] = first_chance(student.abilities[question])
            right = bool(student.luck[question, self.attempts[question]] < chances[question])
            self.attempts[question] += 1
            traces[question].learn(day, right)
            policy.record(question, day, right)

    def outcome(self) -> Outcome:
        exam, later = (
            sum(trace.chance(day) for trace in self.traces.values()) / QUESTIONS
            for day in (EXAM_DAY, LATER_DAY)
        )
        return Outcome(sum(self.attempts), 100 * exam, 100 * later, 100 * float(np.mean(self.mornings)))


def live_term(students: Sequence[Student], model: Model, policies: Sequence[Policy]) -> Outcome:
    """The class's mean. All live each day before any lives the next, as their policies may learn together."""
    terms = [_Term(student, model) for student in students]
    for day in range(EXAM_DAY):
        for term, policy in zip(terms, policies, strict=True):
            term.live(day, policy)
    return Outcome(*np.mean([term.outcome() for term in terms], axis=0).tolist())
