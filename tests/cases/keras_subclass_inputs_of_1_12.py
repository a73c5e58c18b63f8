# tensorflow: 1.12
# The type in which a subclassed model gets whole numbers, from arrays and from a dataset, and its variables' names.
import json

import numpy as np
import tensorflow as tf

seen = []


class Net(tf.keras.Model):
    def __init__(self):
        super(Net, self).__init__()
        self.dense = tf.keras.layers.Dense(1)

    def call(self, rows):
        seen.append(rows.dtype.name)
        return self.dense(tf.cast(rows, tf.float32))


arrays = np.ones([4, 2], np.uint8), np.ones([4, 1], "f")
for data, steps in (arrays, None), ([tf.data.Dataset.from_tensor_slices(arrays).batch(2).repeat()], 1):
    model = Net()
    model.compile("sgd", "mse")
    model.fit(*data, steps_per_epoch=steps, verbose=0)
model = tf.keras.Sequential([tf.keras.layers.Dense(1)])
model.predict(arrays[1])
print(json.dumps([seen, [each.op.name for each in tf.trainable_variables() if "kernel" in each.name]]))
