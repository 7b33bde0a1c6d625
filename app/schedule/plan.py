"""The day's plan: which questions to ask, and in what order."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np

from app.schedule.forecast.chances import NOTHING_LEARNT, Forecast, eases
from app.schedule.forecast.histories import Flags, Histories, Ints
from app.schedule.memory import Memory
from app.schedule.new_questions import intake
from app.schedule.pace import Effort, Pace, effort_of
from app.schedule.syllabus import Item, Syllabus
from app.schedule.worth import Judge, Worth

__all__ = ["DayPlan", "Item", "Syllabus", "choose", "default_share", "plan_day"]

EXTRA_COUNT = 50


@dataclass(frozen=True, slots=True)
class DayPlan:
    due: list[str]  # what is left of today's share, in serving order
    extra: list[str]  # the next most useful, for "Keep going"
    left_over: int = 0  # reviews that are worth asking today, but for which the share has no room


@dataclass(frozen=True, slots=True, eq=False)
class Choice:
    """A day's questions, as positions in the syllabus."""

    pressing_new: Ints
    reviews: Ints  # most useful first
    other_new: Ints
    later_new: Ints
    left_over: Ints  # reviews, the strongest claim first

    @property
    def asked(self) -> Ints:
        return np.concatenate([self.pressing_new, self.reviews, self.other_new])


def default_share(question_count: int) -> int:
    """Questions a day: a sixth of the course, from 20 to 40."""
    return min(max(round(question_count / 6), 20), 40)


def plan_day(
    syllabus: Syllabus,
    memories: Mapping[str, Memory],
    today: date,
    share: int,
    forecast: Forecast = NOTHING_LEARNT,
    pace: Pace | Effort = "normal",
) -> DayPlan:
    """Plan the rest of today. Answering the first question and planning again gives the same order."""
    past, days_left = Histories.of(syllabus.ids, memories, today), syllabus.days_left(today)
    judge = Judge.at_dawn(forecast, eases(forecast.cohort, syllabus.ids), effort_of(pace), today)
    worth = judge.worth(past, days_left)
    choice = choose(past, days_left, worth, share)
    reviewed = syllabus.topics[past.done_today & ~past.met_today]
    reviews = _mix_topics(choice.reviews, syllabus.topics, reviewed)
    due = [*choice.pressing_new.tolist(), *reviews, *choice.other_new.tolist()]
    ids = syllabus.ids
    extra = _next_most_useful(past, worth, choice).tolist()
    left_over = int(np.count_nonzero(worth.is_wanted[choice.left_over]))
    return DayPlan([ids[at] for at in due], [ids[at] for at in extra], left_over)


def choose(past: Histories, days_left: Ints, worth: Worth, share: int) -> Choice:
    """Fill what is left of the share, by each kind of question's claim to a place."""
    done = past.done_today
    ripe = _ranked(worth, worth.is_ripe & past.met & ~done)
    new = intake(past, days_left, share)
    room = max(share - int(np.count_nonzero(done)), 0)
    pressing = min(new.pressing, new.allowed, room)
    close_reviews = int(np.count_nonzero(worth.is_close[ripe]))
    met = pressing + max(min(new.allowed - pressing, room - pressing - close_reviews), 0)
    reviews = room - met
    return Choice(
        new.queue[:pressing], ripe[:reviews], new.queue[pressing:met], new.queue[met:], ripe[reviews:]
    )


def _ranked(worth: Worth, among: Flags) -> Ints:
    """Those close to their exam first, and then the most useful."""
    (places,) = among.nonzero()
    ranked: Ints = places[np.lexsort((-worth.gain[places], ~worth.is_close[places]))]
    return ranked


def _next_most_useful(past: Histories, worth: Worth, choice: Choice) -> Ints:
    new, ripe, close = choice.later_new, choice.left_over, worth.is_close
    unripe = _ranked(worth, ~worth.is_ripe & past.met & ~past.done_today)
    for_exam = [each[close[each]] for each in (new, ripe, unripe)]
    others = [each[~close[each]] for each in (ripe, new, unripe)]
    return np.concatenate(for_exam + others)[:EXTRA_COUNT]


def _mix_topics(reviews: Ints, topics: Ints, reviewed_topics: Ints) -> list[int]:
    """Let topics take turns, counting the turns already had today; within a round, the most useful first."""
    turns = Counter(reviewed_topics.tolist())
    rounds = {}
    for position, topic in zip(reviews.tolist(), topics[reviews].tolist(), strict=True):
        rounds[position] = turns[topic]
        turns[topic] += 1
    return sorted(rounds, key=rounds.__getitem__)
