"""Sizes, zero states and the order of the batch and time axes."""

from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, since
from tf1compat.backend.rnn import nest
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.changes.rnn.conventions import Nest, Tensor, spelled

_PRIVATE_HOMES = ("python.ops.rnn_cell_impl", "python.ops.rnn", "contrib.rnn.python.ops.core_rnn")


def is_tensor(value: Any) -> bool:
    return isinstance(value, current.Tensor)


def dimension(tensor: Tensor, axis: int) -> int | None:
    """The static size of an axis, if known."""
    shape = tensor.get_shape()
    return None if shape.ndims is None else shape.as_list()[axis]


def size_of(tensor: Tensor, axis: int) -> Any:
    """The size of an axis: a number if known, and else a tensor."""
    return dimension(tensor, axis) or tf.shape(tensor)[axis]


def depth(shape: Any) -> int:
    """The number of features in a cell's input of this shape."""
    shape = current.TensorShape(shape)
    if shape.ndims is not None and shape.ndims != 2:
        raise ValueError(f"A cell's input must have rank 2, [batch, features], but has shape {shape}")
    if shape.ndims is None or shape.as_list()[1] is None:
        raise ValueError(f"Could not infer input size from the shape {shape}: its last dimension must be known")
    return shape.as_list()[1]


def as_shape(size: Any) -> Any:
    if is_tensor(size):
        return current.TensorShape(current.get_static_value(size))
    return current.TensorShape(size)


def _as_vector(size: Any) -> Tensor | None:
    if not is_tensor(size):
        shape = current.TensorShape(size)
        return tf.constant(shape.as_list(), tf.int32) if shape.is_fully_defined() else None
    rank = size.get_shape().ndims
    if rank not in (0, 1):
        raise ValueError(f"A size tensor must be either a scalar or vector, but saw tensor: {size}")
    return tf.expand_dims(size, 0) if rank == 0 else size


@provides(*(f"{home}._concat" for home in _PRIVATE_HOMES))
def join_sizes(prefix: Any, suffix: Any, static: bool = False) -> Any:
    """Joins two sizes, each a number, shape or tensor, into a tensor; or with `static`, into a list or None.

    The static form builds the same constants, as it always did: later seeds count them.
    """
    vectors = _as_vector(prefix), _as_vector(suffix)
    if static:
        shape = as_shape(prefix).concatenate(as_shape(suffix))
        return None if shape.ndims is None else shape.as_list()
    if any(vector is None for vector in vectors):
        raise ValueError(f"Provided a prefix or suffix of None: {prefix} and {suffix}")
    return tf.concat(vectors, 0)


@provides(*(f"{home}._state_size_with_prefix" for home in _PRIVATE_HOMES), "nn.rnn_cell._state_size_with_prefix")
def size_with_prefix(state_size: Any, prefix: list[Any] | None = None) -> list[Any]:
    return [*(prefix or ()), *current.TensorShape(state_size).as_list()]


def batch_of_zeros(batch_size: Any, size: Any, dtype: Any) -> Tensor:
    if before("1.2"):
        return tf.zeros(tf.stack(size_with_prefix(size, [batch_size]), name=spelled("pack", "stack")), dtype)
    return tf.zeros(join_sizes(batch_size, size), dtype)


def declare_shape(tensor: Tensor, prefix: Any, size: Any) -> None:
    if before("1.2"):
        tensor.set_shape(current.TensorShape(prefix).concatenate(size))
    elif not tf.executing_eagerly():
        tensor.set_shape(join_sizes(prefix, size, static=True))


@provides("python.ops.rnn_cell_impl._zero_state_tensors")
def zero_states(state_size: Nest, batch_size: Any, dtype: Any) -> Nest:
    def zeros(size: Any) -> Tensor:
        state = batch_of_zeros(batch_size, size, dtype)
        declare_shape(state, [None] if before("1.2") else batch_size, size)
        return state

    return nest.map_structure(zeros, state_size)


@provides("contrib.rnn.transpose_batch_time", "python.ops.rnn._transpose_batch_time")
def transpose_batch_time(x: Tensor) -> Tensor:
    """Swaps the first two axes."""
    shape = x.get_shape()
    if shape.ndims is not None and shape.ndims < 2:
        if since("1.8"):
            return x
        raise ValueError(f"Expected input tensor {x} to have rank at least 2, but saw shape: {shape}")
    swapped = tf.transpose(x, tf.concat(([1, 0], tf.range(2, tf.rank(x))), axis=0))
    if shape.ndims is not None:
        first, second, *rest = shape.as_list()
        swapped.set_shape([second, first, *rest])
    return swapped


@provides("contrib.rnn.best_effort_input_batch_size", "python.ops.rnn._best_effort_input_batch_size")
def best_effort_input_batch_size(flat_input: list[Tensor]) -> Any:
    """The batch size of time-major tensors: a number if any of them knows it, and else a tensor."""
    for tensor in flat_input:
        if tensor.get_shape().ndims in (0, 1):
            raise ValueError(f"Expected input tensor {tensor} to have rank at least 2")
        if dimension(tensor, 1) is not None:
            return dimension(tensor, 1)
    return tf.shape(flat_input[0])[1]


@provides("python.ops.rnn._infer_state_dtype")
def state_dtype(explicit_dtype: Any, state: Nest) -> Any:
    if explicit_dtype is not None:
        return explicit_dtype
    dtypes = {tf.as_dtype(part.dtype).base_dtype for part in nest.flatten(state)}
    if len(dtypes) != 1:
        problem = "State has tensors of different dtypes" if dtypes else "The state is empty"
        raise ValueError(f"{problem}, so the dtype of the outputs is unknown: pass dtype")
    return dtypes.pop()
