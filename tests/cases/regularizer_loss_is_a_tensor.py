# tensorflow: 1.15
"""The loss that get_variable(regularizer=) collects is a Tensor, so a moving average can track it (tflearn and slim-era trainers do)."""

import json

import tensorflow as tf

tf.get_variable("w", initializer=[1.0, 2.0], regularizer=tf.nn.l2_loss)
(loss,) = tf.get_collection(tf.GraphKeys.REGULARIZATION_LOSSES)
averages = tf.train.ExponentialMovingAverage(0.5)
update = averages.apply([loss])
sess = tf.Session()
sess.run(tf.global_variables_initializer())
sess.run(update)
print(json.dumps([isinstance(loss, tf.Tensor), float(sess.run(averages.average(loss))), float(sess.run(loss))]))
