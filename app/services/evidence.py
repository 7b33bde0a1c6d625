"""Students' real answers, for an instructor: by mistake, by question, by student, or one at a time."""

from dataclasses import dataclass

from app.course.variant import Variant
from app.services.paging import Page, page_of
from app.services.refusals import NotFound
from app.services.visit import Visit
from app.storage import attempts, class_figures, learners, log, reports
from app.storage.attempts import Attempt
from app.storage.learners import Learner
from app.storage.log import Answer
from app.storage.reports import Report


@dataclass(frozen=True, slots=True)
class Given:
    answer: Answer
    student: str
    title: str


def answers_given(visit: Visit, page: int, mistake: str, question: str, student: int | None) -> Page[Given]:
    """Those with the mistake, or else to the question, or else by the student."""
    with visit.site.database.read() as db:
        found = page_of(
            lambda start, n: class_figures.newest_attempts(db, mistake, question, student, start, n), page
        )
        answers = {answer.attempt_id: answer for answer in log.to_attempts(db, found.rows)}
        names = learners.names(db, [answer.learner_id for answer in answers.values()])
    listed = (answers[attempt_id] for attempt_id in found.rows if attempt_id in answers)
    rows = [
        Given(answer, names.get(answer.learner_id, ""), visit.title_of(answer.question_id))
        for answer in listed
    ]
    return Page(rows, found.number, found.has_more)


def attempt_seen(visit: Visit, attempt_id: int) -> tuple[Attempt, Variant, Learner, list[Report]]:
    with visit.site.database.read() as db:
        attempt = attempts.find(db, attempt_id)
        if not attempt or not (student := learners.find(db, attempt.learner_id)):
            raise NotFound("There is no such answer.")
        return attempt, Variant.from_json(attempt.variant_json), student, reports.of_attempt(db, attempt_id)
