"""Shared variables, two optimizers, a gradient penalty and slim's layers."""

import numpy as np
import tensorflow as tf

slim = tf.contrib.slim


def leaky(x):
    return tf.maximum(0.2 * x, x)


def generator(noise):
    with tf.variable_scope("generator"):
        net = slim.fully_connected(noise, 16, normalizer_fn=slim.batch_norm)
        net = tf.reshape(net, [-1, 2, 2, 4])
        net = slim.conv2d_transpose(net, 1, 3, stride=2, activation_fn=None)
        return tf.tanh(tf.reshape(net, [-1, 4, 4, 1]))


def critic(images):
    with tf.variable_scope("critic", reuse=tf.AUTO_REUSE):
        net = slim.conv2d(images, 4, 3, stride=2, activation_fn=leaky)
        return slim.fully_connected(slim.flatten(net), 1, activation_fn=None)


real = tf.placeholder(tf.float32, [4, 4, 4, 1])
fake = generator(tf.random_normal([4, 3]))
mixed = real + tf.random_uniform([4, 1, 1, 1]) * (fake - real)
slopes = tf.sqrt(tf.reduce_sum(tf.square(tf.gradients(critic(mixed), mixed)[0]), [1, 2, 3]))
g_loss = -tf.reduce_mean(critic(fake))
d_loss = -g_loss - tf.reduce_mean(critic(real)) + 10 * tf.reduce_mean((slopes - 1) ** 2)
train_d = tf.train.RMSPropOptimizer(0.01).minimize(d_loss, var_list=tf.trainable_variables("critic"))
train_g = tf.train.MomentumOptimizer(0.01, 0.9).minimize(g_loss, var_list=tf.trainable_variables("generator"))

data = np.random.RandomState(0)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(5):
        session.run([train_d, d_loss], {real: data.randn(4, 4, 4, 1)})
        session.run([train_g, g_loss])
