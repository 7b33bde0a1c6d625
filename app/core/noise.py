"""Keeps float noise from deciding anything."""

import math

# float64 holds about 16 digits; a chain of ordinary steps can spoil the last three or four.
NOISE = 1e-12


def same(a: float, b: float) -> bool:
    """Whether two numbers differ by no more than noise.

    >>> same(0.1 + 0.2, 0.3), same(1e-19, 0), same(1e13, 1e13 + 1)
    (True, False, False)
    """
    return cancel(a - b, max(abs(a), abs(b))) == 0


def cancel(result: float, size: float) -> float:
    """`result`, or 0 if it is only the noise left by adding terms of this `size`."""
    # Whole numbers add exactly, so a whole result is never noise.
    return 0.0 if abs(result) <= NOISE * size and not result.is_integer() else result


def snap_to_whole(x: float) -> float:
    """2.9999999999999996 becomes 3, so that rounding it down gives 3."""
    whole = float(round(x))
    return whole if math.isclose(x, whole, rel_tol=NOISE) else x
