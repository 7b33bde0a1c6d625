"""A class's term under a candidate network, written down so that other choices can be tried against it."""

from copy import copy
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from app.schedule.forecast.beliefs import Cohort, Ease
from app.schedule.forecast.chances import eases
from app.schedule.forecast.histories import Histories, Ints
from app.schedule.gains import HORIZON_DAYS, inputs_of
from app.schedule.memory import Floats, Memory
from app.schedule.network import Network, Singles
from app.schedule.plan import Choice, choose
from app.schedule.syllabus import NO_EXAM
from app.schedule.worth import Judge, Worth
from benchmarks.schedule.course import date_of
from benchmarks.schedule.fitting.classes import Class
from benchmarks.schedule.memories import Trace, first_chance
from benchmarks.schedule.policies import Classroom, Reprise

_SHARPNESS = 5.0  # how quickly the chance of being tried falls as a gain lies further from the bar
_LEAST_INTEREST = 0.02  # so that the plain cases are learnt too
_UNPLANNED = 5


class Trial(NamedTuple):
    """A question that could be asked on a day, or left."""

    student: int
    question: int
    memory: Memory
    trace: Trace
    inputs: Singles
    gain: float  # as the candidate network has it


@dataclass
class Day:
    """The eases are by question, and the other arrays by student."""

    cohort: Cohort
    ease: Ease
    levels: Floats
    bars: Floats  # the gain that wins a place: minus infinity with room to spare, and infinity with none
    trials: list[Trial] = field(default_factory=list)


def live(group: Class, network: Network, trial_rate: float, rng: Generator) -> list[Day]:
    room, course = Classroom(), group.course
    students = [Reprise(room) for _ in group.efforts]
    traces: list[dict[int, Trace]] = [{} for _ in students]
    diary = []
    for day in range(course.days):
        ids, today, cohort = course.syllabus(day).ids, date_of(day), room.cohort_on(day)
        days_left = np.full(len(ids), course.days - day if day >= group.exam_entered else NO_EXAM)
        levels = np.array([student.ability.level for student in students])
        page = Day(cohort, eases(cohort, ids), levels, np.full(len(students), np.inf))
        for at in np.flatnonzero(group.practises[:, day]).tolist():
            student, theirs = students[at], traces[at]
            past = Histories.of(ids, student.memories, today)
            worth = Judge(cohort, levels[at], page.ease, group.efforts[at], network).worth(past, days_left)
            choice = choose(past, days_left, worth, course.share)
            page.bars[at] = bar = _bar(choice, worth)
            if days_left[0] <= HORIZON_DAYS and bar < np.inf:
                interest = np.exp(-_SHARPNESS * abs(worth.gain - max(bar, 0))) + _LEAST_INTEREST
                interest[choice.reviews] = np.maximum(interest[choice.reviews], 0.3)
                tried = np.flatnonzero(past.met & (rng.random(len(ids)) < trial_rate * interest)).tolist()
                inputs = inputs_of(worth.situation).T[tried] if tried else ()
                page.trials += [
                    Trial(at, question, student.memories[ids[question]], copy(theirs[question]), row, gain)
                    for question, row, gain in zip(tried, inputs, worth.gain[tried], strict=True)
                ]
            for question in _answered(choice.asked, len(theirs), group.keep_going, rng):
                ability = group.abilities[at, question]
                chance = theirs[question].chance(day) if question in theirs else first_chance(ability)
                if question not in theirs:
                    theirs[question] = group.model(ability, group.quirks[at])
                right = bool(rng.random() < chance)
                theirs[question].learn(day, right)
                student.record(question, day, right)
        diary.append(page)
    return diary


def _bar(choice: Choice, worth: Worth) -> float:
    if not len(choice.left_over):
        return -np.inf
    if not len(choice.reviews):
        return np.inf
    return float(worth.gain[choice.reviews[-1]] + worth.gain[choice.left_over[0]]) / 2


def _answered(planned: Ints, met: int, keep_going: float, rng: Generator) -> list[int]:
    unplanned = rng.integers(met, size=_UNPLANNED).tolist() if met and rng.random() < keep_going else []
    return list(dict.fromkeys(planned.tolist() + unplanned))
