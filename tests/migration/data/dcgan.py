"""A GAN with a fixed batch size, whose critic moves the same averages twice in a step."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)


def batch_norm(x, name, train=True):
    return tf.contrib.layers.batch_norm(
        x, decay=0.9, updates_collections=None, epsilon=1e-5, scale=True, is_training=train, scope=name
    )


def conv(x, n, name):
    with tf.variable_scope(name):
        w = tf.get_variable("w", [3, 3, x.get_shape()[-1], n], initializer=tf.truncated_normal_initializer(stddev=0.2))
        y = tf.nn.conv2d(x, w, [1, 2, 2, 1], "SAME")
        return tf.reshape(
            tf.nn.bias_add(y, tf.get_variable("b", [n], initializer=tf.constant_initializer(0.0))), y.get_shape()
        )


def deconv(x, shape, name):
    with tf.variable_scope(name):
        w = tf.get_variable(
            "w", [3, 3, shape[-1], x.get_shape()[-1]], initializer=tf.random_normal_initializer(stddev=0.2)
        )
        return tf.nn.conv2d_transpose(x, w, shape, [1, 2, 2, 1])


def linear(x, n, name):
    with tf.variable_scope(name):
        return tf.matmul(x, tf.get_variable("Matrix", [x.get_shape().as_list()[1], n])) + tf.get_variable(
            "bias", [n], initializer=tf.constant_initializer(0.0)
        )


def generator(z, y, train=True):
    with tf.variable_scope("generator", reuse=not train):
        h = tf.nn.relu(batch_norm(tf.reshape(linear(tf.concat(1, [z, y]), 24, "g_h0"), [-1, 2, 2, 6]), "g_bn0", train))
        h = tf.nn.relu(batch_norm(deconv(h, [B, 4, 4, 3], "g_h1"), "g_bn1", train))
        return tf.tanh(deconv(h, [B, 8, 8, 1], "g_h2"))


def discriminator(x, reuse=False):
    with tf.variable_scope("discriminator", reuse=reuse):
        h = conv(x, 3, "d_h0")
        h = tf.maximum(h, 0.2 * h)
        h = batch_norm(conv(h, 6, "d_h1"), "d_bn1")
        h = tf.maximum(h, 0.2 * h)
        return linear(tf.reshape(h, [B, -1]), 1, "d_h2")


B = 5
x = tf.placeholder(tf.float32, [B, 8, 8, 1])
z = tf.placeholder(tf.float32, [None, 7])
y = tf.placeholder(tf.float32, [B, 2])
G = generator(z, y)
real = discriminator(x)
sampler = generator(z, y, False)
fake = discriminator(G, True)


def xent(logits, targets):
    return tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(logits, targets))


d_loss = xent(real, tf.ones_like(real)) + xent(fake, tf.zeros_like(fake))
g_loss = xent(fake, tf.ones_like(fake))
d_optim = tf.train.AdamOptimizer(2e-3, beta1=0.5).minimize(
    d_loss, var_list=[v for v in tf.trainable_variables() if "d_" in v.name]
)
g_optim = tf.train.AdamOptimizer(2e-3, beta1=0.5).minimize(
    g_loss, var_list=[v for v in tf.trainable_variables() if "g_" in v.name]
)
with tf.Session() as s:
    tf.global_variables_initializer().run()
    for _ in range(5):
        f = {z: rng.randn(B, 7), y: rng.rand(B, 2)}
        s.run(g_optim, f)
        g_loss.eval(f)
        s.run(sampler, f)
        f[x] = rng.rand(B, 8, 8, 1)
        s.run(d_optim, f)
