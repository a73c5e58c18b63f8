"""What old libraries read from TensorFlow's classes and private modules."""

import tensorflow.compat.v1 as tf

from tf1compat.backend import patch
from tf1compat.changes.registry import change


@change(before="1.15")
def _keep_equality_out_of_the_operators() -> None:
    """Libraries copy these operators to classes of their own, which must still compare by identity."""
    patch.assign(tf.Tensor, "OVERLOADABLE_OPERATORS", tf.Tensor.OVERLOADABLE_OPERATORS - {"__eq__", "__ne__"})
