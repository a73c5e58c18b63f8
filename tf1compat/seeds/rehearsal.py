"""Counts the ops of a call by making it with the old release's own Python code, in a graph that is thrown away.

That needs the release's wheel, which `tf1 install` fetches for a program that sets a graph seed. Only the count is
taken from it. Every answer is None where the old code does not run.
"""

import contextlib
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend.internals import SymbolicTensor, tensor_util
from tf1compat.seeds import counter

_PLAIN = (
    type(None),
    bool,
    int,
    float,
    str,
    bytes,
    range,
    np.ndarray,
    np.generic,
    tf.DType,
    tf.Dimension,
    tf.TensorShape,
)
_LARGEST_CONSTANT = 64  # Shapes, axes and the like decide what is built.


class OldCode(NamedTuple):
    """Each finds a function, or else None."""

    function: Callable[[str], Any]  # By its public name.
    gradient: Callable[[str], Any]  # By its op's type.


class _Outcome(NamedTuple):
    built: int
    counted: int
    seeds: list[int]  # Of its random ops.


_old_code: OldCode | None = None
_under_way: set[str] = set()


def use(old_code: OldCode) -> None:
    global _old_code
    _old_code = old_code


def has_old_code() -> bool:
    return _old_code is not None


def old_gradient(older_types: Iterable[str]) -> Any:
    return _old_code and next(filter(None, map(_old_code.gradient, older_types)), None)


def ops_of_call(
    name: str, ours: Any, built: int, arguments: tuple[Any, ...], keywords: Mapping[str, Any]
) -> int | None:
    """`ours` has just `built` so many ops. If it builds others there, the call depends on more than its arguments.

    The random ops among them are given the seeds that they had.
    """
    old = _old_code and name not in _under_way and _old_code.function(name)
    if not old:
        return None
    _under_way.add(name)
    try:
        now = _rehearse(ours, arguments, keywords)
        then = _rehearse(old, arguments, keywords) if now and now.built == built else None
    finally:
        _under_way.remove(name)
    if now and then and now.seeds != then.seeds and len(now.seeds) == len(then.seeds):
        own = _random_ops(tf.get_default_graph())[-len(now.seeds) :]
        for op, today, earlier in zip(own, now.seeds, then.seeds):
            op._set_attr("seed2", tf.AttrValue(i=op.get_attr("seed2") + earlier - today))
    return then and then.counted


def _random_ops(graph: tf.Graph) -> list[tf.Operation]:
    return [op for op in graph.get_operations() if op._is_stateful and "seed2" in op.node_def.attr]


def _rehearse(function: Any, arguments: tuple[Any, ...], keywords: Mapping[str, Any]) -> _Outcome | None:
    with contextlib.suppress(Exception), scratch_graph() as graph:
        given, named = stand_in(arguments), {key: stand_in(value) for key, value in keywords.items()}
        first, start = graph.version, counter.op_count(graph)
        function(*given, **named)
        seeds = [op.get_attr("seed2") for op in _random_ops(graph)]
        return _Outcome(graph.version - first, counter.op_count(graph) - start, seeds)
    return None


@contextlib.contextmanager
def scratch_graph() -> Iterator[tf.Graph]:
    with tf.Graph().as_default() as graph, warnings.catch_warnings():
        warnings.simplefilter("ignore")
        graph.seed, graph._tf1compat_is_scratch = 0, True
        yield graph


def stand_in(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(stand_in, value))
    if isinstance(value, tf.IndexedSlices):
        return tf.IndexedSlices(*stand_in([value.values, value.indices, value.dense_shape]))
    if isinstance(value, tf.SparseTensor):
        return tf.SparseTensor(*stand_in([value.indices, value.values, value.dense_shape]))
    if isinstance(value, SymbolicTensor) or (isinstance(value, tf.Variable) and value.dtype._is_ref_dtype):
        known = _value(value)
        return tf.placeholder(value.dtype.base_dtype, value.shape) if known is None else tf.constant(known, value.dtype)
    if not isinstance(value, _PLAIN):
        raise TypeError(f"nothing stands in for a {type(value).__name__}")
    return value


def _value(tensor: Any) -> Any:
    if not isinstance(tensor, SymbolicTensor) or (tensor.shape.num_elements() or 0) > _LARGEST_CONSTANT:
        return None
    return tensor_util.constant_value(tensor) if tensor.dtype.is_integer and tensor.shape.is_fully_defined() else None
