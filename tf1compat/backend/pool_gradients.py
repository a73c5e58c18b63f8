"""Keeps the old rule for ties in 3-D max pooling: each element within 1e-5 of the largest gets the gradient.

oneDNN's kernel gives it to one element, and the kernel that has the old rule is several times slower than these ops.
"""

import itertools
import math
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf
from tensorflow.python.framework import ops
from tensorflow.python.ops import gen_array_ops, gen_nn_ops

from tf1compat.backend import seeds

_TIE = 1e-5
_MOST_OVERLAPS = 27


def _windows_along(size: int, pooled: int, window: int, stride: int, is_padded: bool) -> list[np.ndarray]:
    """For each position of an axis: the last window that holds it, the one before, and so on. -1 where none does."""
    position = np.arange(size) + is_padded * (max((pooled - 1) * stride + window - size, 0) // 2)
    candidates = [position // stride - back for back in range(math.ceil(window / stride))]
    return [np.where((at >= 0) & (at < pooled) & (position < at * stride + window), at, -1) for at in candidates]


def _from_gathers(x: Any, pooled: Any, gradient: Any, axes: list[list[np.ndarray]]) -> Any:
    grid, channels = pooled.shape.as_list()[1:4], int(x.shape[4])
    cells = math.prod(grid)
    # One more cell, without a gradient, stands for "no window".
    largest, arriving = (
        tf.pad(tf.reshape(value, [-1, cells, channels]), [[0, 0], [0, 1], [0, 0]]) for value in (pooled, gradient)
    )
    flat = tf.reshape(x, [-1, math.prod(x.shape.as_list()[1:4]), channels])
    zero, shares = tf.zeros_like(flat), []
    for windows in itertools.product(*axes):
        where = np.stack(np.meshgrid(*windows, indexing="ij")).reshape(3, -1)
        cell = tf.constant(np.where(where.min(0) < 0, cells, np.ravel_multi_index(where, grid, "clip")), tf.int32)
        is_tied = tf.gather(largest, cell, axis=1) - flat < _TIE
        shares.append(tf.where(is_tied, tf.gather(arriving, cell, axis=1), zero))
    return tf.reshape(tf.add_n(shares), tf.shape(x))


def _of_max_pool3d(op: ops.Operation, gradient: Any) -> Any:
    x, pooled = op.inputs[0], op.outputs[0]
    options = {name: op.get_attr(name) for name in ("ksize", "strides", "padding", "data_format")}
    with seeds.counted_as(1):
        if options["data_format"] == b"NDHWC" and x.shape[1:].is_fully_defined() and pooled.shape[1:].num_elements():
            sizes = zip(x.shape.as_list(), pooled.shape.as_list(), options["ksize"], options["strides"])
            axes = [_windows_along(*axis, is_padded=options["padding"] == b"SAME") for axis in list(sizes)[1:4]]
            if math.prod(map(len, axes)) <= _MOST_OVERLAPS and not tf.config.list_physical_devices("GPU"):
                return _from_gathers(x, pooled, gradient, axes)
        # oneDNN takes over only where it reads the pooling's output directly.
        return gen_nn_ops.max_pool3d_grad(x, gen_array_ops.snapshot(pooled), gradient, **options)


def register() -> None:
    del ops._gradient_registry._registry["MaxPool3D"]
    ops.RegisterGradient("MaxPool3D")(_of_max_pool3d)
