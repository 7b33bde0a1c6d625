"""Models of memory that the planner's network was never fitted to, and must not be."""

from datetime import date, timedelta
from math import exp, log

from app.schedule.forecast.beliefs import Ability, Clues
from app.schedule.forecast.chances import clues
from app.schedule.memory import Floats, Memory, review
from benchmarks.schedule.memories import Model, sigmoid

# What the forecast learns from the algebra log of docs/forecast.md, less the clues about the student.
_ALGEBRA_WEIGHTS = Clues(0.11, 0.34, 0.22, -0.06, 0.22, -0.03, 0.13, level_if_met=0, streak=0, form=0)


class FadingTraces:
    """In the manner of ACT-R: each attempt leaves a trace, which fades faster if memory was strong then."""

    def __init__(self, ability: float, quirks: Floats) -> None:
        self.ability = ability
        self.traces: tuple[tuple[int, float], ...] = ()  # a day, and the power by which it fades

    def _activation(self, day: int) -> float:
        return log(sum((day - made) ** -fading for made, fading in self.traces))

    def chance(self, day: int) -> float:
        return sigmoid((self._activation(day) + 0.7) / 0.4 + 0.6 * self.ability)

    def learn(self, day: int, right: bool) -> None:
        self.traces += ((day, 0.25 + (0.25 * exp(self._activation(day)) if self.traces else 0)),)


class LikeAlgebraLog:
    """As real algebra students seem to the forecast: they forget little, and gain little from an attempt."""

    def __init__(self, ability: float, quirks: Floats) -> None:
        self.ability = ability
        self.memory: Memory | None = None

    def chance(self, day: int) -> float:
        assert self.memory
        stability, _, last_day, rights, wrongs, was_good = self.memory
        away = day - (last_day - date.min).days
        known = clues(Ability(), 1.0, rights, wrongs, was_good, away, stability, log)
        return sigmoid(self.ability + sum(a * b for a, b in zip(_ALGEBRA_WEIGHTS, known, strict=True)))

    def learn(self, day: int, right: bool) -> None:
        self.memory = review(self.memory, right, date.min + timedelta(day))


UNSEEN_MODELS: dict[str, Model] = {"fading traces": FadingTraces, "like the algebra log": LikeAlgebraLog}
