"""Functions that TensorFlow 2 lacks, or has with other maths."""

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


def max_pool3d(x: tf.Tensor, window: Any, strides: Any, padding: str, data_format: str = "NDHWC") -> tf.Tensor:
    """Each element within 1e-5 of its window's largest gets the whole gradient. TensorFlow 2 may pick just one."""
    axes = (1, 2, 3) if data_format == "NDHWC" else (2, 3, 4)

    @tf.custom_gradient
    def pool(x: tf.Tensor) -> tuple[tf.Tensor, Any]:
        y = tf.nn.max_pool3d(x, window, strides, padding, data_format)

        def spread(dy: tf.Tensor) -> tf.Tensor:
            # Each pair gives every element a window that holds it, or else an extra one that has no gradient.
            extra = [[0, int(axis in axes)] for axis in range(5)]
            pairs = [(tf.pad(y, extra), tf.pad(dy, extra))]
            for axis in (axis for axis in axes if (window[axis], strides[axis]) != (1, 1)):
                size, count, side, stride = tf.shape(x)[axis], tf.shape(y)[axis], window[axis], strides[axis]
                places = tf.range(size) + (tf.maximum((count - 1) * stride + side - size, 0) // 2) * int(
                    padding == "SAME"
                )
                holders = [places // stride - back for back in range(math.ceil(side / stride))]
                holders = [
                    tf.where((at >= 0) & (at < count) & (places < at * stride + side), at, count) for at in holders
                ]
                pairs = [(tf.gather(a, at, axis=axis), tf.gather(b, at, axis=axis)) for a, b in pairs for at in holders]
            pairs = [(tf.slice(a, [0] * 5, tf.shape(x)), tf.slice(b, [0] * 5, tf.shape(x))) for a, b in pairs]
            return tf.add_n([tf.where(largest - x < 1e-5, share, 0.0) for largest, share in pairs])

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
