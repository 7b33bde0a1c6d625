"""A course's HTML as text for a terminal, with its maths on one line."""

import re

from bs4 import BeautifulSoup
from bs4.element import PageElement, Tag

# How the children of a tag are laid out: each in its own place, or all together.
_APART = {
    "mfrac": "{}/{}",
    "mroot": "{1}√{0}",
    "msub": "{}_{}",
    "msup": "{}^{}",
    "msubsup": "{}_{}^{}",
    "munderover": "{}_{}^{}",
}
_TOGETHER = {"msqrt": "√({})", "sup": "^{}", "sub": "_{}", "li": "• {}", "mtd": "{} ", "mtr": "{}\n"}
_SPACED = frozenset("=≈≠<>≤≥+×±")


def as_terminal_text(markup: str) -> str:
    text = _text_of(BeautifulSoup(markup, "html.parser"))
    printable = "".join(c for c in text if c.isprintable() or c.isspace())
    return re.sub(r"\n\s*\n", "\n", printable).strip()


def _text_of(node: PageElement) -> str:
    if not isinstance(node, Tag):
        return node.get_text()
    if node.name in ("svg", "img"):
        return f"\n[figure: {node.get('aria-label') or node.get('alt')}]\n"
    if node.name == "tr":
        return " | ".join(_text_of(cell) for cell in node.find_all(["th", "td"])) + "\n"
    children = [_text_of(child) for child in node.children]
    if node.name in _APART:
        return _APART[node.name].format(*(c if re.fullmatch(r"[\w.∑∏∫]+", c) else f"({c})" for c in children))
    text = "".join(children)
    is_operator = node.name == "mo" and (text in _SPACED or (text == "−" and not node.get("lspace")))
    return f" {text} " if is_operator else _TOGETHER.get(node.name, "{}").format(text)
