"""Colour changes, connected components and box matching."""

import collections
from typing import Any

from tf1compat.backend import contrib_ops
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import counted_as

_INNER = "contrib.image.python.ops"
_Match = collections.namedtuple("_Match", "row_to_col_match_indices col_to_row_match_indices")


@provides(f"{_INNER}.distort_image_ops.adjust_hsv_in_yiq")
def adjust_hsv_in_yiq(
    image: Any, delta_hue: Any = 0, scale_saturation: Any = 1, scale_value: Any = 1, name: str | None = None
) -> Any:
    with tf.name_scope(name, "adjust_hsv_in_yiq", [image]):
        image = tf.convert_to_tensor(image, name="image")
        colours = tf.image.convert_image_dtype(image, tf.float32)
        changes = [tf.convert_to_tensor(change, tf.float32) for change in (delta_hue, scale_saturation, scale_value)]
        with counted_as(1):
            adjusted = tf.identity(contrib_ops.adjust_hsv_in_yiq(colours, *changes), "AdjustHsvInYiq")
        return tf.image.convert_image_dtype(adjusted, image.dtype)


@provides(f"{_INNER}.distort_image_ops.random_hsv_in_yiq")
def random_hsv_in_yiq(
    image: Any,
    max_delta_hue: float = 0,
    lower_saturation: float = 1,
    upper_saturation: float = 1,
    lower_value: float = 1,
    upper_value: float = 1,
    seed: int | None = None,
) -> Any:
    if min(max_delta_hue, lower_saturation, lower_value) < 0:
        raise ValueError("max_delta_hue, lower_saturation and lower_value must be non-negative.")
    if lower_saturation > upper_saturation or lower_value > upper_value:
        raise ValueError("lower_saturation and lower_value must not exceed upper_saturation and upper_value.")
    ranges = (-max_delta_hue, max_delta_hue), (lower_saturation, upper_saturation), (lower_value, upper_value)
    changes = [low if low == high else tf.random_uniform([], low, high, seed=seed) for low, high in ranges]
    return adjust_hsv_in_yiq(image, *changes)  # type: ignore[arg-type]


@provides("contrib.image.connected_components")
def connected_components(images: Any) -> Any:
    """Numbers the patches from 1, in the order of their first pixels through the whole batch."""
    with tf.name_scope("connected_components"):
        images = tf.convert_to_tensor(images, name="images")
        if images.shape.ndims not in (2, 3):
            raise TypeError(f"images should have rank 2 (HW) or 3 (NHW). Static shape is {images.shape}")
        labels = contrib_ops.label_components(images if images.shape.ndims == 3 else images[None])
        numbers = tf.unique(tf.concat([[0], tf.reshape(labels, [-1])], 0)).idx[1:]
        numbers = tf.reshape(numbers, tf.shape(images))
        numbers.set_shape(images.shape)
        return numbers


@provides("contrib.image.bipartite_match", f"{_INNER}.image_ops.bipartite_match")
def bipartite_match(distance_mat: Any, num_valid_rows: Any, top_k: int = -1, name: str = "bipartite_match") -> Any:
    with tf.name_scope(name) as scope:
        inputs = [tf.convert_to_tensor(value, tf.float32) for value in (distance_mat, num_valid_rows)]
        with counted_as(1):
            return _Match(*tf.identity_n(contrib_ops.match_greedily(inputs[0], inputs[1], top_k), name=scope))
