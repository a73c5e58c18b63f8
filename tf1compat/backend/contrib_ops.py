"""The kernels that left TensorFlow with contrib, built from ops that stayed."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import tensorflow.compat.v1 as tf

_YIQ_FROM_RGB = np.array([[0.299, 0.587, 0.114], [0.596, -0.274, -0.322], [0.211, -0.523, 0.312]])


def projective_transform(
    images: tf.Tensor, transforms: tf.Tensor, interpolation: str, size: Any = None, name: str | None = None
) -> tf.Tensor:
    result = tf.raw_ops.ImageProjectiveTransformV2(
        images=images,
        transforms=transforms,
        output_shape=tf.shape(images)[1:3] if size is None else size,
        interpolation=interpolation,
        name=name,
    )
    if size is None:
        result.set_shape(images.shape)
    return result


def resample(data: tf.Tensor, warp: tf.Tensor) -> tf.Tensor:
    """Reads [batch, height, width, channels] bilinearly at [batch, ..., (x, y)], with zeros all around it."""
    batch, height, width, channels = tf.unstack(tf.shape(data), 4)
    points = tf.reshape(warp, [batch, tf.reduce_prod(tf.shape(warp)[1:-1]), tf.shape(warp)[-1]])
    x, y = tf.unstack(points, 2, axis=2)
    is_near = (x > -1) & (y > -1) & (x < tf.cast(width, x.dtype)) & (y < tf.cast(height, y.dtype))
    x, y = (tf.where(is_near, coordinate, tf.zeros_like(coordinate)) for coordinate in (x, y))
    pixels = tf.reshape(tf.pad(data, [[0, 0], [1, 1], [1, 1], [0, 0]]), [-1, channels])
    left, top = tf.floor(x), tf.floor(y)
    rows = tf.range(batch)[:, None] * (height + 2) + tf.cast(top, tf.int32) + 1
    corners = rows * (width + 2) + tf.cast(left, tf.int32) + 1
    across, down = (x - left)[..., None], (y - top)[..., None]
    upper, lower = (
        (1 - across) * tf.gather(pixels, first) + across * tf.gather(pixels, first + 1)
        for first in (corners, corners + width + 2)
    )
    values = tf.where_v2(is_near[..., None], (1 - down) * upper + down * lower, tf.zeros([], data.dtype))
    result = tf.reshape(values, tf.concat([tf.shape(warp)[:-1], [channels]], 0))
    result.set_shape(warp.shape[:-1].concatenate(data.shape[-1:] if data.shape.ndims else [None]))
    return result


def trace_beams(step_ids: tf.Tensor, parent_ids: tf.Tensor, lengths: tf.Tensor, padding: Any) -> tf.Tensor:
    """Follows each beam of [time, batch, beam] back from its length. `lengths` broadcasts to [batch, beam]."""
    shape = tf.shape(step_ids)
    own_beams = tf.broadcast_to(tf.range(shape[2]), shape[1:])

    def step_back(later: Any, step: Any) -> Any:
        (beams, _), (time, ids, parents) = later, step
        is_live = time < lengths
        return (
            tf.where_v2(is_live, tf.gather(tf.cast(parents, tf.int32), beams, batch_dims=1), beams),
            tf.where_v2(is_live, tf.gather(ids, beams, batch_dims=1), tf.cast(padding, ids.dtype)),
        )

    start = (own_beams, tf.zeros(shape[1:], step_ids.dtype))
    steps = (tf.range(shape[0]), step_ids, parent_ids)
    traced = tf.scan(step_back, steps, start, reverse=True, back_prop=False, infer_shape=False)[1]
    traced.set_shape(step_ids.shape)
    return traced


def gather_tree(step_ids: tf.Tensor, parent_ids: tf.Tensor, lengths: tf.Tensor, end_token: Any = None) -> tf.Tensor:
    """Without an end token it is 1.4's op, which took a length for each beam and padded with -1."""
    if end_token is None:
        return trace_beams(step_ids, parent_ids, lengths, -1)
    beams = trace_beams(step_ids, parent_ids, lengths[:, None], end_token)
    has_ended = tf.cumsum(tf.cast(tf.equal(beams, end_token), tf.int32)) > 0
    return tf.where_v2(has_ended, end_token, beams)


def adjust_hsv_in_yiq(images: tf.Tensor, hue: Any, saturation: Any, value: Any) -> tf.Tensor:
    cosine, sine = saturation * tf.cos(hue), saturation * tf.sin(hue)
    turn = value * tf.stack([[1.0, 0.0, 0.0], [0.0, cosine, -sine], [0.0, sine, cosine]])
    matrix = tf.constant(np.linalg.inv(_YIQ_FROM_RGB), tf.float32) @ turn @ tf.constant(_YIQ_FROM_RGB, tf.float32)
    result = tf.reshape(tf.matmul(tf.reshape(images, [-1, 3]), matrix, transpose_b=True), tf.shape(images))
    result.set_shape(images.shape)
    return result


