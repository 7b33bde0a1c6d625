"""What stands between a GIFT question's braces."""

import re
from dataclasses import replace
from decimal import Decimal

from app.importers.model import NOTHING, Answer, Body, Format, Key, Markup, Unfit
from app.importers.readers.common import matching, read_float, true_or_false
from app.importers.readers.gift_text import markup_of, unmasked

_CREDIT = re.compile(r"\s*%(-?[0-9]+(?:[.,][0-9]*)?)%")
_EQUALS_KEPT = "an = with no backslash before it, within an answer's line, was read as text"


def read_answers(inside: str, format: Format) -> Body:
    """The question, all but its text."""
    answers, hashes, solution = inside.rpartition("####")
    answers = (answers if hashes else inside).strip()
    body = Body("single", NOTHING, solution=markup_of(solution, format) if hashes else NOTHING)
    if not answers:
        return replace(body, shape="written")
    if answers.startswith("#"):
        return replace(body, keys=(_numerical(answers[1:], format),))
    verdict, *feedback = (markup_of(text, format) for text in answers.split("#", 2))
    if verdict.text in ("T", "TRUE", "F", "FALSE") or (verdict.text.lower() in ("true", "false")):
        if_wrong, if_right = (*feedback, NOTHING, NOTHING)[:2]
        is_true = verdict.text[0] in "Tt"
        key = true_or_false(is_true, *((if_right, if_wrong) if is_true else (if_wrong, if_right)))
        return replace(body, keys=(key,))
    items = _items(answers)
    if any("=" in text for _, text in items):
        body = replace(body, notes=(_EQUALS_KEPT,))
    if "~" in answers:
        options = tuple(_answer(text, 100 * (sign == "="), format) for sign, text in items)
        is_single = any(sign == "=" for sign, _ in items)
        return replace(body, keys=(Key("choice" if is_single else "multi", options),))
    if "=" in answers and "->" in answers:
        return replace(body, shape="matching", keys=matching([_pair(text, format) for _, text in items]))
    return replace(body, keys=(Key("text", tuple(_answer(text, 100, format) for _, text in items)),))


def _items(answers: str) -> list[tuple[str, str]]:
    """Each answer's sign and text."""
    by_line = _split(answers, r"^[^\S\n]*([=~])")
    # Moodle would take the 5 of a line "~x = 5" for a right answer. Its author plainly meant otherwise.
    if len(by_line) > 1 and all(sign and "~" not in text for sign, text in by_line):
        has_key = any(sign == "=" or _CREDIT.match(text) for sign, text in by_line)
        if has_key and ("~" in answers or all(_is_one_answer(text) for _, text in by_line)):
            return by_line
    return _split(answers, "([=~])")


def _is_one_answer(line: str) -> bool:
    return line.count("->") == 1 or not re.search(r"\s=\S", line.partition("#")[0])


def _split(answers: str, sign: str) -> list[tuple[str, str]]:
    pieces = ["", *re.split(sign, answers, flags=re.MULTILINE)]
    return [(s, text) for s, text in zip(pieces[::2], pieces[1::2], strict=True) if s or text.strip()]


def _answer(text: str, credit: float, format: Format) -> Answer:
    if stated := _CREDIT.match(text):
        text, credit = text[stated.end() :], read_float(stated[1], "a credit")
    words, _, feedback = text.partition("#")
    return Answer(markup_of(words, format), credit, markup_of(feedback, format))


def _pair(text: str, format: Format) -> tuple[Markup, str]:
    label, arrow, answer = text.partition("->")
    if not arrow:
        raise Unfit(f"it is a matching question, but `{unmasked(text)[:40]}` has no ->")
    return markup_of(label, format), unmasked(answer)


def _numerical(text: str, format: Format) -> Key:
    listed, tilde, otherwise = text.partition("~")
    answers = [_number(_answer(item, 100, format)) for _, item in _items(listed)]
    if tilde:
        answers.append(Answer(Markup("*"), 0, markup_of(otherwise.partition("#")[2], format)))
    return Key("number", tuple(answers))


def _number(answer: Answer) -> Answer:
    low, dots, high = answer.text.text.partition("..")
    if not dots:
        number, _, tolerance = low.partition(":")
        return replace(answer, text=Markup(number), tolerance=tolerance)
    start, end = (Decimal(repr(read_float(text, "one end of its range"))) for text in (low, high))
    return replace(answer, text=Markup(str((start + end) / 2)), tolerance=str((end - start) / 2))
