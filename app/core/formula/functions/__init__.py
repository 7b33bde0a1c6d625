"""The functions that a formula may call, one module to a group."""

from app.core.formula.functions import distributions, draws, lists, maths, modelling, printing, statistics
from app.core.formula.functions.registry import FUNCTIONS

__all__ = ["FUNCTIONS", "distributions", "draws", "lists", "maths", "modelling", "printing", "statistics"]
