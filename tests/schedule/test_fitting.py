import runpy
from copy import deepcopy

import numpy as np
import pytest
from click.testing import CliRunner

from app.schedule.forecast.beliefs import Cohort
from app.schedule.forecast.chances import eases
from app.schedule.gains import FITTED, Situation
from app.schedule.memory import review
from app.schedule.network import evaluate, network_of
from app.schedule.pace import effort_at
from benchmarks.schedule.course import Course, date_of
from benchmarks.schedule.fitting.__main__ import main
from benchmarks.schedule.fitting.classes import Class
from benchmarks.schedule.fitting.diary import Day, Trial
from benchmarks.schedule.fitting.futures import true_gains
from benchmarks.schedule.fitting.regression import Lessons, Regression
from benchmarks.schedule.memories import MODELS

EXAM_DAY = 5
EFFORT = effort_at(-2)
ROOM, ABSENT = -np.inf, np.inf


def always(gain):
    return network_of([[[0] * len(Situation._fields) + [gain]]])


def gain_found(trace, bars, network):
    """Of a question that was right on day 0. `bars` has the later days of practice; the first is tried."""
    group = Class(Course(1, EXAM_DAY, EXAM_DAY), None, [EFFORT], None, None, None)
    ease = eases(Cohort(), ["0"])
    diary = [
        Day(Cohort(), ease, np.array([3.0]), np.array([bars.get(day, ABSENT)])) for day in range(EXAM_DAY)
    ]
    diary[min(bars)].trials.append(Trial(0, 0, review(None, True, date_of(0)), deepcopy(trace), None, 0))
    (found,) = true_gains(group, diary, network, np.random.default_rng(0))
    return found


def exam_worth(trace, days_asked):
    """By plain recursion over the answers, in attempts."""
    if not days_asked:
        return trace.chance(EXAM_DAY) / EFFORT.price
    day, *later = days_asked
    right, wrong = deepcopy(trace), deepcopy(trace)
    right.learn(day, True)
    wrong.learn(day, False)
    return trace.chance(day) * exam_worth(right, later) + (1 - trace.chance(day)) * exam_worth(wrong, later)


@pytest.fixture(params=MODELS)
def trace(request):
    """Both answers are likely enough on day 3 to be followed, so that nothing is drawn at random."""
    made = MODELS[request.param](0.0 if request.param == "half-life" else -1.0, np.zeros(21))
    made.learn(0, True)
    return made


def test_on_the_eve_a_true_gain_is_the_rise_in_exam_recall_less_the_attempt(trace):
    expected = exam_worth(trace, [4]) - exam_worth(trace, []) - 1
    assert gain_found(trace, {4: ROOM}, always(9)) == pytest.approx(expected)


def test_each_future_pays_for_its_later_attempts_and_for_the_reviews_that_they_displace(trace):
    cost = 1 + 0.5
    waiting = exam_worth(trace, [4]) - cost
    asking = exam_worth(trace, [3, 4]) - 1 - cost
    assert gain_found(trace, {3: ROOM, 4: 0.5}, always(9)) == pytest.approx(asking - waiting)


def test_a_future_wins_no_place_on_a_day_that_is_full_of_greater_gains(trace):
    expected = exam_worth(trace, [3]) - exam_worth(trace, []) - 1
    assert gain_found(trace, {3: ROOM, 4: 10}, always(9)) == pytest.approx(expected)


def test_the_app_evaluates_a_network_as_the_library_that_fitted_it_does():
    rng = np.random.default_rng(0)
    inputs = rng.uniform(-2, 2, (2000, len(Situation._fields))).astype(np.float32)
    regression = Regression(seed=0)
    layers = regression.fit(Lessons(inputs, abs(inputs[:, 0]) - inputs[:, 1], np.ones(2000)), batches=60)
    assert evaluate(network_of(layers), inputs.T) == pytest.approx(
        regression.model.predict(inputs), abs=0.005
    )


def test_the_command_writes_a_network_of_the_shape_that_is_shipped(tmp_path):
    out = tmp_path / "fitted.py"
    result = CliRunner().invoke(main, ["--rounds", "2", "--classes", "1", "--seed", "1", "--out", str(out)])
    assert result.exit_code == 0, result.output
    written = network_of(runpy.run_path(out)["LAYERS"])
    assert [layer.weights.shape for layer in written] == [layer.weights.shape for layer in FITTED]
