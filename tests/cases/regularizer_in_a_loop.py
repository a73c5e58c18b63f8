# tensorflow: 1.14
# A scope's regularizer counts for the weights that a cell makes inside the loop of dynamic_rnn.
import json

import tensorflow as tf

penalty = tf.contrib.layers.l2_regularizer(0.1)
with tf.variable_scope("text", regularizer=penalty, initializer=tf.constant_initializer(0.5)):
    tf.nn.dynamic_rnn(tf.nn.rnn_cell.BasicRNNCell(2), tf.ones([1, 3, 2]), dtype=tf.float32)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(json.dumps(float(session.run(tf.add_n(tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES))))))
