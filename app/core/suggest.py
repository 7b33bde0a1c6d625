"""The "did you mean" of error messages."""

from collections.abc import Iterable
from difflib import get_close_matches


def did_you_mean(word: str, known: Iterable[str], otherwise: str) -> str:
    """
    >>> did_you_mean("anwser", ["answer", "prompt"], otherwise="remove it")
    'did you mean `answer`?'
    """
    spellings = {name.lower(): name for name in known}
    close = get_close_matches(word.lower()[:60], spellings, n=1, cutoff=0.6)
    return f"did you mean `{spellings[close[0]]}`?" if close else otherwise
