"""Functions that TensorFlow 2 lacks, or has with other maths."""

import itertools
import math
import pathlib
from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow as tf


def stored(name: str) -> np.ndarray:
    """An array that the old graph held as a constant."""
    with np.load(pathlib.Path(__file__).with_name("constants.npz")) as arrays:
        return arrays[name]


def variance_scaling(shape: Sequence[int], scale: float, mode: str, distribution: str) -> tf.Tensor:
    window = math.prod(shape[:-2])
    fan_in, fan_out = (window * size for size in [1, 1, *shape[-1:], *shape][-2:])
    variance = scale / max(1, {"fan_in": fan_in, "fan_out": fan_out, "fan_avg": (fan_in + fan_out) / 2}[mode])
    if distribution == "uniform":
        return tf.random.uniform(shape, -math.sqrt(3 * variance), math.sqrt(3 * variance))
    draw = tf.random.truncated_normal if distribution == "truncated_normal" else tf.random.normal
    return draw(shape, stddev=math.sqrt(variance))


def glorot_uniform(shape: Sequence[int]) -> tf.Tensor:
    return variance_scaling(shape, 1.0, "fan_avg", "uniform")


def orthogonal(shape: Sequence[int], gain: float = 1.0) -> tf.Tensor:
    rows, columns = math.prod(shape[:-1]), shape[-1]
    basis, triangle = tf.linalg.qr(tf.random.normal([max(rows, columns), min(rows, columns)]))
    basis *= tf.sign(tf.linalg.diag_part(triangle))
    return gain * tf.reshape(basis if rows >= columns else tf.transpose(basis), shape)


def weighted_loss(losses: tf.Tensor, weights: Any) -> tf.Tensor:
    """The weighted sum, divided by the number of losses whose weight is not zero."""
    weights = tf.broadcast_to(tf.cast(weights, losses.dtype), tf.shape(losses))
    return tf.math.divide_no_nan(tf.reduce_sum(losses * weights), tf.math.count_nonzero(weights, dtype=losses.dtype))


def where_rows(condition: tf.Tensor, x: tf.Tensor, y: tf.Tensor) -> tf.Tensor:
    """The old tf.where, in which a vector picks whole rows."""
    return tf.raw_ops.Select(condition=condition, x=x, y=y)


def resize_bilinear(images: tf.Tensor, size: Any, align_corners: bool = False, half_pixel: bool = False) -> tf.Tensor:
    """tf.image.resize samples other points."""
    return tf.raw_ops.ResizeBilinear(
        images=images, size=size, align_corners=align_corners, half_pixel_centers=half_pixel
    )


def resize_nearest(images: tf.Tensor, size: Any, align_corners: bool = False, half_pixel: bool = False) -> tf.Tensor:
    """tf.image.resize samples other points."""
    return tf.raw_ops.ResizeNearestNeighbor(
        images=images, size=size, align_corners=align_corners, half_pixel_centers=half_pixel
    )


def holding_windows(size: Any, count: Any, side: int, stride: int, padding: str) -> list[tf.Tensor]:
    """For each place along an axis: the last of `count` windows that holds it, the one before, and so on, or -1."""
    places = tf.range(size)
    if padding == "SAME":
        places += tf.maximum((count - 1) * stride + side - size, 0) // 2
    windows = [places // stride - back for back in range(math.ceil(side / stride))]
    return [tf.where((at >= 0) & (at < count) & (places < at * stride + side), at, -1) for at in windows]


def max_pool3d(x: tf.Tensor, window: Any, strides: Any, padding: str, data_format: str = "NDHWC") -> tf.Tensor:
    """Each element within 1e-5 of its window's largest gets the whole gradient. TensorFlow 2 may pick just one."""
    if data_format == "NCDHW":
        window, strides = ([1, *sizes[2:], 1] for sizes in (window, strides))
        return tf.transpose(max_pool3d(tf.transpose(x, [0, 2, 3, 4, 1]), window, strides, padding), [0, 4, 1, 2, 3])

    def sizes_of(tensor: tf.Tensor) -> list[Any]:
        return [tensor.shape[axis] or tf.shape(tensor)[axis] for axis in range(5)]

    def in_a_row(tensor: tf.Tensor) -> tf.Tensor:
        batch, depth, height, width, channels = sizes_of(tensor)
        return tf.reshape(tensor, [batch, depth * height * width, channels])

    @tf.custom_gradient
    def pool(x: tf.Tensor) -> tuple[tf.Tensor, Any]:
        y = tf.nn.max_pool3d(x, window, strides, padding)

        def spread(dy: tf.Tensor) -> tf.Tensor:
            image, grid = sizes_of(x), sizes_of(y)
            axes = [holding_windows(image[i], grid[i], window[i], strides[i], padding) for i in (1, 2, 3)]
            # A cell in front, which has no gradient, stands for "no window".
            largest, arriving = (tf.pad(in_a_row(tensor), [[0, 0], [1, 0], [0, 0]]) for tensor in (y, dy))
            elements, shares = in_a_row(x), []
            for windows in itertools.product(*axes):
                at = tf.reshape(tf.stack(tf.meshgrid(*windows, indexing="ij")), [3, -1])
                cells = tf.where(tf.reduce_min(at, 0) < 0, 0, 1 + (at[0] * grid[2] + at[1]) * grid[3] + at[2])
                is_tied = tf.gather(largest, cells, axis=1) - elements < 1e-5
                shares.append(tf.gather(arriving, cells, axis=1) * tf.cast(is_tied, dy.dtype))
            return tf.reshape(tf.add_n(shares), image)

        return y, spread

    return pool(x)


def periods(step: Any, decay_steps: Any, staircase: bool) -> tf.Tensor:
    passed = tf.cast(step, tf.float32) / tf.cast(decay_steps, tf.float32)
    return tf.floor(passed) if staircase else passed


def exponential_decay(start: Any, step: Any, decay_steps: Any, decay_rate: Any, staircase: bool = False) -> tf.Tensor:
    return start * tf.pow(tf.cast(decay_rate, tf.float32), periods(step, decay_steps, staircase))


def inverse_time_decay(start: Any, step: Any, decay_steps: Any, decay_rate: Any, staircase: bool = False) -> tf.Tensor:
    return start / (1 + tf.cast(decay_rate, tf.float32) * periods(step, decay_steps, staircase))


def polynomial_decay(
    start: Any, step: Any, decay_steps: Any, end: Any = 0.0001, power: Any = 1.0, cycle: bool = False
) -> tf.Tensor:
    step, decay_steps = tf.cast(step, tf.float32), tf.cast(decay_steps, tf.float32)
    if cycle:
        decay_steps *= tf.maximum(tf.math.ceil(step / decay_steps), 1.0)
    return (start - end) * tf.pow(1 - tf.minimum(step, decay_steps) / decay_steps, power) + end


def cosine_decay(start: Any, step: Any, decay_steps: Any, alpha: float = 0.0) -> tf.Tensor:
    done = tf.minimum(tf.cast(step, tf.float32) / tf.cast(decay_steps, tf.float32), 1.0)
    return start * ((1 - alpha) * 0.5 * (1 + tf.cos(math.pi * done)) + alpha)


def piecewise_constant(step: Any, boundaries: Sequence[Any], values: Sequence[Any]) -> tf.Tensor:
    """A step on a boundary still has the earlier value."""
    passed = tf.cast(step, tf.float64) > tf.cast(boundaries, tf.float64)
    return tf.gather(values, tf.math.count_nonzero(passed))
