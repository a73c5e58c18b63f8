"""The parts of an LSTM step that its many variants share."""

from typing import Any, NamedTuple

from tf1compat.changes.faithful import tf
from tf1compat.changes.rnn.base import LSTMStateTuple
from tf1compat.changes.rnn.conventions import Activation, Nest, Tensor


class Peepholes(NamedTuple):
    """In the order in which their variables are made."""

    forget: Any
    input: Any
    output: Any


def lstm_state_size(memory: int, output: int, is_tuple: bool) -> Nest:
    return LSTMStateTuple(memory, output) if is_tuple else memory + output


def split_state(state: Nest, memory: int, output: int, is_tuple: bool) -> tuple[Tensor, Tensor]:
    if is_tuple:
        c, h = state
        return c, h
    return tf.slice(state, [0, 0], [-1, memory]), tf.slice(state, [0, memory], [-1, output])


def join_state(c: Tensor, h: Tensor, is_tuple: bool) -> Nest:
    return LSTMStateTuple(c, h) if is_tuple else tf.concat([c, h], 1)


def clipped(value: Tensor, limit: float | None) -> Tensor:
    return value if limit is None else tf.clip_by_value(value, -limit, limit)


def lstm_update(
    gates: list[Tensor],
    c: Tensor,
    forget_bias: float,
    activation: Activation,
    peepholes: Peepholes | None = None,
    cell_clip: float | None = None,
) -> tuple[Tensor, Tensor]:
    """The next memory and output, from the input gate, candidate, forget gate and output gate before squashing."""
    admit, candidate, forget, emit = gates

    def gate(value: Tensor, peephole: str, memory: Tensor) -> Tensor:
        return tf.sigmoid(value if peepholes is None else value + getattr(peepholes, peephole) * memory)

    kept = gate(forget + forget_bias, "forget", c) * c
    c = clipped(kept + gate(admit, "input", c) * activation(candidate), cell_clip)
    return c, gate(emit, "output", c) * activation(c)
