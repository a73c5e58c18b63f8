"""Fused and block cells, and variational dropout."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [5, None, 3], "x")
y = tf.placeholder(tf.float32, [None, 4], "y")
fused, _ = tf.contrib.rnn.LSTMBlockFusedCell(4)(x, dtype=tf.float32)
cell = tf.contrib.rnn.AttentionCellWrapper(tf.contrib.rnn.GRUBlockCell(4), 2, state_is_tuple=True)
out, _ = tf.nn.dynamic_rnn(cell, fused, dtype=tf.float32, time_major=True)
cell = tf.nn.rnn_cell.DropoutWrapper(tf.contrib.rnn.NASCell(4), 0.9, 0.9, 0.9, True, 4, tf.float32)
out, _ = tf.nn.dynamic_rnn(cell, out, dtype=tf.float32, time_major=True)
prediction = out[-1]
loss = tf.nn.l2_loss(prediction - y)
train = tf.train.AdamOptimizer(0.01).minimize(loss)
with tf.Session() as s:
    s.run(tf.global_variables_initializer())
    for _ in range(5):
        s.run([train, loss], {"x:0": rng.rand(5, 7, 3), "y:0": rng.rand(7, 4)})
