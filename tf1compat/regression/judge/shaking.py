"""Moves floats by a few units in their last place, as another order of summation would."""

import numpy as np

_KINDS = {"float32": np.uint32, "float64": np.uint64}
_MIXERS = (2654435761, 2246822519, 3266489917)
WIDE = 3  # This pattern, and its opposite.
_WIDER_BY = 8


def width(pattern: int) -> int:
    """A wide shake reaches a kink that is further off. What it moves counts for as much less as it is wider."""
    return _WIDER_BY if abs(pattern) == WIDE else 1


def shake(array: np.ndarray, pattern: int) -> np.ndarray:
    """By 8 to 15 units, either way. Pattern -n goes the other way from n, so one of the two crosses any nearby kink.

    Equal numbers stay equal, so ties stay ties. Scalars and round numbers, such as rates, counts and masks, stay.
    """
    if not pattern or array.size < 2 or array.dtype.name not in _KINDS:
        return array
    bits = np.ascontiguousarray(array).view(_KINDS[array.dtype.name])
    mixed = bits.astype(np.uint32) * np.uint32(_MIXERS[abs(pattern) % len(_MIXERS)])
    units = ((mixed >> 28) & 7 | 8).astype(bits.dtype) * width(pattern)
    units[(bits & 0xFFF == 0) | ~np.isfinite(array) | (np.abs(array) > np.finfo(array.dtype).max / 2)] = 0
    return np.where((mixed >> 31 == 1) == (pattern > 0), bits + units, bits - units).view(array.dtype)
