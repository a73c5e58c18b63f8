"""Random-dot stereograms, by the method of Thimbleby, Inglis and Witten (1994)."""

import ctypes
import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tf1compat.changes.faithful import tf
from tf1compat.changes.registry import provides
from tf1compat.seeds.counter import counted_as


@provides("contrib.image.single_image_random_dot_stereograms")
def single_image_random_dot_stereograms(
    depth_values: Any,
    hidden_surface_removal: bool = True,
    convergence_dots_size: int = 8,
    dots_per_inch: int = 72,
    eye_separation: float = 2.5,
    mu: float = 0.3333,
    normalize: bool = True,
    normalize_max: float = -100.0,
    normalize_min: float = 100.0,
    border_level: float = 0.0,
    number_colors: int = 256,
    output_image_shape: Sequence[int] = (1024, 768, 1),
    output_data_window: Sequence[int] = (1022, 757),
) -> Any:
    (width, height, channels), (window_width, window_height) = output_image_shape, output_data_window
    eyes, dots = int(eye_separation * dots_per_inch), convergence_dots_size
    left = (width - window_width) // 2
    top = max(0, height - window_height - dots) // 3 if dots > 0 else (height - window_height) // 2

    def separation(depth: float) -> int:
        return math.floor((1 - mu * depth) * eyes / (2 - mu * depth) + 0.5)

    def draw(values: Any) -> Any:
        values = values.astype(np.float64)
        if normalize:
            is_given = normalize_min <= normalize_max
            low, high = (normalize_min, normalize_max) if is_given else (values.min(), values.max())
            values = (values - low) / ((high - low) or 1)
        rows, columns = np.arange(height) - top, np.arange(width) - left
        depths = values.clip(0, 1).take(rows * len(values) // window_height, 0, mode="clip")
        depths = depths.take(columns * values.shape[1] // window_width, 1, mode="clip")
        depths[(rows < 0) | (rows >= window_height)] = border_level
        depths[:, (columns < 0) | (columns >= window_width)] = border_level
        image, random = np.zeros((height, width, channels), np.uint8), ctypes.CDLL(None).rand
        for pixels, row in zip(image, depths.tolist()):
            twins = _twins(row, separation, lambda x, row=row: not hidden_surface_removal or is_visible(row, x))  # type: ignore[misc]
            for x in reversed(range(width)):
                pixels[x] = pixels[twins[x]] if twins[x] != x else [colour(random()) for _ in range(channels)]
        for side in (-1, 1) if dots > 0 else ():
            start = width // 2 + side * (separation(0) // 2) - dots // 2
            image[height - top - dots : height - top, max(start, 0) : start + dots] = 0
        return image

    def colour(number: int) -> int:
        return number % 2 * 255 if number_colors == 2 else number % 256

    def is_visible(row: list[float], x: int) -> bool:
        """Whether the lines of sight from both eyes reach this point."""
        for offset in range(1, width):
            ray = row[x] + 2 * (2 - mu * row[x]) * offset / (mu * eyes)
            if max(row[at] if 0 <= at < width else border_level for at in (x - offset, x + offset)) >= ray:
                return False
            if ray >= 1:
                break
        return True

    depth_values = tf.convert_to_tensor(depth_values, name="depth_values")
    with counted_as(1):
        image = tf.py_func(draw, [depth_values], tf.uint8, name="SingleImageRandomDotStereograms")
    image.set_shape([height, width, channels])
    return image


def _twins(row: list[float], separation: Callable[[float], int], is_visible: Callable[[int], bool]) -> list[int]:
    """For each pixel, the next one to its right that must have its colour; itself if there is none."""
    twins = list(range(len(row)))
    for x, depth in enumerate(row):
        left = x - separation(depth) // 2
        right = left + separation(depth)
        if left >= 0 and right < len(row) and is_visible(x):
            while twins[left] not in (left, right):
                following = twins[left]
                if following < right:
                    left = following
                else:
                    twins[left], left, right = right, right, following
            twins[left] = right
    return twins
