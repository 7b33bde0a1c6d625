"""Answers and grades as CSV that Excel opens as it should, streamed so that size does not matter."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime
from itertools import chain

from app.course.outline import Course
from app.services.notebook import notebook
from app.services.roster import StudentRow, rows_for, scored_topics
from app.services.site import SOLE_USERNAME
from app.services.visit import Visit
from app.storage import learners, log
from app.storage.database import Database
from app.storage.learners import Learner
from app.storage.log import Answer

Row = Sequence[object]

_NUMBER = re.compile(r"[-+−]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?")
_STARTS_A_FORMULA = re.compile(r"\s*[-=+@＝＋－＠]|[\t\r]")
_ANSWER_HEADINGS = (
    *("username", "name", "question", "time_utc", "study_day"),
    *("answer", "expected", "result", "mistakes", "help", "rating"),
)
_STUDENTS_AT_A_TIME = 100


def file_name(course: Course, kind: str, day: date) -> str:
    words = re.findall(r"[A-Za-z0-9]+", course.id) or ["course"]
    return f"{'-'.join(words)}-{kind}-{day}.csv"


def all_answers(database: Database) -> Iterator[bytes]:
    people = {student.id: student for student in _students(database)}
    batches = log.in_batches(database)
    rows = (
        [_answer_row(a, people[a.learner_id]) for a in batch if a.learner_id in people] for batch in batches
    )
    return _as_csv(_ANSWER_HEADINGS, rows)


def own_answers(visit: Visit) -> Iterator[bytes]:
    """With the writing that was never handed in, too."""
    learner = visit.learner
    rows = (
        [_answer_row(a, learner) for a in batch] for batch in log.in_batches(visit.site.database, learner.id)
    )
    unsent: list[Row] = [
        [
            learner.username,
            learner.name,
            c.variant.question,
            _time(d.saved_at),
            "",
            d.text,
            "",
            "draft",
            "",
            "",
            "",
        ]
        for c in notebook(visit)
        for d in c.unfinished + c.other_versions
    ]
    return _as_csv(_ANSWER_HEADINGS, chain(rows, [unsent]))


def gradebook(database: Database, course: Course) -> Iterator[bytes]:
    topics = scored_topics(list(course.topics.values()))

    def batches(students: list[Learner]) -> Iterator[list[Row]]:
        for start in range(0, len(students), _STUDENTS_AT_A_TIME):
            with database.read() as db:
                rows = rows_for(db, topics, students[start : start + _STUDENTS_AT_A_TIME])
            yield [_grade_row(row) for row in rows]

    headings = [
        "username",
        "name",
        "last_practised",
        "answers",
        "questions_met",
        "questions_right",
        "percent_right",
    ]
    return _as_csv([*headings, *(f"{topic.title} (%)" for topic in topics)], batches(_students(database)))


def _students(database: Database) -> list[Learner]:
    """In personal mode, the one person."""
    with database.read() as db:
        students = learners.with_accounts(db, instructors=False)
        return students or [sole for sole in [learners.named(db, SOLE_USERNAME)] if sole]


def _grade_row(row: StudentRow) -> Row:
    met, good, total = (sum(getattr(cell, name) for cell in row.cells) for name in ("met", "good", "total"))
    percents = [
        round(100 * good / max(total, 1)),
        *(round(100 * cell.good / cell.total) for cell in row.cells),
    ]
    return [row.student.username, row.student.name, row.student.last_day, row.answers, met, good, *percents]


def _answer_row(answer: Answer, learner: Learner) -> Row:
    return [
        learner.username,
        learner.name,
        answer.question_id,
        _time(answer.at),
        answer.day,
        answer.typed,
        answer.expected,
        answer.result,
        "" if answer.result in ("right", "written") else "; ".join(answer.mark.mistakes),
        "guess" if answer.was_guessed else answer.help,
        {True: "good", False: "again", None: ""}[answer.good],
    ]


def _time(moment: datetime) -> str:
    return moment.isoformat(" ", "seconds")[:19]


def _as_csv(headings: Row, batches: Iterable[list[Row]]) -> Iterator[bytes]:
    yield "\ufeff".encode() + _lines([headings])  # without this mark, Excel garbles accents
    yield from filter(None, map(_lines, batches))


def _lines(rows: list[Row]) -> bytes:
    out = io.StringIO()
    csv.writer(out).writerows(
        [_harmless(cell) if type(cell) is str else cell for cell in row] for row in rows
    )
    return out.getvalue().encode()


def _harmless(text: str) -> str:
    """A number stays a number, and nothing else can become a formula."""
    if _NUMBER.fullmatch(text):
        return text.replace("−", "-")
    return f"'{text}" if _STARTS_A_FORMULA.match(text) else text
