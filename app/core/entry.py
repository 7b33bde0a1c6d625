"""Reads a number as a student types it. Whether it is right is for `marking` to say."""

import math
import re
import unicodedata
from dataclasses import dataclass
from decimal import Decimal

_POWERS = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_VULGAR_FRACTION = re.compile("[¼-¾⅐-⅞]")
_LOOKALIKES = str.maketrans(
    dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("×·⋅∙", "*")
    | dict.fromkeys("⁄∕÷", "/")
    | {"٫": ".", "。": ".", "ー": "-"}
)
_LEAD_IN = re.compile(r"^(?:(?:[^\W\d][^=≈]{0,30})?[=≈≃≅~][=≈~ ]*|(?i:about|approx\.?|approximately) )")
_DOTS = re.compile(r"(?<=\d)\.\.\.+")  # 0.333…
_POWER = r"(?:\^|\*\*) ?[({]? ?([+-]? ?\d+) ?[)}]?"
_TIMES_TEN = re.compile(rf"(.*?[\d.]) ?(?:[eE] ?([+-]?\d+)|[*xX] ?10 ?{_POWER})")
_BARE_POWER = re.compile(rf"(\d+) ?{_POWER}")
_MIXED_FRACTION = re.compile(r"(\d+) (\d{1,2}) ?/ ?(\d+)")
_AMBIGUOUS = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DECIMALS = r"(?P<decimals>\d*|(?:\d{3} )+\d{1,3})"
_SPELLINGS = [
    re.compile(rf"(?P<whole>{whole})(?:{point}{_DECIMALS})?")
    for whole, point in [
        (r"\d*", "[.,]"),
        (r"[1-9]\d{0,2}(?:[ '’]\d{3})+", "[.,]"),
        (r"[1-9]\d{0,2}(?:,\d{2,3})*,\d{3}", r"\."),
        (r"[1-9]\d{0,2}(?:\.\d{3})+", ","),
    ]
]


class Unreadable(Exception):
    """What was typed is not one clear number. The message says what to change."""


@dataclass(frozen=True, slots=True)
class Reading:
    value: float
    digits: Decimal | None = None  # as typed, trailing zeros and all; None for an exact form such as 4/5
    # Another thing that the student may have meant, and how to say so.
    other_value: float | None = None
    other_advice: str = ""


def read_number(typed: str, unit: str = "") -> Reading:
    """
    >>> read_number("z = −1 234,5").value, read_number("120 min", unit="min").value
    (-1234.5, 120.0)
    """
    text = _without_unit(_DOTS.sub("", _LEAD_IN.sub("", _tidy(typed))), _tidy(unit))
    if not text:
        raise Unreadable("Type a number first.")
    if text.startswith("(") and text.endswith(")") and text.count("(") == 1:
        text = text[1:-1].strip()
    try:
        reading = _read_percentage(text[:-1].strip()) if text.endswith("%") else _read_ratio(text)
    except ZeroDivisionError:
        raise Unreadable("That divides by zero. Check the bottom of the fraction.") from None
    except (ArithmeticError, ValueError):
        reading = Reading(math.inf)
    if not math.isfinite(reading.value):
        raise Unreadable("That number is too large to work with. Check its exponent.")
    return reading


def with_carets(text: str) -> str:
    return _POWERS.sub(r"^\g<0>", text)


def _tidy(text: str) -> str:
    # Both come before NFKC, which would turn 10² into 102 and 1½ into 11/2.
    text = _VULGAR_FRACTION.sub(r" \g<0>", with_carets(text))
    text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    visible = (str(unicodedata.decimal(c, c)) for c in text if unicodedata.category(c) != "Cf")
    return " ".join("".join(visible).split())


def _without_unit(text: str, unit: str) -> str:
    letters = [re.escape(c) for c in unit[:100] if c not in " ^*"]
    if not letters:
        return text
    # Capitals may slip, as in "5 Min", but 5 MW is not 5 mW, nor 5 mm 5 Mm.
    if letters[0] in ("m", "M") and len(letters) == 2:
        letters[0] = f"(?-i:{letters[0]})"
    spelt = r"[ ^*]*".join(letters)
    return re.sub(rf"(?<=[\d.)]) ?{spelt}\.?$|^([+-]?) ?{spelt} ?", r"\1", text, count=1, flags=re.I)


def _read_percentage(text: str) -> Reading:
    number = _read_ratio(text)
    digits = None if number.digits is None else number.digits.scaleb(-2)
    advice = f"{text}% means {number.value / 100:g}. If you mean {text}, leave out the % sign."
    return Reading(number.value / 100, digits, number.value, advice)


def _read_ratio(text: str) -> Reading:
    sign = -1 if text.startswith("-") else 1
    if mixed := _MIXED_FRACTION.fullmatch(re.sub("^[+-] ?", "", text)):
        return Reading(sign * (int(mixed[1]) + int(mixed[2]) / int(mixed[3])))
    if text.count("/") == 1:
        top, bottom = (_read_signed(side.strip()) for side in text.split("/"))
        other = (top.other_value or top.value) / (bottom.other_value or bottom.value)
        advice = top.other_advice or bottom.other_advice
        return Reading(top.value / bottom.value, None, other if advice else None, advice)
    return _read_signed(text)


def _read_signed(text: str) -> Reading:
    sign = -1 if text.startswith("-") else 1
    body = text[1:].strip() if text.startswith(("+", "-")) else text
    if power := _BARE_POWER.fullmatch(body):
        return Reading(sign * float(power[1]) ** int(power[2].replace(" ", "")))
    exponent = 0
    if scientific := _TIMES_TEN.fullmatch(body):
        body, exponent = scientific[1], int((scientific[2] or scientific[3]).replace(" ", ""))
    digits = (sign * _read_digits(body)).scaleb(exponent)
    if scientific or not _AMBIGUOUS.fullmatch(body):
        return Reading(float(digits), digits)
    decimal, thousands = body.replace(",", "."), re.sub("[.,]", "", body)
    advice = f"Do you mean {decimal} or {thousands}? Use a point for decimals, and nothing between thousands."
    if "," in body:
        raise Unreadable(advice)
    return Reading(float(digits), digits, sign * float(thousands), advice)


def _read_digits(text: str) -> Decimal:
    # A full stop that ends a sentence is no decimal point.
    for spelling in _SPELLINGS:
        if (found := spelling.fullmatch(text.removesuffix("."))) and (found["whole"] or found["decimals"]):
            whole, decimals = (re.sub(r"\D", "", found[name] or "") for name in ("whole", "decimals"))
            return Decimal(f"{whole or 0}.{decimals}")
    if re.fullmatch(r"[\d.,]+(?:[ ;]+[+-]?[\d.,]+)+", text):
        raise Unreadable("That looks like more than one number. Type just one.")
    if text.startswith("±"):
        raise Unreadable("Leave out the ±, and type the number alone.")
    if re.search(r"[\d)] ?[-+*^] ?[\d(]|sqrt|√", text):
        raise Unreadable("Work the calculation out, and type the number that it gives.")
    if re.fullmatch(r"[\d., ]*\d ?(?:[^\W\d_]|[$£€¥₹°]).*|[$£€¥₹] ?-?[\d., ]+", text):
        raise Unreadable("Type the number alone, without words, a currency or other units.")
    raise Unreadable("That is not a number. Type one such as 12, -0.5 or 3/4.")
