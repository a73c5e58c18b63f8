"""Gives graphs and shapes their old habits back."""

import numbers
import os
import re
from collections.abc import Callable
from typing import Any

from tensorflow.python.framework import constant_op, errors, ops, tensor_shape, tensor_util
from tensorflow.python.ops import script_ops
from tensorflow.python.summary.writer import writer
from tensorflow.python.util import compat

from tf1compat.backend import patch


def accept_whole_floats_as_dimensions() -> None:
    """`8 / 2` was a valid dimension, and so were True and "4"."""
    create = tensor_shape.Dimension.__init__

    def __init__(self: Any, value: Any) -> None:
        if isinstance(value, str):
            value = int(value) if value.strip().isdigit() else value
        elif type(value) is not int and value is not None and isinstance(value, numbers.Real):
            if isinstance(value, bool) or not isinstance(value, numbers.Integral):
                if int(value) != value:  # type: ignore[call-overload]
                    raise ValueError(f"Ambiguous dimension: {value}")
                value = int(value)  # type: ignore[call-overload]
        create(self, value)

    patch.assign(tensor_shape.Dimension, "__init__", __init__)


def make_names_case_sensitive() -> None:
    """Up to 1.8, `W` and `w` were two names, so neither got a suffix."""

    def unique_name(self: ops.Graph, name: str, mark_as_used: bool = True) -> str:
        base = name = f"{self._name_stack}/{name}" if self._name_stack else name
        taken = self._names_in_use
        suffix = taken.get(base, 0)
        if mark_as_used:
            taken[base] = suffix + 1
        while name in taken and suffix:
            name, suffix = f"{base}_{suffix}", suffix + 1
        if mark_as_used and name != base:
            taken[name] = 1
        return name

    def create_op_from_tf_operation(self: ops.Graph, *arguments: Any, **keywords: Any) -> ops.Operation:
        before = len(self._names_in_use)
        operation = adopt(self, *arguments, **keywords)
        # Imported ops are booked under their lower-case names.
        if len(self._names_in_use) > before:
            del self._names_in_use[operation.name.lower()]
        self._names_in_use.setdefault(operation.name, 1)
        return operation

    adopt = ops.Graph._create_op_from_tf_operation
    patch.assign(ops.Graph, "unique_name", unique_name)
    patch.assign(ops.Graph, "_create_op_from_tf_operation", create_op_from_tf_operation)


def convert_constants(convert: Callable[[Any], Any]) -> None:
    for owner, name in (tensor_util, "make_tensor_proto"), (constant_op, "convert_to_eager_tensor"):
        patch.wrap(owner, name, lambda stock, values, *more, **named: stock(convert(values), *more, **named))


def convert_names_and_paths(convert: Callable[[Any], Any]) -> None:
    """Every string that goes to the runtime, other than in a tensor, passes through this function."""
    patch.wrap(compat, "as_bytes", lambda stock, text, *more, **named: stock(convert(text), *more, **named))


def convert_returned_values(convert: Callable[[Any], Any]) -> None:
    """Those of a `py_func`, and of a dataset's generator."""
    patch.wrap(
        script_ops.FuncRegistry, "_convert", lambda stock, value, *more, **named: stock(convert(value), *more, **named)
    )


def convert_written_summaries(convert: Callable[[Any], Any]) -> None:
    def add_summary(stock: Any, self: Any, summary: Any, global_step: Any = None) -> None:
        stock(self, convert(summary), global_step)

    patch.wrap(writer.SummaryToEventTransformer, "add_summary", add_summary)


def hide_frames_from_errors(folder: str) -> None:
    """An op's error quotes the stack that built it."""
    frame, describe = re.compile(rf'(?m)^ +File "{re.escape(folder + os.sep)}.*\n'), errors.OpError.__str__
    patch.assign(errors.OpError, "__str__", lambda error: frame.sub("", describe(error)))
