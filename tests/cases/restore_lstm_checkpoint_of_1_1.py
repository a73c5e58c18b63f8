# tensorflow: 1.1
# A checkpoint of 1.0 or 1.1 calls the LSTM variables weights and biases.
import json
import numpy as np
import tensorflow as tf


def flat(a):
    return [round(float(v), 5) for v in np.ravel(a)]


rng = np.random.RandomState(0)
with tf.Graph().as_default(), tf.Session() as sess:
    tf.Variable(rng.randn(5, 12).astype("f"), name="rnn/basic_lstm_cell/weights")
    tf.Variable(rng.randn(12).astype("f"), name="rnn/basic_lstm_cell/biases")
    sess.run(tf.global_variables_initializer())
    tf.train.Saver().save(sess, "./pretrained")
cell = tf.contrib.rnn.DropoutWrapper(tf.contrib.rnn.BasicLSTMCell(3), output_keep_prob=1.0)
outputs, _ = tf.nn.dynamic_rnn(cell, tf.constant(rng.randn(1, 4, 2), tf.float32), dtype=tf.float32)
with tf.Session() as sess:
    tf.train.Saver().restore(sess, "./pretrained")
    print(json.dumps({"last": flat(sess.run(outputs)[:, -1])}))
