"""Strategies that choose a parameter server for each variable."""

import hashlib
from collections.abc import Callable
from typing import Any

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides


@provides("contrib.training.RandomStrategy")
class RandomStrategy:
    """Chooses by a hash of the name, so that every worker agrees whatever order it builds in."""

    def __init__(self, num_ps_tasks: int, seed: int = 0) -> None:
        self._tasks, self._seed = num_ps_tasks, seed

    def __call__(self, op: Any) -> int:
        digest = hashlib.md5(f"{op.name}_{self._seed:d}".encode(), usedforsecurity=False).digest()
        return int.from_bytes(digest) % self._tasks


@provides("contrib.training.GreedyLoadBalancingStrategy")
class GreedyLoadBalancingStrategy:
    def __init__(self, num_tasks: int, load_fn: Callable[[Any], float]) -> None:
        self._loads, self._load_of = [0.0] * num_tasks, load_fn

    def __call__(self, op: Any) -> int:
        lightest = self._loads.index(min(self._loads))
        self._loads[lightest] += self._load_of(op)
        return lightest


@provides("contrib.training.byte_size_load_fn")
def byte_size_load_fn(op: Any) -> int:
    if len(op.outputs) != 1:
        raise ValueError(f"Op {op.name} must have a single output")
    (output,) = op.outputs
    shape = output.get_shape() if output.get_shape().is_fully_defined() else tf.TensorShape(op.get_attr("shape"))
    shape.assert_is_fully_defined()
    return shape.num_elements() * output.dtype.size
