# tensorflow: 1.14
"""It was one op, and its gradient came from its result, so that it was exactly zero far out."""

import json

import tensorflow as tf

tf.set_random_seed(1)
x = tf.constant([0.5, 30.0], tf.float64)
y = tf.tanh(x, name="y")
(slopes,) = tf.gradients(y, x)
values, draw = tf.Session().run([slopes, tf.random_uniform([])])
print(json.dumps([y.name, y.op.type, float(values[0]), bool(values[1] == 0), float(draw)]))
