"""An unknown size equalled nothing, so neither did a shape that had one. Models chose their layers by such tests.

Today's TensorFlow counts on the opposite, so only old code gets these answers.
"""

import sys
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.registry import change
from tf1compat.period.callers import is_old_caller


@change()
def _compare_unknown_sizes() -> None:
    equals = tf.TensorShape.__eq__

    def has_unknown_size(shape: Any, other: Any) -> bool:
        return None in (shape._dims or ()) and shape is not other and is_old_caller(sys._getframe(2))

    def is_equal(shape: Any, other: Any) -> Any:
        answer = equals(shape, other)
        return False if answer is True and has_unknown_size(shape, other) else answer

    def is_unequal(shape: Any, other: Any) -> Any:
        answer = equals(shape, other)
        return answer if answer is NotImplemented else not answer or has_unknown_size(shape, other)

    def is_true(size: Any) -> bool:
        return bool(size.value) or is_old_caller(sys._getframe(1))

    patch.assign(tf.TensorShape, "__eq__", is_equal)
    patch.assign(tf.TensorShape, "__ne__", is_unequal)
    patch.assign(tf.Dimension, "__bool__", is_true)
