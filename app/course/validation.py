"""Puts pydantic's errors into an instructor's words, each on its line."""

from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from app.core.suggest import did_you_mean
from app.course.fields import Keys
from app.course.problems import Block, Items, Node, Reporter
from app.course.yaml_slips import QUOTE_IT

Model = TypeVar("Model")

# What people who come from other quiz systems are likely to type.
_ALSO_KNOWN_AS = {
    "question": "prompt",
    "options": "choices",
    "answers": "choices",
    "explanation": "solution",
    "precision": "decimals",
    "name": "title",
    "numeric": "number",
    "numerical": "number",
    "essay": "written",
    "mcq": "choice",
    "checkbox": "multi",
    "cloze": "parts",
}


def validated(validate: Callable[[Any], Model], raw: Any, report: Reporter) -> Model | None:
    try:
        return validate(raw)
    except ValidationError as failure:
        errors = failure.errors(include_url=False)
    explained = [_explain(error, raw, errors) for error in errors]
    # A misspelt key is one fault, not an unknown key and a missing one.
    meant = {
        (error["loc"][:-1], words[0].rpartition("`")[0].rpartition("`")[2])
        for error, words in zip(errors, explained, strict=True)
        if error["type"] == "extra_forbidden"
    }
    for error, (message, at, near) in zip(errors, explained, strict=True):
        if error["type"] != "missing" or (error["loc"][:-1], error["loc"][-1]) not in meant:
            report.error(message, at, near)
    return None


def _explain(error: ErrorDetails, raw: Any, errors: list[ErrorDetails]) -> tuple[str, object, str]:
    node, key = _find(raw, error["loc"])
    name, context = error["loc"][-1] if error["loc"] else "", error.get("ctx", {})
    match error["type"]:
        case "value_error":
            message, *near = context["error"].args
            return message, key if name == "[key]" else node, "".join(near)
        case "missing":
            return f"`{name}` is missing or empty; add it", node, ""
        case "extra_forbidden":
            missing = [
                e["loc"][-1] for e in errors if e["type"] == "missing" and e["loc"][:-1] == error["loc"][:-1]
            ]
            return _unknown_key(str(name), _find(raw, error["loc"][:-1])[0], list(map(str, missing))), key, ""
        case "union_tag_not_found" if isinstance(node, Block):
            near_miss = [key for key in node if did_you_mean(key, ["type"], "")]
            fix = f"is `{near_miss[0]}` meant to be `type`?" if near_miss else "add it, as in `type: number`"
            return f"`type` is missing; {fix}", node, ""
        case "union_tag_invalid":
            return _not_among("type", context["tag"], context["expected_tags"]), node["type"], ""
        case "literal_error":
            return _not_among(str(name), str(node), context["expected"]), node, ""
        case "list_type":
            return f"`{key}` takes a list; start each item on its own line with `- `", key or node, ""
        case "dict_type" | "model_type" | "model_attributes_type" | "union_tag_not_found":
            fix = (
                "leave out the `- `"
                if isinstance(node, Items)
                else "write each as `key: value`, with a space"
            )
            return f"keys and values are needed {f'under `{key}`' if key else 'here'}; {fix}", node, ""
    return f"`{key}` cannot be used: {error['msg']}; see the course reference", node, ""


def _find(raw: Any, path: tuple[int | str, ...]) -> tuple[Any, str | None]:
    """The deepest node on a path, and its key. The path also has steps of pydantic's own."""
    node, key = raw, None
    for place, step in enumerate(path):
        if isinstance(node, Block) and step in node:
            is_tag = node.get("type") == step and place + 1 < len(path) and path[place + 1] in node
            if not is_tag:
                key = next(typed for typed in node if typed == step)
                node = node[key]
        elif isinstance(node, Items) and isinstance(step, int):
            node = node[step]
    return node, key


def _not_among(key: str, given: str, expected: str) -> str:
    known = expected.replace(" or ", ", ").replace("'", "").split(", ")
    guess = _ALSO_KNOWN_AS.get(given.lower(), given)
    return f"`{given[:40]}` is not a {key} here; {did_you_mean(guess, known, 'use ' + ', '.join(known))}"


def _unknown_key(name: str, parent: Node, missing: list[str]) -> str:
    if " " in name or (missing == ["text"] and len(parent) == 1 and not did_you_mean(name, missing, "")):
        return f"YAML reads `{name[:40]}:` as a key, because of its colon; {QUOTE_IT}"
    candidates = [
        key for key in _keys_beside(frozenset(parent) - {name} | frozenset(missing)) if key not in parent
    ]
    guess = did_you_mean(name, candidates, "") or did_you_mean(_ALSO_KNOWN_AS.get(name, ""), candidates, "")
    if name in _keys_beside(frozenset()) or not guess:
        return (
            f"`{name[:40]}` is not a key that goes here; check its indentation and the `type`, or remove it"
        )
    return f"there is no key `{name[:40]}`; {guess}"


@cache
def _keys_beside(present: frozenset[str]) -> set[str]:
    """The keys of whichever kinds of mapping share the most with these."""
    models, waiting = [], [Keys]
    while waiting:
        waiting += (model := waiting.pop()).__subclasses__()
        models.append(set(model.model_fields))
    most = max(len(keys & present) for keys in models)
    return {key for keys in models if len(keys & present) == most for key in keys}
