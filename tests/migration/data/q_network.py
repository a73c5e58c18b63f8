"""A target network, and gather_nd, whose gradient is a scatter that writes no variable."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)


def q_net(s, scope):
    with tf.variable_scope(scope):
        h = tf.contrib.layers.layer_norm(tf.layers.dense(s, 8), activation_fn=tf.nn.relu)
        v, a = tf.layers.dense(h, 1), tf.layers.dense(h, 3)
        return v + a - tf.reduce_mean(a, 1, keepdims=True)


s = tf.placeholder(tf.float32, [None, 4])
s2 = tf.placeholder(tf.float32, [None, 4])
a = tf.placeholder(tf.int32, [None])
r = tf.placeholder(tf.float32, [None])
done = tf.placeholder(tf.bool, [None])
q, q2 = q_net(s, "online"), q_net(s2, "target")
online, target = (tf.get_collection(tf.GraphKeys.TRAINABLE_VARIABLES, n) for n in ("online", "target"))
y = tf.stop_gradient(tf.where(done, r, r + 0.9 * tf.reduce_max(q2, 1)))
chosen = tf.gather_nd(q, tf.stack([tf.range(tf.shape(a)[0]), a], 1))
loss = tf.losses.huber_loss(y, chosen)
train = tf.train.RMSPropOptimizer(0.01, centered=True).minimize(loss, var_list=online)
soft = [t.assign(0.9 * t + 0.1 * o) for t, o in zip(target, online)]
act = tf.multinomial(q, 1)[0, 0]
with tf.Session() as sess:
    sess.run(tf.global_variables_initializer())
    for _ in range(6):
        sess.run(act, {s: rng.rand(1, 4)})
        sess.run(
            [train, loss],
            {s: rng.rand(5, 4), s2: rng.rand(5, 4), a: rng.randint(3, size=5), r: rng.rand(5), done: rng.rand(5) > 0.5},
        )
        sess.run(soft)
