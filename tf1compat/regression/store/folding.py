"""Shrinks a large result to a few thousand sums, so that a golden stays small and every element still counts."""

import math
from typing import Any

import numpy as np

from tf1compat.regression.probe import wire
from tf1compat.regression.values import Value

_RESULTS = ("fetch", "watch", "variable", "final")


def fold(array: np.ndarray) -> np.ndarray:
    """Element i is added to sum i modulo the period."""
    flat = array.ravel()
    whole = len(flat) // wire.PERIOD * wire.PERIOD
    with np.errstate(all="ignore"):
        sums = flat[:whole].reshape(-1, wire.PERIOD).sum(axis=0, dtype=np.float64)
        sums[: len(flat) - whole] += flat[whole:]
        return sums.astype(array.dtype)


def fold_result(packed: tuple[dict[str, Any], np.ndarray]) -> tuple[dict[str, Any], np.ndarray]:
    entry, data = packed
    is_large = math.prod(entry["shape"]) > wire.LARGE
    if not (is_large and entry["role"] in _RESULTS and entry["dtype"] in ("float32", "float64")):
        return packed
    form, sums = wire.pack(fold(wire.unpack(entry["dtype"], [-1], data)))
    return {**entry, **form, "folded_from": entry["shape"]}, sums


def folded_like(value: Value, other: Value) -> Value:
    """The value, folded if the other was folded from its shape."""
    if other.facts.get("folded_from") != list(value.shape) or "folded_from" in value.facts or value.dtype == "string":
        return value
    return value.holding(fold(value.read()), folded_from=list(value.shape))
