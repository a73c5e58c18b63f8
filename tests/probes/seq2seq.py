"""tf.contrib.seq2seq and the cuDNN-compatible cells."""

import numpy as np
import tensorflow as tf
from probing import calls, fed, floats, ints, probe, since

if since("1.0"):
    from tensorflow.contrib import cudnn_rnn, seq2seq
    from tensorflow.python.layers.core import Dense
    from tensorflow.python.util import nest


def lengths():
    return fed([3, 2])


def cell():
    return tf.contrib.rnn.BasicLSTMCell(3)


def table():
    return tf.get_variable("table", [4, 3])


def plain(values):
    return [value.stack() if isinstance(value, tf.TensorArray) else value for value in nest.flatten(values)]


def decoded(helper, decoder_cell=None, size=4, **options):
    decoder_cell = decoder_cell or cell()
    decoder = seq2seq.BasicDecoder(decoder_cell, helper, decoder_cell.zero_state(2, tf.float32), Dense(size))
    return plain(seq2seq.dynamic_decode(decoder, maximum_iterations=4, **options))


def attended(mechanism, **options):
    return decoded(
        seq2seq.TrainingHelper(floats(2, 3, 2), lengths()), seq2seq.AttentionWrapper(cell(), mechanism, **options)
    )


def searched(end, history=False, **options):
    memory, sizes = seq2seq.tile_batch((floats(2, 3, 2), lengths()), 3)
    wrapped = seq2seq.AttentionWrapper(cell(), seq2seq.LuongAttention(3, memory, sizes), 2, history)
    layer = Dense(4, activation=lambda logits: logits * 4)
    decoder = seq2seq.BeamSearchDecoder(
        wrapped, table(), [0, 1], end, wrapped.zero_state(6, tf.float32), 3, layer, **options
    )
    return plain(seq2seq.dynamic_decode(decoder, maximum_iterations=4))


def by_rank(labels, logits):
    """Which of the two came first shows in the result."""
    return tf.fill([6], 10.0 * labels.get_shape().ndims + logits.get_shape().ndims)


def custom():
    return seq2seq.CustomHelper(
        lambda: (tf.zeros([2], tf.bool), tf.ones([2, 4])),
        lambda time, outputs, state: tf.to_int32(tf.argmin(outputs, 1)),
        lambda time, outputs, state, sample_ids: (tf.fill([2], time > 0), outputs, state),
    )


calls(
    """
decoded(seq2seq.TrainingHelper(floats(2, 3, 2), lengths())<|, impute_finished=True|, output_time_major=True, scope="own">)
decoded(seq2seq.TrainingHelper(floats(3, 2, 2, unknown=[0]), lengths(), True))
decoded(seq2seq.GreedyEmbeddingHelper(table(), [0, 1], <0|1|2|3>))
decoded(seq2seq.SampleEmbeddingHelper(table(), [0, 1], 3, 0.5, seed=1))  # unchecked: gradients
decoded(seq2seq.ScheduledEmbeddingTrainingHelper(floats(2, 3, 3), lengths(), table(), 0.6, seed=1, scheduling_seed=2))  # unchecked: gradients
decoded(seq2seq.ScheduledOutputTrainingHelper(floats(2, 3, 4), lengths(), 1.0<|, next_inputs_fn=tf.tanh, auxiliary_inputs=floats(2, 3, 1)>))
decoded(seq2seq.InferenceHelper(tf.tanh, [4], tf.float32, floats(2, 4), lambda ids: ids[:, 0] > 9))
decoded(custom())
attended(seq2seq.<Luong|Bahdanau><|Monotonic>Attention(3, floats(2, 3, 2), lengths(), <False|True>))
attended(seq2seq.LuongAttention(3, floats(2, 3, 2, unknown=[1]), probability_fn=seq2seq.hardmax), attention_layer_size=2, alignment_history=True)
attended([seq2seq.LuongAttention(3, floats(2, 3, 2)), seq2seq.BahdanauAttention(2, floats(2, 2, 1))], attention_layer_size=[2, 1], output_attention=False)
attended(seq2seq.BahdanauAttention(2, floats(2, 3, 2)), attention_layer=Dense(2, tf.tanh))  # releases: 1.5-
searched(<0|1|2|3><|, length_penalty_weight=0.8>)  # unchecked: gradients
searched(<1|2>, True, coverage_penalty_weight=0.5)  # releases: 1.5-; unchecked: gradients
attended(seq2seq.<Luong|Bahdanau>Attention(3, floats(2, 3, 2, unknown=[0, 1])<|, lengths()>), attention_layer_size=2, initial_cell_state=cell().zero_state(2, tf.float32))
decoded(seq2seq.TrainingHelper(floats(2, 3, 2), lengths()), seq2seq.DynamicAttentionWrapper(cell(), seq2seq.<Luong|Bahdanau>Attention(3, floats(2, 3, 2), lengths(), <False|True>), 2))  # releases: 1.1
seq2seq.dynamic_decode(seq2seq.BasicDecoder(cell(), seq2seq.TrainingHelper(floats(2, 3, 2), lengths()), cell().zero_state(2, tf.float32)), maximum_iterations=<None|2>)
seq2seq.sequence_loss(floats(2, 3, 3), ints(2, 3), floats(2, 3, low=0), softmax_loss_function=by_rank)
seq2seq.monotonic_attention(floats(2, 3, low=0), floats(2, 3, low=0), <"parallel"|"recursive"|"hard">)
seq2seq.safe_cumprod(floats(3, low=0))
seq2seq.tile_batch(floats(2, 2, unknown=<[]|[0]>), 2)
seq2seq.gather_tree(ints(3, 1, 2), ints(3, 1, 2, high=2), [3], 2)  # releases: 1.5-
seq2seq.sequence_loss(floats(2, 3, 3), ints(2, 3), floats(2, 3, low=0), <True|False>, <True|False>)
seq2seq.sequence_loss(floats(2, 3, 3), ints(2, 3), floats(2, 3, low=0), False, False, True, <True|False>)  # releases: 1.5-
tf.nn.dynamic_rnn(cudnn_rnn.CudnnCompatible<LSTM|GRU>Cell(2), floats(2, 3, 3), dtype=tf.float32)
""",
    releases="1.0-",
    unchecked="names",
)


@probe(releases="1.0-", checkpoint=True, unchecked="names")
def restored_attention_decoder():
    return attended(seq2seq.BahdanauAttention(3, floats(2, 3, 2), normalize=True), attention_layer_size=2)


def steered(option, teaches):
    state, table = floats(2, 3), tf.get_variable("table", [4, 2])
    attention = seq2seq.prepare_attention(floats(2, 4, 3), option, 3) if option else ()
    kind = "attention_decoder_fn_" if option else "simple_decoder_fn_"
    if teaches:
        steer = getattr(seq2seq, kind + "train")(state, *attention)
        return seq2seq.dynamic_rnn_decoder(tf.contrib.rnn.GRUCell(3), steer, floats(2, 4, 2), fed([4, 2]))
    steer = getattr(seq2seq, kind + "inference")(None, state, *(tuple(attention) + (table, 1, 2, 3, 3)))
    return seq2seq.dynamic_rnn_decoder(tf.contrib.rnn.GRUCell(3), steer)


calls("""steered(<None|"bahdanau"|"luong">, <True|False>)""", releases="1.0", unchecked="names")
