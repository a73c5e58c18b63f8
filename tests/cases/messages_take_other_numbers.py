# tensorflow: 1.12
# Booleans as integers, and arrays of one element as numbers, in protocol buffers.
import json

import numpy as np
import tensorflow as tf

summary = tf.Summary()
summary.value.add(tag="reward", simple_value=np.ones(1))
labels, column = tf.train.Int64List(value=[2, True]), tf.train.FloatList(value=np.ones((2, 1)))
config = tf.ConfigProto(device_count={"GPU": False}, allow_soft_placement=True)
print(json.dumps([summary.value[0].simple_value, list(labels.value), list(column.value), config.device_count["GPU"]]))
