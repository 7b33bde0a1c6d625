"""Numbers as people write them."""

from decimal import ROUND_HALF_UP, Context, Decimal

_WIDE = Context(prec=800, rounding=ROUND_HALF_UP)  # holds any float64 in full; halves go away from zero
_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def as_decimal(x: float) -> Decimal:
    """The number that `x` stands for: 2.675 rather than 2.67499999999999982."""
    return Decimal(int(x)) if abs(x) < 1e15 and x == int(x) else Decimal(f"{x:.13e}")


def round_to(x: float, places: int) -> Decimal:
    """Rounded to `places` decimals (tens for -1), halves away from zero, and never -0."""
    exact = as_decimal(x) if abs(x) * 10.0 ** min(places, 300) < 1e13 else Decimal(repr(x))
    return _WIDE.plus(exact.quantize(Decimal(1).scaleb(-places), context=_WIDE))


def magnitude(x: float) -> int:
    """The power of ten of the first digit: 2 for 314, -2 for 0.03."""
    return as_decimal(x).adjusted()


def show_number(x: float) -> str:
    """Exact up to ten significant digits, else to six.

    >>> [show_number(x) for x in (70.0, -0.0, 0.1 + 0.2, 1 / 3, 3.972e-19)]
    ['70', '0', '0.3', '0.333333', '3.972 × 10⁻¹⁹']
    """
    if abs(x) < 1e10 and x == int(x):
        return str(int(x))
    exact = as_decimal(x).normalize(_WIDE)
    if len(exact.as_tuple().digits) > 10:
        exact = round_to(x, 5 - exact.adjusted()).normalize(_WIDE)
    return _write(exact)


def show_fixed(x: float, places: int) -> str:
    """Rounded and padded to `places` decimals.

    >>> show_fixed(2.675, 2), show_fixed(-0.001, 2), show_fixed(1234567, -4)
    ('2.68', '0.00', '1230000')
    """
    return _write(round_to(x, places))


def show_significant(x: float, digits: int) -> str:
    """Rounded and padded to so many significant digits.

    >>> show_significant(0.004, 3), show_significant(9.996, 3)
    ('0.00400', '10.0')
    """
    if x == 0:
        return "0"
    rounded = float(round_to(x, digits - 1 - magnitude(x)))
    return show_fixed(x, digits - 1 - magnitude(rounded if abs(rounded) < 1e308 else x))


def _write(number: Decimal) -> str:
    power = number.adjusted()
    if number == 0 or -6 <= power < 10 or (0 < power < 15 and int(number.as_tuple().exponent) <= 0):
        return f"{number:f}"
    return f"{number.scaleb(-power, _WIDE):f} × 10{str(power).translate(_SUPERSCRIPTS)}"
