"""The gain of asking a question today rather than waiting, in attempts and beyond the one that it takes.

It depends on every later choice up to the exam, so a small network estimates it.
`benchmarks.schedule.fitting` fits the network, by trying both choices on simulated students.
"""

from typing import Any, NamedTuple

import numpy as np

from app.schedule.fitted import LAYERS
from app.schedule.memory import Floats
from app.schedule.network import Network, Singles, evaluate, network_of

HORIZON_DAYS = 120  # an exam further off than this does not shape the schedule
FITTED = network_of(LAYERS)


class Situation(NamedTuple):
    """What a gain depends on, as numbers or arrays. Odds are log-odds."""

    log_stability: Any
    difficulty: Any
    log_gap: Any  # since the last answer
    log_rights: Any
    log_wrongs: Any
    was_missed: Any
    retention: Any  # the forecast's clue of that name, today
    retention_at_exam: Any  # with no practice before it
    odds: Any  # the forecast, today
    odds_at_exam: Any
    days_left: Any
    log_days_left: Any
    exam_nearness: Any  # 1 on its eve, and next to nothing ten days before
    level: Any  # the student's, in reviews
    # The weights that the class has learnt for these clues, which tell how it learns and forgets.
    weight_of_rights: Any
    weight_of_wrongs: Any
    weight_of_time_away: Any
    weight_of_retention: Any
    log_price: Any
    upkeep: Any


# Values are held within these, since the network knows nothing of what lies beyond.
_LEAST, _MOST = np.array(
    Situation(
        log_stability=(-3, 6),
        difficulty=(1, 10),
        log_gap=(0, 5),
        log_rights=(0, 2.6),
        log_wrongs=(0, 2.6),
        was_missed=(0, 1),
        retention=(-2.5, 4.5),
        retention_at_exam=(-3, 3),
        odds=(-3, 7),
        odds_at_exam=(-3, 6),
        days_left=(1, HORIZON_DAYS),
        log_days_left=(0, np.log(HORIZON_DAYS)),
        exam_nearness=(0, 1),
        level=(-2, 2),
        weight_of_rights=(-0.2, 1.2),
        weight_of_wrongs=(-0.4, 1.3),
        weight_of_time_away=(-0.35, 0),
        weight_of_retention=(0, 1.5),
        log_price=(-4.2, -1.8),
        upkeep=(0, 0.04),
    ),
    dtype=np.float32,
).T[:, :, None]
_MIDDLE, _SCALE = (_LEAST + _MOST) / 2, 4 / (_MOST - _LEAST)


def gain(situation: Situation, network: Network = FITTED) -> Floats:
    """Positive where a question is worth an attempt today."""
    gains = evaluate(network, inputs_of(situation)).astype(np.float64)
    # Rounded, as the last digits vary with a question's place in the array, and would break ties at random.
    return gains.round(3).reshape(situation.odds.shape)


def inputs_of(situation: Situation) -> Singles:
    """A row for each field, scaled to lie between -2 and 2, and a column for each of the odds."""
    inputs = np.empty((len(situation), *situation.odds.shape), dtype=np.float32)
    for row, values in enumerate(situation):
        inputs[row] = values
    inputs = inputs.reshape(len(situation), -1)
    inputs -= _MIDDLE
    inputs *= _SCALE
    return inputs.clip(-2, 2, out=inputs)
