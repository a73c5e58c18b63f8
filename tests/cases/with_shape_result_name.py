# tensorflow: 1.15
"""The result of with_shape is named after the tensor that it checks."""

import json

import tensorflow as tf

checked = tf.contrib.framework.with_shape([2, 4], tf.placeholder(tf.float32, [None, 4], name="pixels"))
print(json.dumps(checked.name))
