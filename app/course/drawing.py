"""Draws a variant of a question: again and again, within bounds, until one is fit to be asked."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from app.core import limits
from app.core.formula import FormulaError, NoValue, Scope, Value
from app.core.formula.stored import to_json
from app.core.formula.values import Picture, as_truth
from app.core.variants import Draws, cases_agreeing, roll
from app.course.kinds.base import Field, Flaw
from app.course.pictures import add_pictures
from app.course.question import Question
from app.course.variant import Part, Variant

_TRIES_FOR_A_CHANGE = 30


@dataclass
class Tally:
    """Why draws were thrown away, and which flaws were let through, for the checker."""

    draws: int = 0
    unmet: Counter[Flaw] = field(default_factory=Counter)  # by the author's own `require`
    redrawn: Counter[Flaw] = field(default_factory=Counter)
    tolerated: set[Flaw] = field(default_factory=set)


@dataclass(frozen=True, slots=True)
class Drawn:
    variant: Variant
    values: Mapping[str, Value]

    @property
    def values_as_json(self) -> dict[str, Any]:
        return {name: to_json(value) for name, value in self.values.items() if not isinstance(value, Picture)}


def draw(
    question: Question, seed: int, first: bool = False, unlike: str | None = None, tally: Tally | None = None
) -> Drawn:
    """`unlike` is the fingerprint of the variant seen last. Raises FormulaError if the question is broken."""
    rng, tally = Random(seed), tally or Tally()
    for _ in range(_TRIES_FOR_A_CHANGE if unlike and question.is_random else 1):
        drawn = _draw(question, rng, question.keys.first if first else {}, tally)
        if unlike is None or drawn.variant.fingerprint != unlike:
            break
    for part in drawn.variant.parts:
        shown = part.field.right_entry()
        if not question.is_written and part.field.mark(shown).result != "right":
            fix = "loosen the tolerance, or change the answer"
            raise FormulaError(
                f"its own answer, `{part.field.to_text(shown)[:60]}`, is not marked right; {fix}"
            )
    return drawn


def _draw(question: Question, rng: Random, first: Mapping[str, Value], tally: Tally) -> Drawn:
    keys, scope = question.keys, Scope()
    cases = cases_agreeing(keys.cases, first) if first else range(len(keys.cases))
    can_differ = question.is_random and (not first or len(cases) > 1 or _rolls_beyond(question, first))
    failures: Counter[Flaw] = Counter()
    for _ in range(limits.DRAWS_PER_VARIANT if can_differ else 1):
        tally.draws += 1
        case_number = rng.choice(cases) if cases else None
        case = {} if case_number is None else keys.cases[case_number]
        try:
            rolls = roll(keys.variables, {**case, **first}, rng, scope)
            if flaw := _unmet(question, scope):
                tally.unmet[flaw] += 1
            else:
                add_pictures(keys.figures, scope)
                fields = [part.issue(scope, rng) for _, part in question.parts]
                flaws = [
                    f
                    for (_, p), x in zip(question.parts, fields, strict=True)
                    if (f := p.reason_to_redraw(x))
                ]
                if not (flaw := next((f for f in flaws if f.is_fatal or can_differ), None)):
                    tally.tolerated.update(flaws)
                    stored = {
                        str(name): [to_json(value) for value in rolled] for name, rolled in rolls.items()
                    }
                    draws = Draws(case_number, _as_json(case), _as_json(first), stored)
                    return Drawn(render_variant(question, scope, fields, draws), scope.values)
                tally.redrawn[flaw] += 1
        except NoValue as error:
            tally.redrawn[flaw := Flaw(str(error), error.source)] += 1
        failures[flaw] += 1
        if scope.budget < limits.WORK_PER_VARIANT // 2:
            break
    # A rare `require` is the likely cause only if nothing that passed it failed in another way.
    flaw = max(failures, key=lambda flaw: (flaw in tally.redrawn, failures[flaw]))
    when = "with the values of `first`" if first else f"in {failures.total():,} draws" if can_differ else ""
    raise FormulaError(f"no variant could be made {when}: {flaw.message}" if when else flaw.message, flaw.at)


def _rolls_beyond(question: Question, first: Mapping[str, Value]) -> bool:
    variables = question.keys.variables
    shows_some = any(part.draws_at_random() for _, part in question.parts)
    return shows_some or any(formula.is_random for name, formula in variables.items() if name not in first)


def _unmet(question: Question, scope: Scope) -> Flaw | None:
    for condition in question.keys.require:
        if not condition.to(as_truth, scope):
            fix = "loosen it, or draw values that meet it"
            return Flaw(f"`{condition.source.strip()[:80]}` does not hold; {fix}", condition.source)
    return None


def _as_json(values: Mapping[str, Value]) -> dict[str, Any]:
    return {str(name): to_json(value) for name, value in values.items()}


def render_variant(question: Question, scope: Scope, fields: Sequence[Field], draws: Draws) -> Variant:
    keys = question.keys
    parts = tuple(
        Part(field, label.html(scope) if label else "", label.plain(scope) if label else "")  # type: ignore[arg-type]
        for (label, _), field in zip(question.parts, fields, strict=True)
    )
    return Variant(
        question=question.id,
        type=question.type,
        title=question.title,
        prompt=keys.prompt.html(scope)
        + "".join(keys.figures[n].render(scope) for n in question.loose_figures),
        parts=parts,
        hints=tuple(hint.html(scope) for hint in keys.hints),
        solution=keys.solution.html(scope) if keys.solution else "",
        draws=draws,
        givens={name: to_json(scope.values[name]) for name in question.names_shown},
        source=question.source_to_keep,
    )
