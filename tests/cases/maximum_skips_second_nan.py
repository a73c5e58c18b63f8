# tensorflow: 1.4
# maximum and minimum keep their first operand where the second is NaN, also in a loop, and in a leaky ReLU.
import json

import numpy as np
import tensorflow as tf

x, doubles = tf.placeholder(tf.float32, [9]), tf.placeholder(tf.float64, [9])
looped = tf.map_fn(lambda each: tf.minimum(2.5, each), x)
ops = [tf.maximum(1e-10, x), tf.maximum(x, 1.0), tf.minimum(x[::-1], x), tf.maximum(0.2 * x, x), looped]
ops += [tf.maximum(np.float64(2), doubles)] + tf.gradients(tf.maximum(1.0, x), x)
values = [2, np.nan, 3, -1, 0, 1, 5, 6, np.nan]
print(json.dumps([each.tolist() for each in tf.Session().run(ops, {x: values, doubles: values})]))
