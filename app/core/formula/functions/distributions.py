"""Cumulative probabilities and quantiles. SciPy is slow to import, so it waits until one is used."""

from typing import Annotated, Any

import numpy as np

from app.core.formula.functions.registry import Each, Number, Whole, function
from app.core.formula.operators import check_paired, floor
from app.core.formula.scope import Scope
from app.core.formula.values import NoValue, Numeric, Value, as_numeric, check_size, no_value


def _as_chance(value: Value) -> Numeric:
    if np.any(np.abs((p := as_numeric(value)) - 0.5) > 0.5):
        raise NoValue("p is not between 0 and 1; give it first, as in 0.975")
    return p


Chance = Annotated[Any, _as_chance]


def _special(scope: Scope, x: Any, df: Any = 0.0) -> Any:
    from scipy import special

    check_paired(x, df)
    scope.spend(50 * max(np.size(x), np.size(df)))
    return special


@function()
def norm_cdf(scope: Scope, x: Each, mean: Number = 0.0, sd: Number = 1.0) -> Any:
    if sd <= 0:
        raise no_value()
    return _special(scope, x).ndtr((x - mean) / sd)


@function()
def norm_quantile(scope: Scope, p: Chance, mean: Number = 0.0, sd: Number = 1.0) -> Any:
    if sd <= 0:
        raise no_value()
    return mean + sd * _special(scope, p).ndtri(p)


@function()
def t_cdf(scope: Scope, x: Each, df: Each) -> Any:
    return _special(scope, x, df).stdtr(df, x)


@function()
def t_quantile(scope: Scope, p: Chance, df: Each) -> Any:
    return np.where((p == 0.5) & (df > 0), 0.0, _special(scope, p, df).stdtrit(df, p))


@function()
def chi2_cdf(scope: Scope, x: Each, df: Each) -> Any:
    return _special(scope, x, df).chdtr(df, np.maximum(x, 0))


@function()
def chi2_quantile(scope: Scope, p: Chance, df: Each) -> Any:
    return 2 * _special(scope, p, df).gammaincinv(df / 2, p)


@function()
def f_cdf(scope: Scope, x: Each, df1: Number, df2: Number) -> Any:
    return _special(scope, x).fdtr(df1, df2, np.maximum(x, 0))


@function()
def f_quantile(scope: Scope, p: Chance, df1: Number, df2: Number) -> Any:
    return _special(scope, p).fdtri(df1, df2, p)


@function()
def binom_cdf(scope: Scope, k: Each, n: Whole, p: Number) -> Any:
    if not (0 <= n < 2**31 and 0 <= p <= 1):
        raise no_value()
    return np.where(k < 0, 0.0, _special(scope, k).bdtr(np.clip(floor(k), 0, n), n, p))


@function()
def binom_quantile(scope: Scope, q: Each, n: Whole, p: Number) -> Any:
    """The smallest count whose cumulative probability reaches q."""
    check_size(n)
    if np.any((q < 0) | (q > 1)):
        raise no_value()
    cumulative = binom_cdf(scope, np.arange(n + 1.0), n, p)
    return np.where(q == 1, n, np.searchsorted(cumulative, q * (1 - 1e-12)))
