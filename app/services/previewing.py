"""Any variant of any question, for its author. Nothing here touches anyone's schedule."""

from dataclasses import dataclass
from functools import lru_cache

from app.core.formula import FormulaError
from app.course.checker import check_question
from app.course.drawing import draw
from app.course.problems import Problem
from app.course.question import Question
from app.course.variant import Variant
from app.services.visit import Visit

_VARIANTS_CHECKED = 60


@dataclass(frozen=True, slots=True)
class Preview:
    question: Question
    variant: Variant | None  # None if this seed gives none
    values: dict[str, str]
    problems: list[Problem]


def preview(visit: Visit, question_id: str, seed: int, first: bool) -> Preview:
    question = visit.any_question(question_id)
    try:
        drawn = draw(question, seed, first)
    except FormulaError as error:
        return Preview(question, None, {}, [question.problem_from(error, seed)])
    return Preview(question, drawn.variant, drawn.values_as_text, _problems_of(question))


@lru_cache(maxsize=32)
def _problems_of(question: Question) -> list[Problem]:
    return check_question(question, _VARIANTS_CHECKED)[0]
