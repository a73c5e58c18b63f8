"""Warping by a field of offsets, given at every pixel or at a few control points."""

from typing import Any

import numpy as np

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides

_INNER = "contrib.image.python.ops"
_SMALLEST_SQUARE = provides(f"{_INNER}.interpolate_spline.EPSILON")(1e-10)


@provides(f"{_INNER}.dense_image_warp._interpolate_bilinear")
def interpolate_bilinear(grid: Any, query_points: Any, name: str = "interpolate_bilinear", indexing: str = "ij") -> Any:
    """Reads [batch, height, width, channels] at [batch, n, 2]; points outside get the nearest edge's value."""
    if indexing not in ("ij", "xy"):
        raise ValueError("Indexing mode must be 'ij' or 'xy'")
    with tf.name_scope(name):
        grid, points = tf.convert_to_tensor(grid), tf.convert_to_tensor(query_points)
        grid.shape.assert_has_rank(4)
        points.shape.assert_is_compatible_with([None, None, 2])
        batch, height, width, channels = tf.unstack(tf.shape(grid), 4)
        with tf.control_dependencies([tf.assert_greater_equal([height, width], 2, message="Grid must be 2x2 or more")]):
            pixels = tf.reshape(grid, [-1, channels])

        def locate(coordinate: Any, size: Any) -> tuple[Any, Any]:
            first = tf.clip_by_value(tf.floor(coordinate), 0, tf.cast(size - 2, coordinate.dtype))
            fraction = tf.cast(coordinate - first, grid.dtype)
            # In this order, a point exactly on a pixel gets no gradient, as it got none then.
            fraction = tf.minimum(tf.maximum(tf.zeros_like(fraction), fraction), 1)
            return tf.cast(first, tf.int32), fraction[..., None]

        y, x = tf.unstack(points, 2, axis=2)[:: 1 if indexing == "ij" else -1]
        (top, down), (left, across) = locate(y, height), locate(x, width)
        corners = (tf.range(batch)[:, None] * height + top) * width + left
        upper, lower = (
            _blend(tf.gather(pixels, first), tf.gather(pixels, first + 1), across)
            for first in (corners, corners + width)
        )
        return _blend(upper, lower, down)


def _blend(start: Any, end: Any, fraction: Any) -> Any:
    return fraction * (end - start) + start


@provides("contrib.image.dense_image_warp")
def dense_image_warp(image: Any, flow: Any, name: str = "dense_image_warp") -> Any:
    with tf.name_scope(name):
        image, flow = tf.convert_to_tensor(image), tf.convert_to_tensor(flow)
        shape = tf.shape(image)
        places = tf.stack(tf.meshgrid(tf.range(shape[1]), tf.range(shape[2]), indexing="ij"), 2)
        sources = tf.reshape(tf.cast(places, flow.dtype) - flow, [shape[0], shape[1] * shape[2], 2])
        warped = tf.reshape(interpolate_bilinear(image, sources), shape)
        warped.set_shape(image.shape)
        return warped


def _radial_basis(points: Any, centres: Any, order: int) -> Any:
    lengths = tf.reduce_sum(tf.square(points), 2)[:, :, None], tf.reduce_sum(tf.square(centres), 2)[:, None]
    squares = lengths[0] - 2 * tf.matmul(points, centres, transpose_b=True) + lengths[1]
    positive = tf.maximum(squares, _SMALLEST_SQUARE)
    if order % 2:
        return tf.pow(positive, order / 2)
    return 0.5 * tf.pow(squares if order in (2, 4) else positive, order / 2) * tf.log(positive)


@provides("contrib.image.interpolate_spline")
def interpolate_spline(
    train_points: Any,
    train_values: Any,
    query_points: Any,
    order: int,
    regularization_weight: float = 0.0,
    name: str = "interpolate_spline",
) -> Any:
    """Fits a polyharmonic spline with an affine term."""
    with tf.name_scope(name):
        centres, values, queries = map(tf.convert_to_tensor, (train_points, train_values, query_points))
        dimensions = tf.dimension_value(centres.shape[-1])
        if dimensions is None or tf.dimension_value(values.shape[-1]) is None:
            raise ValueError("The last dimensions of train_points and train_values must be known statically.")

        def affine_terms(points: Any) -> Any:
            return tf.pad(points, [[0, 0], [0, 0], [0, 1]], constant_values=1)

        ridge = regularization_weight * tf.eye(tf.shape(centres)[1], dtype=centres.dtype)
        fit = tf.concat([_radial_basis(centres, centres, order) + ridge, affine_terms(centres)], 2)
        balance = tf.pad(tf.matrix_transpose(affine_terms(centres)), [[0, 0], [0, 0], [0, dimensions + 1]])
        weights = tf.matrix_solve(tf.concat([fit, balance], 1), tf.pad(values, [[0, 0], [0, dimensions + 1], [0, 0]]))
        return tf.matmul(tf.concat([_radial_basis(queries, centres, order), affine_terms(queries)], 2), weights)


@provides("contrib.image.sparse_image_warp")
def sparse_image_warp(
    image: Any,
    source_control_point_locations: Any,
    dest_control_point_locations: Any,
    interpolation_order: int = 2,
    regularization_weight: float = 0.0,
    num_boundary_points: int = 0,
    name: str = "sparse_image_warp",
) -> tuple[Any, Any]:
    image, sources, targets = map(
        tf.convert_to_tensor, (image, source_control_point_locations, dest_control_point_locations)
    )
    batch, height, width, _ = image.shape.as_list()

    def lattice(rows: int, columns: int) -> Any:
        axes = np.linspace(0, height - 1, rows), np.linspace(0, width - 1, columns)
        return np.stack(np.meshgrid(*axes, indexing="ij"), -1).reshape(-1, 2)

    def for_each_image(points: Any) -> Any:
        return tf.tile(tf.constant(points[None], targets.dtype), [batch, 1, 1])

    with tf.name_scope(name):
        flows = targets - sources
        if num_boundary_points > 0:
            points = lattice(num_boundary_points + 1, num_boundary_points + 1)
            pinned = points[((points == 0) | (points == [height - 1, width - 1])).any(1)]
            targets = tf.concat([targets, for_each_image(pinned)], 1)
            flows = tf.pad(flows, [[0, 0], [0, len(pinned)], [0, 0]])
        pixels = for_each_image(lattice(height, width))
        field = interpolate_spline(targets, flows, pixels, interpolation_order, regularization_weight)
        field = tf.reshape(field, [batch, height, width, 2])
        return dense_image_warp(image, field), field
