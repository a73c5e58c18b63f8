# tensorflow: 1.4
"""With a graph seed, naming a tensor of unknown batch size leaves the next layer's weights the old ones."""

import json

import tensorflow as tf

tf.set_random_seed(1)
features = tf.identity(tf.placeholder(tf.float32, [None, 2]), name="features")
tf.layers.dense(features, 2)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(json.dumps(session.run(tf.trainable_variables()[0]).tolist()))
