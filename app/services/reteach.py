"""The class page: what to reteach, how each question is going, and who has gone quiet."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import timedelta

from app.course.outline import Topic
from app.course.question import Question
from app.services.visit import Visit
from app.storage import class_figures, learners, reports
from app.storage.class_figures import QuestionCounts
from app.storage.database import Connection
from app.storage.learners import Learner

QUIET_AFTER = timedelta(days=7)
_COMMON_SHOWN = 2


@dataclass(frozen=True, slots=True)
class Misconception:
    name: str
    holding: set[int] = field(default_factory=set)
    ever: set[int] = field(default_factory=set)
    questions: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True, slots=True)
class QuestionRow:
    question: Question
    counts: QuestionCounts
    common: list[tuple[str, int]]  # wrong answers with no name, and how many students gave each


@dataclass(frozen=True, slots=True)
class Overview:
    students: int
    active: int
    misconceptions: list[Misconception]
    questions: list[QuestionRow]  # those that have been met, the hardest first
    quiet: list[Learner]
    writing: list[tuple[Topic, Question, int]]
    open_reports: int


def overview(visit: Visit) -> Overview:
    with visit.site.database.read() as db:
        students = learners.with_accounts(db, instructors=False)
        counts = class_figures.by_question(db)
        misconceptions = _misconceptions(db, visit)
        common = defaultdict(list)
        for question_id, typed, count in class_figures.common_unnamed(db):
            common[question_id].append((typed, count))
        open_reports = reports.count_open(db)
    questions = visit.course.questions.values()
    rows = [
        QuestionRow(q, counts[q.id], common[q.id][:_COMMON_SHOWN])
        for q in questions
        if q.id in counts and not q.is_written
    ]
    since = visit.today - QUIET_AFTER
    quiet = [student for student in students if (student.last_day or since) <= since]
    return Overview(
        students=len(students),
        active=len(students) - len(quiet),
        misconceptions=misconceptions,
        questions=sorted(rows, key=lambda row: row.counts.good_at_first / row.counts.met),
        quiet=sorted(quiet, key=lambda student: (student.last_day is None, student.last_day)),
        writing=[
            (visit.course.topics[q.topic], q, counts.get(q.id, QuestionCounts()).met)
            for q in questions
            if q.is_written
        ],
        open_reports=open_reports,
    )


def _misconceptions(db: Connection, visit: Visit) -> list[Misconception]:
    found: dict[str, Misconception] = {}
    for question_id, name, is_held, students in class_figures.misconceptions(db):
        # Nobody can put right a mistake on a question that is gone.
        if question_id in visit.course.questions:
            misconception = found.setdefault(name, Misconception(name))
            misconception.ever.update(students)
            misconception.holding.update(students if is_held else ())
            misconception.questions[question_id] += len(students)
    return sorted(found.values(), key=lambda each: (-len(each.holding), -len(each.ever), each.name))
