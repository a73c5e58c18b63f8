"""Initializers whose calling convention changed."""

from collections.abc import Callable
from typing import Any

import tensorflow.compat.v1 as tf

from tf1compat.api.registry import provides
from tf1compat.eras import Era


@provides("zeros_initializer", until=Era.V0_12, own_signature=True)
def zeros_initializer(shape: Any, dtype: Any = tf.float32, partition_info: Any = None) -> tf.Tensor:
    """In 0.12 this is the initializer itself, and does not make one."""
    return tf.zeros(shape, dtype)


@provides("ones_initializer", until=Era.V0_12, own_signature=True)
def ones_initializer(dtype: Any = tf.float32, partition_info: Any = None) -> Callable[..., tf.Tensor]:
    def initialize(shape: Any, dtype: Any = dtype, partition_info: Any = None) -> tf.Tensor:
        return tf.ones(shape, dtype)

    return initialize
