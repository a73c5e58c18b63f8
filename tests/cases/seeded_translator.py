# tensorflow: 1.12
"""An encoder and an attending decoder with dropout, from a graph seed alone."""

import json

import numpy as np
import tensorflow as tf
from tensorflow.contrib import rnn, seq2seq
from tensorflow.python.layers.core import Dense

tf.set_random_seed(5)
source, target = tf.placeholder(tf.int32, [None, None]), tf.placeholder(tf.int32, [None, None])
lengths, batch = tf.placeholder(tf.int32, [None]), tf.shape(source)[0]
table = tf.get_variable("table", [9, 4])
memory, state = tf.nn.dynamic_rnn(rnn.GRUCell(5), tf.nn.embedding_lookup(table, source), lengths, dtype=tf.float32)


def decoded(helper, reuse):
    with tf.variable_scope("decode", reuse=reuse):
        attention = seq2seq.BahdanauAttention(5, memory, lengths, normalize=True)
        cell = seq2seq.AttentionWrapper(rnn.DropoutWrapper(rnn.GRUCell(5), 0.8), attention, 5)
        first = cell.zero_state(batch, tf.float32).clone(cell_state=state)
        decoder = seq2seq.BasicDecoder(cell, helper, first, Dense(9))
        return seq2seq.dynamic_decode(decoder, impute_finished=True, maximum_iterations=3)[0]


taught = decoded(seq2seq.TrainingHelper(tf.nn.embedding_lookup(table, target), lengths), None)
free = decoded(seq2seq.GreedyEmbeddingHelper(table, tf.fill([batch], 1), 0), True)
loss = seq2seq.sequence_loss(taught.rnn_output, target, tf.sequence_mask(lengths, 3, tf.float32))
afterwards = tf.random_uniform([])
step = tf.train.GradientDescentOptimizer(0.5).minimize(loss)
feeds = {source: np.arange(6).reshape(2, 3), target: np.arange(2, 8).reshape(2, 3), lengths: [3, 2]}
with tf.Session(config=tf.ConfigProto(inter_op_parallelism_threads=1)) as session:
    session.run(tf.global_variables_initializer())
    losses = [float(session.run([loss, step], feeds)[0]) for _ in range(3)]
    print(json.dumps([losses, session.run(free.sample_id, feeds).tolist(), float(session.run(afterwards))]))
