"""Checks, without drawing anything, that the names and gaps in a question or lab all refer to something."""

from collections import Counter
from collections.abc import Collection, Mapping

from app.core.formula import Formula
from app.core.formula.compiler import CONSTANTS
from app.core.formula.functions import FUNCTIONS
from app.core.suggest import did_you_mean
from app.course.labs import Lab
from app.course.problems import Reporter
from app.course.question import PartsQuestion, Question
from app.course.walk import compiled_in
from app.render.text import PlainText


def check_question_names(question: Question, report: Reporter) -> None:
    keys, source = question.keys, question.source
    given = {name for case in keys.cases for name in case}
    for case, written in zip(keys.cases, source.get("cases", []), strict=True):
        for name in sorted(given - set(case)):
            report.error(
                f"this case has no `{name}`, though another does; give every case the same names", written
            )
    defined = _check_variables(keys.variables, given, keys.figures, report)
    for name in keys.first:
        if name not in defined:
            fix = did_you_mean(name, defined, otherwise="remove it, or add it under `variables`")
            report.error(f"`first` sets `{name}`, which is not a variable; {fix}", name)
    rest = [
        value for key, value in vars(keys).items() if key not in ("variables", "cases", "first", "figures")
    ]
    check_uses(rest, defined | set(keys.figures), report)
    check_uses(keys.figures, defined, report)
    if isinstance(keys, PartsQuestion):
        _check_gaps(keys, report)


def check_lab_names(lab: Lab, report: Reporter) -> None:
    defined = _check_variables(lab.variables, set(lab.inputs), lab.figures, report)
    check_uses(lab.text, defined | set(lab.figures), report)
    check_uses(lab.figures, defined, report)


def check_uses(keys: object, defined: Collection[str], report: Reporter) -> None:
    for item in compiled_in(keys):
        for formula in item.formulas if isinstance(item, PlainText) else [item]:
            if formula.is_random:
                cause = f"`{formula.source.strip()[:60]}` draws at random outside `variables`"
                report.error(f"{cause}; give it a name there", item.source, formula.source)
            for name in formula.names:
                if name not in defined and name not in CONSTANTS:
                    fix = _fix_for(name, defined, "add it under `variables`")
                    report.error(f"`{name}` is not defined; {fix}", item.source, formula.source)


def _check_variables(
    variables: Mapping[str, Formula], given: set[str], figures: Collection[str], report: Reporter
) -> set[str]:
    defined = set(given)
    for name, formula in variables.items():
        for used in formula.names:
            if used in variables and used not in defined:
                fix = "give the new value a new name" if used == name else f"move it above `{name}`"
                report.error(f"`{used}` is used before it is defined; {fix}", formula.source, used)
            elif used not in defined and used not in CONSTANTS:
                fix = _fix_for(used, defined, f"define it above or, if it is text, write \"'{used}'\"")
                report.error(f"`{used}` is not defined; {fix}", formula.source, used)
        if name in given:
            report.error(f"`{name}` is already given by a case or input; rename or remove one", name)
        defined.add(name)
    for name in figures:
        if name in defined:
            report.error(f"the figure `{name}` has the name of a variable; rename one", name)
    return defined


def _fix_for(name: str, defined: Collection[str], otherwise: str) -> str:
    if name in FUNCTIONS:
        otherwise = f"to call the function, write {FUNCTIONS[name].usage}"
    return did_you_mean(name, defined, "write exp(1) for Euler's number" if name == "e" else otherwise)


def _check_gaps(keys: PartsQuestion, report: Reporter) -> None:
    count, prompt = len(keys.parts), keys.prompt.source
    for gap, uses in Counter(keys.prompt.gaps).items():
        if not 1 <= gap <= count:
            report.error(
                f"there is no part {gap} for [[{gap}]]; number gaps from 1 to {count}", prompt, f"[[{gap}]]"
            )
        elif uses > 1:
            report.error(f"[[{gap}]] is used {uses} times; give each gap its own part", prompt, f"[[{gap}]]")
