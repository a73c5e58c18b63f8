"""Every optimizer, on a matrix and on an embedding with repeated ids. It runs on every release."""

import numpy as np
import tensorflow as tf

ids = tf.placeholder(tf.int32, [None])


def loss_of(name):
    with tf.variable_scope(name):
        table, weights = tf.get_variable("table", [5, 3]), tf.get_variable("weights", [3, 2])
    return tf.reduce_mean(tf.square(tf.matmul(tf.nn.embedding_lookup(table, ids), weights) - 1))


optimizers = [
    tf.train.GradientDescentOptimizer(0.1),
    tf.train.MomentumOptimizer(0.1, 0.8, use_nesterov=True),
    tf.train.AdamOptimizer(0.1),
    tf.train.AdagradOptimizer(0.1),
    tf.train.AdadeltaOptimizer(1.0),
    tf.train.RMSPropOptimizer(0.1, momentum=0.5, centered=True),
    tf.train.FtrlOptimizer(0.1, l1_regularization_strength=0.01),
]
train_ops = [optimizer.minimize(loss_of("model_%d" % number)) for number, optimizer in enumerate(optimizers)]

data = np.random.RandomState(0)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for _ in range(5):
        session.run(train_ops, {ids: data.randint(4, size=6)})
