"""Names that are read-only today, and that programs were free to use for attributes of their own."""

import inspect
import sys
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.backend.internals import RefVariable, ResourceVariable, SymbolicTensor
from tf1compat.changes.registry import change
from tf1compat.period.callers import is_old_caller

_UNSET = object()


def let_programs_assign(owner: type, name: str, before: str | None = None) -> None:
    """Only old code sees what it assigned, since the old release did not know the name."""

    @change(before=before)
    def replace() -> None:
        stock, key = inspect.getattr_static(owner, name), f"_tf1compat_own_{name}"

        def read(instance: Any) -> Any:
            own = getattr(instance, key, _UNSET)
            is_own = own is not _UNSET and is_old_caller(sys._getframe(1), ("tf1compat.period",))
            return own if is_own else stock.__get__(instance, type(instance))

        patch.assign(owner, name, property(read, lambda instance, value: object.__setattr__(instance, key, value)))


for _kind in RefVariable, ResourceVariable:
    for _name, _since in ("shape", "1.1"), ("constraint", "1.4"), ("trainable", "1.9"), ("aggregation", "1.14"):
        let_programs_assign(_kind, _name, _since)
let_programs_assign(SymbolicTensor, "shape", "1.0")
let_programs_assign(SymbolicTensor, "ndim")
let_programs_assign(tf.IndexedSlices, "shape")
let_programs_assign(tf.Graph, "collections", "1.3")
let_programs_assign(tf.train.ExponentialMovingAverage, "name", "1.9")
