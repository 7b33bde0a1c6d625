"""One version of the course as it is served: less the questions that have been found broken."""

import logging
from collections.abc import Iterator
from datetime import date
from functools import lru_cache

from app.core.formula import FormulaError
from app.core.schedule.plan import Item, Syllabus
from app.course.checker import check_lab
from app.course.drawing import draw
from app.course.outline import Course
from app.course.problems import Problem
from app.course.question import Question

_log = logging.getLogger("reprise")


class Edition:
    """One version of the course, and the questions of it that have been found broken."""

    def __init__(self, course: Course, warnings: list[Problem]) -> None:
        self.course, self.warnings = course, warnings
        self.withheld: dict[str, Problem] = {}
        self.syllabus = lru_cache(maxsize=64)(self._syllabus)

    def withhold(self, question: Question, error: FormulaError, seed: int) -> None:
        problem = question.problem_from(error, seed)
        self.withheld = self.withheld | {question.id: problem}  # replaced, since others may be reading
        self.syllabus.cache_clear()
        _log.warning("Withheld from students: %s", problem)

    @property
    def problems(self) -> list[Problem]:
        return sorted([*self.withheld.values(), *self.warnings])

    def try_out_everything(self) -> Iterator[None]:
        """A step at a time, so that it can be spread out."""
        for topic in self.course.topics.values():
            for question in topic.questions:
                self._try_out(question)
                yield
        for topic in self.course.topics.values():
            for lab in topic.labs:
                self.warnings = self.warnings + check_lab(lab)
                yield

    def _try_out(self, question: Question) -> None:
        try:
            draw(question, seed=1)
            if question.keys.first:
                draw(question, seed=1, first=True)
        except FormulaError as error:
            self.withhold(question, error, seed=1)

    def exam_days(self, topic_id: str, own_exam: date | None) -> tuple[date, ...]:
        days = [exam.date for exam in self.course.exams if exam.covers(topic_id)]
        return (*days, own_exam) if own_exam else tuple(days)

    def _syllabus(self, course_day: date, own_exam: date | None) -> Syllabus:
        items: list[Item] = []
        for topic in self.course.topics.values():
            if topic.is_open(course_day):
                exam_days = self.exam_days(topic.id, own_exam)
                items += (
                    Item(q.id, topic.id, exam_days) for q in topic.questions if q.id not in self.withheld
                )
        return Syllabus.of(items)
