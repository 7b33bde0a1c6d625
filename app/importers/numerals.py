"""A bank's numbers, tidied without losing a digit."""

import re
from decimal import Decimal

from app.importers.model import Unfit

_NUMERAL = re.compile(r"[-+]?(?:[0-9]{1,300}(?:\.[0-9]{0,300})?|\.[0-9]{1,300})(?:[eE][-+]?[0-9]{1,3})?")


def read_decimal(text: str, what: str) -> Decimal:
    spelt = "".join(text.split()).replace("−", "-").replace(",", ".")
    if not _NUMERAL.fullmatch(spelt):
        raise Unfit(f"{what}, `{text.strip()[:40]}`, is not a number")
    return Decimal(spelt)


def written(number: Decimal) -> str:
    number = number.normalize() + 0
    return (
        f"{number.normalize():f}"
        if -7 < number.adjusted() < 16
        else f"{number.normalize():e}".replace("+", "")
    )


def numeral(text: str, what: str) -> str:
    return written(read_decimal(text, what))
