"""Marks the answer to a variant, following a student's own values through its parts."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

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
    own: list[tuple[Carried, int]] = []  # each value, and the part that it came from
    for number, (part, typed, place) in enumerate(zip(variant.parts, entries, question.places, strict=True)):
        if len("".join(typed)) > limits.ANSWER_CHARACTERS:
            continue
        right = [value for value, origin in own if marks[origin].result == "right"]
        for carried in _ways_to_carry(right, [value for value, _ in own]):
            if marks[number].result == "right" and not marks[number].note:
                break
            try:
                field = question.parts[number][1].follow(
                    part.field, _with(carried, question, variant, true_scope)
                )
            except FormulaError:  # such as dividing by the student's SD of 0
                continue
            wrong = [
                variant.parts[n].name or f"part {n + 1}" for v, n in own if v in carried and v not in right
            ]
            marks[number] = _better(marks[number], field.mark(typed), wrong)
        if place and (value := part.field.carries(typed)) is not None:
            own.append((Carried.into(place, true_scope, value), number))


def _ways_to_carry(right: list[Carried], every: list[Carried]) -> Iterator[list[Carried]]:
    if right:
        yield right
    if len(every) > len(right):
        yield every


def _with(carried: list[Carried], question: Question, variant: Variant, true_scope: Scope) -> Scope:
    # What the prompt prints is what the student worked from, even if it was drawn around a carried value.
    printed = {formula.source for formula in question.keys.prompt.formulas}
    held = {name: value for name, value in true_scope.values.items() if name in printed}
    scope = replay(question.keys.variables, variant.draws, carried, held)
    add_pictures(question.keys.figures, scope)
    return scope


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
    if any(len(label.split()) > 3 or "$" in label for label in labels):
        return "earlier answer" if len(labels) == 1 else "earlier answers"
    return " and ".join(w[0].lower() + w[1:] if w[1:2].islower() else w for w in labels).rstrip(":= ")
