# tensorflow: 0.12
"""A real-valued column of the default dimension, given wider sequence input."""

import json

import tensorflow as tf

column = tf.contrib.layers.real_valued_column("level")
inputs = tf.contrib.layers.sequence_input_from_feature_columns({"level": tf.ones([2, 5, 3])}, [column])
with tf.Session() as session:
    print(json.dumps(list(session.run(inputs).shape)))
