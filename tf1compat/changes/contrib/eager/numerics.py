"""Callbacks after each eager op, and the checks for NaN and infinity that are built on them."""

import contextlib
import enum
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from tf1compat.backend.contrib_ops_internals import context, op_callbacks
from tf1compat.changes.registry import provides

member = provides("contrib.eager.{}")
ExecutionCallback: Any = provides("contrib.eager.{}", own_signature=True)(
    enum.Enum("ExecutionCallback", {word.upper(): word for word in ("ignore", "print", "raise", "warn")})
)  # type: ignore[misc]
_callbacks: list[Any] = []
_action: list[Any] = [ExecutionCallback.IGNORE]


class InfOrNanError(Exception):
    pass


def _after_op(op_type: str, inputs: Any, attrs: Any, outputs: Any, op_name: Any = None, graph: Any = None) -> None:
    if graph is None and context.executing_eagerly():
        for callback in _callbacks:
            callback(op_type, inputs, attrs, outputs, op_name)
        if _action[0] is not ExecutionCallback.IGNORE:
            inf_nan_callback(op_type, inputs, attrs, outputs, op_name, action=_action[0])


@member
def add_execution_callback(callback: Any) -> None:
    _callbacks.append(callback)
    op_callbacks.add_op_callback(_after_op)


@member
def clear_execution_callbacks() -> None:
    _callbacks.clear()
    _action[0] = ExecutionCallback.IGNORE


@member
def inf_nan_callback(
    op_type: str,
    inputs: Any,
    attrs: Any,
    outputs: Any,
    op_name: Any,
    check_inf: bool = True,
    check_nan: bool = True,
    action: Any = ExecutionCallback.RAISE,
) -> None:
    action = ExecutionCallback(action)
    for index, output in enumerate(outputs):
        if output.dtype.is_floating or output.dtype.is_complex:
            infinite, undefined = np.isinf(output.numpy()).sum() * check_inf, np.isnan(output.numpy()).sum() * check_nan
            message = f"Output {index + 1} of {len(outputs)} of TFE operation {op_type} "
            message += f"contains {infinite} inf(s) and {undefined} nan(s)."
            if (infinite or undefined) and action is ExecutionCallback.RAISE:
                raise InfOrNanError(message)
            if (infinite or undefined) and action is not ExecutionCallback.IGNORE:
                (print if action is ExecutionCallback.PRINT else warnings.warn)(f"Warning: {message}")


@member
def inf_callback(
    op_type: str, inputs: Any, attrs: Any, outputs: Any, op_name: Any, action: Any = ExecutionCallback.RAISE
) -> None:
    inf_nan_callback(op_type, inputs, attrs, outputs, op_name, True, False, action)


@member
def nan_callback(
    op_type: str, inputs: Any, attrs: Any, outputs: Any, op_name: Any, action: Any = ExecutionCallback.RAISE
) -> None:
    inf_nan_callback(op_type, inputs, attrs, outputs, op_name, False, True, action)


@member
def seterr(inf_or_nan: Any = None) -> dict[str, Any]:
    before = {"inf_or_nan": _action[0]}
    if inf_or_nan is not None:
        _action[0] = ExecutionCallback(inf_or_nan)
        op_callbacks.add_op_callback(_after_op)
    return before


@provides("contrib.eager.{}", own_signature=True)
@contextlib.contextmanager
def errstate(inf_or_nan: Any = None) -> Iterator[None]:
    before = seterr(inf_or_nan)
    try:
        yield
    finally:
        seterr(**before)
