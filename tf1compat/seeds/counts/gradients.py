"""The gradients of arithmetic and of sums, which took shortcuts for some shapes. Each gives its number of ops.

None leaves it to names/tables/gradient-ops.tsv.
"""

from collections.abc import Callable
from typing import Any

from tf1compat.backend.active import before, since
from tf1compat.backend.internals import tensor_util

_BROADCAST_BY_TENSORS, _SUM_BY_TENSORS, _MEAN_BY_TENSORS = 7, 16, 11
_BY_CONSTANTS = 4  # Two ops, each with a constant.


def _shape(tensor: Any) -> tuple[int, ...] | None:
    return tuple(tensor.shape.as_list()) if tensor.shape.is_fully_defined() else None


def _is_new(op: Any, *key: Any) -> bool:
    """1.15 worked out axes with ops once for each graph and pair of shapes, and remembered them."""
    seen: frozenset[tuple[Any, ...]] = getattr(op.graph, "_tf1compat_known_axes", frozenset())
    op.graph._tf1compat_known_axes = seen | {key}
    return key not in seen


def _unbroadcast(op: Any, shortcut_since: str | None) -> int:
    """What summed a gradient back to the shapes of both inputs."""
    x, y, result = map(_shape, [*op.inputs, op.outputs[0]])
    if x is None or y is None:
        return _BROADCAST_BY_TENSORS
    if x == y and shortcut_since and since(shortcut_since):
        return 0
    if before("1.15"):
        return _BROADCAST_BY_TENSORS
    return 3 * _is_new(op, "broadcast", x, y) + _BY_CONSTANTS * ((x != result) + (y != result))


def _multiplication(op: Any) -> int:
    has_shortcut = op.outputs[0].dtype.name in ("float32", "int32")
    return 2 + _unbroadcast(op, "1.5" if has_shortcut else None)


def _sum(op: Any) -> int:
    summed, axes = op.inputs[0], tensor_util.constant_value(op.inputs[1])
    if axes is None or summed.shape.ndims is None:
        return _SUM_BY_TENSORS
    if axes.tolist() == list(range(summed.shape.ndims)):
        return _BY_CONSTANTS
    if since("1.15") and _shape(summed) is not None:
        return _BY_CONSTANTS + (_SUM_BY_TENSORS + 1) * _is_new(op, "sum", _shape(summed), *axes.ravel().tolist())
    return _SUM_BY_TENSORS


def _mean(op: Any) -> int:
    is_static = _shape(op.inputs[0]) is not None and _shape(op.outputs[0]) is not None
    return _sum(op) + (2 if is_static and since("1.5") else _MEAN_BY_TENSORS)


BY_SHAPES: dict[str, Callable[[Any], int | None]] = {
    "Add": lambda op: _unbroadcast(op, "1.5"),
    "AddV2": lambda op: _unbroadcast(op, "1.5"),
    "Sub": lambda op: 1 + _unbroadcast(op, "1.6"),
    "Mul": _multiplication,
    "SquaredDifference": lambda op: 5 + _unbroadcast(op, "1.15"),
    "Pow": lambda op: 16 + _unbroadcast(op, None) if since("1.15") else None,
    "GatherV2": lambda op: 13 if since("1.8") and tensor_util.constant_value(op.inputs[2]) == 0 else None,
    "Sum": _sum,
    "Mean": _mean,
}
