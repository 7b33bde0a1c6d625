"""Recognises the ways in which YAML misreads what a person meant, and says how to mend each."""

import re

import yaml

QUOTE_IT = "put the whole value in single quotes, or start it with | and write it on the next line"
BACKSLASH = "in double quotes YAML reads a backslash as an escape; use single quotes, or | and a new line"
SPLIT_AT_COMMA = "inside [ ] or { } YAML splits text at every comma; put the whole value in quotes"
ODD_SPACE = "the indentation has a no-break space, as text pasted from a web page does; retype the spaces"

_VALUE = re.compile(r"\s*(?:- +)*(?:[\w<-]+: +)?(.*)")
_PROSE_KEY = re.compile(r"\s*(?:- +)*(?:prompt|text|feedback|solution|example|label|title|alt|lesson): ")
# Nobody wants a bell or a form feed in a lesson; but \n and \t may be meant, unless they start a TeX word.
_TEX_WORDS = (
    r"n(?:u|eq?|abla|ot|otin)|r(?:ho|ight\w*|m|angle|Vert)"
    r"|t(?:imes|heta|ext\w*|au|o|op|anh?|frac|ilde|riangle)"
)
_EATEN = re.compile(r"(?<!\\)(?:\\\\)*\\(?:[abefv]|[LNP][a-z]+\b(?=.*\$))")
_EATEN_IN_MATHS = re.compile(rf"(?<!\\)(?:\\\\)*\\(?:{_TEX_WORDS})(?![a-zA-Z])")


def eats_tex(double_quoted: str) -> bool:
    spans = double_quoted.split("$")[1:-1]
    return bool(_EATEN.search(double_quoted)) or any(_EATEN_IN_MATHS.search(span) for span in spans)


def cut_at_hash(before: str, after: str) -> bool:
    """Whether what follows a plain value on its line looks like more of the sentence, not a comment."""
    if re.match(r" +#[^\s#]", after):
        return True
    return after.startswith(" # ") and bool(_PROSE_KEY.match(before)) and before[-1] not in ".?!:$"


def explain(error: yaml.MarkedYAMLError, lines: list[str]) -> tuple[int, str]:
    """The line of a syntax error, counted from 1, and what to do about it."""
    problem, context = error.problem or "", error.context or ""
    here = min(error.problem_mark.line if error.problem_mark else 0, len(lines) - 1)
    start = min(error.context_mark.line if error.context_mark else here, here)
    if "escape" in problem or "hexdecimal" in problem:
        return here + 1, BACKSLASH
    if "quoted scalar" in context:
        return start + 1, "a quote opened here is never closed; close it"
    suspects = [here, start] if "flow" in context or "simple key" in context else [here]
    for number in suspects:
        if message := _slip_in(lines[number]):
            return number + 1, message
    if "flow" in context:
        bracket = "[" if "sequence" in context else "{"
        return (
            start + 1,
            f"a {bracket} here is not closed, or holds a bracket or colon; put such text in quotes",
        )
    if "simple key" in context:
        return (
            start + 1,
            "this line is neither `key: value` nor indented as text; add the colon, or indent it",
        )
    if here and re.match(r"\s*(?:- +)*[\w-]+:[^\s/]", lines[here - 1]):
        return here, "a key's colon has no space after it; add one"
    return here + 1, f"YAML cannot read this line ({problem}); line it up with the keys or items around it"


def _slip_in(line: str) -> str | None:
    indentation = line[: len(line) - len(line.lstrip())]
    if "\t" in indentation:
        return "a tab is in the indentation; indent with spaces"
    if indentation.strip(" "):
        return ODD_SPACE
    value = found[1].rstrip() if (found := _VALUE.match(line)) else ""
    if value.startswith("{{"):
        return f"YAML reads a value that starts with {{{{ as a mapping; {QUOTE_IT}"
    if value[:1] in ("'", '"'):
        if re.fullmatch(r"""(?:'(?:[^']|'')*'|"(?:[^"\\]|\\.)*")\s*(?:#.*)?""", value):
            return None
        return "YAML ends a value at its closing quote; start it with | and write it on the next line"
    if value.startswith("[") and not value.endswith(("]", ",")) and value.count("[") == value.count("]"):
        return f"YAML reads a value that starts with [ as a list; {QUOTE_IT}"
    if re.match(r"[*`@%&!,]|[|>][^-+\d#]*\w|[-?] ", value):
        return f"YAML gives a value that starts with {value[0]} a meaning of its own; {QUOTE_IT}"
    if not value.startswith(("[", "{")) and re.search(r":(?: |$)", value):
        return f"YAML reads a colon and a space as another key; {QUOTE_IT}"
    return None
