"""Cuts one image out of two tensors that look like images."""

import math
from typing import NamedTuple

import numpy as np

from tf1compat.regression.values import Value

_SMALLEST_SIDE = 8
_LONGEST_SIDE = 256
_MOST_ELEMENTS = 1 << 23


class Picture(NamedTuple):
    where: str  # Which part of the tensor, as an index.
    reference: np.ndarray  # Rows, columns, and one or three channels.
    candidate: np.ndarray
    difference: np.ndarray  # Rows and columns.


def picture_of(reference: Value, candidate: Value, element: int) -> Picture | None:
    """The image that holds an element, given by its flat index. Channels may come last, first, or not at all."""
    shape = reference.shape
    axes = _image_axes(shape)
    if axes is None or "string" in (reference.dtype, candidate.dtype) or math.prod(shape[axes[0] :]) > _MOST_ELEMENTS:
        return None
    outer, channel_axis = axes
    size = math.prod(shape[outer:])
    start = element // size * size
    index = [int(part) for part in np.unravel_index(element, shape)]
    labels = [*map(str, index[:outer]), *[":"] * (len(shape) - outer)]
    images = []
    for value in reference, candidate:
        image = value.elements(start, start + size).reshape(shape[outer:])
        image = image[..., None] if channel_axis is None else np.moveaxis(image, channel_axis - outer, -1)
        if channel_axis is not None and image.shape[-1] != 3:
            image = image[..., index[channel_axis], None]
            labels[channel_axis] = str(index[channel_axis])
        images.append((np.abs(image) if image.dtype.kind == "c" else image).astype(np.float64))
    with np.errstate(all="ignore"):
        agree = (images[0] == images[1]) | (np.isnan(images[0]) & np.isnan(images[1]))
        difference = np.where(agree, 0, np.abs(images[1] - images[0])).max(axis=-1)
        stride = math.ceil(max(difference.shape) / _LONGEST_SIDE)
        for axis in 0, 1:  # By the maximum, so that one wrong pixel stays visible.
            difference = np.maximum.reduceat(difference, range(0, difference.shape[axis], stride), axis)
    first, second = (image[::stride, ::stride].copy() for image in images)
    return Picture(f"[{', '.join(labels)}]", first, second, difference)


def _image_axes(shape: tuple[int, ...]) -> tuple[int, int | None] | None:
    """The first axis of one image, and its channel axis."""
    rank = len(shape)
    large = [size >= _SMALLEST_SIDE for size in shape]
    if rank >= 3 and large[-3] and large[-2] and (rank > 3 or not large[-1]):
        return rank - 3, rank - 1
    if rank >= 2 and large[-2] and large[-1]:
        return (rank - 3, rank - 3) if rank >= 4 and shape[-3] == 3 else (rank - 2, None)
    return None
