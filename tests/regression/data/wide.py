"""An unseeded model with a large layer, and a bias that batch norm cancels. Its arguments plant faults."""

import sys

import numpy as np
import tensorflow.compat.v1 as tf

tf.disable_v2_behavior()
faults = sys.argv[1:]
x, rate = tf.placeholder(tf.float32, [8, 300], "x"), tf.placeholder(tf.float32, [], "rate")
weights = tf.Variable(tf.random_normal([300, 1000], stddev=0.051 if "initializer" in faults else 0.05), name="weights")
hidden = tf.matmul(x, weights) + tf.Variable(tf.zeros([1000]), name="bias")
mean, variance = tf.nn.moments(hidden, [0])
loss = tf.reduce_sum(tf.tanh((hidden - mean) * tf.rsqrt(variance + 1e-3)) * np.arange(8.0)[:, None], name="loss")
train = tf.train.AdamOptimizer(rate, 0.8 if "beta" in faults else 0.9).minimize(loss)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(2):
        pixels = np.random.randint(256, size=[8, 300]) / (256.0 if "scale" in faults else 255.0)
        session.run([loss, train], {x: pixels, rate: 10 if "rate" in faults else 1e-3})
open("written.txt", "w").close()
