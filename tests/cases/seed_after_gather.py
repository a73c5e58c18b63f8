# tensorflow: 1.15
"""With a graph seed, gathering rows for a batch of unknown size leaves the next layer's weights the old ones."""

import json

import tensorflow as tf

tf.set_random_seed(1)
table = tf.get_variable("table", [5, 2])
tf.layers.dense(tf.gather(table, tf.placeholder(tf.int32, [None])), 2)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(json.dumps(session.run(tf.trainable_variables()[1]).tolist()))
