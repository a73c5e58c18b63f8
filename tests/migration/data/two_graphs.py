"""Training and evaluation have a graph and a session each, whose variables have the same names."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)


class Network:
    def __init__(self):
        self.graph = tf.Graph()
        with self.graph.as_default():
            self.x = tf.placeholder(tf.float32, [None, 3])
            self.loss = tf.reduce_mean(tf.square(tf.layers.dense(self.x, 2, name="out") - 1.0))
            self.step = tf.train.GradientDescentOptimizer(0.1).minimize(self.loss)
            self.session = tf.Session()
            self.session.run(tf.global_variables_initializer())


training, evaluation = Network(), Network()
for _ in range(8):
    training.session.run(training.step, {training.x: rng.rand(5, 3)})
    evaluation.session.run(evaluation.loss, {evaluation.x: rng.rand(5, 3)})
training.session.run(training.loss, {training.x: rng.rand(5, 3)})  # After steps that are not recorded.
