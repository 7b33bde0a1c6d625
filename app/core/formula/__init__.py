"""Formulas: Python-like expressions that can run no code, read no file and hang nothing."""

from app.core.formula.compiler import Formula, compile_formula, list_of
from app.core.formula.scope import Dice, Scope
from app.core.formula.values import FormulaError, NoValue, Value

__all__ = ["Dice", "Formula", "FormulaError", "NoValue", "Scope", "Value", "compile_formula", "list_of"]
