"""When a question comes back, said only as exactly as the plan can keep."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import lru_cache
from itertools import islice
from math import ceil, sqrt
from typing import Literal, NamedTuple

import numpy as np

from app.schedule.forecast.beliefs import UNTRIED, Clues, Cohort, Ease
from app.schedule.forecast.chances import NOTHING_LEARNT, Forecast
from app.schedule.forecast.histories import Histories, Ints
from app.schedule.gains import HORIZON_DAYS
from app.schedule.memory import Floats, Memory
from app.schedule.new_questions import USUAL_PART
from app.schedule.outlook import coming_days
from app.schedule.pace import Pace, effort_of
from app.schedule.syllabus import Syllabus, days_to_exam
from app.schedule.worth import LAST_WEEK_CLAIM, Judge

# For each day from tomorrow, the claim that a review must beat to be sure of a place.
Crowding = tuple[float, ...]

_IMAGINED_DAYS = 14
_SURE_PART = 0.75  # of a day's places for reviews; the rest may go to misses that were not foreseen
_LATER_DAYS_LIKE_LAST = 4  # days beyond those imagined are taken to be as full as the fullest of so many
_DOUBT_GROWS_DAYS = 16
_DOUBT = 0.35  # how far the forecast may move in a day, in standard deviations of the beliefs
_DOUBT_STEP = 0.05
# Near an exam a claim swings widely with the student's level, but its rivals share this part of the swing.
_SHARED_SWING = 0.25
_SLACK = 0.2  # added to a wait that is not exact, as a part of it
_LONGEST_WAIT = 3000
# For each wait, in a day's doubt. Two rows: as if the forecast came to be lower, and higher.
_SHIFTS = np.outer([-1, 1], np.sqrt(np.minimum(np.arange(1, _LONGEST_WAIT), _DOUBT_GROWS_DAYS)))


@dataclass(frozen=True, slots=True)
class Return:
    """On `day`, by `day` at the latest, or when there is room."""

    kind: Literal["on", "by", "room"]
    day: date | None = None


class _Claims(NamedTuple):
    """A question's claims to a place on the days to come. Both arrays begin tomorrow."""

    sure: Floats  # what can be counted on, whichever way the forecast moves
    days_left: Ints  # to its exam
    soonest: int  # the wait after which it may have a claim
    surely_wanted: int  # and after which it is wanted, whichever way the forecast moves


def crowding(
    syllabus: Syllabus,
    memories: Mapping[str, Memory],
    today: date,
    share: int,
    forecast: Forecast = NOTHING_LEARNT,
    pace: Pace = "normal",
    next_opening: date | None = None,
) -> Crowding:
    """It is worked out with the day's plan, and serves for all of that day's answers.

    From `next_opening`, the day on which another topic opens, places are kept for its questions.
    """
    bars = []
    coming = coming_days(syllabus, memories, today, share, forecast, pace)
    for ahead, (choice, worth) in islice(enumerate(coming), 1, _IMAGINED_DAYS + 1):
        places = share - len(choice.pressing_new) - len(choice.other_new)
        if next_opening and (next_opening - today).days <= ahead:
            places = min(places, share - int(share * USUAL_PART))
        sure = int(places * _SURE_PART)
        ripe = np.concatenate([choice.reviews, choice.left_over])
        if not sure:
            bars.append(2 * LAST_WEEK_CLAIM)
        else:
            bars.append(round(float(worth.claim[ripe[sure]]), 3) if len(ripe) > sure else 0.0)
    return tuple(bars)


def stated_return(
    question: str,
    memory: Memory,
    exam_days: Iterable[date],
    today: date,
    crowding: Sequence[float],
    forecast: Forecast = NOTHING_LEARNT,
    pace: Pace = "normal",
) -> Return:
    """For a student who does each day's share. `crowding` must have been worked out today."""
    if not crowding:
        return Return("room")
    if not memory.was_good and not crowding[0]:
        return Return("on", today + timedelta(1))  # a miss is always wanted, and there is room for all
    ease, ability = forecast.cohort.questions.get(question, UNTRIED), forecast.ability
    level = round(ability.level, 1)
    doubt = ceil(_DOUBT * sqrt(ability.variance + ease.level_variance) / _DOUBT_STEP) * _DOUBT_STEP
    claims = _claims(memory, tuple(exam_days), today, forecast.cohort.weights, ease, level, doubt, pace)
    has_place = claims.sure > _bars(crowding, len(claims.sure))
    latest = int(has_place.argmax()) + 1
    if not has_place[latest - 1]:
        return Return("room")
    if claims.soonest == latest:
        return Return("on", today + timedelta(latest))
    wanted = min(claims.surely_wanted, latest)
    its_exam = wanted + int(claims.days_left[wanted - 1])
    if latest > its_exam:
        return Return("room")  # naming a day after the exam would hide that it is wanted before
    return Return("by", today + timedelta(min(latest + ceil(_SLACK * latest), its_exam)))


@lru_cache(maxsize=1024)
def _claims(
    memory: Memory,
    exam_days: tuple[date, ...],
    today: date,
    weights: Clues,
    ease: Ease,
    level: float,
    doubt: float,
    pace: Pace,
) -> _Claims:
    """Classmates meet a question on the same few days, so with `level` and `doubt` rounded, many share it."""
    waits = np.arange(1, min(HORIZON_DAYS + ceil(4 * memory.stability), _LONGEST_WAIT))
    past = Histories.of_one(memory, today).days_on(waits)
    days_left = days_to_exam(exam_days, today.toordinal() + waits)
    judge = Judge(Cohort(weights), level, ease, effort_of(pace))
    worth = judge.worth(past, days_left, doubt * _SHIFTS[:, : len(waits)])
    if_lower, if_higher = worth.claim
    soonest, surely_wanted = (
        int(waits[flags.argmax()]) if flags.any() else _LONGEST_WAIT
        for flags in (if_lower + if_higher > 0, worth.is_wanted.all(axis=0))
    )
    least, spread = np.minimum(if_lower, if_higher), abs(if_lower - if_higher)
    sure = least + (worth.is_close & (least > 0)) * _SHARED_SWING * spread
    return _Claims(sure, days_left, soonest, surely_wanted)


def _bars(crowding: Sequence[float], days: int) -> Floats:
    bars = np.full(days, max(crowding[-_LATER_DAYS_LIKE_LAST:]))
    bars[: len(crowding)] = crowding
    return bars
