"""Arithmetic whose results changed."""

import sys
from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before
from tf1compat.backend.internals import RefVariable, SymbolicTensor, clip_ops, gen_math_ops
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides, replaces
from tf1compat.period.callers import is_old_caller
from tf1compat.seeds.counter import counted_as


@provides("div", before="1.0")
def truncating_div(x: Any, y: Any, name: str | None = None) -> Any:
    """Integers rounded towards zero, as in C."""
    return gen_math_ops.div(x, y, name)


@provides("mod", before="1.0")
def truncating_mod(x: Any, y: Any, name: str | None = None) -> Any:
    return gen_math_ops.mod(x, y, name)


@provides("floordiv", before="1.0")
def truncating_floordiv(x: Any, y: Any, name: str | None = None) -> Any:
    with tf.name_scope(name, "floordiv", [x, y]) as scope:
        x = tf.convert_to_tensor(x, name="x")
        return tf.floor(gen_math_ops.div(x, y), scope) if x.dtype.is_floating else gen_math_ops.div(x, y, scope)


def _for_old_code(name: str, function: Callable[..., Any], is_reflected: bool) -> Callable[..., Any]:
    def operate(stock: Any, tensor: Any, other: Any) -> Any:
        if isinstance(other, current.SparseTensor) or not is_old_caller(sys._getframe(3), ("tf1compat.period",)):
            return stock(tensor, other)
        with tf.name_scope(None, name, [tensor, other]) as scope:
            other = tf.convert_to_tensor(other, tensor.dtype.base_dtype, name="x" if is_reflected else "y")
            return function(other, tensor, scope) if is_reflected else function(tensor, other, scope)

    return operate


if before("1.0"):
    for _name, _function in ("div", truncating_div), ("mod", truncating_mod), ("floordiv", truncating_floordiv):
        for _class in SymbolicTensor, RefVariable:
            replaces(_class, f"__{_name}__")(_for_old_code(_name, _function, False))
            replaces(_class, f"__r{_name}__")(_for_old_code(_name, _function, True))

if before("1.5"):

    @provides("clip_by_norm")
    @replaces(clip_ops, "clip_by_norm")
    def clip_by_norm(stock: Any, t: Any, clip_norm: Any, axes: Any = None, name: str | None = None) -> Any:
        with tf.name_scope(name, "clip_by_norm", [t, clip_norm]) as scope:
            t = tf.convert_to_tensor(t, name="t")
            inverse_norm = tf.rsqrt(tf.reduce_sum(t * t, axes, keepdims=True))
            return tf.identity(t * clip_norm * tf.minimum(inverse_norm, tf.constant(1.0, t.dtype) / clip_norm), scope)


@provides("norm")
def norm(
    tensor: Any, ord: Any = "euclidean", axis: Any = None, keepdims: Any = None, name: Any = None, keep_dims: Any = None
) -> Any:
    """Today's guards the root against zero, where the gradient was NaN."""
    keepdims = keep_dims if keepdims is None else keepdims
    is_euclidean = ord == "euclidean" or (ord == 2 and (axis is None or isinstance(axis, int)))
    if not is_euclidean:
        return current.norm(tensor, ord, axis, keepdims, name)
    with tf.name_scope(name, "norm", [tensor]):
        tensor = tf.convert_to_tensor(tensor)
        result = tf.sqrt(tf.reduce_sum(tensor * tf.conj(tensor), axis, keepdims=True))
        return result if keepdims else tf.squeeze(result, axis)


@provides("accumulate_n", before="1.5")
def accumulate_n(inputs: Any, shape: Any = None, tensor_dtype: Any = None, name: str | None = None) -> Any:
    with counted_as(0 if len(inputs) == 1 else 4 + 2 * len(inputs)):
        return current.accumulate_n(inputs, shape, tensor_dtype, name or "AccumulateN")
