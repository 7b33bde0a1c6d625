"""How much a student wants to practise."""

from typing import Literal, NamedTuple

Pace = Literal["light", "normal", "thorough"]

STEPS: dict[Pace, int] = {"light": -2, "normal": 0, "thorough": 2}
PACES = tuple(STEPS)


class Effort(NamedTuple):
    """`price` and `upkeep` are in questions recalled at the exam."""

    price: float  # the least that an attempt must be worth
    upkeep: float  # the worth of knowing a question for a day, long before its exam
    stretch: float  # of FSRS's gaps
    shaky_odds: float  # in log-odds; a question forecast below this keeps to those gaps, exam or not
    last_look: float  # in the last week, a spare place goes to what has waited so many times the days left


def effort_at(step: float) -> Effort:
    """0 is the normal pace, and higher means more practice. Up to the light pace, only the exam counts."""
    beyond_light = step - STEPS["light"]
    price = (1.05 if beyond_light > 0 else 1.25) ** -beyond_light / 36
    return Effort(price, 0.007 * max(beyond_light, 0), 1.2**-step, 1.0 + 0.3 * step, 4 * 1.6**-step)


def effort_of(pace: Pace | Effort) -> Effort:
    return pace if isinstance(pace, Effort) else effort_at(STEPS[pace])
