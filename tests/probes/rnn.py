"""Cells, the loops that run them, the list-based seq2seq library, and CRFs."""

import numpy as np
import tensorflow as tf
from probing import before, calls, fed, floats, ints, probe
from tensorflow.contrib import crf, rnn

cells = getattr(tf.nn, "rnn_cell", rnn)
seq2seq = tf.nn.seq2seq if before("1.0") else tf.contrib.legacy_seq2seq
wrappers = cells if before("1.0") else rnn
static_rnn = tf.nn.rnn if before("1.0") else rnn.static_rnn


def steps(count=2, size=3):
    return [floats(2, size) for _ in range(count)]


def symbols(count=2):
    return [ints(2) for _ in range(count)]


def unrolled(cell, size=3, **options):
    return static_rnn(cell, steps(size=size), dtype=tf.float32, **options)


def looped(cell, *shape, **options):
    return tf.nn.dynamic_rnn(cell, floats(2, 3, *shape or [3], unknown=[0]), dtype=tf.float32, **options)


def lstm():
    return cells.BasicLSTMCell(2)


def gru():
    return cells.GRUCell(2)


def lengths():
    return fed([3, 1])


GRID = dict(feature_size=2, frequency_skip=1, num_frequency_blocks=[2])

calls("""
<unrolled|looped>(tf.nn.rnn_cell.<BasicRNNCell|GRUCell|BasicLSTMCell|LSTMCell>(2))
<unrolled|looped>(<lstm|gru>(), sequence_length=fed([2, 1]))
looped(cells.BasicLSTMCell(2, 0.5, state_is_tuple=False, activation=tf.nn.relu), time_major=True, scope="own")
unrolled(cells.LSTMCell(3, use_peepholes=True, cell_clip=0.1, num_proj=2, proj_clip=0.05<|, num_unit_shards=2, num_proj_shards=2>))
<unrolled|looped>(cells.MultiRNNCell([lstm(), gru()]))
looped(cells.MultiRNNCell([lstm()] * 2), 2)
unrolled(cells.DropoutWrapper(lstm(), <0.7|1.0, 0.6|fed(0.7), fed(0.6)|0.7, seed=3>))
unrolled(cells.DropoutWrapper(lstm(), 0.7, 0.8, 0.9<|, variational_recurrent=True, input_size=3, dtype=tf.float32>))  # releases: 1.0-
unrolled(cells.<ResidualWrapper(gru())|DeviceWrapper(gru(), "/cpu:0")>, 2)
unrolled(wrappers.<Input|Output>ProjectionWrapper(gru(), 4))
static_rnn(wrappers.EmbeddingWrapper(gru(), 3, 2), [ints(2, 1), ints(2, 1)], dtype=tf.float32)
tf.nn.bidirectional_dynamic_rnn(lstm(), gru(), floats(2, 3, 3), lengths(), dtype=tf.float32)
tf.nn.<bidirectional_rnn|static_bidirectional_rnn>(lstm(), gru(), steps(3), dtype=tf.float32<|, sequence_length=lengths()>)
tf.nn.static_rnn(lstm(), steps(), lstm().zero_state(<2|fed(2)>, tf.float32))
unrolled(rnn.LayerNormBasicLSTMCell(3<|, layer_norm=False|, norm_gain=2.0, dropout_keep_prob=0.7, dropout_prob_seed=1>))
unrolled(rnn.CoupledInputForgetGateLSTMCell(3, state_is_tuple=True<|, use_peepholes=True, num_proj=2, proj_clip=0.1>))
unrolled(rnn.CoupledInputForgetGateLSTMCell(3, layer_norm=True))  # releases: 1.5-
unrolled(rnn.<NASCell|UGRNNCell|SRUCell|IndRNNCell|IndyGRUCell|IndyLSTMCell|GRUBlockCell|GRUBlockCellV2|LSTMBlockCell>(2))
looped(rnn.<NASCell(3, 2, True)|LSTMBlockCell(2, use_peephole=True)|GRUBlockCell(2)>)
unrolled(rnn.IntersectionRNNCell(<3|2, 2>))
unrolled(rnn.GLSTMCell(4, number_of_groups=2<|, num_proj=4>), 4)
rnn.PhasedLSTMCell(2, <False|True>, ratio_on=0.6)((floats(2, 1), floats(2, 3)), steps(size=2))
looped(rnn.Conv<1DLSTMCell(input_shape=[3, 2], kernel_shape=[2]|LSTMCell(1, [3, 2], kernel_shape=[2], use_bias=False>, output_channels=2), 3, 2)
looped(rnn.Conv2DLSTMCell(input_shape=[2, 2, 1], output_channels=1, kernel_shape=[2, 2]), 2, 2, 1)
looped(rnn.Conv3DLSTMCell(input_shape=[2, 1, 2, 1], output_channels=1, kernel_shape=[1, 1, 2]), 2, 1, 2, 1)
rnn.TimeFreqLSTMCell(2, <False|True>, feature_size=2, frequency_skip=1)(floats(2, 3), floats(2, 8))
unrolled(rnn.<|Bidirectional>GridLSTMCell(2, <False|True, True|True, cell_clip=0.1|True, couple_input_forget_gates=True>, **GRID))  # releases: 1.0-
unrolled(rnn.BidirectionalGridLSTMCell(2, backward_slice_offset=1, **GRID))
unrolled(rnn.GridLSTMCell(2, state_is_tuple=True, **GRID))
unrolled(rnn.AttentionCellWrapper(<lstm(), 2, state_is_tuple=True|gru(), 2, 3, 4, 2, state_is_tuple=False>))
unrolled(rnn.<HighwayWrapper(gru())|HighwayWrapper(gru(), False)|CompiledWrapper(gru())>, 2)
rnn.LSTMBlockFusedCell(2<|, cell_clip=0.1, use_peephole=True>)(floats(3, 2, 3), dtype=tf.float32<|, sequence_length=lengths()>)
rnn.FusedRNNCellAdaptor(gru(), <False|True>)(<floats(3, 2, 3)|steps()>, dtype=tf.float32)
rnn.TimeReversedFusedRNN(rnn.FusedRNNCellAdaptor(gru()))(floats(3, 2, 3), dtype=tf.float32<|, sequence_length=fed([3, 1], np.int64)>)
rnn.stack_bidirectional_rnn([lstm(), gru()], [lstm(), gru()], steps(), dtype=tf.float32)
rnn.stack_bidirectional_dynamic_rnn([lstm(), gru()], [lstm(), gru()], floats(2, 3, 3), dtype=tf.float32, sequence_length=lengths())
seq2seq.rnn_decoder(steps(size=2), floats(2, 2), gru()<|, lambda previous, i: previous * i>)
seq2seq.<basic|tied>_rnn_seq2seq(steps(), steps(), lstm())
seq2seq.embedding_rnn_decoder(symbols(), floats(2, 2), gru(), 3, 2, <None|(floats(2, 3), floats(3)), True>)
seq2seq.embedding_<rnn|attention>_seq2seq(symbols(), symbols(), lstm(), 3, 4, 2, feed_previous=<False|True|fed(True)>)
seq2seq.embedding_tied_rnn_seq2seq(symbols(), symbols(), lstm(), 3, 2, feed_previous=<False|fed(True)>)
seq2seq.attention_decoder(steps(), floats(2, 2), floats(2, 3, 2), gru(), 3, 2, initial_state_attention=<False|True>)
seq2seq.embedding_attention_decoder(symbols(), floats(2, 2), floats(2, 3, 2), gru(), 3, 2)
seq2seq.one2many_rnn_seq2seq(symbols(), {"a": symbols()}, gru(), 3, {"a": 4}, 2)  # releases: 0.12
seq2seq.one2many_rnn_seq2seq(symbols(), {"a": symbols()}, gru(), {"a": gru()}, 3, {"a": 4}, 2)  # releases: 1.0-
seq2seq.sequence_loss<|_by_example>(steps(), symbols(), [floats(2, low=0), floats(2, low=0)]<|, False>)
seq2seq.model_with_buckets(steps(), steps(), symbols(), [floats(2, low=0)] * 2, [(1, 1), (2, 2)], lambda x, y: seq2seq.basic_rnn_seq2seq(x, y, cells.GRUCell(3)))
crf.crf_log_likelihood(floats(2, 3, 3), ints(2, 3), lengths()<|, floats(3, 3)>)
crf.crf_log_likelihood(floats(2, 1, 3), ints(2, 1), fed([1, 0]))  # releases: 1.5-
crf.crf_<log_norm(floats(2, 3, 3)|binary_score(ints(2, 3)|sequence_score(floats(2, 3, 3), ints(2, 3)>, lengths(), floats(3, 3))
crf.crf_unary_score(ints(2, 3), lengths(), floats(2, 3, 3))
crf.crf_multitag_sequence_score(floats(2, 3, 3), fed(np.tile([True, False, True], [2, 3, 1])), lengths(), floats(3, 3))  # unchecked: gradients
crf.crf_decode(floats(2, 3, 3), floats(3, 3), lengths())
crf.<CrfForwardRnnCell|CrfDecodeForwardRnnCell>(floats(3, 3))(floats(2, 3), floats(2, 3))
crf.viterbi_decode(np.random.randn(4, 3), np.random.randn(3, 3))
""")


