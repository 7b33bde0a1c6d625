"""A variant, and the mark for an answer to it, as data and as text for a terminal."""

import html
import json
import re
from collections.abc import Sequence
from typing import Any

from app.core.formula import FormulaError
from app.core.marking import Mark
from app.course.answers import mark_answer
from app.course.drawing import draw
from app.course.kinds.choice import ChoiceAnswer
from app.course.problems import Reporter
from app.course.question import Question
from app.errors import Refusal
from app.render.text import GAP
from app.wording import counted

# Enough of MathML's layout to read a formula on one line.
_LINEAR = {"mfrac": "({})/({})", "msqrt": "√({})", "msup": "{}^{}", "msub": "{}_{}", "mover": "{}{}"}


def preview_of(question: Question, seed: int, first: bool, answers: Sequence[str]) -> dict[str, Any]:
    try:
        drawn = draw(question, seed, first)
    except FormulaError as error:
        report = Reporter(question.id, question.source, [])
        report.failure(error, f" (seed {seed})")
        raise Refusal(str(report.found[0])) from None
    variant = drawn.variant
    options = [
        [o.text for o in p.field.options] if isinstance(p.field, ChoiceAnswer) else [] for p in variant.parts
    ]
    shown = {
        "question": variant.question,
        "seed": seed,
        "type": variant.type,
        "values": drawn.values_as_json,
        "prompt": GAP.sub(r"[[\1]]", variant.prompt),
        "choices": options[0] if variant.type != "parts" else [],
        "answer": variant.answer,
        "labels": [part.name for part in variant.parts] if variant.type == "parts" else [],
        "part_choices": options if variant.type == "parts" else [],
        "hints": list(variant.hints),
        "solution": variant.solution,
    }
    if not answers:
        return shown
    if len(answers) != len(variant.parts):
        has = counted(len(variant.parts), "part")
        raise Refusal(
            f"`{question.id}` has {has}, and {len(answers)} answered. Give one --answer for each part."
        )
    mark = mark_answer(
        variant, [p.field.from_text(text) for p, text in zip(variant.parts, answers, strict=True)]
    )
    parts = [{"result": p.result, "mistake": p.mistake, "feedback": _feedback(p)} for p in mark.parts]
    return shown | {
        "result": mark.result,
        "mistake": mark.mistake,
        "feedback": _feedback(mark),
        "parts": parts,
    }


def _feedback(mark: Mark) -> str:
    notes = [part.note for part in mark.parts or (mark,) if part.note]
    return " ".join([*map(html.escape, notes), mark.feedback]).strip()


def describe(shown: dict[str, Any]) -> str:
    lines = [f"── {shown['question']} ({shown['type']}), seed {shown['seed']} ──", _as_text(shown["prompt"])]
    lines += [f"  ○ {option}" for option in shown["choices"]]
    for number, (label, options) in enumerate(
        zip(shown["labels"], shown["part_choices"], strict=True), start=1
    ):
        lines += [f"  {number}. {label}", *(f"     ○ {option}" for option in options)]
    values = ", ".join(
        f"{name} = {json.dumps(v, ensure_ascii=False)[:200]}" for name, v in shown["values"].items()
    )
    facts = [
        ("Values", values),
        ("Answer", "; ".join(shown["answer"])),
        ("Solution", _as_text(shown["solution"])),
    ]
    if "result" in shown:
        facts.append(("Result", shown["result"]))
        marks = [(f"Part {n}", part) for n, part in enumerate(shown["parts"], start=1)] or [
            ("Feedback", shown)
        ]
        for heading, mark in marks:
            words = [mark["result"] if shown["parts"] else "", mark["mistake"], _as_text(mark["feedback"])]
            facts.append((heading, ": ".join(word for word in words if word)))
    return "\n".join([*lines, "", *(f"{heading}: {text}" for heading, text in facts if text), ""])


def _as_text(markup: str) -> str:
    from bs4 import BeautifulSoup

    page = BeautifulSoup(markup, "html.parser")
    for figure in page.select("svg, img"):
        figure.replace_with(f"[figure: {figure.get('aria-label') or figure.get('alt')}]")
    for tag in reversed(page.select(", ".join([*_LINEAR, "mo", "td", "th", "tr"]))):
        inside = [child.get_text() for child in tag.children]
        layout = _LINEAR.get(tag.name, {"mo": " {} ", "tr": "{}\n"}.get(tag.name, "{}\t"))
        tag.replace_with(
            layout.format(*inside)
            if layout.count("{}") == len(inside)
            else layout.format("".join(inside).replace("\n", ""), "")
        )
    return re.sub(r"\n{2,}", "\n", page.get_text()).strip()
