"""Batch norm whose updates did not depend on `training`."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 6, 6, 2])
y = tf.placeholder(tf.float32, [None, 1])
training = tf.placeholder(tf.bool)
net = tf.layers.conv2d(x, 4, 3, use_bias=False)
net = tf.nn.relu(tf.layers.batch_normalization(net, training=training))
net = tf.layers.average_pooling2d(net, 2, 2)
net = tf.contrib.layers.fully_connected(
    tf.contrib.layers.flatten(net),
    5,
    normalizer_fn=tf.contrib.layers.batch_norm,
    normalizer_params={"is_training": training},
)
out = tf.layers.dense(tf.layers.dropout(net, 0.3, training=training), 1)
loss = tf.losses.mean_squared_error(y, out)
with tf.control_dependencies(tf.get_collection(tf.GraphKeys.UPDATE_OPS)):
    train = tf.train.RMSPropOptimizer(0.01, momentum=0.5).minimize(loss)
with tf.Session() as s:
    s.run(tf.global_variables_initializer())
    for _ in range(5):
        s.run([train, loss], {x: rng.rand(7, 6, 6, 2), y: rng.rand(7, 1), training: True})
    s.run(out, {x: rng.rand(3, 6, 6, 2), training: False})
