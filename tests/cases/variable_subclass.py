# tensorflow: 1.4
"""A subclass of tf.Variable builds itself through the base constructor."""

import json
import tensorflow as tf


class Counter(tf.Variable):
    def __init__(self, start):
        super(Counter, self).__init__(start, name="counter")


counter = Counter(3)
session = tf.Session()
session.run(counter.initializer)
print(json.dumps([counter.name, int(session.run(counter))]))
