# tensorflow: 1.4
"""framework.ops.set_shapes_for_outputs exists, which Edward imports."""

import json

import tensorflow as tf
from tensorflow.python.framework.ops import set_shapes_for_outputs

y = tf.transpose(tf.zeros([2, 3]))
set_shapes_for_outputs(y.op)
print(json.dumps(y.get_shape().as_list()))
