"""After a key is fixed: marks past answers again, from their stored draws, and appends the corrections."""

from collections import Counter
from collections.abc import Iterator, Sequence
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
from app.storage import attempts, learners, log, remarkings
from app.storage.attempts import Attempt
from app.storage.database import Connection, Database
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
    questions: Sequence[Question]
    last_answer_id: int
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


def questions_to_examine(database: Database, course: Course) -> list[tuple[Question, int]]:
    """Each question that has been edited, and how many of its answers have not been marked again since."""
    with database.read() as db:
        versions = remarkings.versions_used(db)
        edited = (q for q in course.questions.values() if versions.get(q.id, set()) - {q.version})
        counts = ((q, len(remarkings.attempts_to_examine(db, q.id, q.version))) for q in edited)
        return [(question, count) for question, count in counts if count and not question.is_written]


def plan_remarking(database: Database, questions: Sequence[Question]) -> Remarking:
    with database.read() as db:
        remarking = Remarking(questions, log.last_id(db))
    for question in questions:
        for attempt, student in _answered(database, question):
            remarking.examined += 1
            try:
                if correction := _correction(question, attempt, student):
                    remarking.corrections.append(correction)
            except FormulaError as reason:
                remarking.left_alone[question.id, str(reason)] += 1
    return remarking


def _answered(database: Database, question: Question) -> Iterator[tuple[Attempt, str]]:
    with database.read() as db:
        ids = [] if question.is_written else remarkings.attempts_to_examine(db, question.id, question.version)
    for start in range(0, len(ids), _BATCH):
        with database.read() as db:
            batch = attempts.find_all(db, ids[start : start + _BATCH])
            names = learners.names(db, [attempt.learner_id for attempt in batch])
        yield from ((each, names.get(each.learner_id, "")) for each in batch)


def _correction(question: Question, attempt: Attempt, student: str) -> Correction | None:
    answer = attempt.answer
    assert answer
    variant = rekey(question, Variant.from_json(attempt.variant_json), answer.entries)
    mark = answer.mark if answer.help == "gave up" else mark_answer(variant, answer.entries)
    if mark.result == "retype":
        raise FormulaError("the student would now have been asked to type it again")
    verdict = verdict_of(variant, mark, was_unaided=not answer.help)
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
                _apply(db, correction, now)
    with database.write() as db:
        for question in remarking.questions:
            remarkings.note_done(db, question.id, question.version, remarking.last_answer_id)


def _apply(db: Connection, correction: Correction, now: datetime) -> None:
    answer, verdict = correction.answer, correction.verdict
    if not (learner := learners.lock(db, answer.learner_id)):
        return
    if log.was_ever_guessed(db, answer.attempt_id):
        verdict = replace(verdict, good=False)
    bookkeeping.revise(db, answer, "remark", verdict, now, correction.packed_variant)
    if sitting := learner.last_sitting:
        sitting = sitting.without(answer.question_id) if verdict.good else sitting
        learners.save_sitting(db, learner.id, replace(sitting, basis=""))  # so that the day is planned again
