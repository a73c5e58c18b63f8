"""A cell of its own, a while loop with a tensor array, foldl, scan, cond and case."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)


class MyCell(tf.nn.rnn_cell.RNNCell):
    def __init__(self, n):
        super().__init__()
        self.n = n

    state_size = output_size = property(lambda self: self.n)

    def __call__(self, x, h, scope=None):
        with tf.variable_scope(scope or "mycell"):
            gate = tf.layers.dense(tf.concat([x, h], 1), self.n, tf.sigmoid, name="gate")
            h = gate * h + (1 - gate) * tf.layers.dense(x, self.n, tf.tanh, name="cand")
        return h, h


x = tf.placeholder(tf.float32, [None, 5, 3])
y = tf.placeholder(tf.float32, [None, 2])
flag = tf.placeholder(tf.bool, [])
hs, h = tf.nn.dynamic_rnn(tf.nn.rnn_cell.ResidualWrapper(MyCell(3)), x, dtype=tf.float32)
W = tf.get_variable("W", [3, 3], initializer=tf.orthogonal_initializer())


def body(i, h, acc):
    h = tf.tanh(h @ W + hs[:, i])
    return i + 1, h, acc.write(i, h)


_, h, acc = tf.while_loop(lambda i, *_: i < 5, body, (0, h, tf.TensorArray(tf.float32, 5)))
total = tf.foldl(lambda a, b: 0.5 * a + b, acc.stack())
total += tf.scan(lambda a, b: tf.maximum(a, b), tf.transpose(hs, [1, 0, 2]))[-1]
out = tf.cond(flag, lambda: tf.layers.dense(total, 2, name="a"), lambda: tf.layers.dense(h, 2, name="b"))
step = tf.train.get_or_create_global_step()
weight = tf.case(
    [(step < 2, lambda: tf.constant(1.0)), (step < 4, lambda: tf.constant(0.5))], default=lambda: tf.constant(0.1)
)
loss = weight * tf.losses.absolute_difference(y, out) + tf.losses.cosine_distance(
    tf.nn.l2_normalize(y, 1), tf.nn.l2_normalize(out, 1), axis=1
)
train = tf.train.AdamOptimizer(tf.train.natural_exp_decay(0.01, step, 2, 0.1)).minimize(loss, step)
with tf.Session() as s:
    s.run(tf.global_variables_initializer())
    for i in range(6):
        s.run([train, loss], {x: rng.rand(4, 5, 3), y: rng.rand(4, 2), flag: i % 2 == 0})
