"""The gradients of the one-step block kernels, which were registered in contrib."""

from typing import Any

import tensorflow.compat.v1 as tf
from tensorflow.python.ops import gen_rnn_ops


def _of_lstm(op: tf.Operation, *gradients: Any) -> list[Any]:
    x, memory, output, kernel, *_ = op.inputs
    to_memory, to_gates, *to_peepholes = gen_rnn_ops.lstm_block_cell_grad(
        *op.inputs, *op.outputs[:6], gradients[1], gradients[6], op.get_attr("use_peephole")
    )
    to_operands = tf.split(tf.matmul(to_gates, kernel, transpose_b=True), [int(x.shape[1]), -1], 1)
    to_kernel = tf.matmul(tf.concat([x, output], 1), to_gates, transpose_a=True)
    return [to_operands[0], to_memory, to_operands[1], to_kernel, *to_peepholes, tf.reduce_sum(to_gates, 0)]


def _of_gru(op: tf.Operation, *gradients: Any) -> list[Any]:
    x, state, *_ = op.inputs
    to_x, to_state, *to_sums = gen_rnn_ops.gru_block_cell_grad(*op.inputs, *op.outputs[:3], gradients[3])
    to_candidate, to_gates = to_sums
    pairs = (state, to_gates), (state * op.outputs[0], to_candidate)
    to_kernels = [tf.matmul(tf.concat([x, own], 1), to_sum, transpose_a=True) for own, to_sum in pairs]
    return [to_x, to_state, *to_kernels, tf.reduce_sum(to_gates, 0), tf.reduce_sum(to_candidate, 0)]


def register() -> None:
    tf.RegisterGradient("LSTMBlockCell")(_of_lstm)
    tf.RegisterGradient("GRUBlockCell")(_of_gru)
