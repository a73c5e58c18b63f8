# tensorflow: 1.2
# Attributes that a program gives to variables, tensors and cells, under names that have since become read-only.
import json

import tensorflow as tf


class Cell(tf.contrib.rnn.GRUCell):
    def __init__(self, name):
        super(Cell, self).__init__(2)
        self.name, self.dtype, self.output = name, "mine", []


weight, cell = tf.Variable([3.0, -4.0]), Cell("encoder")
weight.constraint, weight.trainable = tf.abs, False
inputs = tf.ones([1, 2, 3])
inputs.ndim = "three"
tf.nn.dynamic_rnn(cell, inputs, dtype=tf.float32)
step = tf.train.GradientDescentOptimizer(0.5).minimize(tf.reduce_sum(weight))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    session.run(step)
    out = {"weight": session.run(weight).tolist(), "names": [each.name for each in tf.trainable_variables()]}
out["own"] = [weight.constraint is tf.abs, weight.trainable, inputs.ndim, cell.name, cell.dtype, cell.output]
print(json.dumps(out, sort_keys=True))
