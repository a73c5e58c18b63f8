# tensorflow: 1.15
"""TensorFlow's functions have plain argument specs, which TensorFlow Probability 0.7 and 0.8 compare on import."""

import json

import tensorflow as tf
import tensorflow.compat.v2 as tf2
from tensorflow.python.util import tf_inspect


def binary(x, y, name=None):
    pass


print(
    json.dumps(
        [
            tf_inspect.getfullargspec(f) == tf_inspect.getfullargspec(binary)
            for f in (tf.greater, tf2.greater, tf2.less, tf2.logical_and)
        ]
    )
)
