"""Looking ahead: how busy the coming days are, and what share would leave no review over."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date, timedelta
from itertools import count, islice

import numpy as np

from app.schedule.forecast.chances import NOTHING_LEARNT, Forecast, caution, chances_at, eases
from app.schedule.forecast.histories import Histories, Ints
from app.schedule.memory import FIRST_STATES, Floats, Memory, next_state
from app.schedule.pace import Pace, effort_of
from app.schedule.plan import Choice, choose, plan_day
from app.schedule.syllabus import NO_EXAM, Syllabus
from app.schedule.worth import Judge, Worth


def coming_days(
    syllabus: Syllabus,
    memories: Mapping[str, Memory],
    today: date,
    share: int,
    forecast: Forecast,
    pace: Pace,
) -> Iterator[tuple[Choice, Worth]]:
    """Each day from today (what is left of it), if the student does every share and answers as forecast."""
    past = Histories.of(syllabus.ids, memories, today)
    ease = eases(forecast.cohort, syllabus.ids)
    judge = Judge.at_dawn(forecast, ease, effort_of(pace), today)
    later_judge, shrink = replace(judge, level=forecast.ability.level), caution(forecast.ability, ease)
    misses = 0.5
    for ahead in count():
        days_left = syllabus.days_left(today + timedelta(ahead))
        worth = (later_judge if ahead else judge).worth(past, days_left)
        choice = choose(past, days_left, worth, share)
        yield choice, worth
        if len(asked := choice.asked):
            chances = chances_at((shrink * worth.situation.odds)[asked])
            misses = _answer_in_place(past, asked, chances, misses)
        past = past.days_on(1)


def coming_load(
    syllabus: Syllabus,
    memories: Mapping[str, Memory],
    today: date,
    share: int,
    days: int = 14,
    forecast: Forecast = NOTHING_LEARNT,
    pace: Pace = "normal",
) -> list[int]:
    """How many questions each of the coming days holds."""
    coming = coming_days(syllabus, memories, today, share, forecast, pace)
    return [len(choice.asked) for choice, _ in islice(coming, days)]


def covering_share(
    syllabus: Syllabus,
    memories: Mapping[str, Memory],
    today: date,
    share: int,
    forecast: Forecast = NOTHING_LEARNT,
    pace: Pace = "normal",
    most: int = 200,
) -> int | None:
    """The share that leaves no review over today. None with no exam ahead, or if `most` is too few."""
    if (syllabus.days_left(today) == NO_EXAM).all():
        return None
    while share <= most:
        left_over = plan_day(syllabus, memories, today, share, forecast, pace).left_over
        if not left_over:
            return share
        share += left_over  # new questions may take some of these places
    return None


def _answer_in_place(past: Histories, asked: Ints, chances: Floats, misses: float) -> float:
    """Imagine the answers. Chances of a miss add up, and each whole one counts as a miss."""
    columns = (column[asked].tolist() for column in (past.met, past.stability, past.difficulty, past.elapsed))
    results, states = [], []
    for chance, is_met, stability, difficulty, elapsed in zip(chances.tolist(), *columns, strict=True):
        missed, misses = divmod(misses + 1 - chance, 1)
        results.append(good := not missed)
        states.append(next_state(stability, difficulty, elapsed, good) if is_met else FIRST_STATES[good])
    past.stability[asked], past.difficulty[asked] = zip(*states, strict=True)
    past.was_good[asked] = were_good = np.array(results)
    past.rights[asked] += were_good
    past.wrongs[asked] += ~were_good
    past.elapsed[asked] = 0
    return misses
