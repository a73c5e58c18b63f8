# tensorflow: 1.15
"""slim.assign_from_checkpoint into a partitioned variable."""

import json

import tensorflow as tf

with tf.Graph().as_default(), tf.Session() as session:
    tf.Variable([[1.0, 2.0], [3.0, 4.0]], name="table")
    session.run(tf.global_variables_initializer())
    path = tf.train.Saver().save(session, "./model")
table = tf.get_variable("table", [2, 2], partitioner=tf.fixed_size_partitioner(2))
assign, feed = tf.contrib.slim.assign_from_checkpoint(path, list(table))
with tf.Session() as session:
    session.run(assign, feed)
    print(json.dumps(session.run(tf.convert_to_tensor(table)).tolist()))
