"""Values as JSON, for the draws that are kept with each variant."""

import math
from typing import Any

import numpy as np

from app.core.formula.values import MISSING, Shown, Truth, Value, make_list


def to_json(value: Value) -> Any:
    match value:
        case float():
            return (
                None if math.isnan(value) else int(value) if value % 1 == 0 and abs(value) < 1e15 else value
            )
        case bool() | str():
            return value
        case Truth() | Shown():
            return {"value": value.value, "text": value.text}
        case np.ndarray():
            return [to_json(item) for item in (value if value.ndim == 2 else value.tolist())]
        case tuple():
            return [to_json(item) for item in value]
    return f"({type(value).__name__.lower()})"  # only ever computed, never drawn


def from_json(stored: Any) -> Value:
    match stored:
        case None:
            return MISSING
        case bool() | str():
            return stored
        case {"value": bool(value), "text": text}:
            return Truth(value, text)
        case {"value": value, "text": text}:
            return Shown(float(value), text)
        case list():
            return make_list([from_json(item) for item in stored])
    return float(stored)
