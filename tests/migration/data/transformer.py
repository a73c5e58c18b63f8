"""A template of repeated blocks, and an optimizer of contrib whose kernels are spelled out."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)


def norm(x, scope):
    with tf.variable_scope(scope):
        mean, var = tf.nn.moments(x, [-1], keep_dims=True)
        return tf.get_variable("g", x.shape[-1:], initializer=tf.ones_initializer()) * (x - mean) / (
            var + 1e-6
        ) ** 0.5 + tf.get_variable("b", x.shape[-1:], initializer=tf.zeros_initializer())


def attention(x, heads, training):
    q, k, v = (tf.concat(tf.split(tf.layers.dense(x, 8, name=n), heads, 2), 0) for n in "qkv")
    w = tf.einsum("bqd,bkd->bqk", q, k) / 2.0
    mask = tf.matrix_band_part(tf.ones_like(w), -1, 0)
    w = tf.nn.softmax(tf.where(tf.equal(mask, 0), tf.fill(tf.shape(w), -1e9), w))
    return tf.concat(tf.split(tf.matmul(tf.layers.dropout(w, 0.1, training=training), v), heads, 0), 2)


def gelu(x):
    return 0.5 * x * (1 + tf.erf(x / tf.sqrt(2.0)))


def model(ids, training):
    table = tf.get_variable("wte", [20, 8])
    positions = np.sin(np.arange(6)[:, None] / 10 ** (np.arange(8) / 8.0))
    x = tf.gather(table, ids) * 8**0.5 + tf.convert_to_tensor(positions, tf.float32)
    for i in range(4):
        with tf.variable_scope("h%d" % i):
            x += attention(norm(x, "ln1"), 2, training)
            x += tf.layers.conv1d(tf.layers.conv1d(norm(x, "ln2"), 16, 1, activation=gelu), 8, 1)
    return tf.tensordot(x, tf.transpose(table), 1)


ids = tf.placeholder(tf.int32, [None, 7])
net = tf.make_template("model", model)
loss = tf.reduce_mean(
    tf.nn.softmax_cross_entropy_with_logits_v2(labels=tf.one_hot(ids[:, 1:], 20), logits=net(ids[:, :-1], True))
)
logits = net(ids[:, :-1], False)
step = tf.train.create_global_step()
t = tf.to_float(step + 1)
train = tf.contrib.opt.AdamWOptimizer(1e-3, 0.01 * tf.minimum(t * 3**-1.5, t**-0.5)).minimize(loss, step)
with tf.train.MonitoredTrainingSession(hooks=[tf.train.StopAtStepHook(6)]) as sess:
    sess.run(logits, {ids: rng.randint(20, size=(3, 7))})
    while not sess.should_stop():
        sess.run([train, loss], {ids: rng.randint(20, size=(3, 7))})
