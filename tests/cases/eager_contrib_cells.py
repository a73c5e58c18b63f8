# tensorflow: 1.15
# In eager mode, a cell of contrib makes its weights once.
import json

import numpy as np
import tensorflow as tf

tf.enable_eager_execution()
rnn, results = tf.contrib.rnn, []
for cell in rnn.LSTMBlockCell(2), rnn.GRUBlockCell(2), rnn.NASCell(2), rnn.SRUCell(2):
    inputs = tf.constant(np.linspace(0, 1, 6, dtype="f").reshape(1, 3, 2))
    tf.nn.dynamic_rnn(cell, inputs, dtype=tf.float32)
    for weight in cell.trainable_weights:
        weight.assign(tf.fill(weight.shape, 0.3))
    results.append([len(cell.trainable_weights), tf.nn.dynamic_rnn(cell, inputs, dtype=tf.float32)[0].numpy().tolist()])
print(json.dumps(results))
