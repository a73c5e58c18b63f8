"""A batch norm for each mode under one `cond`, a stack of like layers, and dropout inside a loop."""

import numpy as np
import tensorflow as tf


def normalized(x, training):
    options = {"decay": 0.5, "updates_collections": None, "scope": "norm"}
    by_batch = tf.contrib.layers.batch_norm(x, is_training=True, **options)
    by_averages = tf.contrib.layers.batch_norm(x, is_training=False, reuse=True, **options)
    return tf.cond(training, lambda: by_batch, lambda: by_averages)


rows, targets = tf.placeholder(tf.float32, [None, 3, 2]), tf.placeholder(tf.float32, [None, 4])
training, keep = tf.placeholder(tf.bool, []), tf.placeholder(tf.float32, [])
cell = tf.nn.rnn_cell.DropoutWrapper(tf.nn.rnn_cell.GRUCell(4), output_keep_prob=keep)
net = normalized(tf.nn.dynamic_rnn(cell, rows, dtype=tf.float32)[0][:, -1], training)
for _ in range(5):
    net = tf.tanh(tf.layers.dense(net, 4))
loss = tf.reduce_mean(tf.square(net - targets))
step = tf.train.GradientDescentOptimizer(0.1).minimize(loss)

chance = np.random.RandomState(0)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(8):
        feeds = {rows: chance.rand(6, 3, 2), targets: chance.rand(6, 4), training: True, keep: 0.5}
        session.run([step, loss], feeds)
    for _ in range(2):
        session.run(tf.nn.softmax(net), {rows: chance.rand(6, 3, 2), training: False, keep: 1.0})
