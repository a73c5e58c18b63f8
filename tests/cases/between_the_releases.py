# tensorflow: 1.8
"""Habits that neither 1.4 nor 1.15 has all of."""

import json

import numpy as np
import tensorflow as tf

tf.flags.DEFINE_string("log_dir", "logs", "")
chance = tf.placeholder(tf.float32, [])
standard = tf.image.per_image_standardization(np.arange(12, dtype=np.uint8).reshape(2, 2, 3))
spread = tf.nn.moments(tf.variance_scaling_initializer(seed=1)([1, 4000])[0], [0])[1] ** 0.5
values = tf.Session().run([tf.log(1 - chance + 1e-10), spread], {chance: 1})
print(json.dumps([tf.__version__, tf.flags.FLAGS.log_dir, standard.dtype.name] + [float(value) for value in values]))
