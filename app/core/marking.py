"""Verdicts, and the rules that mark a number or a text."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from fnmatch import fnmatchcase
from typing import Literal

from app.core.entry import Reading, Unreadable, read_number, with_carets
from app.core.precision import Precision, within

# `follows`: a part that is right, given the student's own wrong value in an earlier part.
# `retype`: not marked; the student is told what to change. `written`: kept, and never marked.
Result = Literal["right", "wrong", "partly", "follows", "retype", "written"]


@dataclass(frozen=True, slots=True)
class Mark:
    result: Result
    mistake: str | None = None  # the misconception's name
    feedback: str = ""  # the author's words, as HTML
    note: str = ""  # Reprise's own words, as plain text
    parts: tuple["Mark", ...] = ()

    @property
    def mistakes(self) -> list[str]:
        """Every misconception named, once each."""
        return list(dict.fromkeys(mark.mistake for mark in self.parts or (self,) if mark.mistake))


@dataclass(frozen=True, slots=True)
class NumberMistake:
    name: str
    value: float
    feedback: str = ""
    precision: Precision | None = None  # its own, where it has a tolerance
    tried_after: int | None = None


@dataclass(frozen=True, slots=True)
class RightNumber:
    value: float
    precision: Precision
    feedback: str = ""


def comes_first(tried_after: int | None, right: int | None) -> bool:
    """Whether a mistake that matches decides the mark. `right` places the first right answer to match."""
    return right is None or (tried_after is not None and tried_after <= right)


def mark_number(
    typed: str,
    answer: float,
    precision: Precision,
    unit: str = "",
    mistakes: Sequence[NumberMistake] = (),
    also: Sequence[RightNumber] = (),
) -> Mark:
    try:
        reading = read_number(typed, unit)
    except Unreadable as cause:
        return Mark("retype", note=str(cause))
    rights = [RightNumber(answer, precision), *also]
    right = _first_accepting(rights, reading.value)
    if right is None and _first_accepting(rights, reading.other_value) is not None:
        return Mark("retype", note=reading.other_advice)
    for mistake in mistakes:
        is_due = comes_first(mistake.tried_after, right)
        if is_due and (mistake.precision or precision).accepts(reading.value, mistake.value):
            return Mark("wrong", mistake.name, mistake.feedback)
    if right is not None:
        return Mark("right", feedback=rights[right].feedback)
    for near in (number for number in rights if number.precision.tolerance is None):
        if _rounded_early(reading.value, near.value, near.precision):
            note = "The last digit is one out, which comes of rounding early. Keep more digits as you work."
            return Mark("right", feedback=near.feedback, note=note)
        if _right_so_far(reading, near.value, near.precision):
            return Mark("retype", note=f"Right as far as it goes. Give it {near.precision.describe()}.")
    if unit == "%" and "%" not in typed and _first_accepting(rights, 100 * reading.value) is not None:
        return Mark("retype", note="That is right as a fraction. Give it as a percentage.")
    return Mark("wrong")


def _first_accepting(rights: Sequence[RightNumber], value: float | None) -> int | None:
    if value is None:
        return None
    return next((n for n, right in enumerate(rights) if right.precision.accepts(value, right.value)), None)


def _rounded_early(value: float, answer: float, precision: Precision) -> bool:
    gap = min(1.5 * precision.unit(answer), abs(answer) / 100)
    return precision.needs_rounding(answer) and within(value, answer, gap)


def _right_so_far(reading: Reading, answer: float, precision: Precision) -> bool:
    if reading.digits is None:
        return False

    def fits(typed: Decimal) -> bool:
        _, digits, exponent = typed.as_tuple()
        places = -int(exponent)
        telling = places >= 1 or len(digits) >= 2
        too_few = -300 < places < precision.places(answer)
        return telling and too_few and within(reading.value, answer, 10.0**-places / 2)

    # The zeros of 1200 may be digits or padding; those of 1.200 are digits.
    is_whole = int(reading.digits.as_tuple().exponent) >= 0
    return fits(reading.digits) or (is_whole and fits(reading.digits.normalize()))


_TYPOGRAPHY = str.maketrans("‘’“”−–—‐", "''\"\"----", "\u00ad\u200b\u200e\u200f\u2060\ufeff")


def comparable(text: str, match_case: bool = False) -> str:
    """`text` without what never matters: spacing, Unicode form, and the quotes that phones curl."""
    text = unicodedata.normalize("NFKC", text)
    if not match_case:
        text = unicodedata.normalize("NFKC", text.casefold())
    return "".join(text.translate(_TYPOGRAPHY).split())


def text_matches(typed: str, accepted: str, match_case: bool = False, wildcard: bool = False) -> bool:
    r"""With `wildcard`, * stands for anything and \* for a star."""
    for spell in (str, with_carets):  # x² is both x2 and x^2
        given, wanted = comparable(spell(typed), match_case), comparable(spell(accepted), match_case)
        if fnmatchcase(given, re.sub(r"\\(\*)|([?\[])", r"[\1\2]", wanted)) if wildcard else given == wanted:
            return True
    return False


def combine_parts(parts: Sequence[Mark]) -> Mark:
    """A question is right only if every part is, and is not marked while any part needs retyping."""
    results = {part.result for part in parts}
    if "retype" in results:
        return Mark("retype", parts=tuple(p if p.result == "retype" else Mark("retype") for p in parts))
    result: Result = "right" if results == {"right"} else "wrong" if results == {"wrong"} else "partly"
    named = next((part for part in parts if part.mistake), Mark(result))
    return Mark(result, named.mistake, named.feedback, parts=tuple(parts))
