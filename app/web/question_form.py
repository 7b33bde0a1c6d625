"""A variant as a form: the name of each field, where it goes, and what was typed in it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from flask import current_app, request
from markupsafe import Markup

from app.core.marking import Mark
from app.course.kinds import AnyField
from app.course.kinds.base import Typed
from app.course.kinds.number import NumberAnswer
from app.course.variant import Part, Variant
from app.render.text import GAP
from app.web.context import clean
from app.web.images import course_html


@dataclass(frozen=True, slots=True)
class Slot:
    """One part, on one page."""

    name: str
    part: Part
    number: int | None  # None if it is the question's only part
    typed: Typed
    mark: Mark | None
    in_gap: bool
    whose: str

    @property
    def field(self) -> AnyField:
        return self.part.field

    @property
    def text(self) -> str:
        return self.field.to_text(self.typed)

    @property
    def label(self) -> Markup:
        return course_html(self.part.label or self.plain_label)

    @property
    def plain_label(self) -> str:
        return self.part.name or (f"Part {self.number}" if self.number else "Your answer")

    @property
    def problem(self) -> str:
        return self.mark.note if self.mark and self.mark.result == "retype" else ""

    def render(self, macro: str) -> Markup:
        """Each type's template has the macros `control`, `gap`, `review` and `key`."""
        template = current_app.jinja_env.get_template(f"kinds/{self.field.type}.html")
        return Markup(getattr(template.module, macro)(self))


@dataclass(frozen=True, slots=True)
class QuestionForm:
    variant: Variant
    slots: list[Slot]

    @staticmethod
    def of(
        variant: Variant, entries: Sequence[Typed], mark: Mark | None, whose: str = "Your"
    ) -> "QuestionForm":
        has_parts, gaps = variant.type == "parts", set(map(int, GAP.findall(variant.prompt)))
        marks = mark.parts if mark and mark.parts else [None if has_parts else mark] * len(variant.parts)
        listed = zip(field_names(variant), variant.parts, entries, marks, strict=True)
        slots = [
            Slot(name, part, number if has_parts else None, typed, part_mark, number in gaps, whose)
            for number, (name, part, typed, part_mark) in enumerate(listed, start=1)
        ]
        return QuestionForm(variant, slots)

    def prompt(self, answered: bool = False) -> Markup:
        def fill(gap: re.Match[str]) -> str:
            slot = self.slots[int(gap[1]) - 1]
            return (
                Markup('<span class="filled">{}</span>').format(slot.text or "…")
                if answered
                else slot.render("gap")
            )

        return Markup(GAP.sub(fill, course_html(self.variant.prompt)))

    @property
    def title_repeats_prompt(self) -> bool:
        """As an imported question's often does. It then heads the page for screen readers alone."""
        opening = Markup(self.variant.prompt[:400]).striptags() if self.variant.title[-1] in "…?.:" else ""
        return opening.startswith(self.variant.title.rstrip("…"))

    @property
    def precision_of_gaps(self) -> list[str]:
        """A gap has no room to say it, so it is said once below the prompt."""
        wanted = {
            slot.plain_label: slot.field.precision.describe()
            for slot in self.slots
            if slot.in_gap and isinstance(slot.field, NumberAnswer)
        }
        if len(set(wanted.values())) == 1:
            return [f"Give {'each' if len(wanted) > 1 else 'the'} number {next(iter(wanted.values()))}."]
        return [f"{label}: {precision}." for label, precision in wanted.items()]


def field_names(variant: Variant) -> list[str]:
    return [f"answer-{n + 1}" for n in range(len(variant.parts))] if variant.type == "parts" else ["answer"]


def entries_sent(variant: Variant) -> list[list[str]]:
    return [[clean(text) for text in request.form.getlist(name) if text] for name in field_names(variant)]
