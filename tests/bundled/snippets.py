"""Runs code from the course, with the imports and data that its text takes as given."""

import ast

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import cross_val_score, train_test_split
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def run(code, **given):
    """The names that the code leaves behind, with the value of a closing expression as `_`."""
    y = np.arange(60) % 2
    X = np.random.default_rng(0).normal([120, 3], [10, 1], (60, 2)) + np.outer(y, [30, 4])
    tools = (LogisticRegression, StandardScaler, cross_val_score, make_pipeline, train_test_split)
    names = {tool.__name__: tool for tool in tools} | {"np": np, "X": X, "y": y}
    names |= {"X_train": X[:40], "y_train": y[:40], "y_test": y[40:]}
    names |= dict.fromkeys(["X_test", "X_val", "X_new"], X[40:])
    names |= {"sc": StandardScaler(), "model": LogisticRegression()} | given
    *steps, last = ast.parse(code).body
    exec(ast.unparse(ast.Module(steps, [])), names)
    exec(f"_ = {ast.unparse(last)}" if isinstance(last, ast.Expr) else ast.unparse(last), names)
    return names
