"""The JSON Schema of a course file, so that editors can complete and underline."""

from typing import Any

from app.course.outline import CourseKeys


def course_schema() -> dict[str, Any]:
    schema = CourseKeys.model_json_schema()
    for definition in (schema, *schema["$defs"].values()):
        for key, described in definition.get("properties", {}).items():
            described.pop("title", None)
            described.pop("default", None)
            if key not in definition.get("required", ()) and isinstance(described.get("type"), str):
                described["type"] = [described["type"], "null"]  # an empty optional key is absent
    # Keys of the author's own hold anchors, and `<<` merges one in.
    del schema["additionalProperties"]
    return {"$schema": "https://json-schema.org/draft/2020-12/schema", **schema, "title": "Reprise course"}
