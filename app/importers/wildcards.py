"""A calculated question's wildcards: their names, their values, and where its texts use them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from app.core.formula.compiler import CONSTANTS
from app.core.formula.syntax import KEYWORDS, normal_name
from app.importers.characters import without_entities
from app.importers.model import Answer
from app.importers.numerals import numeral
from app.importers.php import translate

_USE = re.compile(r"\{=((?:[^{}]|\{[^{}]+\})*)\}|\{([^{}]+)\}")


@dataclass(frozen=True)
class Wildcards:
    names: Mapping[str, str]  # Moodle's name, and the course's
    cases: list[dict[str, str]]

    @staticmethod
    def of(datasets: Mapping[str, tuple[str, ...]]) -> "Wildcards":
        names: dict[str, str] = {}
        for given in datasets:
            name = re.sub(r"\W", "_", normal_name(given))
            name = name if name.isidentifier() else f"x{len(names) + 1}"
            while name in (*KEYWORDS, *CONSTANTS, *names.values()):
                name += "_"
            names[given] = name
        columns = [[numeral(value, "a wildcard's value") for value in values] for values in datasets.values()]
        return Wildcards(
            names, [dict(zip(names.values(), row, strict=True)) for row in zip(*columns, strict=True)]
        )

    def formula(self, php: str) -> str:
        return translate(without_entities(php), self.names)

    def in_text(self, text: str, hold: Callable[[str], str], answer: Answer | None) -> str:
        """Hands each use to `hold`, as a placeholder. An answer says how its computed values are rounded."""

        def placeholder(use: re.Match[str]) -> str:
            if use[1] is None:
                return hold(f"{{{{ {self.names[use[2]]} }}}}") if use[2] in self.names else use[0]
            formula = self.formula(use[1])
            if answer and answer.shown:
                counts, digits = answer.shown
                formula = f"{'fixed' if counts == 'decimals' else counts}({formula}, {digits})"
            return hold(f"{{{{ {formula} }}}}")

        return _USE.sub(placeholder, text)
