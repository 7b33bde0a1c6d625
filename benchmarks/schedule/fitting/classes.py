"""Simulated classes of many kinds, so that the network meets more than the benchmark's one term."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from app.schedule.forecast.histories import Flags
from app.schedule.memory import Floats
from app.schedule.pace import Effort, effort_at
from app.schedule.plan import default_share
from benchmarks.schedule.course import Course
from benchmarks.schedule.memories import MODELS, Model
from benchmarks.schedule.term import COURSE, SKIP_CHANCE

# Of the dial of effort: the three paces, and the lower steps at which the benchmark may match FSRS.
_USUAL_STEPS = (-8, -7, -5, -3, -2.5, -2, -2, 0, 0, 2)


@dataclass(frozen=True)
class Class:
    """Arrays have a row for each student. The exam is on the day after the course's last."""

    course: Course
    model: Model
    efforts: list[Effort]
    abilities: Floats  # by question
    quirks: Floats
    practises: Flags  # by day
    exam_entered: int = 0  # the day from which the plan knows of the exam
    keep_going: float = 0.0  # the chance, each day, of answering a few questions that were not planned


def draw_class(rng: Generator, number: int) -> Class:
    """The models of memory take turns. Four classes in ten have the benchmark's term."""
    model = list(MODELS.values())[number % len(MODELS)]
    if rng.random() < 0.4:
        return _enrol(rng, COURSE, model, int(rng.choice([30, 80, 200])), SKIP_CHANCE)
    course = _draw_course(rng)
    plain = _enrol(rng, course, model, int(rng.choice([1, 1, 1, 1, 1, 6, 20, 60])), rng.uniform(0, 0.45))
    # The same questions are hard for all, in part, and the whole course may be hard or easy.
    shared = rng.normal(rng.normal(-0.2, 0.6), rng.uniform(0, 0.8), course.questions)
    practises = plain.practises.copy()
    for student in np.flatnonzero(rng.random(len(practises)) < 0.25):
        away_from = rng.integers(course.days)
        practises[student, away_from : away_from + rng.integers(5, 30)] = False
    return replace(
        plain,
        abilities=plain.abilities + shared,
        practises=practises,
        exam_entered=int(rng.integers(course.days)) if rng.random() < 0.25 else 0,
        keep_going=rng.uniform(0, 0.5) if rng.random() < 0.3 else 0.0,
    )


def _draw_course(rng: Generator) -> Course:
    if rng.random() < 0.5:
        days, weeks = int(rng.integers(40, 220)), int(rng.integers(6, 16))
        weekly = int(rng.integers(6, 16))
        questions = weekly * min(weeks, days // 7)
        return Course(questions, days, days, weekly, default_share(questions))
    days = int(np.exp(rng.uniform(np.log(7), np.log(160))))
    questions = int(rng.integers(30, min(40 + 4 * days, 200)))
    return Course(questions, days, days, None, default_share(questions))


def _enrol(rng: Generator, course: Course, model: Model, size: int, skip_chance: float) -> Class:
    usual_steps = rng.choice(_USUAL_STEPS, size if rng.random() < 0.3 else 1)
    steps = usual_steps + rng.normal(0, 0.8, size)
    return Class(
        course,
        model,
        efforts=[effort_at(step) for step in steps.clip(-9.5, 3.5)],
        abilities=rng.normal(0, 0.6, (size, 1)) + rng.normal(0, 0.8, (size, course.questions)),
        quirks=rng.normal(size=(size, 21)),
        practises=rng.random((size, course.days)) >= skip_chance,
    )
