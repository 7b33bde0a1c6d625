"""Models of what a simulated student truly remembers. No policy can see them.

`ability` is the z of one student on one question: 0 is typical, and higher is easier.
"""

from bisect import bisect_left
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from math import exp, log1p, log2
from statistics import NormalDist
from typing import Protocol

import numpy as np
from fsrs import Card, Rating, Scheduler
from fsrs.scheduler import DEFAULT_PARAMETERS, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS

from app.schedule.memory import Floats

_START = datetime(2000, 1, 1, 12, tzinfo=UTC)
# Days in the window, then the weights of attempts and of right answers within it.
_DASH_WINDOWS = ((1, 0.2024, 0.5967), (7, 0.1255, 0.6039), (30, -0.1485, 0.572), (10**6, 0.0933, 0.4801))


class Trace(Protocol):
    """One student's memory of one question. `chance` is asked only after a first answer.

    A shallow copy goes its own way.
    """

    def chance(self, day: int) -> float: ...

    def learn(self, day: int, right: bool) -> None: ...


# A question's ability and the student's 21 standard normal quirks in, a blank memory out.
Model = Callable[[float, Floats], Trace]


def sigmoid(x: float) -> float:
    return 1 / (1 + exp(-x))


def first_chance(ability: float) -> float:
    return sigmoid(0.4 + ability)


class PerturbedFsrs:
    """FSRS with parameters that differ by student and question."""

    def __init__(self, ability: float, quirks: Floats) -> None:
        weights = np.array(DEFAULT_PARAMETERS) * np.exp(0.2 * quirks)
        weights[:4] *= exp(0.4 * ability)
        weights[8] = DEFAULT_PARAMETERS[8] + 0.3 * quirks[8] + 0.2 * ability
        weights[20] = 0.1 + 0.3 * NormalDist().cdf(quirks[20])  # uniform from 0.1 to 0.4
        allowed = np.clip(weights, LOWER_BOUNDS_PARAMETERS, UPPER_BOUNDS_PARAMETERS).tolist()
        self.scheduler = Scheduler(allowed, learning_steps=(), relearning_steps=(), enable_fuzzing=False)
        self.card = Card(1, due=_START)
        self.decay: float = -allowed[20]
        self.factor: float = 0.9 ** (1 / self.decay) - 1
        self.stability, self.last_day = 1.0, 0

    def chance(self, day: int) -> float:
        # The library's own curve, without its slow arithmetic on dates.
        chance: float = (1 + self.factor * (day - self.last_day) / self.stability) ** self.decay
        return chance

    def learn(self, day: int, right: bool) -> None:
        rating = Rating.Good if right else Rating.Again
        self.card, _ = self.scheduler.review_card(self.card, rating, _START + timedelta(day))
        assert self.card.stability
        self.stability, self.last_day = self.card.stability, day


class HalfLife:
    """Exponential forgetting, after Ye, Su and Cao (KDD 2022)."""

    def __init__(self, ability: float, quirks: Floats) -> None:
        self.difficulty = min(max(round(5.5 - 2.5 * ability), 1), 10)
        self.half_life = -1 / log2(0.925 - 0.05 * self.difficulty)
        self.last_day = -1

    def chance(self, day: int) -> float:
        return float(2 ** ((self.last_day - day) / self.half_life))

    def learn(self, day: int, right: bool) -> None:
        if self.last_day >= 0:
            d, h, forgotten = self.difficulty, self.half_life, 1 - self.chance(day)
            if right:
                self.half_life *= 1 + exp(3.81) * d**-0.534 * h**-0.127 * forgotten**0.97
            else:
                self.half_life = exp(-0.041) * d**-0.041 * h**0.377 * forgotten**-0.227
                self.difficulty = min(d + 2, 18)
        self.last_day = day


class Dash:
    """Recall from counts of attempts and right answers in the last day, week, month and all time."""

    def __init__(self, ability: float, quirks: Floats) -> None:
        self.ability = ability
        self.attempt_days: tuple[int, ...] = ()
        self.right_days: tuple[int, ...] = ()
        self.changes = frozenset[int]()  # the days on which an attempt enters or leaves a window
        self.latest = (-1, 0.0)  # the day last asked about, and its chance

    def chance(self, day: int) -> float:
        asked, chance = self.latest
        if day != asked + 1 or day in self.changes:
            chance = self._counted(day)
        self.latest = day, chance
        return chance

    def _counted(self, day: int) -> float:
        strength = 0.787 + 0.6 * self.ability
        for window, per_attempt, per_right in _DASH_WINDOWS:
            attempts = len(self.attempt_days) - bisect_left(self.attempt_days, day - window)
            rights = len(self.right_days) - bisect_left(self.right_days, day - window)
            strength += per_attempt * log1p(attempts) + per_right * log1p(rights)
        return sigmoid(strength)

    def learn(self, day: int, right: bool) -> None:
        self.attempt_days += (day,)
        self.changes |= {day + 1, *(day + window + 1 for window, _, _ in _DASH_WINDOWS)}
        if right:
            self.right_days += (day,)


MODELS: dict[str, Model] = {"perturbed FSRS": PerturbedFsrs, "half-life": HalfLife, "DASH": Dash}
