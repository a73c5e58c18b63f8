"""Every way to run a session and every kind of value. Runs on 0.12 to 1.15."""

import collections

import numpy as np
import tensorflow as tf

Pair = collections.namedtuple("Pair", "left right")
number = tf.placeholder(tf.float32, [2], name="number")
text = tf.placeholder(tf.string, [None], name="text")
sparse = tf.sparse_placeholder(tf.int64, name="sparse")
training = tf.placeholder(tf.bool, [], name="training")
counter = tf.Variable(10, name="counter")
tf.Variable(0.0, name="never_initialized")
doubled = tf.add(number, number, name="doubled")
words = tf.string_split(text)
total = tf.reduce_sum(sparse.values, name="total")
noisy = tf.cond(training, lambda: number + tf.random_uniform([2]), lambda: number * 1.0)
walk = tf.while_loop(lambda i, x: i < 3, lambda i, x: (i + 1, x + tf.random_normal([2])), [0, number])[1]
summary = tf.summary.scalar("sum", tf.reduce_sum(number))
increment = tf.assign_add(counter, 1).op

session = tf.InteractiveSession()
counter.initializer.run()
doubled.eval({number: [1, 2]})
increment.run()
session.run({"a": [doubled, Pair(words, "counter:0")]}, {"number:0": [3, 4], text: [b"a b\0", b"\xff"]})
session.run(total, {sparse: tf.SparseTensorValue([[0], [2]], [5, 6], [3])})
for flag in True, False:
    session.run(noisy, {number: np.random.rand(2), training: flag})
session.run([walk, summary], {number: [1, 2]})
session.close()
