"""Members that TensorFlow's classes had in 0.12."""

import sys
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.registry import change
from tf1compat.period.callers import is_old_caller


@change(before="1.0")
def _restore_members() -> None:
    static_shape = tf.SparseTensor.shape.fget

    def shape(self: Any) -> Any:
        """It was the tensor that is now `dense_shape`; TensorFlow itself needs today's meaning."""
        return self.dense_shape if is_old_caller(sys._getframe(1), ("tf1compat.period",)) else static_shape(self)

    patch.assign(tf.SparseTensor, "shape", property(shape))
    patch.assign(tf.SparseTensorValue, "shape", tf.SparseTensorValue.dense_shape)
    patch.assign(tf.TensorArray, "pack", tf.TensorArray.stack)
    patch.assign(tf.TensorArray, "unpack", tf.TensorArray.unstack)
