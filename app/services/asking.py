"""Puts a question in front of a student."""

import secrets
from dataclasses import replace

from app.core.formula import FormulaError
from app.core.schedule.study_day import study_day
from app.core.sitting import Sitting
from app.course.drawing import draw
from app.course.question import Question
from app.services.ownership import own_attempt
from app.services.planning import Wish, begun, current_sitting, left_in_round
from app.services.refusals import NotFound
from app.services.viewing import Shown, shown
from app.services.visit import Visit
from app.storage import attempts, learners
from app.storage.attempts import Attempt
from app.storage.database import Connection


def ask(visit: Visit, wish: Wish) -> Shown | None:
    """None if there is nothing left to ask."""
    with visit.writing() as (db, visit):
        sitting, wish = current_sitting(db, visit, wish.more), begun(db, visit, wish)
        resumed = sitting.open_attempt if wish.is_for_the_day else None
        attempt = own_attempt(db, visit, resumed) if resumed else None
        while attempt is None and (question_id := _choose(db, visit, wish, sitting)):
            if question := visit.askable(question_id):
                attempt = _open_attempt(db, visit, question)
            if attempt is None and wish.question:
                raise NotFound("There is no such question, or it is not available just now.")
            if attempt is None:
                sitting = sitting.without(question_id)
        sitting = replace(sitting, open_attempt=attempt.id if attempt else None)
        learners.save_sitting(db, visit.learner.id, sitting)
        return shown(db, visit, attempt, wish, sitting) if attempt else None


def _choose(db: Connection, visit: Visit, wish: Wish, sitting: Sitting) -> str | None:
    if wish.question:
        return wish.question
    if wish.is_round:
        return next(iter(left_in_round(db, visit, wish, sitting)), None)
    return sitting.next_question(keep_going=wish.more)


def _open_attempt(db: Connection, visit: Visit, question: Question) -> Attempt | None:
    """None if the question turns out to be broken."""
    last = attempts.latest(db, visit.learner.id, question.id)
    if last and not last.answer and not _is_stale(last, question, visit):
        return last
    seed = secrets.randbelow(10**9)
    try:
        variant = draw(question, seed, first=last is None, unlike=last.fingerprint if last else None).variant
    except FormulaError as error:
        visit.edition.withhold(question, error, seed)
        return None
    return attempts.add(
        db,
        variant.to_json(),
        learner_id=visit.learner.id,
        question_id=question.id,
        version=question.version,
        seed=seed,
        fingerprint=variant.fingerprint,
        issued_at=visit.now,
    )


def _is_stale(unanswered: Attempt, question: Question, visit: Visit) -> bool:
    """One left blank on an earlier day should not bring back a key that has since been fixed."""
    has_typing = unanswered.held and any(unanswered.held.entries)
    if unanswered.version == question.version or has_typing or question.is_written:
        return False
    return study_day(unanswered.issued_at, visit.zone, None) < visit.today
