# tensorflow: 1.4
"""The turns of a loop raise the count of a debiased average in any order, so it must be read after the update."""

import json

import tensorflow as tf
from tensorflow.python.training import moving_averages

average = tf.get_variable("average", [], initializer=tf.zeros_initializer())


def turn(count, value):
    update = moving_averages.assign_moving_average(average, tf.reduce_mean(value), 0.999)
    with tf.control_dependencies([update]):
        return count + 1, tf.matmul(value, tf.eye(64))


end = tf.while_loop(lambda count, value: count < 8, turn, [0, tf.ones([64, 64])])
moving_averages.assign_moving_average(average, 1.0, 0.999)
session = tf.Session()
session.run(tf.global_variables_initializer())
session.run(end)
print(
    json.dumps({variable.op.name: float(session.run(variable)) for variable in tf.global_variables()}, sort_keys=True)
)
