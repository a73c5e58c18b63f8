"""Array functions that build other ops today. They are changed inside TensorFlow, whose composites use them."""

from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

from tf1compat.backend.active import before, since, within
from tf1compat.backend.internals import (
    SymbolicTensor,
    array_ops,
    gen_array_ops,
    gen_math_ops,
    is_resource_variable,
    math_ops,
    tensor_array_ops,
)
from tf1compat.changes.registry import provides, replaces
from tf1compat.seeds.counter import count_ops, counted_as, doubt


def more_ops_to_fill(shape: Any, is_filled_today: bool) -> int:
    """It was one constant up to 1.5, a Fill up to 1.7, and then a constant only if it had under 1000 elements."""
    sizes = list(shape) if isinstance(shape, (list, tuple)) else []
    first = next((index for index, size in enumerate(sizes) if tf.is_tensor(size)), None)
    if first is not None:
        # It multiplied the sizes together, to compare.
        return since("1.8") * (2 * (first > 0) + sum(2 - tf.is_tensor(size) for size in sizes[first + 1 :]) + 2)
    return 2 * (within("1.6", "1.8") - is_filled_today) if before("1.8") else 0


def _filled(stock: Any, shape: Any, *arguments: Any, **keywords: Any) -> Any:
    result = stock(shape, *arguments, **keywords)
    if not tf.is_tensor(shape):
        count_ops(more_ops_to_fill(shape, result.op.type == "Fill"))
    return result


zeros = provides("zeros")(replaces(array_ops, "zeros")(_filled))
ones = provides("ones")(replaces(array_ops, "ones")(_filled))


@provides("zeros_like", before="1.2")
def zeros_like(tensor: Any, dtype: Any = None, name: str | None = None, optimize: bool = True) -> Any:
    with tf.name_scope(name, "zeros_like", [tensor]) as scope:
        tensor = tf.convert_to_tensor(tensor, name="tensor")
        with counted_as(1 if dtype in (None, tensor.dtype) else 3):
            return tf.zeros_like(tensor, dtype, scope, optimize)


@provides("transpose")
@replaces(array_ops, "transpose")
def transpose(stock: Any, a: Any, perm: Any = None, *arguments: Any, **keywords: Any) -> Any:
    result = stock(a, perm, *arguments, **keywords)
    if perm is None:
        count_ops(1 if result.op.inputs[0].shape.ndims is None else 6 * before("1.13"))
    return result


@provides("gather", before="1.8")
@replaces(array_ops, "gather", before="1.8")
def gather(
    stock: Any, params: Any, indices: Any, validate_indices: Any = None, name: Any = None, axis: Any = None, **more: Any
) -> Any:
    """Rows were gathered by an op without an axis."""
    is_of_rows = (axis is None or (isinstance(axis, int) and axis == 0)) and not more.get("batch_dims")
    if not is_of_rows or is_resource_variable(params):
        return stock(params, indices, validate_indices, name, axis, **more)
    return gen_array_ops.gather(params, indices, name=name)


@provides("split", since="1.0")
def split(value: Any, num_or_size_splits: Any, axis: Any = 0, num: Any = None, name: Any = "split") -> Any:
    count_ops(since("1.2") and isinstance(num_or_size_splits, (int, np.integer)))
    return tf.split(value, num_or_size_splits, axis, num, name)


@provides("one_hot")
def one_hot(
    indices: Any,
    depth: Any,
    on_value: Any = None,
    off_value: Any = None,
    axis: Any = None,
    dtype: Any = None,
    name: Any = None,
) -> Any:
    count_ops(sum(value is not None and not tf.is_tensor(value) for value in (on_value, off_value)))
    return tf.one_hot(indices, depth, on_value, off_value, axis, dtype, name)


@replaces(math_ops, "_ReductionDims")
def _all_axes(stock: Any, x: Any, axis: Any) -> Any:
    is_scalar = axis is None and isinstance(x, SymbolicTensor) and x.shape.ndims == 0
    return tf.constant([], tf.int32) if is_scalar else stock(x, axis)


@replaces(tensor_array_ops._GraphTensorArray, "size")
def _array_size(stock: Any, self: Any, name: Any = None) -> Any:
    with counted_as(1):
        return stock(self, name)


@replaces(SymbolicTensor, "__getitem__")
def _subscript(stock: Any, tensor: Any, key: Any) -> Any:
    """Today a slice's other bounds become tensors too, if one is."""
    parts = key if isinstance(key, (tuple, list)) else (key,)
    bounds = [(part.start, part.stop, part.step) for part in parts if isinstance(part, slice)]
    indices = [part for part in parts if isinstance(part, SymbolicTensor)]
    count_ops(len(indices) * within("1.2", "1.4"))  # The stride of each was a constant of its own.
    if not any(isinstance(bound, SymbolicTensor) for three in bounds for bound in three):
        return stock(tensor, key)
    if within("1.3", "1.4"):
        doubt("a slice with a tensor for a bound")
    columns = zip(*bounds, *((index, index, 1) for index in indices))
    tensors = [sum(isinstance(bound, SymbolicTensor) for bound in column) for column in columns]
    with counted_as(1 + 2 * len(indices) + sum(len(parts) - count + 1 if count else 1 for count in tensors)):
        return stock(tensor, key)


@provides("linspace", "lin_space")
def linspace(start: Any, stop: Any, num: Any, name: Any = None) -> Any:
    return gen_math_ops.lin_space(start, stop, num, name)


@provides("saturate_cast")
@replaces(math_ops, "saturate_cast")
def saturate_cast(stock: Any, value: Any, dtype: Any, name: Any = None) -> Any:
    """It clipped with a Maximum and a Minimum."""
    result = stock(value, dtype, name)
    count_ops(result.op.type == "Cast" and result.op.inputs[0].op.type == "ClipByValue")
    return result


@provides("sparse_placeholder")
def sparse_placeholder(dtype: Any, shape: Any = None, name: str | None = None) -> Any:
    """A shape that is known was a constant, and one that is partly known told nothing but the rank."""
    names = {part: name and f"{name}/{part}" for part in ("shape", "values", "indices")}
    sizes = tf.TensorShape(shape).as_list() if isinstance(shape, tf.TensorShape) else shape
    rank = None if sizes is None or before("1.3") else sizes.shape[0] if tf.is_tensor(sizes) else len(sizes)
    if sizes is None or (not tf.is_tensor(sizes) and any(size is None for size in sizes)):
        dense_shape = tf.placeholder(tf.int64, [rank], names["shape"])
    else:
        dense_shape = tf.convert_to_tensor(sizes, tf.int64, names["shape"])
        dense_shape._is_fed_with_a_sparse_value = True
    values = tf.placeholder(dtype, [None], names["values"])
    indices = tf.placeholder(tf.int64, [None, rank if since("1.4") else None], names["indices"])
    return tf.SparseTensor(indices, values, dense_shape)


@replaces(tf.Graph, "prevent_feeding")
def _prevent_feeding(stock: Any, graph: Any, tensor: Any) -> None:
    """Today's SparseTensor reads a constant shape as it is built, which would forbid feeding it."""
    if not hasattr(tensor, "_is_fed_with_a_sparse_value"):
        stock(graph, tensor)
