"""Members that TensorFlow's classes had in 0.12."""

import sys
from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.framework import sparse_tensor

_OURS = ("tensorflow.", "tf_keras.", "tf_slim.", "tf1compat.", "keras.")


def restore_members_of_0_12() -> None:
    static_shape = tf.SparseTensor.shape.fget

    def shape(self: Any) -> Any:
        """It was the tensor that is now `dense_shape`; TensorFlow itself needs today's meaning."""
        return static_shape(self) if sys._getframe(1).f_globals["__name__"].startswith(_OURS) else self.dense_shape

    tf.SparseTensor.shape = property(shape)
    sparse_tensor.SparseTensorValue.shape = sparse_tensor.SparseTensorValue.dense_shape
    tf.TensorArray.pack, tf.TensorArray.unpack = tf.TensorArray.stack, tf.TensorArray.unstack
