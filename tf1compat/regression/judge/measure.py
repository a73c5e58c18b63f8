"""Measures the difference of two values, a block at a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from tf1compat.regression.judge.tolerance import Tolerance
from tf1compat.regression.values import Value

_AT_ONCE = 1 << 16


@dataclass
class Measurement:
    # None for a pass, or one of: the kinds in report/wording.py.
    kind: str | None = None
    failed: int = 0  # Elements.
    first: int | None = None  # The flat index of the first that fails.
    first_values: tuple[Any, Any] | None = None
    largest: float = 0.0  # The largest finite |candidate - reference|.
    largest_at: int = 0
    needed_atol: float = 0.0  # With the rtol as it is.
    needed_rtol: float = 0.0  # With the atol as it is.
    shared_nan: bool = False
    shared_infinity: bool = False
    distance: float = 0.0  # The length of the vector of finite differences.
    size: float = 0.0  # That of the reference, where they differ at all.
    has_number: bool = False  # Whether any float of the reference is not NaN.


def measure(reference: Value, candidate: Value, tolerance: Tolerance | None) -> Measurement:
    if reference.shape != candidate.shape:
        return Measurement("shape")
    result = Measurement()
    if (reference.dtype == "string") == (candidate.dtype == "string"):
        position = 0
        with np.errstate(all="ignore"):
            for expected, actual in _side_by_side(reference, candidate):
                if tolerance is None:
                    _add_exact(result, expected, actual, position)
                else:
                    _add_floats(result, expected, actual, position, tolerance)
                position += len(expected)
    if reference.dtype != candidate.dtype:
        result.kind = "dtype"
    return result


def _side_by_side(reference: Value, candidate: Value) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    theirs = candidate.blocks()
    actual = np.empty(0)
    for expected in reference.blocks():
        while len(expected):
            while not len(actual):
                actual = next(theirs)
            count = min(len(expected), len(actual), _AT_ONCE)
            yield expected[:count], actual[:count]
            expected, actual = expected[count:], actual[count:]
    for _ in theirs:  # Readers make their last checks at the end.
        pass


def _add_exact(result: Measurement, expected: np.ndarray, actual: np.ndarray, position: int) -> None:
    fails = expected != actual
    if fails.any():
        _add_failures(result, fails, expected, actual, position)
        result.kind = "values"
        result.needed_atol = result.needed_rtol = np.inf
        if expected.dtype == object:
            result.largest_at = result.first or 0
            _add_lengths(result, fails.astype(float), np.ones(len(fails)))
        else:
            # Neighbouring 64-bit integers are the same float.
            error = np.maximum(np.abs(actual.astype(float) - expected.astype(float)), fails)
            _add_largest(result, error, position)
            _add_lengths(result, error, expected.astype(float))


def _add_floats(
    result: Measurement, expected: np.ndarray, actual: np.ndarray, position: int, tolerance: Tolerance
) -> None:
    result.has_number = result.has_number or not np.isnan(expected).all()
    if np.array_equal(expected, actual):
        result.shared_infinity |= bool(np.isinf(expected).any())
        return
    wide = np.result_type(expected, actual, np.float64)
    error, scale = np.abs(actual.astype(wide) - expected), np.abs(expected.astype(wide))
    fails = error > tolerance.atol + tolerance.rtol * scale
    if not np.isfinite(error).all():
        special = ~(np.isfinite(expected) & np.isfinite(actual))
        both_nan = np.isnan(expected) & np.isnan(actual)
        unequal = special & (expected != actual) & ~both_nan
        result.shared_nan |= bool(both_nan.any())
        result.shared_infinity |= bool((special & (expected == actual)).any())
        fails[special], error[special], scale[special] = unequal[special], 0, 0
        if unequal.any():
            has_nan = (np.isnan(expected) != np.isnan(actual)).any()
            result.kind = "nan" if has_nan or result.kind == "nan" else "infinity"
            result.needed_atol = result.needed_rtol = np.inf
    _add_largest(result, error, position)
    _add_lengths(result, error, scale)
    result.needed_atol = max(result.needed_atol, float((error - tolerance.rtol * scale).max()))
    beyond = error > tolerance.atol
    result.needed_rtol = max(result.needed_rtol, float(((error - tolerance.atol) / scale).max(where=beyond, initial=0)))
    if fails.any():
        _add_failures(result, fails, expected, actual, position)
        result.kind = result.kind or "values"


def _add_lengths(result: Measurement, error: np.ndarray, reference: np.ndarray) -> None:
    result.distance = math.hypot(result.distance, math.sqrt(np.einsum("i,i", error, error)))
    result.size = math.hypot(result.size, math.sqrt(np.einsum("i,i", reference, reference)))


def _add_largest(result: Measurement, error: np.ndarray, position: int) -> None:
    index = int(error.argmax())
    if error[index] > result.largest:
        result.largest, result.largest_at = float(error[index]), position + index


def _add_failures(
    result: Measurement, fails: np.ndarray, expected: np.ndarray, actual: np.ndarray, position: int
) -> None:
    result.failed += int(np.count_nonzero(fails))
    if result.first is None:
        index = int(fails.argmax())
        result.first, result.first_values = position + index, (expected[index], actual[index])