@probe(checkpoint=True)
def restored_stack():
    return looped(cells.MultiRNNCell([cells.LSTMCell(2), gru(), rnn.LayerNormBasicLSTMCell(2)]))


@probe(checkpoint=True)
def restored_translator():
    return seq2seq.embedding_attention_seq2seq(symbols(), symbols(), gru(), 3, 4, 2)


@probe()
def raw_loop():
    inputs, cell = floats(3, 2, 3), lstm()

    def loop(time, output, state, _):
        state = cell.zero_state(2, tf.float32) if state is None else state
        return time >= fed_lengths, tf.gather(inputs, tf.minimum(time, 2)), state, output, None

    fed_lengths = lengths()
    outputs, state, _ = tf.nn.raw_rnn(cell, loop)
    return outputs.pack() if before("1.0") else outputs.stack(), state


@probe(unchecked="ops")
def two_layer_lstm_follows_the_old_loss_curve():
    x, y = tf.placeholder(tf.float32, [None, 5, 3]), tf.placeholder(tf.float32, [None, 1])
    outputs, _ = tf.nn.dynamic_rnn(cells.MultiRNNCell([cells.BasicLSTMCell(8), cells.LSTMCell(8)]), x, dtype=tf.float32)
    last = tf.nn.dropout(outputs[:, -1], 0.9)
    loss = tf.reduce_mean(tf.square(tf.matmul(last, tf.get_variable("w", [8, 1])) - y))
    train = tf.train.AdamOptimizer(0.01).minimize(loss, gate_gradients=tf.train.Optimizer.GATE_GRAPH)
    with tf.Session() as session:
        session.run(tf.global_variables_initializer())
        data = np.random.uniform(-1, 1, [100, 16, 5, 3])
        return [session.run([loss, train], {x: batch, y: batch[:, :, :1].sum(1)})[0] for batch in data]
