"""Prints how far each gradient moves the seed of the next random op. The real releases wrote goldens/seeds with it."""

import json

import tensorflow as tf

EXPRESSIONS = """
x + y; x - y; x * y; (x + y) * (y + x) - (x - y); tf.squared_difference(x, y); tf.pow(x, y); tf.gather(x, [0]); x[0, 1]
tf.reduce_sum(x); tf.reduce_mean(x); tf.reduce_mean(x, -1); tf.reduce_sum(x, 1) + tf.reduce_mean(x, 1); -x; tf.nn.elu(x)
tf.cond(tf.placeholder(tf.bool, []), lambda: x + y, lambda: x * y)
tf.tensordot(x, tf.ones([3, 2]) * x[0, 0], [[1], [0]]); tf.tensordot(x, x, [[0], [0]])
tf.tensordot(x, x, [[0, 1], [0, 1]])
"""
SHAPES = ([2, 3], [2, 3]), ([2, 3], [3]), ([None, 3], [None, 3]), ([None, 3], []), ([2, 3], []), (None, None)


def moved(expression, shapes):
    with tf.Graph().as_default():
        tf.set_random_seed(1)
        x, y = (tf.placeholder(tf.float32, shape) for shape in shapes)
        result, start = eval(expression, {"tf": tf, "x": x, "y": y}), tf.get_seed(None)[1]
        tf.gradients(result, [x, y])
        return tf.get_seed(None)[1] - start


expressions = map(str.strip, EXPRESSIONS.strip().replace("\n", ";").split(";"))
print(json.dumps({expression: [moved(expression, shapes) for shapes in SHAPES] for expression in expressions}))
