"""After a key is fixed: marks past answers again, from their stored draws, and appends the corrections."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import datetime

from app.core.formula import FormulaError
from app.core.marking import Mark
from app.course.answers import mark_answer
from app.course.outline import Course
from app.course.question import Question
from app.course.rekeying import rekey
from app.course.variant import Variant
from app.services import bookkeeping
from app.services.answering import verdict_of
from app.storage import attempts, learners, log
from app.storage.attempts import Attempt
from app.storage.database import Database
from app.storage.log import Answer, Verdict
from app.wording import counted

_BATCH = 50  # small, so that students never wait long for their turn to write


@dataclass(frozen=True, slots=True)
class Correction:
    answer: Answer
    student: str
    verdict: Verdict
    packed_variant: bytes

    @property
    def changes_result(self) -> bool:
        return self.answer.result != self.verdict.mark.result


@dataclass
class Remarking:
    examined: int = 0
    corrections: list[Correction] = field(default_factory=list)  # of a result, a named mistake or a key
    left_alone: Counter[tuple[str, str]] = field(default_factory=Counter)  # by question and reason

    @property
    def changed_results(self) -> list[Correction]:
        return [correction for correction in self.corrections if correction.changes_result]

    @property
    def summary(self) -> str:
        changed = len(self.changed_results)
        others = len(self.corrections) - changed
        also = f", and {others:,} more would get a new key or feedback" if others else ""
        examined = counted(self.examined, "answer")
        return f"Of {examined} to earlier versions, {changed:,} would change result{also}."


def questions_changed(database: Database, course: Course) -> list[Question]:
    """Those that have been edited since they were first asked."""
    with database.read() as db:
        versions = attempts.versions_issued(db)
    marked = (question for question in course.questions.values() if not question.is_written)
    return [question for question in marked if versions.get(question.id, set()) - {question.version}]


def plan_remarking(database: Database, questions: Iterable[Question]) -> Remarking:
    remarking = Remarking()
    for question in questions:
        for attempt, student in _answered_under_another_version(database, question):
            remarking.examined += 1
            try:
                if correction := _correction(question, attempt, student):
                    remarking.corrections.append(correction)
            except FormulaError as reason:
                remarking.left_alone[question.id, str(reason)] += 1
    return remarking


def _answered_under_another_version(database: Database, question: Question) -> Iterator[tuple[Attempt, str]]:
    with database.read() as db:
        ids = [] if question.is_written else attempts.to_mark_again(db, question.id, question.version)
    for start in range(0, len(ids), _BATCH):
        with database.read() as db:
            batch = attempts.find_all(db, ids[start : start + _BATCH])
            names = learners.names(db, [attempt.learner_id for attempt in batch])
        yield from ((attempt, names.get(attempt.learner_id, "")) for attempt in batch)


def _correction(question: Question, attempt: Attempt, student: str) -> Correction | None:
    answer = attempt.answer
    assert answer
    variant = rekey(question, Variant.from_json(attempt.variant_json), answer.entries)
    mark = answer.mark if answer.help == "gave up" else mark_answer(variant, answer.entries)
    if mark.result == "retype":
        raise FormulaError("the student would now have been asked to type it again")
    verdict = verdict_of(variant, mark, was_unaided=not answer.help and not answer.was_guessed)
    if (_gist(mark), verdict.expected) == (_gist(answer.mark), answer.expected):
        return None
    return Correction(answer, student, verdict, attempts.pack(variant.to_json()))


def _gist(mark: Mark) -> list[tuple[str, str | None]]:
    return [(each.result, each.mistake) for each in (mark, *mark.parts)]


def apply_remarking(database: Database, remarking: Remarking, now: datetime) -> None:
    # In the learners' order, so that two runs at once lock them in the same order.
    corrections = sorted(remarking.corrections, key=lambda correction: correction.answer.learner_id)
    for start in range(0, len(corrections), _BATCH):
        with database.write() as db:
            for correction in corrections[start : start + _BATCH]:
                answer = correction.answer
                learner = learners.lock(db, answer.learner_id)
                if learner and log.to_attempts(db, [answer.attempt_id]) == [answer]:
                    bookkeeping.revise(
                        db, answer, "remark", correction.verdict, now, correction.packed_variant
                    )
                    if sitting := learner.last_sitting:  # with no basis, the day is planned again
                        learners.save_sitting(db, learner.id, replace(sitting, basis=""))
