"""For the instructor: what the class has got wrong, written and reported."""

from flask import Blueprint, render_template
from flask.typing import ResponseReturnValue

from app.services import evidence, reporting
from app.services.reteach import overview
from app.services.roster import roster
from app.web.access import open_to
from app.web.context import address, asked, asked_number, go_to, site, visit
from app.web.pages import authoring
from app.web.pages.members import invitation_to_class
from app.web.question_form import QuestionForm

pages = Blueprint("results", __name__, url_prefix="/instructor")

_STUDENTS_ON_THE_CLASS_PAGE = 40


@pages.get("")
@open_to("instructors")
def home() -> str:
    if not site().is_class:
        return authoring.course()
    figures = overview(visit())
    topics, students = roster(visit(), 1, _STUDENTS_ON_THE_CLASS_PAGE)
    door = None if figures.students else invitation_to_class()
    return render_template(
        "instructor/class.html", overview=figures, topics=topics, students=students, door=door
    )


@pages.get("/answers")
@open_to("instructors", class_only=True)
def answers() -> str:
    mistake, question, student = asked("mistake"), asked("question"), asked_number("student")
    page = evidence.answers_given(visit(), asked_number("page") or 1, mistake, question, student)
    query = {"mistake": mistake, "question": question, "student": student}
    return render_template("instructor/answers.html", page=page, query=query)


@pages.get("/attempts/<id:attempt_id>")
@open_to("instructors", class_only=True)
def attempt(attempt_id: int) -> str:
    seen, variant, student, reports = evidence.attempt_seen(visit(), attempt_id)
    answer = seen.answer
    entries = answer.entries if answer else [[] for _ in variant.parts]
    form = QuestionForm.of(variant, entries, answer.mark if answer else None, whose="Their")
    return render_template(
        "instructor/attempt.html", attempt=seen, form=form, student=student, reports=reports
    )


@pages.get("/reports")
@open_to("instructors", class_only=True)
def reports() -> str:
    return render_template(
        "instructor/reports.html", page=reporting.reports_page(visit(), asked_number("page") or 1)
    )


@pages.post("/reports/<id:report_id>/close")
@open_to("instructors", class_only=True)
def close_report(report_id: int) -> ResponseReturnValue:
    reporting.close_report(visit(), report_id)
    return go_to(address("/instructor/reports"))
