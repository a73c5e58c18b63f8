# tensorflow: 1.1
# A program collects the cell classes from the dictionary of a contrib module.
import inspect
import json

import tensorflow as tf

members = tf.contrib.rnn.__dict__.items()
cells = [name for name, each in members if inspect.isclass(each) and issubclass(each, tf.contrib.rnn.RNNCell)]
print(json.dumps(sorted(cells)))
