# tensorflow: 1.15
# An eager maximum keeps its first operand where the second is NaN. tensorflow-datasets reads the version of compat.v2.
import json

import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
x = tf.constant([2, np.nan, -1])
results = tf.maximum(1e-10, x), tf.math.minimum(1, x), tf.maximum(x, 0), tf.maximum([1, 5], 3)
print(json.dumps([[each.numpy().tolist() for each in results], tf.compat.v2.__version__[:4]]))
