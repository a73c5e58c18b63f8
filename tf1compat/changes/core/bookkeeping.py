"""Books the old op counts of methods, which the table of corrections, being of functions, cannot reach."""

import sys
from typing import Any

import tensorflow.compat.v1 as current

from tf1compat.backend.active import before, within
from tf1compat.backend.internals import saver
from tf1compat.changes.registry import replaces
from tf1compat.period.callers import is_old_caller
from tf1compat.seeds.counter import count_ops
from tf1compat.seeds.watching import doubt


def _book(owner: type, method: str, more_ops: int) -> None:
    @replaces(owner, method)
    def booked(stock: Any, *arguments: Any, **keywords: Any) -> Any:
        result = stock(*arguments, **keywords)
        count_ops(more_ops)
        return result


_book(current.initializers.identity, "__call__", -1)

if within("1.0", "1.5"):
    _book(current.orthogonal_initializer, "__call__", 1)

if before("1.5"):
    _book(saver.BaseSaverBuilder, "_build_internal", -2)  # The file's name was a bare constant.

    @replaces(saver.BulkSaverBuilder, "bulk_restore")
    def _restored_one_by_one(stock: Any, builder: Any, filename: Any, saveables: Any, *more: Any) -> Any:
        count_ops(3 * (sum(len(saveable.specs) for saveable in saveables) - 1))
        return stock(builder, filename, saveables, *more)

    @replaces(current.train.ExponentialMovingAverage, "apply")
    def _apply(stock: Any, averages: Any, var_list: Any = None) -> Any:
        values = current.trainable_variables() if var_list is None else list(var_list)
        variables = sum(isinstance(value, current.Variable) for value in values)
        if before("1.0"):
            count_ops(-8 * variables)  # Today's reads each through a cond.
        elif averages._zero_debias:
            count_ops(3 * (len(values) - variables))
        return stock(averages, values)


if before("1.0"):

    @replaces(current.TensorArray, "__init__")
    def _array(stock: Any, *arguments: Any, **keywords: Any) -> None:
        """Each TensorArray object built a constant. Our own loops book theirs."""
        if is_old_caller(sys._getframe(3), ("tf1compat.api.signatures",)):
            doubt("tf.TensorArray")
        stock(*arguments, **keywords)
