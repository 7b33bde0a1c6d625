"""A small neural network: dense layers, with a rectifier between each two."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Singles = NDArray[np.float32]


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
    for weights, biases in hidden:
        inputs = weights @ inputs
        inputs += biases
        np.maximum(inputs, 0, out=inputs)
    outputs: Singles = last.weights[0] @ inputs + last.biases[0]
    return outputs
