# tensorflow: 1.15
"""Generated ops reached through their private modules, as unpooling and custom gradients do."""

import json

import numpy as np
import tensorflow as tf
from tensorflow.python.ops import gen_math_ops, gen_nn_ops, math_ops, nn_ops

x = tf.constant(np.arange(16, dtype=np.float32).reshape(1, 4, 4, 1) / 10)
window = [1, 2, 2, 1]
pooled = tf.nn.max_pool(x, window, window, "VALID")
results = [
    gen_nn_ops.max_pool_grad(x, pooled, pooled, window, window, "VALID"),
    gen_nn_ops.conv2d(x, tf.ones([2, 2, 1, 1]), [1, 1, 1, 1], "VALID"),
    gen_math_ops.tanh_grad(tf.tanh(x), x),
    gen_math_ops.mat_mul(x[0, :, :, 0], x[0, :, :, 0]),
    math_ops.mul(x, x),
    nn_ops.conv3d(x[None], tf.ones([1, 2, 2, 1, 1]), [1] * 5, "VALID"),
]
with tf.Session() as session:
    print(json.dumps([float(value.sum()) for value in session.run(results)]))
