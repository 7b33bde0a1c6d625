from itertools import pairwise

import pytest

from app.schedule.plan import DayPlan, default_share


@pytest.mark.parametrize(("count", "share"), [(0, 20), (70, 20), (180, 30), (300, 40), (5000, 40)])
def test_the_default_share_is_a_sixth_of_the_course_within_bounds(count, share):
    assert default_share(count) == share


@pytest.mark.parametrize("exams", [{}, {60: range(70)}])
@pytest.mark.parametrize(("share", "new"), [(1, 1), (10, 5), (20, 10), (40, 20)])
def test_the_first_day_is_half_a_share_of_new_questions_in_course_order(learner, exams, share, new):
    assert learner(70, exams, share).practise(0) == list(range(new))


@pytest.mark.parametrize("exams", [{}, {12: range(70)}, {9: range(30, 50), 25: range(70)}])
def test_the_plan_holds_still_while_it_is_worked_through(learner, exams):
    student = learner(70, exams)
    for day in (0, 1, 2, 4, 5, 8, 9, 10, 20):
        planned = student.due(day)
        assert student.practise(day) == planned
        assert len(set(planned)) == len(planned) <= 20


def test_answers_given_elsewhere_count_against_the_share(learner):
    student = learner(70)
    student.knows(range(70), stability=2, last_day=-10)
    for question in range(55, 70):
        student.answer(question, 0)
    assert len(student.due(0)) == 5
    student.share = 10
    assert student.due(0) == []


def test_reviews_mix_topics(learner):
    student = learner(30)
    student.knows(range(30), stability=200, last_day=-1)
    student.knows(range(6), stability=1, last_day=-9)
    student.knows([*range(10, 16), *range(20, 26)], stability=2, last_day=-9)
    topics = [question // 10 for question in student.practise(0)]
    assert len(topics) == 18
    assert all(one != following for one, following in pairwise(topics))


@pytest.mark.parametrize("exams", [{}, {30: range(100)}])
def test_three_weeks_away_leave_a_normal_day_with_the_most_useful_first(learner, exams):
    student = learner(100, exams)
    student.knows(range(100), stability=20, last_day=-21)
    fading = range(3, 100, 10)
    student.knows(fading, stability=3, last_day=-21)
    due = student.due(0)
    assert len(due) == 20
    assert due[:10] == list(fading)


def test_keep_going_offers_fifty_others_with_what_is_overdue_first(learner):
    student = learner(100)
    student.knows(range(100), stability=200, last_day=-1)
    student.knows(range(70, 100), stability=2, last_day=-9)
    student.answer(99, 0)
    plan = student.plan(0)
    assert len(set(plan.extra)) == 50
    assert not {"99", *plan.due} & set(plan.extra)
    assert {*plan.due, *plan.extra[:10]} == {str(at) for at in range(70, 99)}


def test_keep_going_continues_the_course_after_the_first_day(learner):
    student = learner(70)
    student.practise(0)
    assert student.plan(0).extra == [str(at) for at in range(10, 60)]


def test_memories_of_removed_questions_are_ignored(learner):
    student = learner(5)
    student.knows(range(100, 130), stability=1, last_day=0)
    student.knows(range(130, 160), stability=1, last_day=-9)
    assert student.plan(0) == DayPlan(["0", "1", "2", "3", "4"], [])


def test_a_course_with_nothing_open_has_an_empty_plan(learner):
    assert learner(0).plan(0) == DayPlan([], [])
