# tensorflow: 1.15
# An eager model has the old names of its metrics, is shuffled by NumPy, and is built by `_set_inputs`.
import json

import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
x, y = np.random.RandomState(0).rand(20, 6).astype("f"), np.eye(3, dtype="f")[np.arange(20) % 3]


class Net(tf.keras.Model):
    def __init__(self):
        super(Net, self).__init__()
        self.dense = tf.keras.layers.Dense(3, "softmax")

    def call(self, rows):
        return self.dense(rows / int(rows.shape[1]))


model = Net()
model.compile(tf.train.AdamOptimizer(0.05), "categorical_crossentropy", ["accuracy", "mae"])
model._set_inputs(tf.zeros([1, 6]))
model.set_weights([x[:6, :3], x[0, :3]])
np.random.seed(0)
histories = [model.fit(x, y, 8, epochs=2, verbose=0, validation_split=0.25).history]
model = tf.keras.Sequential([tf.keras.layers.Dense(3, kernel_initializer="ones", input_shape=[6])])
model.compile(tf.train.AdamOptimizer(0.05), "mse")
batches = ((x[start:], y[start:]) for start in range(16))
histories.append(model.fit_generator(batches, 3, verbose=0, workers=0).history)
print(json.dumps([{name: list(map(float, values)) for name, values in each.items()} for each in histories]))
