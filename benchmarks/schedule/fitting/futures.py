"""The true gain of asking: the futures that follow from asking today, less those that follow from waiting.

Each future follows the candidate network to the exam, and forks at each answer. The rest of the student's
term stays as the diary has it, so a place on a full day costs the gain of the review that it displaces.
"""

from copy import copy
from typing import Any, NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from app.schedule.forecast.beliefs import Ease
from app.schedule.forecast.histories import Flags, Histories
from app.schedule.memory import Floats, Memory, review
from app.schedule.network import Network
from app.schedule.pace import Effort
from app.schedule.worth import Judge
from benchmarks.schedule.course import date_of
from benchmarks.schedule.fitting.classes import Class
from benchmarks.schedule.fitting.diary import Day
from benchmarks.schedule.memories import Trace

UPKEEP_FADES_DAYS = 80  # to nothing, as the exam becomes all that matters
LATER_DAYS = 30
LATER_IN_UPKEEP = 20  # the worth of still knowing it LATER_DAYS after the exam, in days of upkeep
_LEAST_FORK = 0.15  # a future less likely than this draws its answers


class Future(NamedTuple):
    trial: int
    part: float  # its chance, which is negative if it began by waiting
    student: int
    question: int
    since: int  # the day up to which its worth has been counted
    memory: Memory
    trace: Trace


# What the plan looks at, for all futures at once.
_SEEN = np.dtype(
    [
        ("future", object),
        *((name, np.int64) for name in ("student", "question", "last_day", "rights", "wrongs")),
        *((name, np.float64) for name in ("stability", "difficulty")),
        ("was_good", np.bool_),
    ]
)


def true_gains(group: Class, diary: list[Day], network: Network, rng: Generator) -> Floats:
    """For each of the diary's trials, in order."""
    ledger = _Ledger(group, sum(len(page.trials) for page in diary), rng)
    waiting, number = _seen([]), 0
    for day, page in enumerate(diary):
        is_asked = _asked(group, page, day, waiting, network)
        begun = []
        for future in waiting["future"][is_asked]:
            begun += ledger.ask(future, day, cost=1 + max(page.bars[future.student], 0))
        for student, question, memory, trace, _, _ in page.trials:
            begun += ledger.ask(Future(number, 1, student, question, day, memory, copy(trace)), day, cost=1)
            begun.append(Future(number, -1, student, question, day, memory, trace))
            number += 1
        waiting = np.concatenate([waiting[~is_asked], _seen(begun)])
    for future in waiting["future"]:
        ledger.sit_exam(future)
    return np.array(ledger.gains)


def _seen(futures: list[Future]) -> NDArray[Any]:
    rows = [
        (each, each.student, each.question, day.toordinal(), rights, wrongs, stability, difficulty, was_good)
        for each in futures
        for stability, difficulty, day, rights, wrongs, was_good in [each.memory]
    ]
    return np.array(rows, dtype=_SEEN)


def _asked(group: Class, page: Day, day: int, waiting: NDArray[Any], network: Network) -> Flags:
    is_asked: Flags = page.bars[waiting["student"]] < np.inf
    if is_asked.any():
        column: dict[str, Any] = {name: waiting[name][is_asked] for name in (_SEEN.names or ())[1:]}
        students, column["elapsed"] = column["student"], date_of(day).toordinal() - column["last_day"]
        past = Histories._make(column[name] for name in Histories._fields)
        ease = Ease._make(np.array(page.ease)[:, column["question"]])
        effort = Effort._make(np.transpose(group.efforts)[:, students])
        judge = Judge(page.cohort, page.levels[students], ease, effort, network)
        worth = judge.worth(past, np.full(len(students), group.course.days - day))
        is_asked[is_asked] = worth.is_ripe & (worth.gain > page.bars[students])
    return is_asked


class _Ledger:
    """Adds what each future is worth to its trial, in attempts."""

    def __init__(self, group: Class, trials: int, rng: Generator) -> None:
        self.efforts, self.exam_day, self.rng = group.efforts, group.course.days, rng
        self.gains = [0.0] * trials

    def ask(self, future: Future, day: int, cost: float) -> list[Future]:
        trial, part, student, question, _, memory, trace = future
        self.gains[trial] += part * (self._upkeep(future, day) - cost)
        chance = trace.chance(day)
        if abs(part) < _LEAST_FORK:
            answers = [(self.rng.random() < chance, part, trace)]
        else:
            answers = [(True, part * chance, copy(trace)), (False, part * (1 - chance), trace)]
        for right, _, after in answers:
            after.learn(day, right)
        return [
            Future(trial, its_part, student, question, day, review(memory, right, date_of(day)), after)
            for right, its_part, after in answers
        ]

    def sit_exam(self, future: Future) -> None:
        effort, trace = self.efforts[future.student], future.trace
        upkeep, recalled = self._upkeep(future, self.exam_day), trace.chance(self.exam_day)
        if effort.upkeep:
            recalled += LATER_IN_UPKEEP * effort.upkeep * trace.chance(self.exam_day + LATER_DAYS)
        self.gains[future.trial] += future.part * (upkeep + recalled / effort.price)

    def _upkeep(self, future: Future, day: int) -> float:
        """For the days since it was last counted, each taken to be like the middle one."""
        effort, middle = self.efforts[future.student], (future.since + day + 1) // 2
        if not effort.upkeep or day == future.since:
            return 0.0
        fading = min((self.exam_day - (future.since + day) / 2) / UPKEEP_FADES_DAYS, 1)
        return (day - future.since) * fading * future.trace.chance(middle) * effort.upkeep / effort.price
