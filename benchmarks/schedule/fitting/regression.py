"""Fitting the network to the true gains of many trials."""

import warnings
from math import ceil
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor

from app.schedule.memory import Floats
from app.schedule.network import Singles

HIDDEN_LAYERS = (48, 32)
_BATCH = 512
_AVERAGED_PART = 0.07  # of the fits so far; the mean of the latest is steadier than any one


class Lessons(NamedTuple):
    """A row for each trial."""

    inputs: Singles
    gains: Singles
    weights: Singles

    @classmethod
    def joined(cls, parts: "list[Lessons]") -> "Lessons":
        return cls._make(np.concatenate(column) for column in zip(*parts, strict=True))


class Regression:
    """Each fit goes on from the last."""

    def __init__(self, seed: int) -> None:
        self.model = MLPRegressor(
            hidden_layer_sizes=HIDDEN_LAYERS,
            batch_size=_BATCH,
            warm_start=True,
            max_iter=1,
            shuffle=False,
            random_state=seed,
        )
        self.rng = np.random.default_rng(seed)
        self.fits: list[list[Singles]] = []

    def fit(self, lessons: Lessons, batches: int) -> list[Floats]:
        """The layers, as `network_of` takes them. The steps shrink, so that the last few add no noise."""
        for rate, part in (2e-3, 0.4), (7e-4, 0.35), (1.5e-4, 0.25):
            rows = self.rng.integers(len(lessons.gains), size=ceil(part * batches) * _BATCH)
            self.model.set_params(learning_rate_init=rate)
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                self.model.fit(lessons.inputs[rows], lessons.gains[rows], sample_weight=lessons.weights[rows])
        layers = zip(self.model.coefs_, self.model.intercepts_, strict=True)
        self.fits.append([np.column_stack([weights.T, biases]) for weights, biases in layers])
        latest = self.fits[-ceil(_AVERAGED_PART * len(self.fits)) :]
        return [
            np.array(layer, dtype=np.float64).mean(axis=0).round(4) for layer in zip(*latest, strict=True)
        ]
