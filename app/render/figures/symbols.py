"""The shapes that tell series apart without colour."""

from collections.abc import Iterable, Sequence
from functools import cache

from app.render.figures.canvas import unit

RADIUS = 4.5

# Corners for a radius of 1, sized to look as heavy as the circle.
_POLYGONS = (
    ((0, -1.35), (1.25, 0.9), (-1.25, 0.9)),
    ((-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)),
    ((0, -1.3), (1.3, 0), (0, 1.3), (-1.3, 0)),
    ((0, 1.35), (-1.25, -0.9), (1.25, -0.9)),
    ((0, -1.5), (0.5, -0.5), (1.5, 0), (0.5, 0.5), (0, 1.5), (-0.5, 0.5), (-1.5, 0), (-0.5, -0.5)),
)
STYLES = 1 + len(_POLYGONS)


def series_class(index: int) -> str:
    return f"fig-s{index % STYLES + 1}"


def symbols(index: int, centres: Iterable[Sequence[float]], radius: float = RADIUS) -> str:
    """One outline that puts the shape of series `index` on every centre."""
    shape = _shape(index % STYLES, radius)
    return "".join(f"M{unit(x)} {unit(y)}{shape}" for x, y in centres)


def radius_for(count: int) -> float:
    """Symbols shrink as they get more crowded."""
    return RADIUS if count <= 40 else 3.5 if count <= 250 else 2.0


@cache
def _shape(style: int, radius: float) -> str:
    if style == 0:
        arc = f"a{radius:g} {radius:g} 0 0 0"
        return f"m{-radius:g} 0{arc} {2 * radius:g} 0{arc} {-2 * radius:g} 0"
    corners = _POLYGONS[style - 1]
    moves = zip(((0.0, 0.0), *corners), corners, strict=False)
    return (
        "m" + " ".join(f"{unit((x - a) * radius)} {unit((y - b) * radius)}" for (a, b), (x, y) in moves) + "z"
    )
