"""Whether a question is worth asking on a day, and how strong its claim to a place is."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from app.schedule.forecast.beliefs import UNTRIED, Ability, Clues, Cohort, Ease
from app.schedule.forecast.chances import NOTHING_LEARNT, Forecast, clues_of, log_odds, within
from app.schedule.forecast.histories import Flags, Histories, Ints
from app.schedule.gains import FITTED, HORIZON_DAYS, Situation, gain
from app.schedule.memory import Floats, interval_days
from app.schedule.network import Network
from app.schedule.pace import Effort

LAST_WEEK_DAYS = 7  # this close to an exam, its questions come before all others
LAST_WEEK_CLAIM = 1000.0
_LEAST_GAIN = -2.0
_LEAST_CLAIM = 1.0

# An edge is how far the forecast, in log-odds a week after an answer, lies above a stranger's.
_EDGE_DAYS = 7
_WIDEST_EDGE = 3.0
_STRETCH_PER_EDGE = 0.3  # in the logarithm of a gap

_NEARNESS_DAYS = 3
# With no exam in sight, reviews are ranked as for a far one, and for knowing them from day to day.
_NO_EXAM_DAYS = 80
_NO_EXAM_UPKEEP = 0.02
# After a right answer, a question rests for the shorter of these.
_REST_OF_STABILITY = 1 / 4
_REST_OF_DAYS_LEFT = 1 / 3


@dataclass(frozen=True, slots=True, eq=False)
class Worth:
    situation: Situation
    gain: Floats
    is_wanted: Flags
    is_close: Flags  # to its exam

    @property
    def claim(self) -> Floats:
        """Places go to the highest claims. A question that is not worth asking has none."""
        strength = _LEAST_CLAIM + np.maximum(self.gain - _LEAST_GAIN, 0) + LAST_WEEK_CLAIM * self.is_close
        return np.where(self.is_wanted, strength, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Judge:
    """What the plan knows of a student, apart from their memories."""

    cohort: Cohort
    level: float
    ease: Ease  # of the questions to be judged
    effort: Effort
    network: Network = FITTED

    @classmethod
    def at_dawn(cls, forecast: Forecast, ease: Ease, effort: Effort, day: date) -> "Judge":
        """The day's own answers and passing form are left out, so that its plan holds still."""
        return cls(forecast.cohort, forecast.ability.level_at_dawn(day), ease, effort)

    def worth(self, past: Histories, days_left: Ints, shift: Floats | float = 0.0) -> Worth:
        """`shift` supposes that the forecast were so much higher, in log-odds."""
        ability, weights = Ability(self.level), self.cohort.weights
        has_exam = days_left <= HORIZON_DAYS
        ahead = np.where(has_exam, np.maximum(days_left, 1), _NO_EXAM_DAYS)  # exam day counts as its eve
        gap = np.maximum(past.elapsed, 1)
        known = Clues(*clues_of(ability, past, np.array([gap, gap + ahead, np.full_like(gap, _EDGE_DAYS)])))
        now, at_exam, week_on = (odds + shift for odds in log_odds(self.cohort, ability, self.ease, known))
        retention, retention_at_exam, _ = np.asarray(known.retention)
        situation = Situation(
            log_stability=np.log(past.stability),
            difficulty=past.difficulty,
            log_gap=np.log(gap),
            log_rights=known.rights,
            log_wrongs=known.wrongs,
            was_missed=past.was_missed,
            retention=retention,
            retention_at_exam=retention_at_exam,
            odds=now,
            odds_at_exam=at_exam,
            days_left=ahead,
            log_days_left=np.log(ahead),
            exam_nearness=np.exp((1 - ahead) / _NEARNESS_DAYS),
            level=self.level * (1 + weights.level_if_met) + shift,
            weight_of_rights=weights.rights,
            weight_of_wrongs=weights.wrongs,
            weight_of_time_away=weights.time_away,
            weight_of_retention=weights.retention,
            log_price=np.log(self.effort.price),
            upkeep=np.where(has_exam, self.effort.upkeep, _NO_EXAM_UPKEEP),
        )
        gains = gain(situation, self.network)

        strangers = log_odds(NOTHING_LEARNT.cohort, NOTHING_LEARNT.ability, UNTRIED, known)[-1]
        edge = within(week_on - strangers, _WIDEST_EDGE)
        is_due = gap >= interval_days(past.stability * self.effort.stretch * np.exp(_STRETCH_PER_EDGE * edge))
        # Whatever the network says, what is shaky comes back, and what was just right is left to settle.
        is_shaky = is_due & (now < self.effort.shaky_odds)
        is_rested = gap >= np.minimum(_REST_OF_STABILITY * past.stability, _REST_OF_DAYS_LEFT * ahead)
        is_wanted = np.where(has_exam, is_shaky | (is_rested & (gains > 0)), is_due) | situation.was_missed
        return Worth(situation, gains, is_wanted, days_left <= LAST_WEEK_DAYS)
