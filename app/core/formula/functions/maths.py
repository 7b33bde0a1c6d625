"""Functions of one number, which also work element by element."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from app.core.display import round_to
from app.core.formula import operators
from app.core.formula.functions.registry import Each, Number, Whole, function
from app.core.formula.scope import Scope
from app.core.formula.values import FormulaError, Numeric, no_value
from app.core.noise import NOISE


def _offer(name: str, step: Callable[[Any], Any]) -> None:
    @function(name)
    def each(x: Each) -> Any:
        return step(x)


def _without_noise(wave: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """sin(pi) is 0, not 1e-16."""
    return lambda x: np.where(np.abs(y := wave(x)) <= NOISE * np.minimum(np.abs(x), 1e3), 0.0, y)


def _near_one(step: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """A 1 with noise on it is still inside acos's domain, and still has a logarithm of 0."""
    return lambda x: step(np.where(np.abs(np.abs(x) - 1) <= 1e-15, np.sign(x), x))


_sin, _cos = _without_noise(np.sin), _without_noise(np.cos)
_EACH: dict[str, Callable[[Any], Any]] = {
    "abs": abs,
    "sqrt": np.sqrt,
    "exp": np.exp,
    "log10": _near_one(np.log10),
    "sign": np.sign,
    "floor": operators.floor,
    "ceil": lambda x: -operators.floor(-x),
    "sin": _sin,
    "cos": _cos,
    "tan": lambda x: _sin(x) / _cos(x),
    "asin": _near_one(np.arcsin),
    "acos": _near_one(np.arccos),
    "atan": np.arctan,
    "sinh": np.sinh,
    "cosh": np.cosh,
    "tanh": np.tanh,
    "radians": np.radians,
    "degrees": np.degrees,
}
for _name, _step in _EACH.items():
    _offer(_name, _step)


@function()
def log(x: Each, base: Number = math.e) -> Any:
    if base <= 0:
        raise no_value()
    return _near_one(np.log)(x) / np.log(base)


@function()
def atan2(y: Each, x: Each) -> Any:
    operators.check_paired(x, y)
    return np.arctan2(y, x)


@function()
def round_(scope: Scope, x: Each, decimals: Whole = 0) -> Numeric:
    if abs(decimals) > 300:
        raise FormulaError("decimals is out of range; keep it between -300 and 300")
    if isinstance(x, float):
        return float(round_to(x, decimals))
    scope.spend(10 * x.size)
    return np.reshape([float(round_to(item, decimals)) for item in x.ravel().tolist()], x.shape)


@function()
def clip(x: Each, lo: Number, hi: Number) -> Any:
    return np.minimum(np.maximum(x, lo), hi)


@function()
def factorial(n: Whole) -> float:
    if not 0 <= n <= 170:  # 171! is past the largest float
        raise no_value()
    return float(math.factorial(n))


@function()
def comb(scope: Scope, n: Whole, k: Whole) -> float:
    if n < 0 or k < 0 or n > 1e15 or min(k, n - k) > 600:
        raise no_value()
    scope.spend(max(min(k, n - k), 0))
    return float(math.comb(n, k))
