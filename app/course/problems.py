"""What is wrong with a course, and where."""

from dataclasses import dataclass
from typing import Any, Literal

from app.core.formula import FormulaError


class Scalar(str):
    """A piece of YAML as it was typed, which knows where it stands."""

    __slots__ = ("file", "line", "style")
    file: str
    line: int
    style: str  # empty for plain text, else the quote or the block's | or >


class Block(dict[str, Any]):
    """A YAML mapping that knows where it starts."""

    __slots__ = ("anchored", "file", "line")
    file: str
    line: int
    anchored: set[str]  # the keys under which an anchor is defined


class Items(list[Any]):
    """A YAML list that knows where it starts."""

    __slots__ = ("file", "line")
    file: str
    line: int


Node = Scalar | Block | Items


@dataclass(frozen=True, order=True)
class Problem:
    file: str
    line: int
    subject: str  # the id of the question, lab or topic, or "course"
    message: str  # what is wrong; how to fix it
    severity: Literal["error", "warning"] = "error"

    @property
    def is_error(self) -> bool:
        return self.severity == "error"

    def __str__(self) -> str:
        return (
            f"{self.file}:{self.line}: {self.subject}: {'' if self.is_error else 'warning: '}{self.message}"
        )


def scalar_at(text: str, node: Any) -> str:
    """`text`, standing where `node` does."""
    if not isinstance(node, Node):
        return text
    placed = Scalar(text)
    placed.file, placed.line, placed.style = node.file, node.line, ""
    return placed


@dataclass(frozen=True)
class Reporter:
    """Collects the problems of one question, lab or topic."""

    subject: str
    home: Any  # the node at which a problem is placed if nothing more exact is known
    found: list[Problem]

    def about(self, subject: str, home: Node) -> "Reporter":
        return Reporter(subject, home, self.found)

    def error(self, message: str, at: object = None, near: str = "") -> None:
        self.found.append(Problem(*self._place(at, near), self.subject, message))

    def warning(self, message: str, at: object = None, near: str = "") -> None:
        self.found.append(Problem(*self._place(at, near), self.subject, message, "warning"))

    def failure(self, error: FormulaError, suffix: str = "") -> None:
        self.error(f"{error}{suffix}", error.source, error.near)

    def _place(self, at: object, near: str) -> tuple[str, int]:
        node = at if isinstance(at, Node) else self.home
        if isinstance(node, Scalar) and node.style == "|":
            return node.file, node.line + node.count("\n", 0, max(node.find(near), 0))
        return node.file, node.line
