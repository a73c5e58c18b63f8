# tensorflow: 1.12
# The reciprocal of 1 was exactly 1, so a softmax over one class had no gradient for Adam to magnify.
import json

import numpy as np
import tensorflow as tf

x = tf.placeholder(tf.float32, [None, 1])
weighted = tf.nn.softmax(x) * np.linspace(1, 2, 64)[:, None]
results = [tf.floor(tf.reciprocal(x)), tf.floor(tf.nn.softmax(x)), tf.sign(tf.gradients(weighted, x)[0])]
with tf.Session() as session:
    print(json.dumps([np.unique(result).tolist() for result in session.run(results, {x: np.ones((64, 1))})]))
