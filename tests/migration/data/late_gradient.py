"""The generator's gradient waits for the critic's update, and so goes through its new weights."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
x = tf.placeholder(tf.float32, [None, 3])


def critic(points, reuse):
    with tf.variable_scope("critic", reuse=reuse):
        return tf.layers.dense(tf.layers.dense(points, 4, tf.tanh), 1)


with tf.variable_scope("generator"):
    fake = tf.layers.dense(x, 3, kernel_initializer=tf.orthogonal_initializer())
real_score, fake_score = tf.reduce_mean(critic(x, False)), tf.reduce_mean(critic(fake, True))
optimizer = tf.train.GradientDescentOptimizer(0.5)
d_step = optimizer.minimize(fake_score - real_score, var_list=tf.trainable_variables("critic"))
with tf.control_dependencies([d_step]):
    g_step = tf.train.GradientDescentOptimizer(0.5).minimize(-fake_score, var_list=tf.trainable_variables("generator"))
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(5):
        session.run(g_step, {x: rng.rand(5, 3)})
