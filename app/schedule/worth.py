"""Whether a question is worth asking on a day, and how strong its claim to a place is."""

from dataclasses import dataclass
from datetime import date
from typing import Any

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
_CLAIM_AT_NO_GAIN = 10.0
_LEAST_CLAIM = 1.0

# An edge is how far the forecast, in log-odds a week after an answer, lies above a stranger's.
_EDGE_DAYS = 7
_WIDEST_EDGE = 3.0
_STRETCH_PER_EDGE = 0.3  # in the logarithm of a gap

_NEARNESS_DAYS = 3  # over which an exam's nearness falls to about a third
_GAIN_PER_SHIFT = 0.4

# With no exam in sight, reviews are ranked as for a far one, and rise as they wait.
_NO_EXAM_DAYS = 80
_NO_EXAM_UPKEEP = 0.02
_GAIN_PER_LATENESS = 0.8  # in its logarithm

# A miss rises each day after so many. Any sooner, and a student who forgets quickly would see only misses.
_PATIENT_DAYS = 4
_NO_EXAM_PATIENT_DAYS = 10
_GAIN_PER_DAY_MISSED = 0.6
_MOST_DAYS_MISSED = 30

_PLAIN_ODDS = 2.5  # about 92%
# After a right answer, a question rests for the shorter of these.
_REST_OF_STABILITY = 1 / 4
_REST_OF_DAYS_LEFT = 1 / 3


@dataclass(frozen=True, slots=True, eq=False)
class Worth:
    situation: Situation
    gain: Floats
    is_wanted: Flags
    is_ripe: Flags  # wanted, or worth a place that would be left empty shortly before its exam
    is_close: Flags  # to its exam

    @property
    def claim(self) -> Floats:
        """Places go to the highest claims. A question that is not worth asking has none."""
        strength = np.maximum(_CLAIM_AT_NO_GAIN + self.gain, _LEAST_CLAIM)
        return np.where(self.is_ripe, strength + LAST_WEEK_CLAIM * self.is_close, 0)


@dataclass(frozen=True, slots=True, eq=False)
class Judge:
    """What the plan knows of a student, apart from their memories."""

    cohort: Cohort
    level: Any  # a number, or an array to judge for several students at once
    ease: Ease  # of the questions to be judged
    effort: Effort
    network: Network = FITTED

    @classmethod
    def at_dawn(cls, forecast: Forecast, ease: Ease, effort: Effort, day: date) -> "Judge":
        """The day's own answers and passing form are left out, so that its plan holds still."""
        return cls(forecast.cohort, forecast.ability.level_at_dawn(day), ease, effort)

    def worth(self, past: Histories, days_left: Ints, shift: Floats | float = 0.0) -> Worth:
        """`shift` supposes that the forecast were so much higher, in log-odds.

        It lowers the gain as well, which allows for the class's weights moving too.
        """
        has_exam, is_close = days_left <= HORIZON_DAYS, days_left <= LAST_WEEK_DAYS
        gap = np.maximum(past.elapsed, 1)
        situation, edge = self._situation(past, gap, days_left, has_exam, shift)
        stretch = self.effort.stretch * np.exp(_STRETCH_PER_EDGE * edge)
        lateness = gap / interval_days(past.stability * stretch)
        gains = gain(situation, self.network) - _GAIN_PER_SHIFT * shift
        gains += _rise_with_waiting(gap, lateness, situation.was_missed, has_exam)

        # The network has met only simulated students, so plain rules hem it in on both sides.
        is_due = lateness >= 1
        is_shaky = is_due & (situation.odds < self.effort.shaky_odds)
        is_plain = ~is_due & ~is_close & (situation.odds > _PLAIN_ODDS)
        is_fresh = gap < np.minimum(_REST_OF_STABILITY * past.stability, _REST_OF_DAYS_LEFT * days_left)
        helps_exam = is_shaky | ((gains > 0) & ~is_plain & ~is_fresh)
        is_wanted = np.where(has_exam, helps_exam, is_due) | situation.was_missed
        needs_last_look = is_close & (gap >= self.effort.last_look * situation.days_left)
        return Worth(situation, gains, is_wanted, is_wanted | needs_last_look, is_close)

    def _situation(
        self, past: Histories, gap: Ints, days_left: Ints, has_exam: Flags, shift: Floats | float
    ) -> tuple[Situation, Floats]:
        """With the edge, since one pass through the forecast serves for both."""
        ability, weights = Ability(self.level), self.cohort.weights
        ahead = np.where(has_exam, np.maximum(days_left, 1), _NO_EXAM_DAYS)  # exam day counts as its eve
        known = Clues(*clues_of(ability, past, np.array([gap, gap + ahead, np.full_like(gap, _EDGE_DAYS)])))
        now, at_exam, week_on = (odds + shift for odds in log_odds(self.cohort, ability, self.ease, known))
        strangers = log_odds(NOTHING_LEARNT.cohort, NOTHING_LEARNT.ability, UNTRIED, known)[-1]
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
        return situation, within(week_on - strangers, _WIDEST_EDGE)


def _rise_with_waiting(gap: Ints, lateness: Floats, was_missed: Flags, has_exam: Flags) -> Floats:
    """So that full days pass nothing over for good, even what the network has given up on."""
    patience = np.where(has_exam, _PATIENT_DAYS, _NO_EXAM_PATIENT_DAYS)
    for_a_miss = _GAIN_PER_DAY_MISSED * np.minimum(np.maximum(gap - patience, 0), _MOST_DAYS_MISSED)
    for_lateness = _GAIN_PER_LATENESS * np.log(np.maximum(lateness, 1))
    rise: Floats = was_missed * for_a_miss + ~has_exam * for_lateness
    return rise
