# tensorflow: 1.12
"""NumPy took a tensor for an object, and a dataset's Python ran only when an element was asked for."""

import json

import numpy as np
import tensorflow as tf

x, asked = tf.constant([[1.0, 2.0, 3.0]]), []
tensors = [np.sum([x, x]), np.prod([tf.shape(x)[1], 2]), np.square(x), np.array([x, x * 2])[1]]


def elements():
    for number in range(100):
        asked.append(number)
        yield number


element = tf.data.Dataset.from_generator(elements, tf.int32).batch(2).make_one_shot_iterator().get_next()
with tf.Session() as session:
    session.run(element)
    print(json.dumps([[value.tolist() for value in session.run(tensors)], asked]))
