"""An attention decoder, with scheduled sampling and beam search."""

import numpy as np
import tensorflow as tf

rng = np.random.RandomState(0)


def cell():
    return tf.nn.rnn_cell.MultiRNNCell([tf.nn.rnn_cell.LSTMCell(5) for _ in range(2)])


src = tf.placeholder(tf.int32, [3, None])
tgt = tf.placeholder(tf.int32, [3, 4])
table = tf.get_variable("table", [9, 5])
memory, state = tf.nn.dynamic_rnn(cell(), tf.nn.embedding_lookup(table, src), dtype=tf.float32)
decoder_cell, projection = cell(), tf.layers.Dense(9, use_bias=False)
s2s = tf.contrib.seq2seq
with tf.variable_scope("decode"):
    wrapped = s2s.AttentionWrapper(decoder_cell, s2s.LuongAttention(5, memory, scale=True), alignment_history=True)
    helper = s2s.ScheduledEmbeddingTrainingHelper(tf.nn.embedding_lookup(table, tgt), [4, 4, 4], table, 0.0)
    out = s2s.dynamic_decode(
        s2s.BasicDecoder(wrapped, helper, wrapped.zero_state(3, tf.float32), projection), impute_finished=True
    )[0]
with tf.variable_scope("decode", reuse=True):
    wrapped = s2s.AttentionWrapper(decoder_cell, s2s.LuongAttention(5, s2s.tile_batch(memory, 2), scale=True))
    beam = s2s.BeamSearchDecoder(wrapped, table, [1, 1, 1], 2, wrapped.zero_state(6, tf.float32), 2, projection)
    ids = s2s.dynamic_decode(beam, maximum_iterations=5)[0].predicted_ids
loss = s2s.sequence_loss(out.rnn_output, tgt, tf.ones([3, 4]))
train = tf.train.AdamOptimizer().minimize(loss)
with tf.Session() as s:
    s.run(tf.global_variables_initializer())
    for _ in range(5):
        s.run([train, loss], {src: rng.randint(9, size=(3, 6)), tgt: rng.randint(9, size=(3, 4))})
    s.run(ids, {src: rng.randint(9, size=(3, 6))})
