# tensorflow: 1.14
"""tensorflow-datasets asks for do_not_convert when it is imported."""

import json

import numpy as np
import tensorflow as tf
from tensorflow.contrib import autograph


@autograph.do_not_convert()
def halved(x):
    return x // 2


def collatz(x):
    steps = 0
    while x > 1:
        if tf.equal(x % 2, 0):
            x = halved(x)
        else:
            x = 3 * x + 1
        steps += 1
    return steps


@autograph.do_not_convert(autograph.RunMode.PY_FUNC, [tf.float32])
def scaled(array, factor):
    return np.float32(array.numpy() * factor)


@autograph.do_not_convert(autograph.RunMode.PY_FUNC)
def ignored(array):
    pass


six = tf.constant(6)
results = [autograph.to_graph(collatz)(six), autograph.convert()(collatz)(six), scaled(six, 1.5)[0], ignored(six)]
print(json.dumps([value.item() for value in tf.Session().run(results)]))
