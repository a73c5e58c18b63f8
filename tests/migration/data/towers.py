"""Towers with averaged gradients, an unrolled cell, graph control flow and moving averages, fed by a dataset."""

import numpy as np
import tensorflow as tf


def summarize(sequences):
    cell = tf.nn.rnn_cell.BasicLSTMCell(3)
    state = cell.zero_state(tf.shape(sequences)[0], tf.float32)
    outputs = []
    for time in range(6):
        output, state = cell(sequences[:, time], state)
        outputs.append(output)
    return tf.add_n(outputs)


def refine(x):
    weights = tf.get_variable("weights", [3, 3])
    _, x = tf.while_loop(lambda i, x: i < 2, lambda i, x: (i + 1, tf.tanh(tf.matmul(x, weights))), [0, x])
    x = tf.map_fn(lambda row: row / (1 + tf.norm(row)), x)
    return tf.cond(tf.reduce_mean(x) > 0, lambda: x * 2, lambda: tf.nn.elu(x))


def average_gradients(towers):
    averaged = []
    for pairs in zip(*towers):
        gradient = tf.reduce_mean(tf.stack([gradient for gradient, _ in pairs]), 0)
        averaged.append((tf.clip_by_value(gradient, -0.1, 0.1), pairs[0][1]))
    return averaged


data = np.random.RandomState(0)
examples = data.randn(20, 6, 2).astype(np.float32), data.randn(20, 1).astype(np.float32)
sequences, targets = tf.data.Dataset.from_tensor_slices(examples).batch(4).make_one_shot_iterator().get_next()
optimizer, towers, losses = tf.train.AdagradOptimizer(0.1), [], []
for gpu, (x, y) in enumerate(zip(tf.split(sequences, 2), tf.split(targets, 2))):
    with tf.device("/gpu:%d" % gpu), tf.variable_scope("net", reuse=gpu > 0):
        losses.append(tf.losses.mean_squared_error(y, tf.layers.dense(refine(summarize(x)), 1, name="out")))
        towers.append(optimizer.compute_gradients(losses[-1]))
with tf.control_dependencies([optimizer.apply_gradients(average_gradients(towers))]):
    train_op = tf.train.ExponentialMovingAverage(0.9).apply(tf.trainable_variables())

with tf.Session(config=tf.ConfigProto(allow_soft_placement=True)) as session:
    session.run(tf.global_variables_initializer())
    for _ in range(5):
        session.run([train_op, losses[0]])
