# tensorflow: 1.15
# Each py_func holds a thread while it runs the session. The old release needed four cores for this.
import json
import threading

import tensorflow as tf

x, together = tf.placeholder(tf.float32), threading.Barrier(3, timeout=60)
doubled = x * 2


def measure(value):
    together.wait()
    return session.run(doubled, {x: value})


measures = [tf.py_func(measure, [float(value)], tf.float32) for value in range(3)]
session = tf.Session()
print(json.dumps([float(value) for value in session.run(measures)]))
