"""Prints what an extra op, dequeue or random draw would change. Runs on 0.12 to 1.15."""

import random

import numpy as np
import tensorflow as tf

random.seed(1)
np.random.seed(1)
tf.set_random_seed(1)
queue = tf.FIFOQueue(20, tf.float32, shapes=[[]])
fill = queue.enqueue_many([np.arange(20, dtype=np.float32)])
weight = tf.Variable(tf.random_normal([3]))
item, size = queue.dequeue(), queue.size()
loss = tf.reduce_sum(tf.nn.dropout(weight * item, 0.5) ** 2)
branch = tf.cond(item > 2, lambda: tf.random_uniform([]), lambda: item)
train = tf.train.GradientDescentOptimizer(0.01).minimize(loss)
start = tf.global_variables_initializer()
tf.get_default_graph().finalize()

with tf.Session() as session:
    session.run([start, fill])
    for _ in range(6):
        print(session.run([item, loss, branch, train]))
    print(session.run(size), session.run(weight), session.graph.version, random.random(), np.random.rand())
