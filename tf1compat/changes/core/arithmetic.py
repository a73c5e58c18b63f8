"""Arithmetic whose results changed."""

import numbers
import sys
from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow.compat.v1 as current

from tf1compat.backend.internals import RefVariable, SymbolicTensor, gen_math_ops, math_ops
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides, replaces
from tf1compat.period.callers import is_old_caller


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


for _name, _function in ("div", truncating_div), ("mod", truncating_mod), ("floordiv", truncating_floordiv):
    for _class in SymbolicTensor, RefVariable:
        replaces(_class, f"__{_name}__", before="1.0")(_for_old_code(_name, _function, False))
        replaces(_class, f"__r{_name}__", before="1.0")(_for_old_code(_name, _function, True))


@replaces(math_ops, "_ReductionDims")
def _each_axis_once(stock: Any, x: Any, axis: Any) -> Any:
    """A reduction could name an axis twice, as `[1, -1]` does for a matrix."""
    if isinstance(axis, list | tuple) and len(axis) > 1 and all(isinstance(one, numbers.Integral) for one in axis):
        rank = x.shape.ndims if tf.is_tensor(x) else np.ndim(x) if isinstance(x, np.ndarray) else None
        axis = list({one + (rank or 0) * (one < 0): one for one in axis}.values())
    return stock(x, axis)


@replaces(math_ops, "reduced_shape")
def _with_any_axes(stock: Any, input_shape: Any, axes: Any) -> Any:
    """Today's fails on axes of int64, and so does the gradient of a reduction whose shape is not known."""
    return stock(input_shape, tf.cast(axes, tf.int32) if getattr(axes, "dtype", None) == tf.int64 else axes)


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


@provides("tensordot", since="1.1")
def tensordot(a: Any, b: Any, axes: Any, name: str | None = None) -> Any:
    """It transposed and reshaped even where that changed nothing. The gradients of those ops move later seeds."""
    if current.get_default_graph().seed is None or current.is_tensor(axes) or current.executing_eagerly():
        return current.tensordot(a, b, axes, name)
    summed = (range(-axes, 0), range(axes)) if isinstance(axes, numbers.Integral) else axes
    with current.name_scope(name, "Tensordot", [a, b]) as scope:
        operands = current.convert_to_tensor(a, name="a"), current.convert_to_tensor(b, name="b")
        product = current.tensordot(*map(_idly_moved, operands, summed, (False, True)), axes, scope)
        return current.reshape(product, product.shape, scope) if product.op.type == "MatMul" else product


def _idly_moved(operand: Any, axes: Any, are_first: bool) -> Any:
    if not operand.shape.is_fully_defined() or not operand.shape.ndims or current.is_tensor(axes):
        return operand
    order, summed = [*range(operand.shape.ndims)], [axis % operand.shape.ndims for axis in np.ravel(axes)]
    if summed == (order[: len(summed)] if are_first else order[len(order) - len(summed) :]):
        operand = current.transpose(operand, order)
    return current.reshape(operand, operand.shape) if (len(order), len(summed)) == (2, 1) else operand
