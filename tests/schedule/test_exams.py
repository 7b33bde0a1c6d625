import random
from collections import Counter

import pytest

from app.schedule.memory import due_day

ALL = range(70)


@pytest.mark.parametrize(
    ("count", "exams"),
    [
        (70, {4: ALL}),
        (100, {5: range(100)}),
        (200, {2: range(170, 200)}),
        (300, {20: range(250, 300)}),
        (120, {2: range(90, 120), 6: range(120)}),
        (150, {12: range(100, 150), 3: range(40, 80)}),
    ],
)
def test_every_question_is_met_before_its_exam_if_the_days_allow(learner, count, exams):
    student = learner(count, exams)
    for day in range(max(exams)):
        assert len(student.practise(day)) <= 20
        assert {str(at) for at in exams.get(day + 1, ())} <= student.memories.keys()


def test_meeting_the_questions_leaves_time_to_review_them_despite_days_off(learner):
    student = learner(150, {28: range(150)})
    asked = Counter(question for day in range(28) if day % 7 < 5 for question in student.practise(day))
    assert min(asked[question] for question in range(150)) >= 2


def test_a_course_too_big_to_meet_still_gets_reviews(learner):
    student = learner(5000, {60: range(5000)})
    first = student.practise(0, good=lambda *_: False)
    assert len(set(first) & set(student.due(1))) == 5


def test_a_distant_exam_leaves_the_course_order_alone(learner):
    assert learner(70, {60: range(50, 70)}).due(0) == list(range(10))


def test_a_question_that_plain_fsrs_would_leave_until_after_the_exam_is_asked_before_it(learner):
    student = learner(1, {40: [0]})
    student.knows([0], stability=46, last_day=0, difficulty=2.1)
    assert due_day(student.memories["0"]) > student.date(40)
    assert student.due(2) == []
    assert student.due(35) == [0]


@pytest.mark.parametrize("days_left", [1, 0], ids=["tomorrow", "today"])
def test_an_exam_at_hand_takes_the_whole_share(learner, days_left):
    student = learner(70, {days_left: range(40, 70)})
    student.knows(range(20), stability=1, last_day=-20)
    student.knows(range(40, 62), stability=5, last_day=-9)
    due = student.due(0)
    assert due[:8] == list(range(62, 70))
    assert len(due) == 20
    assert {*due, *map(int, student.plan(0).extra[:10])} == set(range(40, 70))


def test_an_exam_that_moves_changes_the_plan_at_once(learner):
    student = learner(10, {100: range(10)})
    student.knows(range(10), stability=60, last_day=-12)
    assert student.due(0) == []
    student.set_exams({3: range(10)})
    assert len(student.due(0)) == 10


def test_each_question_aims_at_its_own_next_exam(learner):
    student = learner(20, {90: range(20), -30: range(20), 3: range(10)})
    student.knows(range(20), stability=80, last_day=-15)
    assert sorted(student.due(0)) == list(range(10))
    assert student.due(4) == []
    assert sorted(student.due(85)) == list(range(20))


@pytest.mark.parametrize("exam_day", [-400, -1, 3000, 2_900_000])
def test_a_past_or_far_off_exam_gives_plain_fsrs(learner, exam_day):
    student = learner(12, {exam_day: range(12)})
    for question in range(12):
        student.knows([question], stability=question + 0.6, last_day=-5)
    expected = {int(key) for key, memory in student.memories.items() if due_day(memory) <= student.date(0)}
    assert set(student.due(0)) == expected == set(range(5))


@pytest.mark.parametrize("days_left", [1, 2, 7, 30, 80, 120, 121])
@pytest.mark.parametrize("misses", [1, 2, 5, 20])
def test_a_question_missed_again_and_again_is_never_given_up(learner, days_left, misses):
    student = learner(1, {days_left: [0]})
    for day in range(-misses, 0):
        student.answer(0, day, good=False)
    assert student.due(0) == [0]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize("exams", [{}, {83: range(100)}], ids=["no exam", "exam"])
def test_on_full_days_no_miss_is_passed_over_for_two_weeks(learner, exams, seed):
    student, rng, left_over = learner(100, exams), random.Random(seed), 0
    for day in range(50):
        left_over += student.plan(day).left_over
        student.practise(day, good=lambda *_: rng.random() < 0.5)
        missed_on = [memory.last_day for memory in student.memories.values() if not memory.was_good]
        assert (student.date(day) - min(missed_on)).days < 14
    assert left_over > 500


@pytest.mark.parametrize(("count", "exam_day"), [(30, 21), (60, 40), (60, 90)])
@pytest.mark.parametrize("pace", ["normal", "thorough"])
def test_a_student_who_knows_it_all_sees_it_all_in_the_last_week(learner, count, exam_day, pace):
    student = learner(count, {exam_day: range(count)})
    student.pace = pace
    days = [student.practise(day, good=lambda *_: True) for day in range(exam_day)]
    assert {question for asked in days[-7:] for question in asked} == set(range(count))
    assert days[-1]
