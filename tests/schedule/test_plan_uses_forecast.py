import random
from itertools import product
from statistics import geometric_mean

import numpy as np
import pytest

from app.schedule.forecast.beliefs import Ability, Clues, Cohort, Ease
from app.schedule.forecast.chances import Forecast
from app.schedule.forecast.histories import Histories
from app.schedule.memory import Memory, review
from app.schedule.pace import PACES, effort_of
from app.schedule.worth import Judge

EXAMS = pytest.mark.parametrize("exams", [{}, {50: range(70)}], ids=["no exam", "exam"])


# The days of answers, with a miss as a negative day. The last is on day 30.
HISTORIES = [[30], [26, 30], [10, 14, 30], [-29, 30], [-26, 27, 30]]


def first_wait(student, history):
    student.memories = {}
    for day in history:
        student.memories["0"] = review(student.memories.get("0"), day > 0, student.date(abs(day)))
    return next(wait for wait in range(1, 300) if student.due(30 + wait))


@pytest.mark.parametrize("exam_days", [[-1], [44, 60, 80, 130]], ids=["no exam", "exam"])
@pytest.mark.parametrize(
    "forecast",
    [
        lambda z: Forecast(ability=Ability(level=z)),
        lambda z: Forecast(Cohort(questions={"0": Ease(level=z)})),
    ],
    ids=["student", "class"],
)
def test_what_is_plainly_known_waits_longer_and_what_is_not_returns_sooner(learner, exam_days, forecast):
    days = []
    for level in (-2, 0, 2):
        students = [learner(1, {day: [0]}) for day in exam_days]
        for student in students:
            student.forecast = forecast(level)
        days.append(geometric_mean(first_wait(*case) for case in product(students, HISTORIES)))
    assert days[0] < days[1] < days[2]


@EXAMS
def test_each_pace_asks_for_more_than_the_one_before(learner, exams):
    attempts = []
    for pace in PACES:
        student = learner(40, exams)
        student.pace, rng = pace, random.Random(0)
        attempts.append(
            sum(len(student.practise(day, good=lambda *_, rng=rng: rng.random() < 0.8)) for day in range(50))
        )
    assert 1.05 * attempts[0] < attempts[1] < attempts[2] / 1.05


@EXAMS
def test_a_miss_is_asked_the_next_day_even_of_a_strong_student_at_a_light_pace(learner, exams):
    student = learner(1, exams)
    student.pace, student.forecast = "light", Forecast(ability=Ability(level=4))
    student.knows([0], stability=200, last_day=-30)
    student.answer(0, 0, good=False)
    assert student.due(1) == [0]


@pytest.mark.parametrize("pace", PACES)
def test_one_right_answer_is_soon_checked_however_far_off_the_exam_is(learner, pace):
    student = learner(1, {100: [0]})
    student.pace, student.forecast = pace, Forecast(ability=Ability(level=-0.5))
    student.answer(0, 0)
    assert any(student.due(day) for day in range(1, 10))


def with_gain(monkeypatch, value):
    monkeypatch.setattr("app.schedule.worth.gain", lambda situation, _: np.full_like(situation.odds, value))


@pytest.mark.parametrize(
    ("ease", "paces"), [(-1, PACES), (0, ["normal", "thorough"]), (0.6, ["thorough"]), (2, [])]
)
def test_what_is_shaky_keeps_to_its_gap_however_little_the_network_expects(learner, monkeypatch, ease, paces):
    with_gain(monkeypatch, -5)
    for pace in PACES:
        student = learner(1, {100: [0]})
        student.pace, student.forecast = pace, Forecast(Cohort(questions={"0": Ease(level=ease)}))
        student.knows([0], stability=12, last_day=0)
        assert (student.due(4), student.due(21)) == ([], [0] * (pace in paces))


@pytest.mark.parametrize(
    ("level", "exam_day", "first"),
    [(0, 100, 5), (0, 8, 2), (3, 100, 49), (3, 30, 23)],
    ids=["a quarter of its stability", "a third of the days left", "its whole gap", "the last week"],
)
def test_a_right_answer_rests_however_much_the_network_expects(learner, monkeypatch, level, exam_day, first):
    with_gain(monkeypatch, 5)
    student = learner(1, {exam_day: [0]})
    student.forecast = Forecast(ability=Ability(level=level))
    student.knows([0], stability=20, last_day=0)
    assert next(day for day in range(1, exam_day) if student.due(day)) == first


def test_spare_places_are_used_on_an_exams_eve_but_nothing_is_left_over_for_want_of_them(
    learner, monkeypatch
):
    with_gain(monkeypatch, -0.5)
    student = learner(30, {1: range(30)})
    student.knows(range(30), stability=150, last_day=-4)
    assert (len(student.due(0)), student.plan(0).left_over) == (20, 0)


def test_with_no_exam_a_review_that_is_left_over_rises_above_newer_ones(learner, monkeypatch):
    with_gain(monkeypatch, 1)
    student = learner(2, share=1)
    student.knows([0], stability=5, last_day=-6)
    student.knows([1], stability=5, last_day=-20)
    assert student.due(0) == [1]


@pytest.mark.parametrize("level", [-50, 0, 50])
@pytest.mark.parametrize("exams", [{}, {0: range(3)}, {120: range(3)}])
def test_a_miss_keeps_a_claim_far_outside_what_the_network_has_met(learner, exams, level):
    student = learner(3, exams)
    for at, (stability, days_ago, count) in enumerate([(0.001, 1, 500), (30_000, 1, 1), (0.001, 9000, 1)]):
        student.memories[str(at)] = Memory(stability, 10.0, student.date(-days_ago), count, count, False)
    past = Histories.of(student.syllabus.ids, student.memories, student.date(0))
    judge = Judge(Cohort(Clues(*[level / 10] * 10)), level, Ease(), effort_of("light"))
    claims = judge.worth(past, student.syllabus.days_left(student.date(0))).claim
    assert (np.isfinite(claims) & (claims > 0)).all()
