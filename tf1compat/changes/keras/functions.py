"""The functions of the Keras backend whose results had other shapes or values."""

import functools
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.changes.keras.age import before
from tf1compat.changes.keras.modules import replace


def _batch_dot(stock: Any, x: Any, y: Any, axes: Any = None) -> Any:
    """All axes but the last two were batch axes, as in `tf.matmul`. Capsules and attention heads rely on that."""
    ranks = [len(x.shape), len(y.shape)]
    rank, lacking = max(ranks), abs(ranks[0] - ranks[1])
    if rank <= 3:
        return stock(x, y, axes)
    axes = [axes] * 2 if isinstance(axes, int) else axes or [ranks[0] - 1, ranks[1] - 2]
    x, y = (one[(..., *[None] * (rank - own))] for one, own in zip((x, y), ranks))
    product = tf.matmul(x, y, adjoint_a=axes[0] != rank - 1, adjoint_b=axes[1] == rank - 1)
    first = sum(ranks) - 3 if ranks[0] > ranks[1] else ranks[0] - 1
    return tf.squeeze(product, list(range(first, first + lacking))) if lacking else product


def _ctc_decode(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    """Each result was as wide as its longest row, and not as the input."""
    paths, scores = stock(*arguments, **keywords)
    return [path[:, : tf.reduce_max(tf.count_nonzero(path + 1, 1, dtype=tf.int32))] for path in paths], scores


def _resize_images(
    stock: Any, x: Any, height_factor: int, width_factor: int, data_format: str, interpolation: str = "nearest"
) -> Any:
    """The corners of the pixels were aligned, and not their centres."""
    if interpolation != "bilinear" or not before("1.15"):
        return stock(x, height_factor, width_factor, data_format, interpolation)
    shape = stock(x, height_factor, width_factor, data_format).shape
    is_turned = data_format == "channels_first"
    x = tf.transpose(x, [0, 2, 3, 1]) if is_turned else x
    x = tf.image.resize_bilinear(x, tf.shape(x)[1:3] * [height_factor, width_factor])
    x = tf.transpose(x, [0, 3, 1, 2]) if is_turned else x
    x.set_shape(shape)
    return x


def _softmax(stock: Any, x: Any, axis: int = -1) -> Any:
    """It took a vector too."""
    x = tf.convert_to_tensor(x)
    return stock(x, axis) if (x.shape.ndims or 0) > 1 else tf.nn.softmax(x, axis)


def _switch(stock: Any, condition: Any, then_expression: Any, else_expression: Any) -> Any:
    """A vector of conditions chose rows, and not columns."""
    if len(tf.convert_to_tensor(condition).shape) != 1:
        return stock(condition, then_expression, else_expression)
    choices = (one() if callable(one) else one for one in (then_expression, else_expression))
    return tf.where(tf.cast(condition, tf.bool), *choices)


def _top_k_accuracy(stock: Any, *arguments: Any, **keywords: Any) -> Any:
    hits = stock(*arguments, **keywords)
    return tf.reduce_mean(hits, -1) if before("1.14") else hits


@functools.cache
def compute_as_before() -> None:
    for function in _batch_dot, _ctc_decode, _resize_images, _softmax, _switch:
        replace("backend", function.__name__[1:], function)
    for name in "top_k_categorical_accuracy", "sparse_top_k_categorical_accuracy":
        replace("metrics", name, _top_k_accuracy)
