# tensorflow: 1.0
"""In 1.0, one cell object in two layers and two directions makes four sets of weights."""

import json

import tensorflow as tf

stack = tf.contrib.rnn.MultiRNNCell([tf.contrib.rnn.GRUCell(2)] * 2)
tf.nn.bidirectional_dynamic_rnn(stack, stack, tf.ones([1, 2, 3]), [2], dtype=tf.float32)
print(json.dumps([variable.name for variable in tf.trainable_variables()]))
