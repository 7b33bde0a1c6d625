"""A small neural network: dense layers, with a rectifier between each two."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Singles = NDArray[np.float32]

# Columns at a time. OpenBLAS shares a larger product among threads, which then spin and double its cost.
_BLOCK = 160


class Layer(NamedTuple):
    weights: Singles  # a row for each output
    biases: Singles  # as a column


Network = tuple[Layer, ...]


def network_of(layers: Iterable[ArrayLike]) -> Network:
    """Each layer has a row for each output: the weights of its inputs, and then its bias."""
    tables = (np.array(layer, dtype=np.float32) for layer in layers)
    return tuple(Layer(table[:, :-1].copy(), table[:, -1:].copy()) for table in tables)


def evaluate(network: Network, inputs: Singles) -> Singles:
    """The last layer's one output, for each column of `inputs`."""
    *hidden, last = network
    outputs = np.empty(inputs.shape[1], dtype=np.float32)
    for start in range(0, len(outputs), _BLOCK):
        values = inputs[:, start : start + _BLOCK]
        for weights, biases in hidden:
            values = weights @ values
            values += biases
            np.maximum(values, 0, out=values)
        outputs[start : start + _BLOCK] = last.weights[0] @ values
    outputs += last.biases[0]
    return outputs
