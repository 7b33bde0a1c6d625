"""The course that is being served. It follows the files, but only ever to a version that loads."""

import logging
import threading
import time
from collections.abc import Iterable, Iterator
from datetime import date
from functools import lru_cache
from pathlib import Path

from app.core.formula import FormulaError
from app.core.schedule.plan import Item, Syllabus
from app.course.checker import check_lab
from app.course.drawing import draw
from app.course.loader import Loaded, load_course
from app.course.outline import Course
from app.course.problems import Problem
from app.course.question import Question
from app.errors import Refusal

_POLL_SECONDS = 0.3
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


class LiveCourse:
    def __init__(self, path: Path, loaded: Loaded) -> None:
        self.path = path
        self.edition = Edition(loaded.course, loaded.problems)
        self.errors: list[str] = []  # why the files, as last saved, are not being served
        self._files = loaded.files
        self._seen = _stamps(self._files)

    def refresh(self) -> None:
        """Loads the files again if any has changed."""
        before = _stamps(self._files)
        if before == self._seen:
            return
        try:
            loaded = load_course(self.path)
        except Refusal as refusal:
            self._seen = before
            self._refuse([str(refusal)])
            return
        if _stamps(self._files) != before:  # still being saved
            return
        self._files, self._seen = loaded.files, _stamps(loaded.files)
        served = self.edition.course.id
        if loaded.errors:
            self._refuse(map(str, loaded.errors))
        elif loaded.course.id != served:
            fix = "change it back, or restart to begin a new course"
            self._refuse(
                [f"{self.path}:1: course: the `id` is no longer `{served}`, on which history hangs; {fix}"]
            )
        else:
            self.edition, self.errors = Edition(loaded.course, loaded.problems), []
            _log.info("Reloaded %s", self.path)

    def _refuse(self, errors: Iterable[str]) -> None:
        self.errors = list(errors)
        _log.warning("%s\nThe last good version is still being served.", "\n".join(self.errors[:20]))

    def watch(self) -> None:
        threading.Thread(target=self._keep_up, name="course-watcher", daemon=True).start()

    def _keep_up(self) -> None:
        """Between looks at the files it tries each question, so that the author hears of a broken one."""
        edition, trials = self.edition, self.edition.try_out_everything()
        while True:
            time.sleep(_POLL_SECONDS)
            try:
                self.refresh()
                if edition is not self.edition:
                    edition, trials = self.edition, self.edition.try_out_everything()
                until = time.monotonic() + _POLL_SECONDS / 10
                for _ in trials:
                    if time.monotonic() > until:
                        break
            except Exception:
                _log.exception("Could not follow %s", self.path)
                self._seen = _stamps(self._files)


def _stamps(files: list[Path]) -> list[tuple[int, int, int] | None]:
    stamps: list[tuple[int, int, int] | None] = []
    for file in dict.fromkeys(files):
        try:
            status = file.stat()
            stamps.append((status.st_mtime_ns, status.st_size, status.st_ino))
        except (OSError, ValueError):
            stamps.append(None)
    return stamps
