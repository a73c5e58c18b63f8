"""An LSTM with peepholes and a projection, dropout on a cell's inputs, and a CRF's decoding."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)
words = tf.placeholder(tf.int32, [None, None])
tags = tf.placeholder(tf.int32, [None, None])
lengths = tf.placeholder(tf.int32, [None])
keep = tf.placeholder(tf.float32, [])
table = tf.get_variable("table", initializer=rng.randn(30, 6).astype("f"))
x = tf.nn.dropout(tf.nn.embedding_lookup(table, words), keep)
fw = tf.contrib.rnn.LSTMCell(5, use_peepholes=True, num_proj=3)
bw = tf.contrib.rnn.DropoutWrapper(tf.contrib.rnn.GRUCell(3), input_keep_prob=keep)
(a, b), _ = tf.nn.bidirectional_dynamic_rnn(fw, bw, x, lengths, dtype=tf.float32)
scores = tf.layers.dense(tf.concat([a, b], -1), 4)
likelihood, transitions = tf.contrib.crf.crf_log_likelihood(scores, tags, lengths)
loss = tf.reduce_mean(-likelihood)
decoded, _ = tf.contrib.crf.crf_decode(scores, transitions, lengths)
opt = tf.train.AdamOptimizer(0.01)
pairs = [(tf.clip_by_norm(g, 1.0), v) for g, v in opt.compute_gradients(loss)]
train = opt.apply_gradients(pairs)
sess = tf.Session()
sess.run(tf.global_variables_initializer())
for i in range(6):
    n = 5 + i % 2
    feed = {words: rng.randint(30, size=(3, n)), lengths: [n, 2, 4]}
    sess.run([train, loss], {**feed, tags: rng.randint(4, size=(3, n)), keep: 0.8})
sess.run(decoded, {**feed, keep: 1.0})
