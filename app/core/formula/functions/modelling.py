"""The scaler and the small models around it, as formulas call them."""

from typing import Annotated, Any

import numpy as np

from app.core import learning, scaler
from app.core.formula.functions.registry import (
    Anything,
    Each,
    Items,
    Number,
    Numbers,
    Whole,
    WithGaps,
    Word,
    function,
    of_type,
)
from app.core.formula.scope import Scope
from app.core.formula.values import Truth, check_size

Scaler = Annotated[scaler.Scaler, of_type(scaler.Scaler, "a scaler, from fit(…),")]
Model = Annotated[learning.Model, of_type(learning.Model, "a model, from logistic(…),")]
Descent = Annotated[learning.Descent, of_type(learning.Descent, "a descent, from descend(…),")]


@function()
def fit(data: Numbers, method: Word = "standard", ddof: Whole = 0) -> scaler.Scaler:
    return scaler.fit(data, method, ddof)


@function()
def transform(fitted: Scaler, x: Each) -> Any:
    return scaler.transform(fitted, x)


@function()
def inverse(fitted: Scaler, z: Each) -> Any:
    return scaler.inverse(fitted, z)


@function()
def centre(fitted: Scaler) -> Any:
    return fitted.centre


@function()
def scale(fitted: Scaler) -> Any:
    return fitted.scale


@function()
def normalize(row: Numbers) -> Any:
    return scaler.normalize(row)


@function()
def distance(a: Each, b: Each) -> Any:
    return scaler.distance(np.atleast_1d(a), np.atleast_1d(b))


@function()
def impute(train: WithGaps, row: WithGaps, method: Word = "mean") -> Any:
    return learning.impute(train, row, method)


@function()
def one_hot(value: Anything, categories: Items) -> Any:
    value, *listed = (item.text if isinstance(item, Truth) else item for item in (value, *categories))
    return learning.one_hot(value, listed)


@function()
def nearest(rows: Numbers, x: Each) -> int:
    return learning.nearest(rows, x)


@function()
def neighbours(rows: Numbers, x: Each, k: Whole) -> Any:
    return learning.neighbours(rows, x, k)


@function()
def logistic(scope: Scope, rows: Numbers, labels: Numbers, c: Number = 1.0) -> learning.Model:
    scope.spend(5_000 + 10 * rows.size)
    return learning.logistic(rows, labels, c)


@function()
def weights(model: Model) -> Any:
    return model.weights


@function()
def intercept(model: Model) -> float:
    return model.intercept


@function()
def probability(model: Model, rows: Each) -> Any:
    return learning.probability(model, rows)


@function()
def predict(model: Model, rows: Each) -> Any:
    return learning.predict(model, rows)


@function()
def descend(
    scope: Scope, rows: Numbers, targets: Numbers, rate: Number, steps: Whole, loss: Word = "squared"
) -> learning.Descent:
    check_size(steps)
    scope.spend(max(steps, 0) * (40 + rows.size // 10))
    return learning.descend(rows, targets, rate, steps, loss)


@function()
def losses(descent: Descent) -> Any:
    return descent.losses


@function()
def path(descent: Descent) -> Any:
    return descent.path
