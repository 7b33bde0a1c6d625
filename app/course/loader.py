"""Loads a course from its files, finding every problem that can be found without drawing a variant."""

import gc
import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.core import limits
from app.core.formula import FormulaError, Scope
from app.core.suggest import did_you_mean
from app.course.folder import file_inside, image_inside
from app.course.labs import Lab
from app.course.names import check_lab_names, check_question_names, check_uses
from app.course.outline import Course, CourseKeys, Topic, TopicFile, TopicKeys
from app.course.problems import Block, Node, Problem, Reporter, Scalar
from app.course.question import QUESTION, Question
from app.course.validation import validated
from app.course.walk import compiled_in
from app.course.yaml_reader import YamlReader
from app.errors import Refusal
from app.render.text import Text


@dataclass(frozen=True)
class Loaded:
    course: Course  # if there are errors, whatever did load
    problems: list[Problem]
    files: list[Path]  # every file that was looked for

    @property
    def errors(self) -> list[Problem]:
        return [problem for problem in self.problems if problem.is_error]


def load_course(path: Path) -> Loaded:
    # Loading makes many objects and no garbage; the collector would walk them all, again and again.
    gc.disable()
    try:
        return _Loader(path).load()
    finally:
        gc.enable()


class _Loader:
    def __init__(self, path: Path) -> None:
        self.path, self.folder = path, path.parent
        self.problems: list[Problem] = []
        self.reader = YamlReader(self.problems)
        self.digest = hashlib.blake2b(digest_size=8)
        self.files: list[Path] = []
        self.ids: dict[tuple[str, str], Node] = {}
        self.question_count = 0

    def load(self) -> Loaded:
        keys, description, topics = None, "", list[Topic]()
        if (raw := self._read(self.path)) is not None:
            report = Reporter("course", raw, self.problems)
            keys = validated(CourseKeys.model_validate, _without_anchor_holders(raw, CourseKeys), report)
            topics = [topic for item in _listed(raw, "topics") if (topic := self._topic(item, report))]
            if keys:
                description = self._fixed_text(keys.description, report)
                self._check_exams(raw, report)
                if not keys.topics:
                    report.error("`topics` is empty; add a topic with an `id` and `questions`")
        keys = keys or CourseKeys.model_construct(id="", title="", topics=[])
        course = Course(
            id=keys.id,
            title=str(keys.title),
            description=description,
            language=keys.language,
            timezone=keys.timezone,
            exams=tuple(sorted(keys.exams, key=lambda exam: exam.date)),
            topics={topic.id: topic for topic in topics},
            folder=self.folder.absolute(),
            version=self.digest.hexdigest(),
        )
        return Loaded(course, sorted(set(self.problems)), self.files)

    def _read(self, path: Path) -> Node | None:
        self.files.append(path)
        try:
            with path.open("rb") as file:
                content = file.read(limits.COURSE_BYTES + 1)
        except OSError as error:
            raise Refusal(f"Cannot read {path}: {error.strerror}. Give the path of a course file.") from None
        self.digest.update(content)
        return self.reader.read(content, str(path))

    def _topic(self, raw: Any, report: Reporter) -> Topic | None:
        if isinstance(raw, Block) and "file" in raw and (raw := self._topic_file(raw, report)) is None:
            return None
        report = report.about(_id_of(raw, "topic"), raw)
        keys = validated(TopicKeys.model_validate, raw, report)
        is_unique = self._claim("topic", raw, report)
        topic_id = report.subject
        self.question_count += len(_listed(raw, "questions"))
        if self.question_count > limits.COURSE_QUESTIONS:
            report.error(f"the course has over {limits.COURSE_QUESTIONS:,} questions; split it into several")
            return None
        labs = [lab for item in _listed(raw, "labs") if (lab := self._lab(item, topic_id, report))]
        questions = [q for item in _listed(raw, "questions") if (q := self._question(item, topic_id, report))]
        if not keys or not is_unique:  # kept, so that the checker still tries its questions
            return Topic(f"{topic_id}:{raw.line}", topic_id, None, "", tuple(labs), tuple(questions))
        lesson = self._fixed_text(keys.lesson, report)
        return Topic(keys.id, str(keys.title or keys.id), keys.opens, lesson, tuple(labs), tuple(questions))

    def _topic_file(self, raw: Block, report: Reporter) -> Node | None:
        if not (keys := validated(TopicFile.model_validate, raw, report)):
            return None
        try:
            file_inside(self.folder, keys.file)
            if self.folder / keys.file in self.files:
                raise FormulaError(f"`{keys.file}` is already part of the course; list it once")
            topic = self._read(self.folder / keys.file)
        except (FormulaError, Refusal) as error:
            self.files.append(self.folder / keys.file)
            report.error(str(error), keys.file)
            return None
        # A topic cut from the main file often keeps its leading dash.
        topic = topic[0] if isinstance(topic, list) and len(topic) == 1 else topic
        return topic if topic is None else _without_anchor_holders(topic, TopicKeys)

    def _lab(self, raw: Any, topic_id: str, report: Reporter) -> Lab | None:
        report, known = report.about(_id_of(raw, topic_id), raw), len(self.problems)
        self._claim(f"lab of {topic_id}", raw, report)
        if lab := validated(Lab.model_validate, raw, report):
            check_lab_names(lab, report)
            self._check_addresses(lab.text, report)
            self._fixed_text(lab.intro, report)
        return lab if len(self.problems) == known else None

    def _question(self, raw: Any, topic_id: str, report: Reporter) -> Question | None:
        report, known = report.about(_id_of(raw, topic_id), raw), len(self.problems)
        self._claim("question", raw, report)
        if not (keys := validated(QUESTION.validate_python, raw, report)):
            return None
        question = Question(keys, raw, topic_id)
        try:
            check_question_names(question, report)
        except FormulaError as error:
            report.failure(error)
        self._check_addresses(keys, report)
        return question if len(self.problems) == known else None

    def _claim(self, kind: str, raw: Any, report: Reporter) -> bool:
        if not isinstance(raw, Block) or not isinstance(name := raw.get("id"), Scalar):
            return True
        # An alias repeats the very same node, so the test is by count and not by place.
        is_new = (kind, name) not in self.ids
        earlier = self.ids.setdefault((kind, name), name)
        if not is_new:
            place = f"line {earlier.line}" + ("" if earlier.file == name.file else f" of {earlier.file}")
            message = f"the id `{name}` is used twice, on {place} and on line {name.line}; change one"
            report.error(message, name if name is not earlier else raw)
        return is_new

    def _check_addresses(self, keys: object, report: Reporter) -> None:
        for text in compiled_in(keys):
            if isinstance(text, Text) and ("](" in text.source or "]:" in text.source):
                try:
                    for name in text.document.images:
                        self.files.append(self.folder / name)
                        image_inside(self.folder, name)
                except FormulaError as error:
                    report.error(str(error), text.source, error.near)

    def _fixed_text(self, text: Text | None, report: Reporter) -> str:
        known = len(self.problems)
        check_uses(text, (), report)
        self._check_addresses(text, report)
        try:
            return text.html(Scope()) if text and len(self.problems) == known else ""
        except FormulaError as error:
            report.failure(error)
            return ""

    def _check_exams(self, raw: Any, report: Reporter) -> None:
        known = [name for kind, name in self.ids if kind == "topic"]
        for exam in _listed(raw, "exams"):
            for name in [named] if isinstance(named := exam.get("topics", []), str) else named:
                if name not in known:
                    fix = did_you_mean(name, known, otherwise="list the ids of topics")
                    report.error(f"an exam covers `{name}`, which is not a topic; {fix}", name)


def _listed(raw: Any, key: str) -> list[Any]:
    return raw[key] if isinstance(raw, dict) and isinstance(raw.get(key), list) else []


def _id_of(raw: Any, otherwise: str) -> str:
    return (
        " ".join(raw["id"].split())[:100]
        if isinstance(raw, dict) and isinstance(raw.get("id"), str)
        else otherwise
    )


def _without_anchor_holders(raw: Node, model: type[CourseKeys | TopicKeys]) -> Node:
    """A key of the author's own at the top of a file is a place to define anchors."""
    if isinstance(raw, Block):
        for key in raw.anchored - set(model.model_fields):
            raw.pop(key, None)
    return raw
