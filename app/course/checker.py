"""Draws many variants of a question, as students will, and reports what goes wrong or looks unintended."""

import re
from collections.abc import Sequence
from random import Random

from app.core.formula import FormulaError, NoValue
from app.core.variants import cases_agreeing
from app.course.drawing import Tally, draw
from app.course.labs import Lab
from app.course.problems import Problem, Reporter
from app.course.question import Question
from app.course.variant import Variant
from app.course.walk import compiled_in
from app.render.text import Text

_RARE = 1 / 20  # a `require` that holds less often than this
_BENT = 1 / 5  # automatic redraws that discard more than this
_FEW = 5  # distinct variants, where numbers are drawn
_ENOUGH_TO_JUDGE = 50
_LAB_TRIALS = 30
_SLIPS_IN_PROSE = [
    (
        re.compile(r"(\{\{)"),
        r"a {{ here is not a placeholder; close it with }}, or write \{{ to keep it as text",
    ),
    (
        re.compile(r"(\\(?:[dt]?frac|sqrt|sum|bar|times|cdot|text|alpha|beta|mu|sigma|theta|pi))\b"),
        "TeX here is shown as plain text; put it between $ signs, with no space just inside them",
    ),
]


def check_question(question: Question, count: int) -> tuple[list[Problem], int]:
    """The question's problems, and how many variants were drawn."""
    report = Reporter(question.id, question.source, [])
    tally, variants = Tally(), list[Variant]()
    seed, first_seeds = 0, min(count, 20) if question.keys.first else 0
    try:
        for seed in range(1, (count if question.is_random else 1) + 1):
            variants.append(draw(question, seed, tally=tally).variant)
    except FormulaError as error:
        report.failure(error, f" (seed {seed})")
        return report.found, len(variants)
    firsts = Tally()
    try:
        for seed in range(1, first_seeds + 1):
            draw(question, seed, first=True, tally=firsts)
    except FormulaError as error:
        report.failure(error, f" (seed {seed}, with --first)")
    for flaw in tally.tolerated:
        report.warning(flaw.message, flaw.at)
    for flaw in firsts.tolerated - tally.tolerated:
        report.warning(f"with the values of `first`, {flaw.message}", flaw.at)
    _check_first(question, report)
    _check_prose(question.keys, report)
    if len(variants) >= _ENOUGH_TO_JUDGE or not question.is_random:
        _check_rates(tally, report)
        _check_variety(question, variants, report)
    return report.found, len(variants)


def check_lab(lab: Lab) -> list[Problem]:
    report, rng = Reporter(lab.id, lab.title, []), Random(0)
    for trial in range(_LAB_TRIALS):
        entries = {name: c.trial(rng) if trial else c.start for name, c in lab.inputs.items()}
        try:
            lab.run({name: control.read(entries[name]) for name, control in lab.inputs.items()})
        except FormulaError as error:
            setting = ", ".join(f"{name} = {entry or 'off'}" for name, entry in entries.items())
            if trial and isinstance(error, NoValue):
                report.warning(f"{error} (with {setting})", error.source, error.near)
            else:
                report.failure(error, f" (with {setting})")
            return report.found
    _check_prose(lab, report)
    return report.found


def _check_rates(tally: Tally, report: Reporter) -> None:
    passed = tally.draws - tally.unmet.total()
    if passed < tally.draws * _RARE:
        flaw = tally.unmet.most_common(1)[0][0]
        rate = f"{passed / tally.draws:.1%} of draws (1 in {tally.draws / passed:.0f})"
        report.warning(f"`require` holds in only {rate}; draw values that meet it more often", flaw.at)
    if tally.redrawn.total() > passed * _BENT:
        flaw = tally.redrawn.most_common(1)[0][0]
        share = f"{tally.redrawn.total() / passed:.0%} of draws are discarded, which bends the question"
        report.warning(f"{share}: {flaw.message}, or rule such draws out with `require`", flaw.at)


def _check_variety(question: Question, variants: Sequence[Variant], report: Reporter) -> None:
    varying = []
    for number, (_, keys) in enumerate(question.parts):
        fields = [variant.parts[number].field for variant in variants]
        for flaw in keys.doubts(fields):
            report.warning(flaw.message, flaw.at)
        if keys.expects_to_vary():
            varying.append(
                {frozenset(field.to_text([entry]) for entry in field.right_entry()) for field in fields}
            )
    if not question.is_random:
        return
    distinct = len({variant.fingerprint for variant in variants})
    draws_numbers = any(formula.is_random for formula in question.keys.variables.values())
    asks_a_number = any(keys.answer_formula() for _, keys in question.parts)
    if distinct == 1:
        report.warning("every variant looks the same; show the drawn values in the prompt, with {{ }}")
    elif distinct < _FEW and draws_numbers and asks_a_number:
        report.warning(f"there are only {distinct} distinct variants; draw from wider ranges")
    if distinct > 1 and varying and all(len(answers) == 1 for answers in varying):
        report.warning("the answer never changes, though the values do; make it depend on them")


def _check_first(question: Question, report: Reporter) -> None:
    keys = question.keys
    if not keys.first:
        return
    cases = [keys.cases[number] for number in cases_agreeing(keys.cases, keys.first)]
    random = {name for case in cases for name in case if repr(case[name]) != repr(cases[0][name])} - {
        *keys.first
    }
    for name, formula in keys.variables.items():
        if name not in keys.first and (formula.is_random or formula.names & random):
            random.add(name)
    if loose := ", ".join(f"`{name}`" for name in question.names_shown if name in random):
        report.warning(
            f"`first` leaves {loose} random, though shown; add it to `first`", question.source["first"]
        )


def _check_prose(keys: object, report: Reporter) -> None:
    for text in compiled_in(keys):
        for slip, message in _SLIPS_IN_PROSE:
            if isinstance(text, Text) and (found := slip.search(text.document.prose)):
                report.warning(message, text.source, found[1])
