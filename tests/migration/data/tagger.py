"""Embeddings with repeated ids, two directions of stacked cells with dropout, a CRF and clipping."""

import numpy as np
import tensorflow as tf

rnn = tf.nn.rnn_cell
words = tf.placeholder(tf.int32, [None, None])
tags = tf.placeholder(tf.int32, [None, None])
lengths = tf.placeholder(tf.int32, [None])
keep_prob = tf.placeholder_with_default(1.0, [])


def encode(words, lengths):
    table = tf.get_variable("embedding", [9, 4])
    embedded = tf.nn.embedding_lookup(table, words)
    forward = rnn.MultiRNNCell([rnn.DropoutWrapper(rnn.LSTMCell(5), output_keep_prob=keep_prob) for _ in range(2)])
    outputs, _ = tf.nn.bidirectional_dynamic_rnn(forward, rnn.GRUCell(3), embedded, lengths, dtype=tf.float32)
    return tf.concat(outputs, 2)


scores = tf.layers.dense(encode(words, lengths), 3)
likelihood, transitions = tf.contrib.crf.crf_log_likelihood(scores, tags, lengths)
loss = -tf.reduce_mean(likelihood)
variables = tf.trainable_variables()
gradients, norm = tf.clip_by_global_norm(tf.gradients(loss, variables), 0.5)
train_op = tf.train.AdamOptimizer(0.05).apply_gradients(zip(gradients, variables))

data = np.random.RandomState(0)
with tf.Session() as session:
    session.run(tf.global_variables_initializer())
    for size in range(4, 9):
        batch = {words: data.randint(9, size=(3, size)), lengths: [size - 1, 2, 3]}
        session.run([train_op, loss, norm], {**batch, tags: data.randint(3, size=(3, size)), keep_prob: 0.7})
    session.run(scores, batch)
