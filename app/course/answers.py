"""Marks the answer to a variant, following a student's own values through its parts."""

import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import product

from app.core import limits
from app.core.formula import FormulaError, Scope
from app.core.marking import Mark, combine_parts
from app.core.variants import Carried, replay
from app.course.kinds.base import Field, Typed
from app.course.pictures import add_pictures
from app.course.question import QUESTION, Question
from app.course.variant import Variant


def mark_answer(variant: Variant, entries: Sequence[Typed]) -> Mark:
    longest = limits.WRITING_CHARACTERS if variant.is_written else limits.ANSWER_CHARACTERS
    marks = [_mark(part.field, typed, longest) for part, typed in zip(variant.parts, entries, strict=True)]
    if variant.type != "parts":
        return marks[0]
    if variant.source and any(mark.result != "right" or mark.note for mark in marks[1:]):
        _follow_through(_kept_question(variant.source), variant, entries, marks)
    return combine_parts(marks)


def _mark(field: Field, typed: Typed, longest: int) -> Mark:
    if any(len(text) > longest for text in typed):
        return Mark("retype", note=f"That is over {longest:,} characters. Shorten it.")
    return field.mark(typed)


@lru_cache(maxsize=256)
def _kept_question(source: str) -> Question:
    raw = json.loads(source)
    return Question(QUESTION.validate_python(raw), raw)


def _follow_through(
    question: Question, variant: Variant, entries: Sequence[Typed], marks: list[Mark]
) -> None:
    """Improves `marks`, in order, so that each part knows which of the values before it were right."""
    true_scope = replay(question.keys.variables, variant.draws)
    # What was printed is what the student worked from, even if it was drawn around a carried value.
    shown = {name: value for name, value in true_scope.values.items() if name in variant.givens}
    right: list[Carried] = []
    every: list[Carried] = []
    wrong_labels: list[str] = []
    work_left = 2 * limits.WORK_PER_VARIANT
    for number, (part, typed, place) in enumerate(zip(variant.parts, entries, question.places, strict=True)):
        if len("".join(typed)) > limits.ANSWER_CHARACTERS:
            continue
        ways = [(right, list[str]())] * bool(right) + [(every, wrong_labels)] * bool(wrong_labels)
        for (carried, labels), held in product(ways, [shown, {}] if shown else [shown]):
            if (marks[number].result == "right" and not marks[number].note) or work_left < 0:
                break
            scope = Scope()
            with suppress(FormulaError):  # such as dividing by the student's SD of 0
                replay(question.keys.variables, variant.draws, carried, held, scope)
                add_pictures(question.keys.figures, scope)
                field = question.parts[number][1].follow(part.field, scope)
                marks[number] = _better(marks[number], field.mark(typed), labels)
            work_left -= limits.WORK_PER_VARIANT - scope.budget
        if place and (value := part.field.carries(typed)) is not None:
            with suppress(FormulaError):  # an index that picks by a condition names no one element
                every.append(Carried.into(place, true_scope, value))
                if marks[number].result == "right":
                    right.append(every[-1])
                else:
                    wrong_labels.append(part.name or f"part {number + 1}")


def _better(current: Mark, followed: Mark, wrong_values: list[str]) -> Mark:
    if followed.result == "right" and not wrong_values:
        return followed
    if current.result == "right":
        return current
    if followed.result == "right":
        return replace(followed, result="follows", note=f"Right, given your {_naming(wrong_values)}.")
    is_telling = followed.result == "retype" or followed.mistake
    return followed if is_telling and current.result == "wrong" and not current.mistake else current


def _naming(labels: list[str]) -> str:
    """ "Mean" and "SD" become "mean and SD"; a label that is a sentence or maths cannot be worked in."""
    if any(len(label.split()) > 3 or "$" in label or label.startswith("part ") for label in labels):
        return "earlier answer" if len(labels) == 1 else "earlier answers"
    return " and ".join(w[0].lower() + w[1:] if w[1:2].islower() else w for w in labels).rstrip(":= ")
