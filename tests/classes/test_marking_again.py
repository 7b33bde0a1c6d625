import pytest
from click.testing import CliRunner

from app.cli import main
from tests.support.school import COURSE, School


@pytest.fixture
def classroom(tmp_path, database):
    """With a wrong key, under which Ada was right but marked wrong, and Bob the other way round."""
    classroom = School(
        tmp_path, database, as_class=True, course=COURSE.replace("answer: 2 * n", "answer: 3 * n")
    )
    classroom.feedback = classroom.student("ada").ask("double").submit(answer="42")
    classroom.student("bob").ask("double").submit(answer="63")
    classroom.edit("answer: 3 * n", "answer: 2 * n")
    return classroom


@pytest.fixture
def remark(classroom, location):
    return lambda *more: (
        CliRunner().invoke(main, ["remark", str(classroom.path), "--database", location, *more]).output
    )


def test_the_command_shows_what_would_change_and_changes_nothing_unasked(classroom, remark):
    said = remark()
    assert "double: Ada answered '42': wrong -> right" in said
    assert "double: Bob answered '63': right -> wrong" in said
    assert classroom.rows("revisions") == []


def test_corrections_are_appended_and_schedules_rebuilt(classroom, remark):
    log, (ada, bob) = classroom.rows("answers"), classroom.rows("records")
    remark("--yes")
    assert classroom.rows("answers") == log
    assert [record.stability for record in classroom.rows("records")] == [bob.stability, ada.stability]
    feedback = classroom.feedback.reload()
    assert (feedback.result, feedback.text(".compared dd")) == ("right", "42 42")
    assert "marked again" in feedback
    assert "0 would change" in remark("--yes")
    assert len(classroom.rows("revisions")) == 2


def test_a_fix_that_is_undone_can_be_marked_back(classroom, remark):
    remark("--yes")
    classroom.edit("answer: 2 * n", "answer: 3 * n")
    remark("--yes")
    assert classroom.feedback.reload().result == "wrong"


def test_it_works_in_the_browser_and_only_for_the_version_that_was_shown(classroom):
    page = classroom.instructor().get("/instructor/remark").follow(".list a")
    assert "2 would change result" in page
    classroom.edit("That is half", "That's half")
    assert page.submit().status == 400
    assert "2 results changed" in page.reload().submit()


def test_answers_to_what_is_now_a_different_question_are_left_alone(classroom, remark):
    classroom.edit("id: double\n        type: number", "id: old\n        type: number")
    classroom.edit("id: word", "id: double")
    assert "2 answers left alone" in remark("--yes")
    assert classroom.rows("revisions") == []


def test_a_right_answer_does_not_lose_by_a_key_for_different_wording(classroom, remark):
    classroom.edit("What is twice", "What is double")
    assert "wording has changed" in remark("--yes")
    assert [record.first_was_good for record in classroom.rows("records")] == [True, True]


def test_a_guess_stays_a_guess_through_two_corrections(classroom, remark):
    classroom.student("cat").ask("double").submit(answer="42").submit(rating="guessed")
    for old, new in [("2 * n\n", "4 * n\n"), ("4 * n\n", "2 * n\n")]:
        classroom.edit(f"answer: {old}", f"answer: {new}")
        remark("--yes")
    assert not classroom.rows("records")[2].first_was_good


def test_the_list_clears_until_a_question_that_was_open_during_the_fix_is_answered(classroom, remark):
    teacher, still_open = classroom.instructor(), classroom.student("cat").ask("word")
    classroom.edit("answer: fit", "answer: train")
    remark("--yes")
    assert teacher.get("/instructor/remark").text(".list") == ""
    still_open.submit(answer="train")
    assert teacher.get("/instructor/remark").text(".list") == "Word word1 answer"
