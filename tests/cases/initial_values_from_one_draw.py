# tensorflow: 1.2
# A variable that starts from another's initial value gets that very value, also where it holds a random draw.
import json

import tensorflow as tf

weights = tf.Variable(tf.random_normal([30, 3]))
hidden = weights.initialized_value() * tf.placeholder_with_default(tf.ones([30, 3]), [None, 3])
scale = tf.Variable(tf.reshape(tf.reduce_mean(hidden + tf.random_normal(tf.shape(hidden)), 0), [3]))
averages = tf.train.ExponentialMovingAverage(0.9)
averages.apply([scale])
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    print(json.dumps(session.run(tf.equal(scale, averages.average(scale))).tolist()))
