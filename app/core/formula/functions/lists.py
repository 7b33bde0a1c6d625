"""Making, joining and searching lists. On a table, a summary is taken down each column."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from app.core.display import as_decimal
from app.core.formula import operators
from app.core.formula.functions.registry import Anything, Each, Items, Number, Numbers, function
from app.core.formula.scope import Scope
from app.core.formula.values import (
    Array,
    FormulaError,
    NoValue,
    Value,
    as_items,
    as_numbers,
    check_size,
    make_list,
)
from app.core.noise import NOISE, cancel_each


def not_empty(xs: Array) -> Array:
    if xs.size == 0:
        raise NoValue("the list is empty; give it at least one number")
    return xs


def _extreme(pair: Callable[[Any, Any], Any], xs: tuple[Any, ...]) -> Any:
    if len(xs) == 1:
        return pair.reduce(not_empty(as_numbers(xs[0])))  # type: ignore[attr-defined]
    largest = max(xs, key=np.ndim)
    for other in xs:
        operators.check_paired(largest, other)
    return functools.reduce(pair, xs)


@function()
def min_(*xs: Each) -> Any:
    return _extreme(np.minimum, xs)


@function()
def max_(*xs: Each) -> Any:
    return _extreme(np.maximum, xs)


@function()
def argmax(xs: Numbers) -> Any:
    return np.argmax(not_empty(xs) >= xs.max(axis=0) - NOISE * np.abs(xs.max(axis=0)), axis=0)


@function()
def argmin(xs: Numbers) -> Any:
    return argmax(-xs)


@function()
def sum_(xs: Numbers) -> Any:
    return cancel_each(xs.sum(axis=0), np.abs(xs).sum(axis=0))


@function()
def len_(xs: Items) -> int:
    return len(xs)


@function()
def all_(xs: Each) -> bool:
    return bool(np.all(xs))


@function()
def any_(xs: Each) -> bool:
    return bool(np.any(xs))


@function()
def sort(xs: Anything) -> Value:
    if isinstance(xs, tuple) and all(isinstance(item, str) for item in xs):
        return tuple(sorted(xs))
    return np.sort(as_numbers(xs), axis=0)


@function()
def unique(xs: Numbers) -> Any:
    ordered = np.sort(xs, axis=None)
    is_new = np.diff(ordered, prepend=-np.inf) > NOISE * np.abs(ordered)
    return ordered[is_new]


@function()
def range_(scope: Scope, start: Number, stop: Number = np.inf, step: Number = 1.0) -> Array:
    if stop == np.inf:
        start, stop = 0.0, start
    if step == 0:
        raise FormulaError("the step is 0; make it larger")
    count = max(-float(operators.floor((start - stop) / step)), 0)
    check_size(count)
    if start.is_integer() and step.is_integer():
        return start + step * np.arange(count)
    scope.spend(5 * int(count))
    first, gap = as_decimal(start), as_decimal(step)
    return np.array([float(first + gap * n) for n in range(int(count))])


@function(keeps_missing=True)
def concat(*xs: Anything) -> Value:
    pieces = [as_items(x) if isinstance(x, np.ndarray | tuple) else [x] for x in xs]
    return make_list([item for piece in pieces for item in piece])


@function(keeps_missing=True)
def transpose(rows: Items) -> Value:
    lists = [as_items(row) for row in rows]
    if len({len(row) for row in lists}) > 1:
        raise FormulaError("the rows differ in length; make them the same")
    return make_list([make_list(column) for column in zip(*lists, strict=True)])
