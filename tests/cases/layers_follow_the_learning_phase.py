# tensorflow: 1.12
# With training=None, tf.layers asked Keras. A noise shape may be a tensor, and a test may compare tensors themselves.
import json

import tensorflow as tf

rows = tf.constant([[1.0, 2.0], [3.0, 6.0]])
layers = tf.layers.batch_normalization(rows, training=None), tf.layers.dropout(rows, seed=1, training=None)
layers += (tf.layers.dropout(rows, noise_shape=tf.shape(rows[:1]), seed=1, training=True),)
tf.test.TestCase("assertAllEqual").assertAllEqual([rows, rows], [rows, rows])
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    runs = [session.run(layers, {tf.keras.backend.learning_phase(): phase}) for phase in (0, 1)]
print(json.dumps([[each.tolist() for each in run] for run in runs]))
