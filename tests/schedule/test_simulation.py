import json

import pytest
from click.testing import CliRunner

from benchmarks.schedule.__main__ import main
from benchmarks.schedule.compare import match
from benchmarks.schedule.memories import MODELS
from benchmarks.schedule.term import Outcome


def test_the_schedule_beats_fsrs_on_exam_day_at_equal_attempts_in_every_model():
    output = CliRunner().invoke(main, ["--students", "3", "--seed", "1", "--json"]).output
    results = [json.loads(line) for line in output.splitlines()]
    assert [result["model"] for result in results] == list(MODELS)
    for result in results:
        assert result["exam_gain"] > 0
        assert result["attempts_ratio"] < 1
        assert result["at_equal_attempts"]["Reprise"]["attempts"] == pytest.approx(result["fsrs"]["attempts"])


def rising(step):
    return Outcome(attempts=100 + 10 * step, exam=80 + step, later=0, term=0)


@pytest.mark.parametrize(("attempts", "exam"), [(125, 82.5), (100, 80), (67, 76.7)])
def test_policies_are_matched_between_two_measured_settings(attempts, exam):
    assert match(rising, "attempts", attempts).exam == pytest.approx(exam)


def test_a_figure_that_no_setting_reaches_is_not_extrapolated():
    assert match(rising, "exam", 99) is None
