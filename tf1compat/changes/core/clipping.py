"""Clipping, built as it was."""

from collections.abc import Sequence
from typing import Any

from tf1compat.backend.active import since, within
from tf1compat.backend.internals import clip_ops, gen_math_ops
from tf1compat.changes.core.sparse_gradients import as_dense
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides, replaces


@provides("clip_by_norm", before="1.13")
@replaces(clip_ops, "clip_by_norm", before="1.13")
def clip_by_norm(stock: Any, t: Any, clip_norm: Any, axes: Any = None, name: str | None = None) -> Any:
    """It made a sparse gradient dense, and until 1.11 it did not guard against a norm of zero."""
    if since("1.12"):
        return stock(as_dense(t), clip_norm, axes, name)
    with tf.name_scope(name, "clip_by_norm", [t, clip_norm]) as scope:
        t = tf.convert_to_tensor(t, name="t")
        squares = tf.reduce_sum(t * t, axes, keepdims=True)
        if since("1.5"):
            norm = tf.sqrt(squares)
            return tf.identity(t * clip_norm / tf.maximum(norm, clip_norm), scope)
        inverse = tf.rsqrt(squares)
        return tf.identity(t * clip_norm * tf.minimum(inverse, tf.constant(1.0, t.dtype) / clip_norm), scope)


@provides("clip_by_value", before="1.14")
@replaces(clip_ops, "clip_by_value", before="1.14")
def clip_by_value(stock: Any, t: Any, clip_value_min: Any, clip_value_max: Any, name: Any = None) -> Any:
    """It made a sparse gradient dense. For one release it was a single op."""
    if not within("1.8", "1.9"):
        return stock(as_dense(t), clip_value_min, clip_value_max, name)
    with tf.name_scope(name, "clip_by_value", [t, clip_value_min, clip_value_max]) as scope:
        return gen_math_ops._clip_by_value(t, clip_value_min, clip_value_max, scope)


@provides("clip_by_global_norm")
@replaces(clip_ops, "clip_by_global_norm")
def clip_by_global_norm(stock: Any, t_list: Any, clip_norm: Any, use_norm: Any = None, name: Any = None) -> Any:
    """A norm that is not finite was an error from 1.11 to 1.13, and has made every value NaN since."""
    if not isinstance(t_list, Sequence) or isinstance(t_list, str):
        raise TypeError("t_list should be a sequence")
    norm = tf.global_norm(t_list, name) if use_norm is None else use_norm
    if within("1.11", "1.14"):
        norm = tf.verify_tensor_all_finite(norm, "Found Inf or NaN global norm.")
    with tf.name_scope(name, "clip_by_global_norm", [*t_list, clip_norm]) as scope:
        scale = clip_norm * tf.minimum(1.0 / norm, tf.constant(1.0, norm.dtype) / clip_norm)
        if since("1.14"):
            scale = tf.where(tf.is_finite(norm), scale, tf.constant(float("nan"), norm.dtype))

        def scaled(index: int, given: Any) -> Any:
            is_sparse = isinstance(given, tf.IndexedSlices)
            values = tf.convert_to_tensor(given.values if is_sparse else given, name=f"t_{index}")
            with tf.colocate_with(values):
                values = tf.identity(values * scale, f"{scope}_{index}")
            return tf.IndexedSlices(values, given.indices, given.dense_shape) if is_sparse else values

        return [None if given is None else scaled(index, given) for index, given in enumerate(t_list)], norm