def label_components(images: tf.Tensor) -> tf.Tensor:
    """Gives each patch of equal non-zero pixels in [batch, height, width] one plus the index of its first pixel."""
    images = tf.ensure_shape(images, [None] * 3)
    indices = tf.reshape(tf.range(tf.size(images, out_type=tf.int64)), tf.shape(images))
    is_set = tf.not_equal(images, tf.zeros_like(images))
    neighbours = (np.s_[:, 1:], np.s_[:, :-1]), (np.s_[:, :, 1:], np.s_[:, :, :-1])
    links = [(one, other, is_set[one] & tf.equal(images[one], images[other])) for one, other in neighbours]
    starts = tf.concat([tf.boolean_mask(indices[one], is_linked) for one, _, is_linked in links], 0)
    ends = tf.concat([tf.boolean_mask(indices[other], is_linked) for _, other, is_linked in links], 0)

    def merge(roots: tf.Tensor, _: tf.Tensor) -> tuple[tf.Tensor, tf.Tensor]:
        ones, others = tf.gather(roots, starts), tf.gather(roots, ends)
        lowest = tf.unsorted_segment_min(tf.minimum(ones, others), tf.maximum(ones, others), tf.size(roots))
        merged = tf.minimum(roots, lowest)
        merged = tf.gather(merged, merged)
        return tf.ensure_shape(merged, roots.shape), tf.reduce_any(tf.not_equal(merged, roots))

    roots, _ = tf.while_loop(lambda _, changed: changed, merge, [tf.reshape(indices, [-1]), True], back_prop=False)
    labels = (tf.reshape(roots, tf.shape(images)) + 1) * tf.cast(is_set, tf.int64)
    labels.set_shape(images.shape)
    return labels


def match_greedily(distances: tf.Tensor, valid_rows: tf.Tensor, top_k: int) -> list[tf.Tensor]:
    """Pairs the nearest free row and column in turn. Returns each row's column and each column's row, or -1."""
    rows, columns = tf.unstack(tf.shape(distances), 2)
    valid_rows = tf.cast(tf.reshape(valid_rows, []), tf.int32)
    valid_rows = tf.where(valid_rows >= 0, valid_rows, rows)
    pairs = tf.minimum(tf.minimum(valid_rows, columns), top_k if top_k > 0 else columns)

    def match(count: tf.Tensor, of_row: tf.Tensor, of_column: tf.Tensor) -> list[tf.Tensor]:
        free = tf.where((of_row[:valid_rows, None] < 0) & (of_column < 0))
        row, column = tf.unstack(tf.cast(free[tf.argmin(tf.gather_nd(distances, free))], tf.int32), 2)
        return [
            count + 1,
            tf.tensor_scatter_nd_update(of_row, [[row]], [column]),
            tf.tensor_scatter_nd_update(of_column, [[column]], [row]),
        ]

    start = [0, tf.fill([rows], -1), tf.fill([columns], -1)]
    return tf.while_loop(lambda count, *_: count < pairs, match, start, back_prop=False)[1:]


def legacy_hashed_cross(columns: Sequence[Any], num_buckets: int) -> tf.SparseTensor:
    """The hashed feature cross from before `hash_key`, which mixed the fingerprints with shifts and sums."""

    def fingerprints(values: tf.Tensor) -> tf.Tensor:
        if values.dtype == tf.string:
            hashes = tf.bitcast(tf.fingerprint(tf.reshape(values, [-1])), tf.int64)
            values = tf.reshape(hashes, tf.shape(values))
        return tf.as_string(values)

    # The kernel that stayed lists the combinations in the old order, given the fingerprints as text.
    cross = tf.sparse.cross(
        [
            column.with_values(fingerprints(column.values))
            if isinstance(column, tf.SparseTensor)
            else fingerprints(column)
            for column in columns
        ],
        separator=" ",
    )
    parts = tf.reshape(tf.string_to_number(tf.string_split(cross.values).values, tf.int64), [-1, len(columns)])
    mixed, offset = tf.constant(0xDECAFCAFFE, tf.uint64), tf.constant(0x9E3779B97F4A7800, tf.uint64)
    for part in tf.unstack(tf.bitcast(parts, tf.uint64), axis=1):
        shifted = tf.bitwise.left_shift(mixed, 10) + tf.bitwise.right_shift(mixed, 4)
        mixed = tf.bitwise.bitwise_xor(mixed, part + offset + shifted)
    return cross.with_values(tf.cast(mixed % (num_buckets or 2**63 - 1), tf.int64))


def memory_figure(key: str) -> tf.Tensor:
    """The allocator's "current" or "peak" bytes on the op's GPU. Without one it is 0."""
    device = tf.DeviceSpec.from_string(tf.no_op().device)
    gpus = tf.config.experimental.list_physical_devices("GPU")
    if not gpus or device.device_type == "CPU":
        return tf.constant(0, tf.int64)
    name = f"GPU:{min(device.device_index or 0, len(gpus) - 1)}"
    return tf.reshape(tf.py_func(lambda: np.int64(tf.config.experimental.get_memory_info(name)[key]), [], tf.int64), [])
