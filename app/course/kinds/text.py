"""A word or phrase, compared with the accepted ones."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any, Literal

from app.core.formula import FormulaError, Scope
from app.core.marking import Mark, comparable, text_matches
from app.course.fields import (
    ANY_SCALAR,
    ONE_OR_MORE,
    Keys,
    Line,
    PlainField,
    Switch,
    TextField,
    filled_text,
    read_by,
)
from app.course.kinds.base import AnswerKeys, Field, Flaw, Typed
from app.render.text import PlainText


@dataclass(frozen=True, slots=True)
class TextMistake:
    name: str
    answer: str
    feedback: str = ""


@dataclass(frozen=True)
class TextAnswer(Field):
    accepted: tuple[str, ...]
    match_case: bool = False
    wildcard: bool = False
    mistakes: tuple[TextMistake, ...] = ()
    type: Literal["text"] = "text"

    @property
    def shown(self) -> str:
        return self.example_of(self.accepted[0])

    def example_of(self, pattern: str) -> str:
        return re.sub(r"\\(\*)|\*", r"\1", pattern).strip() or "anything" if self.wildcard else pattern

    def mark(self, typed: Typed) -> Mark:
        text = self.to_text(typed)
        if not comparable(text):
            return Mark("retype", note="Type an answer first.")
        if any(text_matches(text, accepted, self.match_case, self.wildcard) for accepted in self.accepted):
            return Mark("right")
        for mistake in self.mistakes:
            if text_matches(text, mistake.answer, self.match_case, self.wildcard):
                return Mark("wrong", mistake.name, mistake.feedback)
        return Mark("wrong")

    def right_entry(self) -> Typed:
        return [self.shown]


def _read_answer(raw: Any) -> PlainText:
    if isinstance(raw, list):
        fix = (
            "give one and put the others under `also`, or put quotes round it if the brackets are part of it"
        )
        raise FormulaError(f"`answer` is one text, but YAML reads this as a list; {fix}")
    return PlainText(filled_text(raw))


class TextMistakeKeys(Keys):
    name: Line
    """The misconception. Mistakes with the same name are counted together across the course."""
    answer: PlainField
    """The text that this mistake leads to."""
    feedback: TextField | None = None
    """What the student is told."""


class TextKeys(AnswerKeys):
    type: Literal["text"]
    answer: Annotated[PlainText, read_by(_read_answer), ANY_SCALAR]
    """The right text. Spacing and Unicode form never matter."""
    also: Annotated[list[PlainField], ONE_OR_MORE] = []
    """Other texts that are right."""
    match_case: Switch = False
    """Whether capitals matter."""
    wildcard: Switch = False
    """Whether * in an answer stands for anything."""
    mistakes: list[TextMistakeKeys] = []
    """Wrong answers to recognise and name."""

    def issue(self, scope: Scope, rng: Random) -> TextAnswer:
        accepted = tuple(text.plain(scope) for text in (self.answer, *self.also))
        mistakes = tuple(
            TextMistake(str(m.name), m.answer.plain(scope), m.feedback.html(scope) if m.feedback else "")
            for m in self.mistakes
        )
        return TextAnswer(accepted, self.match_case, self.wildcard, mistakes)

    def follow(self, issued: Field, scope: Scope) -> Field:
        return self.issue(scope, Random(0))

    def reason_to_redraw(self, issued: Field) -> Flaw | None:
        assert isinstance(issued, TextAnswer)
        for keys, mistake in zip(self.mistakes, issued.mistakes, strict=True):
            is_pattern = self.wildcard and "*" in mistake.answer
            if not is_pattern and issued.mark([mistake.answer]).result == "right":
                message = f'the mistake "{keys.name}" cannot be told from the answer; change or remove it'
                return Flaw(message, keys.answer.source, is_fatal=False)
        return None

    def doubts(self, issued: Sequence[Field]) -> Iterator[Flaw]:
        fields = [field for field in issued if isinstance(field, TextAnswer)]
        for number, keys in enumerate(self.mistakes):
            if all(_is_hidden(field, number) for field in fields):
                cause = f'the mistake "{keys.name}" can never fire, since an earlier one has its answer'
                yield Flaw(f"{cause}; change or remove it", keys.answer.source)


def _is_hidden(field: TextAnswer, number: int) -> bool:
    answer, earlier = field.mistakes[number].answer, field.mistakes[:number]
    return any(text_matches(answer, other.answer, field.match_case, field.wildcard) for other in earlier)
