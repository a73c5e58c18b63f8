"""Projective transforms. Each is the first eight entries of the 3x3 matrix from an output point to its source."""

import contextlib
import functools
from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import since, within
from tf1compat.backend.contrib_ops import projective_transform
from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import counted_as

_INNER = "contrib.image.python.ops.image_ops"
# By rank: the index that makes a batch of images, and the one that undoes it.
_BATCHING = {
    2: ((None, slice(None), slice(None), None), (0, slice(None), slice(None), 0)),
    3: ((None, slice(None), slice(None), slice(None)), (0, slice(None), slice(None), slice(None))),
}


def _on_batch(images: Any, change: Callable[[Any], Any], name: str | None = None) -> Any:
    images = tf.convert_to_tensor(images, name=name)
    dtypes = [tf.uint8, tf.int32, tf.int64, tf.float32, tf.float64] + [tf.float16] * (since("1.5"))
    if images.dtype.base_dtype not in dtypes:
        raise TypeError(f"Invalid dtype {images.dtype}.")
    if images.shape.ndims not in (2, 3, 4):
        raise TypeError(f"Images should have a static rank between 2 and 4, but have the shape {images.shape}.")
    if images.shape.ndims == 4:
        return change(images)
    to_batch, from_batch = _BATCHING[images.shape.ndims]
    return change(images[to_batch])[from_batch]


def _as_batch(values: Any, rank: int, name: str) -> Any:
    values = tf.convert_to_tensor(values, tf.float32, name)
    if values.shape.ndims not in (rank - 1, rank):
        raise TypeError(f"{name.capitalize()} should have rank {rank - 1} or {rank}, but have shape {values.shape}.")
    return values if values.shape.ndims == rank else values[None]


def _scope(name: str | None, default: str) -> Any:
    """1.4 opened none."""
    return tf.name_scope(name, default) if since("1.5") else contextlib.nullcontext()


@provides("contrib.image.transform")
def transform(
    images: Any, transforms: Any, interpolation: str = "NEAREST", output_shape: Any = None, name: str | None = None
) -> Any:
    def change(batch: Any) -> Any:
        rows = _as_batch(transforms, 2, "transforms")
        size = None if output_shape is None else tf.convert_to_tensor(output_shape, tf.int32, "output_shape")
        if size is not None and not size.shape.is_compatible_with([2]):
            raise ValueError(f"output_shape must hold a height and a width, but has the shape {size.shape}")
        if within("1.0", "1.5"):
            with counted_as(1):
                return projective_transform(batch, rows, interpolation.upper(), name="ImageProjectiveTransform")
        # The size of the images became a constant of its own where it was known.
        with counted_as(1 if size is not None else 6 + batch.shape[1:3].is_fully_defined()):
            return projective_transform(batch, rows, interpolation.upper(), size)

    with _scope(name, "transform"):
        return _on_batch(images, change, "images")


@provides("contrib.image.rotate")
def rotate(images: Any, angles: Any, interpolation: str = "NEAREST", name: str | None = None) -> Any:
    def change(batch: Any) -> Any:
        height, width = (tf.cast(tf.shape(batch)[axis], tf.float32)[None] for axis in (1, 2))
        return transform(batch, angles_to_projective_transforms(angles, height, width), interpolation)

    with _scope(name, "rotate"):
        return _on_batch(images, change, "images" if within("1.0", "1.5") else None)


@provides("contrib.image.translate")
def translate(images: Any, translations: Any, interpolation: str = "NEAREST", name: str | None = None) -> Any:
    with tf.name_scope(name, "translate"):
        return transform(images, translations_to_projective_transforms(translations), interpolation)


@provides("contrib.image.angles_to_projective_transforms")
def angles_to_projective_transforms(angles: Any, image_height: Any, image_width: Any, name: str | None = None) -> Any:
    with _scope(name, "angles_to_projective_transforms"):
        angles = _as_batch(angles, 1, "angles")
        # Each size took part in three subtractions, which were ops only for a tensor.
        with counted_as(61 + 3 * sum(map(tf.is_tensor, (image_height, image_width)))):
            right, bottom, cosine, sine = image_width - 1, image_height - 1, tf.cos(angles), tf.sin(angles)
            across = (right - (cosine * right - sine * bottom)) / 2.0
            down = (bottom - (sine * right + cosine * bottom)) / 2.0
            return _rows([cosine, -sine, across, sine, cosine, down])


@provides("contrib.image.translations_to_projective_transforms")
def translations_to_projective_transforms(translations: Any, name: str | None = None) -> Any:
    with tf.name_scope(name, "translations_to_projective_transforms"):
        shifts = _as_batch(translations, 2, "translations")
        with counted_as(37):
            zero = tf.zeros_like(shifts[:, 0])
            return _rows([zero + 1, zero, -shifts[:, 0], zero, zero + 1, -shifts[:, 1]])


def _rows(affine: list[Any]) -> Any:
    return tf.concat([tf.stack(affine, 1), tf.zeros([tf.shape(affine[0])[0], 2])], 1)


@provides("contrib.image.flat_transforms_to_matrices", f"{_INNER}._flat_transforms_to_matrices")
def flat_transforms_to_matrices(transforms: Any) -> Any:
    with _scope(None, "flat_transforms_to_matrices"):
        transforms = tf.convert_to_tensor(transforms)
        if since("1.5") and transforms.shape.ndims not in (1, 2):
            raise ValueError(f"Transforms should be 1D or 2D, got: {transforms}")
        rows = tf.reshape(transforms, [-1, 8])
        return tf.reshape(tf.concat([rows, tf.ones([tf.shape(rows)[0], 1])], 1), [-1, 3, 3])


@provides("contrib.image.matrices_to_flat_transforms", f"{_INNER}._transform_matrices_to_flat")
def matrices_to_flat_transforms(transform_matrices: Any) -> Any:
    with _scope(None, "matrices_to_flat_transforms"):
        matrices = tf.convert_to_tensor(transform_matrices)
        if since("1.5") and matrices.shape.ndims not in (2, 3):
            raise ValueError(f"Matrices should be 2D or 3D, got: {matrices}")
        rows = tf.reshape(matrices, [-1, 9])
        return (rows / rows[:, 8:9])[:, :8]


@provides("contrib.image.compose_transforms")
def compose_transforms(*transforms: Any) -> Any:
    assert transforms, "transforms cannot be empty"
    with _scope(None, "compose_transforms"):
        return matrices_to_flat_transforms(functools.reduce(tf.matmul, map(flat_transforms_to_matrices, transforms)))
