"""How much room text needs. The server cannot measure the reader's font, so it allows for a wide one."""

import textwrap
import unicodedata
from functools import lru_cache

# The largest font size that figures.css uses, in the units of the viewBox.
FONT = 15
LINE = 18


@lru_cache(maxsize=4096)
def text_width(text: str) -> float:
    return FONT * sum(map(_ems, text))


def shorten(text: str, room: float) -> str:
    """The text on one line, ending in an ellipsis if it would not fit."""
    text = " ".join(text.split())[: int(room)]
    if text_width(text) <= room:
        return text
    used = text_width("…")
    for count, letter in enumerate(text):
        used += FONT * _ems(letter)
        if used > room:
            return text[:count].rstrip() + "…"
    return text


def wrap(text: str, room: float) -> list[str]:
    """The text on up to three lines."""
    if text_width(text) <= room:
        return [text] if text else []
    letters = int(0.92 * len(text) * room / text_width(text))
    return [shorten(line, room) for line in textwrap.wrap(text, letters, max_lines=3, placeholder="…")]


def _ems(letter: str) -> float:
    if letter in " .,:;'!|()ijlftrI":
        return 0.35
    if letter in "mwMW%@…—" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    return 0.72 if letter.isupper() or letter in "−×=+" else 0.61
