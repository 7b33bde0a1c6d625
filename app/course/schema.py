"""The JSON Schema of a course file, so that editors can complete and underline."""

from typing import Any

from app.course.outline import CourseKeys

# A key of the author's own at the top of a file holds anchors. A schema cannot see anchors, but none of our
# own keys there takes a mapping, so a misspelt one can still be told from a holder.
_HOLDER = {"type": "object", "description": "A key of your own, to hold anchors."}
_HOLDER_NAMES = "^([._]|x-|anchors|common|shared)"


def course_schema() -> dict[str, Any]:
    schema = CourseKeys.model_json_schema()
    for definition in (schema, *schema["$defs"].values()):
        _loosen(definition)
    schema |= {"additionalProperties": _HOLDER, "patternProperties": {_HOLDER_NAMES: {}, "^<<$": {}}}
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **_any_of(schema),
        "title": "Reprise course",
    }


def _loosen(definition: dict[str, Any]) -> None:
    """Allows what the reader does: empty optional keys, and keys that `<<` merges in."""
    required = definition.pop("required", [])
    for key, described in definition["properties"].items():
        described.pop("title", None)
        described.pop("default", None)
        if isinstance(described.get("additionalProperties"), dict):
            described["patternProperties"] = {"^<<$": {}}
        if key not in required and "type" in described:
            types = described["type"]
            described["type"] = list(dict.fromkeys([*([types] if isinstance(types, str) else types), "null"]))
    definition["patternProperties"] = {"^<<$": {}}
    if required:
        definition |= {"if": {"required": ["<<"]}, "else": {"required": required}}


def _any_of(node: Any) -> Any:
    """Where `type` is merged in, a mapping fits several types, which `oneOf` would refuse."""
    if isinstance(node, dict):
        return {"anyOf" if k == "oneOf" else k: _any_of(v) for k, v in node.items() if k != "discriminator"}
    return [_any_of(item) for item in node] if isinstance(node, list) else node
